"""With a member's consent the organiser enters their picks, and learns nothing by it."""

import re

import pytest

from tests.browser.tabs import Tab
from tests.predictions.game import from_now, score


@pytest.fixture
def pool(season):
    return season.pool(season.pool().sign_up("host"), joker=True, lock_minutes=60)


def consenting(pool, invite=None):
    member = pool.sign_up(invite=invite)
    member.patch(f"{pool.path}/membership", {"organiser_may_pick": True})
    member.id = member.get(pool.path)["my_id"]
    return member


def picks(pool, member):
    found = member.get(f"{pool.path}/picks")["picks"]
    return {p["fixture"]: (p["home_score"], p["joker"], p["by_organiser"]) for p in found}


def test_it_works_from_consent_until_withdrawal_and_is_on_record(season, pool):
    match, other = season.fixture(), pool.sign_up()
    pool.pick(other.name, match, 2, 1, status=403)
    ann = consenting(pool)
    assert [each["name"] for each in pool.get("/consents")["predictors"]] == [ann.name]
    assert other.get(f"{pool.path}/consents")["predictors"] == []
    pool.pick(other, match, 0, 0, predictor=ann.name, status=403)
    pool.pick(ann.name, match, 71, 83, joker=True)
    assert picks(pool, ann) == {match: (71, True, True)}
    [exported] = ann.get("/me/export")["pools"]
    assert exported["organiser_may_pick"]
    assert exported["picks"][0]["by_organiser"]
    assert "The organiser entered this pick" in Tab(ann, f"{pool.path}/picks").text

    ann.patch(f"{pool.path}/membership", {"organiser_may_pick": False})
    pool.pick(ann.name, match, 0, 0, status=403)
    assert pool.events() == ["consent_given", "picks_for_member", "consent_withdrawn"]
    assert set(pool.get("/log")["entries"][1]) == {
        "at", "event", "text", "by", "predictor", "fixtures", "titles",
    }  # fmt: skip
    pool.pick(ann, match, 3, 0)
    assert picks(pool, ann) == {match: (3, True, False)}


def test_the_organiser_sees_the_same_whatever_the_member_had_picked(season, pool):
    first, second, locking = (season.fixture() for _ in range(3))
    members = [consenting(pool) for _ in range(4)]
    pool.pick(members[1], first, 2, 1, joker=True)
    pool.pick(members[2], first, 0, 0)
    pool.pick(members[2], second, 2, 1, joker=True)
    pool.pick(members[3], locking, 2, 1, joker=True)
    host, path = pool.organiser, pool.path

    def seen(member, steps):
        found = []
        for method, part, options in steps:
            version, logged = pool.get("/leaderboard")["version"], pool.get("/log")["total"]
            answer = host.request(method, path + part, **options)
            moved = pool.get("/leaderboard")["version"] != version
            text = answer.text.replace(member.name, "")
            shown = pool.get(f"/predictors/{member.id}/picks")["picks"]
            assert not any(pick["made_at"] or pick["joker"] for pick in shown)
            code = answer.json()["code"] if answer.status_code >= 400 else text
            found.append((answer.status_code, code, moved, pool.get("/log")["total"] - logged))
        return found

    def steps(member):
        name = {"predictor": member.name}
        sheet = f"predictor,home,away,home_score,away_score\n{member.name},Team 0,Team 1,2,1\n"
        return [
            ("POST", "/imports", {"data": sheet.encode(), "params": {"dry_run": True}}),
            ("POST", f"/picks/{first}/admit", {"json": name}),
            ("PUT", f"/picks/{second}", {"json": score(2, 1, joker=True, **name)}),
            ("PUT", f"/picks/{locking}", {"json": score(2, 1, late=True, **name)}),
            ("DELETE", f"/picks/{locking}", {"params": name | {"late": True}}),
            ("PUT", f"/picks/{first}", {"json": score(2, 1, joker=False, **name)}),
            ("DELETE", f"/picks/{second}", {"params": name}),
        ]

    season.change(locking, kickoff=from_now(minutes=30))
    usual, *others = (seen(member, steps(member)) for member in members)
    assert [each[0] for each in usual] == [200, 403, 409, 409, 409, 200, 204]
    assert others == [usual] * 3
    assert picks(pool, members[3])[locking] == (2, True, False)
    assert pool.get(f"/picks/{first}")["picks"] == []


