"""From Canvas or Moodle and back, on files of their shape. No code is run: every answer that is given earns 2."""

import csv
import io
import re
import shutil
import stat
import tomllib
import zipfile

import nbformat
import pytest
from classes import hand_in, solved, table

from pslib.book import cli
from pslib.book.cli import commands
from pslib.book.homework import archives, platforms

pytestmark = pytest.mark.usefixtures("no_kernel")

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Essay (7),Week 1 (8),Second sheet (9),Current Score
,,,,,Manual Posting,,,
    Points Possible,,,,,10.00,4.00,100.00,(read only)
"Lee, Ann",101,s1,al1,A,9.00,,,90
"Lee, Ann",102,s2,al2,A,8.00,,,80
"Müller, José",103,s3,jm,A,,,,
"Off, Sam",104,s4,so,A,,3.00,,
"Ill, Ivy",105,s5,ii,A,,EX,,
"""
MOODLE = (
    'Identifier,"Full name","Email address",Status,Grade,"Maximum Grade","Grade can be changed",'
    '"Last modified (submission)","Online text","Last modified (grade)","Feedback comments"\n'
)
DONE, LATE = "Submitted for grading", "Submitted for grading - 2 hours 5 mins late"


class Term:
    """Two sheets of two numbers each. A student's work is given as the number of answers in it."""

    def __init__(self, top, folder):
        self.top, self.folder = top, folder

    def zip(self, sheet, contents):
        path = self.top / f"{sheet}.zip"
        with zipfile.ZipFile(path, "w") as archive:
            for name, content in contents.items():
                archive.writestr(name, self.work(sheet, content) if isinstance(content, int) else content)
        return path

    def work(self, sheet, answers):
        notebook = solved(self.folder, sheet)
        notebook.cells = notebook.cells[: 1 + 3 * answers]
        return nbformat.writes(notebook)

    def gradebook(self, text):
        (self.top / "export.csv").write_text(text, "utf-8-sig")
        return f"--gradebook={self.top / 'export.csv'}"

    def worksheet(self, *students):
        lines = [
            f'"Participant {n}","{name}",{email},"{status}",,100.00,Yes,-,=1+1,-,\n'
            for n, name, email, status in students
        ]
        return self.gradebook(MOODLE + "".join(lines))

    def run(self, *arguments):
        return cli.main(["mark", str(self.folder), *map(str, arguments)])

    def mark(self, *arguments):
        assert self.run(*arguments) == 0
        return {name: row["total"] for name, row in table(self.folder).items()}

    def flags(self, name):
        return table(self.folder)[name]["flags"]

    def edit(self, name, changes):
        rows = table(self.folder)
        rows[name] |= changes
        with (self.folder / "marks.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([rows[name].keys(), *(row.values() for row in rows.values())])

    def grades(self, sheet):
        return list(csv.reader((self.folder / f"upload/{sheet}-grades.csv").read_text("utf-8-sig").splitlines()))

    def feedback(self, sheet):
        with zipfile.ZipFile(self.folder / f"upload/{sheet}-feedback.zip") as archive:
            return {name: archive.read(name).decode() for name in archive.namelist()}


@pytest.fixture(scope="module")
def sheets(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sheets")
    for name, questions in {"week-1": ["bic_score", "bic_choice"], "week-2": ["next_roll", "feature_distance"]}.items():
        assert cli.main(["sheet", str(folder), f"--name={name}", "--questions", *questions]) == 0
    return folder


@pytest.fixture
def term(tmp_path, sheets):
    return Term(tmp_path, shutil.copytree(sheets, tmp_path / "course"))


FIRST = {
    "leeann_101_9001_hw.ipynb": 2,
    "leeann_101_9002_mine-1.py": "",
    "leeann_LATE_102_9003_week_1_2.ipynb": 1,
    "müllerjosé_103_9004_hw.ipynb": 2,
    "illivy_105_9005_hw.ipynb": 2,
}


@pytest.mark.parametrize(
    ("path", "parts"),
    [
        ("leeann_LATE_101_9_hw_1_2_b.ipynb", ("101", "leeann", "hw_1_2_b.ipynb", True)),
        ("lee_ann_late_101_9_mine-2.py", ("101", "lee_ann", "mine.py", True)),
        ("leeann_101_text.html", ("101", "leeann", "text.html", False)),
        ("LATE_anon_aB3dE_9_hw.ipynb", ("anon_aB3dE", "anonymous", "hw.ipynb", True)),
        ("anon_12345_9_hw.ipynb", ("anon_12345", "anonymous", "hw.ipynb", False)),
        ("Ann Lee_57_assignsubmission_file/a/hw.ipynb", ("57", "Ann Lee", "a/hw.ipynb", False)),
        ("Ann Lee_57_assignsubmission_file_/_mine.py", ("57", "Ann Lee", "_mine.py", False)),
        ("Ann Lee_57_assignsubmission_file_hw_1_2_b.ipynb", ("57", "Ann Lee", "hw_1_2_b.ipynb", False)),
    ],
)
def test_each_of_the_platforms_names_is_read(path, parts):
    upload = platforms.upload_named(path)
    assert (upload.account.number, upload.account.name, upload.original, upload.is_late) == parts


def test_canvas_there_and_back(term, capsys):
    totals = term.mark(term.zip("week-1", FIRST), term.gradebook(CANVAS))
    wanted = {"Lee, Ann (101)": "4", "Lee, Ann (102)": "2", "Müller, José (103)": "4", "Ill, Ivy (105)": "4"}
    assert totals == wanted | {"Off, Sam (104)": ""}
    assert term.flags("Lee, Ann (101)") == "" and term.flags("Off, Sam (104)") == "week-1 was not handed in."
    assert term.flags("Lee, Ann (102)").startswith("week-1 was handed in late.")
    assert "excused or not in the platform's gradebook: Ill, Ivy (105)." in capsys.readouterr().out

    term.edit("Lee, Ann (102)", {"week-1 adjustment": "-0,5"})
    assert term.mark()["Lee, Ann (102)"] == "1.5"
    assert term.grades("week-1") == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Week 1 (8)"],
        ["    Points Possible", "", "", "", "", "4"],
        ["Lee, Ann", "101", "s1", "al1", "A", "4.00"],
        ["Lee, Ann", "102", "s2", "al2", "A", "1.50"],
        ["Müller, José", "103", "s3", "jm", "A", "4.00"],
    ]
    feedback = term.feedback("week-1")
    assert feedback.keys() == {name for name in FIRST if name.endswith(".ipynb")}
    [cell] = nbformat.reads(feedback["leeann_LATE_102_9003_week_1_2.ipynb"], 4).cells
    assert "1.5 of 4" in cell.source and "-0.5 from your teacher" in cell.source


def test_a_student_of_canvas_is_one_row_across_sheets_and_resubmissions(term, capsys):
    term.mark(term.zip("week-1", FIRST))
    term.mark(term.zip("week-1", {"leeann_LATE_102_9100_hw-1.ipynb": 2}))
    stray = term.work("week-1", 1)
    later = {"smithann_101_9200_a.ipynb": 1, "leeann_102_9201_a.ipynb": 2, "müllerjosé_103_9202_a.ipynb": stray}
    second = term.zip("week-2", later | {"illivy_105_9203_scan.pdf": "%PDF"})
    assert term.run(second, term.gradebook(CANVAS)) == 1
    assert "--column. It has these: 'Essay (7)', 'Week 1 (8)', 'Second sheet (9)'." in capsys.readouterr().err
    totals = term.mark(second, term.gradebook(CANVAS), "--column=second sheet")
    assert list(totals.values()) == ["4", "6", "8", "4", ""]
    assert "a.ipynb is week-1, and this assignment is for another" in term.flags("müllerjosé (103)")
    assert "week-2 was handed in, but has no marks." in term.flags("illivy (105)")
    assert "scaled from 4 points to the assignment's 100" in capsys.readouterr().out
    assert [line[-1] for line in term.grades("week-2")] == ["Second sheet (9)", "100", "50.00", "100.00"]
    assert [line[-1] for line in term.grades("week-1")] == ["Week 1 (8)", "4", "4.00", "4.00", "4.00"]
    assert "leeann_LATE_102_9100_hw-1.ipynb" in term.feedback("week-1")
    assert term.mark(second, term.gradebook(CANVAS.replace("Second sheet", "Renamed"))) == totals


def moodle(*students):
    return {f"{name}_{number}_assignsubmission_file/hw.ipynb": answers for number, name, answers in students}


def test_moodle_there_and_back(term):
    first = moodle((11, "Ann Lee", 2), (12, "Ann Lee", 1), (13, "Bo ONeil", 2))
    first["Bo ONeil_13_assignsubmission_onlinetext/onlinetext.html"] = "<p>Sorry</p>"
    people = [
        ("Ann Lee", "a@x", DONE),
        ("Ann Lee", "b@x", LATE),
        ("Bo O'Neil", "c@x", DONE),
        ("Cy", "d@x", "No submission"),
    ]
    term.mark(term.zip("week-1", first), term.worksheet(*((n, *each) for n, each in enumerate(people, 11))))
    second = term.zip("week-2", moodle((24, "Ann Lee", 2), (23, "Ann Lee", 1)))
    totals = term.mark(second, term.worksheet(*((24 - n, *each[:2], DONE) for n, each in enumerate(people))))
    assert totals == {"Ann Lee (11)": "8", "Ann Lee (12)": "4", "Bo O'Neil": "4", "Cy": ""}
    assert term.flags("Ann Lee (12)").startswith("week-1 was handed in 2 hours 5 mins late.")
    assert term.flags("Cy") == "week-1 was not handed in. week-2 was not handed in."

    term.edit("Ann Lee (11)", {"week-2 adjustment": "1"})
    term.edit("Ann Lee (12)", {"total": "1"})
    term.mark()
    term.edit("Ann Lee (11)", {"flags": ""})  # the bonus was meant
    term.mark()
    assert "-3 is on no one sheet" in term.flags("Ann Lee (12)") and len(term.grades("week-2")) == 2
    term.edit("Ann Lee (12)", {"flags": ""})
    term.mark()
    assert term.grades("week-2") == [
        ["Identifier", "Full name", "Maximum Grade", "Last modified (grade)", "Grade"],
        ["Participant 24", "Ann Lee", "100", "-", "100.00"],
        ["Participant 23", "Ann Lee", "100", "-", "50.00"],
    ]
    assert "2 of 4" in term.feedback("week-2")["Ann Lee_23_assignsubmission_file_feedback.html"]


def test_namesakes_on_moodle_stay_apart_until_a_worksheet_tells_who_is_who(term):
    first = term.zip("week-1", moodle((11, "Ann Lee", 2), (12, "Ann Lee", 1), (13, "Bo", 2)))
    second = term.zip("week-2", moodle((21, "Ann Lee", 1), (23, "Bo", 2)))
    term.mark(first)
    assert term.mark(second) == {"Ann Lee (11)": "4", "Ann Lee (12)": "2", "Ann Lee": "2", "Bo": "8"}
    assert "may be the same student" in term.flags("Ann Lee")
    term.edit("Ann Lee", {"week-2 q2": "1", "notes": "Seen"})
    stale = (term.folder / "marks.csv").read_bytes()
    term.mark(term.worksheet((11, "Ann Lee", "a@x", DONE), (12, "Ann Lee", "b@x", DONE), (13, "Bo", "c@x", DONE)))
    totals = term.mark(term.worksheet((21, "Ann Lee", "b@x", DONE), (23, "Bo", "another@x", DONE)))
    assert totals == {"Ann Lee (11)": "4", "Ann Lee (12)": "5", "Bo": "4", "Bo (23)": "4"}
    assert table(term.folder)["Ann Lee (12)"]["notes"] == "Seen"
    assert sorted(path.stem for path in term.folder.glob("feedback/week-2/*")) == ["Ann Lee (12)", "Bo (23)"]
    (term.folder / "marks.csv").write_bytes(stale)
    assert term.mark() == totals


def test_two_numbers_for_one_sheet_are_two_students(term):
    term.mark(term.zip("week-1", moodle((11, "Ann Lee", 2))))
    assert term.mark(term.zip("week-1", moodle((12, "Ann Lee", 1)))) == {"Ann Lee": "4", "Ann Lee (12)": "2"}


def test_a_download_may_be_unpacked_or_packed_again_and_added_to(term):
    totals = term.mark(term.zip("week-1", {f"submissions/{name}": content for name, content in FIRST.items()}))
    with zipfile.ZipFile(term.top / "week-1.zip") as archive:
        archive.extractall(term.top / "inbox")
    hand_in(term.top / "inbox/submissions/By email.ipynb", solved(term.folder, "week-1"))
    assert len(totals) == 4 and term.mark(term.top / "inbox") == totals | {"By email": "4"}


@pytest.mark.parametrize("pattern", ["s{}_2026_01_hw", "hw_1_10{}_x"])
def test_names_that_only_look_like_canvass_are_students(term, pattern):
    names = [pattern.format(each) for each in "123"]
    assert list(term.mark(term.zip("week-1", {f"{name}.ipynb": 2 for name in names}))) == names


def test_a_row_that_version_3_named_after_a_download_keeps_its_edits(term, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("pslib.book.homework.inbox.upload_named", lambda _: None)
        term.mark(term.zip("week-1", FIRST))
    term.edit("leeann_101_9001_hw", {"week-1 q1": "1"})
    totals = term.mark(term.zip("week-1", FIRST), term.gradebook(CANVAS))
    assert totals["leeann_101_9001_hw"] == "3" and term.grades("week-1")[2][-1] == "3.00"


@pytest.mark.parametrize(
    ("column", "text", "once_unflagged"),
    [
        ("week-1 q1", "02-Jan", None),
        ("week-1 adjustment", "-10%", None),
        ("week-1 q1", "20", "22.00"),
        ("week-1 adjustment", "1", "5.00"),
    ],
)
def test_work_with_a_doubtful_mark_does_not_go_back(term, capsys, column, text, once_unflagged):
    term.mark(term.zip("week-1", FIRST), term.gradebook(CANVAS))
    term.edit("Lee, Ann (101)", {column: text})
    term.mark()
    assert f'since the flag on "{column}" needs you: Lee, Ann (101).' in capsys.readouterr().out
    assert [line[1] for line in term.grades("week-1")[2:]] == ["102", "103"] and len(term.feedback("week-1")) == 3
    term.edit("Lee, Ann (101)", {"flags": ""})
    term.mark()
    assert {line[1]: line[-1] for line in term.grades("week-1")}.get("101") == once_unflagged
    assert (column in term.flags("Lee, Ann (101)")) == (once_unflagged is None)


def test_a_mark_that_was_given_for_earlier_work_does_not_go_back(term, capsys):
    term.mark(term.zip("week-1", {"leeann_101_9001_hw.ipynb": 1}), term.gradebook(CANVAS))
    term.edit("Lee, Ann (101)", {"week-1 q2": "1"})
    term.mark(term.zip("week-1", {"leeann_101_9002_hw-1.ipynb": 2}))
    assert 'since the flag on "week-1 q2" needs you: Lee, Ann (101).' in capsys.readouterr().out
    assert term.grades("week-1")[2:] == []
    term.edit("Lee, Ann (101)", {"week-1 q2": ""})
    term.mark()
    assert term.grades("week-1")[2][-1] == "4.00"


@pytest.mark.parametrize("column", ["total", "week-1 adjustment"])
def test_a_penalty_and_a_zero_for_missing_work_go_back(term, column):
    term.mark(term.zip("week-1", FIRST), term.gradebook(CANVAS))
    term.edit("Off, Sam (104)", {column: "0"})
    term.edit("Lee, Ann (101)", {column: "3" if column == "total" else "-1"})
    assert term.mark() == term.mark() and table(term.folder)["Off, Sam (104)"]["total"] == "0"
    grades = {line[1]: line[-1] for line in term.grades("week-1")}
    assert (grades["101"], grades["104"]) == ("3.00", "0.00")
    assert "3 of 4" in term.feedback("week-1")["leeann_101_9001_hw.ipynb"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CANVAS.replace(",10", ",20"), "No student of"),
        (CANVAS.replace(",102,", ",101,"), "2 rows for the student with the number 101"),
        (CANVAS.replace(",102,", ",1.02E+02,"), "has '1.02E+02' for their number"),
        (CANVAS.replace("Section", "Group"), 'no column "Section"'),
        ("First name,Last name,Email address\n", "the grading worksheet of a Moodle assignment"),
        (MOODLE.replace("Maximum Grade", "Scale"), "graded on a scale"),
    ],
)
def test_a_wrong_gradebook_is_refused_and_adds_no_row(term, capsys, text, cause):
    assert term.run(term.zip("week-1", FIRST), term.gradebook(text)) == 1 and cause in capsys.readouterr().err
    assert not (term.folder / "students.json").exists()


