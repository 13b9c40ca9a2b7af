import numpy as np
import pytest

import ohhell_lab as oh

ONE_CARD = oh.Rules(shape=[1])  # the hook makes the dealer's seat far the worst


def lowest(view):
    return min(view.legal_moves())


@pytest.mark.parametrize(
    "play", ["club", [lowest] * 4, [oh.bot("people", lean=0.5) for _ in range(4)]]
)
def test_one_bot_in_every_seat_has_the_last_seat_deal(play):
    assert set(oh.simulate_games(ONE_CARD, 8, play=play).dealers) == {3}


def test_a_seed_gives_the_totals_that_it_always_did():
    games = oh.simulate_games(oh.CLASSIC, 500, seed=1)
    assert games.totals.sum(axis=0).tolist() == [45420, 47746, 47005, 43202]


def test_a_bot_among_others_does_as_well_from_any_seat():
    def won(seat, **dealer):
        seats = np.roll(["club", "greedy", "greedy", "greedy"], seat)
        return oh.simulate_games(ONE_CARD, 20_000, play=seats, seed=seat, **dealer).wins[:, seat]

    assert won(0, dealer=3).mean() - won(3, dealer=3).mean() > 0.05
    assert won(0).mean() == pytest.approx(won(3).mean(), abs=0.015)


@pytest.mark.parametrize(("dealer", "expected"), [(1, [1, 1, 1]), ("rotate", [2, 0, 1])])
def test_each_game_was_dealt_by_the_seat_that_it_names(dealer, expected):
    # Only the dealer bids, and the bid is the score.
    rules = oh.Rules(players=3, shape=[1, 1], hook=False, scoring=lambda bid, won, cards: bid)

    def zero_unless_dealing(view):
        return int(view.seat == view.dealer)

    games = oh.simulate_games(rules, 1_030, play=zero_unless_dealing, dealer=dealer)
    assert games.dealers.tolist() == (expected * 344)[:1_030]  # over more than one chunk
    assert (games.points[:, 0].argmax(axis=1) == games.dealers).all()
    assert (games.points[:, 1].argmax(axis=1) == (games.dealers + 1) % 3).all()


def test_fewer_games_than_seats():
    assert oh.simulate_games(ONE_CARD, 2, dealer="rotate").dealers.tolist() == [3, 0]


@pytest.mark.parametrize("dealer", [4, -1, "left", True])
def test_a_dealer_who_is_not_at_the_table(dealer):
    with pytest.raises(oh.OhHellError, match="unless it is 'rotate', must be a whole number"):
        oh.simulate_games(dealer=dealer)
