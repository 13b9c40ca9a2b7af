"""The table on small phones, upright and on their sides, and with only what Safari 15 has."""

import re

import pytest
from playwright.sync_api import expect

import ohhell_lab as oh
from ohhell_lab.table.shared import Choices
from tests.browser.test_shared import MOVE, join
from tests.server.test_own_lessons import code, saved
from tests.test_older_safari import NEWER_CSS
from tools.browser import COURSE, PATIENCE, press, running
from tools.players import TABLE_READY, hall_in

pytestmark = pytest.mark.browser
SIDEWAYS = (844, 390), (667, 375), (568, 320)
SMALLEST = 320, 568
TOUCH = {"has_touch": True, "is_mobile": True, "reduced_motion": "reduce"}
GAMES = {"four": (4, 10), "nine": (9, 5), "twenty": (20, 5)}  # players, and cards each
READABLE = 11  # pixels, the least that Apple advises
OUT_OF_VIEW = """(panel) => [...panel.querySelectorAll(".oh-felt svg, .oh-card, .oh-bid")]
    .filter((each) => {
        const { top, bottom, left, right, height } = each.getBoundingClientRect();
        const inside = top > -1 && left > -1 && bottom < innerHeight + 1 && right < innerWidth + 1;
        const onTop = [top + 6, top + 38].every(
            (y) => each.contains(document.elementFromPoint((left + right) / 2, y)));
        return !(inside && onTop && height >= 44);
    }).map((each) => each.getAttribute("aria-label"))"""
BID_SIZES = """(panel) => [...panel.querySelectorAll(".oh-standing")].map(
    (bid) => parseFloat(getComputedStyle(bid).fontSize) * bid.getScreenCTM().a)"""
# A browser drops a misspelt feature just as it does one that it lacks, in `@supports` too.
AS_SAFARI_15 = """(newer) => {
    delete Array.prototype.at;
    for (const style of document.querySelectorAll("style")) {
        style.textContent = style.textContent.replace(new RegExp(newer, "g"),
            (found) => found.replace(/[a-z]/, "z"));
    }
}"""


def as_safari_15(page):
    page.evaluate(AS_SAFARI_15, "|".join([*NEWER_CSS, "container-type"]))


def turn(panel, width, height):
    panel.page.set_viewport_size({"width": width, "height": height})
    expect(panel.locator(".oh-standing").first).to_be_attached(timeout=PATIENCE)


def assert_playable(panel, players, size):
    """The trick, the hand and any bids are on the screen together, and the bids can be read."""
    assert panel.evaluate(OUT_OF_VIEW) == [], size
    assert panel.page.evaluate("document.documentElement.scrollWidth") <= size[0]
    sizes = panel.evaluate(BID_SIZES)
    assert len(sizes) == players
    assert min(sizes) >= READABLE, size


@pytest.mark.parametrize("older", [False, True])
def test_a_shared_table_fits_a_small_phone_either_way_up(lab, tmp_path, older):
    hall = hall_in(tmp_path)
    for name, (players, cards) in GAMES.items():
        rules = oh.CLASSIC.replace(players=players, shape=[cards])
        shared = hall.open_table(rules, Choices(speed="instant"))
        with hall.changing_register() as register:
            person = register.add(name).number
        hall.tables.sit(person, shared, 0)
        shared.deal(seed=1, dealer=0)  # who is shown the most: every bid, and the hook
    with running(tmp_path, "table", "--port=0", ready=TABLE_READY) as server:
        for name, (players, _) in GAMES.items():
            panel, _ = join(lab.browser, server.said["link"], server.said["code"], name, **TOUCH)
            for _ in ("bid", "card"):
                panel.locator(MOVE).first.wait_for()
                if older:
                    as_safari_15(panel.page)
                for size in (*SIDEWAYS, SMALLEST):
                    turn(panel, *size)
                    assert_playable(panel, players, size)
                press(panel, panel.locator(MOVE).first)


@pytest.mark.parametrize("older", [False, True])
def test_a_lesson_s_table_fits_a_small_phone_either_way_up(lab, tmp_path, older):
    play = "oh.play(oh.CLASSIC.replace(players={}, shape=[{}]), speed='instant', dealer=0, seed=1)"
    cells = [code(play.format(*game)) for game in GAMES.values()]
    saved(tmp_path / COURSE, "# Three tables", *cells)
    with running(tmp_path, "read", "--port=0", ready=r"lessons are at (\S+)\s") as server:
        page = lab.browser.new_page(**TOUCH)
        page.goto(server.said[1])
        page.get_by_role("link", name="Three tables").click()
        for number, (players, _) in enumerate(GAMES.values()):
            panel = page.get_by_label("Oh Hell table").nth(number)
            panel.scroll_into_view_if_needed()
            for prompt in ("Your bid", "Your (turn|lead)"):
                expect(panel).to_contain_text(re.compile(prompt), timeout=PATIENCE)
                if older:
                    as_safari_15(page)
                for size in (*SIDEWAYS, SMALLEST):
                    turn(panel, *size)
                    panel.locator(".oh-felt").evaluate("(felt) => felt.scrollIntoView()")
                    assert_playable(panel, players, size)
                press(panel, panel.locator("[data-do=move]:not([aria-disabled])").first)
