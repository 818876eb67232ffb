"""What every problem has."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import combinations
from random import Random

from .numbers import Number, is_short, result, table


@dataclass(frozen=True)
class Problem:
    """A question with one number for an answer. Its texts are Markdown, with no LaTeX."""

    title: str
    statement: str
    symbol: str
    """The name of the number that is asked for."""
    answer: Number
    slips: dict[str, Number]
    """What to tell a student who makes a usual mistake, and the number that it leads to."""
    steps: list[str]
    """The worked solution."""
    places: int | None
    """The decimal places that are asked for, or None if the answer is to be exact."""

    @property
    def tolerance(self) -> float:
        """How far out an answer may be. That is one in the last place, which leaves room for rounding on the way."""
        return 1e-9 + (10.0**-self.places if self.places else 0)

    @property
    def conclusion(self) -> str:
        """As in "b = 1/3 ≈ 0.3333"."""
        return f"{self.symbol} {result(self.answer)}"

    @property
    def identity(self) -> str:
        """All that a student sees. Two problems with the same are the same question."""
        return self.statement

    def is_fair(self) -> bool:
        """Whether the answer can be given as asked, and no number could be taken for two of the answer and slips."""
        pairs = combinations(map(float, [self.answer, *self.slips.values()]), 2)
        return bool(self.places or is_short(self.answer)) and all(abs(a - b) > 4 * self.tolerance for a, b in pairs)


Kind = Callable[[Random], Problem | None]  # None means that these numbers came out awkward, so draw again


@dataclass
class Draft:
    """A problem as it is written, a line at a time. In its texts, ``x_i`` is a subscript and ``x^T`` a superscript."""

    title: str
    symbol: str
    answer: Number
    places: int | None = None
    statement: str = ""
    slips: dict[str, Number] = field(default_factory=dict)
    steps: list[str] = field(default_factory=list)

    def ask(self, text: str) -> None:
        """Continue the statement."""
        self.statement += text

    def table(self, *rows: Iterable[Number | str]) -> None:
        self.ask(table(*rows))

    def slip(self, advice: str, value: Number) -> None:
        self.slips[advice] = value

    def step(self, text: str) -> None:
        self.steps.append(text)

    def problem(self) -> Problem:
        """Say what precision is wanted, and typeset the texts."""
        statement, places = self.statement, self.places
        if places:
            form = "Give it" if isinstance(self.answer, float) else "Give it as a fraction, or"
            statement += f" {form} to {places} decimal place{'s' * (places > 1)}."
        elif not is_short(self.answer, 1):
            statement += " Give it exactly, with no rounding."
        slips = {_typeset(advice): value for advice, value in self.slips.items()}
        steps = list(map(_typeset, self.steps))
        return Problem(self.title, _typeset(statement), _typeset(self.symbol), self.answer, slips, steps, places)


def _typeset(text: str) -> str:
    text = re.sub(r"_([ij0-9]+)", r"<sub>\1</sub>", text.strip())
    text = re.sub(r"\^([T0-9]+)", r"<sup>\1</sup>", text)
    return re.sub(r"(?<=[=≈]) |(?:(?<=\W\w)|(?<=\*\*)) (?==)", "\N{NO-BREAK SPACE}", text)  # as in "k = 3"
