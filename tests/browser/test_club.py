import re
import time
from pathlib import Path

import openpyxl
import pytest
from playwright.sync_api import expect

import ohhell_lab as oh
from tests.browser import printing
from tests.browser.cable import Cable
from tools.browser import PATIENCE, press, running, visit

pytestmark = pytest.mark.browser
SHEET = Path(__file__).parent.parent / "club" / "sheets" / "european-excel.csv"
DELIBERATE = 400  # milliseconds between two taps that are both meant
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
        page.wait_for_timeout(DELIBERATE)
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
            page.wait_for_timeout(DELIBERATE)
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


def test_print_downloads_the_page_only_where_printing_is_blocked(lab, tmp_path):
    with running(tmp_path, "club", "--port=0", ready=LINK) as server:
        oh.ScorePad(["Ada", "Bo", "Cy"]).save(server.folder / "club/club-nights/one.json")
        page, downloads = visit(lab.browser, server.said[0]), []
        page.on("download", lambda download: downloads.append(download))
        press(page.locator(".oh"), "Print")
        page.wait_for_timeout(2500)
        assert downloads == []
        # VS Code's frames lack allow-modals too.
        allowed = "allow-scripts allow-same-origin allow-downloads"
        frame = f'<iframe sandbox="{allowed}" src="/pad" width="900" height="800"></iframe>'
        page.evaluate("frame => document.body.innerHTML = frame", frame)
        pad = page.frame_locator("iframe").locator(".oh")
        with page.expect_download() as download:
            press(pad, "Print")
        expect(pad).to_contain_text(f"downloaded as {download.value.suggested_filename}")
        assert download.value.suggested_filename.endswith(".html")
        assert "Ada" in download.value.path().read_text("utf-8")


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
            pad.get_by_role("button", name="Bid 1").click(force=True)
        expect(pad.get_by_role("status")).to_contain_text("Reconnecting", timeout=PATIENCE)
        expect(pad.get_by_role("status")).to_contain_text("the keys are locked")
        expect(pad.get_by_role("button", name="Bid 0")).to_be_disabled()
        pad.get_by_role("button", name="Bid 0").click(force=True)
        cable.mend()
        expect(pad).not_to_have_attribute("aria-busy", "true", timeout=PATIENCE)
        expect(pad).to_contain_text("What does Bo bid?")
        expect(pad.get_by_role("status")).to_be_empty()
        expect(pad.get_by_role("button", name="Bid 0")).to_be_enabled()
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


def phone(browser, link):
    size = {"width": 360, "height": 640}
    page = browser.new_page(viewport=size, has_touch=True, is_mobile=True)
    page.set_default_timeout(PATIENCE)
    page.goto(link)
    return page, page.locator(".oh")


def tap_twice(page, key, apart):
    """The taps carry their own times, so a busy machine cannot move them apart."""
    box, device, now = key.bounding_box(), page.context.new_cdp_session(page), time.time()
    finger = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    for when in (now, now + apart / 1000):
        for kind, touches in (("touchStart", [finger]), ("touchEnd", [])):
            touch = {"type": kind, "touchPoints": touches, "timestamp": when}
            device.send("Input.dispatchTouchEvent", touch)
        expect(page.locator(".oh")).not_to_have_attribute("aria-busy", "true", timeout=PATIENCE)
        page.wait_for_timeout(apart)
    page.wait_for_timeout(DELIBERATE)


def test_a_double_tap_is_one_bid_and_two_quick_taps_are_two(lab, tmp_path):
    with running(tmp_path, "club", "--port=0", ready=LINK) as server:
        names = ["Christopher", "Bartholomew Featherstonehaugh", *"CDEFGH"]
        scored = oh.ScorePad(names, file=server.folder / "club" / "club-nights" / "tonight.json")
        page, pad = phone(lab.browser, server.said[0])
        for apart, bids in ((40, 1), (150, 2), (300, 3), (DELIBERATE, 5)):
            tap_twice(page, pad.get_by_role("button", name="Bid 0", exact=True), apart)
            expect(pad).to_contain_text(f"What does {names[bids]} bid?", timeout=PATIENCE)
            assert len(oh.ScorePad.open(scored.file).round.bids) == bids
        tap_twice(page, pad.get_by_role("button", name="Undo"), 100)
        assert len(oh.ScorePad.open(scored.file).round.bids) == 4
        lines_and_overflow = """name => {
            const text = document.createRange();
            text.selectNodeContents(name);
            return [text.getClientRects().length, name.scrollWidth > name.clientWidth];
        }"""
        for name in names[:2]:
            chip = pad.locator(".oh-players b", has_text=name)
            assert chip.evaluate(lines_and_overflow) == [len(name.split()), False]


def test_a_secretary_keeps_a_sheet_and_a_member_reads_the_season(lab, tmp_path):
    with running(tmp_path, "club", "--port=0", ready=LINK) as server:
        page, pad = phone(lab.browser, server.said[0])
        press(pad, "Nights and sheets")
        pad.get_by_label("Upload a sheet").set_input_files(SHEET)
        press(pad, "Keep game 1")
        expect(pad.get_by_text("It now counts in the season")).to_be_in_viewport(ratio=0.95)
        pad.get_by_role("link", name="Season").click()
        press(pad, "Share")
        page, season = phone(lab.browser, pad.get_by_text("/season?code=").inner_text())
        press(season, "José")
        page.reload()
        press(season, "Friday club")
        expect(season.get_by_role("heading", name="Friday club")).to_be_in_viewport()
        page.go_back()
        expect(season.get_by_role("heading", name="José")).to_be_visible(timeout=PATIENCE)
        server.crash()
    with running(tmp_path, "club", f"--port={server.said[2]}", ready=LINK):
        expect(season.get_by_role("status")).to_be_empty(timeout=PATIENCE)
        press(season, "← The season")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        with page.expect_download() as download:
            press(season, "Download as a spreadsheet")
        download.value.save_as(tmp_path / "season.xlsx")
        assert openpyxl.load_workbook(tmp_path / "season.xlsx").active["B2"].value == "José"


def test_the_season_s_notebook_opens_on_one_s_own_nights(lab):
    pad = oh.ScorePad(["Kim", "Lee"], file=lab.folder / "club" / "club-nights" / "ours.json")
    try:
        pad.enter([1, 1], [1, 0])
        expect(lab.open("club/season.ipynb").locator(".oh")).to_contain_text(
            "Kim", timeout=PATIENCE
        )
    finally:
        pad.file.unlink()
