from axe_playwright_python.sync_playwright import Axe

# News may arrive while axe reads the page, and what is fading in has no contrast yet.
HOLD_STILL = """still => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("*, ::before, ::after { animation: none !important; transition: none !important }");
    document.adoptedStyleSheets = still ? [sheet] : [];
    document.getAnimations().forEach((animation) => animation.cancel());
}"""


def assert_accessible(page):
    page.evaluate(HOLD_STILL, True)
    # To read the admin's `@import`s, axe would insert a style element, which the site's policy forbids.
    violations = Axe().run(page, options={"resultTypes": ["violations"], "preload": False}).response["violations"]
    page.evaluate(HOLD_STILL, False)
    serious = [
        (violation["id"], [node["html"][:160] for node in violation["nodes"][:3]])
        for violation in violations
        if violation["impact"] in {"serious", "critical"}
    ]
    assert serious == [], f"{page.url}: {serious}"
    overflow = page.evaluate("document.documentElement.scrollWidth") - page.viewport_size["width"]
    assert overflow <= 0, f"{page.url} is {overflow} px wider than the screen"
