"""What nbval does not check. It runs the notebooks themselves."""

import builtins
import dis
import os
import re
import shutil
import subprocess
import sys
from types import CodeType

import nbformat
import pytest

import ohhell_lab as oh
from ohhell_lab.cli.lab.script import panel_cells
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
        assert set(cell.metadata.get("tags", [])) <= {"notebook-only"}  # nbval obeys others
        assert all(
            (path.parent / link).exists()
            for link in re.findall(r"\]\((?!https:)(\S+\.ipynb)", cell.source)
        )
        if cell.cell_type == "code":
            assert cell.outputs
            for output in cell.outputs:
                assert output.get("name") != "stderr"
                assert set(output.get("data", {})) <= {"text/plain", "text/html", "image/svg+xml"}


def borrowed_names(source):
    """What a cell uses before it has set it, or its functions use and it never sets."""
    cell = compile(source, "cell", "exec")
    known, borrowed = {"oh", *vars(builtins)}, set()
    for step in dis.get_instructions(cell):
        if step.opname == "STORE_NAME":
            known.add(step.argval)
        elif step.opname == "LOAD_NAME":
            borrowed |= {step.argval} - known
    blocks = [cell]
    for block in blocks:
        blocks += [inner for inner in block.co_consts if isinstance(inner, CodeType)]
        used = {step.argval for step in dis.get_instructions(block) if step.opname == "LOAD_GLOBAL"}
        borrowed |= used - known
    return borrowed


def test_a_borrowed_name_is_found():
    assert borrowed_names("deals = deals + len(oh.cards(hand))") == {"deals", "hand"}
    assert borrowed_names("def f(n): return [n * a * b for _ in 'xy']\na = 1") == {"b"}


# Lesson 16 builds one program, a piece at a time, and says so.
@pytest.mark.parametrize("path", LESSONS[:16], ids=lambda path: path.stem)
def test_no_cell_needs_another_to_have_run(path):
    code = [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    assert code
    for source in code:
        assert borrowed_names(source) == set(), source


@pytest.mark.parametrize("lesson", lessons.LESSONS, ids=lambda lesson: lesson.file)
def test_a_lesson_holds_just_what_the_map_says(lesson):
    cells = nbformat.read(NOTEBOOKS / lesson.file, 4).cells
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")

    def calls(name):
        return [given.replace(" ", "-") for given in re.findall(rf'oh.{name}\("?([\w -]+)', code)]

    # A learner's numbers come from the order in which the exercises are defined.
    in_python = [name for name in lesson.exercises if isinstance(EXERCISES[name], Task)]
    questions = [name for name in lesson.exercises if name not in in_python]
    assert [name for name in calls("exercise") if name in in_python] == in_python
    assert [name for name in calls("exercise") if name not in in_python] == questions
    assert calls("drill") == list(lesson.drills)
    assert calls("stage") == list(lesson.stages)
    assert calls("claim") == list(map(str, lesson.claims))
    assert calls("puzzles") == list(lesson.themes)
    assert ("oh.practice(" in code) == lesson.has_practice
    assert calls("worked_hand") == list(map(str, lesson.hands))
    for task in (EXERCISES[name] for name in lesson.exercises):
        assert not isinstance(task, Task) or task.starter in code
    assert cells[0].source.startswith(f"# {lesson.number}. {lesson.title}: ")
    assert cells[1].cell_type == "code"
    assert cells[-1].source.startswith("## What you learned")
    assert "**Further reading.**" in cells[-1].source
    for path in lessons.PATHS.values():
        if lesson.number in path[:-1]:
            assert lessons.LESSONS[path[path.index(lesson.number) + 1]].file in cells[-1].source


def test_a_cell_that_starts_by_itself_needs_no_other():
    for source in panel_cells(nbformat.read(LESSONS[16], 4)):
        exec(source, {"oh": oh})


def test_the_map_leads_to_every_lesson_and_beyond():
    links = re.findall(r'href="(.*?)"', oh.course_map().frame["html"])
    assert links[: len(LESSONS)] == [path.name for path in LESSONS]
    assert all((NOTEBOOKS / link).exists() for link in links)
    assert {link.split("/")[0] for link in links[len(LESSONS) :]} == {"practice", "club", "teacher"}


def test_the_learner_s_own_pieces_make_a_coach_that_agrees_with_ours():
    names = {}
    for cell in nbformat.read(LESSONS[16], 4).cells:
        source = cell.source if cell.cell_type == "code" else ""
        for task in (task for task in EXERCISES.values() if isinstance(task, Task)):
            source = source.replace(task.starter, task.solution)
        mine = names.get("play_out")
        exec(source, names)
        assert mine in (None, names.get("play_out"))
    scores, points = names["scores"], names["advice"].points
    assert all(abs(scores[c].mean() - points[c]) < 2 * scores[c].sem() for c in scores)
    assert names["best_move"](scores) == points.idxmax() == str(oh.advise(names["view"]).index[0])
    names["size"].value = 8
    assert (names["explorer"].cards, names["label"].value) == (8, "A fair share is 2.0 tricks.")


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
