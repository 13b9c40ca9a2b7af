import random

import pytest

import ohhell_lab as oh
from ohhell_lab.classroom.poll import Poll
from ohhell_lab.panels.coach.reviewing import in_tenths
from tests.panels.page import Page
from tests.tables import positions, random_rules


def blundered():
    """Seat 0 deals, bids zero, and keeps the king."""
    dealt = oh.Round.from_hands(["KH 2H", "AH 3H", "6H 4C", "5H 8C"], upcard="7H", dealer=0)
    return dealt.after(1, 0, 0, 0, "AH", "6H", "5H", "2H", "3H", "4C", "8C", "KH")


def test_a_hint_lists_every_move_and_goes_when_the_position_does():
    page = Page(oh.play(oh.Rules(shape=[3]), bots="expert", seed=1))
    assert "Thinking…" in page.click("Hint").text
    assert "Still dealing" in page.tick().text
    assert "%" not in page.text
    assert page.click("Figures and reasons").panel.frame["html"].count("oh-meter") == 4
    assert "Against strong bots" in page.settle().text
    assert page.panel.game.view().text in page.text
    assert "Figures" not in page.click("Hint").text
    assert "Figures" not in page.click("Hint").click("Bid 0").text
    assert "when it is your turn" in page.click("Hint").text


def test_following_the_hints_gives_a_clean_review_at_the_table():
    page = Page(oh.play(oh.Rules(shape=[3]), seed=4))
    while not page.settle().panel.game.over:
        page.click("Hint").tick()
        best = str(page.panel.aids.hint.explanation.advice.options[0].move)
        page.click(next(c for c in page.find("move") if c["data-value"].split()[-1] == best))
    assert "Judging decision 1 of" in page.click("Review my game").text
    assert "+0.0 decisions" in page.settle().text
    assert "Game over" in page.click("Back to the table").text


def test_the_table_offers_every_level():
    page = Page(oh.play()).click("House rules")
    assert page.fields["who1"]["options"] == [
        "person",
        "random",
        "greedy",
        "club",
        "people",
        "strong",
        "expert",
    ]
    assert "strong learned by playing itself" in page.text


def test_the_memory_aid():
    game = oh.Game.new(oh.Rules(shape=[2]), dealer=0)
    dealt = oh.Round.from_hands(
        ["KH 2H", "AH 3C", "6D 4C", "5H 8C"], upcard="5S", dealer=0, rules=game.rules
    )
    game = oh.Game(game.rules, 0, (dealt,), game.totals).after(1, 0, 0, 0, "AH", "6D", "5H")
    page = Page(oh.play(game=game)).click("Card memory")
    assert "Bo: no hearts." in page.text
    assert page.panel.frame["html"].count("oh-gone") == 4
    assert "3 of clubs: 0 gone, 1 unseen" in page.panel.frame["html"]
    assert "Holds A trump A♠ No ♥ No ♦ No ♣" in page.settle().text
    assert page.text.partition("No ♣")[2].partition("Bo")[2].split()[2] == "100%"
    assert "no hearts" not in page.click("Card memory").text


def test_a_review_lets_you_try_again_before_the_answer():
    # Only if the bids say nothing may somebody well hold a trump to beat the 2♥.
    page = Page(oh.review_panel(blundered(), play="random")).settle()
    assert "You bid 0" in page.click("In order").settle().text
    assert "anything but 1" in page.click("Bid 1").text
    assert "Your move" in page.click("Show the answer").text
    assert "You played the 2♥, which cost about" in page.click("Next").settle().text
    assert "Play the K♥" not in page.text
    assert "✗ 2♥ gives away" in page.click("2 of hearts").text
    assert "Play the K♥." in page.click("king of hearts").text
    assert "Your move." in page.text
    assert "If you play the K♥ (✓ 0 tricks: made)" in page.click("Show me").text
    assert "If you play the 2♥ (✗ 1 trick: missed)" in page.text
    assert "Trick 2 of 2" in page.click("Next trick").click("Next trick").click("Next trick").text
    assert "You bid 0" in page.click("Previous").text
    assert "You bid 0, which cost about 8.6" in page.click("Next").click("Costliest first").text


def test_the_post_mortem_keeps_no_refused_card_and_takes_back_a_typo():
    page = Page(oh.post_mortem())
    assert "you must play a heart" in page.click("9 of clubs").text
    assert page.fields["plays"]["data-value"] == "A♥ 6♥ 5♥"
    assert "is not a card" in page.fill(plays="AH 6H 5H KX").text
    assert "Play the K♥" in page.click("Take back a card").text


def test_the_post_mortem_advises_and_reviews():
    page = Page(oh.post_mortem())
    assert "Play the K♥" in page.text
    assert "The 1st to bid is next" in page.click("2 of hearts").text
    assert "You bid 0, which cost" in page.click("Review my decisions").settle().text
    assert "You played the 2♥, which cost" in page.click("Next").settle().text
    assert "Play the K♥" in page.click("Take back a card").text
    assert "hook bars" in page.fill(plays="", bids="1 0 0").settle().text
    assert "scoring" in page.click("House rules").fields


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"plays": "AH 6H 5H 9C"}, "you must play a heart"),
        ({"plays": "AH AH"}, "A♥ appears 2 times"),
        ({"plays": "AH KH"}, "The 2nd to bid would play the K♥, but you hold it"),
        ({"plays": "AH 6C 5H KH 3H 4H"}, "the 2nd to bid did not follow hearts"),
        ({"bids": "1 1"}, "one bid for each"),
        ({"bids": "1 1 1 0"}, "anything but 0"),
        ({"hand": ""}, "Type your hand"),
        ({"upcard": ""}, "turned card"),
    ],
)
def test_what_the_cards_make_impossible_is_refused(fields, cause):
    page = Page(oh.post_mortem()).fill(**fields)
    assert cause in page.text
    assert cause in page.click("Review my decisions").text
    assert "Play the" not in page.text


