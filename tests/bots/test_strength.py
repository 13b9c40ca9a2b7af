"""What `club`, `strong` and `expert` must all get right, and what sets them apart."""

import random
from dataclasses import replace

import numpy as np
import pytest

import ohhell_lab as oh
from ohhell_lab.bots.network import WEIGHTS
from ohhell_lab.bots.search import alike
from ohhell_lab.odds.proofs import sure_trumps
from ohhell_lab.rules.cards import DECK
from ohhell_lab.rules.reading.spelling import read_move
from tests.tables import positions, random_rules

SOUND = ["club", "strong", "expert"]
# Our own cases of each kind of blunder: hand, turned card, seat, moves so far, right answers.
OBVIOUS = {
    "hooked off two sure trumps, go up": ("AH KH 7C", "4H", 3, [1, 0, 0], [3]),
    "the turned ace makes king and queen sure": ("KD QD", "AD", 1, [0], [2]),
    "the lowest side card cannot win from behind": ("2C", "9H", 2, [0, 0], [0]),
    "needing all, draw trumps from the top": (
        "AC KC QC 3C",
        "8C",
        0,
        [4, 0, 0, 1],
        ["AC", "KC", "QC"],
    ),
    "a sure trick is in hand, so do not trump": (
        "KH AD",
        "AH",
        3,
        [1, 0, 1, 1, "8C", "JC", "3C"],
        ["AD"],
    ),
    "needing all, trump the ace": ("4D AS", "9D", 3, [0, 1, 0, 2, "AC", "5C", "8C"], ["4D"]),
    "at zero, shed the queen under the king": (
        "QS 3S",
        "6H",
        3,
        [1, 0, 0, 0, "KS", "4S", "9S"],
        ["QS"],
    ),
    "at zero, shed a trump under a higher one": (
        "9H 2D",
        "6H",
        3,
        [0, 1, 0, 0, "5S", "KH", "9S"],
        ["9H"],
    ),
    "at zero and last to play, duck": ("KS 3S", "6H", 3, [1, 0, 0, 0, "8S", "4S", "9S"], ["3S"]),
}


@pytest.mark.parametrize("name", SOUND)
@pytest.mark.parametrize("case", OBVIOUS)
def test_the_obvious(name, case):
    hand, upcard, seat, moves, right = OBVIOUS[case]
    view = oh.View.from_play(hand, upcard=upcard, seat=seat, moves=moves)
    assert oh.bot(name, seed=1)(view) in map(read_move, right)


@pytest.mark.parametrize("name", ["club", "strong"])
@pytest.mark.parametrize("cards", [1, 2, 3, 5])
def test_no_bid_is_hopeless_when_another_is_not(name, cards):
    bot = oh.bot(name)
    for seed in range(150):
        played = oh.Round.deal(cards, seed=seed)
        while played.bidding:
            view = played.view()
            bid = bot(view)
            if cards == 1:
                chance = oh.one_card_odds(view.hand[0], view.upcard, view.seat)
                hopeful = [b for b in view.legal_moves() if (chance if b else 1 - chance)]
            else:
                hopeful = [b for b in view.legal_moves() if b >= len(sure_trumps(view))]
            assert bid in hopeful or not hopeful
            played = played.after(bid)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("name", ["random", "greedy", *SOUND])
def test_hidden_cards_never_change_a_seeded_choice(name, seed):
    rng, effort = random.Random(seed), {"deals": 20} if name == "expert" else {}
    for game in rng.choices(list(positions(random_rules(seed), seed))[:-1], k=4):
        now = game.round
        hidden = [
            s for s in range(now.rules.players) if (s == now.turn) == (now.blind and now.bidding)
        ]
        other = tuple(
            oh.Hand(rng.choices(DECK, k=len(hand))) if seat in hidden else hand
            for seat, hand in enumerate(now.hands)
        )
        changed = replace(
            now, hands=other, dealt=now.dealt if now.blind and not now.bidding else other
        )
        choices = {oh.bot(name, seed, **effort)(played.view()) for played in (now, changed)}
        assert len(choices) == 1
        assert choices <= set(now.legal_moves())


def test_strong_keeps_its_top_trump_when_the_table_is_over():
    moves = [1, 1, 1, 1, "8C", "JC", "3C"]
    assert (
        str(oh.bot("strong")(oh.View.from_play("KH 4H 9S", upcard="AH", seat=3, moves=moves)))
        == "9♠"
    )


def test_strong_beats_club():
    result = oh.match("strong", "club", [3, 7], 1_000, seed=1)
    assert result.edge > 0.6 + 3 * result.error


def test_expert_plays_in_a_match_and_repeats_itself():
    results = [oh.match(oh.bot("expert", deals=30), "club", 3, 3, seed=1) for _ in range(2)]
    assert results[0] == results[1]


def test_expert_spoils_another_s_bid_when_its_own_is_lost():
    # We have won a trick too many. If we now lead low, somebody who bid zero may be left with it.
    moves = [0, 0, 0, "3C", "AC", "2C"]
    view = oh.View.from_play(
        "AC AH 3H", upcard="9S", seat=1, moves=moves, rules=oh.Rules(players=3)
    )
    assert str(oh.bot("expert", seed=1)(view)) == "3♥"


def test_cards_are_alike_only_with_nothing_live_between():
    view = oh.View.from_play("♥KQ10875", upcard="JH", seat=1, moves=[0, 0, 0, 0, "6H"])
    assert str(list(alike(view).values())) == "[K♥, K♥, K♥, 8♥, 8♥, 5♥]"


def test_the_weights_are_small_and_hold_no_pickle():
    assert WEIGHTS.stat().st_size < 2_000_000
    with np.load(WEIGHTS, allow_pickle=False) as file:
        assert {array.dtype for array in file.values()} == {np.dtype("float32")}


def test_only_the_expert_takes_an_effort():
    with pytest.raises(oh.OhHellError, match="Only the expert"):
        oh.bot("club", deals=10)
