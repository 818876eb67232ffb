"""Two archives for a student who has only the site: the Python that hands in, and pslib for their own Jupyter."""

import base64
import re
import shutil
import zipfile
from hashlib import sha256
from importlib import metadata
from pathlib import Path

import yaml

from ... import __version__
from ..._bank import sources
from ..._paths import PACKAGE, ROOT
from .. import notebooks, project

WHEEL = f"pslib-{__version__}-py3-none-any.whl"
LIBRARIES = "latex2mathml", "markdown-it-py", "mdit-py-plugins", "mdurl"  # pure Python, and all under the MIT licence
ABOUT = {
    "METADATA": f"Metadata-Version: 2.1\nName: pslib\nVersion: {__version__}\nRequires-Python: >=3.11\n",
    "WHEEL": "Wheel-Version: 1.0\nGenerator: pslib\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    "entry_points.txt": (
        "[console_scripts]\npslib = pslib.book.cli:main\n"
        "[nbconvert.exporters]\nreport = pslib.book.exporter:ReportExporter\n"
    ),
}

Contents = dict[str, bytes]


def publish(site: Path, book: Path) -> None:
    package = {name: content for name, content in _contents(PACKAGE, "pslib").items() if "/_bundle/" not in name}
    for font in site.glob("_static/stix/files/*.woff2"):
        package["pslib/handin/maths.woff2"] = font.read_bytes()
        package["pslib/handin/maths-licence.txt"] = (site / "_static/stix/LICENSE").read_bytes()
    handin = {name: package[name] for name in package if name.startswith(("pslib/handin/", "pslib/__init__"))}
    write(site / "_python/handin.zip", handin | _libraries())
    bundle = _contents(ROOT / "data", "pslib/_bundle/data") | _steps(site, book)
    write(site / "_python" / WHEEL, _as_wheel(package | bundle))
    shutil.copyfile(PACKAGE / "handin/writing.css", site / "_static/writing.css")


def _contents(folder: Path, prefix: str) -> Contents:
    return {f"{prefix}/{name.as_posix()}": (folder / name).read_bytes() for name in project.contents(folder)}


def _libraries() -> Contents:
    """As they are installed here, with their licences, so that the site and the command make the same page."""
    paths = [path for name in LIBRARIES for path in metadata.files(name) or []]
    return {str(path): path.read_binary() for path in paths if not {"..", "__pycache__"} & set(path.parts)}


def _steps(site: Path, book: Path) -> Contents:
    """Only the derivations that the site shows, since a teacher may keep others for an exam."""
    code = "".join(cell.source for path in site.glob("_sources/**/*.ipynb") for cell in notebooks.read(path).cells)
    contents = {}
    for path in *ROOT.glob("chapters/steps/*.yml"), *book.glob("chapters/steps/*.yml"):  # the book's own come last
        entries = sources.entries(path, f"chapters/steps/{path.name}")
        shown = {key: entry for key, entry in entries.items() if re.search(f"{path.stem}/{key}['\"]", code)}
        contents[f"pslib/_bundle/chapters/steps/{path.name}"] = yaml.safe_dump(shown, sort_keys=False).encode()
    return contents


def _as_wheel(contents: Contents) -> Contents:
    """It names no dependency. A download's first cell installs those that its Jupyter lacks."""
    folder = f"pslib-{__version__}.dist-info"
    contents = contents | {f"{folder}/{name}": text.encode() for name, text in ABOUT.items()}
    contents[f"{folder}/LICENSE"] = (ROOT / "LICENSE").read_bytes()
    lines = []
    for name, content in contents.items():
        digest = base64.urlsafe_b64encode(sha256(content).digest()).decode().rstrip("=")
        lines.append(f"{name},sha256={digest},{len(content)}\n")
    return contents | {f"{folder}/RECORD": "".join([*lines, f"{folder}/RECORD,,\n"]).encode()}


def write(path: Path, contents: Contents) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in contents.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)  # undated, so that builds agree
