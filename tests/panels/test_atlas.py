"""The atlas, and the hand explorer's loose questions and what-if."""

from pathlib import Path

import pytest

import ohhell_lab as oh
from tests.panels.page import Page

HARSH = oh.Rules(scoring="harsh")


def value(page, field):
    return page.fields[field]["data-value"]


def test_a_classic_chart_is_ready_at_once_and_the_traits_follow():
    page = Page(atlas := oh.bidding_atlas())
    assert (atlas.frame["pause"], atlas.chart.frame().equals(oh.bid_chart(5).frame())) == (
        None,
        True,
    )
    assert len(page.find("cell")) == len(atlas.chart.cells)
    heard = []
    atlas.observe(lambda change: heard.append(change.new), "cards")
    page.fill(cards=3)
    atlas.rules = HARSH
    assert (heard, atlas.chart.cards, atlas.chart.rules) == ([3], 3, HARSH)
    with pytest.raises(oh.OhHellError):
        atlas.cards = 0
    assert atlas.cards == 3


def test_other_rules_begin_with_a_guess_and_lose_no_work():
    page = Page(atlas := oh.bidding_atlas(1, rules=HARSH))
    assert "first guess" in page.text
    assert "Still dealing" in page.tick().text
    so_far = atlas.chart
    page.fill(cards=3).fill(cards=1)
    assert atlas.chart is so_far


@pytest.mark.slow
def test_the_panel_ends_on_the_chart_that_the_call_gives():
    page = Page(oh.bidding_atlas(1, rules=HARSH, play="club", seed=3)).settle()
    called = oh.bid_chart(1, rules=HARSH, play="club", seed=3, progress=False)
    assert page.panel.chart.frame().equals(called.frame())


def test_two_cards_are_shown_one_situation_at_a_time():
    page = Page(oh.bidding_atlas(2)).click("After high bids")
    assert len(page.find("cell")) == len(page.fields["cell"]["options"]) == 416
    assert "After high bids: two trumps" in page.text
    assert "First to bid: two trumps" not in page.text
    assert "Any other seat" in page.click("House rules").fill(bidding="sealed").text


def test_a_cell_opens_a_typical_hand_by_tap_or_by_keyboard():
    page = Page(oh.bidding_atlas(1))
    page.click(page.find("cell")[2])
    assert "First to bid, with the Q of trumps: bid 1" in page.text
    hand, turned = oh.card(value(page, "first")), oh.card(value(page, "upcard"))
    assert (hand.rank, hand.suit, value(page, "seat")) == (12, turned.suit, "0")
    assert "with the Q of trumps" not in page.fill(first="2♣ 3♣").text
    page.click("Back to the atlas").fill(cell=page.fields["cell"]["options"][-1])
    page.click("Open a typical hand")
    assert (value(page, "seat"), value(page, "first")[0]) == ("3", "2")
    assert value(page, "bids").count("1") > 1


def test_a_tap_meant_for_another_chart_opens_nothing():
    page = Page(oh.bidding_atlas(3))
    stale = page.find("cell")[0]
    page.fill(cards=4).click(stale)
    assert "Back to the atlas" not in page.text
    page.panel.do("cell", "99999")
    assert "no such cell" in page.panel.problem


def test_a_hand_too_big_for_the_table_is_explained():
    page = Page(oh.bidding_atlas(7, rules=oh.Rules(decks=1))).fill(players=9)
    assert (page.panel.chart, "need 63 cards" in page.text) == (None, True)
    assert "What to bid with 5 cards and 9 players" in page.fill(cards=5).text


