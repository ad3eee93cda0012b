"""Which addresses may be sent to. These are only compared as text."""

import pytest
from pydantic import TypeAdapter, ValidationError

from scoreline_predictions.push.hosts import KNOWN_HOSTS, PushHosts, allowed_host

read = TypeAdapter(PushHosts).validate_python
HOSTS = read("Push.example, *.many.example own.example:8443")


@pytest.mark.parametrize(
    ("host", "path"),
    [
        ("fcm.googleapis.com", "/fcm/send/a-B_c:APA91b"),
        ("updates.push.services.mozilla.com", "/wpush/v2/gAAAAAB="),
        ("web.push.apple.com", "/QGx-y_z"),
        ("wns2-par02p.notify.windows.com", "/w/?token=BQYAAA%2bx%2f%3d"),
    ],
)
def test_the_browsers_own_services_are_known(host, path):
    assert allowed_host(f"https://{host}{path}", KNOWN_HOSTS) == host


@pytest.mark.parametrize("host", ["push.example", "a.b.many.example", "own.example:8443"])
def test_the_operator_lists_hosts_those_below_a_name_and_ports(host):
    assert allowed_host(f"https://{host}/x", HOSTS) == host


@pytest.mark.parametrize(
    "address",
    [
        "http://push.example/x",
        "https://push.example:8443/x",
        "https://own.example/x",
        "https://a.many.example:8443/x",
        "https://below.push.example/x",
        "https://notpush.example/x",
        "https://toomany.example/x",
        "https://many.example/x",
        "https://.many.example/x",
        "https://push.example.other.example/x",
        "https://push.example@other.example/x",
        "https://user@push.example/x",
        "https://other.example\\.many.example/x",
        "https://other.example#.many.example/x",
        "https://other.example?.many.example/x",
        "https://other.example/.many.example/x",
        "https://push.example/x\n",
        "https://push.example/x y",
    ],
)
def test_any_other_address_is_refused(address):
    assert allowed_host(address, HOSTS) is None


def test_none_turns_push_off_and_a_mistyped_host_is_named():
    assert read("none") == ()
    for mistyped in ("https://push.example", "*", "*example"):
        with pytest.raises(ValidationError, match="is not a host"):
            read(f"push.example,{mistyped}")
