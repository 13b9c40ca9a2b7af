from dataclasses import replace

import numpy as np
import pytest

import ohhell_lab as oh
from ohhell_lab.bots.win_chances import winning_chances
from ohhell_lab.coach.advice import advice
from ohhell_lab.coach.positions import trump_source
from ohhell_lab.odds.games import chances_by_round
from ohhell_lab.rules.reading.views import in_a_game
from ohhell_lab.sim.games import win_shares
from ohhell_lab.sim.rounds import points_table
from tests.tables import finished, random_rules

BEHIND = oh.position("hand KH 9D; turned 3S; totals 50 61 30 30; to-come none")


def test_a_view_from_a_game_knows_the_score_and_still_equals_its_rounds():
    game = finished(oh.Rules(shape=[1, 2, 3]), 1)
    middle = game.rewind(1, 2)
    assert (middle.view().totals, middle.view().to_come) == (game.rounds[0].points, (3,))
    assert middle.view() == middle.round.view()
    assert (game.view(0).totals, game.view(0).to_come) == (game.rewind(2).totals, ())


def test_eleven_behind_in_the_last_round_zero_cannot_win():
    view = oh.View.from_play("KH 9D", upcard="3S")
    found = oh.advise(view, goal="win", totals=[50, 61, 30, 30], to_come=[])
    assert (oh.advise(view).index[0], found.index[0], found.win[0]) == (0, 1, 0)
    assert found.win[1] > 5 * found.win_error[1] > 0
    assert advice(BEHIND).for_the_win.startswith("But to win the game, bid 1")
    assert advice(in_a_game(BEHIND, [61, 50, 30, 30], [])).for_the_win == ""


def test_a_tie_is_shared():
    view = oh.position("hand AS; turned 3S; players 2; totals 0 1; to-come none; hook no")
    assert 0.5 < oh.advise(view, goal="win", play="club").win[1] < 1
    level = np.array([[7], [7], [3]], np.int32)
    assert winning_chances(oh.Rules(players=3), level, (), 1, None).tolist() == [[0.5], [0.5], [0]]


def test_a_review_does_not_fault_the_bid_that_was_best_for_winning():
    bold = replace(oh.View.from_play("KH 9D", upcard="3S", moves=[1]), totals=BEHIND.totals)
    assert oh.review(bold).decisions.cost.tolist() == [0]
    assert oh.review(replace(bold, totals=())).decisions.cost[0] > 1


def test_once_the_bid_is_lost_it_names_whose_to_spoil():
    line = "hand TS 3D AC JC 4C; turned 8D; seat 3; bids 1 0 2 1"
    line += "; plays AS 5S 7S TS QC TC 7C AC JC 8C 3S 6C"
    found = advice(oh.position(line))
    assert [(str(o.move), o.best, o.idea) for o in found.options] == [
        ("4♣", True, "spoil a bid"),
        ("3♦", False, "spoil a bid"),
    ]
    assert "Cy" in found.headline(["Ada", "Bo", "Cy", "You"])[1]
    assert found.cost(oh.card("3D")) == 0
    ahead = advice(oh.position(f"{line}; totals 0 40 0 0; to-come 1"), deals=100)
    assert "Bo" in ahead.headline(["Ada", "Bo", "Cy", "You"])[1]


def test_expert_plays_for_the_win_only_near_the_end():
    expert = oh.bot("expert", seed=0)
    assert (expert(BEHIND), expert(in_a_game(BEHIND, None, [1] * 5))) == (1, 0)


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"goal": "win"}, "pass a Game"),
        ({"goal": "fun"}, "The goal"),
        ({"totals": [1, 2], "to_come": []}, "each of the 4 seats"),
        ({"totals": [1, 2, 3, 4]}, "to_come="),
        ({"totals": [1, 2, 3, 4], "to_come": [0]}, "hand size"),
    ],
)
def test_a_standing_that_is_not_whole_is_refused(asked, cause):
    with pytest.raises(oh.OhHellError, match=cause):
        oh.advise(oh.View.from_play("KH 9D", upcard="3S"), **asked)


