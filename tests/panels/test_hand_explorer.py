import pytest

import ohhell_lab as oh
from tests.panels.page import Page


def test_it_opens_with_a_first_answer_and_then_refines():
    # The two best bids are level, but now and then a first sample parts them by luck.
    pages = [Page(oh.hand_explorer(seed=seed)) for seed in range(10)]
    assert sum(": too close to call so far" in page.text for page in pages) >= 8
    page = pages[0]
    first = page.panel.odds.error.max()
    assert 1.96 * page.settle().panel.odds.error.max() <= 0.02 < 1.96 * first
    assert "Bid 2 or 3: they are equally good" in page.text


def test_a_hand_built_by_clicking():
    page = Page(oh.hand_explorer()).click("Clear")
    assert "at least one card" in page.text
    page.click("ace of hearts").click("king of hearts").click("2 of clubs").click("2 of clubs")
    page.click("Turned card").click("3 of hearts")
    assert "Bid 2. A bid of 2 is made 100% of the time" in page.text
    assert page.fields["first"]["data-value"] == "A♥ K♥"


def test_typed_bids_set_the_seat_but_a_seat_invents_no_bids():
    page = Page(oh.hand_explorer()).fill(seat=3)
    assert page.fields["bids"]["data-value"] == "1 0"
    assert "You bid 4th, so Earlier bids needs 3 bids, not 2." in page.text
    assert "4: barred" in page.fill(bids="1 0 0").panel.frame["html"]
    assert page.fill(bids="2").fields["seat"]["data-value"] == "1"


def test_more_players_keep_every_bid_and_the_barred_bid_is_never_advised():
    page = Page(oh.hand_explorer()).fill(first="AH KH 4h 10s 2c", upcard="7H", bids="1 0 2 0")
    assert "at most 3" in page.text
    assert page.fill(players=5).panel.bids_before == [1, 0, 2, 0]
    assert list(page.panel.odds.index) == [0, 1, 3, 4, 5]
    assert "at most 2" in page.fill(players=3).text
    assert page.panel.bids_before == [1, 0, 2, 0]


def test_decks_are_added_only_when_the_hand_needs_them_and_then_a_card_can_be_held_twice():
    page = Page(oh.hand_explorer("AH KH 4h 10s 2c", "7H", [])).fill(players=8)
    assert "8 players, 1 deck" in page.text
    page.click("House rules").fill(decks=2)
    for copies in (2, 0, 1):
        page.click(next(c for c in page.find("card") if c["data-value"] == "A♥"))
        assert page.panel.hand.count("A♥") == copies


def test_the_hand_is_passed_on_to_the_post_mortem():
    page = Page(oh.hand_explorer("AH 2C", "7H", [1, 0])).fill(players=5)
    page.click("Play it out in the post-mortem")
    passed = [page.fields[name]["data-value"] for name in ("hand", "bids", "seat", "players")]
    assert passed == ["A♥ 2♣", "1 0", "2", "5"]
    page.fill(bids="1 0 1").click("Back to the hand explorer")
    assert page.click("Play it out in the post-mortem").fields["bids"]["data-value"] == "1 0 1"


def test_two_hands_side_by_side():
    page = Page(oh.hand_explorer()).click("Compare two hands")
    first = page.panel.answers["first"]
    page.fill(second="♠2 ♥32 ♣32").click("Your hand").click("Second hand").tick()
    assert page.text.count("is made") == 2
    assert page.panel.answers["first"] is first
    assert page.click("Compare two hands").text.count("is made") == 1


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
    assert "is made" not in page.text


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
    assert "is made" in page.fill(seen="2C 3C 4H").text


def test_a_bid_that_the_bot_would_never_make_is_remarked_on():
    page = Page(oh.hand_explorer("AS KS QS JS 10S", "3S", [5], play="club"))
    assert "the 1st to bid did, so those moves are read as a person's" in page.text


def played_out():
    page = Page(oh.hand_explorer("AH 2C", "7H", [1, 0])).click("Play it out in the post-mortem")
    return page.fill(bids="1 0 1 1", plays="KC 3C 2C").click("Back to the hand explorer")


@pytest.mark.parametrize(
    ("changed", "passed_on"),
    [
        ({"play": "club"}, {}),
        ({"scoring": "harsh"}, {}),
        ({"players": "5"}, {}),
        ({"upcard": "8H"}, {}),
        ({"first": "KH 2C"}, {"hand": "K♥ 2♣"}),
        ({"bids": "2 0"}, {"bids": "2 0 1 1"}),
        ({"bids": "1"}, {"seat": "1"}),
    ],
)
def test_a_change_in_the_explorer_reaches_the_post_mortem_and_wipes_nothing(changed, passed_on):
    page = played_out().click("House rules").fill(**changed)
    page.click("Play it out in the post-mortem").click("House rules")
    expected = {"bids": "1 0 1 1", "plays": "KC 3C 2C"} | (passed_on or changed)
    assert {name: page.fields[name]["data-value"] for name in expected} == expected


def test_what_was_changed_in_the_post_mortem_outlasts_another_change_in_the_explorer():
    page = played_out().click("Play it out in the post-mortem").click("House rules")
    page.fill(hook="off", upcard="9H", play="greedy").click("Back to the hand explorer")
    page.click("House rules").fill(scoring="soft").click("Play it out in the post-mortem")
    kept = [page.fields[name]["data-value"] for name in ("hook", "upcard", "play", "scoring")]
    assert kept == ["off", "9H", "greedy", "soft"]


def test_cards_left_in_the_blind_box_do_not_replace_a_larger_hand():
    page = Page(oh.hand_explorer(rules=oh.CLASSIC.replace(blind=True)))
    assert page.fill(first="", seen="2C 3C 4H").panel.answers["first"].view.blind
    assert "is not used" not in page.text
    view = page.fill(first="AH KH 5H 10S 9C").panel.answers["first"].view
    assert (view.hand, view.seen) == (oh.hand("AH KH 5H 10S 9C"), ())
    assert "The Blind box is not used" in page.text
    assert page.click("Play it out in the post-mortem").panel.post_mortem.view == view
