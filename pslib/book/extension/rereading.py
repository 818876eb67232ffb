"""Let Sphinx read again only the pages that have changed. It still writes every page, on every build.

Sphinx itself goes by the dates of files, which miss a new output and a file put back from a copy.
This module goes by their contents.
"""

import logging
import sys
from datetime import date
from hashlib import sha256
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.logging import suppress_logging

from ..._paths import PACKAGE
from .. import project
from . import reads

AS_READ = "pslib_as_read"  # in the metadata of each page


def setup(app: Sphinx) -> None:
    app.connect("env-before-read-docs", _add_changed_pages, priority=900)  # once the notebooks have run
    app.connect("source-read", _note_source, priority=999)
    app.connect("doctree-read", _note_page, priority=999)  # once Sphinx knows which files the page takes in


def circumstances(app: Sphinx) -> str:
    """A digest of all that may bear on how any page is read. If it changes, nothing is kept."""
    book = Path(app.srcdir)
    names = project.sources(book)
    paths = [book / name for name in names if name.suffix not in project.PAGES]
    paths += [PACKAGE / name for name in project.contents(PACKAGE)]
    paths += [Path(extension.module.__file__) for extension in app.extensions.values()]
    installed = [record for folder in sys.path for record in sorted(Path(folder).glob("*.dist-info"))]
    contents = [(path, reads.state(str(path), listed=False)) for path in paths]
    return _digest([sys.version, date.today(), app.config.overrides, names, installed, contents])  # a page may be dated


def _digest(parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()


def _note_source(app: Sphinx, docname: str, source: list[str]) -> None:
    """By now a notebook has its fresh outputs."""
    app.env.temp_data[AS_READ] = sha256(source[0].encode()).hexdigest()


def _state(app: Sphinx) -> str:
    """Of the page in hand, and of the files that it takes in, such as a picture or a module that it documents."""
    names = sorted(app.env.dependencies.get(app.env.docname, ()))
    contents = [reads.state(str(app.srcdir / name), listed=False) for name in names]
    return _digest([app.builder.name, app.env.temp_data.get(AS_READ), contents])


def _note_page(app: Sphinx, doctree: object) -> None:
    app.env.metadata[app.env.docname][AS_READ] = _state(app)


def _add_changed_pages(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    docnames[:] = [name for name in sorted(env.found_docs) if name in docnames or _has_changed(app, name)]


def _has_changed(app: Sphinx, docname: str) -> bool:
    """Begin to read a page, as far as its text. A page that warns is read in full, and gives its warning then."""
    app.env.prepare_settings(docname)
    text = Path(app.env.doc2path(docname)).read_text(app.config.source_encoding, errors="replace")
    with suppress_logging() as held:
        app.emit("source-read", docname, [text])
    state = _state(app)
    app.env.temp_data.clear()
    has_warned = any(record.levelno >= logging.WARNING for record in held.buffer)
    return has_warned or state != app.env.metadata[docname].get(AS_READ)
