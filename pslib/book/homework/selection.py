"""Choose a sheet's questions from the bank, and draw each version's numbers for a sheet or a paper."""

import re
from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from itertools import cycle, islice
from random import Random
from string import ascii_uppercase

from ... import practice
from ..._bank import Bank, Code, Items, Number, Question, proofing
from ..._marking.item import Calculate
from ...practice import Drawn, Item, Problem
from .tasks import check_name

MOST_VERSIONS = 12
NUMBERS = 2  # problems from each chapter
CHOICE = 5  # draws for each version, among which to find different answers
ITEM_DRAWS = 200  # in which to find each version's picture or longer problem


@dataclass(frozen=True)
class Request:
    """What a teacher asked for."""

    chapters: str | None
    questions: list[str]
    name: str
    seed: int
    versions: int
    paper: bool


@dataclass(frozen=True)
class Selection:
    bank: Bank
    questions: list[Question]
    name: str
    title: str
    seed: int
    letters: list[str]  # of the versions; a lone one has none
    problems: dict[str, list[Problem]]  # for each number question, by its id, the problem in each version
    items: dict[str, list[Item]]  # the same, for the kinds in chapters/questions

    def name_of(self, letter: str) -> str:
        return f"{self.name}-{letter}" if letter else self.name

    def title_of(self, letter: str) -> str:
        return f"{self.title}, version {letter}" if letter else self.title


def choose(bank: Bank, request: Request) -> Selection:
    """A sheet's questions. Those of a paper are chosen in ``exam``."""
    check(bank, request)
    chapters = chapters_asked(request, [*bank.numbers, *_exercises(bank)])
    drawn = [question for chapter in chapters for question in _draw(bank, chapter, request.seed)]
    return of(bank, request, [*drawn, *named(bank, request)], chapters)


def check(bank: Bank, request: Request) -> None:
    if not 1 <= request.versions <= MOST_VERSIONS:
        raise ValueError(f"There can be from 1 to {MOST_VERSIONS} versions, and not {request.versions}.")
    check_name(request.name)
    proofing.proofread(bank)


def chapters_asked(request: Request, drawable: list[Question]) -> list[int]:
    known = {question.chapter for question in drawable if question.chapter is not None}
    return [] if request.chapters is None else chapters_in(request.chapters, known)


def named(bank: Bank, request: Request) -> list[Question]:
    return _each_once([bank.named(name) for name in request.questions])


def _each_once(questions: list[Question]) -> list[Question]:
    return list({question.id: question for question in questions}.values())


def of(bank: Bank, request: Request, questions: list[Question], chapters: list[int]) -> Selection:
    """These questions, with their numbers drawn. ``chapters`` are those that the teacher asked for."""
    questions = _each_once(questions)
    if not questions:
        raise ValueError("Say what to set, with --chapters, --questions or both. To see them all, run: pslib questions")
    for question in questions:
        _check_it_stands_alone(bank, question)
    seed = f"exam {request.seed}" if request.paper else request.seed
    problems = {each.id: _problems(bank, each, seed, request.versions) for each in questions if each.kind == "number"}
    items = {each.id: _items(each, seed, request.versions) for each in questions if isinstance(each.content, Items)}
    letters = list(ascii_uppercase[: request.versions]) if request.versions > 1 else [""]
    return Selection(bank, questions, *_names(questions, chapters, request), request.seed, letters, problems, items)


def chapters_in(text: str, known: set[int]) -> list[int]:
    """The chapters that a list such as "1-3" or "2,6-8" names, in order. A range skips any that is not ``known``."""
    chapters: set[int] = set()
    for part in text.split(","):
        found = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:[-–]\s*([0-9]{1,9})\s*)?", part)
        if not found:
            raise ValueError(f"{text[:40]!r} is not a list of chapters. Write it like 4, 1-3 or 2,6-8.")
        first, last = int(found[1]), int(found[2] or found[1])
        if unknown := {first, last} - known:
            raise ValueError(f"Chapter {min(unknown)} has no problems. Choose from {_runs(sorted(known))}.")
        if first > last:
            raise ValueError(f"The range {first}-{last} runs backwards. Write {last}-{first}.")
        chapters.update(chapter for chapter in known if first <= chapter <= last)
    return sorted(chapters)


