"""What the notebooks say is so: each figure in their words, and each change that they invite."""

from importlib import import_module
from pathlib import Path

import nbformat
import pytest

from ohhell_lab.storage.shipped import NOTEBOOKS
from tests.course.prose.text import Text

LESSONS = {f"lesson_{path.name[:2]}": path for path in sorted(NOTEBOOKS.glob("*.ipynb"))}
OTHERS = {
    f"{path.parent.name}_{path.stem}".replace("-", "_"): path
    for path in sorted(NOTEBOOKS.glob("[a-z]*/*.ipynb"))
}


def checks_of(name):
    """The functions in prose/<name>.py whose names start with `check`. Some have no such file."""
    if not (Path(__file__).parent / "prose" / f"{name}.py").exists():
        return []
    module = import_module(f"tests.course.prose.{name}")
    return [function for called, function in vars(module).items() if called.startswith("check")]


@pytest.mark.parametrize("name", LESSONS | OTHERS)
def test_a_notebook_says_what_is_so(name):
    text = Text((LESSONS | OTHERS)[name])
    for check in checks_of(name):
        check(text)
    assert text.unchecked() == []


@pytest.fixture
def written(tmp_path):
    def text_of(prose, code="1"):
        cells = [nbformat.v4.new_markdown_cell(prose), nbformat.v4.new_code_cell(code)]
        nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "lesson.ipynb")
        return Text(tmp_path / "lesson.ipynb")

    return text_of


def test_a_wrong_figure_fails(written):
    written("It wins 43% of 10,000 deals.").says("wins {} of {} deals", 0.4304, 10_000)
    for wrong in ("It wins 44% of deals.", "It wins 43.1% of deals.", "It loses 43% of deals."):
        with pytest.raises(AssertionError):
            written(wrong).says("wins {} of deals", 0.4304)


def test_a_figure_that_nothing_reads_is_reported(written):
    text = written("It wins 43%, and scores −0.5 in [lesson 4](4.1.ipynb).")
    assert len(text.unchecked()) == 2
    text.says("wins {}", 0.43)
    assert len(text.unchecked()) == 1
    text.says("scores {}", -0.5)
    assert text.unchecked() == []


def test_an_invitation_is_run_with_the_values_that_it_names(written):
    text = written("Change `deals` to 10, and then to 1_000.", "deals = 5\ndeals + 1")
    assert len(text.unchecked()) == 1
    runs = text.tries("Change `deals` to {}, and then to {}.", "deals = {}")
    assert [run.value for run in runs] == [11, 1001]
    assert text.unchecked() == []
