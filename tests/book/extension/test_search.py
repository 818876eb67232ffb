"""Search, on the whole book opened as files. test_build.py checks that the student edition's index has no solution."""

import json
import re
from functools import cache
from urllib.parse import quote

import pages
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from pslib.book.extension.search import build_index

QUESTIONS = [f"Brown {n}" for n in range(1, 7)] + [f"MIT 1-{n}" for n in range(1, 8)]
QUESTIONS += [f"MIT 2-{n}" for n in range(1, 7)]
RESULTS = """items => items.map(item => ({
  address: item.querySelector('a').getAttribute('href').replace('./', ''),
  title: item.querySelector('a').textContent,
  excerpt: item.querySelector('p').textContent,
}))"""


@cache
def read(path):
    return BeautifulSoup(path.read_bytes(), "html.parser")


def section_at(site, address):
    """The page and the innermost section that an address opens."""
    name, _, anchor = address.partition("#")
    place = read(site / name).find(id=anchor) if anchor else read(site / name).select_one("article section")
    return name, (place if place.name == "section" else place.find_parent("section"))["id"]


@pytest.fixture(scope="module")
def page(browser, site):
    page, faults = browser.new_page(permissions=["clipboard-read", "clipboard-write"]), []
    page.on("pageerror", lambda error: faults.append(error))
    page.goto((site / "search.html").as_uri() + "?q=kernel")
    page.locator("main .pslib-found li").first.wait_for()
    yield page
    page.close()
    assert faults == []


@pytest.fixture
def search(page):
    """Paste a query over the last, and give the results. The tests ask hundreds, which are too many to type."""

    def results(query):
        page.evaluate("query => navigator.clipboard.writeText(query)", query)
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.press("ControlOrMeta+v")
        expect(page.locator("main [role=status]")).to_contain_text(f"“{query}”")
        return page.locator("main .pslib-found li").evaluate_all(RESULTS)

    return results


def test_a_question_offers_the_workbook_and_then_its_box_in_the_chapter(search, site):
    boxes = [
        (title.get_text(), f"chapters/{path.name}#{title.find_parent('section')['id']}")
        for path in sorted(site.glob("chapters/[0-9]*.html"))
        for title in read(path).select(".question > .admonition-title")
    ]
    for question in QUESTIONS:
        box = next(address for title, address in boxes if question in title)
        for query in question, question.lower().replace("-", "."), question.replace(" ", ""):
            asked, answered, *_ = search(query)
            assert "workbook" in asked["address"] and asked["title"].startswith(question), query
            assert answered["address"] == box, query
    assert "part 2" in search("Brown 5 part 2")[0]["title"]
    assert search("Brown 7") == []


def test_each_term_of_the_glossary_opens_in_the_section_that_teaches_it(search, site):
    entries = read(site / "chapters/glossary.html").select("article p:has(> strong)")
    assert len(entries) > 60
    terms = [entry.strong.get_text().rstrip(".") for entry in entries]
    shorts = [re.sub(r" \(.*", "", term).lower() for term in terms]
    wrong = []
    for entry, term, short in zip(entries, terms, shorts, strict=True):
        taught = section_at(site, f"chapters/{entry.select('a')[-1]['href']}")
        for query in {term, short, short.replace("-", " "), *re.findall(r"\((\w+)\)", term)}:
            best = search(query)[: shorts.count(short)]  # a word may have two meanings
            if not any(section_at(site, one["address"]) == taught and one["excerpt"].startswith(term) for one in best):
                wrong.append((query, best))
    assert wrong == []


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("dirichelt", "dirichlet"),
        ("kernal", "kernel"),
        ("lamda", "lambda"),
        ("derichlett", "dirichlet"),
        ("hinge los", "hinge loss"),
        ("brwon 3", "brown 3"),
        ("slack xylophone", "slack"),
    ],
)
def test_a_slip_is_forgiven_and_the_reader_is_told(search, page, typed, meant):
    expected, status = search(meant), page.locator("main [role=status]")
    assert status.inner_text() == f"The best matches for “{meant}”"
    assert search(typed) == expected
    assert status.inner_text() == f"The best matches for “{meant}”, instead of “{typed}”"


@pytest.mark.parametrize(
    ("name", "letter", "chapters"),
    [("lambda", "λ", "04 09"), ("sigma", "σ", "03"), ("theta", "θ", "06"), ("alpha", "α", "02"), ("beta", "β", "09")],
)
def test_a_greek_letter_and_its_name_are_one_word(search, name, letter, chapters):
    found, by_letter = (search(query)[:8] for query in (name, letter))  # after these, the name finds its API entries
    assert found == by_letter and any(name not in one["excerpt"].lower() for one in found)
    assert sorted(one["address"][9:11] for one in found[: len(chapters.split())]) == chapters.split()


def test_a_chapter_is_found_by_its_number(search, site):
    for path in site.glob("chapters/[0-9]*.html"):
        top = f"chapters/{path.name}#{read(path).select_one('article section')['id']}"
        assert [search(f"{word}{int(path.name[:2])}")[0]["address"] for word in ("Chapter ", "ch ", "ch.")] == [top] * 3
    assert search("chapter 6 exercises")[0]["address"] == "chapters/06-em.html#exercises"


