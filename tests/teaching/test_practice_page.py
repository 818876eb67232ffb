"""The practice problems, as a reader meets them."""

import re
from contextlib import suppress
from fractions import Fraction
from itertools import product

import pages
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from pslib.practice import KINDS, Problem, bank, read
from pslib.teaching import items, practice


def answer(page, text):
    pages.type_into(page.get_by_role("textbox"), text)
    page.get_by_role("textbox").press("Enter")
    return page.get_by_role("status")


def test_a_reader_slips_takes_a_step_gets_it_right_and_asks_for_more(mount):
    page = mount(lambda: practice.show(9))
    first, second, *_ = bank(KINDS[9][0])
    advice, slip = next(iter(first.slips.items()))
    expect(answer(page, str(slip))).to_contain_text(advice)
    expect(answer(page, "7")).to_contain_text("not a usual slip")
    expect(answer(page, f"{float(first.answer):.1f}")).to_contain_text("rounded too far")
    expect(answer(page, "<img src=x>")).to_contain_text("does not read as one number")
    expect(page.get_by_text("Once you look at a step, these numbers earn no tick.")).to_be_visible()
    page.get_by_role("button", name="Show a step").press("Space")
    expect(page.get_by_role("listitem")).to_have_count(1)
    page.get_by_role("button", name="Solution").click()
    expect(page.get_by_role("listitem")).to_have_count(len(first.steps))
    expect(answer(page, f"{float(first.answer):.3f}".replace(".", ","))).to_contain_text("You looked at the working")
    expect(page.locator(".pr-kinds small").first).to_have_text("Shown")
    assert pages.violations(page, ".pslib-practice") == []

    page.get_by_role("button", name="New numbers").click()
    expect(page.get_by_role("listitem")).to_have_count(0)
    expect(page.get_by_role("textbox")).to_be_empty()
    expect(answer(page, str(second.answer))).to_contain_text("✓ Right")
    page.get_by_role("button", name="The prior's weight").click()
    expect(page.get_by_role("textbox", name="λ =")).to_be_empty()

    page.emulate_media(media="print")
    expect(page.locator(".pslib-still").get_by_role("table")).to_have_count(3)
    expect(page.get_by_text("Answers:")).to_be_visible()


def test_work_outlasts_a_change_of_tab_and_a_reload_and_another_window_cannot_undo_it(mount):
    page = mount(lambda: practice.show(2))
    first, second, third, *_ = bank(KINDS[2][0])
    tab = page.locator(".pr-kinds button").first
    answer(page, "what?")
    answer(page, "987")
    page.get_by_role("textbox").press("Enter")
    page.get_by_role("button", name="The bias").click()
    tab.click()
    expect(page.get_by_role("textbox")).to_have_value("987")
    expect(page.get_by_role("status")).to_contain_text("Not right")
    page.reload()
    other = page.context.new_page()
    other.goto(page.url)
    answer(other, "986")
    answer(page, f"P = {first.answer}")
    answer(other, "985")
    for window in page, other:
        expect(window.locator(".pr-kinds small").first).to_have_text("✓ Try 3")
    page.reload()
    expect(tab).to_contain_text("✓ Try 3")
    expect(page.locator(".pr-statement")).to_have_text(BeautifulSoup(html_of(second), "html.parser").text)
    pages.press(page, "New numbers")
    page.reload()
    answer(page, str(third.answer))
    expect(tab).to_contain_text("✓ First try")


def test_a_success_still_shows_after_a_miss_or_a_look(mount):
    page = mount(lambda: practice.show(2))
    tick = page.locator(".pr-kinds small").first
    answer(page, str(bank(KINDS[2][0])[0].answer))
    pages.press(page, "New numbers")
    expect(answer(page, "987")).to_contain_text("Not right")
    expect(tick).to_have_text("✓ First try")
    pages.press(page, "Show a step")
    page.reload()
    expect(tick).to_have_text("✓ First try")


def test_a_double_click_acts_once_and_the_same_wrong_number_is_one_try(mount):
    page = mount(lambda: practice.show(2))
    first, second, *_ = bank(KINDS[2][0])
    for text in "987", "987.0", str(first.answer):
        answer(page, text)
    expect(page.locator(".pr-kinds small").first).to_have_text("✓ Try 2")
    for name, steps in ("Show a step", 1), ("Solution", len(first.steps)), ("New numbers", 0):
        page.get_by_role("button", name=name).dblclick()
        expect(page.get_by_role("listitem")).to_have_count(steps)
    expect(answer(page, str(second.answer))).to_contain_text("✓ Right")