def test_the_page_names_the_club_s_rules_as_text():
    oh.save_rules("Tom & Jo", HARSH)
    page = Page(oh.bidding_atlas(3, rules="Tom & Jo")).click("Print")
    printed = page.sent[-1]["content"]
    assert "Tom &amp; Jo" in printed
    assert "−1 a trick off" in printed
    assert "data-do" not in printed
    assert "Tom &amp; Jo, with changes" in page.fill(players=5).click("Print").sent[-1]["content"]
    by_function = Page(
        oh.bidding_atlas(3, rules=oh.Rules(scoring=lambda bid, won, cards: 77 * won))
    )
    assert "<td>154</td>" in by_function.click("Print").sent[-1]["content"]


def test_saving_replaces_only_a_printout():
    Path("notes.html").write_text("mine")
    with pytest.raises(oh.FileError):
        oh.bidding_atlas(3).save("notes.html")
    for cards in (3, 4):
        oh.bidding_atlas(cards).save("chart.html")
    assert "What to bid with 4 cards" in Path("chart.html").read_text("utf-8")


def test_a_web_page_is_not_saved_as_a_pdf():
    with pytest.raises(oh.FileError, match=r"end its name in \.html"):
        oh.bidding_atlas(3).save("chart.PDF")
    assert not Path("chart.PDF").exists()


def test_the_explorer_takes_an_x_and_a_seat_alone():
    page = Page(oh.hand_explorer()).fill(seat=3)
    assert "leave it empty" in page.text
    page.fill(bids="", first="ks xs xh").settle()
    assert value(page, "seat") == "3"
    assert page.panel.odds.equals(oh.hand_odds("♠Kx ♥x", "3♠", seat=3, seed=0))
    for words in ("as most people play it", "played well", "The hook allows it", "each x"):
        assert words in page.text
    assert value(page.click("ace of hearts"), "first") == "♠Kx ♥Ax"
    assert "in place of each x" in page.click("Play it out in the post-mortem").text
    assert "name every card" in page.click("Copy or paste").text


def test_the_what_if_begins_as_a_guess_and_ends_as_the_call():
    page = Page(oh.hand_explorer("♠Q ♥9", "3♠", [1])).click("What if…")
    assert "only a guess" in page.text
    page.settle()
    called = oh.what_if("♠Q ♥9", "3♠", [1], seed=0)
    assert page.panel.what_if.what_if.frame().equals(called)
    assert ("?" in page.text, page.text.count("⇄") - 1) == (False, called.flips.sum())
    assert page.panel.odds.equals(oh.hand_odds("♠Q ♥9", "3♠", [1], seed=0))


def test_a_tap_on_a_change_goes_there_once_and_can_be_undone():
    page = Page(oh.hand_explorer("♠Q ♥9", "3♠", [1], play=["club", None, "greedy", "club"]))
    higher = page.click("What if…").control("K♠ instead of Q♠")
    page.click(higher).click(higher)
    assert page.panel.hand == "K♠ 9♥"
    page.click("A player more").click("Dealer, whatever is bid")
    assert (page.panel.rules.players, value(page, "seat"), page.panel.bids_before) == (5, "4", [])
    assert len(page.panel.odds) == 3
    for _ in range(3):
        page.click("Undo the last change")
    assert (page.panel.hand, page.panel.bids_before, page.panel.rules) == ("Q♠ 9♥", [1], oh.CLASSIC)
    assert not page.find("retrace")
    page.click("K♠ instead of Q♠").fill(first="AH KH")
    assert not page.find("retrace")  # it would throw the typed hand away


def test_a_hint_for_a_bid_gives_both_chances():
    page = Page(oh.play(oh.Rules(shape=[5]), seed=1)).click("Hint").settle()
    page.click("Figures and reasons")
    assert "played well" in page.text
    assert "as most people play it" in page.text


def test_a_brief_atlas_shows_one_situation_at_a_time():
    page = Page(atlas := oh.bidding_atlas(brief=True))
    situations = atlas.chart.frame().situation
    assert len(page.find("cell")) == (situations == "First to bid").sum()
    page.click("After high bids")
    assert len(page.find("cell")) == (situations == "After high bids").sum()
    assert "After high bids: " in page.text
