"""A real Chromium on the built web app. `tests/conftest.py` loads this as a plugin."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support.stack import PASSWORD

WEB = Path(__file__).parents[2] / "services" / "web"
BUILT = WEB.parent / "goldnote_gateway" / "static" / "index.html"
PATIENCE = int(os.environ.get("GOLDNOTE_BROWSER_PATIENCE", 60)) * 1000
# Any of "pauses", "cpu" and "network": each upsets the order of events, to bring out races.
STRAIN = os.environ.get("GOLDNOTE_BROWSER_STRAIN", "").split(",")
LAG = """{
  const lag = () => new Promise((done) => setTimeout(done, Math.random() ** 2 * 900));
  const prompt = fetch;
  window.fetch = (...call) => lag().then(() => prompt(...call)).finally(lag);
}"""
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]


def build():
    sources = [*(WEB / "src").rglob("*"), *(WEB / "public").rglob("*")]
    sources += [WEB / name for name in ("index.html", "vite.config.ts", "package-lock.json")]
    if BUILT.exists() and BUILT.stat().st_mtime > max(path.stat().st_mtime for path in sources):
        return
    if not (WEB / "node_modules").exists():
        subprocess.run(["npm", "ci"], cwd=WEB, check=True)
    subprocess.run(
        ["npm", "run", "--silent", "build", "--", "--logLevel=warn"], cwd=WEB, check=True
    )


@contextmanager
def launch():
    """The Chromium in GOLDNOTE_CHROMIUM or on PATH, or else the one that Playwright installed."""
    from playwright.sync_api import expect, sync_playwright

    build()
    expect.set_options(timeout=PATIENCE)
    names = (os.environ.get("GOLDNOTE_CHROMIUM"), "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, filter(None, names))), None)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, slow_mo=450 * ("pauses" in STRAIN))


class Visitor:
    """Opens pages, and keeps what went wrong in them."""

    def __init__(self, browser, stack):
        self._browser, self._stack = browser, stack
        self._contexts = []
        self.faults = []

    def __call__(self, client, path="/", **options):
        """A page as this client's user; with None, as nobody. Options go to the context."""
        headers = {"authorization": f"Bearer {getattr(client, 'key', self._stack.key)}"}
        defaults = {
            "base_url": self._stack.url,
            "viewport": {"width": 1366, "height": 768},
            "locale": "en-GB",
            "reduced_motion": "reduce",
            "extra_http_headers": headers if client else {},
        }
        context = self._browser.new_context(**defaults | options)
        self._contexts.append(context)
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda error: self.faults.append(error.error.stack))
        context.on("console", self._read_console)
        context.on("request", self._read_request)
        page = context.new_page()
        if "network" in STRAIN:
            context.add_init_script(LAG)
        if "cpu" in STRAIN:
            context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
        page.goto(path)
        return page

    def close(self):
        for context in self._contexts:
            context.close()

    def _read_console(self, message):
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            self.faults.append(message.text)

    def _read_request(self, request):
        if not request.url.startswith((self._stack.url, "data:", "blob:")):
            self.faults.append(f"The page asked another host for {request.url}")


# While Playwright runs, its event loop keeps other tests from starting theirs.
@pytest.fixture(scope="module")
def chromium():
    with launch() as browser:
        yield browser


@pytest.fixture
def visit(chromium, stack):
    visitor = Visitor(chromium, stack)
    yield visitor
    visitor.close()
    assert not visitor.faults


def sign_in(page, username, password=PASSWORD):
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password", exact=True).fill(password)
    page.get_by_role("button", name="Sign in", exact=True).click()


def use_theme(page, theme):
    page.emulate_media(color_scheme=theme)
    page.locator(f"html[data-mantine-color-scheme={theme}]").wait_for(state="attached")
    page.evaluate("document.getAnimations().forEach((one) => one.cancel())")


def photograph(page, stem):
    """Writes STEM-dark.png and STEM-light.png."""
    for theme in ("dark", "light"):
        use_theme(page, theme)
        page.screenshot(path=f"{stem}-{theme}.png")


def check_accessible(page):
    """Fails if axe finds anything serious against WCAG 2.2 AA, in either theme."""
    page.evaluate((WEB / "node_modules/axe-core/axe.min.js").read_text() + ";0")
    # Only colours differ between the themes.
    for theme, only in (("dark", ["color-contrast"]), ("light", WCAG)):
        use_theme(page, theme)
        options = {"runOnly": only, "resultTypes": ["violations"], "preload": False}
        found = page.evaluate("async (options) => (await axe.run(options)).violations", options)
        serious = [
            f"{theme}: {rule['id']}: {node['html'][:200]}\n{node['failureSummary']}"
            for rule in found
            if rule["impact"] in ("serious", "critical")
            for node in rule["nodes"][:4]
        ]
        assert not serious, "\n".join(serious)
