import importlib
import os

import pytest


def needs(module):
    """Skip where a development package cannot be installed, but never in CI."""
    return importlib.import_module(module) if os.environ.get("CI") else pytest.importorskip(module)
