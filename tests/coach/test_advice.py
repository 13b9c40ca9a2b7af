import random
from dataclasses import replace

import pytest

import ohhell_lab as oh
from tests.tables import finished, positions, random_rules

SHED = oh.View.from_play("KH 2H", upcard="5S", seat=3, moves=[1, 0, 0, 0, "AH", "6H", "5H"])


def test_advice_is_best_first_with_its_reason():
    advice = oh.advise(SHED, seed=1)
    assert list(map(str, advice.index)) == ["K♥", "2♥"]
    assert list(advice.columns[:4]) == ["chance", "points", "error", "reason"]
    assert "Play the K♥ under the A♥ now" in advice.reason.iloc[0]
    assert (advice.attrs["play"], advice.attrs["me"]) == ("people", "strong")


def test_equivalent_cards_get_the_same_figure():
    view = oh.View.from_play("♥KQ10 ♣4", upcard="JH", moves=[3, 0, 0, 0])
    hearts = oh.advise(view).loc[list(oh.hand("♥KQ10"))]
    assert hearts.chance.nunique() == hearts.points.nunique() == hearts.best.nunique() == 1


def test_a_hopeless_bid_says_so():
    advice = oh.advise(oh.View.from_play("AS KS 2H", upcard="3S"))
    assert (advice.chance[1], advice.reason[1]) == (
        0,
        "Too low. A bid of 1 cannot be made: the A♠ and K♠ cannot lose.",
    )


def test_other_rules_rescore_the_position():
    view = oh.View.from_play("AS KS", upcard="3S")
    assert oh.advise(view, rules=oh.Rules(scoring="squared")).points.iloc[0] == pytest.approx(14)


@pytest.mark.parametrize("seed", range(10))
def test_advice_works_under_any_house_rules(seed):
    for game in random.Random(seed).choices(list(positions(random_rules(seed), seed))[:-1], k=2):
        advice = oh.advise(game.view(), deals=60)
        assert set(advice.index) == set(game.round.legal_moves())
        assert advice.best.iloc[0]
        assert advice.chance.iloc[0] >= advice.chance[advice.best].max() - 0.05


def test_advice_needs_a_view_with_a_move():
    with pytest.raises(oh.OhHellError, match=r"round.view\(\)"):
        oh.advise(oh.Round.deal(3))
    with pytest.raises(oh.OhHellError, match="their turn"):
        oh.advise(oh.Round.deal(3).view(2))
    with pytest.raises(oh.OhHellError, match="Seat 2 is to move, and this player has seat 0"):
        oh.advise("hand AS KS 4H; turned 3S; bids 1 0")


def test_a_typed_position_is_read_under_the_rules_given():
    oh.save_rules("Friday", oh.Rules(players=5, hook=False, scoring="harsh"))
    line = "hand AS 4H; turned 3S; bids 1 0 0 1 0"  # which the classic hook would bar
    in_full = f"{line}; players 5; hook no; scoring harsh"
    assert oh.advise(line, rules="Friday", deals=50).equals(oh.advise(in_full, deals=50))
    assert oh.position(f"{line}; scoring soft", "Friday").rules.scoring == oh.SCORINGS["soft"]


@pytest.fixture(scope="module")
def careless():
    return finished(oh.Rules(shape=[1, 3, 4], scoring="broad-street"), 2)


def test_the_split_adds_up_and_the_costliest_come_first(careless):
    review = oh.review(careless, seat=1)
    assert sum(review.split.values()) == pytest.approx(careless.totals[1]) == review.score
    costs = review.decisions.cost
    assert costs.is_monotonic_decreasing
    assert review.split["decisions"] == pytest.approx(-costs.sum())
    assert costs.sum() > 3
    assert f"Score {review.score}" in repr(review)


def test_a_review_has_no_hindsight(careless):
    played = careless.round.rewind(8)
    hidden = replace(played, dealt=(played.dealt[0],) * 4, hands=(played.hands[0],) * 4)
    assert oh.review(played).decisions.equals(oh.review(hidden).decisions)


def test_a_review_never_faults_a_hint():
    game, club = oh.Game.new(oh.Rules(shape=[2, 4]), seed=3), oh.bot("club")
    while not game.over:
        view = game.view()
        game = game.after(oh.advise(view).query("best").index[-1] if view.seat == 0 else club(view))
    assert oh.review(game).split["decisions"] == 0


def test_nothing_to_review():
    with pytest.raises(oh.OhHellError, match="no decision yet"):
        oh.review(oh.Game.new(seed=1))
