"""Write every site from nothing, in a draft that takes the last site's place only if nothing went wrong."""

import atexit
import logging
import shutil
from contextlib import suppress
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError
from sphinx.util.logging import NAMESPACE, is_suppressed_warning

from .. import files
from . import rereading

KEPT = ".pages"  # in _build. It has a folder for each kind of site, which holds a workshop.
SEAL = "sealed"  # the file that a successful build leaves in its workshop, with the circumstances of that build


class _Warnings(logging.Handler):
    """Counts the warnings that fail a build. Sphinx reports its own count only when it is too late to keep the site."""

    def __init__(self, app: Sphinx) -> None:
        super().__init__(logging.WARNING)
        self.app = app
        self.count = 0

    def emit(self, record: logging.LogRecord) -> None:
        kind = getattr(record, "type", ""), getattr(record, "subtype", "")
        if not is_suppressed_warning(*kind, self.app.config.suppress_warnings):
            self.count += 1


class _Workshop:
    """The folder in which Sphinx keeps what it has read, and writes its draft.

    It is the last build's, if that succeeded in the same circumstances. Otherwise it is new and empty.
    """

    def __init__(self, shelf: Path, circumstances: str) -> None:
        self.folder, self.circumstances = files.beside(shelf / "workshop"), circumstances
        for seal in shelf.glob(f"*/{SEAL}"):
            with suppress(FileNotFoundError):  # of two builds at once, only one can break a seal
                is_fit = seal.read_text("utf-8") == circumstances
                seal.unlink()
                if is_fit:
                    self.folder = seal.parent
                    break
                shutil.rmtree(seal.parent)
        atexit.register(self._throw_away)

    def hand_on(self) -> None:
        atexit.unregister(self._throw_away)
        files.write(self.folder / SEAL, self.circumstances.encode())

    def _throw_away(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)


def setup(app: Sphinx) -> None:
    app.keep_going = True  # as with -W --keep-going: report every warning, then fail
    warnings = _Warnings(app)
    logging.getLogger(NAMESPACE).addHandler(warnings)
    rereading.setup(app)
    shelf = Path(app.doctreedir).with_name(KEPT) / app.outdir.name

    def move_in(app: Sphinx, config: Config) -> None:
        workshop = _Workshop(shelf, rereading.circumstances(app))
        app.doctreedir = type(app.doctreedir)(workshop.folder)
        app.connect("builder-inited", lambda app: _write_to_a_draft(app, workshop, warnings), priority=0)

    app.connect("config-inited", move_in, priority=0)


def _write_to_a_draft(app: Sphinx, workshop: _Workshop, warnings: _Warnings) -> None:
    if app.builder.format != "html":
        return
    site = app.outdir
    is_ours = "_build" in site.parts or (site / ".buildinfo").exists() or not any(site.glob("[!.]*"))
    if not is_ours or (site / ".git").exists():
        raise ConfigError(f"A build replaces all of {site}, which holds other work. Move that, or build elsewhere.")
    app.outdir = app.builder.outdir = app.doctreedir / ".site"
    app.outdir.mkdir()

    def swap(app: Sphinx, error: Exception | None) -> None:
        draft, app.outdir = app.outdir, site
        if error is None and not warnings.count:
            files.replace_folder(Path(site), Path(draft))
            shutil.rmtree(draft)
            workshop.hand_on()

    app.connect("build-finished", swap, priority=999)
