from math import comb

import pytest

import ohhell_lab as oh


def test_one_card_matches_the_exact_values():
    odds = oh.trick_odds(cards=1, deals=200_000, seat=0, seed=1).query("tricks == 1")
    side = sum(comb(24 + rank, 3) for rank in range(2, 15)) / 13 / comb(50, 3)
    trump = sum(comb(50 - higher, 3) for higher in range(12)) / 12 / comb(50, 3)
    assert (abs(odds.chance - [side, trump]) < 4 * odds.error).all()
    assert odds.error.max() < 0.0012


def test_the_table_has_every_possible_cell_and_no_other():
    odds = oh.trick_odds(cards=[2, 12, 13], deals=50, seed=1)
    assert list(odds.columns) == ["cards", "trumps", "tricks", "chance", "error", "deals"]
    assert odds.groupby("cards").trumps.max().to_dict() == {2: 2, 12: 12, 13: 0}
    assert odds.groupby(["cards", "trumps"]).chance.sum().tolist() == pytest.approx([1] * 17)
    assert set(odds.deals) == {50}
    assert odds.attrs == {"players": 4, "decks": 1, "play": "club", "seed": 1}


def test_one_number_of_decks_is_used_throughout():
    odds = oh.trick_odds(cards=[13, 14], deals=20, seed=1)
    assert (odds.attrs["decks"], odds.query("cards == 13").trumps.max()) == (2, 13)


def test_no_trump_has_one_column():
    assert set(oh.trick_odds(cards=3, deals=20, rules=oh.Rules(trump="never")).trumps) == {0}


def test_dealing_on_purpose_agrees_with_waiting_for_the_hand():
    played = oh.simulate(cards=5, deals=60_000, seed=2)
    waited = played.won[played.trumps == 2]
    odds = oh.trick_odds(cards=5, trumps=2, deals=60_000, seed=1)
    assert odds.chance.tolist() == pytest.approx([(waited == n).mean() for n in range(6)], abs=0.01)


def test_by_seat():
    odds = oh.trick_odds(cards=1, trumps=0, by_seat=True, seed=1).query("tricks == 1")
    assert odds.seat.tolist() == [0, 1, 2, 3]
    assert odds.chance.iloc[0] > 3 * odds.chance.iloc[1:].max()


def test_a_cell_does_not_depend_on_its_neighbours():
    alone = oh.trick_odds(cards=4, trumps=1, deals=300, seed=1)
    among = oh.trick_odds(cards=range(1, 6), deals=300, seed=1).query("cards == 4 and trumps == 1")
    assert alone.chance.tolist() == among.chance.tolist()


def test_a_precision_is_met():
    assert 0.009 < 1.96 * oh.trick_odds(cards=3, precision=0.01, seed=1).error.max() <= 0.01001


@pytest.mark.parametrize(
    ("asked", "limit"),
    [
        ({"cards": []}, "at least one"),
        ({"cards": range(10**9)}, "hand size"),
        ({"seat": 4}, "seat"),
        ({"cards": 3, "trumps": 4}, "that many trumps"),
        ({"deals": 10**7}, "100 million"),
        ({"precision": 1e-5}, "100 million"),
        ({"cards": "five"}, "hand size"),
    ],
)
def test_bad_input_is_refused_at_once(asked, limit):
    with pytest.raises(oh.OhHellError, match=limit):
        oh.trick_odds(**asked)
