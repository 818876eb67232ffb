"""Read a derivation from its file in ``chapters/steps``. docs/writing.md gives the form."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

import yaml

from .._paths import ROOT

FOLDER = ROOT / "chapters/steps"
MOST_SMALLER_STEPS = 12  # the page gives each a letter


@dataclass(frozen=True)
class Choice:
    reply: str
    right: str = ""
    wrong: str = ""


@dataclass(frozen=True)
class Step:
    """Either ``choices``, or an ``answer`` to type after ``left`` =. Its texts are Markdown, with LaTeX."""

    ask: str
    id: str
    """A reader's tick is kept under this. It is the step's position, unless the author names it."""
    choices: list[Choice] = field(default_factory=list)
    left: str = ""
    answer: str = ""
    also: list[str] = field(default_factory=list)
    """Other right answers, which differ in value, such as a Lagrangian with the other sign."""
    use: list[str] | None = None
    slips: dict[str, str] = field(default_factory=dict)
    hint: str = ""
    then: str = ""
    smaller: list["Step"] = field(default_factory=list)
    """Steps that lead up to this one, for a reader who asks for them."""


@dataclass(frozen=True)
class Formula:
    """What a typed step accepts. The reader in ``teaching/browser/formula`` marks a line against it."""

    answer: str
    also: list[str]
    left: str
    names: list[str]
    """The symbols that an answer may use."""
    symbols: list[str]
    """All those of the derivation."""
    slips: list[str]
    where: dict[str, str | list[str]]
    """A symbol's formula in the others, or a list of its values."""


@dataclass(frozen=True)
class Derivation:
    steps: list[Step]
    title: str = ""
    given: str = ""
    section: str = ""
    symbols: list[str] = field(default_factory=list)
    where: dict[str, str | list[str]] = field(default_factory=dict)
    sums: dict[str, str] = field(default_factory=dict)
    """The LaTeX of the sum that a symbol stands for, to tell a reader who types the sum itself."""
    tests: list[str] = field(default_factory=list)
    paper: list[str] = field(default_factory=list)
    """The ids of the steps that ``given`` asks for by itself. A paper prints only ``given``, and marks those."""

    def every_step(self) -> Iterator[tuple[str, Step]]:
        """Each step after its smaller ones, with the number that the page gives it, such as 3b or 3."""
        for number, step in enumerate(self.steps, 1):
            for index, smaller in enumerate(step.smaller):
                yield f"{number}{chr(ord('a') + index)}", smaller
            yield str(number), step

    def formula(self, step: Step) -> Formula:
        names = self.symbols if step.use is None else step.use
        return Formula(step.answer, step.also, step.left, names, self.symbols, list(step.slips), self.where)


def load(name: str) -> Derivation:
    """The entry ``key`` of ``steps/file.yml``, for the name "file/key": beside the notebook, or else the book's own."""
    file, _, key = name.rpartition("/")
    own = Path("steps", f"{file}.yml")
    path = own if own.is_file() else FOLDER / own.name
    try:
        entries = _entries(path.read_bytes())
        if key not in entries:
            raise ValueError(f"It has only {', '.join(entries)}.")
        return parse(entries[key])
    except (OSError, yaml.YAMLError, ValueError, TypeError, KeyError, AttributeError) as fault:
        raise ValueError(f"{name!r} could not be read from {own}. {type(fault).__name__}: {fault}") from None


@lru_cache(32)
def _entries(content: bytes) -> dict[str, object]:
    """Parsing is slow, and a chapter shows many entries of one file. This loader keeps every value as text."""
    return yaml.load(content, yaml.BaseLoader) or {}


def parse(entry: Any) -> Derivation:
    return _checked(Derivation(**entry | {"steps": _steps(entry["steps"])}))


def _steps(entries: list[dict[str, Any]], prefix: str = "") -> list[Step]:
    steps = []
    for position, entry in enumerate(entries):
        step_id = entry.get("id", f"{prefix}{position}")
        choices = [Choice(**choice) for choice in entry.get("choices", [])]
        smaller = _steps(entry.get("smaller", []), f"{step_id}.")
        fields: dict[str, Any] = entry | {"id": step_id, "choices": choices, "smaller": smaller}
        steps.append(Step(**fields))
    return steps


def _checked(derivation: Derivation) -> Derivation:
    ids = set()
    for number, step in derivation.every_step():
        if bool(step.answer) + sum(bool(choice.right) for choice in step.choices) != 1:
            raise ValueError(f"Step {number} needs an answer, or choices of which one is right.")
        if len(step.smaller) > MOST_SMALLER_STEPS or any(each.smaller for each in step.smaller):
            raise ValueError(f"Step {number} can have {MOST_SMALLER_STEPS} smaller steps, with none below those.")
        if strangers := set(step.use or []) - set(derivation.symbols):
            raise ValueError(f"Step {number} uses {min(strangers)}, which is not among the derivation's symbols.")
        if step.id in ids:
            raise ValueError(f"Step {number} has the id {step.id}, which an earlier step has too.")
        ids.add(step.id)
    if not isinstance(derivation.paper, list) or not set(derivation.paper) <= {step.id for step in derivation.steps}:
        raise ValueError(f"Its `paper` should list some of {', '.join(step.id for step in derivation.steps)}.")
    return derivation
