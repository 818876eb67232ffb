"""marks.csv, as a teacher edits it. No code is run: every answer that is given earns its points."""

import csv
import io
import shutil
import unicodedata

import pytest
from classes import hand_in, mark, solved, table

from pslib.book import cli, notebooks

JOSE = "Müller, José"


class Course:
    """Ann and José each left out the first of three questions, which are worth 2, 2 and 4 by hand."""

    def __init__(self, top):
        self.folder, self.inbox, self.path = top / "course", top / "inbox", top / "course/marks.csv"
        self.hand_in("Ann", q1_answer="answer_7a = ...")
        self.hand_in(JOSE, q1_answer="answer_7a = ...")
        self.mark()

    def hand_in(self, name, **changes):
        hand_in(self.inbox / f"{name}.ipynb", solved(self.folder, "hw", **changes))

    def mark(self, *options):
        assert mark(self.folder, self.inbox, *options) == 0
        return table(self.folder)

    def lines(self):
        return list(csv.reader(io.StringIO(self.path.read_text("utf-8-sig"))))

    def save(self, lines, **dialect):
        with self.path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, **dialect).writerows(lines)

    def edit(self, student, changes):
        top, *rows = self.lines()
        [row] = (row for row in rows if row[0] == student)
        for heading, text in changes.items():
            row[top.index(heading)] = text
        self.save([top, *rows])
        return self.mark()


