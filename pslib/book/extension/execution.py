"""Run the notebooks before Sphinx reads them, and hand it each one with its fresh outputs and their files."""

import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.util import logging

from ...teaching.audience import FRAMES_URL
from .. import notebooks, project, runner
from .cache import Cache

logger = logging.getLogger(__name__)


def setup(app: Sphinx) -> None:
    app.add_config_value("pslib_book", "", "")  # the student edition, built from a copy, names the book's folder
    built = Path(app.doctreedir).parent  # before freshness.py moves Sphinx into a folder of its own
    app.connect("env-before-read-docs", lambda app, env, docnames: _run_notebooks(app, built))
    app.connect("html-page-context", _point_at_the_frames, priority=900)


def _run_notebooks(app: Sphinx, built: Path) -> None:
    project.anchor_data_folder()
    book = Path(app.config.pslib_book or app.srcdir)
    cache = Cache((book / "_build" if app.config.pslib_book else built) / project.CACHE, book)
    pages = {name: Path(app.env.doc2path(name)) for name in sorted(app.env.found_docs)}
    paths = {name: path for name, path in pages.items() if path.suffix == ".ipynb"}
    jobs = []
    for path in paths.values():
        with suppress(ValueError):  # hand_over reports it
            jobs.append(_job(app, path, notebooks.read(path)))
    cache.run(filter(None, jobs))

    def hand_over(app: Sphinx, docname: str, source: list[str]) -> None:
        """A notebook whose code was saved again in the meantime runs again here."""
        if docname not in paths:
            return
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(f"# {docname}")])
        try:
            notebook = notebooks.parse(source[0], paths[docname])
            if job := _job(app, paths[docname], notebook):
                shutil.copytree(cache.fill(job), Path(app.outdir, "_frames"), dirs_exist_ok=True)
            _warn_of_stderr(app, docname, notebook)
        except ValueError as error:
            logger.warning("%s", error, location=docname)
        runner.drop_widgets(notebook)
        notebook.metadata.setdefault("language_info", {"name": "python", "pygments_lexer": "ipython3"})
        # The runner joins streams too, and myst-nb's way takes minutes on a very long line.
        notebook.metadata.setdefault("mystnb", {}).update(execution_mode="off", merge_streams=False)
        source[0] = nbformat.writes(notebook)

    app.connect("source-read", hand_over, priority=900)  # last, so that other handlers can change what runs


def _job(app: Sphinx, path: Path, notebook: NotebookNode) -> runner.Job | None:
    """Follow the ``execute`` section of _config.yml, and the notebook's own ``mystnb`` settings over that."""

    def setting(name: str) -> Any:
        return notebook.metadata.get("mystnb", {}).get(f"execution_{name}", app.config[f"nb_execution_{name}"])

    if setting("mode") == "off" or any(map(path.match, setting("excludepatterns"))):
        return None
    path = Path(app.config.pslib_book or app.srcdir, path.relative_to(app.srcdir))  # where the files that it reads are
    return runner.Job(path, notebook, timeout=setting("timeout"), allow_errors=setting("allow_errors"))


def _warn_of_stderr(app: Sphinx, docname: str, notebook: NotebookNode) -> None:
    """myst-nb warns of it too, but does not say what was written."""
    if app.config.nb_output_stderr in ("show", "remove"):
        return
    for number, cell in enumerate(notebook.cells, 1):
        for output in cell.get("outputs", []):
            if output.get("name") == "stderr" and "remove-stderr" not in cell.metadata.get("tags", []):
                logger.warning("Cell %d wrote to stderr: %.2000s", number, output.text.strip(), location=docname)


def _point_at_the_frames(app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object) -> None:
    if "body" in context:
        context["body"] = context["body"].replace(FRAMES_URL, context["pathto"]("_frames", resource=True) + "/")
