"""A student's answer is what their own run leaves in its name. Every zero has its reason, or a flag."""

import os
import random
import re
import shutil
import sys
import zipfile
from collections import defaultdict

import pytest
from bs4 import BeautifulSoup
from classes import hand_in, mark, solved, table, with_cells

from pslib._bank import Bank
from pslib.book import cli, files, notebooks
from pslib.book.homework import course, grading, submissions

NAME = "quiz"

# Each gives NAME the value VALUE. A line of dashes starts a new cell.
SPELLINGS = [
    "uv = VALUE + 2\nuv -= 2\nNAME = uv",
    "pip = VALUE\n---\npip *= 1\n---\nNAME = pip",
    "NAME = VALUE + 2\n---\nNAME -= 2",
    "NAME = 77\n---\nNAME = VALUE",
    "NAME: float = VALUE",
    "k = VALUE - 1; NAME = k + 1",
    "abs = float = practice = 3\nNAME = VALUE",
    "_, NAME = 0, VALUE",
    "print(NAME := VALUE)",
    "for NAME in [0, VALUE]:\n    pass",
    "globals()['NAME'] = VALUE",
    "def work():\n    global NAME\n    NAME = VALUE\n---\nwork()",
    "%%time\nNAME = VALUE",
    "if 1 \\\n   != 2:\n    NAME = VALUE",
    "NAME = VALUE\nassert NAME == 'wrong'",
    "!echo hello\nNAME = VALUE",
    "NAME = VALUE\n---\nNAME = ...",
]
VALUES = [
    "({})",
    "complex({})",
    "__import__('numpy').linalg.eigvals([[{}, 1j], [0, 1e6]]).min()",
    "__import__('numpy').array([{}])",
    "__import__('fractions').Fraction({})",
]


def set_sheet(folder, *questions, versions=1):
    options = ["--name", NAME, "--seed=3", f"--versions={versions}", "--questions", *questions]
    assert cli.main(["sheet", str(folder), *options]) == 0
    return course.read(folder)


def answer_to(task):
    names = {}
    exec(task.answered, names)
    return names[task.name]


def graded(folder, notebook):
    hand_in(folder / "handed-in.ipynb", notebook)
    [work], _ = submissions.choose([folder / "handed-in.ipynb"], course.read(folder))
    return grading.grade(work)


@pytest.mark.parametrize("seed", range(2))
def test_every_spelling_of_a_right_number_has_full_marks(root, tmp_path, seed):
    [sheet] = set_sheet(tmp_path, *(question.id for question in Bank(root).numbers))
    rng, notebook, spelt = random.Random(seed), notebooks.read(tmp_path / f"{NAME}.ipynb"), {}
    for task, spelling in zip(sheet.tasks, rng.sample(SPELLINGS, len(SPELLINGS)) * 9, strict=False):
        value = rng.choice(VALUES).format(answer_to(task))
        spelt[task.label] = spelling.replace("NAME", task.name).replace("VALUE", value)
        first, *later = spelt[task.label].split("\n---\n")
        [place] = (i for i, cell in enumerate(notebook.cells) if cell.id == f"{task.label}-answer")
        notebook.cells[place].source = first
        stays_near = rng.random() < 0.5 or "work" in first or "pip" in first
        with_cells(notebook, *((place + 1 + i if stays_near else 999, cell) for i, cell in enumerate(later)))
    grades = graded(tmp_path, notebook)
    assert [spelt[label] for label, grade in grades.items() if grade.points != 2] == []


def test_every_exercises_key_has_full_marks_and_no_flag(root, tmp_path):
    set_sheet(tmp_path, *(question.id for question in Bank(root).exercises if not question.content.lack))
    hand_in(tmp_path / "inbox/key.ipynb", solved(tmp_path, NAME))
    assert mark(tmp_path, tmp_path / "inbox") == 0
    row = table(tmp_path)["key"]
    assert (row["total"], row["flags"]) == (row["maximum"], "")


