"""A checker that a teacher writes in a few lines, and what stands in for it on a sheet."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import numpy as np

from . import judge, symptoms
from .calls import Case, Function, call, explain, run
from .report import Report, details

INPUTS = 6  # this many fixed inputs, and as many fresh ones


@dataclass(frozen=True)
class Checker:
    """A checker of your own. Call it as you would one in :mod:`pslib.check`, and it gives the same kind of report.

    Args:
        right: A right function. It returns a number or an array, or a tuple of them.
        inputs: Takes a NumPy ``Generator``, and returns a tuple of arguments for ``right``. Keep them small, so that a
            student can work one through by hand.
        slips: What to tell a student who makes a usual mistake, and a function that makes it.
    """

    right: Function
    inputs: Callable[[np.random.Generator], Any]
    slips: dict[str, Function] = field(default_factory=dict)

    def __call__(self, function: Function, seed: int | None = None, *, strict: bool = False) -> Report:
        _, expected = self.examples(1)[0]
        return judge.Question(self._draw, self.right, self.slips, parts=_parts(expected)).judge(function, seed, strict)

    def _draw(self, rng: np.random.Generator) -> Iterator[Case]:
        signature = inspect.signature(self.right)
        for _ in range(INPUTS):
            drawn = self.inputs(rng)
            try:
                case = signature.bind(*drawn if isinstance(drawn, tuple) else [drawn]).arguments
            except TypeError:
                raise ValueError(f"The checker's inputs should be a tuple of the arguments {signature}.") from None
            yield dict(case)

    def examples(self, count: int = INPUTS) -> list[tuple[Case, Any]]:
        """The first of the fixed inputs, each with its right answer."""
        return [(case, call(self.right, *case.values())) for case in islice(self._draw(judge.fixed_generator()), count)]

    def proofread(self) -> None:
        """Raise if this checker would fail a right answer, or could never name one of its slips."""
        examples = self.examples()
        for _, expected in examples:
            if not _is_numeric(expected):
                raise ValueError(f"The right function should return numbers, with no NaN, but it gave {expected!r}.")
        if not (report := self(self.right, seed=0, strict=True)):
            raise ValueError(f"The right function does not pass its own checker.\n{report}")
        for words, slip in self.slips.items():
            if all(symptoms.close(call(slip, *case.values()), expected) for case, expected in examples):
                raise ValueError(f"The slip {words!r} gives the right answer on every fixed input. Vary the inputs.")


def _parts(answer: Any) -> tuple[str, ...]:
    """The names of a function's results, if it has several."""
    return tuple(f"result {i + 1}" for i in range(len(answer))) if isinstance(answer, tuple) else ()


def _is_numeric(answer: Any) -> bool:
    if isinstance(answer, tuple):
        return all(map(_is_numeric, answer))
    try:
        return not np.isnan(symptoms.numbers(answer)).any()
    except (TypeError, ValueError):
        return False


def on_examples(function: Function, examples: list[tuple[Case, Any]]) -> Report:
    """Try a function on inputs whose answers are given. A sheet does this, since a checker holds the solution."""
    for case, expected in examples:
        given = run(function, case)
        if (absence := judge.no_answer(function, given)) is not None:
            return absence
        raised = isinstance(given, Exception)
        fault = explain(given) if raised else symptoms.malformed(given, expected, _parts(expected))
        if fault or not symptoms.close(given, expected):
            message = fault or "The values are wrong. Work this input through by hand."
            return Report(False, message, details(case, expected, given))
    return Report(True, "Correct on these examples. The marking uses other inputs too.")
