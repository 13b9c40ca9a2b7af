from collections import Counter
from fractions import Fraction
from math import comb

import numpy as np
import pytest

import ohhell_lab as oh
from ohhell_lab.rules.cards import DECK
from ohhell_lab.rules.tricks import Play, trick_winner
from ohhell_lab.sim.codes import SUIT
from ohhell_lab.sim.deals import deal


def test_the_known_one_card_values():
    for rank in range(2, 15):
        led = oh.one_card_odds(oh.Card(rank, oh.Suit.HEARTS), "2S")
        assert led == Fraction(comb(24 + rank, 3), comb(50, 3))
    for seat in range(4):
        assert oh.one_card_odds("JS", "KS", seat) == Fraction(comb(48, 3), comb(50, 3))
    assert oh.one_card_odds("AH", "2S", seat=2) == Fraction(12 * comb(37, 2), 50 * comb(49, 2))


@pytest.mark.parametrize("identical", ["first", "last"])
@pytest.mark.parametrize("first_lead", ["left", "dealer"])
@pytest.mark.parametrize("seat", range(3))
@pytest.mark.parametrize(("mine", "upcard"), [("9H", "4S"), ("9S", "9S"), ("2H", None)])
def test_one_card_against_every_possible_deal(identical, first_lead, seat, mine, upcard):
    trump = "turned" if upcard else "never"
    rules = oh.Rules(players=3, decks=3, identical=identical, first_lead=first_lead, trump=trump)
    mine, turned = oh.card(mine), upcard and oh.card(upcard)
    unseen, wins = Counter(DECK * 3) - Counter([mine, turned]), 0
    for a in DECK:
        for b in DECK:
            cards = [a, b]
            cards.insert(seat, mine)
            trick = [Play(s, cards[s]) for s in ((0, 1, 2) if first_lead == "left" else (2, 0, 1))]
            if trick_winner(trick, turned and turned.suit, identical).seat == seat:
                wins += unseen[a] * (unseen[b] - (a == b))
    exact = Fraction(wins, unseen.total() * (unseen.total() - 1))
    assert oh.one_card_odds(mine, upcard, seat, rules=rules) == exact


def test_a_blind_round():
    assert oh.one_card_odds(upcard="3S", seat=1, seen="KH 2D 9C") == Fraction(12 + 1, 48)
    assert oh.one_card_odds(upcard="3S", seat=0, seen="2D QS 9C") == Fraction(2, 48)


def test_the_highest_bidder_s_lead_must_be_stated():
    rules = oh.Rules(first_lead="highest-bidder")
    assert oh.one_card_odds("AH", "2S", 2, leader=2, rules=rules) == oh.one_card_odds("AH", "2S")
    with pytest.raises(oh.OhHellError, match="leader="):
        oh.one_card_odds("AH", "2S", rules=rules)


def test_known_counts():
    assert oh.trump_length_odds(1) == {0: Fraction(39, 51), 1: Fraction(12, 51)}
    assert oh.trump_length_odds(13) == {0: 1}
    assert float(oh.void_odds(13, "any")) == pytest.approx(0.0510655, abs=1e-7)  # as in bridge
    assert oh.void_odds(3, "any") == 1
    assert oh.void_odds(13, "side", holding=11) == 1


@pytest.mark.parametrize(
    ("rules", "cards"), [(oh.CLASSIC, 5), (oh.BROAD_STREET, 8), (oh.Rules(trump="clubs"), 7)]
)
def test_lengths_and_voids_agree_with_dealing(rules, cards):
    deals = deal(rules, cards, 100_000, np.random.default_rng(1))
    lengths = np.array(
        [((deals.hands ^ deals.trump) & SUIT == 16 * s).sum(axis=1) for s in range(4)]
    )
    exact = oh.trump_length_odds(cards, rules=rules)
    assert sum(exact.values()) == 1
    measured = {
        "trump": lengths[0, 0] == 0,
        "side": lengths[1, 0] == 0,
        "any": (lengths[:, 0] == 0).any(0),
    }
    pairs = [
        (happened, oh.void_odds(cards, suit, rules=rules)) for suit, happened in measured.items()
    ]
    pairs += [(lengths[0, 0] == held, chance) for held, chance in exact.items()]
    pairs += [
        (
            (lengths[1, 1:, lengths[1, 0] == 2] == 0).any(1),
            oh.void_odds(cards, holding=2, rules=rules),
        )
    ]
    for happened, chance in pairs:
        assert abs(happened.mean() - chance) <= 4 * (chance / happened.size) ** 0.5
