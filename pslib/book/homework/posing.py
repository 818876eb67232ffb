"""A question of any kind as a paper poses it, with all that its key says. The texts are Markdown."""

import re
from dataclasses import dataclass, field, replace
from html.entities import name2codepoint
from random import Random

from ..._bank import Code, Items, Number, Question, Written
from ..._marking.derivation import Derivation, Step
from ..._marking.item import Calculate, Choose, Item, Picture
from ..._marking.numbers import is_short, n
from ...practice import Problem
from . import wording
from .selection import Selection

NUMERALS = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii"]
GREEK = {name: chr(code) for name, code in name2codepoint.items() if "α" <= chr(code) <= "ω"}
SHORT_OPTION = 12  # characters. Options this short share a line, and the key quotes them
SEE_THE_SCHEME = "See the scheme"


@dataclass(frozen=True)
class Part:
    ask: str
    marks: int
    answer: str  # in a few characters, for the list of answers
    scheme: str
    options: list[str] = field(default_factory=list)
    has_answer_line: bool = False
    room: int = 0  # to write in, in millimetres


@dataclass(frozen=True)
class Posed:
    question: Question
    statement: str
    parts: list[Part]
    pictures: list[Picture] = field(default_factory=list)
    outcomes: list[Picture] = field(default_factory=list)

    @property
    def marks(self) -> int:
        return sum(part.marks for part in self.parts)


def pose(selection: Selection, question: Question, version: int) -> Posed:
    match question.content:
        case Number():
            problem = selection.problems[question.id][version]
            return Posed(question, problem.statement, [_number(problem, question.points)])
        case Items(is_fixed=is_fixed):
            item = selection.items[question.id][version]
            if is_fixed:
                item = _shuffled(item, Random(f"{question.id} {selection.seed}"), version)
            room = 14 if item.pictures else 28  # an answer that is read from a picture needs little working
            parts = [
                _choose(part, is_fixed) if isinstance(part, Choose) else _calculate(part, room) for part in item.parts
            ]
            return Posed(question, item.statement, parts, item.pictures, item.outcomes)
        case Code(stub=stub, solution=solution):
            assert solution
            worded = wording.of_code(selection.bank, question, folds=False)
            opening = stub.opening.replace("from pslib import check\n\n", "").strip()
            whole = f"```python\n{opening}\n{solution.body}\n```"
            scheme = "**Marking.** Give the marks for a right method. Forgive what one run would have put right."
            start = f"```python\n{opening}\n```"
            return _open(question, f"{worded.statement}\n\n{start}", f"{worded.solution}\n\n{whole}\n\n{scheme}")
        case Written(ask, scheme):
            return _open(question, ask, _a_mark_each(scheme))
        case Derivation(steps, given=given, paper=paper) if paper:
            lines = _a_mark_each([_step(step) for step in steps if step.id in paper])
            guide = "The paper does not show these steps. Accept any work that answers them, in any notation or order."
            return _open(question, given, f"{guide}\n\n{lines}\n\n{steps[-1].then}")
    scheme = _a_mark_each([_step(step) for step in question.content.steps])  # a derivation, set step by step
    return _open(question, wording.by_hand(question.content).statement, scheme)


def _open(question: Question, statement: str, scheme: str) -> Posed:
    room = min(22 * question.points, 150)  # so that a question and its room fit on one page
    return Posed(question, statement, [Part("", question.points, SEE_THE_SCHEME, scheme, room=room)])


def _a_mark_each(lines: list[str]) -> str:
    numbered = "\n".join(f"{number}. {' '.join(line.split())}" for number, line in enumerate(lines, 1))
    return f"**Marking.** 1 mark for each of these.\n\n{numbered}"


def _step(step: Step) -> str:
    if step.choices:
        return f"{step.ask} **Answer.** {next(choice.right for choice in step.choices if choice.right)}"
    return f"{step.ask} **Answer.** {f'${step.left}$ = ' if step.left else ''}{_typeset(step.answer)}"


def _typeset(formula: str) -> str:
    """One that is written as a reader would type it, such as ``alpha_i^2``."""
    text = re.sub("[a-z]+", lambda word: GREEK.get(word[0], word[0]), formula.replace("**", "^"))
    text = re.sub(r"_([^\W_]+)", r"<sub>\1</sub>", text.replace("*", " × ").replace("-", "−"))
    return re.sub(r"\^(\d+|\w\b|\([^()]*\))", lambda power: f"<sup>{power[1].strip('()')}</sup>", text)


def _shuffled(item: Item, rng: Random, version: int) -> Item:
    """A claim or a list has no numbers to change. So its choices move one place on, from each version to the next."""
    [part] = item.parts
    assert isinstance(part, Choose)
    options = rng.sample(part.options, len(part.options))
    turn = version % len(options)
    turned = replace(part, ask="", options=options[turn:] + options[:turn])  # its section asks
    return replace(item, statement=item.statement.removeprefix("> "), parts=[turned])


def are_short(options: list[str]) -> bool:
    return len(options) > len(NUMERALS) or all(len(option) <= SHORT_OPTION for option in options)


def _choose(part: Choose, explains_all: bool) -> Part:
    texts = [option.text for option in part.options]
    labels = texts if are_short(texts) else [f"({numeral})" for numeral in NUMERALS[: len(texts)]]
    labelled = list(zip(labels, part.options, strict=True))
    answer = ", ".join(label for label, option in labelled if option.right)
    lines = [
        f"- {'✓' if option.right else '✗'} {label}{':' if label == option.text else f' {option.text} —'} {option.reply}"
        for label, option in labelled
        if option.right or explains_all
    ]
    replies = "\n".join(["<div class='replies'>\n", *lines, "\n</div>"])
    return Part(part.ask, part.points, answer, f"**Answer.** {answer}\n\n{replies}", options=texts)


def _number(problem: Problem, marks: int) -> Part:
    rule = f"1 mark for the answer{_allowance(problem)}."
    if marks > 1:
        rule = f"{marks - 1} for the method, and 1 for the answer{_allowance(problem)}."
    return Part("", marks, _value(problem), _working(problem, rule), has_answer_line=True, room=min(22 * marks, 120))


def _calculate(part: Calculate, room: int) -> Part:
    rule = f"{part.points} for the answer{_allowance(part.problem)}."
    if part.carried:
        rule += f" **Carry forward** {_typeset(part.carried)}."
    scheme = _working(part.problem, rule)
    return Part(part.ask, part.points, _value(part.problem), scheme, has_answer_line=True, room=room)


def _working(problem: Problem, rule: str) -> str:
    working = " ".join(problem.steps) if all("\n" not in step for step in problem.steps) else "\n\n".join(problem.steps)
    answer = f"**Answer.** {problem.conclusion}. **Marking.** {rule}"
    slips = "\n".join(
        f"- **{_value(replace(problem, answer=value))}**: {words}" for words, value in problem.slips.items()
    )
    return "\n\n".join([working, answer, f"Usual slips, and what to tell the student:\n{slips}" if slips else ""])


def _allowance(problem: Problem) -> str:
    return f", give or take {problem.tolerance:.{problem.places}f}" if problem.places else ""


def _value(problem: Problem) -> str:
    """Rounded as was asked, and then exactly if that is simple."""
    if not problem.places or is_short(problem.answer, problem.places):
        return n(problem.answer)
    rounded = f"{float(problem.answer):z.{problem.places}f}".replace("-", "−")
    is_simple = not isinstance(problem.answer, float) and problem.answer.denominator < 1000
    return f"{rounded} ({n(problem.answer)})" if is_simple else rounded
