"""pslib sheet --paper: what an exam holds, and how it and its key are printed."""

import io
import re
import unicodedata
from collections import Counter
from itertools import combinations
from random import Random

import pytest
from books import edit
from bs4 import BeautifulSoup
from pypdf import PdfReader

from pslib import practice
from pslib._bank import Bank
from pslib.book import cli
from pslib.book.homework import composition, course, exam, paper, selection
from pslib.teaching import markup

SEED = 918273645
DRAWN_KINDS = {section.kinds[0] for section in composition.SECTIONS}


@pytest.fixture(scope="module")
def bank(root):
    return Bank(root)


def composed(bank, chapters=None, questions=(), versions=1, **options):
    return exam.compose(bank, selection.Request(chapters, list(questions), "", SEED, versions, paper=True), **options)


def printed(written, folder):
    """Each version's paper and key, in turn."""
    return [BeautifulSoup(page, "html.parser").body for page in paper.files(folder, written).values()]


@pytest.fixture(scope="module")
def longest(bank):
    return composed(bank, "1-11", versions=2, minutes=exam.LONGEST, course="Stats <b>& ML</b> *2* $5")


def drawn(bank, chapters, minutes, versions, seed):
    pool = [question for question in composition.examinable(bank) if question.chapter in chapters]
    return composition.papers(pool, [], minutes, versions, Random(seed))


@pytest.mark.parametrize("chapters", [(1, 2, 3), (4, 5), (6, 7, 8), (9, 10)])
@pytest.mark.parametrize("seed", range(5))
def test_versions_fill_their_time_with_equal_marks_other_derivations_and_no_result_twice(bank, chapters, seed):
    minutes = 20 * len(chapters)
    versions = drawn(bank, chapters, minutes, 2, seed)
    assert len({tuple((question.kind, question.points) for question in each) for each in versions}) == 1
    for questions in versions:
        assert composition.FULL_ENOUGH * minutes <= composition.minutes_of(questions) <= minutes
        assert {question.chapter for question in questions} == set(chapters)
        assert {question.kind for question in questions} == DRAWN_KINDS
        assert max(Counter(result for question in questions for result in question.tests).values()) == 1
    a, b = ({question.id for question in each if question.kind == "written"} for each in versions)
    assert a and b and not a & b


def test_every_question_that_a_paper_can_draw_names_its_results_and_is_on_the_main_path(bank):
    for question in composition.examinable(bank):
        assert question.tests and bank.is_on_main_path(question), question.id


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("the-price-of-a-component", "bic_score"),
        ("prior_weight", "problems/map_estimate"),
        ("four-words", "problems/discriminant"),
        ("exam/a-weighted-average", "problems/map_estimate"),
    ],
)
def test_a_question_is_kept_from_one_in_another_section_that_it_gives_away(bank, one, other):
    one, other = bank.named(one), bank.named(other)
    assert one.section != other.section and one.overlaps(other)


def test_a_paper_takes_nothing_from_going_further_or_from_a_chapters_page(own_book):
    edit(
        own_book / "chapters/exam.yml",
        "01-kernels.ipynb#cell-id=three-rules-for-building-kernels",
        "01-kernels.ipynb#cell-id=going-further",
    )
    ids = {question.id for question in composition.examinable(Bank(own_book))}
    assert {"exam/a-feature-map-and-a-witness", "questions/closure", "exam/why-k-means-stops"} <= ids
    assert not ids & {"exam/sums-and-rescalings-of-kernels", "questions/negative-values"}


def test_the_numbers_and_pictures_are_not_the_sites_and_differ_between_versions(longest):
    chosen = longest.selection
    generated = [each for each in chosen.questions if each.kind in ("number", "long", "picture")]
    assert {question.kind for question in chosen.questions} == DRAWN_KINDS
    for question in generated:
        draws = {each.identity for each in (chosen.problems | chosen.items)[question.id]}
        published = {each.identity for each in practice.bank(question.content.generator)}
        assert len(draws) == 2 and not draws & published, question.id


def test_two_versions_of_a_longer_problem_seldom_share_an_answer(bank):
    chosen = composed(bank, questions=[each.id for each in bank.items if each.kind == "long"][::2], versions=2)
    parts = [pair for a, b in chosen.selection.items.values() for pair in zip(a.parts, b.parts, strict=True)]
    shared = [a.problem.answer == b.problem.answer for a, b in parts if hasattr(a, "problem")]
    assert len(shared) > 20 and sum(shared) < 0.05 * len(shared)


