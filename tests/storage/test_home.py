"""A Jupyter that `ohhell` did not start, where nothing names the course."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import ohhell_lab as oh
from ohhell_lab.cli.copy import CourseCopy
from ohhell_lab.coach.whose import GameList
from ohhell_lab.storage import home, whose_games
from ohhell_lab.storage.progress import NAME, PaperAnswer, Progress
from ohhell_lab.storage.shipped import NOTEBOOKS

SAVED = Path(__file__).parent.parent / "saved"
ANSWER = PaperAnswer("hand AS; turned 3D", "1", 0.0)


@pytest.fixture
def work_in(monkeypatch, tmp_path):
    monkeypatch.delenv("OHHELL_HOME")
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))

    def work_in(folder):
        folder.mkdir(parents=True, exist_ok=True)
        monkeypatch.chdir(folder)

    return work_in


@pytest.fixture
def course(tmp_path, work_in):
    """As a clone has it."""
    folder = tmp_path / "cards"
    shutil.copytree(NOTEBOOKS, folder, ignore=shutil.ignore_patterns("*.json"))
    work_in(folder)
    return folder


def finished(seed):
    game = oh.Game.new(oh.Rules(shape=[1]), seed=seed)
    while not game.over:
        game = game.after(game.view().legal_moves()[0])
    return game


@pytest.mark.parametrize("subfolder", [".", "practice", "my-lessons/year 8", "a/b/c"])
def test_the_map_sees_what_is_done_in_any_subfolder(subfolder, course, work_in):
    work_in(course / subfolder)
    Progress().record("drill hook")
    work_in(course)
    assert oh.course_map().progress.done() == {"drill hook"}
    assert list(course.rglob(NAME)) == [course / NAME]


def test_a_copy_is_known_without_its_first_lesson(tmp_path, work_in):
    CourseCopy(tmp_path / "copy").update()
    (tmp_path / "copy" / home.FIRST_LESSON).unlink()
    work_in(tmp_path / "copy/practice")
    assert home.learners_folder() == tmp_path / "copy"


def test_a_teacher_s_copy_of_the_first_lesson_is_no_course(course, work_in):
    work_in(course / home.MY_LESSONS)
    shutil.copy(course / home.FIRST_LESSON, ".")
    assert home.learners_folder() == course


def test_a_lesson_on_its_own_keeps_its_folder_and_takes_in_nothing(tmp_path, work_in):
    Progress(tmp_path / "Downloads/other").record("claim 1")
    work_in(tmp_path / "Downloads")
    assert Progress().path == tmp_path / "Downloads" / NAME
    assert Progress().done() == set()


def test_a_course_that_cannot_be_written_is_passed_over(course, work_in, monkeypatch):
    work_in(course / "ada")
    monkeypatch.setattr(os, "access", lambda path, _: path != course)
    assert home.learners_folder() == course / "ada"


@pytest.mark.parametrize("named", [False, True])
def test_progress_left_in_subfolders_is_taken_in_once(named, course, monkeypatch):
    if named:
        monkeypatch.setenv("OHHELL_HOME", str(course))
    Progress(course).record("claim 1")
    Progress(course / "practice").keep_answers("before", [ANSWER])
    Progress(course / "my-lessons/year 8").record("claim 2")
    (course / "my-lessons/year 8/dice.ipynb").touch()
    assert Progress().done() == {"claim 1", "claim 2"}
    assert Progress().tests() == {"before": [ANSWER]}
    Progress().start_again()
    assert (Progress().done(), Progress().tests()) == (set(), {})


def test_an_earlier_release_s_file_is_taken_in_and_kept_whole(course):
    shutil.copy(SAVED / "progress-2.json", course / "practice" / NAME)
    left = Progress(course / "practice")
    done, tests = left.done(), left.tests()
    other = [ANSWER._replace(move="0")]
    Progress(course).keep_answers("before", other)
    assert Progress().done() == done
    assert Progress().tests()["before"] == other + tests["before"][1:]
    kept = course / "practice/ohhell-progress-old-1.json"
    assert kept.read_bytes() == (SAVED / "progress-2.json").read_bytes()


def test_other_people_s_progress_is_left_alone(course, tmp_path):
    shutil.copytree(NOTEBOOKS, course / "ada", ignore=shutil.ignore_patterns("*.json"))
    (tmp_path / "shared").mkdir()
    (course / "link").symlink_to(tmp_path / "shared")
    theirs = ["ada", "link", "teacher/classes/class/7", "submitted/bo", "my-lessons/classes/a/7"]
    for folder in theirs:
        Progress(course / folder).record("claim 1")
    assert Progress().done() == set()
    assert all((course / folder / NAME).exists() for folder in theirs)


@pytest.mark.parametrize("damaged", [".", "practice"])
def test_nothing_is_moved_while_either_file_is_damaged(damaged, course):
    for folder in (".", "practice"):
        Progress(course / folder).record("claim 1")
    (course / damaged / NAME).write_text("{")
    before = {path: path.read_bytes() for path in course.rglob("*.json")}
    oh.course_map()
    assert {path: path.read_bytes() for path in course.rglob("*.json")} == before


def test_games_left_in_a_subfolder_are_copied_once(course, work_in):
    left, ours = course / "mine/saved-games", course / "saved-games"
    finished(1).save(ours / "Friday.json")
    finished(2).save(left / "Friday.json")
    finished(3).save(left / "finished/one.json")
    os.utime(left / "finished/one.json", (1000, 1000))
    whose_games.write(left / "finished", whose_games.OwnChoice(("Ada",), frozenset("x")))
    assert len(GameList(None).games) == 1
    assert oh.load(ours / "Friday.json") == finished(1)
    assert oh.load(ours / "Friday 2.json") == oh.load(left / "Friday.json") == finished(2)
    assert (ours / "finished/one.json").stat().st_mtime == 1000
    assert whose_games.read(ours / "finished") == whose_games.read(left / "finished")
    (ours / "Friday 2.json").unlink()
    work_in(course / "mine")
    assert oh.play().files.save("Monday") == ours / "Monday.json"
    assert sorted(path.stem for path in ours.glob("*.json")) == ["Friday", "Monday"]


def test_a_duplicate_that_was_begun_in_its_subfolder_carries_on(course, work_in):
    (course / "class/duplicates").mkdir()
    (course / "class/duplicates/7-ab.json").write_text("{}")
    work_in(course / "class")
    assert list(home.duplicates_folder().iterdir()) == [course / "duplicates/7-ab.json"]


def test_kernels_that_start_together_take_everything_in_once(course):
    for n in range(20):
        Progress(course / f"folder {n}").record(f"claim {n}")
        finished(n).save(course / f"folder {n}/saved-games/Friday.json")
    code = (
        "from ohhell_lab.storage import home, progress; print(flush=True); input();"
        "home.games_folder(); assert len(progress.Progress().done()) == 20"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    kernels = [subprocess.Popen([sys.executable, "-c", code], **pipes) for _ in range(3)]
    for kernel in kernels:
        kernel.stdout.readline()
    for kernel in kernels:
        os.write(kernel.stdin.fileno(), b"\n")
    for kernel in kernels:
        kernel.communicate()
        assert kernel.returncode == 0
    assert len(list(course.glob("saved-games/*.json"))) == 20
    assert len(list(course.rglob("ohhell-progress-old-*"))) == 20


def test_every_subfolder_has_the_course_s_club_unless_it_has_its_own(course, work_in):
    oh.ScorePad(["Ada", "Bo", "Cy"]).save(course / "club/club-nights/one.json")
    oh.ScorePad(["Di", "Ed", "Flo"]).save(course / "tuesday/club-nights/one.json")
    work_in(course / home.MY_LESSONS)
    assert list(oh.score_pad().totals) == ["Ada", "Bo", "Cy"]
    assert not oh.season("club-nights", or_sample=True).is_sample
    work_in(course / "tuesday")
    assert list(oh.score_pad().totals) == ["Di", "Ed", "Flo"]


def test_a_copy_has_its_own_named_rules_and_the_usual_folder_s(tmp_path, work_in):
    work_in(tmp_path)
    assert oh.save_rules("Monday", oh.CLASSIC).is_relative_to(tmp_path / "home/OhHellLab")
    CourseCopy(tmp_path / "copy").update()
    work_in(tmp_path / "copy/club")
    assert oh.save_rules("Friday", oh.BROAD_STREET) == tmp_path / "copy/house-rules/Friday.json"
    assert oh.saved_rules() == ["Friday", "Monday"]


def test_nbval_s_kernels_are_kept_out_of_the_checkout(tmp_path, pytestconfig):
    shutil.copy(pytestconfig.rootpath / "conftest.py", tmp_path)
    (tmp_path / "practice").mkdir()
    shutil.copy(NOTEBOOKS / "practice/test-yourself.ipynb", tmp_path / "practice")
    (tmp_path / home.FIRST_LESSON).touch()
    Progress(tmp_path / "practice").record("claim 1")
    nbval = [sys.executable, "-m", "pytest", "--nbval-lax", "--nbval-current-env", "practice"]
    subprocess.run(nbval, cwd=tmp_path, env=os.environ | {"OHHELL_HOME": ""}, check=True)
    assert list(tmp_path.rglob("ohhell-progress*")) == [tmp_path / "practice" / NAME]
