"""Every page of the built site, in Chromium. Each is opened once, and then resized."""

import json
import re
from pathlib import Path

import pages
import pytest
from books import link_faults
from bs4 import BeautifulSoup
from playwright.sync_api import expect
from screens import CUT_OFF, DESKTOP, OPEN_FOLDS, PHONE, UNRENDERED

CHAPTERS = Path(__file__).parents[3] / "chapters"
PAGES = sorted(path.stem for path in CHAPTERS.iterdir() if path.suffix in (".ipynb", ".md"))
FIGURES = """figures => figures.map(figure => {
  const picture = figure.querySelector('img'), {left, width} = picture.getBoundingClientRect();
  let clipped = false;
  for (let box = picture.parentNode; box !== document.body; box = box.parentNode) {
    clipped ||= getComputedStyle(box).overflowX !== 'visible' && box.getBoundingClientRect().left > left + 1;
  }
  return {
    id: figure.id,
    caption: figure.querySelector('figcaption > b').nextSibling.data,
    alt: picture.alt, loaded: picture.naturalWidth > 0,
    left, width, clipped, playground: !!picture.closest('.pslib-mount'),
  };
})"""
# A formula must be there for a screen reader, and must have taken its punctuation with it.
FORMULAS_AT_FAULT = r"""formulas => formulas
  .filter(formula => !formula.querySelector('.katex-mathml math') || /^[.,;:?)]/.test(formula.nextSibling?.data))
  .map(formula => formula.parentNode.textContent.slice(0, 80))"""

# Most of a chapter's elements are the parts of its formulas and the tokens of its code, and they slow axe down.
# So do the sidebars, which it is not asked about.
WITHOUT_INNARDS = """() => {
  document.querySelectorAll('.katex, [class^=bd-sidebar]').forEach(node => node.replaceChildren());
  for (const code of document.querySelectorAll('article pre')) {
    const tokens = [...code.querySelectorAll(':scope > span[class]')].filter(token => token.textContent.trim());
    code.style.whiteSpace = 'normal';
    if (tokens.length) code.replaceChildren(...new Map(tokens.map(token => [token.className, token])).values());
  }
}"""
# Contrast is the slowest rule by far. Elements with the same tags, classes and styles all the way up have the same,
# on any page with the same style sheets. This keeps one of each look that is not `known`, and gives all that now are.
ONE_OF_EACH_NEW_LOOK = """known => {
  const seen = new Set(known);
  const prune = (node, above) => {
    const look = [above, node.localName, ...['class', 'style', 'fill'].map(name => node.getAttribute(name))].join();
    const shown = [...node.childNodes].some(child => child.data?.trim()) && node.checkVisibility();
    const first = shown && !seen.has(look);
    if (first) seen.add(look);
    const needed = [...node.children].map(child => prune(child, look)).includes(true) || first;
    if (!needed && node.matches('section, p, li, pre, .cell, figure, details, dl, div.math')) node.remove();
    return needed;
  };
  const sheets = [...document.querySelectorAll('link[rel=stylesheet]')].map(link => link.getAttribute('href'));
  prune(document.querySelector('article'), sheets.join());
  return [...seen];
}"""
SET_THEME = """theme => {
  document.documentElement.dataset.theme = theme;
  document.getAnimations().filter(each => each instanceof CSSTransition).forEach(each => each.finish());
}"""


def check_opening(page, name):
    """A chapter opens on a picture or on rows of data, numbers its figures, and shows only code that teaches."""
    for device in PHONE, DESKTOP:
        page.set_viewport_size(device["viewport"])
        top = page.locator("article :is(figure, table)").first.bounding_box()["y"]
        assert top + 280 < device["viewport"]["height"]
    listings = page.locator(".cell:not(.tag_exercise) .cell_input:visible")
    assert listings.first.bounding_box()["y"] > top
    code = re.sub("#.*", "", "\n".join(listings.all_inner_texts()))
    assert re.findall(r"(?im)^(?:import|from) .*|\bplay\b.*", code) == []
    assert page.locator(".cell:has(> details):not(:has(.cell_output > *))").count() == 0
    numbers = page.locator("figcaption > b").all_text_contents()
    assert numbers == [f"Figure {int(name[:2])}.{i + 1}" for i in range(page.locator("figure").count())]
    page.set_viewport_size(PHONE["viewport"])


