import json
import re
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

import ohhell_lab as oh
from ohhell_lab.classroom.class_tables import ClassTables
from ohhell_lab.classroom.duplicate import Duplicate
from ohhell_lab.classroom.poll import Poll
from ohhell_lab.classroom.reading import Reading
from ohhell_lab.server.visit import BURST, RATE
from tests.leaks import cards_in
from tools.browser import running
from tools.pupils import CLASS_READY, ScriptedPupil

MARKUP = "<img src=x onerror=alert(1)>"


class School:
    def __init__(self, server, stack):
        self.server, self._stack = server, stack
        self.link, self.code = server.said["link"], server.said["code"]
        self.room = oh.Classroom(server.folder / "teacher/classes/class.sqlite")

    def stranger(self):
        visitor = ScriptedPupil(self.link)
        self._stack.callback(lambda: hasattr(visitor, "socket") and visitor.socket.close())
        return visitor

    def pupil(self, nickname):
        pupil = self.stranger()
        assert pupil.join(self.code, nickname)[0] == 200
        first = pupil.connect()
        if "go" in first:  # the server's watch may call them to a lesson before their first frame
            first = pupil.hear()
        assert "frame" in first
        return pupil

    def teacher(self):
        teacher = self.stranger()
        assert teacher.fetch(self.server.said["teacher"].removeprefix(self.link))[0] == 200
        assert "frame" in teacher.connect("/teacher/socket")
        return teacher


@contextmanager
def class_in(scratch, *flags):
    with running(scratch, "class", "--port=0", *flags, ready=CLASS_READY) as server:
        with ExitStack() as stack:
            yield School(server, stack)
        assert "Traceback" not in server.terminal


@pytest.fixture(scope="module")
def one_server(tmp_path_factory):
    with class_in(tmp_path_factory.mktemp("class"), "--polite") as school:
        yield school


@pytest.fixture
def school(one_server):
    one_server.room.put_on_screens(None)
    return one_server


def closing_words(page):
    while "closed" not in (message := page.hear()):
        pass
    return message["closed"]


def test_the_door(school):
    assert {c.laddr.ip for c in school.server.connections() if c.status == "LISTEN"} == {
        "127.0.0.1"
    }
    visitor = school.stranger()
    status, page = visitor.join("WRONG", MARKUP)
    assert (status, MARKUP in page, "Oh Well Lab" in page) == (403, False, True)
    assert visitor.fetch(code=school.code, nickname="Forged", _xsrf="0")[0] == 403
    assert "not in this class" in visitor.connect()["closed"]
    for path in ("/api/kernels", "/api/contents", "/voila/render/blank.ipynb"):
        assert visitor.fetch(path)[0] == 404
    for _ in range(2):
        assert visitor.fetch(code=school.code, nickname="Twice")[0] == 200
    visitor.fetch("/?code")  # Back, and the same again on a new form
    fresh = re.search(r'name="_xsrf" value="([^"]+)', visitor.heard[-1])[1]
    assert visitor.fetch(code=school.code, nickname="twice", _xsrf=fresh)[0] == 200
    assert [name for name in school.room.pupils().values() if "wice" in name] == ["Twice"]
    assert f"pupil-{school.code}" in visitor.cookies


def test_a_pupil_is_not_the_teacher_and_answers_only_as_themselves(school):
    poll = school.room.start(Poll.of("AS 2H", "3S", []))
    sam, _ = school.pupil("Sam"), school.pupil("Al")
    for path in ("/teacher", f"/teacher?secret={school.code}"):
        assert sam.fetch(path)[0] == 403
    for action in ("reveal", "edit.__globals__", "__init__"):
        sam.send({"part": "", "do": action, "value": "2"})
        assert "cannot be done here" in sam.frame["html"]
    for tap in sam.taps("bid")[1:]:
        sam.send(tap | {"pupil": 2, "fields": {"class/nickname": "Al"}})
    assert [(a.nickname, a.entry) for a in school.room.answers(poll)] == [("Sam", {"bid": 1})]
    sam.socket.close()
    assert "the teacher’s" in sam.connect("/teacher/socket")["closed"]
    assert not any(school.room.keys()[1] in text for text in sam.heard)


