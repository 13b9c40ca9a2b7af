import importlib
import os

import pytest


def needs(module):
    """Skip where a development package cannot be installed, but never in CI."""
    return importlib.import_module(module) if os.environ.get("CI") else pytest.importorskip(module)


def fetched(download):
    """Likewise, for one of the functions in tools/downloads.py."""
    try:
        return download()
    except ConnectionError as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))
