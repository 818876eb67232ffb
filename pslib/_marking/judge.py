"""Run a student's function against right answers, known wrong ones and the properties of a right one.

The verdict and the diagnosis come from fixed inputs, so that they do not depend on the seed. Fresh inputs come last,
and catch an answer that has memorised the fixed ones.

A diagnosis that names a mistake often gives the method away. So it comes with a nudge, which says only what is seen to
be wrong, and which the student is shown first.
"""

import contextlib
import functools
import inspect
import itertools
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from . import symptoms
from .calls import Case, Function, call, changed_inputs, explain, no_printing, run, takes
from .report import Report, details
from .symptoms import close, numbers

COLUMNS = "It takes examples as columns, as Brown's handout does; the book's data are transposed from that."
FRESH = "it is right on the checker's fixed inputs, but not on this fresh one."
UNRECOGNISED = "The values are wrong, in a way that this checker does not recognise. Work this input through by hand."
LOOK_AGAIN = "It runs, but its values are not right yet. Work a small input through by hand, and compare."
ENOUGH = "Correct on every ordinary input, which is enough to go on with."
HARD = "Right on ordinary inputs, but not on a hard one."


@dataclass(frozen=True)
class Trap:
    """A hard input, and what it means if a function that is otherwise right fails on it."""

    case: Case
    diagnosis: str
    note: str = ""  # if there is one, a crash or NaN earns this and passes, unless the check is strict
    nudge: str = "What is special about the input that it gets wrong?"
    hides_nan: bool = False  # as argmax does, so that a wrong answer earns the note too


@dataclass(frozen=True)
class Layout:
    """A way to read a function: some of its matrices turned, and its answer turned or not."""

    function: Function
    names: tuple[str, ...]
    turned: tuple[str, ...] = ()
    flipped: bool = False

    def feed(self, case: Case) -> Case:
        turned = {id(case[name]): _transposed(case[name]) for name in self.turned}  # one array stays one array
        return case | {name: turned[id(case[name])] for name in self.turned}

    def flip(self, answer: Any) -> Any:
        return _transposed(answer) if self.flipped else answer

    def __call__(self, *args: Any) -> Any:
        return self.flip(self.function(*self.feed(dict(zip(self.names, args, strict=True))).values()))


