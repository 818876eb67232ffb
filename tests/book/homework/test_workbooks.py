"""A workbook is set, marked from its report, and its written answers are marked in a page."""

import base64
import json
import shutil
import zipfile

import nbformat
import pytest
from bs4 import BeautifulSoup
from classes import hand_in, mark, solved, table
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output
from playwright.sync_api import expect
from small_workbook import cell, picture
from workbook_answers import filled_in, tags

from pslib._paths import ROOT
from pslib.book import cli, files, notebooks
from pslib.book.homework import course, submissions
from pslib.handin import report

FIRST, KERNEL, BIAS = "c1abfd3a", "6d85b5a3", "f96a82ef"  # cells of Brown 1
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="top.hacked=1"/>'
HOSTILE = (
    '</div></article><script>hacked=1</script><input value="3"><img src=x onerror="hacked=1"> [a](javascript:hacked=1)'
    "\n\n$\\text{<input>}$ ![](https://example.org/a.png) ![](../marks.csv) ![](attachment:a.svg) {x}"
)


def done(name="brown", fill=filled_in):
    notebook = notebooks.read(ROOT / f"chapters/workbook-{name}.ipynb")
    for each in notebook.cells:
        if "exercise" in tags(each):
            each.source = fill(each.source)
        elif "answer" in tags(each):
            each.source = f"My words for {each.id}, with $H_{{ij}}=y_iy_jK_{{ij}}$."
    return notebook


def report_of(notebook):
    return report.make(json.loads(nbformat.writes(notebook))).html


def answers(folder, label="brown-1d", sheet="workbook-brown"):
    page = BeautifulSoup((folder / f"answers/{sheet}/{label}.html").read_bytes(), "html.parser")
    return {each.input["data-student"]: each.select_one(".answer") for each in page.select("main > article")}


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    top = tmp_path_factory.mktemp("class")
    folder, inbox = top / "course", top / "inbox"
    for name in "brown", "mit":
        assert cli.main(["sheet", str(folder), "--workbook", name]) == 0

    ann = done()
    cell(ann, FIRST).attachments = {"page.png": {"image/png": base64.b64encode(picture()).decode()}}
    place = ann.cells.index(cell(ann, FIRST))
    ann.cells.insert(place + 1, new_markdown_cell("An afterthought."))
    next(each for each in ann.cells if "experiment" in tags(each)).source = "while True: pass"
    bo = done(fill=str)
    cell(bo, FIRST).source = HOSTILE
    cell(bo, FIRST).attachments = {"a.svg": {"image/svg+xml": base64.b64encode(SVG.encode()).decode()}}
    cell(bo, KERNEL).source = "def Krbf(X, Z, sigma):\n    return X @ Z.T\n\nprint('✓ Right.')"
    cell(bo, KERNEL).outputs = [new_output("stream", text="✓ Right.")]
    cell(bo, BIAS).source = "def svm_bias(*given):\n    return helper(*given)"
    bo.cells.append(new_code_cell(filled_in(cell(done(fill=str), BIAS).source).replace("svm_bias", "helper")))
    files.write(inbox / "Ann/workbook-brown-Ann.html", report_of(ann).encode())
    hand_in(inbox / "Ann/workbook-brown.ipynb", ann)
    files.write(inbox / "Bo.html", report_of(bo).replace("<main", "<script>hacked=1</script><main").encode())
    hand_in(inbox / "Cy.ipynb", done("mit"))
    files.write(inbox / "Di.html", report_of(ann).encode()[:-999])
    assert mark(folder, inbox) == 0
    return folder


@pytest.fixture
def folder(marked, tmp_path):
    return shutil.copytree(marked, tmp_path / "course")


@pytest.mark.parametrize(("student", "place"), [("Ann", 0), ("Cy", 1)])
def test_right_code_has_full_marks_from_a_report_or_a_notebook_with_no_stored_tick(marked, student, place):
    sheet, row = course.read(marked)[place], table(marked)[student]
    assert {row[f"{sheet.name} {task.label}"] for task in sheet.marked_by_tests} == {"4"} and row["flags"] == ""
    assert {row[f"{sheet.name} {task.label}"] for task in sheet.marked_by_hand} == {""}
    for task in sheet.marked_by_hand:
        assert f"My words for {task.cell}" in answers(marked, task.label, sheet.name)[student].text


