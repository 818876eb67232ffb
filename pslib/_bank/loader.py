"""Read every question of a book. docs/writing.md gives the form of each kind."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import Any

import yaml
from docutils.nodes import make_id

from .. import check, practice
from .._marking import derivation
from .._marking.derivation import Derivation
from .._marking.item import ItemKind
from .._marking.problem import Kind
from .._paths import ROOT
from . import extracts, items, pages, sources, stubs
from .pages import Heading, Page
from .question import Code, Items, Notation, Number, Origin, Question, Written

NUMBER_POINTS, CODE_POINTS = 2, 4
GOING_FURTHER = "going-further"  # the id of that heading's cell
INDEX, EXAM, NOTATION = "chapters/revision.yml", "chapters/exam.yml", "chapters/notation.yml"
LISTS = "scheme", "tests"  # among a written question's fields


@dataclass(frozen=True)
class _Entry:
    """What revision.yml says of a problem or a checker."""

    section: str = ""
    points: int = 0
    tests: frozenset[str] = frozenset()


def problem_id(generator: Kind) -> str:
    is_stock = any(generator in kinds for kinds in practice.KINDS.values())
    return f"{'problems' if is_stock else 'own-problems'}/{generator.__name__}"


class Bank:
    """The questions of the book that holds the folder ``start``.

    Each kind is read when it is first wanted. So a chapter that shows its problems opens no other notebook, and a build
    need not run it again when another changes.

    Args:
        start: By default, the current folder. Outside any book, the bank is that of the book that comes with pslib.
        left_out: Whether to read the chapters that _toc.yml leaves out, as a teacher who sets homework would wish.
    """

    def __init__(self, start: Path | None = None, *, left_out: bool = False) -> None:
        self.root = pages.book_at((start or Path.cwd()).absolute())
        self.folder = self.root / "chapters"
        self._left_out = left_out

    @cached_property
    def questions(self) -> list[Question]:
        found: list[Question] = [*self.numbers, *self.items, *self.derivations, *self.exercises, *self.written]
        first: dict[str, Question] = {}
        for question in found:
            with question.origin.blamed():
                if (other := first.setdefault(question.id, question)) is not question:
                    raise ValueError(f"Its name, {question.id}, is also that of {other.origin.entry}. Change one.")
        return found

    def practice_of(self, chapter: int) -> list[Question]:
        """What a chapter offers under Practice."""
        return self._practice_among(self.items_of(chapter), chapter)

    def _practice_among(self, items: list[Question[Items]], chapter: int) -> list[Question]:
        offered: list[Question] = [*self.numbers, *(question for question in items if question.content.in_practice)]
        return [question for question in offered if question.chapter == chapter]

    def matching(self, name: str) -> list[Question]:
        """The questions whose id is ``name``, or ends in it after a slash."""
        return [question for question in self.questions if f"/{question.id}".endswith(f"/{name}")]

    def named(self, name: str) -> Question:
        found = self.matching(name)
        if len(found) > 1:
            raise ValueError(f"{name!r} could be {' or '.join(question.id for question in found)}. Give more of it.")
        if not found:
            known = [each for question in self.questions for each in (question.id, question.id.rpartition("/")[2])]
            raise ValueError(
                f"There is no question {name[:80]!r}.{sources.nearest(name[:80], known)} See: pslib questions"
            )
        return found[0]

    # The kinds

    @cached_property
    def numbers(self) -> list[Question[Number]]:
        """pslib's problems, and then those of the book's own that revision.yml names as ``module.function``."""
        entries = self._index["problems"]
        stock = {kind.__name__: (chapter, kind) for chapter, kinds in practice.KINDS.items() for kind in kinds}
        found = []
        for name in stock | entries:
            entry, origin = entries.get(name, _Entry()), Origin(INDEX, name)
            with origin.blamed():
                chapter: int | None
                if name in stock:
                    chapter, generator = stock[name]
                    number = Number(generator)
                else:
                    chapter, number = pages.chapter_of(entry.section), self._own_number(name, list(stock))
                title, points = practice.first(number.generator).title, entry.points or NUMBER_POINTS
                key = problem_id(number.generator)
                found.append(Question(key, title, chapter, entry.section, points, origin, number, entry.tests))
        return found

    def _own_number(self, name: str, stock: list[str]) -> Number:
        module, dot, function = name.partition(".")
        if not dot:
            advice = f"For one of your own, in chapters/mine.py, write mine.{name}."
            raise ValueError(f"pslib has no such problem.{sources.nearest(name, stock)} {advice}")
        return Number(self.own(module, function), module)

    def own(self, module: str, name: str) -> Any:
        """A generator or a checker from one of the book's own modules."""
        names = vars(sources.module(self.folder, module))
        if not callable(names.get(name)):
            raise ValueError(f"chapters/{module}.py has no function {name}.{sources.nearest(name, names)}")
        return names[name]

    @cached_property
    def items(self) -> list[Question[Items]]:
        return self.items_of(None)

    def items_of(self, chapter: int | None) -> list[Question[Items]]:
        """The entries in questions/ for one chapter, or for all. Each is drawn once, to count its points."""
        found = []
        for file, key, section, entry in extracts.take(item_entries, str(self.folder), chapter):
            with (origin := Origin(file, key)).blamed():
                content = items.parse(entry, self._item_generator)
                title, points = sources.text(entry["title"], "Its title"), practice.first(content.generator).points
                tests = _tests(entry)
            own_chapter = pages.chapter_of(section)
            found.append(Question(f"questions/{key}", title, own_chapter, section, points, origin, content, tests))
        return found

    def _item_generator(self, form: str, name: str) -> ItemKind:
        module, _, function = name.partition(".")
        if (self.folder / f"{module}.py").is_file():
            return self.own(module, function)
        return items.stock_generator(form, module, function)

    @cached_property
    def derivations(self) -> list[Question[Derivation]]:
        """The entries in steps/ that have a section, or that a page shows. A prediction has neither."""
        found = []
        # A page may show one of pslib's derivations, if the book has no file of that name.
        files = {path.stem: path for folder in (derivation.FOLDER, self.folder / "steps") for path in _yaml_in(folder)}
        for stem, path in files.items():
            is_own = path.is_relative_to(self.folder)
            if not is_own and not any(name.startswith(f"steps/{stem}/") for name in self._places):
                continue
            file = f"chapters/steps/{path.name}"
            for key, entry in sources.entries(path, file).items():
                name, origin = f"steps/{stem}/{key}", Origin(file, key)
                with origin.blamed():
                    proof = derivation.parse(entry)
                    section = sources.text(proof.section, "Its section")
                    tests = _tests(entry)
                shown_on = [heading.page for heading in self._places.get(name, [])]
                if shown_on or (section and is_own):
                    chapter = _first_chapter(section, *shown_on)
                    title = proof.title or key
                    found.append(Question(name, title, chapter, section, len(proof.steps), origin, proof, tests))
        return found

    @cached_property
    def exercises(self) -> list[Question[Code]]:
        return [question for page in self.pages.values() for question in self._exercises_on(page)]

    def _exercises_on(self, page: Page) -> Iterator[Question[Code]]:
        earlier: list[stubs.Stub] = []
        for position, cell in enumerate(page.cells):
            stub = stubs.read_stub(cell.source, self.folder) if "exercise" in pages.tags(cell) else None
            if not stub:
                continue
            above = page.cells[position - 1]
            has_statement = position and above.cell_type == "markdown" and "solution" not in pages.tags(above)
            title, statement = stubs.read_statement(above.source) if has_statement else ("", "")
            below = takewhile(lambda cell: "exercise" not in pages.tags(cell), page.cells[position + 1 :])
            solutions = (stubs.read_solution(cell.source, stub) for cell in below if "solution" in pages.tags(cell))
            entry = self._index["exercises"].get(f"{stub.module}.{stub.checker}".lstrip("."), _Entry())
            key = stub.key(f"chapters/{page.name}", earlier)
            earlier.append(stub)
            yield Question(
                id=f"exercises/{key}".removesuffix("/0"),
                title=title or stub.function,
                chapter=_first_chapter(page.name, entry.section),
                section=entry.section,
                points=entry.points or CODE_POINTS,
                origin=Origin(f"chapters/{page.name}.ipynb", f"cell {position + 1} ({stub.function})"),
                content=Code(page.name, position, key, stub, statement, next(filter(None, solutions), None)),
                tests=entry.tests,
            )

    @cached_property
    def written(self) -> list[Question[Written]]:
        found = []
        for chapter, entries in sources.entries(self._file(EXAM), EXAM).items():
            with Origin(EXAM, repr(chapter)).blamed():
                if not chapter.isdecimal() or not isinstance(entries or [], list):
                    raise ValueError("It should be a chapter's number, with a list of questions under it.")
            for count, entry in enumerate(entries, 1):
                found.append(_written(entry, int(chapter), Origin(EXAM, f"question {count} of chapter {chapter}")))
        return found

    @cached_property
    def _index(self) -> dict[str, dict[str, _Entry]]:
        index: dict[str, dict[str, _Entry]] = {"problems": {}, "exercises": {}}
        with Origin(INDEX).blamed():
            for part, entries in sources.fields(sources.entries(self._file(INDEX), INDEX), optional=index).items():
                for name, entry in sources.mapping(entries).items():
                    with Origin(INDEX, name).blamed():
                        index[part][name] = _entry(entry)
        return index

    @cached_property
    def notation(self) -> list[Notation]:
        found = []
        for topic, entry in sources.entries(self._file(NOTATION), NOTATION).items():
            with Origin(NOTATION, topic).blamed():
                fields = sources.fields(entry, required=["chapters", "text"])
                chapters = sources.names(fields["chapters"], "Its chapters")
                if not all(map(str.isdecimal, chapters)):
                    raise ValueError("Its chapters should be numbers, such as [2, 3].")
                found.append(Notation(topic, frozenset(map(int, chapters)), sources.text(fields["text"], "Its text")))
        return found

    @cached_property
    def title(self) -> str:
        """The book's."""
        with Origin("_config.yml").blamed():
            return str(sources.mapping(yaml.safe_load(self._file("_config.yml").read_bytes())).get("title") or "")

    def _file(self, name: str) -> Path:
        """A book without such a file has pslib's."""
        return self.root / name if (self.root / name).is_file() else ROOT / name

    # Where they are in the book

    @cached_property
    def pages(self) -> dict[str, Page]:
        return pages.read(self.root, left_out=self._left_out)

    def section_of(self, question: Question) -> Heading | None:
        """The section that teaches a question. Failing that, it is the one in which a page sets it."""
        return self._heading(question.section) or next(iter(self.places_of(question)), None)

    def _heading(self, link: str) -> Heading | None:
        page, _, name = link.partition(pages.TO_A_CELL)
        return self.pages[page].heading_named(name) if page in self.pages else None

    def is_on_main_path(self, question: Question) -> bool:
        """Whether the section that teaches it is in this book, and comes before its chapter's Going further."""
        section = self.section_of(question)
        if not section:
            return False
        headings = [heading for _, heading in self.pages[section.page].headings]
        main_path = takewhile(lambda heading: heading.cell != GOING_FURTHER, headings)
        return section in main_path or section not in headings

    def goes_further(self, question: Question) -> bool:
        """Whether only a chapter's Going further teaches it."""
        return bool(self.section_of(question)) and not self.is_on_main_path(question)

    def places_of(self, question: Question) -> list[Heading]:
        """The sections in which pages set a question."""
        if isinstance(code := question.content, Code):
            return [self.pages[code.page].heading_above(code.cell)]
        return self._places.get(question.id, [])

    @cached_property
    def _places(self) -> dict[str, list[Heading]]:
        places = defaultdict(list)
        for page in self.pages.values():
            for position, cell in enumerate(page.cells):
                for call in stubs.calls(cell.source) if cell.cell_type == "code" and ".show" in cell.source else []:
                    for name in self._shown_by(call):
                        places[name].append(page.heading_above(position))
        return dict(places)

    def _shown_by(self, call: ast.Call) -> list[str]:
        match ast.unparse(call.func), call.args:
            case "steps.show", [ast.Constant(str(name)), *_]:
                return [f"steps/{name}"]
            case "practice.show", [ast.Constant(int(chapter))]:
                return [question.id for question in self._practice_among(self.items, chapter)]
            case "practice.show", [shown]:
                generators = shown.elts if isinstance(shown, ast.List) else [shown]
                return [f"own-problems/{ast.unparse(generator).rpartition('.')[2]}" for generator in generators]
        return []

    # Mistakes that no one question shows

    def check_links(self) -> None:
        """Every section must be there, and every entry of revision.yml must be about something."""
        linked: list[Question] = [*self.items, *self.derivations, *self.written]
        links = [(question.origin, question.section) for question in linked]
        links += [(Origin(INDEX, name), entry.section) for part in self._index.values() for name, entry in part.items()]
        for origin, link in links:
            if link and (self.root / origin.file).is_file():  # a file of pslib's may be newer than the book
                with origin.blamed():
                    self._check_link(link)
        for name in self._index["exercises"]:
            with Origin(INDEX, name).blamed():
                module, dot, checker = name.partition(".")
                if dot:
                    self.own(module, checker)
                elif name not in check.__all__:
                    advice = f"For one of your own, in chapters/mine.py, write mine.{name}."
                    raise ValueError(f"pslib has no such checker.{sources.nearest(name, check.__all__)} {advice}")

    def _check_link(self, link: str) -> None:
        page, to_a_cell, name = link.partition(pages.TO_A_CELL)
        if not to_a_cell:
            raise ValueError(f"Its section is {link!r}. Write it like 09-dirichlet.ipynb#cell-id=one-coin-first.")
        if page not in self.pages:  # an edition may leave out a page, or delete one of pslib's
            if not any((book / f"chapters/{page}.ipynb").is_file() for book in (self.root, ROOT)):
                raise ValueError(f"There is no page {page}.ipynb.{sources.nearest(page, self.pages)}")
        elif not self._heading(link):
            names = [make_id(heading.words) for _, heading in self.pages[page].headings]
            raise ValueError(f"{page}.ipynb has no section {name!r}.{sources.nearest(name, names)}")