def test_another_site_s_page_gets_no_socket(school):
    with pytest.raises(InvalidStatus, match="403"):
        school.pupil("Origin").connect(origin="http://example.org")


def test_a_message_that_is_too_big_or_unreadable_ends_only_that_connection(school):
    pupil = school.pupil("Big")
    with pytest.raises(ConnectionClosed, match="1009"):
        pupil.send({"do": "edit", "fields": {"x": "x" * 300_000}})
    for nonsense in ("{", "[]", "[" * 100_000, b"\xff\n"):
        pupil.connect()
        pupil.socket.send(nonsense)
        assert "cannot read" in closing_words(pupil)
    pupil.connect()
    for odd in ({"fields": 3}, {"part": [], "value": {}}, {"do": None, "narrow": "x"}):
        pupil.send({"do": "page"} | odd)
        assert "Something went wrong" not in pupil.frame["html"]


def test_a_flood_is_slowed_to_the_rate(school):
    pupil, start = school.pupil("Flood"), time.monotonic()
    for _ in range(BURST + RATE):
        pupil.socket.send(json.dumps({"do": "beat"}))
    pupil.send({"do": "catch-up"})
    assert time.monotonic() - start > 1


def test_changes_are_pushed_and_the_bots_play_with_no_word_from_the_page(school):
    teacher, pupil = school.teacher(), school.pupil("Pushed")
    teacher.click("drawer", "poll")
    teacher.click("start", "poll")
    pupil.reads("What do you bid?")
    pupil.click("bid", "0")
    teacher.reads("1 in so far")
    school.room.start(Duplicate.numbered(1))  # as a notebook would, on the same file
    pupil.reads("Round 1 of 4")
    pupil.send(pupil.taps("move")[0])
    assert not pupil.taps("move")
    pupil.until(lambda: pupil.taps("move"))


def test_a_hint_is_worked_out_elsewhere_even_after_the_workers_die(school):
    pupil = school.pupil("Hinted")
    pupil.click("page", "Table")
    pupil.until(lambda: pupil.taps("move"))
    workers = [p for p in school.server.family() if "popen_loky" in " ".join(p.cmdline())]
    assert 2 <= len(workers) <= 4
    for worker in workers:
        worker.suspend()
    pupil.click("hint")
    pupil.click("memory")
    assert all(words in pupil.frame["html"] for words in ("Thinking…", "Struck out"))
    for worker in workers:
        worker.kill()
    pupil.reads("That work was interrupted")
    pupil.click("hint")
    pupil.reads("Figures and reasons")


def test_a_tap_that_is_sent_again_after_a_drop_is_done_once(school):
    pupil = school.pupil("Dropped")
    pupil.click("page", "Table")
    (tap,) = pupil.taps("memory")
    for _ in range(2):
        pupil.send(tap | {"id": "the same"})
        pupil.socket.close()
        assert "Struck out" in pupil.connect(arriving=False)["frame"]["html"]


def test_a_second_tab_takes_over_and_the_first_does_not_snatch_it_back(school):
    pupil = school.pupil("Tabs")
    first, first_page, pupil.page = pupil.socket, pupil.page, "second"
    assert "frame" in pupil.connect()
    assert "another tab" in json.loads(first.recv(10))["closed"]
    first.close()
    second, pupil.page = pupil.socket, first_page
    assert "another tab" in pupil.connect(arriving=False)["closed"]
    assert "frame" in pupil.connect(arriving=True)
    second.close()


def test_a_pupil_at_a_new_address_is_given_their_place_on_the_page_they_have(school):
    poll = school.room.start(Poll.of("AS 2H", "3S", []))
    before = school.pupil("Moved")
    before.click("bid", "2")
    teacher, after = school.teacher(), school.pupil("Moved")
    after.send(after.taps("claim")[0])
    teacher.reads("Moved is here already")
    before.socket.close()
    teacher.until(lambda: "here already" not in teacher.frame["html"])
    teacher.send(*teacher.taps("give"))
    assert after.comes_back()
    after.reads("You bid 2")
    assert "You are <b>Moved</b>" in after.frame["html"]
    school.room.take_back(*school.room.answers(poll))
    after.reads("What do you bid?")
    after.socket.close()
    assert "frame" in after.connect(arriving=False)