def test_a_groups_number_is_never_taken_for_a_students(term, capsys):
    assert term.run(term.zip("week-1", moodle((11, "Group A", 2))), term.worksheet((11, "Cy", "d@x", DONE))) == 1
    term.mark(term.top / "week-1.zip")
    assert term.run(term.worksheet((11, "Cy", "d@x", DONE))) == 1
    assert capsys.readouterr().err.count("Participant 11 is Cy") == 2


def test_a_spreadsheets_saving_of_the_gradebook_changes_nothing(term):
    term.mark(term.zip("week-1", FIRST), term.gradebook(CANVAS))
    before, saved = term.grades("week-1"), io.StringIO()
    lines = csv.reader(CANVAS.replace(",101,", ",101.00,").replace("Student,", "STUDENT,").splitlines())
    csv.writer(saved, delimiter=";").writerows([text.replace(".", ",") for text in line] for line in lines)
    term.mark(term.gradebook(f"sep=;\n{saved.getvalue()}"))
    assert term.grades("week-1") == before


@pytest.mark.parametrize("name", ["../a.ipynb", "a/../../a.ipynb", "..\\a.ipynb", "C:/a.ipynb", "absolute", "link"])
def test_an_archive_that_points_outside_is_refused_before_anything_is_written(tmp_path, name):
    member = zipfile.ZipInfo(str(tmp_path / "a.ipynb") if name == "absolute" else name)
    member.external_attr = (stat.S_IFLNK if name == "link" else stat.S_IFREG) << 16
    with zipfile.ZipFile(tmp_path / "in.zip", "w") as archive:
        archive.writestr("first.ipynb", "")
        archive.writestr(member, "..")
    with pytest.raises(ValueError, match="points outside its folder"):
        archives.unpack(tmp_path / "in.zip", tmp_path / "out")
    assert [path.name for path in tmp_path.iterdir()] == ["in.zip"]


def test_an_archive_that_is_too_large_or_damaged_is_refused(term, capsys, monkeypatch):
    def refusal(path):
        assert term.run(path) == 1 and not (term.folder / "marks.csv").exists()
        return capsys.readouterr().err

    with zipfile.ZipFile(term.top / "large.zip", "w") as archive:
        archive.writestr("a.ipynb", "")
        archive.getinfo("a.ipynb").file_size = 3 * 10**9  # as its list of contents declares it
    assert "is 3,000,000,000, above the limit" in refusal(term.top / "large.zip")
    path = term.zip("week-1", FIRST)
    monkeypatch.setattr(archives, "MOST_FILES", 4)
    assert "The number of files" in refusal(path)
    path.write_bytes(path.read_bytes()[:-99])
    assert "nor a whole zip" in refusal(path)


def test_the_way_to_install_nbgrader_keeps_our_bound_on_jupyterlab(root):
    needs = tomllib.loads((root / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    [bound] = re.findall(r"(?m)^jupyterlab>=.*(<.*)", "\n".join(needs))
    assert f'"jupyterlab{bound}"' in commands.GET_NBGRADER
    assert commands.GET_NBGRADER in (root / "chapters/teaching.md").read_text("utf-8")
