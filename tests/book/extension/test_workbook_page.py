"""A teacher's own workbook, done and handed in on the built site, in Chromium."""

import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import books
import nbformat
import pytest
import small_workbook
from bs4 import BeautifulSoup
from pages import paste, type_into, violations
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader
from small_workbook import SOLVED, cell, finished, picture

from pslib.book import notebooks
from pslib.book.cli import editions, serving
from pslib.book.extension import archives, student
from pslib.handin import cells, report

PATIENCE = 120_000  # milliseconds
TABLET = {"viewport": {"width": 820, "height": 1180}, "has_touch": True}
NO_PYTHON = ["editor/worker.js", "handin/worker.js"]


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    folder = books.small_book(tmp_path_factory.mktemp("book"), index=[])
    notebooks.write(folder / "chapters/index.ipynb", small_workbook.blank())
    return folder


@pytest.fixture(scope="module")
def address(book, chromium, python_runtime):
    editions.build(book)
    with serving.served(book / "_build/html") as served:
        yield f"{served}/chapters/index.html"


class Workbook:
    def __init__(self, page):
        page.set_default_timeout(PATIENCE)
        self.page, self.desk = page, page.locator("#pslib-desk")
        self.name = page.get_by_role("textbox", name="Your name")
        self.first, self.second = (page.get_by_role("textbox", name=f"Your answer to Dice {n}") for n in (1, 2))
        self.code = page.get_by_role("textbox", name="Your Python code")
        self.answer, self.outcome = page.locator("#cell-first"), self.desk.get_by_role("status")
        self.name.wait_for()

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).first.click()

    def choose(self, button, path):
        with self.page.expect_file_chooser() as chooser:
            self.press(button)
        chooser.value.set_files(path)

    def saved(self, button):
        with self.page.expect_download() as download:
            self.press(button)
        return download.value

    def stored(self):
        return self.page.evaluate("() => ({...localStorage})")


def sees(locator, words):
    expect(locator).to_contain_text(words, timeout=PATIENCE)


@pytest.fixture
def photograph(tmp_path):
    """As a phone takes one: large, and on its side, with a note to turn it."""
    exif = Image.Exif()
    exif[0x0112] = 6
    (path := tmp_path / "IMG 1.jpg").write_bytes(picture((4000, 3000), "JPEG", exif=exif))
    return path


def size_of(image):
    expect(image).to_have_js_property("complete", True)
    return image.evaluate("image => [image.naturalWidth, image.naturalHeight]")


def test_a_student_does_it_all_hands_it_in_and_takes_it_to_another_browser(visit, address, photograph, tmp_path):
    here = Workbook(visit(address, **TABLET))
    expect(here.page.locator("article")).not_to_contain_text("Run All Cells")
    here.press("Hand in")
    sees(here.outcome, "Write your name first")
    type_into(here.name, "Zoë Ng")
    expect(here.page.get_by_text("Marking scheme")).to_be_hidden()
    type_into(here.first, "If k<d <img src=x onerror=alert(1)> then\n$\\frac12$")
    expect(here.answer.locator("mfrac")).to_be_visible(timeout=PATIENCE)
    type_into(here.first, "If k<d then <b>so</b>\n$\\frac12$")
    sees(here.answer.locator(".pslib-writing"), "If k<d then <b>so</b>")
    here.choose("Attach a photograph", photograph)
    assert size_of(here.answer.locator("figure img")) == [1200, 1600]
    here.page.get_by_text("Marking scheme").click()
    here.page.get_by_text("The posterior is a product.").click()
    paste(here.code, SOLVED)
    sees(here.desk, "map_theta: not checked")
    here.press("Check")
    sees(here.desk, "✓ map_theta")

    here.page.reload()
    sees(here.desk, "You have done 3 of 4 parts.")
    sees(here.desk, "your mark: 1 of 2")
    handed_in = here.saved("Hand in")
    assert handed_in.suggested_filename == "index-Zoë-Ng.html"
    text = Path(handed_in.path()).read_text("utf-8")
    page = BeautifulSoup(text, "html.parser").main
    for kept in "Zoë Ng", "If k<d then <b>so</b>", "return (counts + beta)", "✓ ", "Dice 2: an answer is not written":
        assert kept in page.text
    assert len(page("img")) == 1 and "logarithm" not in text and "posterior is a product" not in text
    assert BeautifulSoup(report.make(cells.notebook_in(text)).html, "html.parser").main == page  # as the command's

    notebook = nbformat.read(here.saved("Download my notebook").path(), 4)
    nbformat.validate(notebook)
    assert cell(notebook, "stub").source == SOLVED and len(cell(notebook, "first").attachments) == 1
    assert f"{address.removesuffix('chapters/index.html')}_python/{archives.WHEEL}" in notebook.cells[0].source
    assert here.page.faults == here.page.outside == []
    assert violations(here.page, "article") == []

    there = Workbook(visit(address))
    handed_in.save_as(path := tmp_path / "handed in.html")
    there.choose("Load my work", path)
    sees(there.outcome, "3 parts came back")
    sees(there.desk, "You have done 3 of 4 parts.")
    sees(there.desk, "your mark: 1 of 2")
    expect(there.first).to_have_value("If k<d then <b>so</b>\n$\\frac12$")
    assert size_of(there.answer.locator("figure img")) == [1200, 1600]
    there.choose("Load my work", path)
    sees(there.outcome, "nothing that this page lacks")