def item_entries(chapters: str, chapter: int | None) -> list[tuple[str, str, str, dict[str, object]]]:
    """The file, the key, the section and the fields of each entry in questions/, for one chapter or for all."""
    found = []
    for path in _yaml_in(Path(chapters, "questions")):
        file = f"chapters/questions/{path.name}"
        for key, entry in sources.entries(path, file).items():
            with Origin(file, key).blamed():
                section = sources.text(sources.mapping(entry).get("section", ""), "Its section")
            if chapter in (None, pages.chapter_of(section)):
                found.append((file, key, section, entry))
    return found


def _yaml_in(folder: Path) -> list[Path]:
    return sorted(folder.glob("[!.]*.yml"))


def _first_chapter(*links: str) -> int | None:
    return next((chapter for chapter in map(pages.chapter_of, links) if chapter is not None), None)


def _tests(entry: object) -> frozenset[str]:
    return sources.names(sources.mapping(entry).get("tests", []), "Its `tests`")


def _entry(entry: object) -> _Entry:
    """A link to a section, or else fields."""
    if isinstance(entry, str):
        return _Entry(entry)
    fields = sources.fields(entry, optional=["section", "points", "tests"])
    found = _Entry(sources.text(fields.get("section", ""), "Its section"), tests=_tests(fields))
    if "points" not in fields:
        return found
    points = sources.text(fields["points"], "Its points")
    if not (points.isdecimal() and 1 <= int(points) <= 100):
        raise ValueError(f"Its points should be a whole number from 1 to 100, and not {points!r}.")
    return replace(found, points=int(points))


def _written(entry: object, chapter: int, origin: Origin) -> Question[Written]:
    with origin.blamed():
        if isinstance(title := sources.mapping(entry).get("title"), str):
            origin = replace(origin, entry=f"{origin.entry} ({title})")
    with origin.blamed():
        fields = sources.fields(entry, required=["title", "ask", "scheme"], optional=["name", "section", "tests"])
        if not isinstance(fields["scheme"], list):
            raise ValueError("Its scheme should be a list, with a dash before each line.")
        scheme = [sources.text(line, f"Line {count} of its scheme") for count, line in enumerate(fields["scheme"], 1)]
        texts = {name: sources.text(value, f"Its {name}") for name, value in fields.items() if name not in LISTS}
        tests = _tests(fields)
        name = texts.get("name") or make_id(texts["title"])
        if not name:
            raise ValueError("It needs a `name`, since its title has no Latin letters to make one from.")
    content = Written(texts["ask"], scheme)
    section = texts.get("section", "")
    return Question(f"exam/{name}", texts["title"], chapter, section, len(scheme), origin, content, tests)
