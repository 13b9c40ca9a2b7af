import re

import pytest
from playwright.sync_api import expect

import ohhell_lab as oh
from tests.browser import printing
from tools.browser import press, reads

pytestmark = pytest.mark.browser
expect.set_options(timeout=30_000)


def test_shift_enter_takes_in_a_new_hand(lab):
    explorer = lab.run("oh.hand_explorer()").locator(".oh")
    hand = explorer.get_by_role("textbox", name="Your hand")
    hand.fill("2C 3C 4D")
    hand.press("Shift+Enter")
    reads(explorer.locator(".oh-reading").first, "Bid 0")


def test_a_phone_has_the_bid_just_below_the_fields_and_the_cards_stay_put(lab):
    page = lab.run("oh.hand_explorer('AS KS', '3S')", height=1600)
    explorer = page.locator(".oh")
    in_brief, picker = explorer.locator(".oh-in-brief"), explorer.locator(".oh-picker")
    expect(in_brief).to_be_hidden()
    explorer.evaluate("panel => panel.style.width = '360px'")
    expect(in_brief).to_be_visible()
    expect(in_brief).to_have_text("Bid 2.")
    gap = picker.bounding_box()["y"] - in_brief.bounding_box()["y"]
    press(explorer, "3 of spades")
    reads(in_brief, "appears 2 times")
    assert 0 < picker.bounding_box()["y"] - in_brief.bounding_box()["y"] == pytest.approx(gap)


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


def test_a_what_if_leads_to_the_changed_hand_and_back(lab):
    explorer = lab.run("oh.hand_explorer('♠Kx ♥x', '3S')", height=1600).locator(".oh")
    press(explorer, "What if…")
    press(explorer, "Q♠ instead of K♠")
    expect(explorer.get_by_role("textbox", name="Your hand")).to_have_value("♠Qx ♥x")
    press(explorer, "Undo the last change")
    expect(explorer.get_by_role("textbox", name="Your hand")).to_have_value("♠Kx ♥x")


def test_a_cell_of_the_atlas_opens_a_hand_and_the_chart_prints_alone(lab):
    page = lab.run("oh.bidding_atlas(1)", height=1400)
    atlas = page.locator(".oh")
    printing.expect_only(page, "What to bid with 1 card and 4 players")
    printing.expect_the_page_again(page)
    atlas.locator("[data-do=cell]").first.click()
    expect(atlas.get_by_role("textbox", name="Your hand")).to_have_value(re.compile("A."))
    press(atlas, "Back to the atlas")
    reads(atlas, "Tap a cell")


@pytest.mark.parametrize("cards", [1, 2, 7, 20])
@pytest.mark.parametrize(
    "rules",
    [
        oh.CLASSIC,
        oh.BROAD_STREET.replace(players=20, trump="rotation-no-trump", first_lead="dealer"),
    ],
    ids=["classic", "crowded"],
)
def test_any_chart_prints_on_one_page(server, rules, cards):
    sent = []
    atlas = oh.bidding_atlas(cards, rules=rules)
    atlas.send = sent.append
    atlas.do("print")
    with server.browser.new_context() as context:
        page = context.new_page()
        page.set_content(sent[-1]["content"])
        for size in ("A4", "Letter"):
            assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=size))) == 1
