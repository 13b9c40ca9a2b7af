import pytest

import ohhell_lab as oh
from ohhell_lab.rules.scoring import places


def test_the_named_sets():
    assert (oh.CLASSIC.players, oh.CLASSIC.decks) == (4, 1)
    assert oh.CLASSIC.sizes == (1, 2, 3, 4, 5, 6, 7, 6, 5, 4, 3, 2, 1)
    assert (oh.BROAD_STREET.players, oh.BROAD_STREET.decks) == (9, 2)
    assert oh.BROAD_STREET.sizes == (*range(10, 0, -1), *range(2, 11))


@pytest.mark.parametrize(
    ("changes", "sizes"),
    [
        ({"shape": "up"}, (1, 2, 3)),
        ({"shape": "down"}, (3, 2, 1)),
        ({"shape": "down-up"}, (3, 2, 1, 2, 3)),
        ({"shape": "fixed", "rounds": 2}, (3, 3)),
        ({"shape": [5, 1, 5]}, (5, 1, 5)),
        ({"peak": 1}, (1,)),
    ],
)
def test_shapes(changes, sizes):
    rules = oh.CLASSIC.replace(peak=3).replace(**changes)
    assert (rules.sizes, rules.peak) == (sizes, max(sizes))


def test_decks_follow_the_largest_hand_unless_stated():
    assert oh.CLASSIC.replace(peak=13).decks == 1
    assert oh.CLASSIC.replace(peak=14).decks == 2
    assert oh.BROAD_STREET.replace(players=4).decks == 1
    assert oh.CLASSIC.replace(decks=3).replace(players=2).decks == 3


def test_leaving_the_fixed_shape_drops_its_rounds():
    assert oh.Rules(shape="fixed", rounds=3).replace(shape="up-down") == oh.CLASSIC


@pytest.mark.parametrize(
    ("changes", "lesson"),
    [
        ({"players": 9, "peak": 10, "decks": 1}, "need 90 cards.*at most 5 each, or use 2 decks"),
        ({"players": 20, "peak": 26}, "8 decks is the limit"),
        ({"players": 1}, "from 2 to 20"),
        ({"players": 21}, "from 2 to 20"),
        ({"players": 4.5}, "whole number"),
        ({"players": True}, "whole number"),
        ({"decks": 9}, "from 1 to 8"),
        ({"peak": 27}, "from 1 to 26"),
        ({"peak": 0}, "from 1 to 26"),
        ({"shape": "sideways"}, "up-down"),
        ({"shape": []}, "number of rounds"),
        ({"shape": 5}, "must be a list"),
        ({"shape": [1] * 1001}, "1,000"),
        ({"shape": "fixed"}, "number of rounds"),
        ({"rounds": 4}, "needs the fixed shape or a target"),
        ({"scoring": "kind"}, "classic, soft"),
        ({"trump": "stars"}, "turned, rotation"),
        ({"hook": "yes"}, "hook"),
        ({"blind": "no"}, "True or False"),
        ({"first_lead": "me"}, "highest-bidder"),
        ({"identical": "both"}, "first, last"),
        ({"peek": 3}, "no rule 'peek'"),
    ],
)
def test_impossible_rules_are_refused_with_the_rule(changes, lesson):
    with pytest.raises(oh.OhHellError, match=lesson):
        oh.CLASSIC.replace(**changes)


@pytest.mark.parametrize(
    ("name", "points"),
    [
        ("classic", [13, 10, 0, 0]),
        ("soft", [13, 10, 5, 0]),
        ("harsh", [13, 10, -3, -2]),
        ("broad-street", [13, 10, -3, -2]),
        ("five", [8, 5, -3, -2]),
        ("squared", [19, 10, 0, 0]),
    ],
)
def test_scorings(name, points):
    scoring = oh.CLASSIC.replace(scoring=name).scoring
    assert [scoring.points(*case) for case in [(3, 3), (0, 0), (2, 5), (2, 0)]] == points


def test_only_broad_street_punishes_the_leader():
    assert oh.BROAD_STREET.scoring.points(bid=3, won=5) == -2
    assert oh.BROAD_STREET.scoring.points(bid=3, won=5, leading=True) == -10
    assert oh.BROAD_STREET.scoring.points(bid=3, won=3, leading=True) == 13
    assert oh.SCORINGS["harsh"].points(3, 5, leading=True) == -2


def test_a_club_s_own_zero():
    assert oh.Scoring(zero=5).points(0, 0) == 5
    assert oh.Scoring(zero=5).points(1, 1) == 11
    assert oh.Scoring(zero=5, zero_per_card=1).points(0, 0, cards=7) == 12
    with pytest.raises(oh.OhHellError, match="cards="):
        oh.Scoring(zero_per_card=1).points(0, 0)


def test_equal_totals_share_a_place():
    assert places([20, 20, 10]) == (1, 1, 3)


def test_a_word_is_never_taken_for_true():
    assert oh.Rules(hook="off", blind="on") == oh.Rules(hook=False, blind=True)
    with pytest.raises(oh.OhHellError, match="True or False"):
        oh.BROAD_STREET.scoring.points(3, 5, leading="no")
