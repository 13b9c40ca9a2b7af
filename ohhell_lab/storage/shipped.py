"""Where the course and its data are: inside an installed wheel, beside the package in a clone."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent


def _shipped(folder: str) -> Path:
    return PACKAGE / folder if (PACKAGE / folder).is_dir() else PACKAGE.parent / folder


NOTEBOOKS = _shipped("notebooks")
DATA = _shipped("data")
