"""The operator's name for the site, and how to reach them."""

import pytest

from scoreline_gateway.pages.base.identity import Identity
from tests.browser.screens import LONG_NAME, ODD_NAME, check_page
from tests.harness.stack import Stack

NAME = (ODD_NAME + LONG_NAME)[:100]


@pytest.mark.parametrize(
    ("contact", "link"),
    [
        ("jo+pool@example.org", "mailto:jo%2Bpool@example.org"),
        ("https://example.org/help", "https://example.org/help"),
        ("Jo at jo@example.org", None),
        ("javascript:jo@example.org", None),
        (None, None),
    ],
)
def test_only_an_address_becomes_a_link(contact, link):
    assert Identity("Ours", contact).contact_link == link


def test_the_name_and_contact_are_shown_while_both_services_are_away(screens, tmp_path):
    given = {"SCORELINE_SITE_NAME": NAME, "SCORELINE_CONTACT": "jo@example.org"}
    with Stack(tmp_path, only=["gateway"], **given) as stack:
        page = screens.open(stack, "/pools/any/leaderboard")
        assert page.title() == f"Back shortly · {NAME}"
        assert page.locator(".brand").text_content() == NAME
        link = page.get_by_role("link", name="jo@example.org")
        assert link.get_attribute("href") == "mailto:jo@example.org"
        check_page(page)
