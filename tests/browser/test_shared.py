import json

import pytest
from playwright.sync_api import expect

import ohhell_lab as oh
from ohhell_lab.table.shared import Choices
from tests.browser.cable import Cable
from tests.browser.test_access import serious_faults
from tests.leaks import cards_in
from tools.browser import PATIENCE, press, reads, running, visit
from tools.players import TABLE_READY, hall_in

pytestmark = pytest.mark.browser
MOVE = ".oh-your-turn [data-do=move]:not([aria-disabled])"
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
FITS = """() => document.documentElement.scrollHeight <= innerHeight
    && document.documentElement.scrollWidth <= innerWidth
    && [...document.querySelectorAll(".oh-felt svg, .oh-card svg, .oh-bid")].every((each) => {
        const { top, bottom, right, height } = each.getBoundingClientRect();
        return top >= 0 && bottom <= innerHeight && right <= innerWidth && height >= 44;
    })"""


def join(browser, link, code, name, **device):
    """The page's panel, and all that its sockets are ever sent."""
    page, heard = browser.new_page(**device), []
    page.set_default_timeout(PATIENCE)
    page.on("websocket", lambda socket: socket.on("framereceived", lambda sent: heard.append(sent)))
    page.goto(f"{link}/?code={code}")
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Join").click()
    return page.locator(".oh"), heard


def move(panel):
    press(panel, panel.locator(MOVE).first)


def play_up_to(panel, people):
    """The others move until it is that panel's turn, since the lot says who begins."""
    while not panel.locator(MOVE).count():
        for other in people:
            if other is not panel and other.locator(MOVE).count():
                move(other)


def test_three_people_and_a_bot_finish_through_a_drop_and_a_restart(lab, tmp_path):
    with (
        running(tmp_path, "table", "--port=0", "--rules=broad-street", ready=TABLE_READY) as server,
        Cable(server.said["link"]) as cable,
    ):
        link, code = server.said["link"], server.said["code"]
        host = visit(lab.browser, server.said["host"]).locator(".oh")
        host.get_by_label("Players", exact=True).select_option("4")
        host.get_by_label("Hand sizes", exact=True).select_option("list")
        host.get_by_label("The list").fill("3")
        host.get_by_label("Bots’ speed").select_option("quick")
        press(host, "Open the table")
        joined = [
            join(lab.browser, cable.address, code, "Ada", **PHONE),
            *(join(lab.browser, link, code, name) for name in ("Bo", "Cy")),
        ]
        ada, bo, cy = people = [panel for panel, _ in joined]
        for seat, panel in enumerate(people, 1):
            press(panel, f"Sit in seat {seat}")
        reads(host, "3 of 4 seated")
        press(host, "Deal")
        reads(ada, "First dealer, by lot")
        play_up_to(ada, people)
        assert ada.page.evaluate(FITS)
        assert serious_faults(ada.page, "main") == []

        cable.cut()
        ada.locator(MOVE).first.tap()
        reads(bo, "Waiting for Ada, who is away.")
        cable.mend()
        expect(ada).not_to_have_attribute("aria-busy", "true", timeout=PATIENCE)
        play_up_to(bo, people)
        move(bo)
        play_up_to(cy, people)
        bo.page.reload()
        server.crash()
        reads(cy, "Reconnecting")
        cy.locator(MOVE).first.click()
        with running(tmp_path, "table", f"--port={link.rpartition(':')[2]}", ready=TABLE_READY):
            bo.page.reload()
            for panel in people:
                expect(panel).not_to_contain_text("Reconnecting", timeout=PATIENCE)
            while not all("Game over" in panel.inner_text() for panel in people):
                for panel in people:
                    if panel.locator(MOVE).count():
                        assert panel is not ada or ada.page.evaluate(FITS)
                        move(panel)
            press(ada, "Deal the showdown")
            reads(bo, "The pot is make-believe")
            press(cy, "Review my game")
            reads(cy, "points came from")

    (night,) = (server.folder / "club" / "club-nights").glob("*.json")
    assert oh.ScorePad.open(night).night.showdown
    game = oh.load(*(server.folder / "club" / "tables" / "finished").glob("*.json"))
    before_bids = (game.round.rewind(n) for n in range(4))
    lowest = {board.turn: board.legal_moves()[0] for board in before_bids}
    assert game.round.bids[:3] == (lowest[0], lowest[1], lowest[2])
    for seat, (_, heard) in enumerate(joined):
        frames = [json.loads(sent).get("frame") for sent in heard]
        before_the_end = [frame for frame in frames if frame and "Game over" not in frame["say"]]
        assert_nothing_leaked(game.round, seat, before_the_end)


def assert_nothing_leaked(board, seat, frames):
    """Another's card shows only once play has reached it, which a frame's own words tell."""
    own, order = {*board.dealt[seat], board.upcard}, [play.card for play in board.plays]
    for frame in frames:
        shown = cards_in(frame["html"] + frame["say"])
        on_the_table = [
            n for n, card in enumerate(order, 1) if f"played the {card.name}" in frame["html"]
        ]
        assert shown <= own | set(order[: max(on_the_table, default=0)])
    assert any(cards_in(frame["html"]) >= set(board.dealt[seat]) for frame in frames)


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_twenty_seats_fit_a_phone_and_a_trick_goes_to_its_winner(lab, tmp_path, motion):
    hall = hall_in(tmp_path)
    shared = hall.open_table(oh.CLASSIC.replace(players=20, shape=[13]), Choices(speed="instant"))
    hall.tables.sit(hall.register.add("Ada").number, shared, 0)
    shared.deal(seed=1, dealer=19)
    with running(tmp_path, "table", "--port=0", ready=TABLE_READY) as server:
        said = server.said
        ada, _ = join(
            lab.browser, said["link"], said["code"], "Ada", reduced_motion=motion, **PHONE
        )
        reads(ada, "Your bid")
        assert ada.page.evaluate(FITS)
        while not ada.locator(".oh-your-turn .oh-taken").count():
            ada.locator(MOVE).first.wait_for()
            if not ada.locator(".oh-taken").count():
                move(ada)
        assert ada.page.evaluate(FITS)
        ada.page.evaluate("Promise.all(document.getAnimations().map((each) => each.finished))")
        expect(ada.locator(".oh-taken").first).to_have_css(
            "opacity", "1" if motion == "reduce" else "0"
        )
