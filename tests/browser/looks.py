"""What is wrong with a page in light, in dark and at phone width."""

from axe_playwright_python.sync_playwright import Axe

# Each look's colour scheme and width, and the rules to run: only colours change in the dark, and
# only the layout on a phone.
LOOKS = {
    "light": ("light", 1400, {}),
    "dark": ("dark", 1400, {"runOnly": ["color-contrast", "link-in-text-block"]}),
    "phone": ("light", 390, {"rules": {"color-contrast": {"enabled": False}}}),
}
_VIOLATIONS = """async (options) => {
  const { violations } = await axe.run({ ...options, resultTypes: ["violations"], selectors: false });
  const found = violations.map(({ id, nodes }) => [id, nodes[0].html]);
  return document.documentElement.scrollWidth > innerWidth ? [...found, ["scrolls sideways"]] : found;
}"""


def faults(page):
    """What axe finds in each look, and where the page scrolls sideways."""
    found, size = [], page.viewport_size
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    for look, (scheme, width, options) in LOOKS.items():
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        page.set_viewport_size({"width": width, "height": 850})
        found += [(page.url, look, *fault) for fault in page.evaluate(_VIOLATIONS, options)]
    page.set_viewport_size(size)
    return found