def test_each_visit_renews_the_cookie_for_a_year(school):
    pupil = school.pupil("Yearly")
    pupil.cookie(f"pupil-{school.code}").expires = int(time.time()) + 3600
    pupil.fetch()
    assert pupil.cookie(f"pupil-{school.code}").expires > time.time() + 365 * 24 * 3600


def test_a_removed_pupil_is_told(school):
    pupil = school.pupil("Leaver")
    school.room.remove(max(school.room.pupils()))
    assert "not in this class" in closing_words(pupil)


def test_an_idle_page_gives_up_its_place_but_waiting_is_not_idleness(tmp_path):
    with class_in(tmp_path, "--cap=2", "--idle=0.03") as school:
        waiting, idle, late = school.pupil("Sam"), school.pupil("Al"), school.stranger()
        status, page = late.join(school.code, "Late")
        assert (status, "The class is full" in page) == (503, True)
        idle.click("page", "Drills")
        assert "left alone" in closing_words(idle)
        assert late.fetch()[0] == 200
        school.room.start(Poll.of("AS", "3S", []))
        waiting.reads("What do you bid?")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals or limit")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_it_raises_its_limit_of_open_files_and_leaves_no_worker_behind(
    ending, tmp_path, monkeypatch
):
    start = subprocess.Popen
    few_files = ["sh", "-c", 'ulimit -Sn 48 && exec "$@"', "sh"]
    monkeypatch.setattr(subprocess, "Popen", lambda run, **how: start([*few_files, *run], **how))
    with class_in(tmp_path) as school:
        for number in range(50):
            school.pupil(f"Pupil {number}")
        workers = school.server.family()
        school.server.process.send_signal(getattr(signal, ending))
        assert school.server.process.wait(30) == (0 if ending == "SIGINT" else -9)
        deadline = time.monotonic() + 30
        while any(map(alive, workers)) and time.monotonic() < deadline:
            time.sleep(0.1)
        assert not any(map(alive, workers))


def alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def sent_to(page):
    """Where the page was first told to go, which may have been before its first frame."""
    while not (calls := [heard for heard in page.heard if heard.startswith('{"go"')]):
        page.hear()
    return json.loads(calls[0])["go"]


def test_a_class_is_sent_to_a_lesson_once_and_called_back_for_a_poll(school):
    assert "Class code" in school.stranger().fetch("/lessons/04-one-card")[1]
    sam = school.pupil("Reader")
    school.room.start(Reading.of(4))
    assert sent_to(sam) == "/lessons/04-one-card"
    assert sent_to(school.pupil("Late reader")) == "/lessons/04-one-card"
    sam.socket.close()
    sam.connect("/lessons/socket/01-tricks-and-trump")

    school.room.start(Poll.of("AS", "3S", []))
    assert "started something" in closing_words(sam)
    assert json.loads(sam.heard[-1])["door"]
    assert sum('"go"' in heard for heard in sam.heard[1:] if heard[0] == "{") == 1
    assert "data-panel=" not in sam.fetch("/lessons/07-listening-to-the-table")[1]
    assert "started something" in sam.connect("/lessons/socket/07-listening-to-the-table")["closed"]


