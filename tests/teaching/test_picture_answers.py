"""Answering on a question's picture, by mouse, finger and keyboard."""

import books
import pages
import pytest
from playwright.sync_api import expect

from pslib import practice
from pslib._topics.svm import pictures
from pslib.book import files
from pslib.teaching import revision

QUESTIONS = """
line: {title: A line, section: 02-svm.ipynb#cell-id=the-margin, picture: svm.boundary}
points: {title: Some points, section: 02-svm.ipynb#cell-id=the-margin, picture: svm.support_vectors}
"""
PLACE = 13  # of the draw that a first paper takes


@pytest.fixture
def book(tmp_path, monkeypatch):
    book = books.small_book(tmp_path / "book", index=[], **{"02-svm": [books.text("## The margin")]})
    files.write(book / "chapters/questions/mine.yml", QUESTIONS.encode())
    files.write(book / "chapters/revision.yml", b"{}")
    monkeypatch.chdir(book / "chapters")


def on_the_paper(page, x, y):
    """Where a point of the squared paper is on the screen."""
    area = page.locator("[data-line]").first
    area.evaluate("area => area.scrollIntoView({ block: 'center' })")
    box = area.bounding_box()
    return box["x"] + box["width"] * x / 6, box["y"] + box["height"] * (1 - y / 6)


@pytest.mark.parametrize("device", [pages.DESKTOP, pages.PHONE], ids=["mouse", "finger"])
def test_a_line_is_placed_and_points_are_picked_and_a_reload_keeps_both(mount, book, device):
    left, right, length = (part.problem.answer for part in practice.bank(pictures.boundary)[PLACE].parts)
    [choice] = practice.bank(pictures.support_vectors)[PLACE].parts
    by_key, *by_pointer = (place for place, option in enumerate(choice.options) if option.right)
    page = mount(revision.mock_exam, device=device)
    tap, drag = (page.touchscreen.tap, pages.swipe) if device is pages.PHONE else (page.mouse.click, pages.drag)
    pages.press(page, "Start the exam")
    boxes = page.get_by_role("textbox")

    elsewhere = (left + 3) % 6
    tap(*on_the_paper(page, 0.4, elsewhere + 0.3))
    expect(boxes.nth(0)).to_have_value(str(elsewhere))
    drag(page, on_the_paper(page, 0, elsewhere), on_the_paper(page, 0, left))
    expect(boxes.nth(0)).to_have_value(str(left))
    boxes.nth(1).focus()
    for key in ["ArrowDown"] * 7 + ["ArrowUp"] * right + ["Tab", *f"{length:.2f}"]:
        page.keyboard.press(key)
    for place in by_pointer:
        target = page.locator(f"[data-option='{place}']")
        target.scroll_into_view_if_needed()
        tap(*pages.centre(target))
    page.get_by_role("checkbox").nth(by_key).press("Space")

    pages.reload(page)
    expect(page.locator(".it-chosen")).to_have_count(3)
    for side, end in enumerate([(0, left), (6, right)]):
        assert on_the_paper(page, *end) == pytest.approx(pages.centre(page.locator(".it-line circle").nth(side)), abs=2)
    assert pages.violations(page, ".rv-page") == []
    assert page.get_by_role("img", name="The trained SVM").count() == 0
    pages.press(page, "Hand in")
    expect(page.get_by_text("You scored 5 of 5")).to_be_visible()
    expect(page.get_by_role("img", name="The trained SVM")).to_have_count(2)
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
