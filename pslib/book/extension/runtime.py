"""What a site borrows from npm and PyPI: KaTeX, a font, a code editor, and the page's own Python."""

import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from ..._paths import PACKAGE, ROOT
from .. import files, project
from . import archives

PYODIDE_VERSION, NUMPY_VERSION = "314.0.8", "2.6.0"
PLATFORM = "pyemscripten_2026_0_wasm32"
PIP_OPTIONS = f"--platform {PLATFORM} --python-version 3.14 --no-deps --only-binary :all: --retries 1"
NPM_OPTIONS = "--loglevel=error --fetch-retries=1 --fetch-retry-mintimeout=1000"
INTERPRETER = r"pyodide(\.mjs|\.asm\.(mjs|wasm)|-lock\.json)"  # its files in Pyodide's archive
STANDARD_LIBRARY, NUMPY_LIBRARY = "python_stdlib.zip", f"numpy-{NUMPY_VERSION}.zip"
PATIENCE = 300  # seconds for one download
NOT_IN_THE_PAGE = "book", "teaching", "_bank", "_bundle"
FOR_EXPERIMENTS = "teaching/__init__", "teaching/units", "teaching/workbook/"  # the exceptions
WORKBOOK_DATA = "brown_svm.csv", "brown_lwr.csv", "mit_svm.csv", "mnist.npz", "newsgroups.npz"
# Starts Pyodide in the current folder, and runs the Python that it is given as its input.
IN_PYODIDE = """
import { readFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/here", ".");
pyodide.FS.chdir("/here");
pyodide.runPython(readFileSync(0, "utf8"));
"""
NOTICE = f"""The files in this folder are other people's work. In the two zip files, each Python source is replaced by
its bytecode, and tests and headers are left out. Nothing else is modified.

Pyodide {PYODIDE_VERSION} is under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
Its source is at https://github.com/pyodide/pyodide
It contains CPython, under the Python Software Foundation License: https://docs.python.org/3/license.html
It was built with Emscripten, whose runtime is under the MIT licence: https://github.com/emscripten-core/emscripten

NumPy {NUMPY_VERSION} is under the BSD 3-Clause licence. That licence, and those of the code that NumPy bundles, are
inside its zip file.
"""


def run(command: list[str], folder: Path, failure: str, given: str = "") -> bytes:
    """What a program prints. A ValueError says why it is missing or failed."""
    if not (program := shutil.which(command[0])):
        raise ValueError(f"{command[0]} is not installed.")
    try:
        return subprocess.check_output(
            [program, *command[1:]], cwd=folder, input=given.encode(), stderr=subprocess.PIPE, timeout=PATIENCE
        )
    except subprocess.SubprocessError as error:
        said = (getattr(error, "stderr", None) or b"no answer").decode(errors="replace").strip()
        raise ValueError(f"{failure} ({said.splitlines()[0]:.200}).") from None


def _keep(path: Path, contents: bytes) -> None:
    try:
        files.write(path, contents)
    except OSError as error:
        raise ValueError(f"{error} Set PSLIB_RUNTIME to a folder that you can write to.") from None


@dataclass(frozen=True)
class Download:
    name: str  # of a wheel, or of an archive from npm
    checksum: str  # SHA-256

    def is_at(self, path: Path) -> bool:
        return path.is_file() and sha256(path.read_bytes()).hexdigest() == self.checksum

    @property
    def path(self) -> Path:
        """It is kept in the Python environment, so that every book shares one copy."""
        return Path(os.environ.get("PSLIB_RUNTIME") or Path(sys.prefix, "share/pslib"), self.name)

    def fetch(self) -> Path:
        """Its path, once it is there. A ValueError says why it is not."""
        path = self.path
        if self.is_at(path):
            return path
        [(package, version, wheel)] = re.findall(r"^(.+?)-(\d[\w.]*?)(?:\.tgz|(-.*))$", self.name)
        pip = [sys.executable, "-m", "pip", "download", f"{package}=={version}", *PIP_OPTIONS.split()]
        npm = ["npm", "pack", f"{package}@{version}".replace("fontsource-", "@fontsource/"), *NPM_OPTIONS.split()]
        with tempfile.TemporaryDirectory() as scratch:
            run(pip if wheel else npm, Path(scratch), f"{self.name} could not be downloaded")
            if not self.is_at(fetched := Path(scratch, self.name)):
                raise ValueError(f"The download of {self.name} has the wrong checksum.")
            _keep(path, fetched.read_bytes())
        return path

    def unpack(self, pattern: str, folder: Path) -> None:
        with tarfile.open(self.fetch()) as archive:
            for member in archive:
                if re.fullmatch(pattern, name := member.name.removeprefix("package/")):
                    files.write(folder / name, archive.extractfile(member).read())  # type: ignore[union-attr]