def _exercises(bank: Bank) -> list[Question]:
    """Those from which a chapter's last question is drawn."""
    return [question for question in bank.exercises if not question.content.lack]


def _draw(bank: Bank, chapter: int, seed: int) -> list[Question]:
    rng = Random(f"sheet {chapter} {seed}")
    numbers = [question for question in bank.numbers if question.chapter == chapter]
    drawn: list[Question] = sorted(rng.sample(numbers, min(NUMBERS, len(numbers))), key=numbers.index)
    if exercises := [question for question in _exercises(bank) if question.chapter == chapter]:
        drawn.append(rng.choice(exercises))
    return drawn


def _check_it_stands_alone(bank: Bank, question: Question) -> None:
    if isinstance(code := question.content, Code):
        if code.lack:
            raise ValueError(f"{question.id} cannot be set. It needs {code.lack}.")
        with question.origin.blamed():
            proofing.try_solution(bank, code)


def _problems(bank: Bank, question: Question[Number], seed: int | str, versions: int) -> list[Problem]:
    """They have numbers that no page shows, and different answers as far as the question allows."""
    generator = question.content.generator
    pool = list(islice(practice.unpublished(generator, seed), CHOICE * versions))
    if not pool and bank.places_of(question):
        raise ValueError(
            f"The book shows every problem that {question.id} can draw, with its answer. Let it draw more than "
            f"{len(practice.bank(generator))} different ones, or take it off the page."
        )
    if not pool:
        pool = practice.bank(generator)
        Random(seed).shuffle(pool)
    return _least_alike(pool, versions, lambda problem: [problem.answer])


def _items(question: Question[Items], seed: int | str, versions: int) -> list[Item]:
    """A claim or a list has only the one. Any other is a draw that the site does not have, worth the same marks."""
    generator = question.content.generator
    if question.content.is_fixed:
        return [practice.first(generator)] * versions
    with question.origin.blamed():
        fresh = islice(practice.unpublished(generator, seed), ITEM_DRAWS)
        pool = list(islice((item for item in fresh if item.points == question.points), CHOICE * versions))
    if not pool:
        raise ValueError(
            f"The site shows every problem that {question.id} can draw, with its answer. Let it draw more than "
            f"{len(practice.bank(generator))} different ones, each worth {question.points}."
        )
    return _least_alike(pool, versions, _answers)


def _answers(item: Item) -> list[Hashable]:
    return [
        part.problem.answer if isinstance(part, Calculate) else tuple(option.right for option in part.options)
        for part in item.parts
    ]


def _least_alike(pool: list[Drawn], versions: int, answers_of: Callable[[Drawn], list[Hashable]]) -> list[Drawn]:
    """One for each version. Each repeats as few as it can of the answers that the earlier ones have, part by part."""
    left = list(pool)
    chosen: list[Drawn] = []
    used: Counter[tuple[int, Hashable]] = Counter()
    while left and len(chosen) < versions:
        best = min(left, key=lambda drawn: sum(used[answer] for answer in enumerate(answers_of(drawn))))
        used.update(enumerate(answers_of(best)))
        left.remove(best)
        chosen.append(best)
    return list(islice(cycle(chosen), versions))


def _names(questions: list[Question], asked: list[int], request: Request) -> tuple[str, str]:
    """The name of the files, and the title."""
    if request.name:
        return request.name, request.name.replace("-", " ")
    chapters = sorted({*asked, *(question.chapter for question in questions if question.chapter is not None)})
    if not chapters:
        raise ValueError("These questions belong to no chapter, so give the sheet a name with --name.")
    name = _runs(chapters).replace(", ", "_") + ("-exam" if request.paper else "")
    title = f"chapter{'s' if len(chapters) > 1 else ''} {_runs(chapters)}"
    return (f"questions-{name}", f"questions from {title}") if request.questions else (f"chapters-{name}", title)


def _runs(chapters: list[int]) -> str:
    """As in "2, 6-8"."""
    firsts = [chapter for chapter in chapters if chapter - 1 not in chapters]
    lasts = [chapter for chapter in chapters if chapter + 1 not in chapters]
    return ", ".join(str(a) if a == b else f"{a}-{b}" for a, b in zip(firsts, lasts, strict=True))
