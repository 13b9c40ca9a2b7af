"""Another program holds a file until the test lets go, so a server that waited would refuse."""

import os
import signal
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest

import ohhell_lab as oh
from ohhell_lab.classroom.experiment import Experiment
from ohhell_lab.classroom.poll import Poll
from ohhell_lab.classroom.pupil import Pupil
from ohhell_lab.course.marks import Outcome, Try
from ohhell_lab.storage import backlog, locks
from ohhell_lab.storage.progress import Progress
from ohhell_lab.table.shared import Choices
from tests.server.test_class import class_in
from tests.server.test_club import LINK
from tools import players
from tools.browser import running
from tools.pupils import ScriptedPupil

KEPT = "Your last tap is kept"
HOLDS = {"reading": "BEGIN", "writing": "BEGIN IMMEDIATE", "exclusive": "BEGIN EXCLUSIVE"}
POLL = Poll.of("AS 2H", "3S", [])


@contextmanager
def held(path, how="reading"):
    with closing(sqlite3.connect(path, isolation_level=None, timeout=60)) as other:
        other.execute(HOLDS[how])
        other.execute("SELECT * FROM register").fetchall()
        yield


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    with class_in(tmp_path_factory.mktemp("class")) as school:
        yield school


@pytest.fixture
def serving():
    """As on a server's loop."""
    token = backlog.current.set(waiting := backlog.Backlog())
    yield waiting
    backlog.current.reset(token)


@pytest.mark.parametrize("how", HOLDS)
def test_thirty_answers_wait_for_the_file_and_come_before_the_poll_s_close(school, how):
    poll = school.room.start(POLL)
    teacher, late = school.teacher(), school.stranger()
    pupils = [school.pupil(f"{how} {number}") for number in range(30)]
    for pupil in pupils:
        pupil.reads("What do you bid?")
    with held(school.room.path, how):
        for pupil in pupils:
            pupil.click("bid", "1")
            assert KEPT in pupil.frame["html"]
        pupils[0].click("bid", "1")
        pupils[1].click("bid", "2")
        pupils[2].socket.close()
        teacher.reads("Another program is using class.sqlite")
        teacher.send(teacher.taps("reveal")[0])
        assert KEPT in teacher.frame["html"]
        assert pupils[3].fetch()[0] == 200
        status, form = late.join(school.code, f"Late {how}")
        assert (status, "Another program" in form, f"Late {how}" in form) == (403, True, True)
    for pupil in pupils[3:]:
        pupil.reads("You bid 1. Look at the board.")
        assert "program" not in pupil.frame["html"]
    teacher.until(lambda: "program" not in teacher.frame["html"])
    assert [answer.entry["bid"] for answer in school.room.answers(poll)] == [1, 2] + [1] * 28
    assert school.room.on_screens().revealed == 1
    assert late.join(school.code, f"Late {how}")[0] == 200
    for page in (teacher, *pupils):
        page.socket.close()


def test_a_tap_that_needed_no_write_is_not_made_again(school):
    poll = school.room.start(POLL)
    teacher, pupil = school.teacher(), school.pupil("Witness")
    with held(school.room.path, "exclusive"):
        teacher.click("drawer", "poll")
        assert KEPT not in teacher.frame["html"]
        pupil.click("bid", "0")
    teacher.reads("1 in so far")
    assert teacher.taps("start")
    assert len(school.room.answers(poll)) == 1


def test_practice_goes_on_beside_a_reader_and_is_saved_afterwards(school):
    school.room.put_on_screens(None)
    teacher, pupil = school.teacher(), school.pupil("Practising")
    with held(school.room.path):
        pupil.click("page", "Table")
        for _ in range(2):
            pupil.until(lambda: pupil.taps("move"))
            pupil.send(pupil.taps("move")[0])
            assert "program" not in pupil.frame["html"]
        teacher.reads("Answers are waiting")
    teacher.until(lambda: "Answers are waiting" not in teacher.frame["html"])
    stored = Pupil(school.room.path, max(school.room.pupils()))
    assert (stored.page, bool(stored.practice)) == ("Table", True)


def test_a_class_s_table_plays_on_beside_a_reader_and_is_saved_afterwards(tmp_path):
    with class_in(tmp_path) as school:
        pupil, teacher = school.pupil("Sam"), school.teacher()
        teacher.click("drawer", "tables")
        with held(school.room.path):
            teacher.click("start", "tables")
            assert KEPT in teacher.frame["html"]
        pupil.until(lambda: pupil.taps("move"))
        (activity,) = school.room.activities()
        teacher.send({"do": "catch-up"})  # past the frames that tell of the first hold
        teacher.until(lambda: "program" not in teacher.frame["html"])
        with held(school.room.path):
            pupil.send(pupil.taps("move")[0])
            teacher.reads("Answers are waiting")
            pupil.until(lambda: pupil.taps("move"))
        teacher.until(lambda: "Answers are waiting" not in teacher.frame["html"])
        ((_, table),) = school.room.games(activity)
        assert None not in table.game.round.bids


