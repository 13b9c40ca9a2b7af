import numpy as np
import pytest

import ohhell_lab as oh
from ohhell_lab.odds.hands import asked_view
from ohhell_lab.odds.judgement import Judgement
from ohhell_lab.odds.what_if import WhatIf
from tests.tables import random_rules


def changes(hand=None, upcard=None, rules=oh.CLASSIC, **more):
    found = WhatIf(Judgement(asked_view(hand, upcard, [], rules, **more)))
    return [effect.change.words for effect in found.effects]


def test_every_small_change_has_a_row():
    frame = oh.what_if("♠AK4 ♥10", "3♠", [1, 0], deals=50, seed=1)
    assert list(frame.columns[:6]) == ["change", "bid", "chance", "points", "gain", "error"]
    assert frame.change.tolist() == [
        "as it is",
        "Q♠ instead of A♠",
        "Q♠ instead of K♠",
        "5♠ instead of 4♠",
        "2♠ instead of 4♠",
        "J♥ instead of 10♥",
        "9♥ instead of 10♥",
        "one trump more: 10♠ instead of 10♥",
        "one trump fewer: 4♥ instead of 4♠",
        "1st to bid",
        "2nd to bid, whatever is bid",
        "3rd to bid, whatever is bid",
        "dealer, whatever is bid",
        "a player more",
        "a player fewer, so you deal",
    ]
    assert frame.gain.tolist() == pytest.approx(frame.points - frame.points[0])
    assert frame.error[0] == 0
    assert frame.flips.tolist() == (~frame.bid.isin(frame.attrs["best"])).tolist()
    assert frame.equals(oh.what_if("♠AK4 ♥10", "3♠", [1, 0], deals=50, seed=1))


def test_an_x_stays_an_x():
    assert changes("♠10x ♥x", "3♠")[1:7] == [
        "J♠ instead of 10♠",
        "x♠ instead of 10♠",
        "J♠ instead of x♠",
        "10♥ instead of x♥",
        "one trump more: x♠ instead of x♥",
        "one trump fewer: x♥ instead of x♠",
    ]


def test_changes_that_the_rules_forbid_are_left_out():
    dealing = changes("♠K3", "3♠", seat=3, rules=oh.Rules(trump="dealer"))
    assert not [words for words in dealing if "instead of 3♠" in words or "to bid" in words]
    assert "a player fewer" not in changes("♠K", "3♠", rules=oh.Rules(players=2))
    assert "a player more" not in changes("♠K", "3♠", rules=oh.Rules(players=20))
    whole_deck = changes("♠AKQJ ♥AKQ ♦AKQ ♣AKQ", None)
    assert not [words for words in whole_deck if "trump" in words or "player" in words]
    assert "you see A♥ instead of K♥" in changes(upcard="3♠", seen="KH 2D 9C")


def test_a_player_more_adds_a_deck_only_if_the_hand_needs_one():
    assert "a player more" in changes("♠K", "3♠", rules=oh.Rules(players=7))
    assert "a player more, with 2 decks" in changes("♠AKQJ ♥AKQ", "3♠", rules=oh.Rules(players=7))


def test_one_card_gains_are_those_of_the_exact_count():
    frame = oh.what_if("9♠", "3♠", deals=20_000, seed=1).set_index("change")
    for words, card in {"10♠ instead of 9♠": "10♠", "8♠ instead of 9♠": "8♠"}.items():
        exact = 11 * float(oh.one_card_odds(card, "3♠") - oh.one_card_odds("9♠", "3♠"))
        assert frame.gain[words] == pytest.approx(exact, abs=3 * frame.error[words])
        assert frame.error[words] < 0.02  # on deals of their own it would be 0.05
    assert frame.flips.sum() == 2  # a side card, and the dealer's seat
    assert frame.flips["one trump fewer: 9♥ instead of 9♠"]


