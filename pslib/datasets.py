"""The book's data. Examples are rows.

The five course loaders, ``brown_*`` and ``mit_*``, read your own copy of the course's file if the folder named by the
environment variable ``PSLIB_DATA`` holds it. ``source`` always says which data you got.
"""

import math
import textwrap
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from . import _own_files
from ._paths import ROOT

if TYPE_CHECKING:  # the course loaders also run on the website, which has no pandas
    import pandas as pd

__all__ = [
    "FOLDER",
    "Dataset",
    "Split",
    "brown_digits",
    "brown_lwr",
    "brown_svm",
    "co2",
    "mit_documents",
    "mit_svm",
    "mnist",
    "newsgroups",
    "penguins",
]

FOLDER = ROOT / "data"
"""The folder that holds the book's data files.

:meta hide-value:
"""


@dataclass(frozen=True, eq=False)
class Split:
    """Examples and their answers."""

    X: NDArray
    """(n, d)."""
    y: NDArray
    """(n,)."""

    def __repr__(self) -> str:
        return f"<Split: X {np.shape(self.X)}, y {np.shape(self.y)}>"


@dataclass(frozen=True, eq=False)
class Dataset:
    """A training set, a test set, and where they came from."""

    train: Split
    test: Split
    source: str
    """Where these data came from, in words."""
    test2: Split | None = None
    """The second test set of :func:`brown_svm`."""
    words: tuple[str, ...] | None = None
    """For documents, the word that each column counts."""
    own: bool = False
    """Whether the data came from your own file."""

    def __repr__(self) -> str:
        splits = {"train": self.train, "test": self.test, "test2": self.test2}
        shapes = ", ".join(f"{name} {np.shape(split.X)}" for name, split in splits.items() if split)
        return f"<Dataset: {shapes}; {textwrap.shorten(self.source, 100, placeholder=' …')}>"


def brown_svm() -> Dataset:
    """``dataSVM.mat``: points in the plane labelled ±1, with ``train``, ``test`` and ``test2``."""
    structs = {"train": "dataTrain", "test": "dataTest", "test2": "dataTest2"}
    if file := _own_files.course_file("dataSVM.mat"):
        parts, key = file.two_classes(file.parts(structs, width=2), values=(-1, 1))
        return _yours(file, parts, key)
    return _ours("dataSVM.mat", _stand_in("brown_svm", "two Gaussian clouds"))


def brown_lwr() -> Dataset:
    """``lwrData.mat``: one input, (n, 1), and a real output."""
    if file := _own_files.course_file("lwrData.mat"):
        parts = file.parts({"train": "dataTrain", "test": "dataTest"}, width=1)
        return _yours(file, file.numeric(parts))
    return _ours("lwrData.mat", _stand_in("brown_lwr", "a sine wave with Gaussian noise"))


def brown_digits() -> Dataset:
    """``digitDataBinary.mat``: square images of the digits 1 to 4, each a row of zeros and ones, as floats."""
    if file := _own_files.course_file("digitDataBinary.mat"):
        parts = file.whole_labels(file.parts({"train": "digitTrain", "test": "digitTest"}))
        pixels = parts["train"][0].shape[1]
        file.require(math.isqrt(pixels) ** 2 == pixels, f"square images, but each has {pixels} pixels")
        binary = all(np.isin(X, (0, 1)).all() for X, _ in parts.values())
        file.require(binary, "pixels that are 0 or 1. Threshold grey ones first, with X > 127")
        return _yours(file, parts)
    full = mnist()
    train = np.concatenate([np.flatnonzero(full.train.y == digit)[:1000] for digit in range(1, 5)])
    test = np.isin(full.test.y, range(1, 5))
    subset = Dataset(
        Split(full.train.X[train].astype(float), full.train.y[train]),
        Split(full.test.X[test].astype(float), full.test.y[test]),
        f"{full.source}: the first 1,000 training images and all the test images of each digit from 1 to 4",
    )
    return _ours("digitDataBinary.mat", subset)


