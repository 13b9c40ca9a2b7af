"""What the page may run unasked. tests/browser/test_alive.py sees it run."""

import json
import re
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import nbformat
import pytest
from jupyterlab.commands import get_app_dir

from ohhell_lab.cli.copy import CourseCopy
from ohhell_lab.cli.lab.extension import lessons_by_name, served_lessons
from ohhell_lab.cli.lab.script import panel_cells, script, starter
from ohhell_lab.storage.shipped import NOTEBOOKS
from tools.browser import running
from tools.hosts import own_jupyter

FIRST, BOTS = "00-start-here.ipynb", "11-build-a-bot.ipynb"
NOTEBOOK = "@jupyterlab/notebook-extension:tracker"
NEWS = "@jupyterlab/apputils-extension:notification"


def test_only_cells_that_make_a_panel_start():
    sources = panel_cells(json.loads((NOTEBOOKS / BOTS).read_bytes()))
    assert any('oh.exercise("11a"' in source for source in sources)
    assert all("oh.exercise" in source or "oh.play" in source for source in sources)


def test_a_starter_neither_reads_nor_changes_the_learner_s_names(monkeypatch):
    shown = []
    monkeypatch.setattr("IPython.display.display", shown.append)
    stub = panel_cells(json.loads((NOTEBOOKS / BOTS).read_bytes()))[0]
    assert stub.startswith("def count_trumps")
    theirs = dict.fromkeys(["oh", "count_trumps", "display", "exec"], "mine")
    exec(starter(stub), names := dict(theirs))
    assert repr(shown) == "[<Python 1>]"
    assert {name: names[name] for name in names if name != "__builtins__"} == theirs
    exec(starter(stub), names := {})
    assert names.keys() == {"__builtins__", "oh"}


def test_a_cell_cannot_end_the_script():
    panel = nbformat.v4.new_output("display_data", {"text/plain": "<Panel>"})
    cell = nbformat.v4.new_code_cell("oh.ScorePad(['</script>'])", outputs=[panel])
    assert script({FIRST: {"cells": [cell]}}).count("</script>") == 1


@pytest.mark.parametrize(
    ("root", "first"),
    [("ohhell_home", [FIRST]), ("", [f"ohhell_home/{FIRST}"]), ("elsewhere", [])],
)
def test_lessons_are_known_by_their_path_from_the_server_s_root(tmp_path, root, first):
    assert list(served_lessons(tmp_path.resolve() / root))[:1] == first


def test_no_two_lessons_have_one_file_name(tmp_path):
    assert len(lessons_by_name()) == len(CourseCopy(tmp_path).names)


def fetch(address, token, path):
    with build_opener(ProxyHandler({})).open(f"{address}/{path}?token={token}") as page:
        return page.read().decode()


def defaults(server, plugin):
    schema = json.loads(fetch(*server, f"lab/api/settings/{plugin}"))["schema"]
    return {name: about.get("default") for name, about in schema["properties"].items()}


@pytest.mark.parametrize("named_by", ["its usual place", "their configuration"])
def test_an_administrator_s_settings_are_merged_with_ours_and_win(named_by, tmp_path, monkeypatch):
    theirs = {
        "overrides.json": {NOTEBOOK: {"windowingMode": "none"}},
        "overrides.d/school.json": {NOTEBOOK: {"codeCellConfig": {"lineNumbers": True}}},
        "page_config.json": {"disabledExtensions": ["school-forbids-this"]},
    }
    settings = tmp_path / "lab" / "settings"
    (settings / "overrides.d").mkdir(parents=True)
    for name, body in theirs.items():
        (settings / name).write_text(json.dumps(body))
    if named_by == "its usual place":
        for name in ("schemas", "static", "themes"):
            (tmp_path / "lab" / name).symlink_to(Path(get_app_dir(), name))
        monkeypatch.setenv("JUPYTERLAB_DIR", str(tmp_path / "lab"))
    else:
        config = {"LabApp": {"app_settings_dir": str(settings)}}
        (tmp_path / "jupyter_server_config.json").write_text(json.dumps(config))
        monkeypatch.setenv("JUPYTER_CONFIG_PATH", str(tmp_path))
    link = r"To access the server.*(http://127.0.0.1:\d+)\S*token=(\w+)\s"
    with running(tmp_path, "--port=0", ready=link) as ohhell:
        server = ohhell.said.groups()
        notebook = defaults(server, NOTEBOOK)
        assert notebook["windowingMode"] == "none"
        assert notebook["codeCellConfig"]["lineNumbers"] is True
        assert notebook["codeCellConfig"]["lineWrap"] is True
        assert defaults(server, NEWS)["fetchNews"] == "false"
        assert "school-forbids-this" in fetch(*server, "lab")


def test_a_plain_jupyter_gets_the_script_and_none_of_our_settings(tmp_path):
    with own_jupyter(tmp_path, "jupyterlab") as server:
        assert "const ANYWHERE = true" in fetch(*server, "lab")
        assert "STARTERS" not in fetch(*server, "login")
        assert defaults(server, NEWS)["fetchNews"] == "none"
    assert "ohhell" not in " ".join(re.findall(r"\[[WE] .*", (tmp_path / "server.log").read_text()))


def test_a_broken_install_does_not_stop_their_jupyter(tmp_path):
    (tmp_path / "ohhell_lab.py").write_text("import numpy_that_is_gone")
    with own_jupyter(tmp_path, "jupyterlab") as server:
        assert "STARTERS" not in fetch(*server, "lab")
    assert "numpy_that_is_gone" in (tmp_path / "server.log").read_text()
