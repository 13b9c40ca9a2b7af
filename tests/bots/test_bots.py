import json
from pathlib import Path

import numpy as np
import pytest

import ohhell_lab as oh
from ohhell_lab.rules.reading.spelling import read_move
from ohhell_lab.sim.codes import CARD_OF
from ohhell_lab.sim.deals import deal
from ohhell_lab.sim.rounds import Rounds
from ohhell_lab.sim.single import one_view
from tests.tables import random_rules

POSITIONS = json.loads((Path(__file__).parent / "positions.json").read_bytes())


@pytest.mark.parametrize("position", POSITIONS, ids=lambda position: position["why"][:40])
@pytest.mark.parametrize("name", ["club", "strong", "expert"])
def test_a_sound_bot_gets_the_obvious_right(name, position):
    dealt = oh.Round.from_hands(
        position["hands"], upcard=position["upcard"], dealer=position["dealer"]
    )
    assert oh.bot(name, seed=1)(dealt.after(*position["moves"]).view()) in map(
        read_move, position["right"]
    )


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize("name", ["greedy", "club", "strong"])
def test_a_bot_chooses_alike_at_the_table_and_in_a_batch(name, seed):
    rules, rng, bot = random_rules(seed), np.random.default_rng(seed), oh.bot(name)
    for cards in {1, rules.peak}:
        rounds = Rounds(rules, deal(rules, cards, 3, rng))
        while not rounds.over:
            views, bidding = rounds.views(), rounds.board.bidding
            moves = bot.bid(views, rng) if bidding else bot.play(views, rng)
            alone = [bot(one_view(views, n)) for n in range(3)]
            assert alone == [move if bidding else CARD_OF[move] for move in moves.tolist()]
            (rounds.bid if bidding else rounds.play)(moves)


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("name", ["random", "greedy", "club", "people", "strong"])
def test_a_bot_plays_a_whole_game_from_any_seat(name, seed):
    game, bot = oh.Game.new(random_rules(seed), seed), oh.bot(name, seed=seed)
    while not game.over:
        game = game.after(bot(game.view()))
    assert len(game.rounds) == len(game.rules.sizes) or max(game.totals) >= game.rules.target


def test_random_is_even_handed():
    bids = oh.simulate(3, 40_000, play="random", seed=1).bids
    assert np.bincount(bids[:, 0]) / 40_000 == pytest.approx([0.25] * 4, abs=0.01)
    view = oh.View.from_play("♠A92 ♥K", upcard="3D", seat=1, moves=[0, 0, 0, 0, "5S"])
    bot = oh.bot("random", seed=1)
    ranks = [bot(view).rank for _ in range(900)]
    assert [ranks.count(rank) for rank in (14, 9, 2)] == pytest.approx([300] * 3, abs=50)


def test_greedy_wins_a_trick_that_club_ducks():
    view = oh.View.from_play("♠A2", upcard="3D", seat=3, moves=[0, 0, 0, 0, "5S", "6S", "7S"])
    assert (str(oh.bot("greedy")(view)), str(oh.bot("club")(view))) == ("A♠", "2♠")


def test_club_listens_to_the_bids():
    views = [
        oh.View.from_play("♠965 ♥K ♣Q", upcard="3S", seat=2, moves=m) for m in ([0, 0], [3, 2])
    ]
    assert oh.bot("club")(views[0]) > oh.bot("club")(views[1])


def test_club_reads_the_foreheads():
    def bid(seen):
        return oh.bot("club")(
            oh.View.from_play("", upcard="3S", seen=seen, rules=oh.Rules(blind=True))
        )

    assert (bid(["2H", "2D", "2C"]), bid(["2H", "KS", "2C"])) == (1, 0)


def test_four_club_bots_make_most_bids_and_beat_the_others():
    played = oh.simulate(5, 10_000, seed=1)
    assert (played.bids == played.won).mean() > 0.58
    points = oh.simulate(5, 10_000, play=["club", "greedy", "random", "club"], seed=1).points.mean(
        axis=0
    )
    assert min(points[0], points[3]) > points[1] + 0.5 > points[2] + 1


def test_a_learner_s_function_is_called_deal_by_deal_for_its_own_half():
    views = []

    def cautious(view):
        views.append(view)
        return min(view.legal_moves())

    played = oh.simulate(3, 50, play=[oh.bot(bid=cautious, play="club"), *["club"] * 3], seed=1)
    assert len(views) == 50
    assert all(view.bidding and view.seat == 0 for view in views)
    assert not played.bids[:, 0].any()


@pytest.mark.parametrize(
    ("answer", "lesson"), [(9, "from 0 to 3"), (None, "not a move"), ("AS", "bids before")]
)
def test_a_learner_s_illegal_answer_is_explained(answer, lesson):
    def wild(view):
        return answer

    with pytest.raises(oh.IllegalMove, match=f"The bot wild chose.*{lesson}"):
        oh.simulate(3, 5, play=wild)


def test_a_bot_is_not_shown_the_round():
    with pytest.raises(oh.OhHellError, match="only a View"):
        oh.bot("club")(oh.Round.deal(3))
    with pytest.raises(oh.OhHellError, match="random, greedy, club"):
        oh.bot("clever")
