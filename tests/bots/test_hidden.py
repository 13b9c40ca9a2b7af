import random

import numpy as np
import pytest

import ohhell_lab as oh
from ohhell_lab.bots.hidden import layouts
from ohhell_lab.sim.codes import CARD_OF, CODES, SUIT, code
from ohhell_lab.sim.deals import Deals
from ohhell_lab.sim.rounds import Rounds
from tests.tables import positions, random_rules


@pytest.mark.parametrize("seed", range(40))
def test_every_layout_gives_the_same_view(seed):
    rules, rng = random_rules(seed), np.random.default_rng(seed)
    for game in random.Random(seed).choices(list(positions(rules, seed))[:-1], k=4):
        view = game.view()
        found = layouts(view, oh.bot("club"), 24, rng)
        for n in range(min(len(found.weights), 3)):
            by_seat = np.roll(found.deals.hands[:, :, n], view.dealer + 1, axis=0).tolist()
            public = {
                name: getattr(view, name)
                for name in ("upcard", "dealer", "rules", "leaders", "trump")
            }
            laid = oh.Round.from_hands([map(CARD_OF.get, hand) for hand in by_seat], **public)
            assert laid.after(*view.moves).view() == view


def test_the_weighted_sample_matches_plain_rejection():
    """The slow sure way: deal at random, and throw out what does not fit the bids and the void."""
    rng, club, count = np.random.default_rng(1), oh.bot("club"), 400_000
    view = oh.View.from_play("9S KH 4D", upcard="3S", seat=2, moves=[1, 0, 1, 0, "QD", "5C"])
    known = [code(card) for card in (*view.hand, view.upcard, *oh.hand("QD 5C"))]
    pack = rng.permuted(np.tile(np.setdiff1d(CODES, known), (count, 1)), axis=1).T
    fixed = np.repeat(np.array(known, np.int8)[:, None], count, axis=1)
    hands = np.array([[fixed[4], *pack[:2]], [fixed[5], *pack[2:4]], fixed[:3], pack[4:7]])
    rounds, fits = Rounds(oh.CLASSIC, Deals(hands, fixed[3], fixed[3] & SUIT)), True
    for place, bid in enumerate(view.bids):
        fits &= (place == 2) | (club.bid(rounds.views(), rng) == bid)
        rounds.bid(bid)
    fits &= (hands[1] & SUIT != code(oh.card("QD")) & SUIT).all(axis=0)
    found = layouts(view, club, 30_000, rng)
    for suit in (0, 16, 32):
        slow = (hands[:, :, fits] & SUIT == suit).sum(axis=1).mean(axis=1)
        fast = np.average(
            (found.deals.hands & SUIT == suit).sum(axis=1), axis=1, weights=found.weights
        )
        assert fast == pytest.approx(slow, abs=0.025)
