"""The notebooks that the site hands out, in places that know nothing of the book."""

import os
import re
import shutil
import subprocess
import venv
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

import pslib
from pslib.book import files, notebooks, portable, sections

ROOT = Path(__file__).parents[2]
NOTEBOOKS = sorted(path.name for path in ROOT.glob("chapters/*.ipynb"))


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_download_reads_properly_without_myst(site, name):
    copy = nbformat.read(site / "_sources/chapters" / name, 4)
    nbformat.validate(copy)
    text = notebooks.prose(site / "_sources/chapters" / name)
    assert not re.search(r":::|\{eq\}|:class:|cell-id|\$\$ \(|\]\([\w-]+\.(md|ipynb)", text)
    for cell in copy.cells:
        if "solution" in cell.metadata.get("tags", []):
            page = BeautifulSoup(MarkdownIt().render(cell.source), "html.parser")
            assert [tag.name for tag in page.find_all(recursive=False)] == ["details"]
    on_site = (site / "chapters" / name).with_suffix(".html").read_text("utf-8")
    assert re.findall(r"\\qquad(\([\d.]+\))\$\$", text) == re.findall('<span class="eqno">([^<]+)', on_site)


def test_boxes_equations_and_links():
    source = (
        "$$a$$ and $$b$$ (first)\n\n::::{admonition} The question\n:class: note\nSee {eq}`first` and "
        "[the bias](02-svm.ipynb#cell-id=the-bias).\n\n:::{dropdown} Hint\nAdd.\n:::\n::::"
    )
    notebook = new_notebook(cells=[new_markdown_cell(source)])
    portable.convert(notebook, "3.", "https://example.org/book/chapters/03.html")
    assert notebook.cells[0].source.splitlines() == [
        r"$$a$$ and $$b\qquad(3.1)$$",
        "",
        "> **The question**",
        "> ",
        "> See (3.1) and [the bias](https://example.org/book/chapters/02-svm.html#the-bias).",
        "> ",
        "> <details>",
        "> <summary><b>Hint</b></summary>",
        "> ",
        "> Add.",
        "> ",
        "> </details>",
    ]


def test_cells_take_the_names_of_their_sections():
    headings = ["## The prior's mode (MIT 2-2)", "## The prior's mode (MIT 2-2)", "### Schölkopf 2002"]
    cells = [new_markdown_cell(text, id=f"c{i}") for i, text in enumerate(headings)]
    notebook = new_notebook(cells=[*cells, new_code_cell("## A comment", id="code")])
    sections.name_cells(notebook)
    assert [cell.id for cell in notebook.cells] == ["the-priors-mode-mit-2-2", "c1", "scholkopf-2002", "code"]


def test_every_link_to_a_section_names_a_cell_that_jupyter_can_find():
    anchors = {name: [f"cell-id={c.id}" for c in notebooks.read(ROOT / "chapters" / name).cells] for name in NOTEBOOKS}
    for path in [*ROOT.glob("chapters/*.ipynb"), *ROOT.glob("chapters/*.md")]:
        for target, fragment in re.findall(r"\]\(([\w.-]*)#([^)]+)\)", notebooks.prose(path)):
            assert target.endswith(".ipynb"), f"{path.name}: JupyterLab cannot open {target}#{fragment} at that place"
            assert fragment in anchors[target]


def test_the_first_cell_installs_the_book_and_leaves_the_hosts_jupyter_alone(tmp_path):
    """This test downloads packages. The host has an old kernel and old widgets, as Colab does."""
    if not shutil.which("git"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("git is not installed")
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment["PIP_NO_COMPILE"] = "0"  # pip reads this as "do not compile", which saves most of the time

    def run(*command, cwd=tmp_path):
        return subprocess.run(command, cwd=cwd, env=environment, check=True, stdout=subprocess.PIPE, text=True).stdout

    repository = tmp_path / "repository"
    for name in "pslib", "chapters", "data":
        shutil.copytree(ROOT / name, repository / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in "pyproject.toml", "README.md", "LICENSE", "_config.yml", "_toc.yml":
        shutil.copy(ROOT / name, repository)
    identity = "-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"
    for step in ["init", "-q", "-b", "main"], ["add", "."], ["commit", "-qm", "Add the book"]:
        run("git", *identity, *step, cwd=repository)

    venv.create(tmp_path / "host", with_pip=True)
    python = tmp_path / "host" / ("Scripts" if os.name == "nt" else "bin") / "python"
    run(python, "-m", "pip", "install", "--quiet", "ipykernel==6.17.1", "ipywidgets==8.0.7")
    before = set(run(python, "-m", "pip", "freeze").splitlines())
    stranger = tmp_path / "stranger"  # another package of the same name, as there is on PyPI
    files.write(stranger / "pslib/__init__.py", b"")
    files.write(stranger / "pyproject.toml", f'[project]\nname = "pslib"\nversion = "{pslib.__version__}"'.encode())
    run(python, "-m", "pip", "install", "--quiet", stranger)

    chapter = notebooks.read(ROOT / "chapters/02-svm-dual.ipynb")
    portable.convert(chapter, install=portable.install_cell(f"git+{repository.as_uri()}@main"))
    install, *rest = (cell.source for cell in chapter.cells if cell.cell_type == "code")
    (tmp_path / "chapter.ipy").write_text(
        "\n\n".join(["import pslib", install, *rest, "print('reached the end')"]), "utf-8"
    )
    assert "reached the end" in run(python, "-m", "IPython", "chapter.ipy")
    after = set(run(python, "-m", "pip", "freeze").splitlines())
    assert before <= after and not any(line.lower().startswith(("jupyterlab==", "sphinx")) for line in after)
