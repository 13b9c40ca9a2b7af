"""Any scoring, sealed bids, breaking trump, the dealer's card, chosen no-trump rounds, a target."""

import pickle

import pytest

import ohhell_lab as oh
from tests.tables import by_the_hand, finished

SEALED, BROKEN = oh.Rules(bidding="sealed"), oh.Rules(lead_trump="broken")
DEALER = oh.Rules(trump="dealer")
HANDS = ["AS 2H 3C", "KS 3H 4H", "4C 5C 2S", "6D 7H 8H"]


@pytest.mark.parametrize(
    ("name", "formula"),
    [
        ("lose-bid", lambda bid, won, _: 10 + bid if bid == won else -bid),
        ("lose-ten-times", lambda bid, won, _: 10 + bid if bid == won else -10 * bid),
        ("lose-ten-plus", lambda bid, won, _: (10 + bid) * (1 if bid == won else -1)),
        ("lose-ten", lambda bid, won, _: 10 + bid if bid == won else -10),
        ("rising", lambda bid, won, _: [10 + bid, -5, -15, -30, -50][abs(bid - won)]),
        ("keep-if-over", lambda bid, won, _: 10 + bid if bid == won else won * (won > bid)),
        ("fives", lambda bid, won, _: 5 + 5 * bid if bid == won else 0),
        ("zero=5 zero_per_card=1", lambda b, won, n: (10 + b if b else 5 + n) * (b == won)),
        ("Harsh, bonus = 3", lambda bid, won, _: 3 + bid if bid == won else -abs(bid - won)),
    ],
)
def test_scorings_that_tables_use_need_no_python(name, formula):
    named, function = (oh.Rules(peak=4, scoring=each).scoring for each in (name, formula))
    for bid in range(5):
        for won in range(5):
            paid = formula(bid, won, 4)
            assert named.points(bid, won, cards=4) == function.points(bid, won, cards=4) == paid


def test_a_function_becomes_its_values():
    rules = oh.Rules(scoring=lambda bid, won, cards: float(by_the_hand(bid, won, cards)))
    assert rules == oh.Rules(scoring=by_the_hand) == pickle.loads(pickle.dumps(rules))
    assert rules.replace(peak=26).scoring.points(2, 2, cards=26) == 32
    assert rules.scoring.points(1, 3) == -1
    with pytest.raises(oh.OhHellError, match="give cards= too"):
        rules.scoring.points(2, 2)


@pytest.mark.parametrize(
    ("scoring", "cause"),
    [
        (lambda bid, won, cards: {0: 10, 1: -5}[abs(bid - won)], "bid of 0 and 2 won.*KeyError"),
        (lambda bid, won: 0, "must take bid, won and cards"),
        (lambda bid, won, cards: won / 2, "whole number.*not 0.5"),
        (lambda bid, won, cards: None, "not None"),
        ("bonus=lots", "bonus must be a whole number"),
        ("bonuss=5", "must be one of bonus"),
        ("hard bonus=5", "must be one of classic"),
    ],
)
def test_a_scoring_that_cannot_be_used_is_refused_with_the_cause(scoring, cause):
    with pytest.raises(oh.OhHellError, match=cause):
        oh.Rules(scoring=scoring)


def test_a_function_need_answer_only_for_the_hands_that_are_played():
    rules = oh.Rules(peak=2, scoring=lambda bid, won, cards: [10, -5, -15][abs(bid - won)])
    for past_the_peak in (
        lambda: rules.replace(peak=3),
        lambda: oh.hand_odds("♠AK2", "3S", rules=rules),
    ):
        with pytest.raises(oh.OhHellError, match="no points for 3 cards"):
            past_the_peak()


def test_sealed_bids_show_only_when_all_are_in_and_nothing_is_barred():
    dealt = oh.Round.from_hands(HANDS, upcard="3D", rules=SEALED)
    three = dealt.after(1, 0, 1)
    assert (three.view().bids, three.view(0).bids) == ((None,) * 4, (1, None, None, None))
    assert vars(three.view()) == vars(dealt.after(3, 3, 0).view())
    assert three.legal_moves() == [0, 1, 2, 3]
    assert three.after(1).view().bids == (1, 0, 1, 1)
    at_a_real_table = oh.View.from_play(HANDS[3], upcard="3D", seat=3, rules=SEALED)
    assert vars(at_a_real_table) == vars(three.view())


