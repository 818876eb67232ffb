"""The store of the reader's work: what it keeps, how it merges, and what it says when it cannot keep anything."""

import json
import re
import shutil

import books
import pages
import pytest
from playwright.sync_api import expect
from storage import file_of, go, load, save, store, stored

from pslib._paths import PACKAGE
from pslib.practice import KINDS, bank
from pslib.teaching import practice, revision

CODE = "chapters/07-bic/bic_selection/0"
PROBLEM = "progress/problems/bic_score/0"
FILL = """() => {
  for (let size = 2 ** 23; size >= 1; size /= 2) {
    try { localStorage.setItem(`another site's ${size}`, 'x'.repeat(size)); } catch {}
  }
}"""
REFUSE = "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('No', 'SecurityError'); } })"
FIREFOX = {"user_agent": "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0"}


@pytest.fixture
def show_revision(root, tmp_path, monkeypatch):
    shutil.copytree(root / "chapters", tmp_path / "book/chapters")
    books.list_pages(tmp_path / "book", "07-bic")
    monkeypatch.chdir(tmp_path / "book/chapters")
    return revision.show


@pytest.fixture
def page(mount, show_revision):
    return mount(show_revision)


def solve(page, chapter=7):
    box = page.locator(".pslib-practice").first.get_by_role("textbox")
    pages.type_into(box, f"{float(bank(KINDS[chapter][0])[0].answer):.9f}\n")


def test_only_the_store_touches_the_browsers_storage():
    scripts = [path for path in PACKAGE.rglob("*.js") if re.search("localStorage|indexedDB", path.read_text("utf-8"))]
    assert {path.name for path in scripts} == {"store.js", "pictures.js", "marks.js"}  # the last is a teacher's


def test_a_file_that_33f17d7_saved_loads_whole_and_is_saved_again(page, root):
    text = (root / "tests/released/progress-33f17d7.json").read_text("utf-8")
    entries = json.loads(text)["entries"]
    expect(load(page, text)).to_have_text(f"Loaded {len(entries)} new records.")
    assert stored(page) == entries
    expect(load(page, text)).to_have_text("Loaded 0 new records.")
    name, again = save(page)
    assert (name, json.loads(again)["entries"]) == ("my-progress.json", entries)


def test_a_file_replaces_nothing_newer_and_loses_no_success_and_no_code(page):
    earlier = {"solved": {"tries": 1, "when": 5}}
    cases = {  # here, in the file, and afterwards
        "progress/missed-here-since": (go(9, 1, ""), go(5), go(9, 1, "") | earlier),
        "progress/shown-there-since": (go(5), go(9, 0, "shown"), go(9, 0, "shown") | earlier),
        "progress/put-right-there": (go(5, 2, ""), go(9, 3), go(9, 3)),
        "progress/passed-over-there": (go(5), go(0, 0, ""), go(5)),
        "work/newer-here": ({"when": 9, "text": "a"}, {"when": 5, "text": "b"}, {"when": 9, "text": "a"}),
        "work/newer-there": ({"when": 5, "text": "a"}, {"when": 9, "text": "b"}, {"when": 9, "text": "b"}),
        "chapters/undated": ({"code": "a"}, {"code": "b", "when": 9}, {"code": "a", "others": ["b"]}),
        "chapters/newer-there": (
            {"code": "a", "when": 5},
            {"code": "b", "when": 9},
            {"code": "b", "when": 9, "others": ["a"]},
        ),
        "chapters/reset-here": (
            {"code": "stub", "beforeReset": "a", "when": 0},
            {"code": "b"},
            {"code": "b", "others": ["a"]},
        ),
    }
    here, there, afterwards = ({key: case[i] for key, case in cases.items()} for i in range(3))
    store(page, here)
    expect(load(page, file_of(there))).to_contain_text("both are kept")
    assert stored(page) == afterwards


