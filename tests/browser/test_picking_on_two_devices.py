"""One player with a phone and a laptop, and with more than one pool."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pools import boxes, expect_state, new_game, type_pick
from tests.browser.screens import DESKTOP, check_page, wait_until_live
from tests.harness.waiting import eventually
from tests.predictions.game import from_now

ALSO = "Also save in my other pools"
READS = "**/api/v1/pools/*/picks?*"


@pytest.fixture
def game(operator):
    return new_game(operator, joker=True)


@pytest.fixture
def device(screens, stack, game):
    def open_round(pool=game.pool, **options):
        return screens.open(stack, pool.path, game.player.token, **options)

    return open_round


@pytest.fixture
def stale_phone(device, game):
    """It picked 2-1 on the first match, and has not heard that the laptop made that 0-3."""
    first, phone, laptop = game.fixtures[0], device(), device(viewport=DESKTOP)
    phone.route(READS, lambda route: route.abort())
    phone.route_web_socket(re.compile("/live"), lambda socket: None)
    phone.reload()
    type_pick(phone, first, "21")
    expect_state(phone, first, "saved")
    laptop.reload()
    type_pick(laptop, first, "03")
    eventually(lambda: game.stored() == {first: (0, 3)})
    return phone


def save(page):
    page.get_by_role("button", name="Save picks").click()


def test_the_phone_shows_the_laptops_changes_when_it_is_picked_up(stale_phone, game):
    first, second, _ = game.fixtures
    game.pool.pick(game.player, second, 1, 1, joker=True)
    stale_phone.unroute(READS)

    def picked_up():
        stale_phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        return boxes(stale_phone, first) == ("0", "3")

    eventually(picked_up)
    expect(stale_phone.locator(f"#joker-{second}")).to_be_checked()
    expect(stale_phone.locator("#tally-bar")).to_contain_text("2 of 3 picked")


def test_a_page_left_alone_is_sent_what_another_device_picks(device, game):
    (first, second, _), page = game.fixtures, device()
    wait_until_live(page)
    page.route(READS, lambda route: route.abort())
    type_pick(page, second, "4")
    game.pool.pick(game.player, first, 0, 3)
    expect(page.locator(f"#away-{first}")).to_have_value("3")
    assert boxes(page, second) == ("4", "")


def test_a_star_on_a_stale_page_writes_no_score(stale_phone, game):
    first = game.fixtures[0]
    stale_phone.check(f"#joker-{first}")
    expect(stale_phone.locator(f"#away-{first}")).to_have_value("3")
    assert (game.stored(), game.jokers()) == ({first: (0, 3)}, [first])


@pytest.mark.parametrize(("answer", "kept"), [("Keep", (0, 3)), ("Save", (4, 4))])
def test_a_clash_is_put_to_the_player(stale_phone, game, answer, kept):
    first = game.fixtures[0]
    type_pick(stale_phone, first, "44")
    note = stale_phone.locator(f"#note-{first}")
    expect(note).to_contain_text("changed to 0\N{EN DASH}3")
    assert game.stored() == {first: (0, 3)}
    check_page(stale_phone)

    note.get_by_role("button", name=answer).click()
    expect_state(stale_phone, first, "saved")
    assert game.stored() == {first: kept}
    assert boxes(stale_phone, first) == tuple(map(str, kept))


def test_my_own_save_whose_answer_was_lost_is_no_clash(device, game):
    first, page = game.fixtures[0], device()

    def lose_answer(route):
        if route.request.post_data_json["score"]["home_score"] != 1:
            return route.continue_()
        route.fetch()
        return route.fulfill(status=504, json={})

    page.route(f"**/picks/{first}", lose_answer)
    type_pick(page, first, "10")
    expect_state(page, first, "failed")
    type_pick(page, first, "22")
    expect_state(page, first, "saved")
    assert game.stored() == {first: (2, 2)}


def test_without_scripts_a_stale_form_shows_its_clash_and_undoes_nothing_else(device, game):
    first, second, third = game.fixtures
    for fixture in game.fixtures:
        game.pool.pick(game.player, fixture, 2, 1)
    phone = device(java_script_enabled=False)
    for fixture in game.fixtures:
        game.pool.pick(game.player, fixture, 0, 3)
    phone.fill(f"#home-{first}", "4")
    phone.check(f"#joker-{second}")
    save(phone)
    expect(phone.locator(f"#note-{first}")).to_contain_text("changed to 0\N{EN DASH}3")
    assert (game.stored(), game.jokers()) == (dict.fromkeys(game.fixtures, (0, 3)), [second])

    save(phone)
    expect(phone.get_by_text("Your picks are saved.")).to_be_visible()
    assert game.stored() == {first: (4, 1), second: (0, 3), third: (0, 3)}


def test_the_tick_is_the_accounts_and_says_what_other_pools_lack(device, game):
    first, second, third = game.fixtures
    other = game.season.pool(game.player, name="Family")
    game.pool.pick(game.player, first, 2, 1)
    phone = device()
    phone.get_by_label(ALSO).check()
    eventually(lambda: game.stored(other) == {first: (2, 1)})

    other.pick(game.player, second, 1, 1)
    laptop = device(other, viewport=DESKTOP)
    expect(laptop.get_by_label(ALSO)).to_be_checked()
    expect(laptop.locator("#elsewhere")).to_contain_text("lacks 1 of these picks")
    check_page(laptop)
    laptop.get_by_role("button", name="Copy these picks there").click()
    expect(laptop.locator("#elsewhere")).to_have_count(0)
    type_pick(laptop, third, "03")
    eventually(lambda: game.stored() == {first: (2, 1), second: (1, 1), third: (0, 3)})

    laptop.get_by_label(ALSO).uncheck()
    eventually(lambda: not game.player.get("/me/settings")["all_pools"])


@pytest.mark.parametrize("scripts", [True, False])
def test_a_star_changes_nothing_in_other_pools(device, game, scripts):
    first, other = game.fixtures[0], game.season.pool(game.player, joker=True)
    game.player.put("/me/settings", {"all_pools": True})
    game.pool.pick(game.player, first, 2, 1)
    other.pick(game.player, first, 0, 0)
    page = device(java_script_enabled=scripts)
    page.check(f"#joker-{first}")
    if not scripts:
        save(page)
    expect(page.locator("#saving" if scripts else "main")).to_contain_text("aved")
    assert (game.jokers(), game.stored(other)) == ([first], {first: (0, 0)})
    expect(page.locator("#elsewhere")).to_contain_text("another score for 1 match")


@pytest.mark.parametrize("scripts", [True, False])
def test_a_cleared_pick_that_is_locked_elsewhere_is_said_to_be(device, game, scripts):
    first, other = game.fixtures[0], game.season.pool(game.player, name="Family", lock_minutes=60)
    game.player.put("/me/settings", {"all_pools": True})
    game.pool.pick(game.player, first, 2, 1, all_pools=True)
    game.season.change(first, kickoff=from_now(minutes=30))
    page = device(java_script_enabled=scripts)
    for side in ("home", "away"):
        page.fill(f"#{side}-{first}", "")
    if scripts:
        expect(page.locator(f"#note-{first}")).to_contain_text("Cleared here, but not in Family")
    else:
        save(page)
    expect(page.locator("#elsewhere")).to_contain_text("Family has locked 1 match")
    assert (game.stored(), game.stored(other)) == ({}, {first: (2, 1)})


def test_without_scripts_ticking_copies_the_round_as_it_is_stored(device, game):
    first, other = game.fixtures[0], game.season.pool(game.player)
    game.pool.pick(game.player, first, 2, 1)
    page = device(java_script_enabled=False)
    game.pool.pick(game.player, first, 0, 3)
    page.get_by_label(ALSO).check()
    save(page)
    expect(page.get_by_text("Your picks are saved.")).to_be_visible()
    expect(page.get_by_label(ALSO)).to_be_checked()
    assert game.stored() == game.stored(other) == {first: (0, 3)}


def test_retyping_a_pick_keeps_its_joker_in_every_pool(device, game):
    first, other = game.fixtures[0], game.season.pool(game.player, joker=True)
    game.player.put("/me/settings", {"all_pools": True})
    for pool in (game.pool, other):
        pool.pick(game.player, first, 2, 1, joker=True)
    page = device()
    for side in ("home", "away"):
        page.fill(f"#{side}-{first}", "")
    expect(page.locator(f"#note-{first}")).to_contain_text("its joker comes back")
    type_pick(page, first, "30")
    expect_state(page, first, "saved")
    expect(page.locator(f"#joker-{first}")).to_be_checked()
    assert game.jokers() == game.jokers(other) == [first]
