from functools import partial

import numpy as np
import pytest

import ohhell_lab as oh

HAND = "♠AK3 ♥10"


def test_the_shape_of_the_answer():
    odds = oh.hand_odds(HAND, upcard="3♦", bids_before=[1, 0, 1], seed=1)
    assert (odds.index.name, odds.index.tolist()) == ("bid", [0, 1, 3, 4])
    assert list(odds.columns) == [
        "chance",
        "points",
        "error",
        "points_error",
        "usual",
        "usual_error",
        "allowed",
    ]
    assert odds.points.tolist() == pytest.approx(odds.chance * (10 + odds.index))
    assert 1.96 * odds.error.max() <= 0.02
    assert odds.attrs["deals"] > odds.attrs["effective_deals"] > 1_000
    assert odds.equals(oh.hand_odds(HAND, upcard="3♦", bids_before=[1, 0, 1], seed=1))


def test_each_bid_is_played_for():
    odds = oh.hand_odds("♠A2 ♥K2 ♦93", "5D", seed=1)
    assert odds.chance.sum() > 1.4
    against_random = oh.hand_odds("♠A2 ♥K2 ♦93", "5D", play="random", seed=1)
    assert against_random.chance.sum() > 1.4
    assert against_random.attrs["me"] == "strong"


def test_sure_things():
    odds = oh.hand_odds("AS KS", "3S", seed=1)
    assert odds.chance.tolist() == [0, 0, 1]
    assert (odds.error == 0).all()
    nearly = oh.hand_odds("AS QS", "3S", deals=100, seed=1)
    assert (nearly.error > 0).tolist() == [False, True, True]


def test_earlier_bids_are_evidence():
    quiet, loud = (oh.hand_odds("8S", "3S", [bid, bid], seed=1).chance[1] for bid in (0, 1))
    assert loud + 0.3 < oh.one_card_odds("8S", "3S", 2) < quiet - 0.1


def test_the_leader_pays_fivefold():
    asked = {"hand": HAND, "upcard": "4S", "rules": oh.BROAD_STREET, "deals": 200, "seed": 1}
    asked |= {"play": "club", "me": "club"}  # who play alike whatever is at stake
    plain, leading = oh.hand_odds(**asked), oh.hand_odds(**asked, leading=True)
    reward = plain.chance * (10 + plain.index)
    assert (leading.points - reward).tolist() == pytest.approx(5 * (plain.points - reward))
    assert plain.attrs["decks"] == 2


def test_a_bid_that_no_bot_would_make_gets_an_answer_and_a_remark():
    odds = oh.hand_odds("♠AKQJ", "3S", [4], play="club", precision=0.05, seed=1)
    assert "club would have moved as the 1st to bid did" in odds.remark.iloc[0]
    assert odds.chance[4] == 1
    assert "remark" not in oh.hand_odds("♠AKQJ", "3S", [0], play="club", seed=1)
    assert "remark" not in oh.hand_odds("♠AKQJ", "3S", [4], seed=1)


def test_a_blind_round_reads_the_bids_too():
    first = oh.hand_odds(upcard="3S", seen="2D 9S 9C", seed=1)
    assert (
        abs(first.chance[1] - oh.one_card_odds(upcard="3S", seen="2D 9S 9C")) < 4 * first.error[1]
    )
    # Seeing three poor side cards, the leader would have bid 1.
    assert oh.hand_odds(upcard="3H", bids_before=[0], seen="2C 3D 4C", seed=1).chance[1] > 0.95


def test_other_trump_rules():
    assert oh.hand_odds("AH", rules=oh.Rules(trump="hearts"), seed=1).chance[1] == 1
    assert oh.hand_odds("AH", trump="none", seed=1).chance[1] == 1
    assert len(oh.hand_odds("♠AKQJ ♥AKQ ♦AKQ ♣AKQ", deals=50, seed=1)) == 14


@pytest.mark.slow
def test_95_percent_intervals_cover_the_exact_values():
    exact, seeds = float(oh.one_card_odds("AH", "2S")), range(400)
    side = np.mean(
        [float(oh.one_card_odds(oh.Card(r, oh.Suit.HEARTS), "2S")) for r in range(2, 15)]
    )
    hands = [oh.hand_odds("AH", "2S", deals=500, seed=seed).loc[1] for seed in seeds]
    cells = [oh.trick_odds(1, 500, trumps=0, seat=0, seed=seed).loc[1] for seed in seeds]
    for rows, truth in [(hands, exact), (cells, side)]:
        assert 0.92 < np.mean([abs(row.chance - truth) <= 1.96 * row.error for row in rows]) < 0.98


@pytest.mark.slow
def test_95_percent_intervals_cover_when_deals_are_related():
    odds = partial(oh.hand_odds, "9S KH 4D", "3S", [2, 0], play="club", me="club")
    truth = odds(deals=150_000, seed=10_000).loc[1]
    rows = [odds(deals=400, seed=seed).loc[1] for seed in range(300)]
    for figure, error in [("chance", "error"), ("points", "points_error")]:
        covered = [abs(row[figure] - truth[figure]) <= 1.96 * row[error] for row in rows]
        assert 0.915 < np.mean(covered) < 0.985


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"hand": "AS AS"}, "A♠ appears 2 times"),
        ({"upcard": "3♠"}, "3♠ appears 2 times"),
        ({"bids_before": [5]}, "from 0 to 4"),
        ({"bids_before": [0] * 4}, "at most 3 bid before"),
        ({"bids_before": ["AS"]}, "earlier bid"),
        ({"deals": 0}, "deals"),
        ({"hand": ""}, "at least one card"),
        ({"upcard": None}, "turned card"),
        ({"hand": "♠AKQJT98765432 ♥AKQJT98765432 ♣2"}, "26"),
        ({"seen": "2C 3C 4C"}, "blind"),
        ({"precision": 2}, "precision"),
        ({"leading": "no"}, "True or False"),
        ({"hand": "AS", "seen": "KS QS JS"}, "your card is unknown"),
        ({"play": lambda: 0}, "one argument"),
    ],
)
def test_bad_input_is_refused(asked, cause):
    with pytest.raises(oh.OhHellError, match=cause):
        oh.hand_odds(**{"hand": HAND, "upcard": "3D"} | asked)