def test_trump_may_be_led_once_it_is_broken_or_from_a_hand_of_nothing_else():
    played = oh.Round.from_hands(HANDS, upcard="3S", rules=BROKEN).after(0, 0, 0, 0)
    assert oh.hand(played.legal_moves()) == oh.hand("2H 3C")
    with pytest.raises(oh.IllegalMove, match="No trump has been played yet"):
        played.after("AS")
    assert oh.card("2S") not in played.after("3C", "3H", "5C", "6D").legal_moves()
    ruffed = oh.Round.from_hands(
        ["AS 3S 2H", "AC 3H 4H", "4C 5C 2S", "6C 7H 8H"], upcard="4S", dealer=0, rules=BROKEN
    )
    assert oh.card("AS") in ruffed.after(0, 0, 0, 0, "AC", "4C", "6C", "3S").legal_moves()


def test_leading_an_unbroken_trump_shows_a_hand_of_trumps():
    view = oh.View.from_play("2S 3H", upcard="3S", seat=1, moves=[0, 0, 0, 0, "AS"], rules=BROKEN)
    assert view.voids(0) == {"♥", "♦", "♣"}
    with pytest.raises(oh.IllegalMove, match="led an unbroken trump earlier"):
        oh.View.from_play(
            "2S 3H", upcard="3S", seat=1, moves=[*view.moves, "2S", "4S", "5S", "AH"], rules=BROKEN
        )


def test_the_dealer_s_last_card_is_turned_and_kept_so_a_full_deal_has_a_trump():
    full = oh.Round.deal(13, rules=DEALER, dealer=1, seed=1)
    assert (full.upcard in full.hands[1], full.trump) == (True, full.upcard.suit)
    assert full.hands == oh.Round.deal(13, dealer=1, seed=1).hands
    assert oh.Round.from_hands(HANDS, rules=DEALER).upcard == oh.card("8H")
    with pytest.raises(oh.OhHellError, match="they do not hold the 3♦"):
        oh.Round.from_hands(HANDS, upcard="3D", rules=DEALER)


@pytest.mark.parametrize(
    ("hand", "plays", "cause"),
    [
        ("8H 2C", [], "appears 2 times"),
        ("AH 2C", ["AH", "8H"], "appears 2 times"),
        ("AH 2C", ["AH", "2H", "3H", "4C"], "still holds the turned 8♥"),
        ("AC 2C", ["AC", "2D", "3D", "4D", "2C", "5D", "6D", "7D"], "still holds the turned 8♥"),
    ],
)
def test_nobody_else_has_the_dealer_s_card_and_the_dealer_must_play_it(hand, plays, cause):
    with pytest.raises(oh.OhHellError, match=cause):
        oh.View.from_play(hand, upcard="8H", moves=[0, 0, 0, 0, *plays], rules=DEALER)


def test_chosen_rounds_have_no_trump():
    game = finished(oh.Rules(peak=3, trump=["turned", "Turned", None, "H"]), 1)
    assert [done.upcard is not None for done in game.rounds] == [True, True, False, False, True]
    assert [done.trump for done in game.rounds[2:4]] == [None, "♥"]


def test_a_target_ends_the_game_and_the_hands_can_repeat_until_it_does():
    rules = oh.Rules(peak=3, target=101, rounds=1_000)
    assert rules.sizes[:10] == (1, 2, 3, 2, 1, 2, 3, 2, 1, 2)
    game = finished(rules, 1)
    assert max(game.rewind(len(game.rounds) - 1).totals) < 101 <= max(game.totals)
    assert len(finished(oh.Rules(peak=3, target=101), 1).rounds) == 5
    assert rules.replace(target=None) == oh.Rules(peak=3)


def test_the_showdown_is_a_rule_of_its_own():
    assert oh.BROAD_STREET.replace(scoring="broad-street zero=5").showdown
    assert not oh.CLASSIC.replace(scoring="broad-street").showdown
    with pytest.raises(oh.OhHellError, match="The showdown must be True or False"):
        oh.Rules(showdown="poker")


@pytest.mark.parametrize(
    ("written", "showdown"),
    [
        ("", False),
        ("; showdown yes", True),
        ("; scoring broad-street", True),
        ("; scoring broad-street; showdown no", False),
    ],
)
def test_a_written_position_with_broad_street_scoring_has_its_showdown(written, showdown):
    view = oh.position(text := f"hand A♠; turned 3♦; seat 0{written}")
    assert (view.rules.showdown, view.text) == (showdown, text)
