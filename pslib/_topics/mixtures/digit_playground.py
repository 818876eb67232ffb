"""The digit playground (chapter 8)."""

import base64
import math
from dataclasses import asdict, dataclass
from typing import TypedDict

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike
from scipy.special import logit

from ... import mixture
from ..._numerics import inputs, labelled, sparse_inputs
from ..._numerics.inputs import Array
from ...teaching import plots
from ..playground import Look, Playground

_MOST = 1000  # points in a drawing
_CHANCES = 250_000  # in both classifiers, which is 1.3 MB of the page
# A 2 with a flat foot: an arc, and then two lines.
_ARC = [[round(0.51 + 0.17 * math.cos(t), 3), round(0.32 + 0.16 * math.sin(t), 3)] for t in np.linspace(-2.9, 0.5, 16)]
_EXAMPLE = [[*_ARC, [0.33, 0.83], [0.72, 0.82]]]
_LOOK = Look(
    script="mixtures/browser/digit.js",
    alt="A drawn digit beside each class's average and its closest mixture component, with their scores.",
    caption="Naive Bayes compares the drawing with each digit's average, and a mixture can choose among its styles. "
    "The numbers are log-probabilities, and the highest wins. Blank pixels vote as well as ink.",
    heights=(830, 878),
)

Strokes = list[list[list[float]]]


@dataclass(frozen=True)
class _Framing:
    """How the training images sit in their frame, in pixels. MNIST's fit a box of 20, around pixel (14, 14)."""

    side: int
    box: float
    pen: float
    centre: list[float]

    @classmethod
    def of(cls, images: Array) -> "_Framing":
        profiles = [images.sum(axis=1), images.sum(axis=2)]  # the ink in each column, and in each row
        side = images.shape[1]
        spans = [side - (ink > 0).argmax(axis=1) - (ink[:, ::-1] > 0).argmax(axis=1) for ink in profiles]
        box = max(float(np.median(np.maximum(*spans))), 2)
        centre = [round(float(np.average(np.arange(side), weights=ink.sum(axis=0))), 3) for ink in profiles]
        return cls(side, box, max(0.13 * box, 1.45), centre)  # a pen wider than √2 cannot slip between pixels

    def rasterise(self, strokes: Strokes, centred: bool) -> Array:
        """The same image as ``rasterise`` in digit-fit.js, flattened."""
        image = np.zeros((self.side, self.side))
        if not strokes:
            return image.ravel()
        ends = np.concatenate(strokes)
        starts = np.concatenate([[stroke[0], *stroke[:-1]] for stroke in strokes])
        scale = (self.box - self.pen) / max(*np.ptp(ends, axis=0), 0.05) if centred else self.side
        origin = self.pen / 2 - scale * ends.min(axis=0) if centred else 0

        # A pixel is inked if its centre is within half a pen of the nearest point on some segment.
        pixels = np.argwhere(image == 0)  # each as (across, down)
        offsets = pixels[:, None] + 0.5 - (origin + scale * starts)
        steps = scale * (ends - starts)
        along = ((offsets * steps).sum(axis=2) / (steps**2).sum(axis=1).clip(1e-12)).clip(0, 1)
        squared_distances = ((offsets - along[..., None] * steps) ** 2).sum(axis=2)
        inked = pixels[squared_distances.min(axis=1) < self.pen**2 / 4 + 1e-9]

        if centred:  # by its centre of mass, in whole pixels
            inked += np.floor(self.centre - inked.mean(axis=0) + 0.5).astype(int)
        across, down = inked[((inked >= 0) & (inked < self.side)).all(axis=1)].T
        image[down, across] = 1
        return image.ravel()


class _State(TypedDict):
    strokes: Strokes
    example: bool  # whether they are ours, and so give way to the reader's first stroke
    centred: bool
    explained: int  # the classifier whose votes are drawn


class _Packed(TypedDict):
    """A component, as digit-fit.js reads it."""

    logOdds: str  # 32-bit floats, in base 64
    weight: float


class DigitPlayground(Playground[_State]):
    """The drawing in the playground, ready for ``classifier.predict([play.image])``."""

    def __init__(self, start: _State, framing: _Framing) -> None:
        super().__init__(start)
        self._framing = framing

    @property
    def image(self) -> Array:
        """The drawing as the classifiers see it, in bits, row by row, (d,)."""
        return self._framing.rasterise(self._state["strokes"], self._state["centred"])


def digit(naive: mixture.Classifier, mixtures: mixture.Classifier, X: ArrayLike) -> DigitPlayground:
    """Show a pad to draw on, and how two fitted classifiers score the drawing.

    Args:
        naive: A classifier with one component for each class, fitted with smoothing.
        mixtures: Another, for the same classes. Together they may have 250,000 chances of ink.
        X: Their training images, (n, d): squares of up to 64 × 64 bits, row by row. A drawing is sized and centred
            as these are.
    """
    for each in naive, mixtures:
        X = labelled.match_columns(X, each.mixtures[0].columns, "X", "the columns that were fitted")
    bits = sparse_inputs.bits(X, "X")
    d = bits.shape[1]
    side = math.isqrt(d)
    if side**2 != d or not 2 <= side <= 64 or not bits.sum():
        raise ValueError(f"X must hold square images of 2 × 2 to 64 × 64 pixels, with some ink. Its rows have {d}.")
    _check([naive, mixtures], d)
    sample = bits[:: 1 + bits.shape[0] // 5000]  # a few thousand images are enough to find their framing
    framing = _Framing.of(sample.toarray().reshape(-1, side, side))
    play = DigitPlayground(_State(strokes=_EXAMPLE, example=True, centred=True, explained=1), framing)
    return play._show(
        _LOOK,
        _still(play.image, [naive, mixtures]),
        classes=[f"{c:g}" if isinstance(c, float) else str(c) for c in naive.classes],
        classifiers=[[_packed(model) for model in each.mixtures] for each in (naive, mixtures)],
        framing=asdict(framing),
        most=_MOST,
    )


def _check(classifiers: list[mixture.Classifier], d: int) -> None:
    if not np.array_equal(classifiers[0].classes, classifiers[1].classes):
        raise ValueError("The two classifiers must have the same classes.")
    first, second = (each.mixtures[0].columns for each in classifiers)
    if first and second and first != second and not set(first).isdisjoint(second):
        raise ValueError("The two classifiers must be fitted to the same columns, in the same order.")
    thetas = [model.theta for each in classifiers for model in each.mixtures]
    if any(theta.shape[1] != d for theta in thetas):
        raise ValueError(f"The images in X have {d} pixels, but a classifier was fitted to another number.")
    inputs.limit("Components × pixels", sum(theta.size for theta in thetas), _CHANCES, "Fit fewer components.")
    if any(np.isin(theta, (0, 1)).any() for theta in thetas):
        raise ValueError("A θ of 0 or 1 would make most drawings impossible. Fit with smoothing above 0.")


def _packed(model: mixture.Mixture) -> list[_Packed]:
    return [
        {"logOdds": base64.b64encode(logit(theta).astype("<f4").tobytes()).decode(), "weight": weight}
        for theta, weight in zip(model.theta, model.weights, strict=True)
    ]


def _still(image: Array, classifiers: list[mixture.Classifier]) -> Figure:
    rows = []
    labels = []
    for each in classifiers:
        closest = [m.theta[mixture.e_step([image], m.theta, m.weights).argmax()] for m in each.mixtures]
        rows.append([image, *closest])
        labels.append(["drawing", *(f"{score:.0f}".replace("-", "−") for score in each.log_prob([image])[0])])
    return plots.images(rows, labels)