@dataclass(frozen=True)
class Question:
    """Everything that a checker knows. The dictionaries are keyed by what the student is told."""

    draw: Callable[[np.random.Generator], Iterable[Case]]  # makes the ordinary inputs
    right: Function
    mistakes: dict[str, Any]  # functions, like right
    conventions: dict[str, Function] = field(default_factory=dict)  # other right answers
    properties: dict[str, Any] = field(default_factory=dict)  # holds(f, *arguments), true of every right f
    traps: list[Trap] = field(default_factory=list)
    habits: dict[str, Function] = field(default_factory=dict)  # has(f): a fault that leaves the values right
    parts: tuple[str, ...] = ()  # the names of the results, if there are several
    matrices: tuple[str, ...] = ()  # the arguments whose rows are examples or components
    columns_ok: tuple[str, ...] = ()  # those among them that Brown's handout stores as columns
    same: Callable[[Any, Any], bool] = close
    # For an answer that has many forms: why a form will not do, what is wrong with one, and the right one in its form.
    unusable: Callable[[Any], str] = lambda given: ""
    diagnose: Callable[[Any, Case], str] | None = None
    restate: Callable[[Any, Any], Any] = lambda expected, given: expected
    signs: dict[str, Function] = field(default_factory=dict)  # shows(f, *arguments): a mistake with no one formula
    unrecognised: str = UNRECOGNISED  # the diagnosis when nothing else fits
    nudge: Callable[[Any, Case], str] | None = None  # for a wrong answer, if the symptoms would say too little

    @functools.cached_property
    def cases(self) -> list[Case]:
        return list(self.draw(fixed_generator()))

    @functools.cached_property
    def _expected(self) -> list[Any]:
        return [self.restate(run(self.right, case), None) for case in self.cases]

    def judge(self, function: Function, seed: int | None, strict: bool) -> Report:
        if not callable(function):
            return Report(False, "Pass your function itself, with no brackets after its name.")
        if not takes(function, len(self.cases[0])):
            return Report(False, f"Your function must take these arguments, in order: {', '.join(self.cases[0])}.")
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            first = run(function, self.cases[0])  # the only call whose printing is shown
            if (absence := no_answer(function, first)) is not None:
                return absence
            with no_printing():
                layout, report = self._verdict(function, seed, strict)
                faults = [habit for habit, has in self.habits.items() if report and has(layout)]
                if changed := " and ".join(changed_inputs(function, layout.feed(self.cases[0]))):
                    faults.append(f"It changes {changed} in place, which spoils the caller's data. Work on a copy.")
        if report and strict and faults:
            report = Report(False, "The values are right.", nearly=True)
        nudge = report.nudge and " ".join([report.nudge, *faults])
        return replace(report, message=" ".join([report.message, *faults]), nudge=nudge)

    def _verdict(self, function: Function, seed: int | None, strict: bool) -> tuple[Layout, Report]:
        names = tuple(self.cases[0])
        layouts = [plain := Layout(function, names)] + [
            Layout(function, names, turned, flipped)
            for size in range(len(self.matrices), 0, -1)
            for turned in itertools.combinations(self.matrices, size)
            for flipped in (False, True)
        ]
        tried = []
        for layout in layouts:
            tried.append((layout, given := [run(layout, case) for case in self.cases]))
            for convention, right in {"": self.right, **self.conventions}.items():
                if not self._agree(given, right):
                    continue
                if not self._allowed(layout):
                    advice = f"It would be right if {' and '.join(layout.turned)} came the other way round."
                    return layout, self._failure(plain, f"Likely mistake: transposed data. {advice}")
                if fault := max(map(self.unusable, given)):
                    return layout, Report(False, fault)
                fresh = [Trap(case, FRESH, nudge="") for case in self.draw(np.random.default_rng(seed))]
                notes = [COLUMNS if layout.turned else "", convention]
                report = self._spring([*self.traps, *fresh], layout, right, notes, strict)
                nearly = not report and bool(self._spring(fresh, layout, right, notes, strict))
                return layout, replace(report, nearly=nearly, by_columns=bool(report and layout.turned))

        known = {**self.mistakes, "the result is transposed.": lambda *args: _transposed(self.right(*args))}
        for layout, given in tried:
            for mistake, wrong in known.items():
                if self._agree(given, wrong):
                    return layout, self._diagnosis(layout, given, f"Likely mistake: {mistake}")

        # Describe the symptoms in the first layout that runs and gives answers of the right shape.
        sound = (pair for pair in tried if self._allowed(pair[0]) and not self._broken(pair[1]))
        layout, given = next(sound, tried[0])
        if mistake := self._sign(layout):
            return layout, self._diagnosis(layout, given, f"Likely mistake: {mistake}")
        if broken := self._broken(given):
            return layout, self._diagnosis(layout, given, *broken)
        if symptom := self._symptom(layout, given):
            return layout, self._failure(layout, symptom)
        if self.nudge:
            return layout, self._diagnosis(layout, given, self.unrecognised)
        return layout, self._failure(layout, self.unrecognised)

    def _diagnosis(self, layout: Layout, answers: list[Any], message: str, case: Case | None = None) -> Report:
        """A failure whose message waits behind a nudge, unless the two would say the same."""
        nudge = self._nudge(layout, answers)
        return replace(self._failure(layout, message, case), nudge="" if nudge == message else nudge)

    def _nudge(self, layout: Layout, answers: list[Any]) -> str:
        for case, given in zip(self.cases, answers, strict=True):
            if isinstance(given, Exception):
                return explain(given)
            if self.nudge and not self._matches(given, run(self.right, case)) and (words := self.nudge(given, case)):
                return words
        if broken := self._broken(answers):
            return broken[0]
        return self._symptom(layout, answers) or LOOK_AGAIN

    def _sign(self, function: Function) -> str:
        """The first mistake whose sign shows on every input."""
        for mistake, shows in self.signs.items():
            with contextlib.suppress(Exception):
                if all(shows(self._in_numbers(function), *case.values()) for case in self.cases):
                    return mistake
        return ""

    def _allowed(self, layout: Layout) -> bool:
        return not layout.turned or bool(self.columns_ok) and set(self.columns_ok) <= set(layout.turned)

    def _matches(self, given: Any, expected: Any) -> bool:
        try:
            return not isinstance(given, Exception) and bool(self.same(given, expected))
        except (TypeError, ValueError, IndexError):  # not even the right kind of thing
            return False

    def _agree(self, answers: list[Any], model: Function) -> bool:
        return all(
            not isinstance(given, Exception) and self._matches(given, run(model, case))
            for given, case in zip(answers, self.cases, strict=True)
        )

    def _spring(self, traps: Iterable[Trap], layout: Layout, right: Function, notes: list[str], strict: bool) -> Report:
        excused: dict[str, Report] = {}
        for trap in traps:
            if self._matches(given := run(layout, trap.case), run(right, trap.case)):
                continue
            raised = f" {explain(given)}" if isinstance(given, Exception) else ""
            shown = self._details(layout, trap.case, right)
            if not (trap.note and (raised or trap.hides_nan or symptoms.holds_nan(given))):
                nudge = trap.nudge and f"{HARD} {trap.nudge}{raised}"
                return Report(False, f"Likely mistake: {trap.diagnosis}{raised}", shown, nudge)
            excused.setdefault(trap.note, Report(False, f"{HARD} {trap.note}{raised}", shown))
        if strict and excused:
            return next(iter(excused.values()))
        verdict = ENOUGH if excused else "Correct on every input tried."
        return Report(True, " ".join(filter(None, [verdict, *notes, *excused])), excused=tuple(excused))

    def _broken(self, answers: list[Any]) -> tuple[str, Case] | None:
        """The first fault that comes before any question of values, and the input that shows it."""
        for case, given, wanted in zip(self.cases, answers, self._expected, strict=True):
            if isinstance(given, Exception):
                return explain(given), case
            if fault := self.diagnose(given, case) if self.diagnose else symptoms.malformed(given, wanted, self.parts):
                return fault, case
        return None

    def _symptom(self, layout: Layout, answers: list[Any]) -> str:
        """What can be seen to be wrong with answers of the right shape, if anything."""
        if self.diagnose:
            return ""
        if fault := max(symptoms.not_finite(given, self.parts) for given in answers):
            return fault
        pairs, which = list(zip(answers, self._expected, strict=True)), ""
        if self.parts:
            wrong = [i for i in range(len(self.parts)) if not all(close(a[i], b[i]) for a, b in pairs)]
            pairs = [(a[wrong[0]], b[wrong[0]]) for a, b in pairs]
            which = f" Look at {' and '.join(self.parts[i] for i in wrong)}."
        pairs = [(numbers(a), numbers(b)) for a, b in pairs]
        symptom = (
            symptoms.wrong_at_an_edge(pairs)
            or symptoms.unused_argument(layout, self.right, self.cases)
            or self.broken_property(layout)
            or symptoms.wrong_by_a_constant(pairs)
        )
        return (symptom or UNRECOGNISED) + which if which else symptom

    def _in_numbers(self, function: Function) -> Function:
        """The function, with each of its results as an array."""

        def f(*args: Any) -> Any:
            answer = call(function, *args)
            return tuple(map(numbers, answer)) if self.parts else numbers(answer)

        return f

    def broken_property(self, function: Function) -> str:
        f = self._in_numbers(function)
        for (fault, holds), case in itertools.product(self.properties.items(), self.cases):
            with contextlib.suppress(Exception):  # a function that cannot run on this input gives no evidence
                if not holds(f, *case.values()):
                    return fault
        return ""

    def _failure(self, layout: Layout, message: str, case: Case | None = None) -> Report:
        failing = (c for c in self.cases if not self._matches(run(layout, c), run(self.right, c)))
        return Report(False, message, self._details(layout, case or next(failing, self.cases[0]), self.right))

    def _details(self, layout: Layout, case: Case, right: Function) -> str:
        """The input and both answers, laid out as the student's function has them."""
        given = run(layout.function, layout.feed(case))
        return details(layout.feed(case), self.restate(layout.flip(run(right, case)), given), given)


def no_answer(function: Function, result: object) -> Report | None:
    """The verdict, if a function's result shows that it has no answer yet."""
    code = getattr(inspect.unwrap(function), "__code__", None)
    if result is None and code and code.co_names:  # a body of `pass` uses no names
        return Report(False, "Your function returns nothing. End it with `return`, since printing is not enough.")
    if result is None or result is Ellipsis or isinstance(result, NotImplementedError):
        return Report(False, "Not written yet. Make the function return its answer, then run this again.", blank=True)
    return None


def fixed_generator() -> np.random.Generator:
    """The source of the fixed inputs. Its stream is apart from that of any seed."""
    return np.random.default_rng(0).spawn(1)[0]


def _transposed(value: Any) -> Any:
    return type(value)(map(_transposed, value)) if isinstance(value, tuple | list) else np.transpose(value)