def test_no_way_of_installing_does_anything_or_costs_anything(tmp_path):
    """Each would really install an empty package of ours, into a folder of ours."""
    set_sheet(tmp_path, "bic_score")
    wheel = tmp_path / "empty-1-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.writestr("empty-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: empty\nVersion: 1\n")
        archive.writestr("empty-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        archive.writestr("empty-1.dist-info/RECORD", "")
    words = f"install --no-index --target {tmp_path / 'installed'} {wheel}"
    asks = [
        f"!pip {words}",
        f"%pip {words}",
        f"%uv pip {words}",
        f"%conda {words}",
        f"!{sys.executable} -m pip {words}",
    ]
    asks += [
        f"import subprocess, sys; subprocess.check_call([sys.executable, '-m', 'pip', *{words.split()}])",
        f"import os; assert os.system('pip {words}') == 0",
        f"import pip; pip.main({words.split()})",
    ]
    notebook = solved(tmp_path, NAME, q1_answer="\n".join([*asks, "{}"]))
    [grade] = graded(tmp_path, with_cells(notebook, (1, f"pip {words}"))).values()
    assert (grade.points, grade.faults) == (2, []) and not (tmp_path / "installed").exists()


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    """Two numbers and a whole SVM, in two versions. Everyone has version B."""
    top = tmp_path_factory.mktemp("class")
    folder, inbox = top / "course", top / "inbox"
    a, b = set_sheet(folder, "feature_distance", "bic_score", "svm_fit", versions=2)
    honest = re.sub(r" *### .*\n?", "", b.tasks[2].answered)
    renamed = honest.replace("def my_svm", "def honest")
    signature = "def my_svm(X_new, X, y, C, kernel, solve_qp):\n    "
    call = "honest(X_new, X, y, C, kernel, solve_qp)"

    def student(**changes):
        return solved(folder, f"{NAME}-B", **changes)

    students = {
        "caret": student(
            q1_answer="answer_1a = 2^5",
            q2_answer=f"answer_7a = {answer_to(a.tasks[1])}",
            q3_answer=f"from pslib import svm\n{signature}return svm.fit(X, y, kernel, C).decision_function(X_new)",
        ),
        "asserts": student(
            q1_answer="assert 1 == 2, 'oops'\n{}",
            q3_answer=f"{renamed}\n{signature}assert C < float('inf')\n    return {call}",
        ),
        "corrects": with_cells(
            student(q3_answer=f"{renamed}\n{signature}uv = {call} / 2\n    uv *= 2\n    return uv"),
            (99, "answer_1a = -99"),
            (99, "answer_7a = 'see my paper'"),
        ),
        "shadows": student(
            q1_answer="sum = 0\n{}",
            q3_answer=f"{renamed}\n{signature}return sum([{call}])",
        ),
        "misnames": student(q1_answer="answer_1A = 12", q2_answer=b.tasks[1].blank),
        "imports/hw": student(q3_answer="from mine import my_svm"),
        "lacks": student(q3_answer="import a_library_for_this_test\n{}"),
    }
    for name, notebook in students.items():
        hand_in(inbox / f"{name}.ipynb", notebook)
    files.write(inbox / "imports/mine.py", honest.encode())
    assert mark(folder, inbox) == 0
    return folder


def outcome(folder, name):
    row = table(folder)[name]
    page = BeautifulSoup((folder / f"feedback/{NAME}/{name}.html").read_bytes(), "html.parser")
    return [row[f"{NAME} q{number}"] for number in (1, 2, 3)], row["flags"], page.body.text


def test_a_caret_another_versions_answer_and_pslibs_own_solution_are_flagged(marked):
    points, flags, feedback = outcome(marked, "caret")
    assert points == ["0", "0", "4"] and "You gave 7" in feedback and "written **" in feedback
    assert re.search(r"q1: it uses \^.*q2: it is the right answer to version A.*q3: it calls .*pslib.svm.fit", flags)


def test_a_failed_assert_costs_one_question_and_a_missed_hard_case_a_quarter(marked):
    points, flags, feedback = outcome(marked, "asserts")
    assert points == ["0", "2", "3"] and flags == f"{NAME} q1: the answer could not be read or run."
    assert "AssertionError: oops" in feedback and "3 of 4 points" in feedback and "`assert C <" in feedback


def test_a_right_answer_that_is_changed_later_is_flagged(marked):
    points, flags, feedback = outcome(marked, "corrects")
    assert points == ["0", "0", "4"] and flags.count("it was right until a later cell") == 2
    assert "You gave -99" in feedback and "see my paper" in feedback and "'see my paper' is not one number" in flags


def test_an_answer_under_another_name_is_told_from_a_blank(marked):
    points, flags, feedback = outcome(marked, "misnames")
    assert points == ["0", "0", "4"] and "answer_1A = 12" in feedback
    assert re.search(r"q1: no answer was found in answer_1a, but something is .* q2: no answer was found\.$", flags)


def test_a_right_answer_with_too_few_places_is_flagged(tmp_path):
    [sheet] = set_sheet(tmp_path / "course", "next_roll")
    [task] = sheet.tasks
    given = round(float(answer_to(task)), 1)
    hand_in(tmp_path / "inbox/Ann.ipynb", solved(tmp_path / "course", NAME, q1_answer=f"{task.name} = {given}"))
    assert mark(tmp_path / "course", tmp_path / "inbox") == 0
    row = table(tmp_path / "course")["Ann"]
    assert row["total"] == "0" and f"{given} is the right answer, with too few decimal places" in row["flags"]


@pytest.mark.parametrize("name", ["shadows", "imports"])
def test_a_shadowed_name_or_a_file_of_ones_own_costs_nothing(marked, name):
    assert outcome(marked, name)[:2] == (["2", "2", "4"], "")


def test_work_that_lacked_a_library_is_marked_again_and_any_work_can_be(marked, tmp_path, monkeypatch):
    folder = shutil.copytree(marked, tmp_path / "course")
    points, flags, _ = outcome(folder, "lacks")
    assert points == ["2", "2", "0"] and "install that and mark again" in flags
    files.write(tmp_path / "site/a_library_for_this_test.py", b"")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"), prepend=os.pathsep)
    assert mark(folder, marked.with_name("inbox")) == 0
    assert outcome(folder, "lacks")[:2] == (["2", "2", "4"], "")

    run = []
    monkeypatch.setattr(grading, "grade", lambda work: run.append(work) or defaultdict(grading.Grade))
    assert mark(folder, marked.with_name("inbox")) == 0 and run == []
    assert mark(folder, marked.with_name("inbox"), "--afresh") == 0 and len(run) == len(table(folder))
    assert "an earlier marking had 4 points" in table(folder)["lacks"]["flags"]


def test_of_two_copies_with_one_time_the_later_is_marked_and_a_difference_is_flagged(marked, tmp_path):
    paths = [tmp_path / name for name in ("hw-1.ipynb", "hw.ipynb", "hw-2.ipynb")]
    for path, answer in zip(paths, "212", strict=True):
        hand_in(path, solved(marked, f"{NAME}-B", q1_answer=f"answer_1a = {answer}"))
        os.utime(path, (1e9, 1e9))
    [work], flags = submissions.choose(paths, course.read(marked))
    assert work.path.name == "hw-2.ipynb"
    assert flags == ["Not marked: hw.ipynb differs from hw-2.ipynb, which was marked."]