def test_spellings_and_plurals_find_the_same_place(search):
    same = {
        "regularization": "regularisation",
        "standardize": "standardise",
        "responsibilities": "responsibility",
        "Gram matrices": "Gram matrix",
        "support vectors": "support vector",
        "SVMs": "support vector machine",
        "estep": "E-step",
        "kmeans": "k-means",
        "crossvalidation": "cross-validation",
        "loglikelihood": "log-likelihood",
        "knn": "k-NN",
        "nearest neighbors": "nearest neighbours",
        "naïve Bayes": "naive Bayes",
        "Mercer theorem": "Mercer’s theorem",
        "quadratic programming": "quadratic program",
        "what is the kernel trick?": "kernel trick",
        "Bayesian information criterion": "BIC",
        "MAP": "MAP estimate",
        "mixture": "mixture model",
        "slack variable": "slack",
        "overfit": "overfitting",
        "add-one smoothing": "Laplace smoothing",
        "I don't understand the dual": "dual",
    }
    assert [typed for typed, term in same.items() if search(typed)[0]["title"] != search(term)[0]["title"]] == []


def test_a_figure_or_an_equation_is_found_by_its_number(search, site):
    for query in "figure 3.4", "Fig. 3.4", "fig3.4":
        assert [found["address"] for found in search(query)] == ["chapters/03-choosing-a-kernel.html#figure-4"]
    numbers = read(site / "chapters/02-svm-dual.html").select(".eqno")
    [anchor] = [number.parent["id"] for number in numbers if number.get_text().startswith("(2.6)")]
    for query in "(2.6)", "equation 2.6", "eq. (2.6)":
        assert [found["address"] for found in search(query)] == [f"chapters/02-svm-dual.html#{anchor}"]
    assert search("figure 3.99") == []


def test_api_entries_come_last_unless_the_query_is_their_name(search):
    for query in "responsibility", "BIC":
        is_api = ["api.html" in result["address"] for result in search(query)]
        assert not is_api[0] and is_api == sorted(is_api)
    assert "api.html" in search("responsibility")[-1]["address"]
    for query in "prior_weight", "dirichlet.prior_weight", "pslib.dirichlet.prior_weight":
        assert search(query)[0]["address"] == "chapters/api.html#pslib.dirichlet.prior_weight"


def test_the_index_holds_no_latex_and_no_drawing_code(site):
    index = (site / "searchindex.js").read_text()
    assert "posterior probability" in index
    assert re.findall(r".{20}(?:(?<!C:)\\\\\S|[_^]\{|\bax\.\w+\(|plt\.).{20}", index) == []


def test_the_index_holds_nothing_from_a_hint_or_a_solution(site):
    sections = json.loads((site / "searchindex.js").read_text().partition(" = ")[2].rstrip(";"))
    indexed = " ".join(passage["text"] for section in sections for passage in section["passages"])
    pages = [read(path).article for path in site.glob("chapters/*.html")]
    folds = [fold for article in pages for fold in article.select(".pslib-hint, .pslib-solution")]
    hidden = [" ".join(words.split()) for fold in folds for words in fold.strings if len(words) > 80]
    everything = " ".join(" ".join(article.get_text() for article in pages).split())
    assert len(hidden) > 100
    assert [words for words in hidden if words in indexed and everything.count(words) == hidden.count(words)] == []


def test_an_excerpt_sets_its_formulas(search, page):
    search("polynomial kernel")
    assert page.locator("main .pslib-found math msup").first.bounding_box()["width"] > 0


def test_a_formula_cannot_break_the_index(tmp_path):
    formulas = "".join(rf'<span class="math">\({tex}\)</span>' for tex in [r"\lambda&lt;1", r"\left(x"])
    (tmp_path / "one.html").write_text(f'<article><section id="a"><h1>A</h1><p>{formulas}</p></section></article>')
    (passage,) = build_index(tmp_path, ["one"])[0].passages
    assert passage.text == "<math><mrow><mi>λ</mi><mo>&#x0003C;</mo><mn>1</mn></mrow></math>…"


@pytest.mark.parametrize(("width", "height"), [(1280, 650), (390, 800)])
def test_search_is_in_view_far_down_a_late_page(visit, site, width, height):
    page = visit((site / "chapters/api.html").as_uri(), viewport={"width": width, "height": height})
    page.evaluate("scrollTo({top: 5000, behavior: 'instant'})")
    button = page.get_by_role("button", name="Search")
    expect(button).to_be_in_viewport(ratio=1)
    button.click()
    expect(page.locator("dialog input")).to_be_focused()


def test_a_query_stays_text(visit, site):
    query = '<img src="x"> <math><img src="x"></math> \\(a\\) (.* constructor'
    page = visit(f"{(site / 'search.html').as_uri()}?q={quote(query)}")
    expect(page.locator("main [role=status]")).to_contain_text(f"“{query}”")
    assert page.locator(".pslib-found img").count() == 0 and page.faults == []


def test_the_dialog_loads_the_index_on_demand_and_opens_the_section(visit, site):
    page = visit((site / "chapters/index.html").as_uri())
    assert page.locator("script[src*=searchindex], script[src*=searchtools]").count() == 0
    page.keyboard.press("ControlOrMeta+k")
    page.keyboard.type("responsibility")
    first = page.locator("dialog .pslib-found li").first
    expect(first).to_contain_text("Responsibility. The posterior probability", timeout=60_000)
    assert pages.violations(page, "#pst-search-dialog") == []
    first.locator("a").click()
    page.wait_for_url("**/06-em.html#*")
    expect(page.locator(":target strong", has_text="responsibility")).to_have_count(1)

    page.keyboard.press("ControlOrMeta+k")
    page.keyboard.type("Brown 3")
    page.keyboard.press("Enter")
    expect(page.locator("main .pslib-found a").first).to_contain_text("Brown 3", timeout=60_000)
    assert (page.outside, page.faults) == ([], [])
