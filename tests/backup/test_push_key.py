from tests.backup.story import sign_in
from tests.browser.pools import new_account
from tests.harness.push import new_device
from tests.predictions.game import PASSWORD


def test_a_restore_keeps_the_backups_key_and_its_subscriptions(site, scoreline):
    device = new_device().subscribe(new_account(site.operator, "Ann"))
    scoreline("backup", "site.backup")

    site.redis.flushall()
    early = new_account(site.operator, "Early")
    new_device().subscribe(early)
    early.post("/me/push/test")
    assert early.get("/me/push")["key"] != device.site_key
    early.delete("/me", {"password": PASSWORD})

    # A key alone is not data, so this needs no --replace.
    scoreline("restore", "site.backup")
    ann = sign_in(site.operator, "Ann")
    [kept] = ann.get("/me/export")["push_subscriptions"]
    assert kept["endpoint"] == device.endpoint

    # The browser knows only the old key, and its push service refuses any other signature.
    bob = new_account(site.operator, "Bob")
    bob.put("/me/push", device.subscription)
    bob.post("/me/push/test")
    assert len(device.got) == 1
    assert ann.get("/me/export")["push_subscriptions"] == []
