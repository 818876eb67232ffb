"""A derivation's box, under real keys, clicks and taps."""

import pages
import pytest
from pages import PHONE, centre, press, type_into
from playwright.sync_api import expect

from pslib._marking import derivation
from pslib.teaching import steps

MINE = r"""
coin:
  title: Two tosses
  symbols: [a, N]
  sums: {N: \sum_j\beta_j}
  steps:
    - {ask: One head, left: P, answer: 2a(1 - a), slips: {a(1 - a): It can come first or second.}, hint: List them.}
    - ask: Why multiply?
      choices: [{wrong: They exclude each other, reply: That lets you add.}, {right: Independence, reply: Just so.}]
    - ask: Why add?
      choices: [{wrong: Habit, reply: No.}, {right: Exclusion, reply: Yes.}]
    - ask: Half of two heads
      answer: a^2/2
      smaller: [{ask: Two heads, answer: a^2}]
"""


@pytest.fixture
def open_box(mount, tmp_path, monkeypatch):
    (tmp_path / "steps").mkdir()
    (tmp_path / "steps/mine.yml").write_text(MINE)
    monkeypatch.chdir(tmp_path)
    return lambda **options: mount(lambda: steps.show("mine/coin"), **options)


def box(page):
    return page.get_by_role("textbox", name="Your formula")


def answer(page, text):
    type_into(box(page), text)
    page.keyboard.press("Enter")


def says(page, words):
    expect(page.locator(".st-verdict")).to_contain_text(words)


def is_at(page, step, *ticks):
    expect(page.get_by_text(f"Step {step} of 4")).to_be_visible()
    expect(page.locator(".st-tick")).to_have_text(list(ticks))


def test_the_line_is_typeset_as_it_is_typed_and_only_a_new_wrong_value_is_a_try(open_box):
    page = open_box()
    type_into(box(page), "(a^2/")
    expect(page.locator(".st-preview mfrac msup")).to_be_visible()
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Check")).to_be_focused()
    for text, reason in {"log log": "too soon", "1/P = 2a(1-a)": "only what follows", "sum b": "Write N for"}.items():
        answer(page, text)
        says(page, reason)
    for text in "a(1-a)", "a - a^2":
        answer(page, text)
        says(page, "first or second")
    press(page, "Hint")
    assert pages.violations(page, ".pslib-steps") == []
    page.reload()
    expect(box(page)).to_have_value("a(1-a)")
    answer(page, "P = 2a − 2a²")
    is_at(page, 2, "✓ Try 2")


def test_two_readings_are_both_shown_and_enter_does_not_choose(open_box):
    page = open_box()
    answer(page, "a/0.5(1 - a)")
    page.keyboard.press("Enter")
    says(page, "more than one way")
    expect(page.locator(".st-readings button")).to_have_count(2)
    for key in "Tab", "Enter":
        page.keyboard.press(key)
    is_at(page, 2, "✓ First try")


def test_a_phone_has_buttons_for_the_signs(open_box):
    page = open_box(device=PHONE)
    box(page).tap()
    for key in ["2", "a", "open bracket", "1", "minus", "a", "close bracket", "Check"]:
        if key.isdigit():
            page.keyboard.type(key)
        else:
            page.get_by_role("button", name=key, exact=True).tap()
    is_at(page, 2, "✓ First try")
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_second_tab_follows_and_keeps_a_half_typed_line(open_box):
    page = open_box()
    other = page.context.new_page()
    other.goto(page.url)
    type_into(box(other), "2a(1")
    answer(page, "a")
    answer(page, "2a")
    expect(box(other)).to_have_value("2a(1")
    answer(page, "2a(1-a)")
    is_at(other, 2, "✓ Try 3")
    press(other, "They exclude each other")
    expect(page.locator(".st-choices [data-right=false]")).to_have_count(1)
    press(page, "Independence")
    other.reload()
    is_at(other, 3, "✓ Try 3", "✓ Try 2")
    expect(other.locator(".st-done")).to_contain_text("Just so.")


def test_a_double_click_acts_once_even_when_the_next_button_comes_under_it(open_box):
    page = open_box()
    press(page, "Show")
    page.mouse.click(*centre(page.get_by_role("button", name="Independence")))
    page.mouse.move(*centre(page.get_by_role("button", name="Exclusion")))
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    is_at(page, 3, "Shown", "✓ First try")


def test_smaller_steps_come_on_request_and_starting_again_survives_a_reload(open_box):
    page = open_box()
    answer(page, "2a(1-a)")
    for _ in range(2):
        press(page, "Show")
    answer(page, "a/2")
    says(page, "smaller steps")
    press(page, "Smaller steps")
    is_at(page, "4a", "✓ First try", "Shown", "Shown")
    page.keyboard.type("a^2\na^2/2\n")
    expect(page.locator(".st-tick")).to_have_text(["✓ First try", "Shown", "Shown", "✓ First try", "✓ Try 2"])
    press(page, "Start again")
    press(page, "Show")
    page.reload()
    is_at(page, 2, "Shown, but solved before")


def test_the_ticks_of_version_3_still_show(open_box):
    page = open_box()
    ticks = ['{"tries":2,"end":"right","when":5}', '{"tries":0,"end":"shown","when":6}']
    page.evaluate(
        "ticks => ticks.forEach((go, i) => localStorage.setItem(`pslib:jupyter/progress/steps/mine/coin/${i}`, go))",
        ticks,
    )
    page.reload()
    press(page, "Exclusion")
    is_at(page, 4, "✓ Try 2", "Shown", "✓ First try")


@pytest.mark.parametrize("name", ["priors/map-estimate", "svm/dual"])
def test_a_derivation_of_the_book_can_be_typed_through_with_a_slip_at_every_step(mount, name):
    page = mount(lambda: steps.show(name))
    found = derivation.load(name)
    for main in found.steps:
        if main.smaller:
            press(page, "Smaller steps")
        for step in [*main.smaller, main]:
            order = sorted(range(len(step.choices)), key=lambda index: bool(step.choices[index].right))
            for index in order[-2:]:
                page.locator(".st-choices button").nth(index).click()
            for text in [*list(step.slips)[:1], step.answer] if step.answer else []:
                answer(page, text)
    expect(page.locator(".st-tick")).to_have_text(["✓ Try 2"] * len(list(found.every_step())))