@pytest.fixture(scope="module")
def sheet(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sheet")
    questions = ["--questions", "bic_score", "bic_choice", "the-price-of-a-component"]
    assert cli.main(["sheet", str(folder), "--name=hw", *questions]) == 0
    return folder


@pytest.fixture
def course(tmp_path, sheet, no_kernel):
    shutil.copytree(sheet, tmp_path / "course")
    return Course(tmp_path)


@pytest.mark.parametrize(
    ("changes", "adjustment", "total"),
    [
        ({"hw q1": "2"}, "", "4"),
        ({"hw q1": "2", "total": "4"}, "", "4"),
        ({"hw q1": ".5"}, "", "2.5"),
        ({"hw q1": "1,5", "hw q3": "3"}, "", "6.5"),
        ({"total": "1"}, "-1", "1"),
        ({"hw q1": "2", "total": "3"}, "-1", "3"),
        ({"hw adjustment": "−0,5"}, "-0.5", "1.5"),
        ({"hw q2": "", "total": ""}, "", "2"),
    ],
)
def test_a_total_follows_every_change_and_the_change_survives(course, changes, adjustment, total):
    for rows in course.edit("Ann", changes), course.mark(), course.mark("--afresh"):
        assert (rows["Ann"]["hw adjustment"], rows["Ann"]["total"], rows[JOSE]["total"]) == (adjustment, total, "2")
        assert f"{total} of 8" in (course.folder / "feedback/hw/Ann.html").read_text("utf-8")


def test_feedback_says_how_much_is_still_to_be_marked(course):
    page = (course.folder / "feedback/hw/Ann.html").read_text("utf-8")
    assert "2 of 8</strong> points so far. Questions worth 4 of the 8 are still to be marked." in page


def test_a_penalty_and_a_note_outlast_new_work(course):
    flags = table(course.folder)["Ann"]["flags"]
    course.edit("Ann", {"total": "1", "flags": f"{flags} Late, so -1."})
    course.hand_in("Ann")
    row = course.mark()["Ann"]
    assert (row["hw q1"], row["total"], row["flags"], row["notes"]) == ("2", "3", "", "Late, so -1.")


def test_a_changed_mark_stands_reaches_the_feedback_and_can_be_taken_back(course):
    course.edit("Ann", {"hw q1": "1", "hw q3": "4"})
    assert "7 of 8" in (course.folder / "feedback/hw/Ann.html").read_text("utf-8")
    course.hand_in("Ann")
    row = course.mark()["Ann"]
    assert row["hw q1"] == "1" and "your mark stands, but the work has been marked again, and earns 2" in row["flags"]
    row = course.edit("Ann", {"hw q1": ""})["Ann"]
    assert (row["hw q1"], row["total"], row["flags"]) == ("2", "8", "")


@pytest.mark.parametrize(
    ("text", "total", "flag"),
    [*((text, "2", "not a number") for text in ("02-Jan", "50%", "1/2")), ("20", "22", "between 0 and 2")],
)
def test_a_doubtful_mark_is_kept_and_flagged(course, text, total, flag):
    row = course.edit("Ann", {"hw q1": text})["Ann"]
    assert (row["hw q1"], row["total"]) == (text, total) and flag in row["flags"]


def test_a_deleted_flag_stays_away_until_the_work_changes(course):
    assert course.edit("Ann", {"flags": ""})["Ann"]["flags"] == course.mark()["Ann"]["flags"] == ""
    course.hand_in("Ann", q1_answer="answer_7a = ...", q2_answer="{}  # again")
    assert "no answer was found" in course.mark()["Ann"]["flags"]


def test_a_flag_that_a_spreadsheet_has_corrected_is_not_deleted(course):
    flags = course.edit("Ann", {"hw q1": "-1"})["Ann"]["flags"]
    assert "your mark of -1 is not between" in flags
    row = course.edit("Ann", {"flags": f"{flags.replace('-', '–').capitalize()} -1 was for copying"})["Ann"]
    assert (row["flags"], row["notes"]) == (flags, "-1 was for copying")


def test_the_teachers_own_columns_and_rows_are_kept(course):
    top, ann, jose = course.lines()
    course.save([[*top, "seen", "seen", "hw q1"], [*ann, "a", "b", "c", "stray"], jose, ["Paper only", "2", "1"]])
    assert course.mark()["Paper only"]["total"] == "3"
    top, ann, *_ = course.lines()
    assert list(zip(top, ann, strict=True))[-5:-1] == [("seen", "a"), ("seen", "b"), ("hw q1", "c"), ("", "stray")]
    course.save([line[:-5] + line[-1:] for line in course.lines()])
    assert "seen" not in course.mark()["Ann"]


@pytest.mark.parametrize("stamps", ["kept", "deleted"])
def test_an_older_copy_loses_nothing_and_its_own_changes_count(course, capsys, stamps):
    top, ann, jose = (line if stamps == "kept" else line[:-1] for line in course.lines())
    course.hand_in("Ann")
    course.hand_in("Late")
    course.edit(JOSE, {"hw q3": "4"})
    ann[top.index("hw q3")] = "1"
    course.save([top, ann, jose])
    assert {name: row["total"] for name, row in course.mark().items()} == {"Ann": "5", "Late": "4", JOSE: "6"}
    assert "from an older copy: 2." in capsys.readouterr().out


def test_a_student_has_one_row_however_the_name_is_spelt(course):
    (course.inbox / f"{JOSE}.ipynb").unlink()
    course.hand_in(unicodedata.normalize("NFD", JOSE))
    assert {name: row["total"] for name, row in course.mark().items()} == {"Ann": "2", JOSE: "4"}
    assert list(course.edit("Ann", {"name": "Lee, Ann", "hw q3": "1"})) == ["Lee, Ann", JOSE]
    (course.inbox / "Ann.ipynb").unlink()
    course.hand_in("Lee, Ann")
    assert {name: row["total"] for name, row in course.mark().items()} == {"Lee, Ann": "5", JOSE: "4"}


@pytest.mark.parametrize("dialect", [{"delimiter": ";"}, {"delimiter": "\t", "lineterminator": "\r"}, {"quoting": 1}])
def test_a_spreadsheets_saving_changes_nothing(course, dialect):
    before = course.path.read_bytes()
    top, *rows = course.lines()
    rows = [[f"{text},00" if text.isdigit() else text for text in row] for row in reversed(rows)]
    course.save(
        [line[::-1] + ["", ""] for line in [[text.title().replace(" ", "_") for text in top], [], *rows]], **dialect
    )
    course.mark()
    assert course.path.read_bytes() == before


def test_two_rows_with_one_name_are_refused_and_left_alone(course, capsys):
    course.save([*course.lines(), ["Ann", "1"]])
    before = course.path.read_bytes()
    assert mark(course.folder, course.inbox) == 1 and "have the name 'Ann'" in capsys.readouterr().err
    assert course.path.read_bytes() == before


def test_a_name_stays_text_in_a_spreadsheet(course):
    names = ["=A1", "+1", "-x", "@b", "007", "1e5", "3-4", "SEPT2", "True"]
    for name in [*names, "O'Neil, Mark"]:
        hand_in(course.inbox / f"{name}.ipynb", notebooks.read(course.folder / "hw.ipynb"))
    wanted = {"Ann", JOSE, "O'Neil, Mark", *(f"'{name}" for name in names)}
    assert set(course.mark()) == wanted
    course.save([[line[0].removeprefix("'"), *line[1:]] for line in course.lines()])  # as some spreadsheets save them
    assert set(course.mark()) == wanted
