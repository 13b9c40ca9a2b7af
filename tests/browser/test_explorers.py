import pytest
from playwright.sync_api import expect

from tools.browser import press, reads

pytestmark = pytest.mark.browser
expect.set_options(timeout=30_000)


def test_shift_enter_takes_in_a_new_hand(lab):
    explorer = lab.run("oh.hand_explorer()").locator(".oh")
    hand = explorer.get_by_role("textbox", name="Your hand")
    hand.fill("2C 3C 4D")
    hand.press("Shift+Enter")
    reads(explorer.locator(".oh-reading").first, "Bid 0")


def test_each_quick_click_takes_back_a_card(lab):
    post_mortem = lab.run("oh.post_mortem()").locator(".oh")
    press(post_mortem, "2 of hearts")
    post_mortem.get_by_role("button", name="Take back a card").click(click_count=3)
    expect(post_mortem.get_by_label("Cards played")).to_have_value("A♥")


def test_each_quick_click_undoes_a_move_and_one_too_many_is_harmless(lab):
    table = lab.run("oh.play(oh.Rules(shape=[13]), seed=5, speed='instant')").locator(".oh")
    cards, undo = table.locator(".oh-card"), table.get_by_role("button", name="Undo")
    press(table, "Bid 3")
    for left in (12, 11, 10, 9):
        table.locator(".oh-card:not([aria-disabled])").first.click()
        expect(cards).to_have_count(left)
    undo.click(click_count=3)
    expect(cards).to_have_count(12)
    undo.click(click_count=3)
    reads(table, "Your bid")
    expect(table).not_to_have_attribute("aria-busy", "true")
    expect(table.locator(".oh-problem:visible")).to_have_count(0)
