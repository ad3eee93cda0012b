"""The Forecast tab, and the bars under fixtures."""

import re
from html import unescape

import pytest
import requests

from scoreline_gateway.pages.base.wording import chance
from tests.harness.waiting import eventually


@pytest.mark.parametrize(
    ("share", "exact", "rough"),
    [
        (0, "0%", "0%"),
        (1e-8, "<1%", "<5%"),
        (0.0099, "<1%", "<5%"),
        (0.336, "34%", "35%"),
        (0.97, "97%", ">95%"),
        (0.996, ">99%", ">95%"),
        (1, "100%", "100%"),
    ],
)
def test_only_what_is_certain_reads_as_certain(share, exact, rough):
    assert (chance(share), chance(share, rough=True)) == (exact, rough)


def test_the_tab_says_when_it_cannot_tell_what_is_left(new_league, stack):
    league = new_league([f"Team {n}" for n in range(101)])
    page = requests.get(f"{stack.gateway.url}{league.path}/forecast").text
    assert "No way to tell what is left" in page
    assert "more than the 10,000 that it can hold" in page


def test_the_pages_say_more_as_results_come_in(new_league, stack):
    league = new_league(["<b>Oak", "Elm", "Ash", "Yew"], relegation=1)
    fixtures = league.add_all_pairs()

    def page(path):
        answer = requests.get(f"{stack.gateway.url}{league.path}{path}")
        assert answer.status_code == 200
        assert "<b>Oak" not in answer.text
        return answer.text

    def play(these):
        for fixture in these:
            league.enter(fixture, *(3 * (team == "<b>Oak") for team in league.pairs[fixture]))

    def figures_of_oak():
        row = re.search(r'id="odds-1".*?</tr>', page("/forecast"), re.S)[0]
        return [unescape(cell) for cell in re.findall(r"<td.*?>(.*?)</td>", row)]

    assert "Too early to say" in page("/forecast")
    assert "%" not in re.search(r"<main.*</main>", page("/forecast"), re.S)[0]
    play(fixtures[:2])
    assert "rough figures" in page("/forecast")
    assert 'class="chances"' not in page("/fixtures")

    play(fixtures[2:6])
    assert figures_of_oak()[1:] == [">99%", "<1%"]
    assert eventually(lambda: page("/fixtures").count('class="chances"')) == 2
    play(fixtures[6:8])
    assert figures_of_oak()[1:] == ["100%", "0%"]
    assert "The title race" in page("/parts/race")
