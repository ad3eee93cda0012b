from tests.backup.story import sign_in, sign_up
from tests.harness.mail import new_address
from tests.predictions.game import PASSWORD


def test_an_address_comes_back_and_the_links_that_were_mailed_do_not(site, scoreline, mailbox):
    def reset_link():
        site.stranger.post("/password-resets/requests", {"email": address})
        return {"reset": mailbox.wait_for(address).code}

    site.operator.put("/sign-up", {"open": True})
    ann, pending = sign_up(site.operator, "Ann"), new_address()
    address = mailbox.confirm(ann)
    ann.patch("/me/email", {"subscribed": False})
    ann.put("/me/email", {"email": pending, "password": PASSWORD})
    confirmation, old = {"code": mailbox.wait_for(pending).code}, reset_link()
    scoreline("backup", "site.backup")
    site.redis.flushall()
    scoreline("restore", "site.backup")

    own = sign_in(site.operator, "Ann").get("/me/email")
    assert own == {"email": address, "pending": None, "subscribed": False}
    assert site.stranger.post("/password-resets/check", reset_link())["name"] == "Ann"
    site.stranger.post("/password-resets/check", old, status=403)
    site.stranger.post("/emails/confirm", confirmation, status=403)
