"""That the check of installs can fail. `.ci/run` sees it pass."""

import os
import sys
from pathlib import Path

import nbformat
import pytest

from tools import check_install
from tools.check_install import Failed, Shell, check_notebooks, read_only


@pytest.mark.parametrize("name", ["old.py", "new.pyc"])
def test_a_write_to_the_install_is_refused_or_seen(tmp_path, name):
    (tmp_path / "old.py").touch()
    for path in (tmp_path / "old.py", tmp_path):
        os.utime(path, (0, 0))
    with pytest.raises((Failed, PermissionError), match=name), read_only(tmp_path):
        (tmp_path / name).write_bytes(b"written")


@pytest.mark.parametrize(
    ("code", "copied", "complaint"),
    [
        ("import no_such_dependency", "a.ipynb", "No module named"),
        ("import warnings; warnings.warn('going ' + 'away')", "a.ipynb", "going away"),
        ("1", "b.ipynb", "differ in"),
    ],
)
def test_a_notebook_that_fails_warns_or_is_missing(tmp_path, monkeypatch, code, copied, complaint):
    monkeypatch.setattr(check_install, "ROOT", tmp_path)
    for path in (tmp_path / "notebooks" / "a.ipynb", tmp_path / "OhHellLab" / copied):
        path.parent.mkdir()
        nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)]), path)
    with pytest.raises(Failed, match=complaint):
        check_notebooks(Shell(Path(sys.prefix), tmp_path, dict(os.environ)))
