"""Classes of 24 and of 200 that join at one moment and play, with the teacher's page open.

The pupils are scripts that send what a browser does, since so many browsers would need the cores
that the server is using. They share those cores all the same. One more pupil is real Chromium.
"""

import sqlite3
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from random import Random
from statistics import median, quantiles

import psutil
from playwright.sync_api import Browser

from ohhell_lab.classroom.classroom import Classroom
from ohhell_lab.classroom.duplicate import Duplicate
from ohhell_lab.classroom.poll import Poll

from ..browser import Server, browsing, running, visit
from ..pupils import CLASS_READY, ScriptedPupil
from . import Row
from .panels import NEXT_CLICK, TIMED, summary

TARGETS = {24: 100, 200: 300}  # pupils: the milliseconds within which 95% of clicks are answered
THINKING = (1.0, 3.0)  # seconds before each click
PRACTICE_SECONDS, HINTED = 40, 0.2  # the share of practice moves before which a hint is asked for


def arrive(link: str, code: str, nickname: str) -> tuple[ScriptedPupil, float]:
    pupil, start = ScriptedPupil(link), time.perf_counter()
    pupil.join(code, nickname)
    pupil.connect()
    assert "oh-card" in pupil.frame["html"]
    return pupil, time.perf_counter() - start


def play(pupil: ScriptedPupil, seed: int, practising: bool) -> tuple[list[float], list[float]]:
    """The milliseconds until each click was answered, and until each hint was there."""
    rng, clicks, hints, end = Random(seed), [], [], time.monotonic() + PRACTICE_SECONDS
    if practising:
        pupil.until(lambda: pupil.taps("page"))
        pupil.click("page", "Table")
    while time.monotonic() < end if practising else "You scored" not in pupil.frame["html"]:
        if "Game over" in pupil.frame["html"]:
            break
        if not (taps := pupil.taps("move", "next")):
            pupil.hear()
            continue
        time.sleep(rng.uniform(*THINKING))
        if pupil.taps("hint") and rng.random() < HINTED:
            start = time.perf_counter()
            pupil.click("hint")
            clicks.append(1000 * (time.perf_counter() - start))
            pupil.reads("Figures and reasons")
            hints.append(1000 * (time.perf_counter() - start))
        start = time.perf_counter()
        pupil.send(rng.choice(taps))
        clicks.append(1000 * (time.perf_counter() - start))
        pupil.heard.clear()
    return clicks, hints


def in_chromium(browser: Browser, link: str, code: str) -> tuple[float, list[float]]:
    page = visit(browser, f"{link}/?code={code}")
    page.get_by_label("A nickname").fill("Real")
    start = time.perf_counter()
    page.get_by_role("button", name="Join").click()
    page.locator(".oh-card").first.wait_for()
    first_card = time.perf_counter() - start
    waits = [page.locator(NEXT_CLICK).first.evaluate(TIMED, None) for _ in range(20)]
    page.close()
    return first_card, waits


def latency(work: str, waits: list[float], target: int) -> Row:
    nearly_all = quantiles(waits, n=20, method="inclusive")[-1]
    row = summary(work, waits, target)
    return row._replace(target=f"95% under {target} ms", met=nearly_all < target)


def megabytes(server: Server) -> float:
    """Resident, in the server and its workers together."""
    total = 0
    for process in (psutil.Process(server.process.pid), *server.family()):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total / 1e6


def one_class(browser: Browser, size: int, target: int) -> Iterator[Row]:
    with (
        tempfile.TemporaryDirectory() as scratch,
        running(Path(scratch), "class", "--port=0", ready=CLASS_READY) as server,
        ThreadPoolExecutor(size) as pool,
    ):
        link, code, empty = server.said["link"], server.said["code"], megabytes(server)
        room = Classroom(server.folder / "teacher/classes/class.sqlite")
        room.start(Duplicate.numbered(1))
        teacher = visit(browser, server.said["teacher"])
        teacher.locator(".oh[data-frame]").wait_for()
        arrivals = list(pool.map(lambda n: arrive(link, code, f"Pupil {n}"), range(size)))
        pupils, seconds = zip(*arrivals, strict=True)
        joining = f"From Join to the first card, {size} at one moment"
        measured = f"median {median(seconds):.1f} s, last {max(seconds):.1f}"
        yield (
            Row(joining, measured, "2 s", max(seconds) < 2)
            if size == 24
            else Row(joining, measured)
        )
        games = [pool.submit(play, pupil, n, False) for n, pupil in enumerate(pupils)]
        if size == 24:
            first_card, real = in_chromium(browser, link, code)
            yield Row("The same for a 25th, in Chromium, while they play", f"{first_card:.1f} s")
            yield latency("A click in Chromium meanwhile, until it is painted", real, target)
        waits = [wait for game in games for wait in game.result()[0]]
        yield latency(f"A click, of {size} playing a duplicate", waits, target)
        room.put_on_screens(None)
        practice = list(pool.map(play, pupils, range(size), [True] * size))
        clicks, hints = ([wait for each in practice for wait in each[n]] for n in (0, 1))
        yield latency(f"A click, of {size} practising and asking for hints", clicks, target)
        yield summary("From asking for a hint to seeing it", hints, 0)._replace(target="", met=None)
        for page, words in (("Odds", "tricks on average"), ("Your hand", "is made")):
            for pupil in pupils:
                pupil.click("page", page)
                pupil.reads(words)
        each = (megabytes(server) - empty) / size
        measured = f"{each:.1f} MB, over {empty:.0f} MB for the empty server and its workers"
        yield Row(
            f"Memory for each of {size}, with both explorers open too", measured, "5 MB", each < 5
        )
        teacher.close()
        for pupil in pupils:
            pupil.socket.close()


def beside_a_reader(size: int = 30) -> Iterator[Row]:
    """Everybody answers a poll at one moment, while another program is reading the class's file."""

    def bid(pupil: ScriptedPupil) -> float:
        start = time.perf_counter()
        pupil.click("bid", "1")
        return 1000 * (time.perf_counter() - start)

    with (
        tempfile.TemporaryDirectory() as scratch,
        running(Path(scratch), "class", "--port=0", ready=CLASS_READY) as server,
        ThreadPoolExecutor(size) as pool,
    ):
        room = Classroom(server.folder / "teacher/classes/class.sqlite")
        poll = room.start(Poll.of("AS 2H", "3S", []))
        link, code = server.said["link"], server.said["code"]
        pupils = [arrive(link, code, f"Pupil {n}")[0] for n in range(size)]
        with closing(sqlite3.connect(room.path, isolation_level=None)) as reader:
            reader.execute("BEGIN")
            reader.execute("SELECT * FROM answers").fetchall()
            waits = list(pool.map(bid, pupils))
        start = time.perf_counter()
        for pupil in pupils:
            pupil.reads("You bid 1")
        saving = time.perf_counter() - start
        assert len(room.answers(poll)) == size
        yield latency(f"A click, of {size} at one moment while the file is held", waits, 1000)
        yield Row("From letting go of it until all their answers are saved", f"{saving:.1f} s")
        for pupil in pupils:
            pupil.socket.close()


def rows() -> Iterator[Row]:
    with browsing() as browser:
        for size, target in TARGETS.items():
            yield from one_class(browser, size, target)
    yield from beside_a_reader()
