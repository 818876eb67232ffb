"""Coding exercises on the built site, checked by a real Pyodide in Chromium."""

import json
import re
import shutil
from hashlib import sha256

import nbformat
import pages
import pytest
from bs4 import BeautifulSoup, SoupStrainer
from playwright.sync_api import expect

from pslib._paths import ROOT
from pslib.book.cli import serving

PATIENCE = 120_000  # milliseconds
WORKER = "editor/worker.js"  # it loads Python at the first key
HEAD = "import numpy as np\nfrom pslib import check\n"


def exercises(path):
    """Each stub of a chapter, and the code in the next solution that calls a checker."""
    cells = [(cell.metadata.get("tags", []), cell.source) for cell in nbformat.read(path, 4).cells]
    for index, (tags, stub) in enumerate(cells):
        if "exercise" in tags:
            solution = next(source for tags, source in cells[index:] if "solution" in tags)
            yield stub, next(code for code in re.findall(r"(?s)```python\n(.*?)```", solution) if "check." in code)


CHAPTERS = {path.stem: pairs for path in sorted(ROOT.glob("chapters/[01]*.ipynb")) if (pairs := list(exercises(path)))}
CHAPTER = next(name for name, pairs in CHAPTERS.items() if len(pairs) > 1)
STUB, OTHER_STUB = (stub for stub, _ in CHAPTERS[CHAPTER][:2])
RIGHT = CHAPTERS[CHAPTER][0][1]
NAME = re.search(r"def (\w+)", STUB)[1]


class Editor:
    def __init__(self, page, index=0):
        page.set_default_timeout(PATIENCE)
        self.page, self.root = page, page.locator(".pslib-editor").nth(index)
        self.box, self.status = self.root.get_by_role("textbox"), self.root.get_by_role("status")

    def press(self, name):
        self.root.get_by_role("button", name=name, exact=True).click()

    def start(self, code):
        pages.paste(self.box, code)
        self.press("Check")

    def verdict(self):
        self.root.locator("progress").wait_for(state="hidden")
        return self.status.inner_text()

    def check(self, code):
        self.start(code)
        return self.verdict()

    @property
    def printed(self):
        return self.root.locator(".pslib-printed").text_content()


@pytest.fixture(scope="module")
def address(python_runtime, site, tmp_path_factory):
    """The chapter in a copy of the site, with only its sections that have an exercise. The rest is slow to load."""
    top = tmp_path_factory.mktemp("editor")
    path = shutil.copytree(site, top / "_build/html") / f"chapters/{CHAPTER}.html"
    page = BeautifulSoup(path.read_bytes(), "html.parser")
    for section in page.select("article section:not(:has(.pslib-exercise))"):
        section.clear()
    path.write_text(str(page), "utf-8")
    with serving.served(top) as served:
        yield f"{served}/{path.relative_to(top).as_posix()}"


@pytest.fixture
def editor(visit, address):
    """An editor that cannot run code."""
    return Editor(visit(address, without=[WORKER]))


@pytest.fixture(scope="module")
def shared(browser, address):
    """One editor for the tests that only run code, since Python is slow to load."""
    page = browser.new_page()
    page.goto(address)
    yield Editor(page)
    page.close()


def judged(page, source, stub):
    """The verdict of the Python that a page has already loaded, on an exercise from any page."""
    script = """async ([source, stub]) => {
      const python = await import(new URL('../_static/editor/python.js', location.href));
      const task = { answer: { source, stub, earlier: [] } };
      return new Promise(done => python.submit(task, ({ verdict }) => verdict && done(verdict)));
    }"""
    return page.evaluate(script, [source, stub])


def stubs_on(site, name):
    boxes = SoupStrainer(attrs={"data-stub": True})
    page = BeautifulSoup((site / f"chapters/{name}.html").read_bytes(), "html.parser", parse_only=boxes)
    return [box["data-stub"] for box in page.select(".pslib-exercise")]


@pytest.mark.parametrize("name", CHAPTERS)
def test_every_stub_is_on_its_page_and_fails_and_every_solution_passes(shared, site, name):
    assert "Not written yet" not in (site / f"chapters/{name}.html").read_text("utf-8")
    for shown, (stub, solution) in zip(stubs_on(site, name), CHAPTERS[name], strict=True):
        assert shown == stub.strip()
        assert judged(shared.page, stub, stub)["message"].startswith("Not written yet")
        assert (verdict := judged(shared.page, solution, stub))["passed"], verdict


