"""Links to a section of a notebook, which work both in JupyterLab and on the site.

JupyterLab can scroll to a cell, but not to a MyST heading. So a cell that starts with a heading takes the heading's
slug as its id, and a link reads ``02-svm-dual.ipynb#cell-id=the-bias``. The site links to that cell's heading.
"""

import json
import re
import unicodedata
from contextlib import suppress
from functools import cache
from pathlib import Path

from nbformat import NotebookNode


def slug(source: str) -> str:
    """MyST's name for the section that a Markdown cell starts, or nothing if it starts none."""
    heading = re.match(r"#{2,3} +(.+)", source)
    return re.sub(r"[^\w -]", "", heading[1].strip().lower()).replace(" ", "-") if heading else ""


def name_cells(notebook: NotebookNode) -> None:
    """Give each cell that starts a section its slug as an id, if that is free. An id is at most 64 ASCII characters."""
    for cell in notebook.cells:
        if "id" in cell and cell.cell_type == "markdown":
            name = unicodedata.normalize("NFKD", slug(cell.source)).encode("ascii", "ignore").decode()[:64]
            if name and all(other.get("id") != name for other in notebook.cells):
                cell.id = name


def for_the_site(source: str, folder: Path) -> str:
    """Point each link to a cell at that cell's heading."""

    @cache
    def cells_of(page: str) -> dict[str | None, str]:
        return {cell.get("id"): "".join(cell["source"]) for cell in json.loads((folder / page).read_bytes())["cells"]}

    def heading(link: re.Match) -> str:
        with suppress(OSError, ValueError, KeyError):  # Sphinx reports a missing or damaged page, or cell
            return f"{link[1]}#{slug(cells_of(link[1])[link[2]]) or link[2]}"
        return f"{link[1]}#{link[2]}"

    # A match starts only where a name does. Otherwise the time is quadratic in the length of each stored picture.
    link = re.compile(r"(?<![\w./-])([\w./-]++)(?<=\.ipynb)#cell-id=([\w-]+)")
    return "\n".join(link.sub(heading, line) if "#cell-id=" in line else line for line in source.split("\n"))
