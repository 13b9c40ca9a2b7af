import pytest

import ohhell_lab as oh
from ohhell_lab.coach.advice import advice
from ohhell_lab.coach.rating import ENOUGH_ROUNDS, Rating
from ohhell_lab.draw.rating import rating_scale
from ohhell_lab.storage import games as saved
from tests.panels.page import Page
from tests.tables import finished

BOTS = ["greedy", "people", "strong"]


def played_by(name, rules, seed=1):
    game, ours, theirs = oh.Game.new(rules, seed), oh.bot(name, seed), oh.bot("people", seed)
    while not game.over:
        game = game.after((theirs if game.view().seat else ours)(game.view()))
    return game


def test_it_is_the_reviews_costs_by_the_round():
    game = played_by("random", oh.Rules(shape=[2, 4, 4]))
    review, rating = oh.review(game), oh.rating(game)
    rows = review.decisions
    by_round = rows.groupby("round").cost.sum()
    assert list(rating.index) == ["bidding", "play", "all"]
    costs = [rows.cost[rows.trick == 0].sum(), rows.cost[rows.trick > 0].sum(), rows.cost.sum()]
    assert (3 * rating.cost).tolist() == pytest.approx(costs, abs=0.01)
    assert min(costs) > 0
    assert rating.error["all"] == pytest.approx(by_round.sem(), abs=0.01)
    assert review.rating.equals(rating)
    assert oh.rating(game, by="game").cost.to_dict() == {1: rating.cost["all"]}


def test_with_too_few_rounds_it_says_so_and_gives_no_rank():
    game = finished(oh.Rules(shape=[2]), 2)
    rating = oh.rating(game)
    assert rating.like.isna().all()
    assert rating.caution.str.contains("Too few rounds").all()
    assert "Too few rounds" in repr(oh.review(game))
    for panel in (oh.review_panel, oh.leaks_panel):
        page = Page(panel(game)).settle()
        assert "Too few rounds for a rank: 1 of" in page.text
        assert "most like" not in page.text
    assert oh.review(oh.Round.deal(2, seed=1).after(0)).rating.rounds.tolist() == [0, 0, 0]


def test_a_mark_weights_each_moves_cost_by_the_bots_chance_of_it():
    review = oh.review(finished(oh.Rules(shape=[4], decks=2), 3))
    assert len(review.judged) > 1
    for decision in review.judged:
        view = decision.view
        for name in BOTS:
            moves = set(view.legal_moves())
            paid = sum(oh.bot(name).likelihood(view, m) * decision.advice.cost(m) for m in moves)
            assert decision.marks[name] == pytest.approx(paid, abs=1e-4)


@pytest.mark.parametrize("name", ["greedy", "strong"])
def test_a_bot_is_rated_as_itself(name):
    game = played_by(name, oh.Rules(shape=[3] * ENOUGH_ROUNDS))
    overall = oh.rating(game, workers=1).loc["all"]
    assert overall.like == name
    assert overall.cost == pytest.approx(overall[name])
    assert overall.greedy > overall.people > overall.strong


def test_a_player_far_off_the_scale_is_like_no_bot():
    marks = {"greedy": 0.3, "people": 0.45, "strong": 0.1}
    assert Rating(0.6, 0.1, 26, marks).like == "people"
    beginner = Rating(3.85, 0.6, 26, marks)
    assert beginner.like is None
    assert "more than any of them" in beginner.in_words


def test_bots_that_are_all_alike_give_no_rank():
    assert Rating(0.0, 0.0, 100, dict.fromkeys(BOTS, 0.0)).like is None


def test_a_round_that_was_partly_anothers_is_left_out():
    game = finished(oh.Rules(shape=[2, 2]), 2)
    bid = game.rounds[0].movers.index(0)
    bots = [saved.Seat(name, "club") for name in "ABC"]
    saved.save(game, "game.json", [saved.Seat("You", None, [(1, bid)]), *bots])
    assert oh.rating("game.json").rounds["all"] == 1