@pytest.mark.parametrize("seed", range(20))
def test_simulated_games_are_played_and_scored_by_the_rule_book(seed):
    """A learner's bot notes its last view of each round, from which the round can be scored."""
    rules, views = random_rules(seed).replace(players=3, decks=None, shape=[2, 2, 2, 2]), []

    def watcher(view):
        views.append(view)
        return view.legal_moves()[-1]

    games = oh.simulate_games(rules, 1, play=[watcher, "club", "club"], dealer=2, seed=seed)
    bids = [view for view in views if view.bidding]
    for number, view in enumerate(bids):
        before = np.roll(games.points[0, :number].sum(axis=0), -number).tolist()
        assert (view.seat, view.totals, len(view.to_come)) == (-number % 3, (*before,), 3 - number)
        assert view.leaders == tuple(s for s in range(3) if number and before[s] == max(before))
        assert not rules.reaches_target(before)
        source = rules.trump_source(rules.pack(2), number)
        assert trump_source(view) == source
        bid, leading = view.legal_moves()[-1], view.seat in view.leaders
        paid = [rules.scoring.points(bid, won, leading, 2) for won in range(3)]
        assert games.points[0, number, 0] in paid
    assert len(bids) == 4 or rules.reaches_target(games.totals[0].tolist())


def test_a_standing_is_valued_as_whole_games_turn_out_with_the_leaders_penalty():
    rules = oh.Rules(shape=[3, 2, 3, 3], scoring=oh.Scoring(penalty=3, leader_times=5))
    games = oh.simulate_games(rules, 6_000, seed=1)
    totals = games.points[:, :2].sum(axis=1, dtype=np.int32).T[[1, 2, 3, 0]]
    leading, won = totals == totals.max(axis=0), games.wins.T[[1, 2, 3, 0]]
    right, without = (
        winning_chances(r, totals, (3, 3), 8, np.random.default_rng(0), bots=["club"] * 4)
        for r in (rules, rules.replace(scoring=oh.Scoring(penalty=3)))
    )
    assert right[leading].mean() == pytest.approx(won[leading].mean(), abs=0.015)
    assert without[leading].mean() > won[leading].mean() + 0.04
    assert right.mean(axis=1) == pytest.approx(won.mean(axis=1), abs=0.02)


@pytest.mark.parametrize("kind", ["people", "strong"])
def test_a_lead_at_broad_street_is_valued_as_the_table_s_own_games_turn_out(kind):
    """People miss more often than club, and strong less, so club's rounds would suit neither."""
    rules = oh.BROAD_STREET.replace(shape=[10])
    last_round = oh.simulate(10, 3_000, rules=rules, play=kind, seed=1)
    bids, won = last_round.bids.T, last_round.won.T
    before = np.array([np.roll([108, 100, 100, 97, 95, 90, 90, 80, 80], n) for n in range(9)]).T
    truth = []
    for place in range(9):  # in the last round, the leader bids from each place in turn
        points = points_table(rules.scoring, 10)[bids, won]
        points[place] = points_table(rules.scoring, 10, True)[bids[place], won[place]]
        truth.append(win_shares(before[:, [place]] + points)[place].mean())

    def valued(bot):
        totals, rng = np.roll(before, 1, axis=0).astype(np.int32), np.random.default_rng(0)
        chances = winning_chances(rules, totals, (10,), 4_000, rng, bots=[bot] * 9)
        return np.roll(chances, -1, axis=0).diagonal().mean()

    assert valued(kind) == pytest.approx(np.mean(truth), abs=0.015)
    assert valued("club") != pytest.approx(np.mean(truth), abs=0.03)


def test_advice_takes_each_opponent_to_play_the_later_rounds_as_itself():
    view = oh.position("hand 2H; turned 3S; players 3; totals 0 0 0; to-come 5 5 5 5 5")

    rules = oh.Rules(players=3, shape=[1, 5, 5, 5, 5, 5])
    for me, *others in (
        ["club"] * 3,
        ["people", "random", "greedy"],
        ["people", "random", "strong"],
    ):
        given = oh.advise(view, goal="win", play=[None, *others], deals=400).win.max()
        games = oh.simulate_games(rules, 2_000, play=[me, *others], dealer=2, seed=1)
        won = games.wins[:, 0].mean()
        assert given == pytest.approx(won, abs=0.07)  # this first hand is not quite an average one


def test_the_chances_round_by_round_end_with_the_winner():
    game = finished(oh.Rules(shape=[1, 2, 3]), 1)
    chances = chances_by_round(game, [None, *[oh.bot("club")] * 3])()
    assert list(map(sum, chances)) == pytest.approx([1] * 4)
    assert [chance > 0 for chance in chances[-1]] == [place == 1 for place in game.places]
