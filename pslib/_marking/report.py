"""A checker's verdict, and how it is shown."""

import re
from dataclasses import dataclass
from html import escape
from types import FunctionType
from typing import Any

import numpy as np

from .calls import Case


@dataclass(frozen=True, repr=False)
class Report:
    """A checker's verdict. It is true if the function passed."""

    passed: bool
    message: str
    """The verdict, with the likely mistake if the checker recognised one."""
    details: str = ""
    """A failing input, the answer expected and the answer given."""
    nudge: str = ""
    """Where to look, if the message would give the method away. A notebook shows this, and folds the message."""
    nearly: bool = False
    """Whether it failed although its values are right on every ordinary input. Homework gives most marks for that."""
    blank: bool = False
    """Whether the function is still as its stub left it. That counts as no try."""
    by_columns: bool = False
    """Whether it passed by taking examples as columns."""
    excused: tuple[str, ...] = ()
    """What was said of each hard case that it misses, and passed in spite of."""

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"{'✓' if self.passed else '✗'} {self.message}\n{self.details}".strip()

    def _repr_html_(self) -> str:
        colour, mark = ("#009E73", "✓") if self.passed else ("#D55E00", "✗")
        more = f'<pre style="margin: 0.5em 0 0">{escape(self.details)}</pre>' if self.details else ""
        if self.nudge:
            more = _fold("Show an input that it gets wrong", more) + _fold(
                "Tell me the mistake", _with_code(self.message)
            )
        style = f"border-left: 4px solid {colour}; padding: 0.4em 0.8em"
        classes = f"pslib-report{' pslib-blank' if self.blank else ''} tex2jax_ignore mathjax_ignore"
        words = _with_code(self.nudge or self.message)
        return f'<div class="{classes}" style="{style}"><b>{mark}</b> {words}{more}</div>'


def _with_code(message: str) -> str:
    return re.sub("`([^`]+)`", r"<code>\1</code>", escape(message))


def _fold(title: str, inside: str) -> str:
    return f'<details><summary style="display: list-item; cursor: pointer">{title}</summary>{inside}</details>'


def details(case: Case, expected: Any, given: Any) -> str:
    def line(name: str, value: Any) -> str:
        if isinstance(value, tuple | list) and any(isinstance(part, np.ndarray) for part in value):
            return "\n".join(line(f"{name}[{i}]", part) for i, part in enumerate(value))
        if isinstance(value, FunctionType):
            return f"{name} is a function"
        if not isinstance(value, np.ndarray | np.number | float):
            return f"{name} = {value!r}"[:400]
        text = np.array2string(np.asarray(value), precision=4, suppress_small=True, threshold=100, prefix=f"{name} = ")
        return f"{name} = {text}" + (f"  (shape {np.shape(value)})" if np.size(value) > 100 else "")

    return "\n".join(line(*item) for item in [*case.items(), ("expected", expected), ("yours", given)])
