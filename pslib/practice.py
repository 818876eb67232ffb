"""Pen-and-paper problems for chapters 1 to 10, with fresh numbers for every seed, and the parts to write your own."""

import random
from collections.abc import Callable, Iterator
from itertools import islice
from typing import TypeVar

from ._marking.checker import Checker, on_examples
from ._marking.item import Choose, Item, Option, Picture, calculate
from ._marking.numbers import read
from ._marking.problem import Kind, Problem
from ._topics.mixtures import problems as mixtures
from ._topics.priors import problems as priors
from ._topics.regression import problems as regression
from ._topics.svm import problems as svm

__all__ = [
    "KINDS",
    "Checker",
    "Choose",
    "Item",
    "Option",
    "Picture",
    "Problem",
    "bank",
    "calculate",
    "draw",
    "on_examples",
    "read",
]

KINDS: dict[int, list[Kind]] = svm.KINDS | regression.KINDS | mixtures.KINDS | priors.KINDS
"""The kinds of problem that pslib has for each chapter, by its number.

:meta hide-value:
"""

Drawn = TypeVar("Drawn", Problem, Item)
_Generator = Callable[[random.Random], Drawn | None]

_BANK_SIZE = 24
_PATIENCE = 10_000  # draws in a row that bring nothing new, before a kind is taken to have no more


def bank(kind: _Generator[Drawn]) -> list[Drawn]:
    """The two dozen different problems of one ``kind`` that the book's pages offer, or as many as it has."""
    problems = list(islice(_different(kind, "book"), _BANK_SIZE))
    if not problems:
        raise _none_fair(kind)
    return problems


def first(kind: _Generator[Drawn]) -> Drawn:
    """The first problem of its :func:`bank`."""
    if problem := next(_different(kind, "book"), None):
        return problem
    raise _none_fair(kind)


def _none_fair(kind: _Generator[Drawn]) -> ValueError:
    return ValueError(
        f"{kind.__name__} gave no fair problem. It must return a Problem whose slips are well apart from its answer "
        "and from each other, and which has `places` unless the answer is an int or a Fraction of up to four decimals."
    )


def draw(kind: _Generator[Drawn], seed: int) -> Drawn:
    """A problem of one ``kind`` that is not in its :func:`bank`. The same ``seed`` gives the same problem."""
    if fresh := next(unpublished(kind, seed), None):
        return fresh
    raise ValueError(f"{kind.__name__} has no problem beyond the {len(bank(kind))} in its bank.")


def unpublished(kind: _Generator[Drawn], seed: int | str) -> Iterator[Drawn]:
    """Different problems, none of which a student can have met in the book."""
    published = {problem.identity for problem in bank(kind)}
    return (problem for problem in _different(kind, seed) if problem.identity not in published)


def _different(kind: _Generator[Drawn], seed: int | str) -> Iterator[Drawn]:
    rng = random.Random(f"{kind.__name__} {seed}")
    seen: set[str] = set()
    misses = 0
    while misses < _PATIENCE:
        problem = kind(rng)
        misses += 1
        if problem is not None and not isinstance(problem, Problem | Item):
            raise ValueError(f"{kind.__name__} should return a Problem or None, and not a {type(problem).__name__}.")
        if problem and problem.is_fair() and problem.identity not in seen:
            seen.add(problem.identity)
            misses = 0
            yield problem
