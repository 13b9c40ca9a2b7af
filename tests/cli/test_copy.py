import shutil

import nbformat
import pytest
from nbformat.sign import NotebookNotary

import ohhell_lab as oh
from ohhell_lab.cli import main
from ohhell_lab.cli.copy import RECORD, CourseCopy
from ohhell_lab.storage.shipped import NOTEBOOKS

START, TRICKS = "00-start-here.ipynb", "01-tricks-and-trump.ipynb"


@pytest.fixture
def course(tmp_path):
    course = CourseCopy(tmp_path / "Zoë's course", shutil.copytree(NOTEBOOKS, tmp_path / "release"))
    course.update()
    return course


def edit(path, words):
    path.write_bytes(path.read_bytes().replace(b"What you learned", words))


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
    assert (course.folder / START).read_bytes() == (NOTEBOOKS / START).read_bytes()
    assert b"First go" in (course.folder / "00-start-here-mine-1.ipynb").read_bytes()
    assert b"Second go" in (course.folder / "00-start-here-mine-2.ipynb").read_bytes()
    assert course.reset(START) is None


def test_a_lesson_is_found_by_number_or_name(course):
    assert {course.find(name) for name in ("1", "01", "Tricks-and", TRICKS)} == {TRICKS}
    with pytest.raises(oh.OhHellError, match="choose from"):
        course.find("99")


def test_an_unusable_folder_is_a_sentence(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert main(["--folder", str(tmp_path / "file")]) == 1
    assert "--folder" in capsys.readouterr().err
