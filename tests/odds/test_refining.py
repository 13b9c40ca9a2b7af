import pytest

import ohhell_lab as oh
from ohhell_lab.bots.bot import BATCHED
from ohhell_lab.odds import refining
from ohhell_lab.odds.tricks import OddsCell


@pytest.mark.parametrize("play", BATCHED)
@pytest.mark.parametrize(("players", "cell"), [(4, OddsCell(5, 2)), (9, OddsCell(3, 1))])
@pytest.mark.slow
def test_the_stored_counts_describe_today_s_bots(play, players, cell):
    rules = refining.plain_table(players)
    chance, error = refining.opening_counts(rules, oh.bot(play), 0).chances(cell)
    fresh = oh.trick_odds(cell.cards, 20_000, trumps=cell.trumps, rules=rules, play=play, seed=5)
    assert (abs(fresh.chance - chance) < 4 * (fresh.error**2 + error**2) ** 0.5).all()


@pytest.mark.parametrize(
    "change", [{"hook": False}, {"decks": 2}, {"scoring": "soft"}, {"trump": "never"}]
)
def test_stored_counts_are_not_used_for_other_rules(change):
    assert refining.opening_counts(oh.CLASSIC.replace(**change), oh.bot("club"), 0).tallies == {}


def test_refining_ends_and_leaves_the_stored_counts_alone():
    counts, cell = refining.opening_counts(oh.CLASSIC, oh.bot("club"), 0), OddsCell(2, 1)
    while short := refining.shortfalls(counts, cell, [cell]):
        for chunk in refining.next_step(counts, short):
            counts.add(*chunk())
    assert counts.deals(cell) == 160_000
    assert refining.opening_counts(oh.CLASSIC, oh.bot("club"), 0).deals(cell) == 20_000