def mit_svm() -> Dataset:
    """``svm_data.mat``: points in the plane labelled ±1."""
    if file := _own_files.course_file("svm_data.mat"):
        structs = {"train": "svm_train_data", "test": "svm_test_data"}
        parts, key = file.two_classes(file.parts(structs, width=2), values=(-1, 1))
        return _yours(file, parts, key)
    return _ours("svm_data.mat", _stand_in("mit_svm", "points on either side of a parabola"))


def mit_documents() -> Dataset:
    """``docdata.mat`` and ``words.txt``: which words each document contains, as 0 or 1, with labels 1 and 2."""
    if file := _own_files.course_file("docdata.mat"):
        parts, key = file.two_classes(file.parts({"train": "train", "test": "test"}), values=(1, 2))
        file.require(all(X.min() >= 0 for X, _ in parts.values()), "word counts of 0 or more")
        words, origin = _own_files.vocabulary(file, parts["train"][0].shape[1])
        data = _yours(file, parts, key)
        return replace(data, words=words, source=f"{data.source}, {origin}")
    counts = newsgroups()
    train, test = (Split((split.X > 0).astype(float), split.y) for split in (counts.train, counts.test))
    source = f"{counts.source}, reduced to whether each word is present"
    if _own_files.find("words.txt"):
        source += " (your words.txt is unused, because it names the columns of docdata.mat)"
    return _ours("docdata.mat", replace(counts, train=train, test=test, source=source))


def mnist() -> Dataset:
    """All 70,000 MNIST images as rows of 784 zeros and ones (uint8), labelled 0 to 9."""
    with np.load(FOLDER / "mnist.npz") as file:
        train = Split(np.unpackbits(file["train_X"], axis=1), file["train_y"].astype(int))
        test = Split(np.unpackbits(file["test_X"], axis=1), file["test_y"].astype(int))
    return Dataset(train, test, "real MNIST digits (LeCun, Cortes and Burges) in black and white")


def newsgroups() -> Dataset:
    """Counts of 600 words in messages about X Windows (label 1) and MS Windows (label 2)."""
    with np.load(FOLDER / "newsgroups.npz") as file:
        train = Split(file["train_X"].astype(float), file["train_y"].astype(int))
        test = Split(file["test_X"].astype(float), file["test_y"].astype(int))
        words = tuple(file["words"].tolist())
    source = "real messages from Ken Lang's 20 Newsgroups, about X Windows (class 1) and MS Windows (class 2)"
    return Dataset(train, test, source, words=words)


def penguins() -> "pd.DataFrame":
    """The 342 measured Palmer penguins: species, bill length and depth, flipper length and body mass."""
    import pandas as pd

    return pd.read_csv(FOLDER / "penguins.csv")


def co2() -> "pd.DataFrame":
    """Weekly CO₂ at Mauna Loa from 1958 to 2001: ``date``, ``co2`` in ppm, and the date as a decimal ``year``."""
    import pandas as pd

    record = pd.read_csv(FOLDER / "co2.csv", parse_dates=["date"])
    return record.assign(year=1970 + (record.date - pd.Timestamp("1970")).dt.days / 365.25)


def _stand_in(name: str, description: str) -> Dataset:
    """One of the simulated sets, whose ``part`` column says which split a row is in."""
    table = np.genfromtxt(FOLDER / f"{name}.csv", delimiter=",", names=True, dtype=None, encoding="utf-8")
    X = np.column_stack([table[column] for column in table.dtype.names or () if column.startswith("x")])
    parts = table["part"]
    splits = {part: Split(X[parts == part], table["y"][parts == part]) for part in set(parts.tolist())}
    return Dataset(splits["train"], splits["test"], f"a simulated stand-in, {description}", splits.get("test2"))


def _ours(filename: str, data: Dataset) -> Dataset:
    """The book's own ``data``, with a source that says why they are not the course's."""
    reason = f"your PSLIB_DATA folder has no {filename}" if _own_files.folder() else f"not the course's {filename}"
    return replace(data, source=f"{data.source}; {reason}")


def _yours(file: _own_files.MatFile, parts: _own_files.Parts, key: str = "") -> Dataset:
    """The reader's data. ``key`` says which of their labels became which number."""
    splits = {part: Split(X, y) for part, (X, y) in parts.items()}
    return Dataset(splits["train"], splits["test"], f"your own {file.path.name}{key}", splits.get("test2"), own=True)
