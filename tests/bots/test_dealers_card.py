import numpy as np
import pytest

import ohhell_lab as oh
from ohhell_lab.bots.dealers_card import chance_of_the_trick
from ohhell_lab.sim.single import as_batch

TABLES = [
    {},
    {"players": 3},
    {"players": 9},
    {"bidding": "sealed"},
    {"decks": 2},
    {"decks": 3, "identical": "last", "hook": False},
    {"decks": 2, "first_lead": "dealer", "hook": False},
    {"scoring": "fives"},
]


@pytest.mark.parametrize("blind", [True, False])
@pytest.mark.parametrize("table", TABLES)
def test_strong_does_not_lose_to_club(table, blind):
    rules = oh.Rules(trump="dealer", peak=1, blind=blind, **table)
    played = oh.match("strong", "club", 1, 2_000, rules=rules, seed=1, progress=False)
    assert played.edge >= -2 * played.error


@pytest.mark.parametrize("blind", [True, False])
@pytest.mark.parametrize("table", TABLES)
def test_the_chance_agrees_with_exact_counting_where_no_bid_tells_anything(table, blind):
    rules = oh.Rules(trump="dealer", peak=1, blind=blind, **table | {"bidding": "sealed"})
    for seed in range(60):
        seat = seed % rules.players
        dealt = oh.Round.deal(1, dealer=rules.players - 1, rules=rules, seed=seed)
        view = dealt.after(*[0] * seat).view()
        seen = [hand[0] for n, hand in enumerate(dealt.hands) if n != seat] if blind else None
        card = None if blind else view.hand[0]
        exact = oh.one_card_odds(card, view.upcard, seat, seen=seen, rules=rules)
        counted = chance_of_the_trick(as_batch(view))[0]
        assert counted == pytest.approx(float(exact), abs=1e-6 if blind else 0.03)
        assert (counted == 0) == (exact == 0)


def test_an_earlier_bid_of_one_is_read_as_a_trump_above_the_dealer_s():
    rules = oh.Rules(trump="dealer")
    views = (oh.View.from_play("8♠", upcard="6♠", seat=1, moves=[n], rules=rules) for n in (0, 1))
    after_zero, after_one = np.ravel([chance_of_the_trick(as_batch(view)) for view in views])
    assert after_zero > 0.8
    assert after_one < 0.2
