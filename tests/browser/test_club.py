import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import ohhell_lab as oh
from tests.browser import printing
from tests.browser.cable import Cable
from tools.browser import PATIENCE, press, running, visit

pytestmark = pytest.mark.browser
SHEET = Path(__file__).parent.parent / "club" / "sheets" / "european-excel.csv"
LINK = r"(http://127.0.0.1:(\d+))/\?token=\w+(?=\s)"


def test_a_night_on_a_phone_outlasts_a_refresh_and_a_dead_server(lab, tmp_path):
    with running(tmp_path, "club", "--port=0", ready=LINK) as server:
        assert "opens from its link" in visit(lab.browser, f"{server.said[1]}/pad").content()
        page, fetched = visit(lab.browser, "about:blank", width=360, height=700), []
        page.on("request", lambda request: fetched.append(request.url))
        page.goto(server.said[0])
        pad = page.locator(".oh")
        for number, name in enumerate(["Ada", "<b>Al</b>", "Cy", "Dee"], 1):
            pad.get_by_role("textbox", name=f"Player {number}").fill(name)
        press(pad, "Start the night")
        press(pad, "Bid 0")
        page.mouse.down(click_count=2)  # two players in quick succession, one number
        page.mouse.up(click_count=2)
        expect(pad).to_contain_text("What does Cy bid?", timeout=PATIENCE)
        page.reload()
        press(pad, "Bid 1")
        expect(pad).to_contain_text("Dee deals, and may not bid 0", timeout=PATIENCE)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        assert "oh.score_pad" not in page.content()
        assert [
            url for url in fetched if not re.match(f"(blob:)?{server.said[1]}|data:", url)
        ] == []
        server.crash()
    with running(tmp_path, "club", f"--port={server.said[2]}", ready=LINK):
        for key in ("Bid 1", "Won 0", "Won 0", "Won 1", "Won 0", "End early", "Tank"):
            press(pad, key)
        box = pad.locator(".oh-pad svg").bounding_box()
        pad.locator(".oh-pad svg").click(position={"x": box["width"] / 2, "y": box["height"] / 4})
        pad.get_by_role("button", name="Rub them out").wait_for()
        (night,) = oh.season(server.folder / "club" / "club-nights").pads
        assert night.totals == {"Ada": 10, "<b>Al</b>": 10, "Cy": 11, "Dee": 0}
        assert night.night.doodles[0][1:3] == pytest.approx((0.5, 0.25), abs=0.01)
        printing.expect_only(page, "Dee")
        printing.expect_the_page_again(page)
        press(pad, "Nights and sheets")
        pad.get_by_label("Upload a sheet").set_input_files(SHEET)
        expect(pad).to_contain_text("1st José 54", timeout=PATIENCE)


@pytest.mark.parametrize("how", ["cut", "stall"])
def test_a_bid_tapped_twice_during_a_drop_is_one_bid(lab, tmp_path, how):
    with (
        running(tmp_path, "club", "--port=0", ready=LINK) as server,
        Cable(server.said[1]) as cable,
    ):
        nights = server.folder / "club" / "club-nights"
        oh.ScorePad(["Ada", "Bo", "Cy"]).save(nights / "tonight.json")
        pad = visit(lab.browser, server.said[0].replace(server.said[1], cable.address))
        pad = pad.locator(".oh")
        expect(pad).to_contain_text("What does Ada bid?", timeout=PATIENCE)
        getattr(cable, how)()
        for _ in range(2):
            pad.get_by_role("button", name="Bid 1").click()
        expect(pad.get_by_role("status")).to_contain_text("Reconnecting", timeout=PATIENCE)
        cable.mend()
        expect(pad).not_to_have_attribute("aria-busy", "true", timeout=PATIENCE)
        expect(pad).to_contain_text("What does Bo bid?")
        expect(pad.get_by_role("status")).to_be_empty()
        assert oh.ScorePad.open(nights / "tonight.json").round.bids == {"Ada": 1}


def test_names_that_were_typed_outlast_a_restart(lab, tmp_path):
    with running(tmp_path, "club", "--port=0", ready=LINK) as server:
        pad = visit(lab.browser, server.said[0]).locator(".oh")
        pad.get_by_label("Players", exact=True).select_option("6")
        for number, name in enumerate(["Ada", "Bo", "Cy", "Dee", "Eli", "Fay"], 1):
            pad.get_by_role("textbox", name=f"Player {number}").fill(name)
    expect(pad.get_by_role("status")).to_contain_text("Reconnecting")
    with running(tmp_path, "club", f"--port={server.said[2]}", ready=LINK):
        expect(pad.get_by_role("status")).to_be_empty(timeout=PATIENCE)
        expect(pad).not_to_have_attribute("aria-busy", "true")
        pad.get_by_role("textbox", name="Player 6").press("Enter")
        expect(pad).to_contain_text("Fay deals")
        press(pad, "Players")
        pad.get_by_label("A late arrival").fill("Gus")
    expect(pad.get_by_role("status")).to_contain_text("Reconnecting")
    with running(tmp_path, "club", f"--port={server.said[2]}", ready=LINK):
        expect(pad.get_by_role("status")).to_be_empty(timeout=PATIENCE)
        expect(pad).not_to_have_attribute("aria-busy", "true")
        pad.get_by_label("A late arrival").press("Enter")
        expect(pad).to_contain_text("They are dealt in")


def test_a_round_by_keyboard_alone_is_announced(lab):
    page = lab.run("oh.score_pad(oh.ScorePad(['Ada', 'Bo']), folder='by keyboard')")
    pad, voice = page.locator(".oh"), page.locator(".oh-voice")
    pad.focus()
    while page.evaluate("document.activeElement.ariaLabel") != "Bid 0":
        page.keyboard.press("Tab")
    for keys, said in (
        (["Enter"], "Bo deals, and may not bid 1"),
        (["Space"], "Ada bid 0, and won?"),
        (["Enter"], "Bo bid 0, and won?"),
        (["ArrowRight", "Enter"], "Round 1: Ada +10, Bo 0."),
    ):
        for key in keys:
            page.keyboard.press(key)
        expect(voice).to_contain_text(said, timeout=PATIENCE)
