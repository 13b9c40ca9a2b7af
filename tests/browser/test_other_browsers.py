"""Served pages in Firefox and in WebKit, Safari's engine, at the size of a tablet."""

import os
import time

import pytest

import ohhell_lab as oh
from ohhell_lab.course.exercises import label_of
from ohhell_lab.table.shared import Choices
from tests.browser.test_club import DELIBERATE, LINK, SHEET
from tools import other_browsers
from tools.browser import running
from tools.players import TABLE_READY, hall_in

pytestmark = pytest.mark.browser
BROWSERS = {
    "firefox": (other_browsers.firefox_command, other_browsers.firefox, "firefox-esr"),
    "webkit": (other_browsers.webkit_command, other_browsers.webkit, "webkit2gtk-driver and xvfb"),
}
MOVE = "[data-do=move]:not([aria-disabled])"
TOO_WIDE = "return document.documentElement.scrollWidth > innerWidth"


@pytest.fixture(scope="module", params=BROWSERS)
def window(request, tmp_path_factory):
    find, start, packages = BROWSERS[request.param]
    if (command := find()) is None:
        reason = f"no {request.param}: on Debian, install {packages}"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with start(command, tmp_path_factory.mktemp(request.param)) as window:
        yield window


@pytest.fixture(scope="module")
def lessons(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("read")
    with running(scratch, "read", "--port=0", ready=r"lessons are at (\S+)\s") as server:
        yield server.said[1]


def test_a_game_is_played_to_its_end(window, lessons):
    window.open(lessons)
    window.press("a", "0. Start here")
    window.type(".oh-toolbar select", "instant")
    table, rounds = "[aria-label='Oh Hell table']", 1
    onward = f"{table} :is({MOVE}, [data-do=next], [data-do=new].oh-main)"
    while window.wait_for(onward) and not window.find(onward, "Play again"):
        rounds += bool(window.find(onward, "Next round"))
        window.press(onward)
    assert window.find(f"{table} .oh-status", "Game over")
    assert rounds == 5
    assert not window.run(TOO_WIDE)


def test_a_lesson_takes_an_answer_and_remembers_it(window, lessons):
    window.open(lessons)
    window.press("a", "13. What")
    exercise = f"[aria-label='{label_of('13c')}']"
    window.type(f"{exercise} input", "97.5%")
    window.press(f"{exercise} button", "Check")
    window.wait_for(exercise, "✓ Right")
    above, below = window.run(
        "return [...document.querySelector('mfrac').children].map((e) => e.getBoundingClientRect())"
    )
    assert above["bottom"] <= below["top"]
    assert not window.run(TOO_WIDE)
    window.open(lessons)
    window.wait_for(".oh-label", "· 1 of")


def test_the_pad_scores_a_round_prints_and_takes_a_sheet(window, tmp_path):
    with running(tmp_path, "club", "--port=0", ready=LINK) as server:
        window.open(server.said[0])
        for number, name in enumerate(["Ada", "Bo", "Cy", "Zoë"]):
            window.type(f"input[name$='{number}']", name)
        menu, box = (window.find(field) for field in ("select", "input[type=text]"))
        heights = window.run("return [...arguments].map((each) => each.offsetHeight)", menu, box)
        assert heights[0] == heights[1]  # WebKit's own menus ignore the style sheet
        window.press("button", "Start the night")
        for key in ("Bid 0", "Bid 0", "Bid 1", "Bid 1", "Won 0", "Won 0", "Won 1", "Won 0"):
            time.sleep(DELIBERATE / 1000)
            window.press("button", key)
        (night,) = oh.season(server.folder / "club" / "club-nights").pads
        assert night.totals == {"Ada": 10, "Bo": 10, "Cy": 11, "Zoë": 0}
        assert not window.run(TOO_WIDE)

        window.run(
            "window.print = () => { window.printed = document.querySelector('.oh-print');"
            " dispatchEvent(new Event('beforeprint')) }"
        )
        window.press("button", "Print")
        assert "Zoë" in window.run("return window.printed.shadowRoot.textContent")
        window.press("button", "Nights and sheets")
        window.type("input[type=file]", str(SHEET))
        window.wait_for(".oh", "1st José 54")


def test_a_guest_joins_a_shared_table_and_plays_to_the_end(window, tmp_path):
    hall = hall_in(tmp_path)
    shared = hall.open_table(oh.CLASSIC.replace(shape=[3]), Choices(speed="instant"))
    hall.tables.sit(hall.register.add("Ada").number, shared, 0)
    shared.deal(seed=1)
    with running(tmp_path, "table", "--port=0", ready=TABLE_READY) as server:
        window.open(f"{server.said['link']}/?code={server.said['code']}")
        window.type("input[name=name]", "Ada")
        window.press("button", "Join")
        for _ in range(4):  # a bid and three cards
            window.wait_for(f".oh-your-turn {MOVE}")
            assert not window.run(TOO_WIDE)
            assert window.run("return document.documentElement.scrollHeight <= innerHeight")
            window.press(f".oh-your-turn {MOVE}")
        window.wait_for(".oh", "Game over")
