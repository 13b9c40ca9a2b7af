import numpy as np
import pytest

import ohhell_lab as oh


def test_the_cards_cancel_exactly_between_equals():
    result = oh.match("club", "club", cards=5, deals=500, seed=1)
    assert (result.edge, result.error) == pytest.approx((0, 0), abs=1e-7)


def test_the_ladder():
    assert oh.match("club", "greedy", seed=1).edge > 1
    result = oh.match("random", "club", cards=[3, 7], rules=oh.BROAD_STREET, deals=300, seed=1)
    assert result.edge < -10 * result.error
    assert result.edge == pytest.approx(result.points[0] - result.points[1])
    assert "random against 8 × club" in repr(result)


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
