"""What nbval does not check. It runs the notebooks themselves."""

import re
import subprocess
import sys

import nbformat
import pytest

import ohhell_lab as oh
from ohhell_lab.storage.shipped import NOTEBOOKS

LESSONS = sorted(NOTEBOOKS.glob("*.ipynb"))


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_reads_well_unrun(path):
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


def test_validation_fails_when_a_picture_changes(tmp_path):
    notebook = nbformat.read(LESSONS[0], 4)
    cell = next(cell for cell in notebook.cells if "oh.play" in cell.source)
    cell.source, notebook.cells = re.sub(r"seed=\d+", "seed=1", cell.source), [cell]
    nbformat.write(notebook, tmp_path / "changed.ipynb")
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "changed.ipynb"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert "mismatch 'image/svg+xml'" in run.stdout
    assert run.returncode == 1