@pytest.mark.parametrize(
    ("fields", "likely", "shown"),
    [
        ({"plays": "AH 5H 2H"}, "Perhaps another player’s card is missing from trick 1.", "AH 5H"),
        ({"plays": "AH 6H 5H AC 3C 4C 9C"}, "Perhaps your own card is missing from", "AH 6H 5H"),
        (
            {"hand": "KH 9C", "bids": "1 0 0 0", "plays": "AH 6H 5H 2H AC 3C"},
            "Perhaps the 2♥ is missing from your hand",
            "AH 6H 5H",
        ),
        ({"hand": "KH 9C"}, "Perhaps a card is missing from your hand, which has 2 cards", ""),
        ({"plays": "AH 6H 6H 5H"}, "Perhaps the 6♥ was entered twice in trick 1.", "AH 6H"),
        ({"plays": "AH 6H XX 2H"}, "is not a card", "AH 6H"),
        ({"bids": "2 0 0"}, "one bid for each", ""),
    ],
)
def test_a_slip_is_named_and_the_table_stays_as_far_as_it_makes_sense(fields, likely, shown):
    page = Page(oh.post_mortem()).fill(**fields)
    assert likely in page.text
    assert "add a deck" not in page.text or "twice" in likely
    assert "oh-felt" in page.panel.frame["html"]
    assert [play.card for play in page.panel.on_show.plays] == list(map(oh.card, shown.split()))
    assert "Play the" not in page.text


def test_a_clicked_card_that_shows_up_a_slip_is_not_entered():
    page = Page(oh.post_mortem()).click("Take back a card").click("2 of hearts")
    assert "Perhaps another player’s card is missing from trick 1." in page.text
    assert page.click("5 of hearts").fields["plays"]["data-value"] == "A♥ 6♥ 5♥"


def test_the_tiles_of_a_review_add_up_to_the_score():
    parts = {"par": 7.24, "luck of the deal": 1.24, "luck of the play": 2.84, "decisions": -0.32}
    assert sum(in_tenths(parts, 11).values()) == pytest.approx(11)


def test_a_finished_round_is_replayed_face_up_and_another_line_tried():
    rules = oh.Rules(shape=[2])
    dealt = oh.Round.from_hands(blundered().dealt, upcard="7H", dealer=0, rules=rules)
    game = oh.Game(rules, 0, (dealt,), (0,) * 4).after(*blundered().moves)
    page = Page(oh.play(game=game))
    assert "chance of winning" in page.click("Chance of winning").panel.frame["html"]
    page.click("Replay the round face up")
    assert "ace of hearts" in page.panel.frame["html"]
    for _ in range(7):
        page.click("Next move")
    assert "Your own line" in page.click("king of hearts").text
    assert "Points: You 10," in page.click("To the end").text
    assert "You to play" in page.click("Back to what happened").text
    assert "Points: You 0," in page.click("To the end").text
    assert page.click("Back to the table").panel.game == game


@pytest.mark.parametrize("seed", range(12))
def test_a_position_pasted_into_the_post_mortem_is_the_same_one(seed):
    games = list(positions(random_rules(seed), seed))[:-1]
    view = random.Random(seed).choice(games).view()
    page = Page(oh.post_mortem(play="random")).click("Copy or paste")
    taken = page.fill(line=view.text).click("Use this position").panel.view
    assert (taken.hand, taken.moves, taken.trump) == (view.hand, view.moves, view.trump)
    assert (taken.legal_moves(), taken.to_come) == (view.legal_moves(), view.to_come)
    assert taken.totals[taken.seat] == view.totals[view.seat]


def test_the_explorers_take_a_position_and_keep_their_own_if_it_is_bad():
    line = "hand AS 2S KH; turned 3S; seat 0; dealer 2; bids 1 2 0 1; plays QH; scoring harsh"
    hand, odds = (
        Page(panel()).click("Copy or paste") for panel in (oh.hand_explorer, oh.odds_explorer)
    )
    assert "piece 'hand AX'" in hand.fill(line="hand AX").click("Use this position").text
    assert hand.panel.bids_before == [1, 0]
    for page in (hand, odds):
        assert page.fill(line=line).click("Use this position").panel.rules.scoring.name == "harsh"
    assert "hand A♠ 2♠ K♥; turned 3♠; seat 1; bids 1; scoring harsh" in hand.text
    assert (odds.panel.cards, odds.panel.trumps) == (3, 2)
    assert Poll.from_position(oh.position(line.rpartition(";")[0])) == Poll.of(
        "AS 2S KH", "3S", [1]
    )
    with pytest.raises(oh.OhHellError, match="classic rules"):
        Poll.from_position(oh.position(line))
