"""Two copies of the predictions service, and a mail server that misbehaves."""

import signal

import pytest

from tests.harness.mail import Mailbox, new_address
from tests.harness.stack import Stack
from tests.harness.waiting import eventually
from tests.predictions.game import PASSWORD


@pytest.fixture
def site(tmp_path):
    with (
        Mailbox() as box,
        Stack(tmp_path, ["predictions"], twice=["predictions"], mailbox=box) as stack,
    ):
        yield stack


def test_a_hang_and_a_restart_neither_lose_nor_double_a_mail(site):
    box, operator, twin = site.mailbox, site.direct("predictions"), site.twins["predictions"]
    token = operator.post("/accounts", {"name": "Sam", "password": PASSWORD})["token"]
    address = box.confirm(operator.using(token), new_address())
    box.refuse(address, f"451 <{address}> is greylisted")
    box.hang()
    for _ in range(3):
        operator.post("/password-resets/requests", {"email": address}, status=202)
    eventually(lambda: box.hanging)
    operator.post("/tokens", {"name": "Sam", "password": PASSWORD})

    # Both stop with a mail on its way, which they finish.
    for copy in (site.predictions, twin):
        copy.signal(signal.SIGTERM)
    box.resume()
    for copy in (site.predictions, twin):
        copy.process.wait(30)
        copy.start()

    status = eventually(lambda: (now := operator.get("/mail/status"))["waiting"] == 0 and now)
    assert (len(box.to(address)), status["outcomes"]["sent"]) == (3, 4)
    assert status["last_failure"]["message"]["values"] == {"reply": "451 … is greylisted"}
    metrics = site.direct("predictions", "").request("GET", "/metrics").text
    assert 'scoreline_outbox_tries_total{channel="mail",outcome="failed"} 1.0' in metrics
    assert address not in site.predictions.log.read_text() + twin.log.read_text()
