"""An x in the hand, a seat without its bids, and the chance as most people play it."""

from itertools import combinations

import numpy as np
import pytest

import ohhell_lab as oh
from ohhell_lab.bots.hidden import layouts
from ohhell_lab.odds.hands import asked_view
from ohhell_lab.rules.reading.spelling import loosely
from ohhell_lab.sim.codes import RANK, SUIT, code
from tests.tables import random_rules


@pytest.mark.parametrize(
    "typed", ["♠Kxx ♥Ax", "S:KXX H:AX", "Kxx.Ax..", "KS xS xs AH xH", "♠ K x x ♥ A x", "KsxsxsAhxh"]
)
def test_an_x_is_read_in_every_spelling(typed):
    assert str(loosely(typed)) == "♠Kxx ♥Ax"


@pytest.mark.parametrize(
    "call",
    [
        lambda: oh.hand("♠Kx"),
        lambda: oh.card("xS"),
        lambda: oh.hand_odds("♠K", upcard="x♠"),
        lambda: oh.one_card_odds("x♠", upcard="3♠"),
    ],
)
def test_an_x_is_refused_where_a_real_card_is_needed(call):
    with pytest.raises(oh.CardError, match="name the card"):
        call()


def test_more_small_cards_than_there_are_is_refused():
    assert len(oh.hand_odds("♠xxxxxxx", "3♠", deals=20)) == 8
    with pytest.raises(oh.CardError, match="7 x in spades, but only 6 cards"):
        oh.hand_odds("♠9xxxxxxx", "3♠")


def test_each_x_is_any_free_small_card_and_the_others_are_dealt_fairly():
    view = asked_view("♠K5xx ♥x", "3♠", [], oh.CLASSIC)
    hands = layouts(view, None, 12_000, np.random.default_rng(1), small=view.small).deals.hands
    every = np.sort(hands.reshape(20, -1), axis=0)
    assert (np.diff(every, axis=0) > 0).all()
    held = {r: (hands[0] == code(oh.Card(r, "S"))).any(axis=0).mean() for r in range(2, 15)}
    free = dict.fromkeys((2, 4, 6, 7, 8, 9), 1 / 3)
    assert held == pytest.approx(dict.fromkeys(held, 0) | free | {5: 1, 13: 1}, abs=0.02)
    for theirs in hands[1:]:
        small_hearts = (theirs & SUIT == 16) & (theirs & RANK < 10)
        assert small_hearts.sum(axis=0).mean() == pytest.approx(5 * 7 / 46, abs=0.03)


def test_a_small_trump_alone_is_the_average_of_the_exact_chances():
    exact = np.mean([float(oh.one_card_odds(f"{rank}♠", "A♠")) for rank in range(2, 10)])
    odds = oh.hand_odds("x♠", "A♠", precision=0.005, seed=1)
    assert odds.chance[1] == pytest.approx(exact, abs=3 * odds.error[1])


def test_a_loose_hand_is_the_average_of_the_hands_that_it_stands_for():
    how = {"upcard": "3♠", "play": "club", "me": "club", "seed": 1}
    pairs = combinations((2, 4, 5, 6, 7, 8, 9), 2)
    each = [oh.hand_odds(f"♠{a}{b} ♥K", deals=1_000, **how).chance for a, b in pairs]
    loose = oh.hand_odds("♠xx ♥K", deals=20_000, **how)
    assert loose.chance.tolist() == pytest.approx(np.mean(each, axis=0), abs=0.015)


def test_an_x_claims_no_proof_that_holds_only_for_the_lowest_card():
    assert oh.hand_odds("2♥", "3♠", [0], deals=50).error[1] == 0
    odds = oh.hand_odds("x♥", "3♠", [0], deals=2_000, seed=1)
    assert odds.error[1] > 0 < odds.chance[1]


def test_a_dealer_s_x_may_be_the_turned_card():
    rules = oh.Rules(trump="dealer")
    assert len(oh.hand_odds("♠Kx", "3♠", seat=3, rules=rules, deals=20)) == 3
    with pytest.raises(oh.OhHellError, match="do not hold the J♠"):
        oh.hand_odds("♠Kx", "J♠", seat=3, rules=rules)