def test_the_cover_has_the_title_the_time_and_a_grid_that_matches_the_questions(longest, tmp_path):
    page, *_ = printed(longest, tmp_path)
    assert page.h1.text == "Stats <b>& ML</b> *2* $5" and "Time allowed: 180 minutes" in page.header.text
    assert [line.text for line in page.select(".identity p")] == ["Name", "Student number"]
    *out_of, total = (int(cell.text) for cell in page.select(".grid tr:nth-child(2) td"))
    worth = [
        sum(map(int, re.findall(r"\d+", "".join(w.text for w in each.select(".worth"))))) for each in page("section")
    ]
    assert out_of == worth and total == sum(worth) and f"{total} marks" in page.header.text
    page.h1.decompose()
    assert not re.search(rf"(?i)notebook|pslib|\bcell\b|{SEED}|Answer\.|usual slip|✓|\$|\\|\*\*", page.text)


def test_the_keys_list_names_the_boxes_that_are_right_on_each_version(longest, tmp_path):
    def plain(text):
        return BeautifulSoup(markup.inline_html(text), "html.parser").text

    a, a_key, b, b_key = printed(longest, tmp_path)
    claims = []
    for page, key, version in zip([a, b], [a_key, b_key], longest.versions, strict=True):
        claims.append({})
        for posed, asked, listed in zip(version.questions, page("section"), key.select(".answers .row"), strict=True):
            if posed.question.kind not in ("claim", "select"):
                continue
            boxes, answer = [box.text for box in asked.select(".options li")], listed.div.text.strip()
            options = practice.first(posed.question.content.generator).parts[0].options
            right = {plain(option.text) for option in options if option.right}
            if asked.select(".short"):
                assert answer == ", ".join(box for box in boxes if box in right)
            else:
                assert {boxes[["i", "ii", "iii", "iv", "v"].index(n)] for n in re.findall(r"\w+", answer)} == right
            if posed.question.kind == "claim":
                claims[-1][posed.question.id] = answer
    shared = claims[0].keys() & claims[1].keys()
    assert shared and all(claims[0][name] != claims[1][name] for name in shared)


def test_the_key_gives_each_number_and_how_to_carry_it_forward(bank, tmp_path):
    written = composed(bank, questions=["centres"])
    _, key = printed(written, tmp_path)
    [item] = written.selection.items["questions/centres"]
    for part, listed in zip(item.parts, key.select(".answers .one"), strict=True):
        assert abs(practice.read(listed.text.split()[1]) - part.problem.answer) <= part.problem.tolerance / 2
    assert "Carry forward (a + b)/2" in key.text and "One slip costs one mark" in key.text and str(SEED) in key.text


def test_the_longest_exam_prints_its_cover_and_its_answers_on_one_page_each(longest, tmp_path, browser):
    with browser.new_page() as page:
        texts = []
        for html in list(paper.files(tmp_path, longest).values())[:2]:
            page.set_content(html.decode())
            assert page.evaluate("[...document.images].every((image) => image.naturalWidth > 0)")
            texts.append([sheet.extract_text() for sheet in PdfReader(io.BytesIO(page.pdf(format="A4"))).pages[:3]])
    asked, key = texts
    assert "Student number" in asked[0] and "Total" in asked[0]
    assert f"{len(longest.versions[0].questions)}." in key[0] and "Marking scheme" in key[1]


def test_a_greek_letter_is_defined_by_its_question_or_on_the_cover(bank):
    def letters(*texts):
        shown = BeautifulSoup(markup.html("\n\n".join(texts)), "html.parser").text
        return set(re.findall("[α-ω]", unicodedata.normalize("NFKC", shown)))

    in_the_question = {
        "problems/eigenvalue": "μ",
        "problems/bias_and_variance": "ν",
        "questions/cure-overfitting": "γ",
        "questions/unlabelled-curves": "γ",
        "questions/other-convention": "α",
        "questions/curvature-sign": "η",
        "exam/the-noise-in-a-test-error": "ε",
        "exam/bias-and-variance": "εν",
        "exam/where-the-penalty-comes-from": "π",
        "exam/what-a-penalty-trades": "εν",
        "exam/the-two-steps-of-k-means": "μ",
        "exam/two-gaussian-classes": "μ",
    }
    for question in composition.examinable(bank):
        if question.kind == "written":
            texts = [question.content.ask]
        else:
            first = practice.first(question.content.generator)
            parts = getattr(first, "parts", [])
            options = [option.text for part in parts for option in getattr(part, "options", [])]
            texts = [first.statement, *(part.ask for part in parts), *options]
        cover = letters(*(each.text for each in bank.notation if question.chapter in each.chapters))
        assert letters(*texts) <= cover | set(in_the_question.get(question.id, "")), question.id