def test_a_bad_file_is_refused_and_changes_nothing(page):
    store(page, before := {"progress/a": go(1)})
    good = {"progress/a": go(2), "progress/b": go(2)}
    causes = [
        (file_of(good)[:-3], "valid JSON"),
        ("null", "did not save it"),
        (file_of(good | {"progress/<i>": go("soon")}), "“progress/<i>” is damaged"),
        (file_of(good | {"progress/c": go(10**14)}), "“progress/c” is dated in the future"),
        (file_of(good | {"progress/d": go(2, 1, "") | {"solved": 1}}), "“progress/d” is damaged"),
        (file_of(good | {"work/e": {"text": "undated"}}), "“work/e” is damaged"),
        (file_of(good | {CODE: None}), CODE),
        (file_of(good).replace("{", '{"pictures": {"a": 1},', 1), "photographs is damaged"),
    ]
    for text, cause in causes:
        expect(load(page, text)).to_contain_text(cause)
        assert stored(page) == before


def test_a_file_that_is_too_large_is_refused_unread(page, tmp_path):
    with (path := tmp_path / "huge.json").open("wb") as file:
        file.truncate(100_000_001)
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Load a file").click()
    chooser.value.set_files(path)
    expect(page.locator(".rv-page > [role=status]")).to_contain_text("larger than 100 MB")


def test_a_loaded_answer_never_costs_the_reader_their_words(page):
    def answer(text, when, *others):
        return {
            "text": text,
            "pictures": [],
            "others": [{"text": each, "pictures": []} for each in others],
            "when": when,
        }

    store(page, {"work/answer/a": answer("Mine.", 1), "work/answer/b": answer("Begun", 1)})
    loaded = {"work/answer/a": answer("Theirs.", 2), "work/answer/b": answer("Begun, and ended.", 2)}
    expect(load(page, file_of(loaded))).to_contain_text("oaded")
    assert stored(page) == loaded | {"work/answer/a": answer("Theirs.", 2, "Mine.")}


def test_a_damaged_record_or_a_wrong_clock_does_not_spoil_the_saved_file(page):
    store(page, {PROBLEM: go(10**14), "progress/problems/bic_choice/0": "nonsense"})
    _, text = save(page)
    assert list(json.loads(text)["entries"]) == [PROBLEM]
    expect(load(page, text)).to_contain_text("Loaded")


@pytest.mark.parametrize("storage", ["full", "refused"])
def test_without_storage_every_box_works_from_memory_and_the_reader_is_told_and_can_save(mount, storage):
    page = mount(lambda: [practice.show(7), practice.show(7)], pages.PHONE)
    page.evaluate(FILL if storage == "full" else f"() => {{ {REFUSE} }}")
    expect(page.get_by_role("alert")).to_have_count(0)
    solve(page)
    expect(page.get_by_role("alert")).to_contain_text("not keeping your work")
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    assert pages.violations(page, ".pg-notice") == []
    expect(page.locator(".pr-kinds button:first-child small")).to_have_text(["✓ First try"] * 2)
    name, text = save(page)
    assert name == "part-of-my-progress-page.json" and json.loads(text)["entries"][PROBLEM]["end"] == "right"
    pages.press(page, "Close")
    pages.type_into(page.get_by_role("textbox").first, "1\n")
    page.get_by_role("button", name="New numbers").first.click()
    pages.type_into(page.get_by_role("textbox").first, "1\n")
    expect(page.get_by_role("alert")).to_be_hidden()


def test_what_was_held_is_stored_once_there_is_room(mount):
    page = mount(lambda: practice.show(7))
    page.evaluate(FILL)
    solve(page)
    expect(page.get_by_role("alert")).to_be_visible()
    page.evaluate("() => Object.keys(localStorage).forEach(key => localStorage.removeItem(key))")
    pages.press(page, "New numbers")
    pages.type_into(page.get_by_role("textbox"), "1\n")
    expect(page.get_by_role("alert")).to_have_count(0)
    assert stored(page)[PROBLEM]["end"] == "right"


@pytest.mark.parametrize(("cause", "words"), [("full", "storage is full"), ("apart", "keeps each page's work apart")])
def test_revision_says_when_it_may_lack_work_and_so_does_its_file(mount, show_revision, cause, words):
    page = mount(show_revision, FIREFOX if cause == "apart" else pages.DESKTOP)
    if cause == "full":
        page.evaluate(FILL)
        page.reload()
    expect(page.locator(".rv-page > .pg-warning")).to_contain_text(words)
    name, text = save(page)
    assert name.startswith("part-of-")
    expect(load(page, text)).to_contain_text("may hold only part")