def test_a_stored_tick_earns_nothing_and_every_zero_has_its_reason(marked):
    row = table(marked)["Bo"]
    assert [row[f"workbook-brown brown-1{letter}"] for letter in "abc"] == ["0", "0", "4"]
    assert "brown-1b: no answer was found" in row["flags"]
    assert "return X @ Z.T" in (marked / "feedback/workbook-brown/Bo.html").read_text("utf-8")
    assert "Di.html is a web page, but not a whole report" in table(marked)["Di"]["flags"]


def test_an_answer_comes_with_its_formulas_its_photograph_and_any_added_cell(marked):
    answer = answers(marked)["Ann"]
    assert answer.math and answer.img["src"].startswith("data:image/png") and "An afterthought." in answer.text


def test_a_notebook_that_has_lost_its_ids_and_its_record_keeps_its_answers_apart(marked, tmp_path):
    notebook = done()
    del notebook.metadata["pslib"]
    for number, each in enumerate(notebook.cells):
        each.id = f"new-{number}"
    hand_in(tmp_path / "a.ipynb", notebook)
    [work], flags = submissions.choose([tmp_path / "a.ipynb"], course.read(marked))
    for task in work.sheet.marked_by_hand:
        [answer] = work.answers[task.label]
        assert task.cell in answer.source
    assert len(work.added) >= len(work.sheet.marked_by_tests) and not flags


def save(page, folder):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save this question's marks").click()
    download.value.save_as(folder / download.value.suggested_filename)


def test_marks_are_typed_in_a_page_in_which_nothing_of_a_students_acts(folder, visit):
    def marks():
        assert cli.main(["mark", str(folder)]) == 0
        return [table(folder)[name]["workbook-brown brown-1d"] for name in ("Ann", "Bo")]

    page = visit((folder / "answers/index.html").as_uri())
    page.get_by_role("link", name="Brown 1d").click()
    expect(page.locator("aside")).to_contain_text("1 point for each")
    expect(page.locator("article").last).to_contain_text("<script>hacked=1</script>")
    expect(page.locator("input")).to_have_count(2)
    page.get_by_label("Mark for Ann").click()
    page.keyboard.type("1,5\n25\n")
    expect(page.get_by_role("status")).to_contain_text("1 of 2 marked. A mark must be a number from 0 to")
    page.keyboard.type("2")
    with page.expect_event("dialog") as warning:  # that they are not saved
        page.once("dialog", lambda dialog: dialog.accept())
        page.reload()
    assert warning.value.type == "beforeunload"
    expect(page.get_by_role("status")).to_contain_text("2 of 2 marked. Not yet in marks.csv: 2.")
    save(page, folder)
    assert marks() == ["1.5", "2"]

    text = (folder / "marks.csv").read_text("utf-8")
    (folder / "marks.csv").write_text(text.replace(",4,1.5,", ",4,1,"), "utf-8")
    assert marks() == marks() == ["1", "2"]  # the saved file is still there, and is older
    page.reload()
    expect(page.get_by_label("Mark for Ann")).to_have_value("1")
    expect(page.get_by_role("status")).to_have_text("2 of 2 marked.")
    with page.expect_popup() as popup:
        page.get_by_role("link", name="Their code and results").last.click()
    expect(popup.value.locator(":target")).to_contain_text("return X @ Z.T")
    assert not page.evaluate("window.hacked") and not popup.value.evaluate("window.hacked")
    assert not page.outside and not page.faults


def entered(folder, sheet, labels, student, value):
    for label in labels:
        page = BeautifulSoup((folder / f"answers/{sheet}/{label}.html").read_bytes(), "html.parser")
        entry = {"student": student, "mark": value, "at": 1, "answer": page.input["data-answer"]}
        (folder / f"marks-{label}.json").write_text(json.dumps({"column": f"{sheet} {label}", "entries": [entry]}))