KATEX = Download("katex-0.19.4.tgz", "7f8e10ce07b7eaf55bbe41e2e10e936fccbd153b936215c6cbf8b58f3ac4e9e7")
MATH_FONT = Download(
    "fontsource-stix-two-math-5.3.0.tgz", "948de1b5470fbbd745fedbe6135797454fe833d94feecc6f2073cd771fe2f5fd"
)
EDITOR = Download("prism-code-editor-5.4.0.tgz", "b735273a0e5aeed63492d0e2a18d75e7e72ccbb960e25b55d75fc4be3eddffa2")
PYODIDE = Download(f"pyodide-{PYODIDE_VERSION}.tgz", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb")
NUMPY = Download(
    f"numpy-{NUMPY_VERSION}-cp314-cp314-{PLATFORM}.whl",
    "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
)


def fetch() -> list[Path]:
    """Download whatever is missing or damaged. Set-up calls this, so that a build needs no network."""
    wanted = PYODIDE, KATEX, MATH_FONT, EDITOR, NUMPY
    return [*(each.fetch() for each in wanted), *_libraries().values()]


def _libraries() -> dict[str, Path]:
    """Python's standard library and NumPy as bytecode, by their names on a site. They are kept beside the downloads."""
    script = Path(__file__).with_name("bytecode.py").read_text("utf-8")
    digest = sha256(f"{PYODIDE.checksum}{NUMPY.checksum}{script}".encode()).hexdigest()[:16]
    kept = {name: NUMPY.path.with_name(f"{digest}-{name}") for name in (STANDARD_LIBRARY, NUMPY_LIBRARY)}
    if all(map(zipfile.is_zipfile, kept.values())):
        return kept
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        PYODIDE.unpack(rf"{INTERPRETER}|{STANDARD_LIBRARY}", folder)
        files.write(folder / "sources" / STANDARD_LIBRARY, (folder / STANDARD_LIBRARY).read_bytes())
        files.write(folder / "sources" / NUMPY_LIBRARY, NUMPY.fetch().read_bytes())
        node = ["node", "--input-type=module", "--eval", IN_PYODIDE]
        run(node, folder, "Node could not compile the page's Python", given=script)
        for name, path in kept.items():
            _keep(path, (folder / f"compiled-{name}").read_bytes())
    return kept


def publish(target: Path, own: Sequence[Path] = ()) -> None:
    """Fill the folder ``target``. Its runtime.json tells a page what is there, and is null if a download fails."""
    files.write(target / "runtime.json", b"null")
    folder = target / PYODIDE_VERSION  # so that a browser's cache never mixes two versions
    PYODIDE.unpack(INTERPRETER, folder)
    for name, path in _libraries().items():
        shutil.copyfile(path, folder / name)
    _pack_pslib(target / "pslib.zip", own)
    parts = r"LICENSE|dist/([^/]*\.js|layout\.css|extensions/commands/index\.js|(prism/)?languages/python\.js)"
    EDITOR.unpack(parts, target.parent / "_static/editor/prism")
    (folder / "NOTICE.txt").write_bytes(NOTICE.encode())
    manifest = {"folder": folder.name, "numpy": NUMPY_LIBRARY}
    files.write(target / "runtime.json", json.dumps(manifest).encode())


def publish_data(target: Path) -> None:
    """Add the data of the workbooks' experiments. They are always the book's own, and never those in PSLIB_DATA."""
    for name in WORKBOOK_DATA:
        files.write(target / "data" / name, (ROOT / "data" / name).read_bytes())


def _pack_pslib(target: Path, own: Sequence[Path]) -> None:
    """What the checkers and the experiments need, the book's ``own`` checkers, and what runs a reader's code."""
    paths = {f"page/{module}": Path(__file__).with_name(module) for module in ("attempt.py", "trial.py")}
    paths |= {path.name: path for path in own}
    for name in project.contents(PACKAGE):
        is_wanted = name.parts[0] not in NOT_IN_THE_PAGE or name.as_posix().startswith(FOR_EXPERIMENTS)
        if name.suffix == ".py" and is_wanted:
            paths[f"pslib/{name.as_posix()}"] = PACKAGE / name
    archives.write(target, {"page/__init__.py": b""} | {name: path.read_bytes() for name, path in paths.items()})
