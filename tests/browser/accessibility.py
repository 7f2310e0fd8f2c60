from axe_playwright_python.base import AXE_SCRIPT

# News may arrive while axe reads the page, and what is fading in has no contrast yet.
HOLD_STILL = """still => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("*, ::before, ::after { animation: none !important; transition: none !important }");
    document.adoptedStyleSheets = still ? [sheet] : [];
    document.getAnimations().forEach((animation) => animation.cancel());
}"""
# Lesser rules are not run, and only violations leave the browser: the rest of the report is slow to carry.
# To read the admin's `@import`s, `preload` would insert a style element, which the site's policy forbids.
SERIOUS_VIOLATIONS = """async () => {
    const isSerious = ({ impact }) => ["serious", "critical"].includes(impact);
    const lesser = axe._audit.rules.filter((rule) => rule.impact && !isSerious(rule));
    const rules = Object.fromEntries(lesser.map(({ id }) => [id, { enabled: false }]));
    const { violations } = await axe.run({ rules, resultTypes: ["violations"], preload: false, selectors: false });
    return violations.filter(isSerious).map(({ id, nodes }) => [id, nodes.slice(0, 3).map(({ html }) => html)]);
}"""


def assert_accessible(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    page.evaluate(HOLD_STILL, True)
    serious = page.evaluate(SERIOUS_VIOLATIONS)
    page.evaluate(HOLD_STILL, False)
    assert serious == [], f"{page.url}: {serious}"
    overflow = page.evaluate("document.documentElement.scrollWidth") - page.viewport_size["width"]
    assert overflow <= 0, f"{page.url} is {overflow} px wider than the screen"
