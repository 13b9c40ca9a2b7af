"""The clocks are faked inside the server's own process, as a file tells it to."""

import json
import os
import sys
import time

import pytest

from ohhell_lab.classroom.poll import Poll
from ohhell_lab.server.network import Audience
from ohhell_lab.server.serving import Mount, Server
from tests.server.test_class import class_in

FAKE_CLOCKS = """
import json, pathlib, time

def shifted(real, name):
    shifts = pathlib.Path(__file__).with_name("shifts.json")
    return lambda *which: real(*which) + json.loads(shifts.read_text())[name]

time.time = shifted(time.time, "wall")
time.clock_gettime = shifted(time.clock_gettime, "asleep")
"""
HOUR = 3600


@pytest.fixture
def shift(tmp_path, monkeypatch):
    def shift(wall, asleep=0):
        (draft := tmp_path / "draft").write_text(json.dumps({"wall": wall, "asleep": asleep}))
        draft.replace(tmp_path / "shifts.json")

    shift(0)
    (tmp_path / "sitecustomize.py").write_text(FAKE_CLOCKS)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    return shift


def is_asked_who_they_are(pupil):
    return "Are you still" in pupil.fetch()[1]


def test_a_class_goes_on_when_the_clock_is_put_back_or_forward(tmp_path, shift):
    with class_in(tmp_path) as school:
        sam = school.pupil("Sam")
        for step in (-HOUR, HOUR):
            shift(step)
            for _ in range(2):  # the first may be seen by a timer that was set before the step
                school.room.start(Poll.of("AH", "5S", []))
                sam.until(lambda: sam.taps("bid"))
                school.room.put_on_screens(None)
                sam.until(lambda: not sam.taps("bid"))
        assert not is_asked_who_they_are(sam)
    # What is stored goes by the clock as it now stands, so a restart asks nobody either.
    (used,) = school.room.register.people[1].browsers.values()
    assert used > time.time() + HOUR / 2
    with class_in(tmp_path) as school:
        sam.link = school.link
        assert not is_asked_who_they_are(sam)


@pytest.mark.skipif(sys.platform == "win32", reason="it has no clock_gettime")
def test_an_hour_asleep_counts_even_if_the_clock_is_put_back_meanwhile(tmp_path, shift):
    with class_in(tmp_path) as school:
        sam = school.pupil("Sam")
        shift(wall=0, asleep=HOUR)
        assert is_asked_who_they_are(sam)


def test_a_fault_in_one_mount_or_page_stops_no_other_and_is_reported_once(caplog):
    class Faulty(Mount):
        def watch(self):
            raise KeyError("the mount")

    class Sound(Mount):
        def open_visits(self):
            return [(1, "faulty", None), (2, "sound", None)]

        def look(self, who, name, visit):
            if name == "faulty":
                raise ValueError("the page")
            looked.append(name)

    server, looked = Server(Audience(port=0)), []
    try:
        Faulty(server, []), Sound(server, [])
        for _ in range(3):
            server.watch()
    finally:
        for socket in server._sockets:
            socket.close()
    assert looked == ["sound"] * 3
    assert [record.exc_info[0] for record in caplog.records] == [KeyError, ValueError]
