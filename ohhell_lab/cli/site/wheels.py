"""Wheels for the browser, repacked from what is installed here so that a build needs no network."""

import re
from base64 import urlsafe_b64encode
from hashlib import sha256
from importlib import metadata
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from ... import __version__
from ...rules.errors import OhHellError
from ...storage.shipped import DATA, PACKAGE

# psygnal and charset-normalizer install compiled modules, but with the same ones in Python beside.
BUNDLED = (
    *("anywidget", "comm", "ipywidgets", "psygnal"),
    *("charset-normalizer", "defusedxml", "et-xmlfile", "openpyxl", "segno", "tqdm"),
)
NATIVE = (".pyc", ".so", ".pyd", ".dylib", ".dll")
TAGS = b"Wheel-Version: 1.0\nGenerator: ohhell_lab\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def installed(name: str) -> metadata.Distribution:
    try:
        found = metadata.distribution(name)
    except metadata.PackageNotFoundError:
        found = None
    if found is None or not found.files:
        raise OhHellError(
            f"The site needs {name}, which pip has not installed here: "
            'in a clone, run `python3 tools/start.py site DIR` or `pip install ".[site]"`.'
        )
    return found


def pack_all(site: Path) -> list[str]:
    """Write every wheel. Returns their paths within the site."""
    return [_ours(site), *(_repacked(site, name) for name in BUNDLED)]


def _ours(site: Path) -> str:
    # An installed package holds the notebooks too, and the teacher's are among them.
    content = {
        f"{place}/{name.as_posix()}": path.read_bytes()
        for folder, place in ((PACKAGE, "ohhell_lab"), (DATA, "ohhell_lab/data"))
        for path in folder.rglob("*")
        if path.is_file() and path.suffix not in NATIVE
        if (name := path.relative_to(folder)).parts[0] != "notebooks"
    }
    about = f"Metadata-Version: 2.1\nName: ohhell_lab\nVersion: {__version__}\n"
    return _write(site, "ohhell_lab", __version__, content, {"METADATA": about.encode()})


def _repacked(site: Path, name: str) -> str:
    found, content, about = installed(name), {}, {}
    for file in found.files or ():
        top, *rest = file.parts
        if top.endswith(".dist-info"):
            if re.match(r"METADATA|licen[cs]e|copying|authors", rest[0], re.IGNORECASE):
                about["/".join(rest)] = file.read_binary()
        elif top != ".." and file.suffix not in NATIVE:
            content[file.as_posix()] = file.read_binary()
    return _write(site, name.replace("-", "_"), found.version, content, about)


def _write(
    site: Path, name: str, version: str, content: dict[str, bytes], about: dict[str, bytes]
) -> str:
    info = f"{name}-{version}.dist-info"
    content = content | {f"{info}/{file}": data for file, data in (about | {"WHEEL": TAGS}).items()}
    record = [
        f"{file},sha256={urlsafe_b64encode(sha256(data).digest()).decode().rstrip('=')},{len(data)}"
        for file, data in sorted(content.items())
    ]
    content[f"{info}/RECORD"] = "\n".join([*record, f"{info}/RECORD,,\n"]).encode()
    with ZipFile(packed := BytesIO(), "w") as wheel:
        for file, data in sorted(content.items()):
            wheel.writestr(ZipInfo(file), data, ZIP_DEFLATED)  # undated, so builds repeat exactly
    # Named by its content, so that no cache can answer with another build of the same version.
    place = f"wheels/{sha256(packed.getvalue()).hexdigest()[:12]}/{name}-{version}-py3-none-any.whl"
    (site / place).parent.mkdir(parents=True)
    (site / place).write_bytes(packed.getvalue())
    return place
