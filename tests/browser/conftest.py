import pytest
from playwright.sync_api import Locator, expect, sync_playwright

from tests.browser.chromium import DESKTOP, PHONE, launch

expect.set_options(timeout=20_000)
SKIP_REVEALS = """
new MutationObserver(() => document.querySelector(".on-air .reveal-skip")?.click())
  .observe(document, { subtree: true, attributeFilter: ["class"] })
"""


def once_scripts_have_run(gesture):
    def patient(locator, *arguments, **options):
        locator.wait_for(state="attached")
        locator.page.wait_for_load_state("domcontentloaded")
        return gesture(locator, *arguments, **options)

    return patient


@pytest.fixture(autouse=True)
def no_gesture_outruns_the_page(monkeypatch):
    """After following a link, Playwright can act in the instant between a page's HTML and its modules."""
    for name in ("check", "click", "fill", "select_option", "set_input_files", "tap"):
        monkeypatch.setattr(Locator, name, once_scripts_have_run(getattr(Locator, name)))


@pytest.fixture(scope="package")
def playwright():
    """Its event loop must be gone before any other test runs."""
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="package")
def browser(playwright):
    return launch(playwright)


@pytest.fixture
def new_page(browser, request):
    """Opens a separate browser, a 360 px phone unless `desktop`. Script errors and CSP violations fail the test."""
    pages, errors = [], []
    failures_before = request.session.testsfailed

    def open_page(*, desktop=False, reveals=False, **options):
        page = browser.new_context(**{"locale": "fr-FR"} | (DESKTOP if desktop else PHONE) | options).new_page()
        if not reveals:
            page.context.add_init_script(SKIP_REVEALS)
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda line: errors.append(line.text) if "Content Security Policy" in line.text else None)
        pages.append(page)
        return page

    yield open_page
    for number, page in enumerate(pages):
        if request.session.testsfailed > failures_before and not page.is_closed():
            page.screenshot(path=f"test-results/{request.node.name}-{number}.png", full_page=True)
        if not page.is_closed():
            # A route still being answered would raise its error in the next test.
            page.unroute_all(behavior="ignoreErrors")
        page.context.close()
    assert errors == []
