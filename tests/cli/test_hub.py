import os
import shutil
from argparse import Namespace

from ohhell_lab.cli import hub, main
from ohhell_lab.cli.copy import CourseCopy
from ohhell_lab.storage.shipped import NOTEBOOKS
from tests.optional import needs

FIRST = "00-start-here.ipynb"


def test_only_a_hub_may_start_it(tmp_path, monkeypatch, capsys):
    monkeypatch.delenv("JUPYTERHUB_SERVICE_URL", raising=False)
    assert main(["--folder", str(tmp_path / "mine"), "hub"]) == 1
    assert "Only a JupyterHub starts" in capsys.readouterr().err
    assert not (tmp_path / "mine").exists()


def test_a_pupil_does_not_get_the_teacher_s_notebooks(tmp_path, monkeypatch):
    needs("jupyterhub")
    source, mine = tmp_path / "source", tmp_path / "mine"
    for name in (FIRST, "teacher/key.ipynb", "my-lessons/quiz.ipynb"):
        (source / name).parent.mkdir(exist_ok=True)
        shutil.copy(NOTEBOOKS / FIRST, source / name)
    monkeypatch.setattr(os, "environ", {**os.environ, "JUPYTERHUB_SERVICE_URL": "given"})
    monkeypatch.setattr(os, "execve", lambda *_: None)
    hub._run(CourseCopy(mine, source), Namespace(options=[]))
    assert [path.name for path in mine.rglob("*.ipynb")] == [FIRST]