def test_a_busy_notebook_and_a_busy_class_lose_nothing_to_each_other(tmp_path):
    def deal(pupil):
        for dealt in range(1, 6):
            pupil.until(lambda: pupil.taps("deal"))
            pupil.click("deal")
            pupil.reads(f"of your {dealt} deal")

    with class_in(tmp_path) as school, ThreadPoolExecutor(10) as pool:
        experiment = school.room.start(Experiment.of("KS", "3S", 5))
        dealing = pool.map(deal, [school.pupil(f"Pupil {number}") for number in range(10)])
        for _ in range(200):
            school.room.add_tally(experiment, 1, 1)
            school.room.answers(experiment)
        list(dealing)
        assert len(school.room.answers(experiment)) == 250


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signal")
@pytest.mark.parametrize("twice", [False, True])
def test_ctrl_c_waits_for_the_kept_answers_unless_it_is_pressed_again(tmp_path, twice):
    with class_in(tmp_path) as school:
        poll, server = school.room.start(POLL), school.server
        pupil = school.pupil("Sam")
        with held(school.room.path):
            pupil.click("bid", "1")
            server.process.send_signal(signal.SIGINT)
            while "press Ctrl+C again" not in server.terminal:
                pupil.send({"do": "catch-up"})
            if twice:
                server.process.send_signal(signal.SIGINT)
                server.process.wait(60)
        assert server.process.wait(60) == 0
        assert len(school.room.answers(poll)) == (0 if twice else 1)


def test_all_the_waits_together_keep_within_their_share(tmp_path, serving, monkeypatch):
    room, naps = oh.Classroom(tmp_path / "class"), []
    room.keys()
    monkeypatch.setattr("time.sleep", naps.append)
    monkeypatch.setattr(backlog, "SHARE_OF_TIME", 0)
    with held(room.path):
        for _ in range(30):
            with pytest.raises(oh.FileError, match="Another program is using class"):
                room.start(POLL)
    assert sum(naps) == pytest.approx(backlog.LONGEST_WAIT, abs=2 * locks.POLL)


def test_a_notebook_waits_its_turn(tmp_path, monkeypatch):
    room, naps = oh.Classroom(tmp_path / "class"), []
    room.keys()
    other = sqlite3.connect(room.path, isolation_level=None)
    other.execute("BEGIN EXCLUSIVE")

    def nap(seconds):
        naps.append(seconds)
        if sum(naps) > 2 * backlog.LONGEST_WAIT:
            other.close()

    monkeypatch.setattr("time.sleep", nap)
    assert [room.start(POLL)] == room.activities()


def test_what_a_pupil_did_is_noted_later_even_if_another_was_removed(tmp_path, serving):
    room = oh.Classroom(tmp_path / "class")
    for name in ("Gone", "Sam"):
        room.join(room.keys()[0], name)
    gone, sam = Pupil(room.path, 1), Pupil(room.path, 2)
    room.remove(1)
    with held(room.path, "writing"):
        for pupil in (gone, sam):
            pupil.tried("drill hook", True)
            pupil.did(Try("exercise 1a", Outcome.DONE))
            pupil.remember("Drills", None)
            pupil.remember("Odds", None)
        list(serving.retry())
        assert (room.tries(), serving.files) == ([], {room.path})
    assert len(list(serving.retry())) == 6
    assert (room.tries(), serving.files) == ([("drill hook", "Sam", 1, 1)], set())
    assert Pupil(room.path, 2).page == "Odds"


def test_a_step_in_a_locked_folder_is_recorded_later(tmp_path, serving):
    fcntl = pytest.importorskip("fcntl")
    other = os.open(tmp_path, os.O_RDONLY)
    fcntl.flock(other, fcntl.LOCK_EX)
    Progress(tmp_path).record("exercise 1a")
    os.close(other)
    list(serving.retry())
    assert Progress(tmp_path).done() == {"exercise 1a"}


def test_a_club_plays_on_while_its_folder_is_locked(tmp_path):
    hall = players.hall_in(tmp_path)
    hall.open_table(oh.CLASSIC.replace(shape=[3]), Choices("club", "instant"))
    with running(tmp_path, "table", "--port=0", ready=players.TABLE_READY) as server:
        link = server.said["link"]
        host = players.host(link, server.said["host"])
        ada = players.guest(link, server.said["code"], "Ada")
        players.sit(ada, 1, 0)
        host.until(lambda: host.taps("deal"))
        with locks.turn_at(hall.folder):
            players.tap(host, "table1", "deal")
            assert KEPT in host.frame["html"]
        ada.until(lambda: ada.taps("move"))
        with locks.turn_at(hall.folder):
            before = (hall.folder / "table 1.json").read_bytes()
            ada.send(ada.taps("move")[0])
            host.reads("Not saved")
            ada.until(lambda: ada.taps("move"))
        host.until(lambda: "Not saved" not in host.frame["html"])
        assert (hall.folder / "table 1.json").read_bytes() != before
        assert "Traceback" not in server.terminal
        for page in (host, ada):
            page.socket.close()


def test_an_entry_on_the_pad_is_made_once_when_its_folder_is_free(tmp_path):
    names = {f"new/name{n}": name for n, name in enumerate(["Ada", "Bo", "Cy", "Dee"])}
    with running(tmp_path, "club", "--port=0", ready=LINK) as server:
        nights, scorer = server.folder / "club/club-nights", ScriptedPupil(server.said[1])
        nights.mkdir(exist_ok=True)
        scorer.fetch(f"/?token={server.said[2]}")
        scorer.connect("/pad/socket")
        with locks.turn_at(nights):
            scorer.send(scorer.taps("start")[0] | {"fields": names})
            assert KEPT in scorer.frame["html"]
        scorer.reads("What does Ada bid?")
        with locks.turn_at(nights):
            scorer.click("key", "1")
            assert KEPT in scorer.frame["html"]
        scorer.reads("What does Bo bid?")
        (night,) = nights.glob("*.json")
        assert dict(oh.ScorePad.open(night).round.bids) == {"Ada": 1}
        scorer.socket.close()
