"""A room stays open to its people and its host, whatever one browser in it does."""

import socket
import subprocess
import sys
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from ohhell_lab.classroom.poll import Poll
from ohhell_lab.server import connections
from ohhell_lab.server.connections import CROWDED, Connections, OpenPage
from ohhell_lab.server.joining import MOST_NAMES
from ohhell_lab.server.keyed_pages import KeyedPanel
from tests.server.test_class import class_in, closing_words
from tools import players
from tools.browser import running
from tools.pupils import ScriptedPupil


def test_one_browser_holds_one_place_and_is_given_only_a_few_names(tmp_path):
    with class_in(tmp_path, "--cap=2") as school:
        joker = school.stranger()
        statuses = [joker.join(school.code, f"Joker {n}")[0] for n in range(MOST_NAMES + 2)]
        assert statuses == [200] * MOST_NAMES + [429] * 2
        assert "Wait ten minutes" in joker.heard[-1]
        assert f"Carry on as Joker {MOST_NAMES - 1}" in joker.heard[-1]
        assert len(school.room.pupils()) == MOST_NAMES
        school.pupil("Sam")


def test_the_teacher_clears_a_full_class_at_one_tap_and_keeps_whoever_is_real(tmp_path):
    with class_in(tmp_path) as school:
        poll = school.room.start(Poll.of("AS 2H", "3S", []))
        gone_home, _ = school.pupil("Answered"), school.pupil("Waiting")
        gone_home.click("bid", "1")
        gone_home.socket.close()
        for number in range(198):  # all from one address, as a class behind a router is
            assert school.stranger().join(school.code, f"Flood {number}")[0] == 200
        status, page = school.stranger().join(school.code, "Late")
        assert (status, "the teacher can remove" in page) == (403, True)
        teacher = school.teacher()
        teacher.click("drawer", "pupils")
        teacher.reads("Remove the 198 not here now")
        teacher.click("clear", "away")
        school.pupil("Late")
        assert list(school.room.pupils().values()) == ["Answered", "Waiting", "Late"]
        assert len(school.room.answers(poll)) == 1


def test_a_flood_that_stays_connected_is_cleared_and_then_locked_out(tmp_path):
    with class_in(tmp_path, "--cap=4") as school:
        school.room.start(Poll.of("AS 2H", "3S", []))
        (sam := school.pupil("Sam")).click("bid", "1")
        flood = [school.pupil(f"Flood {n}") for n in range(3)]
        teacher = school.teacher()
        teacher.click("drawer", "pupils")
        teacher.click("clear", "all")
        assert all("not in this class" in closing_words(each) for each in flood)
        assert "not in this class" in flood[0].fetch()[1]
        school.pupil("Kim")  # no place is held for the flood
        teacher.click("drawer", "join")
        teacher.click("lock", "1")
    with class_in(tmp_path) as school:
        status, page = school.stranger().join(school.code, "Flood")
        assert (status, "The door is locked" in page) == (403, True)
        sam.link = school.link
        assert "data-socket" in sam.fetch()[1]
        (teacher := school.teacher()).click("drawer", "join")
        teacher.click("lock", "0")
        school.pupil("Late")


def another_tab(browser, path, stack):
    tab = ScriptedPupil(browser.link)
    tab._cookies = browser._cookies
    tab.first = tab.connect(path)
    stack.callback(tab.socket.close)
    return tab


def test_a_guest_s_screens_push_out_only_their_own(tmp_path):
    with (
        running(tmp_path, "table", "--port=0", ready=players.TABLE_READY) as server,
        ExitStack() as stack,
    ):
        link = server.said["link"]
        stack.callback((host := players.host(link, server.said["host"])).socket.close)
        television = another_tab(host, "/screen/1/socket", stack)
        (joker := ScriptedPupil(link)).fetch(f"/screen/1?code={server.said['code']}")
        tabs = [another_tab(joker, f"/screen/{n % 2 + 1}/socket", stack) for n in range(120)]
        for tab in tabs[: -KeyedPanel.most_open]:
            assert "others since" in closing_words(tab)
        assert "frame" in another_tab(host, "/host/socket", stack).first
        host.click("open")
        television.reads("At table 1")


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such limit to lower")
def test_the_teacher_gets_in_when_the_server_has_all_the_connections_it_may(tmp_path, monkeypatch):
    start = subprocess.Popen
    few_files = ["sh", "-c", 'ulimit -n 128 && exec "$@"', "sh"]
    monkeypatch.setattr(subprocess, "Popen", lambda run, **how: start([*few_files, *run], **how))
    with class_in(tmp_path) as school, ExitStack() as stack:
        seated = [school.pupil(f"Pupil {n}") for n in range(32)]
        (late := school.stranger()).join(school.code, "Late")
        assert late.connect()["closed"] == CROWDED
        for _ in range(300):  # that say nothing at all
            stack.enter_context(socket.create_connection(("127.0.0.1", urlsplit(school.link).port)))
        assert "Class code" in school.teacher().frame["html"]
        assert closing_words(seated[-1]) == CROWDED
        school.room.start(Poll.of("AS 2H", "3S", []))
        seated[0].until(lambda: seated[0].taps("bid"))


class Stream:
    is_closed = False

    def closed(self):
        return self.is_closed

    def close(self, why=""):
        self.is_closed = True


def test_on_windows_select_is_never_given_512_and_the_busiest_address_gives_way(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    held, streams = Connections(connections.allow_many()), []

    def connect(address, is_a_page):
        streams.append(stream := Stream())
        held.add(stream, address)
        if is_a_page:
            held.add_page(stream, OpenPage(stream.close, is_the_hosts=False))
        assert sum(not each.closed() for each in streams) + 2 < 512  # its own two
        return stream

    loading = connect("10.0.0.200", False)
    for number in range(1_500):
        connect("10.0.0.201", number % 2)
    pupils = [connect(f"10.0.0.{number}", True) for number in range(200)]
    assert not any(each.closed() for each in [loading, *pupils])
