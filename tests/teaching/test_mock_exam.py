"""The mock exam and the quiz, on the questions that docs/exam-questions.md shows."""

import re

import books
import pages
import pytest
from playwright.sync_api import expect

from pslib._bank import Bank, Mistake, proofing
from pslib.book import files
from pslib.teaching import practice, revision

SECTIONS = {
    "01-kernels": "The test a kernel must pass",
    "06-em": "The M-step: maximise Q",
    "09-dirichlet": "The MAP estimate (MIT 2-3)",
}
FOLDED = """
folded: {title: Folded, section: 06-em.ipynb#cell-id=why-so, select: A folded one, choices: [{right: A, reply: B}]}
"""


@pytest.fixture
def book(root, tmp_path, monkeypatch):
    further = books.text("## Going further")
    further.id = "going-further"
    chapters = {
        name: [books.text(f"## {words}"), further, books.text("### Why so")] for name, words in SECTIONS.items()
    }
    book = books.small_book(tmp_path / "book", index=[], **chapters)
    manual = (root / "docs/exam-questions.md").read_text("utf-8")
    files.write(
        book / "chapters/questions/mine.yml", "".join([*re.findall("(?s)```yaml\n(.*?)```", manual), FOLDED]).encode()
    )
    files.write(book / "chapters/exam.py", re.findall("(?s)```python\n(.*?)```", manual)[0].encode())
    files.write(book / "chapters/revision.yml", b"{}")
    monkeypatch.chdir(book / "chapters")
    return book


def questions(page):
    return page.locator(".ex-question")


def test_a_paper_gives_no_help_survives_a_reload_and_a_second_tab_and_carries_a_slip_forward(mount, book):
    page = mount(revision.mock_exam, device=pages.PHONE)
    pages.press(page, "Start the exam")
    expect(questions(page)).to_have_count(3)  # and none from Going further
    expect(page.get_by_role("timer")).to_contain_text("minutes left")
    pages.press(page, "Turn the clock off")
    page.get_by_text("A large").tap()
    heads, tosses = map(int, re.findall(r"(\d+) heads in (\d+)", questions(page).last.inner_text())[0])
    pages.type_into(page.get_by_role("textbox").first, f"{heads}/{tosses}")
    pages.reload(page)
    expect(page.get_by_role("timer")).to_have_text("No clock")
    other = page.context.new_page()
    other.goto(page.url)
    pages.type_into(other.get_by_role("textbox").last, f"{10 * heads / tosses:.2f}")
    expect(page.get_by_role("textbox").last).to_have_value(f"{10 * heads / tosses:.2f}")
    assert page.locator(".it-verdict").count() == 0
    assert pages.violations(page, ".rv-page") == []

    pages.press(page, "Hand in")
    expect(page.get_by_text("You have not finished question 2.")).to_be_visible()
    page.keyboard.press("Enter")  # which goes to that question
    page.keyboard.press("Space")
    pages.press(page, "Hand in")
    for tab in page, other:
        expect(tab.get_by_text("You scored 2 of 4")).to_be_visible()
    verdicts = ["can be any size", "✓ Right", "leaves out the prior", "Carried forward"]
    expect(page.locator(".it-verdict")).to_contain_text(verdicts)
    expect(page.locator(".ex-score a")).to_have_text([SECTIONS["01-kernels"], SECTIONS["09-dirichlet"]])
    expect(page.get_by_role("group", name="Where you lost marks").get_by_role("button")).to_have_count(2)
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    pages.press(page, "Close this paper, and choose another")
    pages.press(page, "Start the exam")
    expect(questions(page)).to_have_count(1)  # the only one with new numbers
    assert f"{heads} heads in {tosses} " not in questions(page).inner_text()


