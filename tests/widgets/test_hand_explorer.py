import pytest

import ohhell_lab as oh
from ohhell_lab.bots.bot import BATCHED
from ohhell_lab.odds import openings
from ohhell_lab.odds.hands import MoveOdds
from tests.widgets.page import Page


def test_it_opens_from_data_without_dealing_and_then_refines(monkeypatch):
    with monkeypatch.context() as patch:
        patch.delattr(MoveOdds, "chunks")
        page = Page(oh.hand_explorer())
    assert "Bid 2: it is made" in page.text
    assert page.settle().panel.answers["first"].effective >= openings.ENOUGH


@pytest.mark.parametrize("play", BATCHED)
def test_the_stored_answer_describes_today_s_bots(play):
    stored = oh.hand_explorer(play=play).answers["first"].columns()
    fresh = oh.hand_odds(openings.HAND, openings.UPCARD, openings.BIDS, play=play, seed=3)
    assert (abs(fresh.chance - stored["chance"]) < 4.5 * fresh.error).all()


def test_a_hand_built_by_clicking():
    page = Page(oh.hand_explorer()).click("Clear")
    assert "at least one card" in page.text
    page.click("ace of hearts").click("king of hearts").click("2 of clubs").click("2 of clubs")
    page.click("Turned card").click("3 of hearts")
    assert "Bid 2: it is made 100% of the time" in page.text
    assert page.fields["first"]["data-value"] == "A♥ K♥"


def test_the_seat_and_the_bids_follow_each_other_and_the_barred_bid_is_struck():
    page = Page(oh.hand_explorer()).fill(seat=3)
    assert page.fields["bids"]["data-value"] == "1 0 0"
    assert "4: barred" in page.panel.frame["html"]
    assert page.fill(bids="2").fields["seat"]["data-value"] == "1"
    assert page.fill(bids="1,1,1", players=3).fields["bids"]["data-value"] == "1 1"


def test_two_hands_side_by_side():
    page = Page(oh.hand_explorer()).click("Compare two hands")
    first = page.panel.answers["first"]
    page.fill(second="♠2 ♥32 ♣32").click("Your hand").click("Second hand").tick()
    assert page.text.count("it is made") == 2
    assert page.panel.answers["first"] is first
    assert page.click("Compare two hands").text.count("it is made") == 1


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"first": "AS AS"}, "appears 2 times"),
        ({"first": "<b>"}, "'<b>' is not a card"),
        ({"bids": "6"}, "from 0 to 5"),
        ({"bids": "0 0 0 0"}, "at most 3"),
        ({"bids": "one"}, "whole number"),
        ({"upcard": ""}, "turned card"),
    ],
)
def test_bad_input_is_explained_in_the_panel_and_no_stale_answer_stays(fields, cause):
    page = Page(oh.hand_explorer()).fill(**fields)
    assert cause in page.text
    assert "it is made" not in page.text


def test_house_rules_bring_their_own_fields():
    page = (
        Page(oh.hand_explorer())
        .click("House rules")
        .fill(play="greedy", trump="rotation", suit="♥")
    )
    assert page.fill(scoring="broad-street", leading="yes").panel.answers["first"].view.leaders == (
        2,
    )
    assert page.panel.answers["first"].view.trump == "♥"
    assert "cards that you see" in page.fill(blind="on", first="AS").text
    assert "it is made" in page.fill(seen="2C 3C 4H").text


def test_an_odd_bid_is_remarked_on():
    assert "hardly ever bid 5" in Page(oh.hand_explorer()).fill(bids="5").text
