import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.browser.cable import Cable
from tools.browser import press, run_all

pytestmark = pytest.mark.browser
expect.set_options(timeout=30_000)
NEXT_CLICK = "[data-do=move]:not([aria-disabled]), [data-do=next], button:text-is('Play again')"


@pytest.mark.smoke
def test_a_newcomer_plays_lesson_0_to_the_end_and_meets_the_hook(lab):
    page, errors = lab.open(height=720), []
    page.on("pageerror", lambda error: errors.append(error))
    table = page.locator(".oh").first
    expect(table).to_contain_text("Your bid")  # with no key pressed
    page.locator(".jp-CodeCell .cm-content").first.click()
    page.keyboard.press("Shift+Enter")
    table = page.locator(".jp-OutputArea:not([data-unasked]) .oh")
    expect(table.get_by_role("button", name="Bid 1")).to_be_in_viewport()
    table.get_by_label("Bots’ speed").select_option("instant")
    hooks = rounds = 0
    while (control := table.locator(NEXT_CLICK).first).inner_text() != "Play again":
        if table.locator(".oh-barred").count():
            expect(table.locator(".oh-hook")).to_contain_text("may not make the bids add up")
            table.locator(".oh-barred").click(force=True)
            expect(table.locator(".oh-status")).to_contain_text("anything but")
            hooks += 1
        rounds += control.inner_text() == "Next round"
        press(table, control)
    assert (hooks, rounds, errors) == (1, 4, [])
    expect(table.locator(".oh-status")).to_contain_text("Game over")
    expect(table.locator(".oh-sheet tbody td")).to_have_count(4 * 6)
    expect(table.get_by_role("img", name="A chart of the totals")).to_be_visible()


def test_the_server_wants_its_token(lab):
    assert lab.browser.new_context().request.get(f"{lab.address}/api/contents").status == 403


def test_a_game_by_keyboard_alone(lab):
    page = lab.run("oh.play(oh.Rules(shape=[2, 1]), seed=1, speed='instant')")
    table = page.locator(".oh")
    table.get_by_role("button", name="Bid 0").focus()
    page.keyboard.press("ArrowRight")
    expect(table.get_by_role("button", name="Bid 1")).to_be_focused()
    while (focused := table.locator("[data-focus]:focus")).inner_text() != "Play again":
        expect(focused).to_be_visible()
        page.keyboard.press("Enter")
        expect(table).not_to_have_attribute("aria-busy", "true")
    expect(table.locator("[aria-live]")).to_contain_text("Game over")


def test_a_double_click_plays_one_card(lab):
    page = lab.run("oh.play(oh.Rules(shape=[13]), seed=5, speed='instant')")
    table = page.locator(".oh")
    press(table, "Bid 3")
    card = table.locator(".oh-card:not([aria-disabled])").first
    card.hover()
    page.mouse.down(click_count=1)
    page.mouse.up(click_count=1)
    expect(table.locator(".oh-card")).to_have_count(12)
    card.hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    press(table, "Scores")
    expect(table.locator(".oh-card")).to_have_count(12)


def test_house_rules_saving_and_a_reload(lab):
    page = lab.run("oh.play(seed=1, speed='instant')")
    table = page.locator(".oh")
    press(table, "House rules")
    table.get_by_label("Players").select_option("6")
    table.get_by_label("Name in seat 5").fill("<img src=x>")
    press(table, "Start a game with these rules")
    press(table, "Bid 0")
    press(table, "Save or resume")
    table.get_by_label("Save this game as").fill("Friday")
    press(table, "Save")
    assert "<img src=x>" in (lab.folder / "saved-games" / "Friday.json").read_text("utf-8")
    expect(table.locator("img")).to_have_count(0)
    with page.expect_response(
        lambda response: response.request.method == "PUT" and ".ipynb" in response.url
    ):
        page.get_by_title(re.compile("^Save and create checkpoint")).first.click()
    page.reload()
    press(table, table.locator(".oh-card"))
    expect(table.get_by_role("button", name="Next round")).to_be_visible()


