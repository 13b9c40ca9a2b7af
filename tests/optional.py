import importlib
import os
from importlib.metadata import version
from pathlib import Path

import pytest

CONSTRAINTS = Path(__file__).parent.parent / "constraints.txt"
SHAPE_OUTPUTS = ("anywidget", "ipython", "ipywidgets", "matplotlib", "numpy", "pandas", "segno")


def needs(module):
    """Skip where a development package cannot be installed, but never in CI."""
    return importlib.import_module(module) if os.environ.get("CI") else pytest.importorskip(module)


def needs_pins():
    """Stored outputs are those of the pinned versions. CI has them, and so never skips."""
    pins = CONSTRAINTS.read_text("utf-8").splitlines()
    others = [each for name in SHAPE_OUTPUTS if (each := f"{name}=={version(name)}") not in pins]
    if others and not os.environ.get("CI"):
        pytest.skip(f"stored outputs hold only on the pinned versions, not {', '.join(others)}")


def fetched(download):
    """Likewise, for one of the functions in tools/downloads.py."""
    try:
        return download()
    except ConnectionError as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))
