"""The course's own folder, in which a learner's work is kept whichever subfolder they work in."""

import os
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path

from . import files, reviews, whose_games
from .folder import FINISHED, GameFolder, files_in

RECORD = ".ohhell-course.json"  # in each copy that `ohhell` made
FIRST_LESSON = "00-start-here.ipynb"  # in a clone's notebooks too
MY_LESSONS = "my-lessons"
GAMES, NIGHTS, DUPLICATES = "saved-games", "club-nights", "duplicates"
TAKEN_IN = ".taken-in"  # in a subfolder's games, once the course has copies of them
WITHIN_GAMES = ("", ".automatic", "pads", FINISHED, f"{FINISHED}/{reviews.FOLDER}")


def home_folder() -> Path:
    """The copy of the course that `ohhell` opens."""
    return Path(os.environ.get("OHHELL_HOME") or Path.home() / "OhHellLab").expanduser()


def is_course(folder: Path) -> bool:
    # A teacher may well begin a lesson of their own from a copy of our first.
    signs = [RECORD] if MY_LESSONS in folder.parts else [RECORD, FIRST_LESSON]
    return any(os.path.lexists(folder / sign) for sign in signs)


def _course() -> Path | None:
    if os.environ.get("OHHELL_HOME"):
        return home_folder().absolute()
    here = Path.cwd()
    nearest = next(filter(is_course, (here, *here.parents)), None)
    return nearest if nearest and os.access(nearest, os.W_OK) else None


def learners_folder() -> Path:
    """The course that `ohhell` names, or that we are in. A lesson on its own has its own folder."""
    return _course() or Path.cwd()


def _course_around() -> Path | None:
    """The course, if we are working inside it."""
    course = _course()
    return course.resolve() if course and Path.cwd().is_relative_to(course.resolve()) else None


def subfolders() -> list[Path]:
    """Where the course's notebooks may have left the learner's work.

    Deeper folders are not searched, since they hold other people's: a class's, or its homework.
    """
    if (course := _course()) is None:
        return []
    course = course.resolve()
    found = [Path.cwd()] if _course_around() else []
    if sys.platform != "emscripten":  # there each look is slow, and the course was always named
        with suppress(OSError):
            found += filter(os.path.isdir, sorted(course.glob("[!.]*")))
            found += [lesson.parent for lesson in files_in(course / MY_LESSONS, "**/*.ipynb")]
    # A link may lead out of the course, to a folder that is shared with others.
    return [
        folder
        for folder in dict.fromkeys(found)
        if course in folder.resolve().parents and not is_course(folder)
    ]


def games_folder() -> Path:
    """Where a table keeps games, unless it is told. Outside a course, that is beside us."""
    if (course := _course_around()) is None:
        return Path(GAMES)
    _take_in(GAMES, course)
    return Path(GAMES) if course == Path.cwd() else course / GAMES


def duplicates_folder() -> Path:
    _take_in(DUPLICATES, learners_folder())
    return learners_folder() / DUPLICATES


def nights_folder(folder: str | Path) -> str | Path:
    """The usual name means the course's club. Nights beside us are another club's, and stay so."""
    course = _course_around()
    if course and str(folder) == NIGHTS and (course / "club").is_dir():
        is_own = os.path.lexists(NIGHTS) or Path.cwd() == course / "club"
        return folder if is_own else course / "club" / NIGHTS
    return folder


def _take_in(name: str, course: Path) -> None:
    """The originals stay, since a learner's own code may open them by name."""
    for left in (folder / name for folder in subfolders()):
        # What cannot be copied now is tried again next time.
        with suppress(files.FileError, OSError):
            if left.is_dir() and not (left / TAKEN_IN).exists():
                with files.locked(course / name / TAKEN_IN):
                    if not (left / TAKEN_IN).exists():  # another kernel may have been first
                        for part in WITHIN_GAMES:
                            _copy_games(left / part, course / name / part)
                        files.write_atomically(left / TAKEN_IN, b"")


def _copy_games(source: Path, target: Path) -> None:
    """A game whose name is taken gets a number. Each keeps its date, by which they are listed."""
    for game in GameFolder(source).games():
        content = files.read_bytes(game)
        names = (f"{game.stem[:55]} {n}.json" if n > 1 else game.name for n in count(1))
        with files.locked(target / game.name):
            for copy in (target / name for name in names):
                if not copy.exists():
                    files.write_atomically(copy, content)
                    os.utime(copy, (game.stat().st_atime, game.stat().st_mtime))
                if files.read_bytes(copy) == content:
                    break
    if (theirs := whose_games.read(source)) != whose_games.OwnChoice():
        ours = whose_games.read(target)
        both = whose_games.OwnChoice(ours.names or theirs.names, ours.left_out | theirs.left_out)
        whose_games.write(target, both)