def test_loading_asks_before_it_replaces_and_a_bad_file_changes_nothing(visit, address, root, tmp_path):
    here = Workbook(visit(address, without=["editor/worker.js"]))
    type_into(here.first, "Newer.")
    paste(here.code, "mine = 1")
    notebook = finished()
    notebook.cells.append(nbformat.v4.new_code_cell("helper = 1"))
    notebooks.write(good := tmp_path / "mine.ipynb", notebook)
    (cut := tmp_path / "cut.ipynb").write_bytes(good.read_bytes()[:-30])
    before = here.stored()
    for path, cause in (
        (cut, "neither a whole notebook"),
        (root / "chapters/06-em.ipynb", "not a copy of this workbook"),
    ):
        here.choose("Load my work", path)
        sees(here.outcome, cause)
        assert here.stored() == before

    here.choose("Load my work", good)
    sees(here.outcome, "2 parts came back")
    sees(here.outcome, "Dice 2: a cell that you added")
    expect(here.first).to_have_value("Newer.")
    expect(here.code).to_have_value("mine = 1")
    here.press("Use the file's")
    expect(here.first).to_have_value("It is $x^2$.")
    expect(here.code).to_have_value(SOLVED)
    here.answer.get_by_text("Another version").click()
    here.press("Swap it with the one above")
    expect(here.first).to_have_value("Newer.")
    sees(here.page.locator("#cell-stub .pslib-versions"), "mine = 1")


def test_two_tabs_agree_and_a_removed_photograph_can_be_put_back(visit, address, photograph, tmp_path):
    one = Workbook(visit(address, without=NO_PYTHON))
    tab = one.page.context.new_page()
    tab.goto(address)
    two = Workbook(tab)
    type_into(one.first, "Begun")
    expect(two.first).to_have_value("Begun")
    two.choose("Attach a photograph", photograph)
    image = one.answer.locator("figure img")
    one.press("Turn photograph 1")
    expect(image).to_have_js_property("naturalWidth", 1600)
    one.press("Remove photograph 1")
    expect(two.answer.locator("figure")).to_have_count(0)
    one.press("Put it back")
    assert size_of(two.answer.locator("figure img")) == [1600, 1200]
    expect(one.first).to_have_value("Begun")

    (scan := tmp_path / "scan.pdf").write_bytes(b"%PDF")
    one.choose("Attach a photograph", scan)
    sees(one.answer, "scan.pdf was not attached")
    with (huge := tmp_path / "huge.jpg").open("wb") as file:
        file.truncate(25_000_001)
    one.choose("Attach a photograph", huge)
    sees(one.answer, "larger than 25 MB")


def test_a_photograph_that_the_browser_refuses_is_reported_and_can_be_saved(visit, address, photograph, tmp_path):
    here = Workbook(visit(address, without=NO_PYTHON))
    origin = here.page.evaluate("location.origin")
    here.page.context.new_cdp_session(here.page).send(
        "Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1}
    )
    here.choose("Attach a photograph", photograph)
    sees(here.page.get_by_role("alert"), "not keeping your work")
    type_into(here.second, "This fits.")
    here.saved("Save to a file").save_as(path := tmp_path / "saved.json")
    assert len(json.loads(path.read_text())["pictures"]) == 1

    there = Workbook(visit(address, without=NO_PYTHON))
    there.choose("Load my work", path)
    expect(there.second).to_have_value("This fits.")
    assert size_of(there.answer.locator("figure img")) == [1200, 1600]


def test_the_printed_page_has_the_work_and_no_stub_or_hint(visit, address):
    here = Workbook(visit(address, without=NO_PYTHON))
    type_into(here.first, "My words.")
    paste(here.code, "mine = 1")
    printed = " ".join(page.extract_text() for page in PdfReader(io.BytesIO(here.page.pdf())).pages)
    assert "My words." in printed and "mine = 1" in printed
    for gone in "NotImplementedError", "logarithm", "posterior", "Attach", "Load my work":
        assert gone not in printed


def test_the_sites_wheel_runs_a_check_and_holds_no_chapter(book, address, tmp_path):
    wheel = book / "_build/html/_python" / archives.WHEEL
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-index", "--no-compile", "--target", tmp_path, wheel]
    subprocess.run(pip, check=True)
    program = f"{SOLVED}\nimport pslib\nprint(pslib.__file__, bool(check.map_estimate(map_theta)), end='')"
    said = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
    assert said == f"{tmp_path / 'pslib/__init__.py'} True"
    with zipfile.ZipFile(wheel) as archive:
        assert "pslib/_bundle/data/mit_svm.csv" in archive.namelist()
        assert not any(name.endswith((".ipynb", "exam.yml")) for name in archive.namelist())
        assert archive.read("pslib/_bundle/chapters/steps/svm.yml") == b"{}\n"  # this book shows no derivation


def test_the_student_edition_has_no_marking_scheme(book, tmp_path):
    student.lay_out(tmp_path, book)
    text = (tmp_path / "chapters/index.ipynb").read_text("utf-8")
    assert "posterior" not in text and "logarithm" in text and "Your answer goes here" not in text
