import json
import shutil
from pathlib import Path

import nbformat
import pytest
from nbformat.sign import NotebookNotary

import ohhell_lab as oh
from ohhell_lab.cli import main
from ohhell_lab.cli.copy import CourseCopy
from ohhell_lab.cli.record import RECORD
from ohhell_lab.draw.polite import VARIABLE, renamed
from ohhell_lab.storage.shipped import NOTEBOOKS

START, TRICKS = "00-start-here.ipynb", "01-tricks-and-trump.ipynb"
SAVED = Path(__file__).parents[1] / "saved"


@pytest.fixture
def course(tmp_path):
    course = CourseCopy(tmp_path / "Zoë's course", shutil.copytree(NOTEBOOKS, tmp_path / "release"))
    course.update()
    return course


def edit(path, words):
    path.write_bytes(path.read_bytes().replace(b"What you learned", words))


def run_and_save(path, write=lambda cells: None):
    notebook = nbformat.read(path, 4)
    notebook.metadata.language_info.version = "3.11.7"
    notebook.cells[1].execution_count = 17
    notebook.cells[1].metadata.scrolled = True
    notebook.cells[1].outputs = [nbformat.v4.new_output("stream", text="My own run")]
    notebook.cells.append(nbformat.v4.new_code_cell())
    write(notebook.cells)
    nbformat.write(notebook, path)


def test_the_copy_is_whole_and_trusted(course):
    assert all(
        (course.folder / n).read_bytes() == (NOTEBOOKS / n).read_bytes() for n in course.names
    )
    assert NotebookNotary().check_signature(nbformat.read(course.folder / START, 4))


def test_a_new_release_replaces_only_untouched_lessons(course):
    edit(course.folder / START, b"My notes")
    assert course.update() == []
    for name in (START, TRICKS):
        edit(course.source / name, b"New ending")
    assert course.update() == [START]
    assert b"My notes" in (course.folder / START).read_bytes()
    assert b"New ending" in (course.folder / TRICKS).read_bytes()


@pytest.mark.parametrize("old", ["What you learned", "Oh Hell crib"], ids=["prose", "output"])
def test_a_lesson_that_was_only_run_is_left_until_there_is_a_new_one(course, old):
    run_and_save(course.folder / START)
    assert (course.update(), course.changed()) == ([], [])
    assert b"My own run" in (course.folder / START).read_bytes()
    new = (course.source / START).read_bytes().replace(old.encode(), b"New")
    (course.source / START).write_bytes(new)
    assert course.update() == []
    assert (course.folder / START).read_bytes() == new


def test_a_lesson_that_was_only_run_turns_polite_and_back(course, monkeypatch):
    for wanted in (True, False):
        run_and_save(course.folder / START)
        monkeypatch.setenv(VARIABLE, str(wanted))
        assert course.update() == []
        assert (b"Oh Hell" not in (course.folder / START).read_bytes()) == wanted


@pytest.mark.parametrize(
    "write",
    [
        lambda cells: cells[1].update(source=cells[1].source + " "),
        lambda cells: cells[-1].update(source="# mine"),
        lambda cells: cells[0].update(attachments={"me.png": {"image/png": "AAAA"}}),
        lambda cells: cells[0].update(cell_type="raw"),
        lambda cells: cells[0].metadata.update(tags=["revise"]),
        lambda cells: cells.pop(3),
        lambda cells: cells.reverse(),
    ],
    ids=["code", "new cell", "attachment", "kind", "tag", "deletion", "order"],
)
def test_whatever_the_learner_wrote_is_kept(course, write):
    run_and_save(course.folder / START, write)
    theirs = (course.folder / START).read_bytes()
    edit(course.source / START, b"New ending")
    assert course.update() == [START]
    assert (course.folder / START).read_bytes() == theirs


@pytest.mark.parametrize("content", [b"", b"\xff{", b"[]", b'{"cells": [3]}'])
def test_a_lesson_that_is_no_longer_a_notebook_is_kept(course, content):
    (course.folder / START).write_bytes(content)
    hashes = {"format": "ohhell-course", "version": 1, "lessons": {START: "of an unknown lesson"}}
    (course.folder / RECORD).write_text(json.dumps(hashes))
    assert course.update() == [START]
    assert (course.folder / START).read_bytes() == content


@pytest.mark.parametrize("written", [False, True])
@pytest.mark.parametrize("record", ["course-1", "course-1-polite", "course-2"])
def test_an_earlier_release_s_lesson_is_updated_unless_written_in(course, record, written):
    """The kept lesson 0 was run and saved in JupyterLab, and then had its pictures removed."""
    shutil.copyfile(SAVED / f"{record}.json", course.folder / RECORD)
    lesson = (SAVED / "course-1-lesson.json").read_text("utf-8")
    (course.folder / START).write_text(renamed(lesson) if "polite" in record else lesson, "utf-8")
    if written:
        edit(course.folder / START, b"My notes")
    theirs, ours = ((folder / START).read_bytes() for folder in (course.folder, NOTEBOOKS))
    for _ in range(2):  # the second start reads the upgraded record
        assert course.update() == ([START] if written else [])
        assert (course.folder / START).read_bytes() == (theirs if written else ours)


def test_a_damaged_record_loses_no_work(course):
    edit(course.folder / START, b"My notes")
    (course.folder / RECORD).write_text("{")
    course.update()
    assert course.changed() == [START]


def test_a_deleted_lesson_comes_back(course):
    (course.folder / START).unlink()
    course.update()
    assert (course.folder / START).exists()


def test_reset_keeps_every_earlier_version(course, capsys):
    for words in (b"First go", b"Second go"):
        edit(course.folder / START, words)
        assert main(["--folder", str(course.folder), "reset"]) == 0
        assert f"changed: {START}" in capsys.readouterr().out
        assert main(["reset", "0", "--folder", str(course.folder)]) == 0
        assert "reload the page" in capsys.readouterr().out  # an open tab keeps the old cells
    assert (course.folder / START).read_bytes() == (NOTEBOOKS / START).read_bytes()
    assert b"First go" in (course.folder / "00-start-here-mine-1.ipynb").read_bytes()
    assert b"Second go" in (course.folder / "00-start-here-mine-2.ipynb").read_bytes()
    assert course.reset(START) is None


def test_a_port_that_cannot_exist_is_refused(course, capsys, monkeypatch):
    monkeypatch.setattr("ohhell_lab.cli.jupyter.launch", lambda *_: 0)
    assert main(["--folder", str(course.folder), "--port", "88888"]) == 1
    assert "from 0 to 65,535" in capsys.readouterr().err


def test_a_lesson_is_found_by_number_or_name(course):
    assert {course.find(name) for name in ("1", "01", "Tricks-and", TRICKS)} == {TRICKS}
    with pytest.raises(oh.OhHellError, match="choose from"):
        course.find("99")


def test_an_unusable_folder_is_a_sentence(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert main(["--folder", str(tmp_path / "file")]) == 1
    assert "--folder" in capsys.readouterr().err
