"""An exam question that marks itself: a statement, perhaps a picture, and parts in which to choose or to calculate.

Its texts are Markdown, with LaTeX between dollar signs. teaching/browser/parts.js marks each kind of part.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from .numbers import Number
from .problem import Problem


@dataclass(frozen=True)
class Option:
    """One of the choices in a :class:`Choose`."""

    text: str
    right: bool
    reply: str
    """Why it is right, or why it is wrong."""


@dataclass(frozen=True)
class Choose:
    """Pick the one right option or, with ``several``, all of those that are right and no other."""

    ask: str
    options: list[Option]
    several: bool = False
    points: int = 1

    def is_fair(self) -> bool:
        right = sum(option.right for option in self.options)
        all_differ = len({option.text for option in self.options}) == len(self.options)
        return all_differ and (right >= 1 if self.several else right == 1)


@dataclass(frozen=True)
class Calculate:
    """Give one number."""

    problem: Problem
    carried: str = ""
    """The answer as a formula in those of earlier parts, which are a, b, c and so on.

    A student who makes a slip in an earlier part, and then uses that number rightly, gets this part's marks. If
    there are several usual routes, join their formulas with " or ".
    """
    points: int = 1

    @property
    def ask(self) -> str:
        return self.problem.statement

    def is_fair(self) -> bool:
        return self.problem.is_fair()


Part = Choose | Calculate


@dataclass(frozen=True)
class Picture:
    """A drawing in a question. ``alt`` describes it to someone who cannot see it."""

    svg: str
    """It stands alone, with no script. An element with ``data-option="2"`` picks that option of the first part."""
    alt: str


@dataclass(frozen=True)
class Item:
    """An exam question that marks itself. Its texts are Markdown, with LaTeX between dollar signs."""

    statement: str
    parts: list[Part]
    pictures: list[Picture] = field(default_factory=list)
    outcomes: list[Picture] = field(default_factory=list)
    """What the model does, shown with the marking."""
    moral: str = ""
    """What to take from the question, shown last."""

    @property
    def points(self) -> int:
        return sum(part.points for part in self.parts)

    @property
    def identity(self) -> str:
        """All that a student sees. Two items with the same are the same question."""
        return repr([self.statement, [part.ask for part in self.parts], self.pictures])

    def is_fair(self) -> bool:
        return bool(self.parts) and all(part.is_fair() for part in self.parts)


ItemKind = Callable[[Random], Item | None]  # None means that this draw has no one clear answer, so draw again


def of_problem(problem: Problem, points: int) -> Item:
    return Item("", [Calculate(problem, points=points)])


def calculate(
    ask: str,
    symbol: str,
    answer: Number,
    *,
    steps: list[str],
    slips: dict[str, Number] | None = None,
    places: int | None = None,
    carried: str = "",
) -> Calculate:
    """A part of a longer problem. With no ``places``, the answer must be exact."""
    precision = f" Give it to {places} decimal place{'s' * (places > 1)}." if places else ""
    return Calculate(Problem("", ask + precision, symbol, answer, slips or {}, steps, places), carried)
