import pickle

import numpy as np
import pytest

import ohhell_lab as oh
from tests.tables import random_rules


def test_the_cards_cancel_exactly_between_equals():
    result = oh.match("club", "club", cards=5, deals=500, seed=1)
    assert (result.edge, result.error) == pytest.approx((0, 0), abs=1e-7)


def test_the_ladder():
    assert oh.match("club", "greedy", seed=1).edge > 1
    result = oh.match("random", "club", cards=[3, 7], rules=oh.BROAD_STREET, deals=300, seed=1)
    assert result.edge < -10 * result.error
    assert result.edge == pytest.approx(result.points[0] - result.points[1])
    assert "random against 8 × club" in repr(result)
    assert f"± {1.96 * result.error:.2f} points a round (95% interval; " in repr(result)


def test_the_error_is_the_spread_over_seeds():
    results = [oh.match("club", "greedy", 3, 150, seed=seed) for seed in range(200)]
    spread = np.std([result.edge for result in results])
    assert np.mean([result.error for result in results]) == pytest.approx(spread, rel=0.15)


def test_a_precision_in_points():
    assert 0.03 < 1.96 * oh.match("club", "greedy", precision=0.06, seed=1).error <= 0.06


def test_a_learner_s_bot_sits_in_every_seat():
    seats = []

    def zero(view):
        seats.append(view.seat)
        return min(view.legal_moves())

    assert oh.match(oh.bot(bid=zero), "club", deals=60, seed=1).edge < 0
    assert sorted(seats) == sorted([0, 1, 2, 3] * 60)


def test_the_rows_add_up_to_the_match():
    result = oh.match("people", "club", cards=[2, 4], deals=1_100, seed=1)  # two chunks
    rows = pickle.loads(pickle.dumps(result)).frame()
    assert len(rows) == len(rows.groupby(["deal", "cards", "place"])) == 1_100 * 2 * 4
    assert (rows.points.mean(), rows.field.mean()) == pytest.approx(result.points)
    assert (rows.bid == rows.won).mean() == pytest.approx(result.made[0])
    by_deal = rows.groupby("deal").edge.mean()
    assert (by_deal.mean(), by_deal.sem()) == pytest.approx((result.edge, result.error))


@pytest.mark.parametrize("seed", range(12))
def test_the_worst_rounds_are_the_challenger_s_own_from_seat_0(seed):
    rules = random_rules(seed).replace(players=2 + seed % 4)
    asked = []

    def erratic(view):  # playing the match again would not give the same moves
        asked.append((view.dealt_hand, view.bidding_order.index(view.seat), view.moves))
        return view.legal_moves()[len(asked) % len(view.legal_moves())]

    result = oh.match(erratic, "club", cards=[1, 3], deals=130, rules=rules, seed=seed)
    rows = result.frame().sort_values("edge", kind="stable")
    for played, row in zip(result.worst(40), rows.itertuples(), strict=False):
        mine, *others = played.points
        assert (played.cards, played.bidding_order.index(0)) == (row.cards, row.place)
        assert (played.bids[0], played.won[0], mine) == (row.bid, row.won, row.points)
        assert mine - np.mean(others) == pytest.approx(row.edge)
        assert sum(card.suit == played.trump for card in played.dealt[0]) == row.trumps
        if played.cards > 1:
            before = played.moves[: played.movers.index(0, rules.players)]
            assert (played.dealt[0], row.place, before) in asked


def test_the_worst_rounds_go_straight_to_a_review():
    worst = oh.match("random", "club", cards=3, deals=50, seed=1).worst()
    assert len(worst) == 3
    assert oh.review(worst[0], play="club").score == worst[0].points[0] < max(worst[0].points)


def test_a_very_long_match_keeps_only_its_sums(monkeypatch):
    expected = oh.match("greedy", "club", deals=5_000, seed=1)
    monkeypatch.setattr("ohhell_lab.odds.matches.MOST_KEPT", 4_500 * 80)
    result = oh.match("greedy", "club", deals=5_000, seed=1)
    assert result == expected
    with pytest.raises(oh.OhHellError, match="at most 4,500 deals"):
        result.worst()
    assert len(oh.match("greedy", "club", deals=4_500, seed=1).frame()) == 4_500 * 4
