"""A rebuild reads only the pages that have changed, and yet gives the site that a clean build gives."""

import os
import re

from books import command, edit, page, small_book, text

from pslib.book import files

POINTS = "See [](1-edited.ipynb), [](#spot) and {eq}`second`."
EDITED = "(spot)=\n## Walruses\n\n$$a=b$$ (first)\n\n$$c=d$$ (second)"


def pages_read(book, *, fails=False):
    result = command(book, "pslib", "build")
    assert bool(result.returncode) == fails, result.stderr
    return set(re.findall(r"reading sources.*chapters/([\w-]+)", result.stdout))


def everything(book):
    return {path: path.read_bytes() for path in (book / "_build/html").rglob("*") if path.is_file()}


def test_a_kept_page_follows_the_pages_that_it_points_to_and_a_failed_build_keeps_none(tmp_path):
    pages = {"1-edited": [text(EDITED)], "2-borrows": [text("```{include} ../../aside.txt\n```")]}
    book = small_book(tmp_path / "book", index=[text(POINTS)], **pages)
    edited, aside = book / "chapters/1-edited.ipynb", tmp_path / "aside.txt"
    files.write(aside, b"A narwhal.")
    assert pages_read(book) == {"index", *pages}
    assert "See Page 1-edited, Walruses and (1.2)." in page(book).get_text()

    for old, new in ("Page 1-edited", "Retitled"), ("Walruses", "Seals"), ("$$a=b$$ (first)", ""):
        edit(edited, old, new)
    files.write(aside, b"A beluga.")
    for path in edited, aside:
        os.utime(path, (0, 0))  # as if put back from an old copy
    assert pages_read(book) == set(pages)
    assert "See Retitled, Seals and (1.1)." in page(book).get_text()
    assert "A beluga." in page(book, "2-borrows").get_text()
    rebuilt = everything(book)

    edit(edited, "(second)", "(third)")  # the fault is then in the home page, which is not read again
    assert pages_read(book, fails=True) == {"1-edited"} and everything(book) == rebuilt

    edit(edited, "(third)", "(second)")
    assert pages_read(book) == {"index", *pages}
    clean = everything(book)
    assert [path for path in clean | rebuilt if clean.get(path) != rebuilt.get(path)] == []