def test_a_blind_dealer_cannot_see_their_own_turned_card_on_another():
    with pytest.raises(oh.CardError, match="3♠ appears 2 times"):
        oh.hand_odds(upcard="3♠", seen="3♠ 4♥ 5♥", seat=3, rules=oh.Rules(trump="dealer"))


def test_a_seat_alone_is_the_average_over_whatever_is_bid():
    """Against whole rounds, in which the dealer happened to be dealt a trump queen."""
    played = oh.simulate(1, 400_000, play="club", keep_cards=True, seed=1)
    cards = played.cards_frame().query("place == 3 and trump and rank == 12")
    cards = cards[~cards.turned.str.startswith(("A", "K"))]
    before, won = played.bids[cards.deal, :3].sum(axis=1), cards.won.to_numpy()
    odds = oh.hand_odds("Q♠", "3♠", seat=3, play="club", deals=20_000, seed=1)
    for bid in (0, 1):
        allowed = before + bid != 1
        assert odds.allowed[bid] == pytest.approx(allowed.mean(), abs=0.025)
        assert odds.chance[bid] == pytest.approx((won[allowed] == bid).mean(), abs=0.03)
    assert oh.hand_odds("Q♠", "3♠", seat=2, deals=50).allowed.tolist() == [1, 1]


def test_the_best_bid_is_the_one_to_make_when_the_hook_leaves_a_choice():
    """A dealer has a choice only after two bids of 1, when a small trump is a loser."""
    odds = oh.hand_odds("5♠", "3♠", seat=3, seed=1)
    assert odds.attrs["best"] == [0]


def test_a_bid_that_the_hook_never_allows_is_left_out():
    always_zero = oh.bot(bid=lambda view: 0, play="club")
    odds = oh.hand_odds("♠AK", "3♠", seat=3, play=always_zero, deals=50)
    assert odds.index.tolist() == odds.index[odds.allowed == 1].tolist() == [0, 1]


def test_some_of_the_earlier_bids_are_not_enough():
    with pytest.raises(oh.OhHellError, match="give all of their bids, or none"):
        oh.hand_odds("♠AK", "3♠", [1], seat=3)


@pytest.mark.parametrize("seed", range(12))
def test_loose_questions_work_under_any_house_rules(seed):
    rules = random_rules(seed)
    view = oh.Round.deal(2, rules=rules, seed=seed).view(rules.players - 1)
    kept = view.dealer_shows or view.hand[0]
    asked = {"upcard": view.upcard, "trump": view.trump, "seat": view.seat, "rules": rules}
    odds = oh.hand_odds(f"{kept} x♦", **asked, deals=40, seed=seed)
    assert odds.notna().all(axis=None)
    assert (odds.allowed < 1).any() == rules.hooks(2) or rules.players > 4


def test_usual_is_the_chance_with_people_playing_your_cards():
    asked = {"hand": "♠K84 ♥A5 ♦J6", "upcard": "3♠", "bids_before": [2], "deals": 2_500}
    odds, by_people = oh.hand_odds(**asked, seed=1), oh.hand_odds(**asked, me="people", seed=2)
    assert (
        abs(odds.usual - by_people.chance) < 3 * np.hypot(odds.usual_error, by_people.error)
    ).all()
    assert odds.chance.max() - odds.usual.max() > 0.05
    assert by_people.usual.equals(by_people.chance.rename("usual"))


@pytest.mark.slow
def test_the_error_of_usual_covers_as_often_as_it_should():
    asked = {"hand": "♠Kx ♥Q", "upcard": "3♠", "seat": 3}
    truth = oh.hand_odds(**asked, me="people", deals=100_000, seed=0).chance
    runs = [oh.hand_odds(**asked, deals=400, seed=seed).loc[[1, 2]] for seed in range(1, 151)]
    covered = [abs(run.usual - truth[run.index]) < 1.96 * run.usual_error for run in runs]
    assert 0.91 < np.mean(covered) < 0.99