def test_mixed_scorings_are_pointed_out_and_each_game_is_charted():
    games = [finished(oh.Rules(shape=[2], scoring=name), 2) for name in ("classic", "harsh")]
    assert not oh.rating(games[0]).attrs["remark"]
    page = Page(oh.leaks_panel(games)).settle()
    assert "scored in different ways" in page.text
    each = oh.rating(games, by="game").cost
    assert f"game 1: {each[1]:.2f}, game 2: {each[2]:.2f}" in page.panel.frame["html"]


def test_the_scale_names_every_mark():
    drawn = rating_scale("Play", Rating(0.5, 0.1, 40, dict(zip(BOTS, (3, 0.6, 0.1), strict=True))))
    assert "0.50 ± 0.20 points a round, like people" in drawn.description
    assert "strong 0.10, people 0.60, greedy 3.00" in drawn.description


@pytest.fixture(scope="module")
def game():
    return finished(oh.Rules(shape=[4, 3], scoring="broad-street"), 2)


@pytest.fixture(scope="module")
def hints(game):
    """What a hint makes of each row's position, from its text."""
    found = {}
    for row in oh.review(game).decisions.itertuples():
        advice = oh.advise(row.position)
        found[row.position] = advice.points[advice.best].max() - advice.points[row.move]
    return found


def test_a_cost_is_the_hints_to_a_third_of_a_point_and_often_found_sooner(game, hints):
    review = oh.review(game)
    assert any(d.advice.method != advice(d.view).method for d in review.judged)  # fewer deals
    faults = review.decisions.query("cost > 0")
    assert len(faults) > 1
    assert faults.cost.tolist() == pytest.approx([hints[p] for p in faults.position], abs=1 / 3)


def test_opening_a_decision_gives_it_the_hints_own_figures(game, hints):
    page = Page(oh.review_panel(game)).settle()
    review = page.panel.review
    seen = set()
    for _ in range(review.total):
        seen.add(page.panel.parts["decision"].decision.view.text)
        page.click("Next").settle()
    assert seen == set(hints)
    for decision in review.judged:
        assert decision.is_the_hint
        assert decision.cost in (0, hints[decision.view.text])
    assert sum(review.split.values()) == pytest.approx(game.totals[0])


def test_a_move_that_is_tried_too_soon_waits_for_the_hints_figures(game):
    page = Page(oh.review_panel(game)).settle()
    while "Working out" not in page.text:
        page.click("Next")
    page.click(next(c for c in page.find("retry") if "aria-disabled" not in c))
    assert not {"✓", "✗"} & set(page.panel.announcement())
    assert page.settle().panel.announcement()[0] in "✓✗"


def test_a_review_shows_its_rounds_so_far_and_can_be_stopped(game):
    page = Page(oh.review_panel(game))
    assert "Stopped after 0 of" in page.click("Stop").text
    page.click("Carry on")
    while "came from" not in page.text:
        page.tick()
    assert f"Where your {game.rounds[0].points[0]} points in the first 1 round" in page.text
    judged = len(page.panel.review.judged)
    assert f"1 of {judged}" in page.click("Stop").settle().text
    assert len(page.panel.review.judged) == judged
    assert f"Where your {game.totals[0]} points came" in page.click("Carry on").settle().text


def test_precision_is_in_points():
    bid = oh.Round.deal(5, seed=1).after(4)
    rough, usual, fine = (
        oh.review(bid, precision=p).decisions.cost_error[0] for p in (2, None, 0.15)
    )
    assert rough > usual > fine
    assert 1.28 * usual <= 1 / 3
    assert 0.1 < 1.96 * fine <= 0.15
    with pytest.raises(oh.OhHellError, match="in points"):
        oh.review(bid, precision=0.001)


def test_any_number_of_workers_gives_the_same_review(game):
    alone, shared = (oh.review(game, workers=n) for n in (1, 2))
    assert alone.decisions.equals(shared.decisions)
    assert alone.split == shared.split
    assert oh.leaks(game, workers=2).equals(oh.leaks(game, workers=1))
