"""The ``pslib`` command."""

import argparse
import importlib.util
import os
import secrets
import signal
import subprocess
import sys
import time
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ... import __version__
from .. import files, project, startup

PORT = 8867  # always the same, because a browser saves a reader's code under the site's address
GET_NBGRADER = (
    'python -m pip install --prefer-binary nbgrader "jupyterlab<4.6"'  # or it moves JupyterLab past our bound
)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="pslib",
        description="Read, run and build Margins, Mixtures and Priors.",
        epilog="Start with: pslib init my-book; cd my-book; pslib serve. "
        "To use the course's own .mat files, set PSLIB_DATA to their folder.",
    )
    parser.add_argument("--version", action="version", version=f"pslib {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, action: Callable[[argparse.Namespace], int | None], purpose: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=purpose, description=f"{purpose[0].upper()}{purpose[1:]}.")
        added.set_defaults(action=action)
        return added

    init = command("init", _init, "lay out a working copy of the book, overwriting nothing")
    init.add_argument("folder", type=Path, metavar="DIR", help="where to put it")
    command("lab", _lab, "open the chapters in JupyterLab; further options, such as --no-browser, are passed to it")
    build = command("build", _build, "run the chapters and build the website in _build/html")
    build.add_argument("--student", action="store_true", help="leave out exercise solutions; builds _build/student")
    build.add_argument("--pdf", action="store_true", help="print a PDF into _build instead; needs Chromium or Chrome")
    serve = command("serve", _serve, "bring the website up to date, and open it from a server on this machine alone")
    serve.add_argument("--port", type=int, default=PORT, help=f"by default {PORT}; saved answers belong to one port")
    serve.add_argument("--student", action="store_true", help="serve the edition without exercise solutions")
    serve.add_argument("--no-browser", action="store_true", help="only print the address")
    refresh = command("refresh", _refresh, "run the chapters and store their outputs in the notebooks")
    refresh.add_argument("notebooks", nargs="*", type=Path, metavar="NOTEBOOK", help="by default, every chapter")
    report = command("report", _report, "turn a saved workbook into a page to hand in, without its hints")
    report.add_argument("notebook", type=Path, metavar="NOTEBOOK", help="the workbook, which is left as it is")
    report.add_argument("page", type=Path, nargs="?", metavar="PAGE", help="a new file; by default, NOTEBOOK as .html")
    questions = command("questions", _questions, "list the questions of the book that you are in, and check them")
    questions.add_argument("names", nargs="*", metavar="NAME", help="print these in full instead")
    questions.add_argument("--chapters", metavar="LIST", help="only these, such as 4, 1-3 or 2,6-8")
    sheet = command("sheet", _sheet, "write a homework sheet and its worked key, in nbgrader's format")
    sheet.add_argument("folder", type=Path, metavar="DIR", help="the course's folder; nothing in it is overwritten")
    sheet.add_argument("--chapters", metavar="LIST", help="draw questions from these, such as 4, 1-3 or 2,6-8")
    sheet.add_argument("--questions", nargs="+", default=[], metavar="NAME", help="set these; see pslib questions")
    sheet.add_argument("--name", default="", help="of the files, such as week-3; by default, it gives the chapters")
    sheet.add_argument("--seed", type=int, help="repeats a sheet; by default one is drawn, and noted in the key")
    sheet.add_argument("--versions", type=int, default=1, metavar="N", help="write N sheets with different numbers")
    sheet.add_argument("--paper", action="store_true", help="write an exam to print, and its marking scheme, instead")
    sheet.add_argument("--workbook", metavar="NAME", help="set a whole workbook instead, such as brown or mit")
    sheet.add_argument("--minutes", type=int, metavar="N", help="the exam's length; by default, 20 for each chapter")
    sheet.add_argument("--title", metavar="TEXT", help="the course's, for the exam's cover; by default, the book's")
    mark = command("mark", _mark, "mark a class with nbgrader; this runs the students' code with your permissions")
    mark.add_argument("folder", type=Path, metavar="DIR", help="the course's folder, which takes the results")
    mark.add_argument(
        "inbox",
        type=Path,
        nargs="?",
        metavar="INBOX",
        help="Canvas's or Moodle's zip, or a folder with an entry for each student; leave it out to take in your edits",
    )
    mark.add_argument("--gradebook", type=Path, metavar="CSV", help="Canvas's export, or Moodle's grading worksheet")
    mark.add_argument("--column", default="", metavar="TITLE", help="Canvas's assignment, if not named as the sheet is")
    mark.add_argument("--site", default=f"http://127.0.0.1:{PORT}", metavar="URL", help="the book's address, for links")
    mark.add_argument("--afresh", action="store_true", help="run unchanged work again too; your own changes are kept")
    upgrade = command("upgrade", _upgrade, "convert a pickle from an earlier version; use only files that you trust")
    upgrade.add_argument("old", type=Path, metavar="OLD", help="the pickle, which is left as it is")
    upgrade.add_argument("new", type=Path, metavar="NEW", help="a new file")
    return parser


# Each command imports what it alone needs, since Sphinx and the Jupyter client are slow to load.


def _init(options: argparse.Namespace) -> None:
    project.lay_out(options.folder)
    print(f"The book is in {options.folder}. Go there, and run: pslib serve to read it, or pslib lab to work in it")


def _lab(options: argparse.Namespace) -> int:
    root = project.enter(Path.cwd())
    if (root / "chapters/index.ipynb").is_file() and not any("default_url" in option for option in options.extra):
        options.extra.append("--LabApp.default_url=/lab/tree/index.ipynb")
    if not any("app_settings_dir" in option for option in options.extra):  # Markdown pages open rendered
        options.extra.append(f"--LabApp.app_settings_dir={Path(__file__).parents[1] / 'lab/settings'}")
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches the server too, and it asks before it stops
    server = subprocess.Popen([sys.executable, "-m", "jupyterlab", "chapters", *options.extra], cwd=root)
    signal.signal(signal.SIGTERM, lambda *_: server.terminate())
    return server.wait()


def _build(options: argparse.Namespace) -> None:
    from . import editions

    print(f"Built {editions.build(project.enter(Path.cwd()), student=options.student, pdf=options.pdf)}")


def _serve(options: argparse.Namespace) -> None:
    from . import editions, serving

    root = project.enter(Path.cwd())
    site = root / "_build" / ("student" if options.student else "html")
    with serving.served(site, options.port) as address:  # first, so that a busy port is found before the slow part
        editions.build(root, student=options.student)
        with suppress(KeyboardInterrupt):
            print(f"The book is at {address}/ until you press Ctrl-C.", flush=True)
            if not options.no_browser:
                webbrowser.open(f"{address}/")
            while True:
                time.sleep(60)


def _refresh(options: argparse.Namespace) -> None:
    from .. import notebooks

    root = project.enter(Path.cwd())
    if own := os.environ.get("PSLIB_DATA"):
        print(
            f"PSLIB_DATA is set, so this replaces the book's stored outputs with results on the data in {own}. "
            "To get the book's back, unset it and refresh again."
        )
    notebooks.refresh(*options.notebooks or sorted(root.glob("chapters/*.ipynb")))


def _report(options: argparse.Namespace) -> None:
    from . import report

    page = options.page or options.notebook.with_suffix(".html")
    made = report.write(options.notebook, page)
    if made.unfinished:
        print(
            "Unfinished in the saved notebook. If you did these, run all cells and save.", *made.unfinished, sep="\n  "
        )
    if made.lost:
        print("The page lacks these. Put them right, or hand them in beside it.", *made.lost, sep="\n  ")
        print(f"Wrote {page}.")
    else:
        print(f"Wrote {page}. Hand in that one file, or open it in a browser and print it.")


def _questions(options: argparse.Namespace) -> None:
    from ..._bank import Bank
    from ..homework import listing

    bank = Bank(left_out=True)
    print(listing.in_full(bank, options.names) if options.names else listing.table(bank, options.chapters))


def _workbook(options: argparse.Namespace) -> None:
    from ..._bank import Bank
    from ..homework import workbooks

    if options.chapters or options.questions or options.paper or options.versions != 1:
        raise ValueError("A workbook is set whole, in one version. Of the other options, it takes --name and --seed.")
    seed = secrets.randbits(96) if options.seed is None else options.seed
    sheet = workbooks.chosen(Bank(left_out=True), options.workbook, options.name, seed)
    files.write_new(workbooks.record(options.folder, sheet))
    for task in sheet.tasks:
        print(f"{task.points:3g}  {'by its check' if task.answer_is == 'code' else 'by you':12}  {task.title}")
    print(f"\n{sheet.name} is set in {options.folder}, for {sum(task.points for task in sheet.tasks):g} points.")
    print(f"Ask the class to do the book's page {sheet.workbook}, and to hand in its report.")


def _sheet(options: argparse.Namespace) -> None:
    if not options.paper and (options.minutes is not None or options.title is not None):
        raise ValueError("--minutes and --title are for an exam, so add --paper.")
    if options.workbook:
        return _workbook(options)
    from ..._bank import Bank
    from ..homework import exam, listing, paper, selection, sheets

    request = selection.Request(
        chapters=options.chapters,
        questions=options.questions,
        name=options.name,
        seed=secrets.randbits(96) if options.seed is None else options.seed,
        versions=options.versions,
        paper=options.paper,
    )
    bank = Bank(left_out=True)
    if options.paper:
        composed = exam.compose(bank, request, options.minutes, options.title)
        wanted, summary = paper.files(options.folder, composed), listing.of_exam(composed)
    else:
        chosen = selection.choose(bank, request)
        wanted, summary = sheets.homework(options.folder, chosen), listing.of_questions(bank, chosen.questions)
    files.write_new(wanted)
    print(summary, end="\n\n")
    for path in wanted:
        is_secret = path.stem.endswith("-key") or path.parent != options.folder
        print("Keep back" if is_secret else "Hand out ", path)


def _mark(options: argparse.Namespace) -> None:
    if not importlib.util.find_spec("nbgrader"):
        raise ValueError(f"Marking needs nbgrader. Run: {GET_NBGRADER}")
    from ..homework import marks

    if options.afresh and not options.inbox:
        raise ValueError("--afresh runs the students' work again, so name the inbox too.")
    request = marks.Request(options.inbox, options.site, options.afresh, options.gradebook, options.column)
    outcome = marks.mark(options.folder, request)
    print(f"{outcome.table} is written. Students: {outcome.students}. With flags for you to read: {outcome.flagged}.")
    if outcome.restored:
        print(f"Rows that were from an older copy: {outcome.restored}. What was entered since has been put back.")
    if outcome.by_name:
        print(f"Matched to their rows by name alone: {outcome.by_name}. Give --gradebook to go by email address.")
    if outcome.by_hand:
        print(f"Written answers that are left for you to mark: {outcome.by_hand}. Open {outcome.answers}.")
    print(f"See what they got wrong in {options.folder / 'summary.html'}, and hand out {options.folder / 'feedback'}.")
    for sentence in outcome.uploads:
        print(sentence)


def _upgrade(options: argparse.Namespace) -> None:
    from . import upgrade

    upgrade.convert(options.old, options.new)
    print(f"Wrote {options.new}")


def main(argv: list[str] | None = None) -> int:
    startup.shorten()
    parser = _parser()
    options, extra = parser.parse_known_args(argv)
    options.extra = extra
    if options.extra and options.command != "lab":
        parser.error(f"unrecognized arguments: {' '.join(options.extra)}")
    try:
        return options.action(options) or 0
    except (ValueError, OSError) as error:
        print(f"pslib: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("pslib: Interrupted.", file=sys.stderr)
        return 130