def test_a_workbook_goes_back_once_it_is_marked_and_a_changed_answer_is_flagged(tmp_path, no_kernel):
    folder, name = tmp_path / "course", "leeann_101_9001_workbook-mit.html"
    assert cli.main(["sheet", str(folder), "--workbook=workbook-mit.ipynb", "--name=ps3"]) == 0
    [sheet], notebook = course.read(folder), done("mit")

    def returned():
        files.write(tmp_path / "inbox" / name, report_of(notebook).encode())
        assert mark(folder, tmp_path / "inbox") == 0
        with zipfile.ZipFile(folder / "upload/ps3-feedback.zip") as archive:
            return {each: archive.read(each).decode() for each in archive.namelist()}

    assert returned() == {}
    entered(folder, "ps3", [task.label for task in sheet.marked_by_hand], "leeann (101)", 1)
    total = len(sheet.marked_by_hand) + 2 * len(sheet.marked_by_tests)
    assert f"<strong>{total} of " in returned()[name]
    cell(notebook, sheet.tasks[0].cell).source = "A better proof."
    assert returned() == {}
    assert "ps3 mit-1-1: your mark stands, but the answer has changed" in table(folder)["leeann (101)"]["flags"]
    assert answers(folder, "mit-1-1", "ps3")["leeann (101)"].text.strip() == "A better proof."


def test_a_sheets_written_question_has_its_page_too(tmp_path, capsys):
    folder = tmp_path / "course"
    assert cli.main(["sheet", str(folder), "--name=hw", "--questions", "the-price-of-a-component"]) == 0
    hand_in(tmp_path / "inbox/Ann.ipynb", solved(folder, "hw", q1_answer="It costs $d+1$."))
    hand_in(tmp_path / "inbox/Bo.ipynb", notebooks.read(folder / "hw.ipynb"))
    hand_in(tmp_path / "inbox/Cy.ipynb", done())
    assert mark(folder, tmp_path / "inbox") == 0
    shown = {student: answer.text.strip() for student, answer in answers(folder, "q1", "hw").items()}
    assert shown == {"Ann": "It costs d+1.", "Bo": "Nothing is written here."}
    assert "is a workbook, and none has been set" in table(folder)["Cy"]["flags"]
    entered(folder, "hw", ["q1"], "Of another course", 1)
    assert mark(folder, tmp_path / "inbox") == 1 and "marks-q1.json has a mark for" in capsys.readouterr().err


def test_files_beside_a_notebook_reach_the_page_and_a_pdf_alone_is_named(tmp_path):
    folder, inbox = tmp_path / "course", tmp_path / "inbox"
    assert cli.main(["sheet", str(folder), "--name=hw", "--questions", "the-price-of-a-component"]) == 0
    hand_in(inbox / "Ann/hw.ipynb", solved(folder, "hw", q1_answer="![](my%20page.png)"))
    for name, content in {"Ann/my page.png": picture(), "Ann/more.pdf": b"%PDF", "Bo.pdf": b"%PDF"}.items():
        files.write(inbox / name, content)
    assert mark(folder, inbox) == 0
    answer = answers(folder, "q1", "hw")["Ann"]
    assert [each["src"][:14] for each in answer("img")] == ["data:image/png"] and not answer.select(".lost")
    link = answer.parent.find("a", string="Also handed in: more.pdf")
    assert (folder / "answers/hw" / link["href"]).read_bytes() == b"%PDF"
    assert "Bo.pdf is not a notebook or a workbook's report" in table(folder)["Bo"]["flags"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--workbook=yale"], "It has these: workbook-brown, workbook-mit."),
        (["--workbook=mit", "--name=again"], "already has workbook-mit"),
        (["--workbook=mit", "--versions=2"], "set whole"),
        (["--workbook=mit", "--name=../a"], "cannot name a file"),
    ],
)
def test_a_workbook_that_cannot_be_set_is_refused(marked, capsys, options, cause):
    assert cli.main(["sheet", str(marked), *options]) == 1 and cause in capsys.readouterr().err
