"""Turn a grade into a mark that can be defended. Every zero has its reason in the feedback, or a flag, or both."""

import ast
from dataclasses import dataclass, field, replace
from html import escape

from ..._bank import stubs
from ..._marking.examiner import Change, number_passes
from .grading import HUNG, STOPPED, Fault, Grade
from .submissions import Work
from .tasks import Sheet, Task

POWER = "In Python a power is written `**`. The sign `^` means something else."


@dataclass(frozen=True)
class Result:
    """What was awarded for one question."""

    points: float
    slip: str = ""  # Markdown, for the teacher's summary
    flags: list[str] = field(default_factory=list)
    reason: str | None = ""  # Markdown, for the student. Versions 2 and 3 did not keep it, and there it is None


def judge(work: Work, task: Task, grade: Grade, versions: list[Sheet]) -> Result:
    """``versions`` are all those of the student's sheet."""
    changes = grade.finding.changes
    faults = [fault for fault in grade.faults if fault.cell is None or fault.cell.bears_on(task)]
    if not changes:
        result = _missing(work, task, faults)
    elif task.answer_is == "code":
        result = _code(grade)
    else:
        result = _number(work, task, grade, versions)
    if result.points == task.points:
        return result

    flags, reasons = list(result.flags), [result.reason or ""]
    if changes and faults:
        flags.append("a cell for it stopped with an error")
    reasons += [f"{_block(fault.cell.source) if fault.cell else ''}\n\n{_block(_said(fault))}" for fault in faults[:2]]
    sources = [change.source for change in changes[-1:]] + [fault.cell.source for fault in faults if fault.cell]
    if any(map(_has_a_caret, sources)):
        flags.append("it uses ^, perhaps for a power")
        reasons.append(POWER)
    if lacks_a_library(grade):
        flags.append("the notebook imports something that is not here, so install that and mark again")
    return replace(result, flags=flags, reason="\n\n".join(reasons))


def lacks_a_library(grade: Grade) -> bool:
    return "ModuleNotFoundError" in [*grade.finding.raised, *(fault.name for fault in grade.faults)]


def _missing(work: Work, task: Task, faults: list[Fault]) -> Result:
    if faults:
        ended = any(fault.name in (HUNG, STOPPED) for fault in faults)
        return Result(0, flags=["it hung or crashed" if ended else "the answer could not be read or run"])
    if attempts := [cell.source for cell in work.added if cell.place == task.label and cell.source.strip()]:
        flag = f"no answer was found in {task.name}, but something is written under the question"
        reason = f"No answer was found, since this leaves none in `{task.name}`.\n\n{_block(*attempts[-2:])}"
        return Result(0, flags=[flag], reason=reason)
    return Result(0, flags=["no answer was found"], reason="No answer was found. If you gave one, tell your teacher.")


def _code(grade: Grade) -> Result:
    finding = grade.finding
    flags = [f"it calls {', '.join(finding.borrowed)}"] if finding.borrowed else []
    if finding.passed:
        return Result(grade.points, flags=flags)
    if finding.raised == ["NotImplementedError"]:
        flags.append("the function is not finished")
    if len(finding.changes) > 1:
        flags.append("it has several answers, and the last was marked")
    reason = f"{_block(finding.changes[-1].source)}\n\n{_block(finding.verdict, finding.details)}"
    slip = escape(" ".join(finding.verdict.split())) if finding.nearly or not finding.raised else ""
    return Result(grade.points, slip, flags, reason)


def _number(work: Work, task: Task, grade: Grade, versions: list[Sheet]) -> Result:
    *earlier, last = grade.finding.changes
    if grade.finding.passed:
        return Result(grade.points)

    def is_right(change: Change) -> bool:
        return number_passes(task.name, task.hidden_test, change.number)

    # A slip in another question's own cell, such as the wrong name, costs that question and not this one too.
    foreign = {cell.source for cell in work.cells if cell.answers not in ("", task.label)}
    own = [change for change in grade.finding.changes if change.source not in foreign]
    if own and is_right(own[-1]):
        return Result(task.points, flags=["another question's cell changed this answer, which was right before that"])

    flags = ["it was right until a later cell changed it"] if any(map(is_right, earlier)) else []
    if last.number is None:
        shown = " ".join(last.shown.split())
        reason = f"Your answer could not be read as one number.\n\n{_block(last.shown)}"
        return Result(0, flags=[*flags, f"{shown} is not one number"], reason=reason)
    if task.wording not in work.prose:
        flags.append("its wording is not the sheet's, so check its numbers")
    slip = usual_slip(task, last.number)
    if not slip and _is_rounded_too_far(task, last.number):
        slip = "It has too few decimal places."
        flags.append(f"{last.number:g} is the right answer, with too few decimal places")
    for other in versions if not slip else []:
        twins = [each for each in other.tasks if each.label == task.label and each.answer_is == "number"]
        if any(number_passes(twin.name, twin.hidden_test, last.number) for twin in twins):
            flags.append(f"it is the right answer to version {other.version}")
    advice = f"That matches a usual slip. {slip}" if slip else "Compare it with the working."
    return Result(0, slip, flags, f"> **You gave {last.number:g}.** {advice}")


def usual_slip(task: Task, given: float) -> str:
    """The words for the usual slip that gives this number, if there is one. It may be rounded to four figures."""
    near = [slip for slip in task.slips if abs(given - slip.value) <= task.tolerance + abs(slip.value) / 2000]
    return min(near, key=lambda slip: abs(given - slip.value)).words if near else ""


def _is_rounded_too_far(task: Task, given: float) -> bool:
    return task.number is not None and given != 0 and any(given == round(task.number, places) for places in (1, 2, 3))


def _has_a_caret(source: str) -> bool:
    return any(isinstance(node, ast.BitXor) for line in stubs.statements(source) for node in ast.walk(line))


def _said(fault: Fault) -> str:
    return fault.message if fault.name in (HUNG, STOPPED) else f"{fault.name}: {fault.message}"


def _block(*lines: str) -> str:
    """A student's text, which stays text."""
    text = "\n".join(lines).strip()
    return f"<pre>{escape(text)}</pre>"
