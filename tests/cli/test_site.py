"""The parts of a site's build. tests/browser/test_site.py builds a whole one, and runs it."""

import json
import os
import re
import shutil
import sys
from hashlib import sha256
from importlib import metadata
from pathlib import Path
from zipfile import ZipFile

import nbformat
import pytest

from ohhell_lab import OhHellError
from ohhell_lab.cli import main
from ohhell_lab.cli.site import lessons, lite, runtime, wheels
from ohhell_lab.cli.site.target import RECORD, Target
from ohhell_lab.storage.shipped import NOTEBOOKS
from tests.optional import needs
from tools import start

VERSION, FIRST = "314.0.8", "00-start-here.ipynb"


def filled(folder, content):
    for name, text in content.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder


def held(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != RECORD)
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in files}


@pytest.fixture
def release(tmp_path):
    """The shape of a full Pyodide release."""
    names = [*runtime.ESSENTIAL, *runtime.LIBRARIES, "python-dateutil", "scipy"]
    packages = {
        name: {
            "file_name": f"{name}.whl",
            "sha256": sha256(name.encode()).hexdigest(),
            "depends": ["python_dateutil"] if name == "pandas" else [],
        }
        for name in names
    }
    content = dict.fromkeys(runtime.CORE, f'v="{VERSION}"') | {f"{n}.whl": n for n in names}
    lock = {runtime.LOCK: json.dumps({"packages": packages})}
    return filled(tmp_path / "release" / "pyodide", content | lock)


def gather(given, tmp_path):
    return runtime.gather(given, VERSION, tmp_path / "scratch", tmp_path / "site")


@pytest.mark.parametrize("form", ["folder", "parent", "bztar", "gztar", "zip"])
def test_only_what_the_course_needs_is_taken_from_a_release(release, tmp_path, form):
    given = {"folder": release, "parent": release.parent}.get(form) or Path(
        shutil.make_archive(tmp_path / "packed", form, release.parent)
    )
    found = gather(given, tmp_path)
    taken = held((tmp_path / "site" / found.entry).parent)
    assert set(held(release)) - set(taken) == {"scipy.whl"}
    assert "scipy" not in taken[runtime.LOCK]
    assert (found.lacking, found.packages[-2:]) == ([], ["pandas", "matplotlib"])


def test_a_library_without_its_dependency_is_reported_and_not_loaded(release, tmp_path):
    (release / "python-dateutil.whl").unlink()
    found = gather(release, tmp_path)
    assert found.lacking == ["pandas"]
    assert "pandas" not in found.packages


def test_without_a_release_the_kernel_loads_everything_from_its_default_host(tmp_path):
    settings = lite.kernel_settings(gather(None, tmp_path), [], {})
    assert "pyodideUrl" not in settings
    assert {"numpy", "pandas", "matplotlib"} < set(settings["loadPyodideOptions"]["packages"])


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("pyodide.mjs", 'v="0.29.5"', f"is not Pyodide {VERSION}"),
        ("pyodide.asm.wasm", None, "has no pyodide.asm.wasm"),
        ("numpy.whl", None, "lacks the package numpy"),
        ("numpy.whl", "cut sh", "has a damaged numpy.whl"),
        (runtime.LOCK, "{", f"has a damaged {runtime.LOCK}"),
        (runtime.LOCK, '{"packages": 3}', f"has a damaged {runtime.LOCK}"),
    ],
)
def test_an_unfit_release_is_refused_with_its_cause_and_cure(release, tmp_path, name, text, cause):
    (release / name).unlink() if text is None else filled(release, {name: text})
    with pytest.raises(OhHellError, match=f"{cause}.*: give the full release"):
        gather(release, tmp_path)


