"""Browser windows as people have them, and the checks that every page must pass."""

from axe_playwright_python.sync_playwright import Axe

from tests.harness.waiting import eventually

PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 900}
ODD_NAME = "<script>alert(1)</script>"
LONG_NAME = "W" * 100

# The browser logs these itself: a refused form's status, and a socket to a stopped gateway.
_EXPECTED = ("the server responded with a status of", "WebSocket connection to", "net::ERR_")

# Contrast measured halfway through a fade would depend on the machine's speed.
_FINISH_ANIMATIONS = """document.getAnimations()
    .filter((each) => each.effect.getComputedTiming().endTime < Infinity)
    .forEach((each) => each.finish())"""


class Screens:
    def __init__(self, browser):
        self._browser, self._contexts, self.faults = browser, [], []

    def open(self, stack, path, token=None, **options):
        """A page with cookies of its own. `options` are those of Playwright's new_context."""
        url = stack.gateway.url
        usual = {"viewport": PHONE, "locale": "en-GB", "timezone_id": "Europe/London"}
        # A test could not hold up or watch a request that went through the service worker.
        usual["service_workers"] = "block"
        context = self._browser.new_context(base_url=url, **usual | options)
        self._contexts.append(context)
        if token:
            context.add_cookies([{"name": "scoreline_token", "value": token, "url": url}])
        page = context.new_page()
        page.on("console", self._note_message)
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("dialog", self._note_dialog)
        page.goto(path)
        return page

    def close(self):
        for context in self._contexts:
            context.close()

    def _note_message(self, message):
        if message.type == "error" and not any(text in message.text for text in _EXPECTED):
            self.faults.append(message.text)

    def _note_dialog(self, dialog):
        self.faults.append(f"dialog: {dialog.message}")
        dialog.dismiss()


def wait_until_live(page):
    page.locator("html[data-connection=live]").wait_for(state="attached")


def wait_for_worker(page):
    eventually(lambda: page.evaluate("navigator.serviceWorker.controller?.state") == "activated")


def check_page(page):
    """No sideways scroll and no serious axe finding, on a light phone and on a dark desktop."""
    # After a click, the stylesheet may still be on its way.
    page.wait_for_load_state()
    before = page.viewport_size
    for size, scheme in ((DESKTOP, "dark"), (PHONE, "light")):
        page.set_viewport_size(size)
        page.emulate_media(color_scheme=scheme)
        page.evaluate(_FINISH_ANIMATIONS)
        width = page.evaluate("document.documentElement.scrollWidth")
        assert width <= size["width"], f"{page.url} is {width} px wide on a screen of {size}"
        # To preload, axe would fetch the stylesheet again.
        report = Axe().run(page, options={"resultTypes": ["violations"], "preload": False})
        serious = [
            (finding["id"], [node["html"][:200] for node in finding["nodes"][:3]])
            for finding in report.response["violations"]
            if finding["impact"] in ("serious", "critical")
        ]
        assert serious == [], f"{page.url} ({scheme}): {serious}"
    page.set_viewport_size(before)
