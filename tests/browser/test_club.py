import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import ohhell_lab as oh
from tools.browser import PATIENCE, press, running, visit

pytestmark = pytest.mark.browser
SHEET = Path(__file__).parent.parent / "club" / "sheets" / "european-excel.csv"
LINK = r"(http://127.0.0.1:(\d+))/\?token=\w+(?=\s)"


def test_a_night_on_a_phone_outlasts_a_refresh_a_dead_kernel_and_a_dead_server(lab, tmp_path):
    with running(tmp_path, "club", "--port=0", ready=LINK) as server:
        assert visit(lab.browser, server.said[1]).url.startswith(f"{server.said[1]}/login")
        page, fetched = visit(lab.browser, "about:blank", width=360, height=700), []
        page.on("request", lambda request: fetched.append(request.url))
        page.goto(server.said[0])
        pad = page.locator(".oh")
        for number, name in enumerate(["Ada", "<b>Al</b>", "Cy", "Dee"], 1):
            pad.get_by_role("textbox", name=f"Player {number}").fill(name)
        press(pad, "Start the night")
        pad.get_by_role("button", name="Bid 0").dblclick()  # two players, one number
        expect(pad).to_contain_text("What does Cy bid?", timeout=PATIENCE)
        page.reload()
        press(pad, "Bid 1")
        for kernel in server.family():
            kernel.kill()
        page.reload()
        expect(pad).to_contain_text("Dee deals, and may not bid 0", timeout=PATIENCE)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        assert "oh.score_pad" not in page.content()
        assert [
            url for url in fetched if not re.match(f"(blob:)?{server.said[1]}|data:", url)
        ] == []
        server.crash()
    with running(tmp_path, "club", f"--port={server.said[2]}", ready=LINK):
        page.reload()
        for key in ("Bid 1", "Won 0", "Won 0", "Won 1", "Won 0", "End early", "Tank"):
            press(pad, key)
        box = pad.locator(".oh-pad svg").bounding_box()
        pad.locator(".oh-pad svg").click(position={"x": box["width"] / 2, "y": box["height"] / 4})
        pad.get_by_role("button", name="Rub them out").wait_for()
        (night,) = oh.season(server.folder / "club" / "club-nights").pads
        assert night.totals == {"Ada": 10, "<b>Al</b>": 10, "Cy": 11, "Dee": 0}
        assert night.night.doodles[0][1:3] == pytest.approx((0.5, 0.25), abs=0.01)
        press(pad, "Nights and sheets")
        pad.get_by_label("Upload a sheet").set_input_files(SHEET)
        expect(pad).to_contain_text("1st José 54", timeout=PATIENCE)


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