def check_page(page, figure_width):
    page.evaluate(OPEN_FOLDS)
    assert page.evaluate(UNRENDERED) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    assert page.evaluate(CUT_OFF) == []
    assert page.locator("article span.math").evaluate_all(FORMULAS_AT_FAULT) == []

    figures = page.locator("article figure").evaluate_all(FIGURES)
    assert len({figure["id"] for figure in figures}) == len(figures) == page.locator("article img").count()
    for figure in figures:
        assert min(len(figure["caption"]), len(figure["alt"])) > 20
        assert figure["loaded"]
        if not figure["playground"]:  # which draws its text in pixels, at any width
            assert figure["width"] == pytest.approx(figure_width, abs=1)
            assert not figure["clipped"]
            assert 0 <= round(figure["left"]) <= page.viewport_size["width"] - figure_width


def check_accessibility(page, looks):
    """This thins the page out, so it comes last. The ``looks`` whose contrast has been checked are added to."""

    def faults(**options):
        findings = pages.violations(page, "article", **options)
        return [finding for finding in findings if finding["impact"] in ("serious", "critical")]

    page.evaluate(WITHOUT_INNARDS)
    assert faults(rules={"color-contrast": {"enabled": False}}) == []
    looks[:] = page.evaluate(ONE_OF_EACH_NEW_LOOK, looks)
    for theme in "dark", "light":
        page.evaluate(SET_THEME, theme)
        assert faults(runOnly=["color-contrast"]) == []


def check_slider(slider, folder):
    picture, frames = slider.locator("img"), json.loads(slider.get_attribute("data-frames"))
    assert all((folder / address).is_file() and numbers for address, numbers in frames.values())
    controls, height = slider.locator("input"), slider.bounding_box()["height"]
    for control in controls.all():
        pictures = set()
        for key in "Home", "End":
            control.press(key)
            address, numbers = frames[controls.evaluate_all("inputs => inputs.map(input => input.value).join()")]
            expect(picture).to_have_attribute("src", address)
            expect(slider.locator(".pslib-numbers")).to_have_text(numbers)
            assert slider.bounding_box()["height"] == pytest.approx(height, abs=0.1)
            pictures.add(address)
        assert len(pictures) == 2  # a frame is named after its pixels


@pytest.fixture(scope="module")
def looks():
    return []


def test_the_home_page_served_to_a_desktop(visit, served, looks):
    page = visit(f"{served}/chapters/index.html", **DESKTOP)
    check_page(page, figure_width=512)
    check_accessibility(page, looks)
    assert (page.outside, page.faults) == ([], [])


@pytest.mark.parametrize("name", PAGES)
def test_page_and_its_sliders_from_a_file_on_a_dark_phone_and_at_full_width(visit, site, looks, name):
    page = visit((site / f"chapters/{name}.html").as_uri(), color_scheme="dark", reduced_motion="reduce", **PHONE)
    if name[0].isdigit():
        check_opening(page, name)
    check_page(page, figure_width=390)
    sliders = page.locator(".pslib-slider").all()
    assert sliders or page.locator("figure .pslib-mount").count() or not name[0].isdigit()  # something to move
    for slider in sliders:
        check_slider(slider, site / "chapters")
    page.set_viewport_size(DESKTOP["viewport"])
    check_page(page, figure_width=512)
    check_accessibility(page, looks)
    assert (page.outside, page.faults) == ([], [])


def test_the_check_of_accessibility_notices_one_faint_paragraph_among_many(visit, tmp_path):
    plain, style = "<p>Some <b>words</b>.</p>" * 3, "[data-theme=light] .faint b { color: #ddd }"
    body = f'<article><section>{plain}<p class="faint">Some <b>words</b>.</p>{plain}</section></article>'
    page, looks = f"<!doctype html><style>{style}</style>{body}", []
    (tmp_path / "good.html").write_text(page.replace(' class="faint"', ""))
    (tmp_path / "faint.html").write_text(page)
    check_accessibility(visit((tmp_path / "good.html").as_uri()), looks)
    with pytest.raises(AssertionError, match="color-contrast"):
        check_accessibility(visit((tmp_path / "faint.html").as_uri()), looks)


def test_no_link_is_broken_and_no_resource_is_outside(site):
    assert link_faults(site) == []


def test_no_page_or_script_names_the_folder_that_the_site_was_built_in(site, root):
    texts = [path for path in site.rglob("*") if path.suffix in (".html", ".js", ".json", ".ipynb", ".md")]
    assert texts and [path.name for path in texts if f"{root}/".encode() in path.read_bytes()] == []


def test_the_api_page_prints_no_objects_of_pythons_and_takes_no_sentence_for_a_type(site):
    words = BeautifulSoup((site / "chapters/api.html").read_bytes(), "html.parser").article.text
    assert "pslib.svm.fit" in words and re.findall(r"<(?:built-in )?function|Path\(|Type:", words) == []


def test_the_site_is_under_80_megabytes(site):
    assert sum(path.stat().st_size for path in site.rglob("*")) < 80e6
