from axe_playwright_python.sync_playwright import Axe


def assert_accessible(page):
    page.evaluate("document.getAnimations().forEach((animation) => animation.cancel())")
    # To read the admin's `@import`s, axe would insert a style element, which the site's policy forbids.
    violations = Axe().run(page, options={"resultTypes": ["violations"], "preload": False}).response["violations"]
    serious = [
        (violation["id"], [node["html"][:160] for node in violation["nodes"][:3]])
        for violation in violations
        if violation["impact"] in {"serious", "critical"}
    ]
    assert serious == [], f"{page.url}: {serious}"
    overflow = page.evaluate("document.documentElement.scrollWidth") - page.viewport_size["width"]
    assert overflow <= 0, f"{page.url} is {overflow} px wider than the screen"