def test_a_derivation_is_one_question_whose_steps_are_only_in_the_key(bank, tmp_path):
    written = composed(bank, questions=[question.id for question in bank.derivations])
    page, key = printed(written, tmp_path)
    for question, asked, scheme in zip(bank.derivations, page("section"), key("section"), strict=True):
        given = BeautifulSoup(markup.html(question.content.given), "html.parser").text
        assert asked.select_one(".row > div").text == given
        assert f"[{len(scheme.select('ol > li'))}]" == asked.select_one(".worth").text, question.id


def test_named_questions_of_every_kind_are_set_and_nothing_drawn_shares_their_results(bank):
    names = ["negative-values", "closure", "street", "four-kernels", "sign_test", "sum-rule"]
    names.append(next(question.id for question in bank.exercises if not question.content.lack))
    written = composed(bank, "1-3", names, versions=2, minutes=70)
    named = {bank.named(name).id for name in names}
    assert written.cautions == [
        "questions/closure and steps/svm/sum-rule share a result, so one may give the other away."
    ]
    for version in written.versions:
        questions = [posed.question for posed in version.questions]
        assert named < {question.id for question in questions} and composition.minutes_of(questions) <= 70
        assert all({a.id, b.id} <= named for a, b in combinations(questions, 2) if a.overlaps(b))


def test_a_teacher_is_told_when_versions_must_share_a_derivation(bank):
    assert any("same written questions" in caution for caution in composed(bank, "9", versions=6).cautions)


def test_the_same_seed_gives_the_same_paper_with_the_books_title(tmp_path, capsys):
    for name in "ab":
        assert cli.main(["sheet", str(tmp_path / name), "--chapters=9", "--paper", "--seed=3"]) == 0
    a, b = ({path.name: path.read_text("utf-8") for path in (tmp_path / name).iterdir()} for name in "ab")
    assert a == b and sorted(a) == ["chapters-9-exam-key.html", "chapters-9-exam.html"]
    assert "<h1>Margins, Mixtures and Priors</h1>" in a["chapters-9-exam.html"]
    assert "for 20 minutes" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--chapters 9 --paper --minutes 120", "of the 120 minutes, unless a result is tested twice"),
        ("--chapters 9 --paper --minutes 0", "from 10 to 180 minutes"),
        ("--chapters 9 --minutes 30", "add --paper"),
        (f"--chapters 9 --paper --title {'x' * 121}", "up to 120 characters"),
        ("--paper", "Say what to set"),
        ("--questions four-kernels", "has a picture, which a notebook sheet cannot show"),
    ],
    ids=range(6),
)
def test_an_exam_that_cannot_be_set_is_refused(tmp_path, capsys, options, message):
    assert cli.main(["sheet", str(tmp_path / "course"), *options.split()]) == 1
    assert message in capsys.readouterr().err and not list(tmp_path.iterdir())


def test_on_a_sheet_a_claim_marks_itself_and_a_list_or_a_longer_problem_has_a_scheme(bank, tmp_path):
    assert cli.main(["sheet", str(tmp_path), "--name=w", "--questions", "negative-values", "closure", "centres"]) == 0
    [sheet] = course.read(tmp_path)
    claim, select, long = sheet.tasks
    [right] = re.findall(r"(\d)\. \*\*False.\*\* Opposing feature vectors", claim.wording)
    exec(f"{claim.name} = {right}\n{claim.whole_test}", {})
    assert {slip.value for slip in claim.slips} == {1, 2, 3, 4} - {int(right)}
    for slip in claim.slips:
        with pytest.raises(AssertionError):
            exec(f"{claim.name} = {slip.value}\n{claim.whole_test}", {})
    assert sheet.marked_by_hand == [select, long] and "1 and 3" in select.solution and "(a + b)/2" in long.solution


def test_a_derivation_that_is_set_step_by_step_has_a_key_like_any_other(own_book, tmp_path):
    bank = Bank(own_book)
    [derivation] = [question for question in bank.derivations if question.chapter == 13]
    assert not derivation.content.paper
    exam_paper, key = printed(composed(bank, questions=[derivation.id]), tmp_path)
    assert "Step 2." in exam_paper.text and "(a + b)/2" not in exam_paper.text
    assert "1 mark for each of these" in key.text and "(a + b)/2" in key.text and not key.select("code")