def test_a_hint_and_a_review_in_the_browser(lab):
    table = lab.run("oh.play(oh.Rules(shape=[2]), seed=1, speed='instant')", height=1300).locator(
        ".oh"
    )
    press(table, "Hint")
    press(table, "Figures and reasons")
    expect(table.locator(".oh-advice li")).to_have_count(3)
    while (control := table.locator(NEXT_CLICK).first).inner_text() != "Play again":
        press(table, control)
    press(table, "Review my game")
    press(table, "Show the answer")
    expect(table.locator(".oh-advice")).to_contain_text("Your move")


@pytest.mark.parametrize("rules", ["oh.Rules(shape=[13])", "oh.BROAD_STREET"])
def test_the_whole_table_fits_a_small_laptop(lab, rules):
    cell = f"oh.play({rules}, seed=3, dealer=0, speed='instant')"
    page = lab.run(cell, width=1366, height=680)
    table = page.locator(".oh")
    table.locator(".oh-bid").first.wait_for()
    table.scroll_into_view_if_needed()
    room = page.locator(".jp-WindowedPanel-outer").bounding_box()["height"]
    assert table.bounding_box()["height"] <= room
    for part in (".oh-toolbar", ".oh-felt", ".oh-hand", ".oh-bidding"):
        expect(table.locator(part)).to_be_in_viewport(ratio=0.99)


def test_no_stray_enter_makes_a_move_and_a_game_outlasts_its_cell(lab):
    page = lab.run("oh.play(oh.Rules(shape=[2]), [None, None, 'club', 'club'], seed=11, dealer=3)")
    table = page.locator(".oh")
    press(table, "I am Ada: show my cards")
    table.get_by_role("button", name="Bid 1").focus()
    page.keyboard.press("Shift+Enter")
    press(table, "Scores")
    table.get_by_role("button", name="Bid 1").press("Enter")
    expect(table.locator(".oh-cover")).to_be_focused()
    page.keyboard.press("Enter")
    press(table, "Save or resume")
    expect(table.locator(".oh-card")).to_have_count(0)
    table.get_by_label("Save this game as").fill("By Enter")
    page.keyboard.press("Enter")
    expect(table).to_contain_text("Saved as")
    run_all(page)
    press(table, "Carry on with it")
    expect(table).to_contain_text("I am Bo: show my cards")


def test_the_bots_go_on_after_a_drop_and_the_table_says_so_meanwhile(lab):
    with Cable(lab.address) as cable:
        page = replace(lab, address=cable.address).run("oh.play(seed=12, speed='slow')")
        table = page.locator(".oh")
        press(table, "Bid 0")
        cable.cut()
        expect(table.get_by_role("status")).to_contain_text("Reconnecting")
        expect(table.get_by_role("status")).to_be_in_viewport()
        page.wait_for_timeout(3000)
        table.get_by_label("Bots’ speed").select_option("instant")
        cable.mend()
        expect(table.locator(".oh-status")).to_contain_text("Your lead")
        expect(table.get_by_role("status")).to_be_empty()


def test_a_panel_has_room_in_a_row_and_two_views_of_it_come_to_rest(lab):
    page = lab.run(
        "import ipywidgets as w\ntable = oh.play(seed=13, speed='quick')\n"
        "w.VBox([table], layout={'width': '400px'})",
        "w.HBox([w.Button(), table])",
        height=1600,
    )
    narrow, in_a_row = page.locator(".oh").first, page.locator(".oh").nth(1)
    press(in_a_row, "Bid 0")
    expect(narrow.locator(".oh-status")).to_contain_text("Your lead")
    frame, box = narrow.get_attribute("data-frame"), in_a_row.bounding_box()
    page.wait_for_timeout(500)
    assert narrow.get_attribute("data-frame") == frame
    assert 600 < box["width"] < 1280 - box["x"]
