"""What nbval does not check. It runs the notebooks themselves."""

import os
import re
import shutil
import subprocess
import sys

import nbformat
import pytest

import ohhell_lab as oh
from ohhell_lab.course import lessons
from ohhell_lab.course.exercises import EXERCISES
from ohhell_lab.course.task import Task
from ohhell_lab.storage.shipped import DATA, NOTEBOOKS, PACKAGE
from tests.optional import needs_pins
from tools.refresh_notebooks import refreshed

LESSONS = sorted(NOTEBOOKS.glob("*.ipynb"))


@pytest.mark.parametrize(
    "path", [*LESSONS, *sorted(NOTEBOOKS.glob("[a-z]*/*.ipynb"))], ids=lambda path: path.stem
)
def test_a_notebook_reads_well_unrun(path):
    notebook = nbformat.read(path, 4)
    assert path.stat().st_size < 500_000
    for cell in notebook.cells:
        assert "NBVAL" not in cell.source
        assert not cell.metadata.get("tags")
        assert all(
            (path.parent / link).exists() for link in re.findall(r"\]\((\S+\.ipynb)", cell.source)
        )
        if cell.cell_type == "code":
            assert cell.outputs
            for output in cell.outputs:
                assert output.get("name") != "stderr"
                assert set(output.get("data", {})) <= {"text/plain", "text/html", "image/svg+xml"}


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_no_cell_needs_another_to_have_run(path):
    code = [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    assert code
    for source in code:
        exec(source, {"oh": oh})


@pytest.mark.parametrize("lesson", lessons.LESSONS, ids=lambda lesson: lesson.file)
def test_a_lesson_holds_just_what_the_map_says(lesson):
    cells = nbformat.read(NOTEBOOKS / lesson.file, 4).cells
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")

    def calls(name):
        return [given.replace(" ", "-") for given in re.findall(rf'oh.{name}\("?([\w -]+)', code)]

    assert calls("exercise") == lesson.exercises
    assert calls("drill") == list(lesson.drills)
    assert calls("claim") == list(map(str, lesson.claims))
    assert calls("puzzles") == list(lesson.themes)
    for task in (EXERCISES[name] for name in lesson.exercises):
        assert not isinstance(task, Task) or task.starter in code
    assert cells[0].source.startswith(f"# {lesson.number}. {lesson.title}: ")
    assert cells[1].cell_type == "code"
    assert cells[-1].source.startswith("## What you learned")
    assert lessons.LESSONS[(lesson.number + 1) % 12].file in cells[-1].source


def test_refreshing_changes_nothing_whatever_the_learner_has_done():
    needs_pins()
    panel = oh.puzzles("bid it")
    panel.do("try", str(panel.puzzle.lines[0].move))
    assert panel.done()
    for lesson in (LESSONS[0], LESSONS[7]):
        assert refreshed(lesson) == lesson.read_text("utf-8")


def nbval(path):
    needs_pins()  # elsewhere, even an unchanged notebook may mismatch
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", path.name]
    here = os.environ | {"PYTHONPATH": str(path.parent)}
    return subprocess.run(
        command, cwd=path.parent, env=here, capture_output=True, text=True, errors="replace"
    )


def test_validation_fails_when_a_scoring_rule_changes(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "ohhell_lab")
    shutil.copytree(DATA, tmp_path / "data", dirs_exist_ok=True)
    rule = tmp_path / "ohhell_lab" / "rules" / "scoring.py"
    rule.write_text(rule.read_text("utf-8").replace("bonus: int = 10", "bonus: int = 9"), "utf-8")
    run = nbval(shutil.copy(LESSONS[10], tmp_path / "lesson.ipynb"))
    assert "mismatch 'text/html'" in run.stdout
    assert run.returncode == 1


def test_validation_fails_when_a_picture_changes(tmp_path):
    notebook = nbformat.read(LESSONS[0], 4)
    cell = next(cell for cell in notebook.cells if "oh.play" in cell.source)
    cell.source, notebook.cells = re.sub(r"seed=\d+", "seed=1", cell.source), [cell]
    nbformat.write(notebook, tmp_path / "changed.ipynb")
    run = nbval(tmp_path / "changed.ipynb")
    assert "mismatch 'image/svg+xml'" in run.stdout
    assert run.returncode == 1