def test_no_page_or_export_shows_the_organiser_a_members_pick(season, pool):
    match, ann, host = season.fixture(), consenting(pool), pool.organiser
    pool.add("Crowd", "crowd")
    pool.pick(ann.name, match, 1, 0)
    pool.pick(ann, match, 71, 83, joker=True)
    both = [f"/predictors/{ann.id}", "/picks", "/log", "/leaderboard"]
    routes = [
        f"/predictors/{ann.id}/picks", f"/picks/{match}", f"/picks/{match}/tally", "/picks.csv",
        "/rounds/1/picks", "/yet-to-pick", "/consents",
    ]  # fmt: skip
    pages = ["/grid", "/organise", f"/organise/picks/{ann.id}", f"/organise/members/{ann.id}"]
    texts = {f"api {part}": host.request("GET", pool.path + part).text for part in both + routes}
    texts |= {part: Tab(host, pool.path + part).response.text for part in both + pages}
    texts["export"] = host.request("GET", "/me/export").text
    secret = re.compile(r"\b71\b\D{1,400}\b83\b")
    assert secret.search(ann.request("GET", f"{pool.path}/picks.csv").text)
    assert [part for part, text in texts.items() if secret.search(text)] == []


def test_a_played_joker_stays_and_a_pick_after_the_real_kickoff_is_void(season, pool):
    played, second = season.fixture(), season.fixture()
    ann = consenting(pool)
    pool.pick(ann.name, played, 1, 0, joker=True)
    season.result(played, 1, 0)
    assert pool.pick(ann.name, second, 1, 0, joker=True, status=409)["code"] == "pick.joker-locked"
    pool.pick(ann.name, second, 1, 0)
    season.change(second, kickoff=from_now(hours=-2))
    season.result(second, 1, 0)
    assert pool.points()[ann.name] == 80


def test_consent_stays_with_the_member_and_ends_with_the_organiser(season, pool):
    match, row = season.fixture(), f"{pool.path}/predictors/{pool.add('Sam')}"
    sam = consenting(pool, pool.organiser.post(f"{row}/invite")["invite"])
    pool.pick(sam.name, match, 4, 4)
    pool.organiser.post(f"{row}/release", {})
    assert picks(pool, sam) == {match: (4, False, True)}
    assert [each["name"] for each in pool.get("/consents")["predictors"]] == [sam.name]
    heir = pool.sign_up()
    pool.change(organiser=heir.name)
    pool.pick(heir, match, 0, 0, predictor=sam.name, status=403)


def test_on_the_pages(season, pool):
    match, ann = season.fixture(), pool.sign_up()
    pool.pick(ann, match, 71, 83)
    Tab(ann, f"{pool.path}/about").submit("consent", "on")
    assert "Stop the organiser" in Tab(ann, f"{pool.path}/about").text
    assert ann.name in Tab(pool.organiser, f"{pool.path}/organise/picks").text
    tab = Tab(pool.organiser, f"{pool.path}/organise/picks/2")
    assert tab.form("enter")[f"home-{match}"] == [""]
    assert "No pick was saved" in tab.submit("enter", **{f"home-{match}": "2"}).text
    typed = {f"home-{match}": "2", f"away-{match}": "0", "joker": str(match)}
    assert tab.submit("enter", **typed).status == 303
    assert picks(pool, ann) == {match: (2, True, True)}
    assert tab.submit("clear").status == 422
    assert tab.submit("clear", fixture=str(match)).status == 303
    assert picks(pool, ann) == {match: (None, False, False)}
    tab = Tab(pool.organiser, tab.path)
    Tab(ann, f"{pool.path}/about").submit("consent", "off")
    for stale in (tab.submit("enter", **typed), tab.submit("clear", fixture=str(match))):
        assert stale.status == 403
        assert "They have not agreed" in stale.text
    Tab(ann, f"{pool.path}/about").submit("consent", "on")
    season.change(match, kickoff=from_now(minutes=30))
    assert "have locked" in tab.submit("enter", **typed | {"joker": ""}).text
