import pytest

PASSWORD = "a long enough password"


@pytest.fixture
def player(operator, stranger, slug):
    """An account that has the name of its season."""
    operator.post("/seasons", {"id": slug})
    invite = operator.post("/pools", {"id": slug, "season": slug})["invite"]
    account = stranger.post("/accounts", {"name": slug, "password": PASSWORD, "invite": invite})
    return stranger.using(account["token"])


def test_a_reset_link_holds_a_code_that_works(scoreline, stranger, player, slug):
    site, code = scoreline("reset-link", slug).strip().split("/reset/")
    assert site == stranger.url
    assert (
        stranger.post("/passwords", {"reset": code, "password": f"not {PASSWORD}"})["name"] == slug
    )
    assert "account" in scoreline.refusal("reset-link", f"not {slug}")


def test_a_secretary_is_appointed_and_dismissed(scoreline, player, slug):
    assert scoreline("secretary", slug, slug) == f"Secretaries of {slug}: {slug}\n"
    player.post(f"/seasons/{slug}/teams", {"name": "Ash"})
    assert "no secretary" in scoreline("secretary", slug, slug.upper(), "--remove")
    player.post(f"/seasons/{slug}/teams", {"name": "Elm"}, status=403)


def test_sign_up_is_opened_and_closed(scoreline, stranger):
    try:
        assert "Anyone" in scoreline("sign-up", "open")
        assert stranger.get("/sign-up")["open"] is True
    finally:
        scoreline("sign-up", "invite-only")
    assert "takes an invite" in scoreline("sign-up")


def test_a_seasons_key_enters_a_result_and_does_nothing_else(scoreline, operator, slug):
    operator.post("/seasons", {"id": slug, "teams": ["Ash", "Elm"]})
    operator.post(f"/seasons/{slug}/fixtures", {"home": "Ash", "away": "Elm"})
    key = operator.post("/keys", {"name": slug, "season": slug})["key"]
    scoreline("result", slug, "Ash", "Elm", "2-1", SCORELINE_KEY=key)
    assert operator.get(f"/seasons/{slug}/history")["changes"][0]["key"] == slug
    assert "A key cannot be used" in scoreline.refusal("secretary", slug, SCORELINE_KEY=key)
