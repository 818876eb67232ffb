"""marks.csv, which shows what was awarded with the teacher's changes on top.

The table is never the record. Each row ends with a stamp, which names the row as it was written. Whatever differs from
that row is the teacher's change, and is kept in changes.json. So a total always follows its marks, and a copy that was
saved over a newer one loses nothing.
"""

import json
import re
from dataclasses import asdict, dataclass, field
from hashlib import sha256
from pathlib import Path
from unicodedata import normalize

from ... import practice
from .. import files
from . import awards, entries, roster, table
from .awards import Award, column
from .submissions import tidy
from .table import Row
from .tasks import Sheet

HEADINGS = "name", "adjustment", "total", "maximum", "flags", "notes", "stamp"
NAME, ADJUSTMENT, TOTAL, MAXIMUM, FLAGS, NOTES, STAMP = HEADINGS
ADVICE = f'Save it as CSV UTF-8, with "{NAME}" as a heading in its first row, or move it away.'


@dataclass
class Written:
    """A row as it was once written. Its empty cells are left out."""

    cells: Row
    flags: list[str]


@dataclass
class Changes:
    """What the teacher changed for one student."""

    cells: Row = field(default_factory=dict)
    replaced: dict[str, float | None] = field(default_factory=dict)  # what had been awarded, where a mark was changed
    dismissed: list[str] = field(default_factory=list)  # flags that were deleted
    written: dict[str, Written] = field(default_factory=dict)  # by stamp, with the latest last
    seen: dict[str, str] = field(default_factory=dict)  # the digest of the written answer that a mark was given for
    typed_at: dict[str, int] = field(default_factory=dict)  # when such a mark was typed, in milliseconds
    moved_to: str = ""  # the student whom this one turned out to be