@pytest.mark.parametrize("name", ["workbook-brown", "workbook-mit"])
def test_every_stub_of_a_workbook_runs_in_the_page(shared, site, name):
    stubs = stubs_on(site, name)
    assert len(stubs) >= 5
    for stub in stubs:
        assert judged(shared.page, stub, stub)["message"].startswith("Not written yet")


@pytest.mark.parametrize(
    ("code", "verdict", "line"),
    [
        ("def f(:\n    pass", "Line 3: SyntaxError", 3),
        ("def f():\nreturn 1", "Line 4: IndentationError", 4),
        ("def f():\n    np.linalg.inv(np.zeros((2, 2)))\nf()", "Line 4: LinAlgError: Singular matrix", 4),
        ("def f():\n    f()\nf()", "Line 4: RecursionError", 4),
        ("from scipy.special import logsumexp", "Line 3: ImportError: scipy is not available on this page", 3),
        ("import matplotlib.pyplot as plt", "Line 3: ImportError: matplotlib is not available", 3),
        ("import pandas", "Line 3: ImportError: pandas is not available", 3),
        ("import cvxopt", "Line 3: ImportError: cvxopt is not available", 3),
        ("input()", "input() does not work", 3),
        ("import sys; sys.exit()", "Line 3: SystemExit", 3),
    ],
)
def test_an_error_shows_its_line(shared, code, verdict, line):
    assert verdict in shared.check(HEAD + code)
    assert shared.root.locator(".pslib-fault").text_content().rstrip() == (HEAD + code).split("\n")[line - 1]


def test_an_error_inside_the_checked_function_is_explained(shared):
    assert "scipy is not available" in shared.check(f"def {NAME}(*args):\n    import scipy\n")
    assert shared.root.locator(".pslib-fault").text_content() == "    import scipy\n"


def test_the_exercises_own_check_decides(shared):
    assert "must define" in shared.check("1 + 1") and shared.printed == "2\n"
    assert shared.check(f"{STUB}\ncheck.Report(True, 'Fine.')").startswith("✗ Not written yet")
    assert shared.check(f"{RIGHT}\nprint('σ', end='')").startswith("✓") and shared.printed == "σ"


def test_each_check_starts_afresh(shared):
    shared.check(f"{HEAD}left = 1\nnp.sum = 0\nnp.seterr(all='raise')")
    assert "Line 5: NameError" in shared.check(f"{HEAD}np.sum([1])\nnp.log(0)\nleft")


def test_output_stays_text_and_is_capped(shared):
    markup = "<img src=x onerror=alert(1)> $x$"
    verdict = shared.check(f"for _ in range(5000): print({markup!r})\nraise ValueError({markup!r} * 5000)")
    for text in verdict, shared.printed:
        assert markup in text and len(text) < 10_100 and text.endswith("cut off after 10,000 characters.")
    assert shared.root.locator("img, .katex").count() == 0


def test_an_endless_loop_is_stopped_or_ends_by_itself_and_the_next_check_works(shared):
    shared.start("while True: pass")
    expect(shared.status).to_have_text("Checking…", timeout=PATIENCE)
    shared.press("Stop")
    assert shared.verdict() == "Stopped."
    assert "Stopped after 10 seconds" in shared.check("while True: print('again')")
    assert shared.printed.startswith("again\n") and len(shared.printed) < 10_100
    assert shared.check(RIGHT).startswith("✓")


def test_python_loads_on_first_use_serves_every_editor_and_a_failed_load_can_be_tried_again(visit, address):
    editor = Editor(visit(address))
    asked = []
    editor.page.context.on("request", lambda request: asked.append(request.url))
    editor.page.reload()
    editor.box.click()
    assert [url.rpartition("/")[2] for url in asked if "/_python/" in url] == ["runtime.json"]
    editor.page.context.route("**/*.wasm", lambda route: route.abort())
    assert "could not be loaded" in editor.check(RIGHT)
    editor.page.context.unroute("**/*.wasm")
    editor.page.faults.clear()
    assert editor.check(RIGHT).startswith("✓")
    assert Editor(editor.page, 1).check(OTHER_STUB).startswith("✗ Not written yet")
    assert (editor.page.outside, editor.page.faults) == ([], [])


