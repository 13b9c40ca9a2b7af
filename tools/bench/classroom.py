"""A class of 24 that joins at one moment and plays a duplicate, with the teacher's page open.

The pupils are scripts that send what a browser does, since 24 browsers would need the cores that
the server is using. One more pupil is real Chromium, for comparison.
"""

import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from statistics import median, quantiles

import psutil
from playwright.sync_api import Browser

from ohhell_lab.classroom.duplicate import Duplicate
from ohhell_lab.classroom.room import Classroom

from ..browser import browsing, running, visit
from ..pupils import CLASS_READY, ScriptedPupil
from . import Row
from .panels import NEXT_CLICK, TIMED, summary

PUPILS, THINKING = 24, (1.0, 3.0)  # seconds before each click


def arrive(link: str, code: str, nickname: str) -> tuple[ScriptedPupil, float]:
    pupil, start = ScriptedPupil(link), time.perf_counter()
    pupil.connect(pupil.join(code, nickname)[1])
    assert pupil.controls("move")
    return pupil, time.perf_counter() - start


def play(pupil: ScriptedPupil, seed: int) -> list[float]:
    rng, waits = Random(seed), []
    while "You scored" not in pupil.frame["html"]:
        if pupil.frame["pause"] is not None:
            time.sleep(pupil.frame["pause"] / 1000)
            pupil.tick()
            continue
        time.sleep(rng.uniform(*THINKING))
        action = "next" if pupil.controls("next") else "move"
        start = time.perf_counter()
        pupil.click(action, rng.choice(pupil.controls(action)))
        waits.append(1000 * (time.perf_counter() - start))
        pupil.heard.clear()
    return waits


def in_chromium(browser: Browser, link: str, code: str) -> tuple[float, list[float]]:
    page = visit(browser, f"{link}/?code={code}")
    page.get_by_label("A nickname").fill("Real")
    start = time.perf_counter()
    page.get_by_role("button", name="Join").click()
    page.locator(".oh-card").first.wait_for()
    first_card = time.perf_counter() - start
    return first_card, [page.locator(NEXT_CLICK).first.evaluate(TIMED, None) for _ in range(20)]


def latency(work: str, waits: list[float]) -> Row:
    nearly_all = quantiles(waits, n=20, method="inclusive")[-1]
    return summary(work, waits, 300)._replace(target="95% under 300 ms", met=nearly_all < 300)


def rows() -> Iterator[Row]:
    with (
        tempfile.TemporaryDirectory() as scratch,
        running(Path(scratch), "class", "--port=0", ready=CLASS_READY) as server,
        browsing() as browser,
        ThreadPoolExecutor(PUPILS) as pool,
    ):
        link, code = server.said["link"], server.said["code"]
        room = Classroom(server.folder / "teacher/classes/class.sqlite")
        room.start(Duplicate.numbered(1))
        visit(browser, server.said["teacher"]).locator(".oh").wait_for()
        teacher = server.family()
        arrivals = list(pool.map(lambda n: arrive(link, code, f"Pupil {n}"), range(PUPILS)))
        seconds = [taken for _, taken in arrivals]
        yield Row(
            f"From Join to the first card, {PUPILS} at one moment",
            f"first {min(seconds):.1f} s, median {median(seconds):.1f}, last {max(seconds):.1f}",
        )
        games = [pool.submit(play, pupil, n) for n, (pupil, _) in enumerate(arrivals)]
        first_card, real = in_chromium(browser, link, code)
        yield Row("The same for a 25th, in Chromium, while they play", f"{first_card:.1f} s")
        yield latency(
            f"A click, of {PUPILS} playing at once", [w for game in games for w in game.result()]
        )
        yield latency("A click in Chromium meanwhile, until it is painted", real)
        for when, page in (
            ("after the duplicate", ""),
            ("with the odds explorer open too", "Odds"),
        ):
            room.put_on_screens(None)
            time.sleep(2)  # for the pupils' pages to notice
            for pupil, _ in arrivals if page else ():
                pupil.click("page", page)
            kernels = [k.memory_full_info() for k in server.family() if k not in teacher]
            most, own = (max(getattr(k, kind) for k in kernels) / 1e6 for kind in ("rss", "uss"))
            measured = f"at most {most:.0f} MB resident, {own:.0f} of it not shared"
            yield Row(f"Memory for a pupil, {when}", measured, "150 MB", most < 150)
        yield Row(
            "Memory for the server itself",
            f"{psutil.Process(server.process.pid).memory_info().rss / 1e6:.0f} MB",
        )
        for pupil, _ in arrivals:
            pupil.socket.close()
