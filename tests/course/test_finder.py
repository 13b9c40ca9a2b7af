import pickle
from dataclasses import replace

import numpy as np
import pytest

import ohhell_lab as oh
from ohhell_lab.bots.search import alike
from ohhell_lab.coach import leaks
from ohhell_lab.course import finder
from ohhell_lab.course.finder import Search
from ohhell_lab.course.puzzles import LEVELS, classic_point
from ohhell_lab.course.shortlist import shortlist
from ohhell_lab.course.wanted import IDEAS, KINDS, Wanted, kind_at

HOUSES = {
    "two players": (oh.Rules(players=2), 6),
    "Broad Street": (oh.BROAD_STREET, 4),
    "blind": (oh.Rules(blind=True), 1),
    "sealed": (oh.Rules(bidding="sealed", first_lead="highest-bidder"), 3),
    "no trump": (oh.Rules(trump="never", scoring="soft"), 4),
    "rotation": (oh.Rules(trump="rotation-no-trump", lead_trump="broken"), 4),
    "two decks": (oh.Rules(decks=2, identical="last", trump="dealer", players=5), 4),
    "huge stakes": (oh.Rules(scoring=lambda bid, won, cards: 500 * (bid == won)), 3),
    "tiny stakes": (oh.Rules(scoring=lambda bid, won, cards: int(bid == won)), 3),
    "past the peak": (oh.Rules(peak=3), 9),
}


def assert_clear(view):
    """By fresh deals, at a little under the lead that it was chosen for."""
    best, fresh = oh.advise(view).index[0], oh.advise(view, seed=404)
    same = alike(view)
    others = [move for move in fresh.index if same[move] != same[best]]
    lead = fresh.points[best] - fresh.points[others].max()
    assert lead > 0.7 * classic_point(view.rules, view.cards)
    assert oh.position(view.text) == view
    equals = set(same) - set(others)
    found_by_people = sum(oh.bot("people").likelihood(view, move) for move in equals)
    assert found_by_people <= 0.85 or oh.bot("club")(view) not in equals


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_decision_is_found_and_holds(kind):
    (view,) = oh.find_puzzles(1, kind=kind, cards=4, seed=1)
    assert (kind_at(view), view.cards) == (kind, 4)
    assert_clear(view)


def test_the_kinds_are_the_leaks_own_and_a_batch_is_sorted_as_one_position_is():
    assert set(KINDS) == set(leaks.LESSONS)
    found = shortlist(Wanted.of(oh.CLASSIC, cards=5), 200, np.random.default_rng(1))
    assert {kind_at(each.view) for each in found} == set(KINDS)
    assert all(kind_at(each.view) in each.signs for each in found)


@pytest.mark.parametrize("house", HOUSES)
@pytest.mark.slow
def test_any_house_rules_have_puzzles(house):
    rules, cards = HOUSES[house]
    for view in oh.find_puzzles(2, rules=rules, cards=cards, seed=2):
        assert (view.rules, view.cards) == (rules, cards)
        assert_clear(view)


@pytest.mark.parametrize("idea", IDEAS)
@pytest.mark.slow
def test_each_idea_is_found_and_is_the_one_that_the_coach_names(idea):
    (view,) = oh.find_puzzles(1, idea=idea, seed=1)
    assert oh.advise(view, goal="win" if view.totals else "points").idea.iloc[0] == idea


@pytest.mark.slow
def test_a_lead_is_found_at_a_large_table_where_a_first_look_is_rough():
    (view,) = oh.find_puzzles(1, rules=oh.BROAD_STREET, kind="lead", cards=10, seed=1)
    assert_clear(view)


def test_a_seed_repeats_and_no_puzzle_does():
    three = oh.find_puzzles(3, cards=[2, 3], seed=5)
    assert len(set(three)) == 3
    assert oh.find_puzzles(2, cards=[3, 2], seed=5) == three[:2]
    assert oh.find_puzzles(1, cards=[2, 3], seed=6) != three[:1]


def test_another_process_can_take_each_step():
    search = Search(Wanted.of(oh.CLASSIC, cards=3), 5, (0,))
    while not search.over:
        search.add(pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(search.next_step()))())))
    assert [search.puzzle.view] == oh.find_puzzles(1, cards=3, seed=5)


@pytest.mark.parametrize("level", LEVELS)
def test_a_preferred_level_is_found(level):
    puzzle = Search(replace(Wanted.of(oh.CLASSIC, cards=4), level=level), 1).run()
    assert puzzle.level == level
    assert puzzle.line(oh.bot("club")(puzzle.view)).best == (level != "hard")


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"kind": "trump", "rules": oh.Rules(trump="never")}, "have no trump"),
        ({"kind": "trump", "cards": 13, "rules": oh.Rules(decks=1)}, "have no trump"),
        ({"kind": "hooked bid", "rules": oh.Rules(hook=False)}, "have no hook"),
        ({"idea": "the hook", "rules": oh.Rules(bidding="sealed")}, "have no hook"),
        ({"kind": "hooked bid", "cards": [2, 3], "rules": oh.Rules(hook=5)}, "have no hook"),
        ({"kind": "lead", "cards": 1}, "one card leaves no choice"),
        ({"kind": "lead", "idea": "the hook"}, "goes with “hooked bid”"),
        ({"kind": "bid", "idea": "draw trump"}, "goes with “lead”"),
        ({"idea": "guard your winner"}, "try “keep your winner”"),
        ({"kind": "finesse"}, "must be one of bid, hooked-bid, lead"),
        ({"idea": ""}, "The idea must be one of"),
        ({"cards": 14, "rules": oh.Rules(decks=1)}, "deal at most 13"),
    ],
)
@pytest.mark.parametrize("call", [oh.find_puzzles, oh.practice], ids=["find", "practice"])
def test_what_the_rules_make_impossible_is_refused_with_its_cause(call, asked, cause):
    with pytest.raises(oh.OhHellError, match=cause):
        call(**asked)


@pytest.mark.parametrize(
    "asked",
    [
        {"idea": "draw trump", "rules": oh.Rules(trump="never"), "cards": 2},
        {"rules": oh.Rules(scoring=lambda bid, won, cards: 1), "cards": 2},
    ],
    ids=["an idea that never arises", "nothing at stake"],
)
def test_a_search_that_finds_nothing_ends(asked, monkeypatch):
    monkeypatch.setattr(finder, "MOST_WORK", 10_000_000)
    with pytest.raises(oh.OhHellError, match=r"No .*puzzle.* with 2 cards was found"):
        oh.find_puzzles(1, **asked, seed=1)