@pytest.mark.parametrize("form", ["bztar", "gztar", "zip"])
def test_half_an_archive_is_refused(release, tmp_path, form):
    archive = Path(shutil.make_archive(tmp_path / "packed", form, release.parent))
    archive.write_bytes(archive.read_bytes()[: archive.stat().st_size // 2])
    with pytest.raises(OhHellError, match="not a whole tar or zip archive"):
        gather(archive, tmp_path)


def test_the_command_says_one_sentence_and_makes_nothing(tmp_path, capsys):
    needs("jupyterlite_pyodide_kernel")
    assert main(["site", str(tmp_path / "site"), "--pyodide", str(tmp_path / "nowhere")]) == 1
    assert re.fullmatch(r"ohhell: .*nowhere does not exist: give .*\.\n", capsys.readouterr().err)
    assert not (tmp_path / "site").exists()


def test_missing_build_packages_name_the_extra(tmp_path, monkeypatch, capsys):
    def absent(name):
        raise metadata.PackageNotFoundError(name)

    monkeypatch.setattr(metadata, "distribution", absent)
    assert main(["site", str(tmp_path / "site")]) == 1
    assert re.search(r"jupyterlite-core.*\.\[site\]", capsys.readouterr().err)


@pytest.mark.parametrize(("arguments", "extra"), [(["site", "www"], "site"), (["doctor"], "")])
def test_start_installs_the_extra_for_a_site_alone(monkeypatch, arguments, extra):
    monkeypatch.setattr(start, "prepare", lambda extra="": sys.exit(f"[{extra}]"))
    with pytest.raises(SystemExit, match=rf"\[{extra}\]"):
        start.main(arguments)


def test_a_new_build_replaces_ours_and_keeps_theirs(tmp_path):
    site = filled(tmp_path / "site", {".git/HEAD": "main"})
    Target(site).publish(filled(tmp_path / "1", {"index.html": "1", "old/a": "", "lab/b": ""}))
    filled(site, {"CNAME": "school", "lab/notes": "mine"})
    Target(site).publish(filled(tmp_path / "2", {"index.html": "2"}))
    theirs = {".git/HEAD": "main", "CNAME": "school", "lab/notes": "mine"}
    assert held(site) == theirs | {"index.html": "2"}
    assert not (site / "old").exists()
    with pytest.raises(OhHellError, match="CNAME, which the site would overwrite"):
        Target(site).publish(filled(tmp_path / "3", {"A": "", "CNAME": "", "index.html": "3"}))
    assert held(site) == theirs | {"index.html": "2"}


@pytest.mark.parametrize(
    ("content", "folder", "cause"),
    [
        ({"site/essay.txt": ""}, "site", "other files, such as essay.txt"),
        ({f"site/{RECORD}": "{"}, "site", "cannot be read"),
        ({"site": ""}, "site", "is not a folder"),
        ({"site": ""}, "site/below", "is not a folder"),
    ],
)
def test_somebody_else_s_folder_is_refused(tmp_path, content, folder, cause):
    with pytest.raises(OhHellError, match=cause):
        Target(filled(tmp_path, content) / folder)


def test_an_unwritable_folder_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # permissions would not stop root
    with pytest.raises(OhHellError, match="cannot be written to: name another"):
        Target(tmp_path / "site")


def test_pupils_get_all_but_the_teacher_s_notebooks(tmp_path):
    lesson = (NOTEBOOKS / FIRST).read_text("utf-8")
    given = dict.fromkeys([FIRST, "club/pad.ipynb", "club/night.csv"], lesson)
    own_work = ["ohhell-progress.json", "saved-games/a.json", "my-lessons/quiz.ipynb"]
    private = dict.fromkeys(["teacher/key.ipynb", ".ipynb_checkpoints/a.ipynb", *own_work], lesson)
    editions = lessons.copy(filled(tmp_path / "in", given | private), tmp_path / "out", False)
    assert set(held(tmp_path / "out")) == set(given)
    assert list(editions) == [FIRST, "club/pad.ipynb"]


def test_lesson_0_gives_advice_that_suits_a_browser():
    notebook = lessons.adapted(json.loads((NOTEBOOKS / FIRST).read_bytes()), polite=False)
    nbformat.validate(notebook)
    text = "\n".join(cell["source"] for cell in notebook["cells"])
    assert [instead for instead in lessons.ADVICE.values() if instead not in text] == []
    assert not re.search("terminal|start.py|`ohhell|model not found", text)
    assert "Oh Hell" in text


def test_polite_lessons_never_name_the_game(tmp_path):
    lessons.copy(NOTEBOOKS, tmp_path, polite=True)
    text = "".join(held(tmp_path).values())
    assert "Oh Well on one page" in text  # a stored output
    assert not re.search("oh hell|import ohhell_lab as oh", text, re.IGNORECASE)


def test_an_edition_changes_with_the_cells_and_not_with_their_outputs():
    def edition(**change):
        notebook = json.loads((NOTEBOOKS / FIRST).read_bytes())
        notebook["cells"][1] |= change
        return lessons.adapted(notebook, polite=False)["metadata"]["edition"]

    assert edition(outputs=[]) == edition() != edition(source="oh.play()")


def test_wheels_are_pure_and_a_change_moves_ours(tmp_path, monkeypatch):
    package = filled(tmp_path / "package", {"a.py": "1", "notebooks/teacher/key.ipynb": ""})
    monkeypatch.setattr(wheels, "PACKAGE", package)
    first = wheels.pack_all(tmp_path / "1")
    names = [name for wheel in first for name in ZipFile(tmp_path / "1" / wheel).namelist()]
    assert {"ohhell_lab/a.py", "ohhell_lab/data/strong.npz", "psygnal/_signal.py"} < set(names)
    assert [name for name in names if re.search(r"teacher/|\.(so|pyd|pyc)$|^\.\.", name)] == []
    filled(package, {"a.py": "2"})
    second = wheels.pack_all(tmp_path / "2")
    assert (first[0] != second[0], first[1:]) == (True, second[1:])
