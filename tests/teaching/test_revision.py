"""The Revision page."""

import json
import os
import shutil
import time

import books
import pages
import pytest
import yaml
from playwright.sync_api import expect
from storage import go, store

from pslib import check
from pslib._marking import derivation
from pslib.book import notebooks
from pslib.book.cli import serving
from pslib.practice import KINDS, bank
from pslib.teaching import modules, revision

CODE = "chapters/07-bic/bic_selection/0"
BIC = "log_likelihood - (k * d + k - 1) / 2 * log(n)"
STUB = "from pslib import check\n\n\ndef bic(log_likelihood, n, k, d):\n    ...\n\n\ncheck.bic(bic)"


@pytest.fixture
def page(mount, root, tmp_path, monkeypatch):
    """Revision for a book that lists two chapters."""
    shutil.copytree(root / "chapters", tmp_path / "book/chapters")
    books.list_pages(tmp_path / "book", "07-bic", "09-dirichlet")
    monkeypatch.chdir(tmp_path / "book/chapters")
    return mount(revision.show, device=pages.PHONE)


def standings(page):
    return page.locator("summary .rv-state")


def missed(page):
    return page.locator(".rv-page > ul > li").filter(has_not_text="Take a quiz")


def test_every_kind_of_problem_and_every_checker_has_a_section(root):
    sections = yaml.safe_load((root / "chapters/revision.yml").read_bytes())
    assert set(sections["problems"]) == {kind.__name__ for kinds in KINDS.values() for kind in kinds}
    assert set(sections["exercises"]) == set(check.__all__) - {"Report"}
    for entry in [*sections["problems"].values(), *sections["exercises"].values()]:
        section = entry if isinstance(entry, str) else entry["section"]
        name, cell = section.split("#cell-id=")
        assert cell in [each.id for each in notebooks.read(root / "chapters" / name).cells], section


def test_every_derivation_and_every_kind_of_problem_is_a_task(root, monkeypatch):
    tasks = set()
    monkeypatch.chdir(root / "chapters")
    monkeypatch.setattr(
        modules, "show", lambda _, data, **__: tasks.update(t["id"] for topic in data["topics"] for t in topic["tasks"])
    )
    revision.show()
    files = [path for path in root.glob("chapters/steps/*.yml") if not path.stem.startswith("predictions")]
    wanted = {f"steps/{path.stem}/{name}/" for path in files for name in yaml.safe_load(path.read_bytes())}
    wanted |= {f"problems/{kind.__name__}/" for kinds in KINDS.values() for kind in kinds}
    assert {task for task in tasks if not task.startswith(("exercises/", "questions/"))} == wanted


def test_code_may_take_many_tries_and_short_answers_alone_are_not_solid(page):
    store(page, {"progress/predictions/07/a": go(5, 0, "shown")})
    expect(standings(page)).to_have_text(["untried", "untried"])
    tasks = page.evaluate("document.querySelector('.pslib-module').model.get('data').topics[0].tasks")
    short = [task["id"] for task in tasks if task.get("bank", {"form": "long"})["form"] != "long"]
    store(page, {f"progress/{task}0": go(6) for task in short})
    expect(standings(page)).to_have_text(["begun", "untried"])
    store(page, {f"progress/exercises/{CODE}": go(5, 4)})
    expect(standings(page)).to_have_text(["solid", "untried"])
    store(page, {"progress/problems/bic_score/2": go(7, 2)})
    expect(standings(page)).to_have_text(["shaky", "untried"])
    page.locator("summary").first.click()
    assert pages.violations(page, ".rv-page") == []
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]


def test_a_miss_sends_you_to_its_section_today_and_comes_back_later_with_new_numbers(page):
    now = int(time.time() * 1000)
    store(page, {"progress/problems/prior_weight/0": go(5), "progress/problems/prior_weight/1": go(now, 1, "")})
    expect(missed(page)).to_contain_text(["Reread A weighted average"])
    store(page, {"progress/problems/prior_weight/1": go(now - 3 * 86_400_000, 1, "shown")})
    expect(missed(page)).to_contain_text(["days ago, though you have solved it before."])
    missed(page).get_by_role("button", name="Problem: The prior's weight").tap()
    expect(page.locator(".pr-statement")).to_be_in_viewport()
    pages.type_into(page.get_by_role("textbox"), f"{float(bank(KINDS[9][1])[2].answer):.4f}")
    pages.press(page, "Check")
    expect(missed(page)).to_have_count(0)


def test_a_derivation_in_both_workbooks_leads_to_the_one_where_it_was_missed(mount, tmp_path, monkeypatch):
    cells = [books.code('steps.show("svm/bias")')]
    book = books.small_book(tmp_path / "book", index=[], brown=cells, mit=cells)
    (book / "chapters/revision.yml").write_text("{}")
    monkeypatch.chdir(book / "chapters")
    page = mount(revision.show)
    first_step = f"progress/steps/svm/bias/{derivation.load('svm/bias').steps[0].id}"
    for missed_in, first, other in ({"page": "mit"}, "mit", "brown"), ({}, "brown", "mit"):
        store(page, {first_step: go(5, 1, "") | missed_in})
        links = missed(page).get_by_role("link")
        expect(links.first).to_have_attribute("href", f"{first}.html#page-{first}")
        expect(links.last).to_have_attribute("href", f"{other}.html#page-{other}")


def test_the_site_tallies_an_exercise_and_links_to_its_section(root, tmp_path, visit):
    solution = books.text(":::{dropdown} Solution\nThis.\n:::", "solution")
    cells = [books.text("## The judge's score"), books.code(STUB, "exercise"), solution]
    cells.append(books.code("unchecked = 1", "exercise"))
    index = [books.code("from pslib.teaching import revision\n\nrevision.show()")]
    book = books.small_book(tmp_path, index=index, score=cells)
    sections = {"exercises": {"bic": f"score.ipynb#cell-id={cells[0].id}"}}
    (book / "chapters/revision.yml").write_text(yaml.safe_dump(sections))
    built = books.command(book, "jupyter-book", "build", ".")
    assert "'unchecked = 1' has no line that starts with a call" in built.stdout, built.stderr
    if not json.loads((book / "_build/html/_python/runtime.json").read_bytes()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("the browser's Python is missing")

    def submit(source, verdict):
        pages.paste(page.get_by_role("textbox", name="Your Python"), source)
        pages.press(page, "Check")
        expect(page.locator(".pslib-editor [role=status]")).to_contain_text(verdict, timeout=180_000)

    with serving.served(book / "_build") as address:
        page = visit(f"{address}/html/chapters/score.html")
        submit(STUB, "Not written yet")
        submit(STUB.replace("...", "return 1.0 / 0"), "ZeroDivisionError")
        page.locator(".pslib-solution > summary").click()
        other = page.context.new_page()
        other.goto(f"{address}/html/chapters/index.html")
        expect(missed(other).get_by_role("link")).to_have_text(["The judge's score"], timeout=30_000)
        _, anchor = missed(other).get_by_role("link").last.get_attribute("href").split("#")
        expect(page.locator(f"section#{anchor}")).to_have_count(1)
        pages.press(page, "Try from memory")
        submit(STUB.replace("...", f"from math import log; return {BIC}"), "✓")
        expect(missed(other)).to_have_count(0)
        page.reload()
        expect(page.locator(".pslib-tries")).to_have_text("✓ Solved at try 2", timeout=30_000)