def test_code_survives_a_reload_and_a_reset(editor):
    pages.type_into(editor.box, "mine = 1")
    editor.page.reload()
    assert (editor.box.input_value(), Editor(editor.page, 1).box.input_value()) == ("mine = 1", OTHER_STUB)
    editor.root.get_by_role("button", name="Reset").dblclick()
    editor.page.reload()
    assert editor.box.input_value() == STUB
    editor.press("Undo reset")
    assert editor.box.input_value() == "mine = 1"


def test_code_outlasts_a_change_to_the_stub(editor, address):
    def republish(route):
        page = route.fetch().text()
        route.fulfill(
            body=page.replace("def my_", "def new_").replace('digest="', 'digest="0'), content_type="text/html"
        )

    pages.type_into(editor.box, "mine = 1")
    editor.page.route(address, republish)
    editor.page.reload()
    assert editor.box.input_value() == "mine = 1" and "def new_" in Editor(editor.page, 1).box.input_value()
    assert sha256(STUB.encode()).hexdigest()[:16] not in editor.root.get_attribute("data-key")


def test_code_saved_by_version_2_is_found_whether_or_not_its_stub_has_changed(editor):
    saved = {STUB: "mine = 1", f"{OTHER_STUB} as it once was": f"# mine\n{OTHER_STUB}"}
    for stub, code in saved.items():
        key = f"pslib:/_build/html/chapters/{CHAPTER}/{sha256(stub.encode()).hexdigest()[:16]}/0"
        editor.page.evaluate(
            "item => localStorage.setItem(...item)", [key, json.dumps({"code": code, "beforeReset": ""})]
        )
    editor.page.reload()
    assert [Editor(editor.page, index).box.input_value() for index in (0, 1)] == list(saved.values())


def load(editor, entries):
    """Load a saved file on the Revision page, in another tab."""
    revision = editor.page.context.new_page()
    revision.goto(editor.page.url.replace(CHAPTER, "revision"))
    saved = json.dumps({"format": "pslib-progress-1", "entries": entries})
    with revision.expect_file_chooser() as chooser:
        pages.press(revision, "Load a file")
    chooser.value.set_files({"name": "mine.json", "mimeType": "application/json", "buffer": saved.encode()})
    revision.get_by_text("Loaded ").wait_for()
    revision.close()


@pytest.mark.parametrize("release", ["this", "33f17d7"])
def test_a_stub_that_was_only_touched_gives_way_to_saved_code(editor, release):
    key = editor.root.get_attribute("data-key")
    if release == "this":
        editor.box.press_sequentially(" ")
        editor.box.press("Backspace")
    else:
        record = json.dumps({"code": STUB, "beforeReset": ""})
        editor.page.evaluate("item => localStorage.setItem(...item)", [f"pslib:/_build/html/{key}", record])
    load(editor, {key: {"code": "saved = 1", "beforeReset": ""}})
    expect(editor.box).to_have_value("saved = 1")
    expect(editor.root.get_by_text("Another version")).to_have_count(0)


def test_where_a_file_has_other_code_both_are_kept_and_can_be_swapped(editor):
    pages.type_into(editor.box, "mine = 1")
    load(editor, {editor.root.get_attribute("data-key"): {"code": "<b>saved</b>", "beforeReset": ""}})
    for shown, other in ("mine = 1", "<b>saved</b>"), ("<b>saved</b>", "mine = 1"), ("mine = 1", "<b>saved</b>"):
        expect(editor.box).to_have_value(shown)
        editor.root.get_by_text("Another version").click()
        expect(editor.root.locator("details pre")).to_have_text(other)
        editor.press("Swap it with the code above")


def test_a_file_does_not_hide_code_that_version_2_saved(editor):
    old = f"pslib:/_build/html/chapters/{CHAPTER}/{sha256(STUB.encode()).hexdigest()[:16]}/0"
    editor.page.evaluate("item => localStorage.setItem(...item)", [old, json.dumps({"code": "mine = 1"})])
    load(editor, {editor.root.get_attribute("data-key"): {"code": "saved = 1"}})
    expect(editor.root.locator("details pre")).to_have_text("mine = 1")


