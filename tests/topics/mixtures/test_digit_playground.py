"""The digit playground: its pixels and scores against pslib, and drawing by mouse, finger and keyboard."""

from functools import partial

import numpy as np
import pages
import pytest
from pages import done, press, result

from pslib import datasets, mixture
from pslib.teaching import playgrounds

WRITING = [
    (1, [[(0.5, 0.1), (0.5, 0.9)]]),
    (1, [[(0.7, 0.2), (0.4, 0.8)]]),
    (2, [[(0.3, 0.3), (0.5, 0.15), (0.7, 0.3), (0.6, 0.55), (0.25, 0.8), (0.8, 0.8)]]),
    (3, [[(0.3, 0.2), (0.6, 0.15), (0.7, 0.3), (0.45, 0.48), (0.7, 0.6), (0.65, 0.8), (0.3, 0.82)]]),
    (4, [[(0.3, 0.15), (0.22, 0.5), (0.7, 0.5)], [(0.6, 0.15), (0.58, 0.85)]]),
]


def fitted(X, y, **options):
    return [mixture.fit_classifier(X, y, [k], restarts=1, **options) for k in (1, 5)]


@pytest.fixture(scope="module")
def train():
    return datasets.brown_digits().train


@pytest.fixture(scope="module")
def show(train):
    return partial(playgrounds.digit, *fitted(train.X, train.y), train.X)


def on_pad(page, places):
    box = page.locator(".pg-pad svg").bounding_box()
    return np.array(places) * box["width"] + [box["x"], box["y"]]


def draw(page, strokes):
    press(page, "Clear")
    for stroke in strokes:
        first, *rest = on_pad(page, stroke)
        page.mouse.move(*first)
        page.mouse.down()
        for place in rest:
            page.mouse.move(*place)
        page.mouse.up()


@pytest.mark.parametrize("stride", [1, 3])
def test_pixels_and_scores_agree_with_pslib_at_any_image_size(mount, train, stride):
    X = train.X.reshape(-1, 28, 28)[::10, ::stride, ::stride].reshape(400, -1)
    classifiers, plays, rng = fitted(X, train.y[::10]), [], np.random.default_rng(0)
    page = mount(lambda: plays.append(playgrounds.digit(*classifiers, X)))
    data = page.evaluate("document.querySelector('.pslib-module').model.get('data')")
    models = [pages.call(page, "digit-fit", "unpack", packed) for packed in data["classifiers"]]
    hard = [[], [[[0, 0]]], [[[1, 1], [1, 1]]], [[[0, 0.5], [1, 0.5]]], [[[0.5, 0], [0.5, 1]]]]
    for strokes in hard + [rng.random((n, 4, 2)).round(3).tolist() for n in (1, 2, 3, 40)]:
        for centred in False, True:
            plays[0]._state.update(strokes=strokes, centred=centred)
            image = pages.call(page, "digit-fit", "rasterise", strokes, data["framing"], centred)
            assert image == plays[0].image.tolist() and any(image) == bool(strokes)
    for image in rng.integers(0, 2, X.shape[1]), 0 * X[0], 1 + 0 * X[0], X[0]:
        for model, classifier in zip(models, classifiers, strict=True):
            found = pages.call(page, "digit-fit", "judge", image.tolist(), model)
            assert [each["score"] for each in found] == pytest.approx(classifier.log_prob([image])[0], abs=1e-3)
            closest = [mixture.e_step([image], m.theta, m.weights).argmax() for m in classifier.mixtures]
            assert [each["closest"] for each in found] == closest


def test_a_drawing_is_framed_as_mnist_is(show):
    play = show()
    for _, strokes in WRITING:
        play._state["strokes"] = [(0.3 * np.array(stroke)).tolist() for stroke in strokes]
        ink = np.argwhere(play.image.reshape(28, 28))
        assert np.ptp(ink, axis=0).max() + 1 == 20 and ink.mean(axis=0) == pytest.approx([14, 14], abs=0.51)


def test_a_mouse_writes_each_digit_and_each_challenge_can_be_met(mount, show):
    page = mount(show)
    pages.check_start(page)
    for digit, strokes in WRITING:
        draw(page, strokes)
        press(page, str(digit))
        assert f"mixtures say {digit}" in result(page) and result(page).endswith("right.")
    assert "styles" in done(page)
    votes = page.locator(".pg-desk > svg").inner_html()
    press(page, "naive Bayes")
    assert page.locator(".pg-desk > svg").inner_html() != votes

    draw(page, [[(0.3, 0.25), (0.65, 0.22), (0.3, 0.75), (0.62, 0.75)]])
    press(page, "2")
    assert done(page) == {"styles", "disagree"}
    draw(page, [[(0.25, 0.2), (0.25, 0.8)]])
    press(page, "off")
    assert "mixtures say 1" not in result(page) and "shift" in done(page)
    press(page, "Clear")
    assert "blank" in result(page) and not page.locator(".pg-winner").count()


def test_half_a_digit_or_a_misread_one_meets_no_challenge(mount, show):
    page = mount(show)
    for digit, strokes in WRITING[0], WRITING[2], WRITING[4]:
        draw(page, strokes)
        assert not done(page)
        press(page, str(digit))
    draw(page, WRITING[1][1])
    press(page, "3")  # the mixtures take it for a 1 in another style, but the reader did not draw a 1
    assert result(page).endswith("wrong.") and "styles" not in done(page)
    press(page, "Reset")
    assert not page.locator(".pg-names [aria-pressed=true]").count()


def test_a_finger_and_the_keys_draw_until_the_ink_runs_out(mount, show):
    page = mount(show, pages.PHONE, "dark")
    pages.check_start(page)
    pages.swipe(page, *on_pad(page, [(0.5, 0.9), (0.5, 0.1)]))
    assert "mixtures say 1" in result(page) and page.evaluate("scrollY") == 0

    left, right, down, up = "ArrowLeft", "ArrowRight", "ArrowDown", "ArrowUp"
    page.get_by_role("application").focus()
    for key in ["Delete", left, "Space", *"zzz", down, *[right] * 6, "Space", left, *[up] * 4, "Space", *[down] * 8]:
        page.keyboard.press(key)
    assert len(pages.state(page)["strokes"]) == 2 and "mixtures say 4" in result(page)

    draw(page, [[(0.3, 0.5), (0.7, 0.5)] * 510])
    page.keyboard.press(up)
    assert "1000 points" in result(page) and len(pages.state(page)["strokes"][0]) == 1000
    pages.swipe(page, *on_pad(page, [(1.5, 0.9), (1.5, 0.1)]))
    page.wait_for_function("scrollY > 30")


def test_what_it_cannot_show_is_refused(show, train):
    naive, mixtures, X = show.args
    few = X[::100], train.y[::100]
    for arguments, cause in [
        ((naive, mixtures, X[:, :780]), "square"),
        ((naive, mixtures, 0 * X), "some ink"),
        ((naive, mixtures, X[:, :729]), "fitted to another"),
        ((naive, fitted(few[0], few[1] + 1)[0], X), "same classes"),
        ((*fitted(*few, smoothing=0), X), "smoothing"),
        ((naive, mixture.Classifier(naive.classes, mixtures.mixtures * 20), X), "fewer components"),
    ]:
        with pytest.raises(ValueError, match=cause):
            playgrounds.digit(*arguments)
