import os

import pytest

from tools.browser import chromium, running_lab


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    if chromium() is None:
        reason = "no browser: put Chromium on the PATH, or set OHHELL_CHROMIUM to it"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with running_lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture
def lab(server):
    yield server
    server.close_pages()