@pytest.mark.parametrize(
    ("number", "places", "replies"),
    [
        (
            "0.2125",
            None,
            {"0.213": "Nearly", "0.212": "Nearly", "0.2": "Nearly", "0.214": "Not right", "0": "Not right"},
        ),
        ("-204.8", None, {"−205": "Nearly", "-204": "Nearly", "-206": "Not right", "205": "Not right"}),
        (32, None, {"31": "Not right", "33": "Not right", "32.": "✓"}),
        ("10/33", 3, {"0.303...": "✓", "0.303…": "✓", "~0.303": "✓", "p ≈ 0,303": "✓", "0.3": "Nearly"}),
    ],
)
def test_a_rounded_answer_is_nearly_right_and_everyday_spellings_are_read(mount, number, places, replies):
    problem = Problem("A number", "Which?", "p", Fraction(number), {}, ["This."], places)
    page = mount(lambda: practice.show(lambda rng: problem))
    for text, reply in replies.items():
        expect(answer(page, text)).to_contain_text(reply)


def html_of(problem):
    return items.of_problem(problem)["statement"]


def test_no_answer_shows_while_the_problems_load(tmp_path, visit):
    page = visit(pages.write(tmp_path, lambda: practice.show(7)), without=["modules.js"])
    expect(page.get_by_text("The score.")).to_be_visible()
    expect(page.get_by_text("Answers:")).to_be_hidden()


def test_the_teachers_generator_in_the_docs_works(mount, root):
    [source] = re.findall(r"(?s)```python\n([^`]*show\(next_toss[^`]*)```", (root / "docs/writing.md").read_text())
    page = mount(lambda: exec(source, {}))
    heads, tosses = map(int, re.findall(r"\d+", page.locator(".pr-statement").inner_text())[:2])
    expect(answer(page, f"{heads}/{tosses}")).to_contain_text("usual slip")
    answer(page, f"{heads + 1}/{tosses + 2}")
    expect(page.locator(".pr-kinds small")).to_have_text("✓ Try 2")


def test_the_browser_reads_answers_as_python_does(mount):
    parts = ["", " ", "−", "- ", "+", "0", "12", ".", ",5", "/", "/4", "%", "e-2", "x", "٣", "\u00a0", "1" * 38]
    parts += ["b =", "≈", "~", "...", "…", " 1/2", " 3 / 2"]
    texts = ["".join(three) for three in product(parts, repeat=3)]
    expected = dict.fromkeys(texts)
    for text in texts:
        with suppress(ValueError):
            expected[text] = read(text)
    page = mount(lambda: practice.show(7))
    source = (practice.modules.BROWSER / "answers.js").read_text("utf-8").replace("export ", "")
    assert (
        dict(zip(texts, page.evaluate(f"texts => {{ {source}; return texts.map(read) }}", texts), strict=True))
        == expected
    )


@pytest.mark.parametrize("chapter", KINDS)
def test_every_kind_is_typeset_and_fits_a_phone(mount, chapter):
    page = mount(lambda: practice.show(chapter), device=pages.PHONE)
    assert page.evaluate("""() => {
      const room = document.querySelector('.pslib-room');
      return room.offsetHeight <= Math.ceil(parseFloat(getComputedStyle(room).minHeight));
    }""")
    module = page.locator(".pslib-module")
    for tab, kind in zip(page.locator(".pr-kinds button").all(), KINDS[chapter], strict=False):
        tab.tap()
        for problem in map(items.of_problem, bank(kind)[:4]):
            page.get_by_role("button", name="Solution").press("Enter")
            words, spill = module.evaluate("root => [root.innerText, root.scrollWidth - root.clientWidth]")
            assert spill == 0
            assert not re.search(r"[*_^$\\]|:--", words + "".join(advice for _, advice in problem["slips"]))
            page.get_by_role("button", name="New numbers").press("Enter")


def test_a_problem_is_answered_in_jupyterlab(lab):
    lab.write("a.ipynb", "from pslib.teaching import practice\n\npractice.show(2)")
    with lab.open("a.ipynb") as page:
        lab.run_all()
        widget = page.locator(".pslib-practice")
        widget.get_by_role("button", name="New numbers").click()
        widget.get_by_role("textbox").press_sequentially(f"{bank(KINDS[2][0])[1].answer}\n")
        expect(widget.get_by_role("status")).to_contain_text("✓ Right")
        widget.get_by_role("button", name="Solution").click()


def test_a_chapter_without_problems_is_refused():
    with pytest.raises(ValueError, match="chapters 1, 2, .* but not for 12"):
        practice.show(12)