def test_a_class_at_tables_finishes_through_a_restart_and_is_compared(tmp_path):
    def move(pupil):
        pupil.send({"do": "catch-up"})
        for tap in pupil.taps("move", "next")[:1]:
            pupil.send(tap)

    with class_in(tmp_path) as school:
        pupils, teacher = [school.pupil(name) for name in ("Ada", "Bo", "Cy")], school.teacher()
        teacher.click("drawer", "tables")
        fields = {"starting/sizes": "3", "starting/together": "2", "starting/speed": "instant"}
        teacher.send(teacher.taps("start")[0] | {"fields": fields})
        teacher.reads("2 tables, 0 finished")
        for pupil in pupils:
            pupil.reads("oh-shared")
        dealt = [cards_in(pupil.frame["html"]) for pupil in pupils]
        assert cards_in(teacher.frame["html"]) == set()
        for pupil in pupils:
            move(pupil)
        school.server.crash()
    with class_in(tmp_path) as school:
        seated = ClassTables(school.room.path, school.room.on_screens())
        for number, (pupil, shown) in enumerate(zip(pupils, dealt, strict=True), 1):
            shared = seated.tables.table_of(number)
            board = shared.playing.game.round
            assert shown == {*board.dealt[shared.seat_of(number)], board.upcard}
            pupil.link = school.link
            pupil.connect()
        while playing := [p for p in pupils if "Review my game" not in p.frame["html"]]:
            for pupil in playing:
                move(pupil)
        teacher = school.teacher()
        teacher.reads("2 finished")
        teacher.click("reveal", "1")
        assert "With seat 1’s cards" in teacher.frame["html"]
        for pupil in pupils:
            pupil.reads("You scored")
        said = "".join(pupil.frame["html"] for pupil in pupils)
        assert (said.count("of the 2 with your cards"), said.count("A club bot scores")) == (2, 1)


def test_a_returning_pupil_is_asked_before_being_sent_to_the_lesson(school):
    school.pupil("Back").socket.close()
    school.room.start(Reading.of(4))
    again = school.pupil("Back")
    assert sent_to(school.pupil("Never here")) == "/lessons/04-one-card"
    again.send({"do": "catch-up"})
    assert "Were you here before?" in again.frame["html"]
    assert '{"go"' not in "".join(again.heard)
    again.send(again.taps("claim")[0])
    again.until(lambda: '{"go": "/lessons/04-one-card"}' in again.heard)


def test_after_a_long_gap_a_laptop_is_asked_whether_it_is_the_same_pupil(tmp_path):
    with class_in(tmp_path) as school:
        laptops = [school.pupil(name) for name in ("Sam", "Al", "Recent")]
    with school.room.changing_register() as register:
        for pupil, minutes in ((1, 46), (2, 46), (3, 44)):
            last_used = dict.fromkeys(
                register.people[pupil].browsers, int(time.time()) - 60 * minutes
            )
            register.change(pupil, browsers=last_used)
    with class_in(tmp_path) as school:
        for laptop in laptops:
            laptop.link = school.link
        same, handed_on, recent = laptops
        assert "Are you still" not in recent.fetch()[1]
        assert "Are you still Sam?" in same.connect(arriving=False)["closed"]
        assert "Are you still Sam?" in same.fetch("/lessons/")[1]
        assert "Are you still Sam?" in same.fetch("/lessons/04-one-card.ipynb")[1]
        same.fetch("/?me")
        assert "<b>Sam</b>" in same.connect()["frame"]["html"]
        assert "Are you still Al?" in handed_on.fetch()[1]
        form = re.search(r'name="_xsrf" value="([^"]+)', handed_on.heard[-1])[1]
        handed_on.fetch(nickname="Al", _xsrf=form)
        assert "<b>Al 2</b>" in handed_on.connect()["frame"]["html"]
        for laptop in (same, handed_on):
            laptop.socket.close()
    assert max(school.room.register.people[1].browsers.values()) > time.time() - 600


def test_after_a_crash_a_tap_that_was_entered_is_not_said_to_be_lost(tmp_path):
    with class_in(tmp_path) as school:
        poll, sam = school.room.start(Poll.of("AS 2H", "3S", [])), school.pupil("Sam")
        sam.send(tap := sam.taps("bid")[1])
        school.server.crash()
    with class_in(tmp_path) as school:
        sam.link = school.link
        sam.connect(arriving=False, first=tap)  # a page sends again what it had no answer to
        assert "You bid 1" in sam.frame["html"]
        assert "not entered" not in sam.frame["html"]
        sam.send(tap | {"value": "2"})
        assert "not entered" in sam.frame["html"]
        assert len(school.room.answers(poll)) == 1
        sam.socket.close()