def test_a_look_at_the_solution_costs_the_tick_as_stated_and_the_advice_wins_it_back(visit, address):
    editor = Editor(visit(address))
    tally = editor.root.locator(".pslib-tries")
    solution = editor.page.locator(".tag_exercise ~ .pslib-solution").first
    expect(tally).to_contain_text("If you open the solution")
    solution.locator("summary").click()
    assert editor.check(RIGHT).startswith("✓")
    expect(tally).to_contain_text("earns no tick")

    editor.press("Try from memory")
    editor.press("Undo reset")
    expect(tally).to_contain_text("earns no tick")
    editor.press("Try from memory")
    expect(editor.box).to_have_value(STUB)
    expect(solution).not_to_have_attribute("open", "")
    editor.check(RIGHT)
    expect(tally).to_contain_text("✓ Solved")

    editor.check("1 / 0")
    solution.locator("summary").click()
    editor.page.reload()
    expect(tally).to_contain_text("✓ Solved")


def test_a_solution_that_was_opened_before_the_editor_loaded_counts_as_seen(visit, address):
    page = visit(address, without=[WORKER])
    page.wait_for_selector(".pslib-editor")  # or this first load's request could be the one that is held
    waiting = []
    page.route("**/editor/tally.js", lambda route: waiting.append(route))
    with page.expect_request("**/editor/tally.js"):
        page.reload(wait_until="domcontentloaded")
    page.locator(".tag_exercise ~ .pslib-solution summary").first.click()
    waiting[0].continue_()
    expect(page.locator(".pslib-tries").first).to_contain_text("earns no tick")


def test_another_tab_follows(editor, address):
    other = Editor(editor.page.context.new_page())
    other.page.goto(address)
    pages.type_into(other.box, "newer = 1")
    expect(editor.box).to_have_value("newer = 1", timeout=PATIENCE)


def test_a_browser_that_cannot_save_says_so(editor):
    editor.page.add_init_script(
        "Storage.prototype.setItem = key => { if (key.startsWith('pslib')) throw new Error('full') }"
    )
    editor.page.reload()
    pages.type_into(editor.box, "mine = 1")
    expect(editor.page.get_by_text("not keeping your work")).to_be_visible()
    assert editor.box.input_value() == "mine = 1" and editor.page.faults == []


def test_too_much_code_is_refused_whole(editor):
    pages.paste(editor.box, "x" * 20_001)
    assert editor.box.input_value() == STUB and "20,000 characters" in editor.status.inner_text()


def test_the_keyboard_indents_and_is_not_trapped(editor):
    keys = editor.page.keyboard
    editor.box.focus()
    keys.press("Tab")
    expect(editor.root.get_by_role("button", name="Check")).to_be_focused()
    pages.type_into(editor.box, "")
    keys.type("if a:\nb\n")
    keys.press("Backspace")
    keys.type("c")
    assert editor.box.input_value() == "if a:\n    b\nc"
    for key, code in (
        ("ControlOrMeta+a", "if a:\n    b\nc"),
        ("Tab", "    if a:\n        b\n    c"),
        ("Shift+Tab", "if a:\n    b\nc"),
        ("ControlOrMeta+z", "    if a:\n        b\n    c"),
    ):
        keys.press(key)
        assert editor.box.input_value() == code
    keys.press("Escape")
    keys.press("Tab")
    expect(editor.root.get_by_role("button", name="Check")).to_be_focused()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_on_a_phone_the_text_and_its_copy_wrap_alike_and_are_accessible(visit, address, scheme):
    editor = Editor(visit(address, [WORKER], viewport={"width": 390, "height": 800}, color_scheme=scheme))
    pages.paste(editor.box, f"{STUB}\n{'word = 1.5  # and ' * 20}\n{'x' * 200}\n")
    assert editor.box.evaluate("box => box.scrollHeight - box.clientHeight") <= 1
    assert editor.root.evaluate("root => root.getBoundingClientRect().left + root.scrollWidth") <= 390
    assert pages.violations(editor.page, ".pslib-editor") == []


def test_print_shows_the_stub_as_ordinary_code(editor):
    stub = editor.page.locator(".tag_exercise .cell_input").first
    editor.box.wait_for()
    expect(stub).to_be_hidden()
    editor.page.emulate_media(media="print")
    expect(stub).to_be_visible()
    expect(editor.root).to_be_hidden()


@pytest.mark.parametrize("scripts", [True, False])
def test_a_file_shows_the_stub_and_points_to_jupyter(visit, site, scripts):
    page = visit((site / f"chapters/{CHAPTER}.html").as_uri(), java_script_enabled=scripts)
    exercise = page.locator(".tag_exercise").first
    expect(exercise.locator(".cell_input")).to_be_visible()
    assert "in Jupyter" in exercise.inner_text() and ("pslib serve" in exercise.inner_text()) == scripts
    assert page.faults == []