class Gradebook:
    def __init__(self, course: Path, sheets: list[Sheet]) -> None:
        self.path, self._record = course / "marks.csv", course / "changes.json"
        self.course, self.sheets = course, sheets
        self.awards, self.roster = awards.read(course), roster.read(course)
        self.points: dict[str, float] = {}  # by column
        self.questions: set[str] = set()  # their columns
        for sheet in sheets:
            points = {column(sheet.name, task.label): task.points for task in sheet.tasks}
            self.points |= points | {column(sheet.name, ADJUSTMENT): 0}
            self.questions |= points.keys()
        self.changes: dict[str, Changes] = {}
        self.own_columns: list[str] = []
        self.stale: set[str] = set()  # the students whose rows came from an older copy of the table
        if self._record.exists():
            self._load()
        for student in self.awards.keys() - self.changes.keys():  # as version 3 would have written them
            self.changes[student] = Changes()
            self._stamped(student)

    def _load(self) -> None:
        try:
            fields = json.loads(self._record.read_bytes())
            self.own_columns = fields["columns"]
            for student, changes in fields["students"].items():
                written = {stamp: Written(**row) for stamp, row in changes["written"].items()}
                self.changes[student] = Changes(**changes | {"written": written})
        except (ValueError, KeyError, TypeError):
            raise ValueError(f"{self._record} is damaged. Move it away, and {self.path.name} will stand in.") from None

    def student_named(self, name: str) -> str:
        """A student is known by the name of their first submission, and by the one that the teacher has typed since."""
        spellings = {table.as_text(student): student for student in self.changes}
        spellings |= {tidy(each.cells[NAME]): student for student, each in self.changes.items() if NAME in each.cells}
        return tidy(name) if tidy(name) in self.changes else spellings.get(tidy(name), tidy(name))

    def name_of(self, student: str) -> str:
        return self.changes[student].cells.get(NAME, student).removeprefix("'")

    def marks_of(self, student: str) -> dict[str, float]:
        """By column. They are the teacher's, where the teacher has given any."""
        changed = self.changes.get(student, Changes()).cells
        typed = {key: _number(text) or 0 for key, text in changed.items() if key in self.points}
        return self.awards.get(student, Award()).marks | typed

    def sheet_named(self, name: str, version: str | None = None) -> Sheet:
        """Its versions have the same labels and points."""
        return next(sheet for sheet in self.sheets if sheet.name == name and version in (None, sheet.version))

    def marks_on(self, student: str, name: str) -> dict[str, float]:
        """Those of one sheet, by label, with any adjustment to it."""
        marks = self.marks_of(student)
        labels = [*(task.label for task in self.sheet_named(name).tasks), ADJUSTMENT]
        return {label: marks[column(name, label)] for label in labels if column(name, label) in marks}

    def obstacle(self, student: str, name: str) -> str:
        """Why a student's total on one of their sheets is not yet fit to send, if it is not."""
        for key in self._doubts(student):
            if key == ADJUSTMENT or awards.sheet_in(key) == name:
                return f'the flag on "{key}" needs you'
        marks = self.marks_on(student, name)
        has_work = name in self.awards.get(student, Award()).sheets
        is_given_outright = not has_work and list(marks) == [ADJUSTMENT] and marks[ADJUSTMENT] >= 0
        is_whole = all(task.label in marks for task in self.sheet_named(name).tasks)
        return "" if is_whole or is_given_outright else "some questions have no mark yet"

    def sheets_of(self, student: str) -> set[str]:
        """Those for which the student's work was marked, or the teacher typed a mark or an adjustment."""
        typed = {awards.sheet_in(key) for key in self.marks_of(student) if key in self.points}
        return typed | self.awards.get(student, Award()).sheets.keys()

    @property
    def begun(self) -> set[str]:
        """The sheets for which any work has come in."""
        return {sheet for award in self.awards.values() for sheet in award.sheets} | {*self.roster.sheets}

    def add(self, student: str) -> None:
        self.changes.setdefault(student, Changes())

    def move(self, earlier: str, student: str, sheets: list[str], *, entirely: bool) -> None:
        """Give some sheets' marks to another row. Whatever that row already has an entry for stays behind."""
        old, new = self.awards.setdefault(earlier, Award()), self.awards.setdefault(student, Award())
        for name in (old.sheets.keys() & sheets) - new.sheets.keys():
            new.sheets[name] = old.sheets.pop(name)
            if (page := awards.feedback_page(self.course, name, earlier)).exists():
                page.replace(awards.feedback_page(self.course, name, student))
        before, after = self.changes[earlier], self.changes[student]
        for key in before.cells.keys() - after.cells.keys() - {NAME}:
            if entirely or awards.sheet_in(key) in sheets:
                after.cells[key] = before.cells.pop(key)
                after.replaced[key] = before.replaced.pop(key, None)
                if key in before.seen:
                    after.seen[key], after.typed_at[key] = before.seen[key], before.typed_at[key]
        if entirely:
            new.flags, old.flags, before.moved_to = old.flags, [], student
        awards.write(self.course, student, new)
        awards.write(self.course, earlier, old)

    def enter(self, student: str, award: Award) -> None:
        """Take a new award. If the work has changed, a flag that the teacher had deleted may be shown again."""
        before = self.awards.get(student, Award()).sheets
        redone = [
            name
            for name, marked in award.sheets.items()
            if name in before and (before[name].digest, before[name].written) != (marked.digest, marked.written)
        ]
        changes = self.changes.setdefault(student, Changes())
        changes.dismissed = [flag for flag in changes.dismissed if awards.sheet_in(flag) not in redone]
        self.awards[student] = award

    def update(self) -> list[Row]:
        """Take in the teacher's changes, and write the table afresh."""
        if self.path.exists():
            keys, rows = table.read(self.path, [*HEADINGS, *self.points], [NAME], ADVICE)
            self.own_columns = [key for key in keys if key not in HEADINGS and key not in self.points]
            for student, row in self._matched(rows):
                self._take_in(student, row)
        for entry in entries.read(self.course):
            self._take_entry(entry)
        rows = [self._stamped(student) for student in self.changes if not self._is_gone(student)]
        rows.sort(key=lambda row: row.get(NAME, "").casefold())
        used, begun = dict.fromkeys(key for row in rows for key in row), self.begun
        questions = [key for key in self.points if awards.sheet_in(key) in begun or key in used]
        overall = [ADJUSTMENT] if ADJUSTMENT in used else []
        own = dict.fromkeys(
            [*self.own_columns, *(key for key in used if key not in HEADINGS and key not in self.points)]
        )
        most = {MAXIMUM: f"{sum(self.points[key] for key in questions):g}"}

        record = {"columns": list(own), "students": {student: asdict(each) for student, each in self.changes.items()}}
        roster.write(self.course, self.roster)
        files.write(self._record, json.dumps(record).encode())  # first, so that no table has a stamp that it lacks
        keys = [NAME, *questions, *overall, TOTAL, MAXIMUM, FLAGS, NOTES, *own, STAMP]
        table.write(self.path, keys, [row | most for row in rows])
        return rows

    # From the record to a row

    def _is_gone(self, student: str) -> bool:
        changes = self.changes[student]
        is_empty = changes.cells.keys() <= {NAME} and self.awards.get(student, Award()) == Award()
        return bool(changes.moved_to) and is_empty

    def _stamped(self, student: str) -> Row:
        changes = self.changes[student]
        marks = self.marks_of(student)
        flags = self._flags(student)
        cells = {NAME: table.as_text(student)} | {key: f"{mark:g}" for key, mark in marks.items()} | changes.cells
        if marks or ADJUSTMENT in cells:
            cells[TOTAL] = f"{sum(marks.values()) + (_number(cells.get(ADJUSTMENT, '')) or 0):g}"
        if flags:
            cells[FLAGS] = " ".join(flags)
        # It starts with a letter, so that no spreadsheet takes it for a number.
        stamp = f"r{sha256(ascii([student, sorted(cells.items())]).encode()).hexdigest()[:10]}"
        changes.written.pop(stamp, None)
        changes.written[stamp] = Written(cells, flags)
        return cells | {STAMP: stamp}

    def _flags(self, student: str) -> list[str]:
        """Those that the teacher has not put away."""
        flags = self.roster.flags(student, self.sheets_of(student)) + self.awards.get(student, Award()).all_flags
        return [flag for flag in flags if flag not in self.changes[student].dismissed] + [
            *self._doubts(student).values()
        ]

    def _doubts(self, student: str) -> dict[str, str]:
        """The flags on what the teacher typed, by column. One on a cell that is no number cannot be put away."""
        changes, doubts = self.changes[student], {}
        for key, text in changes.cells.items():
            if key not in self.points and key != ADJUSTMENT:
                continue
            if (mark := _number(text)) is None:
                doubts[key] = f"{key}: what you typed is not a number of points, such as 1.5, so it counts as 0."
            elif (doubt := self._doubt(student, key, mark)) and doubt not in changes.dismissed:
                doubts[key] = doubt
        return doubts

    def _doubt(self, student: str, key: str, mark: float) -> str:
        """The flag for a number that the teacher typed, if it may be a slip or was given for earlier work."""
        award, changes = self.awards.get(student, Award()), self.changes[student]
        if key == ADJUSTMENT:
            return f"{key}: {mark:g} is on no one sheet, so no feedback or upload has it. Move it to a sheet's column."
        if key not in self.questions:
            name = awards.sheet_in(key)
            most = sum(task.points for task in self.sheet_named(name).tasks)
            is_over = mark > 0 and sum(self.marks_on(student, name).values()) > most
            return f"{key}: adding {mark:g} takes the total above {most:g}. A penalty needs a minus." if is_over else ""
        if not 0 <= mark <= self.points[key]:
            return f"{key}: your mark of {mark:g} is not between 0 and {self.points[key]:g}."
        if (awarded := award.marks.get(key)) not in (None, mark, changes.replaced.get(key)):
            return f"{key}: your mark stands, but the work has been marked again, and earns {awarded:g}."
        if key in award.written and changes.seen.get(key) not in (None, award.written[key]):
            return f"{key}: your mark stands, but the answer has changed since you gave it."
        return ""

    # From a row to the record

    def _matched(self, rows: list[Row]) -> list[tuple[str, Row]]:
        """Each row's student. A row whose name is unknown has been respelt, or else the teacher has added it."""
        named = [(self.student_named(row[NAME]), row) for row in rows]
        absent = self.changes.keys() - {student for student, _ in named}
        matched: list[tuple[str, Row]] = []
        for student, row in named:
            if student not in self.changes:
                stamped = [each for each in absent if row.get(STAMP, "").strip() in self.changes[each].written]
                alike = [each for each in absent if STAMP not in row and self._differs_only_in_name(each, row)]
                if len(stamped or alike) == 1:
                    [student] = stamped or alike
                    absent.remove(student)
            # Version 3 gave two rows to two spellings of one accent. Those are joined.
            if any(student == other and row[NAME] == twin[NAME] for other, twin in matched):
                raise ValueError(f"Two rows of {self.path} have the name {row[NAME]!r}. Change one, or delete it.")
            matched.append((student, row))
        return matched

    def _differs_only_in_name(self, student: str, row: Row) -> bool:
        *_, latest = self.changes[student].written.values()
        return TOTAL in latest.cells and set(_changed(latest.cells, row)) & {TOTAL, *self.points} == set()

    def _take_in(self, student: str, row: Row) -> None:
        changes = self.changes.setdefault(student, Changes())
        history = [*reversed(changes.written.values())] or [Written({NAME: table.as_text(student)}, [])]
        # A row that has lost its stamp is taken to come from the one that it is most like.
        nearest = min(history, key=lambda written: len(_changed(written.cells, row)))
        base = changes.written.get(row.get(STAMP, "").strip(), nearest)
        if base is not history[0]:
            self.stale.add(student)
        changed = _changed(base.cells, row)
        if self._is_gone(student):  # an older copy of the table still has the row
            student = changes.moved_to
            changes = self.changes[student]
        if changed.get(NAME):
            changed[NAME] = table.as_text(tidy(changed[NAME]).removeprefix("'"))
        # A column of the teacher's own that is no longer there was deleted, or renamed.
        changed |= {key: "" for key in base.cells if key not in row and key not in HEADINGS and key not in self.points}

        if FLAGS in changed:
            remark = changed.pop(FLAGS)
            for flag in base.flags:
                remark, found = _however_corrected(flag).subn("", remark, count=1)
                if not found and flag not in changes.dismissed:
                    changes.dismissed.append(flag)
            notes = changed.get(NOTES, changes.cells.get(NOTES, ""))
            if remark.strip() not in notes:
                changed[NOTES] = f"{notes} {remark.strip()}".strip()
        total = changed.pop(TOTAL, "")
        key = column(min(self.begun), ADJUSTMENT) if len(self.begun) == 1 else ADJUSTMENT
        if total and key not in changed:
            changed[key] = self._adjustment(total, base.cells | row | {key: ""})

        award = self.awards.get(student, Award())
        for key in changed.keys() & award.written.keys():
            changes.seen[key], changes.typed_at[key] = award.written[key], int(self.path.stat().st_mtime * 1000)
        awarded = award.marks
        usual = {NAME: table.as_text(student)} | {key: f"{mark:g}" for key, mark in awarded.items()}
        for sheet in award.sheets:  # where no work was marked, an adjustment of 0 is the student's mark
            usual |= {column(sheet, ADJUSTMENT): "0", ADJUSTMENT: "0"}
        for key, text in changed.items():
            changes.cells.pop(key, None)
            changes.replaced.pop(key, None)
            if text.strip() and not _same(text, usual.get(key, "")):
                number = _number(text) if key in self.points or key == ADJUSTMENT else None
                changes.cells[key] = text if number is None else f"{number:g}"
                if key in self.points:
                    changes.replaced[key] = awarded.get(key)

    def _take_entry(self, entry: entries.Entry) -> None:
        """The mark that was typed last counts, be it in a page or in the table. So a file may be read many times."""
        student, key = entry.student, entry.column
        while student in self.changes and self._is_gone(student):
            student = self.changes[student].moved_to
        if student not in self.changes or key not in self.questions:
            raise ValueError(f"{entry.path} has a mark for {student[:80]!r} in {key[:80]!r}, which this course lacks.")
        changes = self.changes[student]
        if entry.at > changes.typed_at.get(key, 0) and key in self.awards.get(student, Award()).written:
            changes.seen[key], changes.typed_at[key] = entry.answer, entry.at
            changes.cells.pop(key, None)
            if entry.mark is not None:
                changes.cells[key] = f"{entry.mark:g}"

    def _adjustment(self, total: str, row: Row) -> str:
        """What makes a row's marks add up to the total that was typed."""
        if (number := _number(total)) is None:
            return total
        so_far = sum(_number(row.get(key, "")) or 0 for key in [*self.points, ADJUSTMENT])
        return f"{round(number - so_far, 6):zg}"


def _changed(before: Row, row: Row) -> Row:
    return {
        key: text for key, text in row.items() if key not in (MAXIMUM, STAMP) and not _same(text, before.get(key, ""))
    }


def _however_corrected(flag: str) -> re.Pattern[str]:
    """A spreadsheet may curl a flag's quotes, lengthen its dashes or add capitals. That does not delete it."""
    return re.compile(re.sub(r"[^\w\s]", lambda _: r"[^\w\s]", flag), re.IGNORECASE)


def _same(first: str, second: str) -> bool:
    """A spreadsheet may write 2 as 2.00, and 0.5 as 0,5."""
    if normalize("NFC", first).split() == normalize("NFC", second).split():
        return True
    return _number(first) is not None and _number(first) == _number(second)


def _number(text: str) -> float | None:
    """A share is no number of points: 3/4 may mean 3, and -10% does not mean -0.1."""
    try:
        return None if {"/", "%"} & {*text} else practice.read(text)
    except ValueError:
        return None