@pytest.mark.parametrize("play", ["people", "club"])
def test_after_bids_each_row_is_what_hand_odds_says_of_that_hand(play):
    frame = oh.what_if("♠J ♥K", "3♠", [2], play=play, deals=8_000, seed=1)
    for row in frame.itertuples():
        if "to bid" in row.change or "dealer" in row.change:
            continue
        rules = oh.Rules(players=row.players)
        odds = oh.hand_odds(row.hand, "3♠", [2], rules=rules, play=play, deals=8_000, seed=2)
        allowance = 3.5 * np.hypot(row.chance_error, odds.error[row.bid])
        assert row.chance == pytest.approx(odds.chance[row.bid], abs=allowance), row.change
    assert frame.same_deals[1] == (play == "people")


def test_a_swapped_card_changes_how_well_the_bids_fit():
    """A bid of 1 is likelier with the 3♠ than with the 2♠, so those deals must be weighed."""

    class Picky:
        def chances(self, views):
            one = np.where(views.hand[0] == 3, 0.9, 0.02)
            return np.array([1 - one, one], np.float32)

        def bid(self, views, rng):
            return (rng.random(len(views.place)) < self.chances(views)[1]).astype(np.int8)

    picky = oh.Bot("picky", Picky(), oh.bot("club").player)
    frame = oh.what_if("4♠", "A♠", [1], play=picky, deals=20_000, seed=1).set_index("change")
    row = frame.loc["3♠ instead of 4♠"]
    odds = oh.hand_odds("3♠", "A♠", [1], play=picky, deals=20_000, seed=2)
    assert row.same_deals
    assert row.chance == pytest.approx(odds.chance[row.bid], abs=0.02)


def test_the_dealer_s_points_count_the_deals_in_which_the_bid_is_barred():
    frame = oh.what_if("A♠", "3♠", seed=1).set_index("change")
    dealer = frame.loc["dealer, whatever is bid"]
    allowed = oh.hand_odds("A♠", "3♠", seat=3, seed=1).allowed[1]
    assert (dealer.chance, frame.points["as it is"]) == (1, 11)
    assert dealer.allowed == pytest.approx(allowed, abs=0.04)
    assert dealer.points == pytest.approx(11 * dealer.allowed)


@pytest.mark.parametrize(
    "asked", [("♠x ♥AK ♦Kx", "3♠", []), ("A♠ 8♠ K♥ 4♥ 9♣", "3♠", [1, 0])], ids=["close", "tied"]
)
def test_it_starts_from_the_bids_that_hand_odds_calls_best(asked):
    frame, best = oh.what_if(*asked, seed=0), oh.hand_odds(*asked, seed=0).attrs["best"]
    assert (frame.attrs["best"], frame.bid[0]) == (best, best[0])
    assert not frame.bid[frame.flips].isin(best).any()
    same_bid = frame[(frame.bid == best[0]) & frame.change.str.contains("instead")]
    assert np.ptp(same_bid.chance - same_bid.usual) < 0.05


def test_each_seat_keeps_its_own_bot():
    view = asked_view("♠K", "3♠", [0], oh.CLASSIC)
    found = WhatIf(Judgement(view, ["club", None, "greedy", "random"]))
    tables = {v.change.words: [bot and bot.name for bot in v.change.play] for v in found.variations}
    assert tables["dealer, whatever is bid"] == ["club", "greedy", "random", None]
    assert tables["a player fewer"] == ["club", None, "greedy"]


@pytest.mark.parametrize("seed", range(12))
def test_it_works_under_any_house_rules(seed):
    rules = random_rules(seed)
    dealt = oh.Round.deal(1 + seed % 2, rules=rules, seed=seed)
    found = WhatIf(Judgement(dealt.after(0).view()), deals=12)
    assert all(effect.error is None for effect in found.effects)
    frame = found.run().frame()
    assert len(frame) > 2
    assert frame.notna().all(axis=None)


@pytest.mark.slow
def test_a_gain_s_interval_covers_as_often_as_it_should():
    asked = {"hand": "♠Q ♥K", "upcard": "3♠", "bids_before": [0, 0]}
    truth = oh.what_if(**asked, deals=60_000, seed=0)
    covered = []
    for seed in range(1, 31):
        run = oh.what_if(**asked, deals=1_000, seed=seed)
        same_bids = (run.bid == truth.bid) & (run.error > 0)
        covered += list((abs(run.gain - truth.gain) < 1.96 * run.error)[same_bids])
    assert len(covered) > 250
    assert 0.9 < np.mean(covered) < 0.99