def test_the_paper_and_its_key_print_apart(mount, book):
    page = mount(revision.mock_exam)
    page.evaluate("() => { window.print = () => {}; }")  # its dialog cannot be reached

    def printed(button):
        pages.press(page, button)
        page.emulate_media(media="print")
        text = page.locator("body").inner_text()
        page.emulate_media(media="screen")
        return text

    pages.press(page, "Start the exam")
    paper = printed("Print the paper")
    pages.press(page, "Hand in")
    pages.press(page, "Show the key")
    key = printed("Print the key")
    assert "The RBF kernel with bandwidth" in paper
    assert "flat prior" in paper and "Add one head" not in paper and "Hand in" not in paper
    assert "Add one head" in key and "flat prior" not in key and page.get_by_text("You scored").count() == 0


def test_a_new_edition_keeps_the_answers_to_the_questions_that_it_has_not_changed(mount, book, tmp_path):
    page = mount(revision.mock_exam)
    pages.press(page, "Start the exam")
    page.get_by_text("The mixing weights").click()
    books.edit(book / "chapters/questions/mine.yml", "for every real number", "for every positive number")
    page.goto(pages.write(tmp_path, revision.mock_exam))
    expect(page.get_by_text("has changed 1 question")).to_be_visible()
    expect(page.get_by_role("checkbox").first).to_be_checked()


def test_the_quiz_takes_chosen_topics_marks_at_once_and_ends_with_a_score(mount, book):
    page = mount(revision.show)
    page.get_by_role("checkbox", name="09-dirichlet").click()
    pages.press(page, "Start the quiz")
    pages.press(page, "Check")
    expect(page.get_by_text("Give an answer first")).to_be_visible()
    page.get_by_text("turns the eigenvalues").click()
    page.get_by_role("button", name="Check").dblclick()
    pages.reload(page)
    expect(page.locator(".it-verdict")).to_contain_text("On one point")
    for button in "Next question", "I don’t know", "See your score":
        pages.press(page, button)
    expect(page.get_by_text("You scored 1 of 2")).to_be_visible()
    expect(page.locator("summary .rv-state")).to_have_text(["solid", "shaky", "untried"])


def test_a_chapter_shows_only_the_questions_that_are_for_practice(mount, book):
    books.edit(book / "chapters/questions/mine.yml", "  select: Which", "  practice: yes\n  select: Which")
    page = mount(lambda: practice.show(6))
    page.get_by_role("button", name="Select all").click()
    for choice in "The mixing weights", "The responsibilities":
        page.get_by_text(choice).click()
    pages.press(page, "Check")
    expect(page.locator(".it-verdict")).to_contain_text("No, but you chose it")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("- wrong: A large", "- right: A large", "at scaled-kernel. Exactly one"),
        ("  claim:", "  clam:", "at scaled-kernel. It needs exactly one of"),
        ("      reply: It holds those fixed.", "", "at two-coins. It needs 'reply'"),
        ("exam.coin_posterior", "exam.coin", "at coin-posterior. chapters/exam.py has no function coin"),
        ("exam.coin_posterior", "other.coin", "no file chapters/other.py"),
        ("cell-id=why-so", "cell-id=why-not", "at folded. 06-em.ipynb has no section"),
    ],
)
def test_a_mistake_names_its_file_and_its_entry(book, old, new, message):
    books.edit(book / "chapters/questions/mine.yml", old, new)
    with pytest.raises(Mistake, match=f"chapters/questions/mine.yml.*{re.escape(message)}"):
        proofing.proofread(Bank())


def test_a_slip_is_carried_forward_by_a_second_route(mount, book):
    source = (book / "chapters/exam.py").read_text("utf-8")
    assert source.count('carried="10 a"') == 1
    files.write(book / "chapters/exam.py", source.replace('carried="10 a"', 'carried="20 a or 10 a"').encode())
    page = mount(revision.mock_exam)
    pages.press(page, "Start the exam")
    pages.type_into(page.get_by_role("textbox").first, "3")
    pages.type_into(page.get_by_role("textbox").last, "30")
    pages.press(page, "Hand in")
    page.get_by_role("button", name=re.compile("Hand in")).last.click()
    expect(page.get_by_text("Carried forward.")).to_have_count(1)
