import json
import re
from contextlib import ExitStack, closing
from html import unescape

import pytest

from ohhell_lab.course.lessons import LESSONS
from ohhell_lab.server.articles import NAMES, article
from ohhell_lab.server.door import MOST_READERS, Door
from tools.browser import running
from tools.pupils import ScriptedPupil

READY = r"lessons are at (\S+)\s"
START = "00-start-here"


class ScriptedReader(ScriptedPupil):
    """It attends to one panel of its page at a time."""

    panel = None

    def open(self, name):
        self.name, self.panel = name, None
        assert self.fetch(f"/lessons/{name}")[0] == 200
        self.connect(f"/lessons/socket/{name}")
        return closing(self.socket)

    def turn_to(self, call):
        """Returns what it shows."""
        self.panel = next(n for n, each in article(self.name).calls.items() if each.name == call)
        self.send({"do": "catch-up"})
        return self.frame["html"]

    def send(self, message):
        super().send(message | {"panel": self.panel})

    def hear(self):
        before, message = self.frame, super().hear()
        if message.get("panel") != self.panel:
            self.frame = before
        return message


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running(tmp_path_factory.mktemp("read"), "read", "--port=0", ready=READY) as server:
        yield server
        assert "Traceback" not in server.terminal


def test_two_readers_are_apart_and_a_restart_loses_nothing(tmp_path):
    with running(tmp_path, "read", "--port=0", ready=READY) as server:
        ada, bo = ScriptedReader(server.said[1]), ScriptedReader(server.said[1])
        with ada.open(START), bo.open(START):
            ada.turn_to("exercise")
            ada.click("pick", "0")
            ada.turn_to("play")
            ada.send(ada.taps("move")[0])
            assert "· 1 of" in ada.turn_to("course_map")
        server.crash()
    with running(tmp_path, "read", "--port=0", ready=READY) as server:
        ada.link = bo.link = server.said[1]
        with ada.open(START), bo.open(START):
            assert "· 1 of" in ada.turn_to("course_map")
            assert "· 0 of" in bo.turn_to("course_map")
            assert "Your bid:" not in ada.turn_to("play")
            assert "Your bid:" in bo.turn_to("play")
    assert [path.name for path in server.folder.iterdir()] == ["readers"]


def test_no_page_needs_another_host_and_every_link_leads_somewhere(server):
    reader, links = ScriptedReader(server.said[1]), set()
    for name in NAMES:
        with reader.open(name):
            page = reader.heard[-2]
            page += reader.turn_to("course_map") if name == "" else ""
        links |= set(re.findall(r'<a href="(?!https?://)(.*?)"', page))
        fetched = re.findall(r'(?:\bsrc|<link[^>]* href)="(.{5})|url\((?!%23|#)|@import', page)
        assert set(fetched) == {"data:"}
    assert len(links) > len(LESSONS)
    assert [
        link for link in links if link[0] != "/" or reader.fetch(unescape(link))[0] != 200
    ] == []


def test_the_shipped_notebook_is_served_and_not_the_host_s_copy(server):
    server.folder.mkdir(exist_ok=True)
    (server.folder / f"{START}.ipynb").write_text("My own notes", "utf-8")
    reader = ScriptedReader(server.said[1])
    assert "what is this game?" in reader.fetch(f"/lessons/{START}")[1]
    assert json.loads(reader.fetch(f"/lessons/{START}.ipynb")[1])["nbformat"] == 4
    for path in ("99-no-such", "teacher/start-here.ipynb", "teacher/plan-probability"):
        assert reader.fetch(f"/lessons/{path}")[0] == 404


def test_a_tap_is_answered_by_its_own_panel_and_the_progress(server):
    reader = ScriptedReader(server.said[1])
    with reader.open(START):
        reader.turn_to("play")
        reader.turn_to("exercise")
        reader.heard.clear()
        reader.click("pick", "0")
        reader.until(lambda: "Finished" in reader.heard[-1])
    assert [json.loads(text).get("panel") for text in reader.heard] == [reader.panel, None]
    assert sum(map(len, reader.heard)) < 5_000


def test_a_browser_with_no_cookie_is_told_why_it_needs_one(server):
    reader = ScriptedReader(server.said[1])
    assert "need a cookie" in reader.connect(f"/lessons/socket/{START}")["closed"]


def test_one_lesson_too_many_closes_the_oldest(server):
    reader = ScriptedReader(server.said[1])
    with ExitStack() as tabs:
        first, *_ = (
            tabs.enter_context(reader.open(name)) for name in [*NAMES][: Door.most_open + 1]
        )
        assert "others since" in json.loads(first.recv(60))["closed"]


def test_a_newcomer_past_the_limit_is_told_at_once(tmp_path):
    class Known(ScriptedReader):
        cookies = property(lambda self: {"reader": self.page})

    with running(tmp_path, "read", "--port=0", "--polite", ready=READY) as server:
        first = ScriptedReader(server.said[1])
        with first.open(START):
            assert "Oh Well" in first.heard[0]
            assert not re.search("Oh(%20| )Hell", first.heard[0])
        for _ in range(MOST_READERS - 1):
            other = Known(server.said[1])
            assert "frame" in other.connect("/lessons/socket/")
            other.socket.close()
        status, page = ScriptedReader(server.said[1]).fetch("/")
        assert (status, "200 readers at a time" in page) == (503, True)
        assert "is full" in Known(server.said[1]).connect("/lessons/socket/")["closed"]
        assert first.fetch("/")[0] == 200


def test_a_reader_carries_their_progress_to_a_new_address(server):
    before, after = ScriptedReader(server.said[1]), ScriptedReader(server.said[1])
    with before.open(START), after.open(START):
        before.turn_to("exercise")
        before.click("pick", "0")
        before.turn_to("course_map")
        before.click("download")
        (backup,) = (json.loads(m)["handout"] for m in before.heard if m.startswith('{"handout"'))
        assert "· 0 of" in after.turn_to("course_map")
        tap = after.taps("restore")[0] | {"value": backup["file_name"], "panel": after.panel}
        after.socket.send(f"{json.dumps(tap)}\n{backup['content']}".encode())
        after.reads("· 1 of")
