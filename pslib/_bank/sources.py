"""Read the files in which a book keeps its questions: YAML, and its own Python."""

import sys
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType
from typing import Any

import yaml

from .question import Origin


class _Loader(yaml.BaseLoader):
    """It keeps every value as text. It refuses a repeated key, where YAML would drop the first without a word."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict:
        keys = [key.value for key, _ in node.value]
        for position, (key, _) in enumerate(node.value):
            if key.value in keys[:position]:
                raise ValueError(f"Line {key.start_mark.line + 1} repeats the key {key.value!r}. Join the two entries.")
        return super().construct_mapping(node, deep)


@lru_cache(64)
def _parsed(content: bytes) -> object:
    """Parsing is slow, and each chapter's questions are sought in every file. Nothing may change the result."""
    return yaml.load(content, _Loader)


def entries(path: Path, name: str) -> dict[str, Any]:
    """The entries of a YAML file, which messages call ``name``."""
    with Origin(name).blamed():
        try:
            return mapping(_parsed(path.read_bytes()))
        except yaml.reader.ReaderError as fault:
            raise ValueError(f"It is not plain text ({fault.reason}). Save it as UTF-8.") from None


def mapping(value: object) -> dict[str, Any]:
    if value and not isinstance(value, dict):
        raise ValueError("It should be made of lines such as `name: value`.")
    return value if isinstance(value, dict) else {}


def fields(entry: object, required: Iterable[str] = (), optional: Iterable[str] = ()) -> dict[str, Any]:
    found, known = mapping(entry), [*required, *optional]
    for name in found:
        if name not in known:
            raise ValueError(f"It cannot have {name!r}. It can have {', '.join(known)}.")
    for name in required:
        if not found.get(name):
            raise ValueError(f"It needs {name!r}.")
    return found


def text(value: object, name: str) -> str:
    if not isinstance(value, str):
        raise ValueError(f"{name} should be text. Put it in quotes if it holds a colon, or starts with a bracket.")
    return value


def names(value: object, name: str) -> frozenset[str]:
    if not isinstance(value, list) or not all(isinstance(each, str) for each in value):
        raise ValueError(f"{name} should be a list, such as [one, another].")
    return frozenset(value)


def python(chapters: Path, name: str) -> str:
    """The text of one of the book's own modules."""
    if not (chapters / f"{name}.py").is_file():
        raise ValueError(f"There is no file chapters/{name}.py.")
    try:
        return decode_source((chapters / f"{name}.py").read_bytes())
    except (SyntaxError, UnicodeError):
        raise ValueError(f"chapters/{name}.py is not saved as UTF-8.") from None


def module(chapters: Path, name: str) -> ModuleType:
    """Run ``name.py`` afresh, so that an edit counts at once, and so that two books can each have one of that name."""
    made = ModuleType(f"pslib_own_{name}")
    made.__file__ = str(chapters / f"{name}.py")
    sys.modules[made.__name__] = made  # where dataclasses looks for it
    exec(compile(python(chapters, name), f"chapters/{name}.py", "exec"), vars(made))
    return made


def nearest(name: str, known: Iterable[str]) -> str:
    """A sentence to follow the news that ``name`` is unknown."""
    return "".join(f" Did you mean {match}?" for match in get_close_matches(name, list(known), n=1))
