"""A round's decisions are found without replaying it, and are what a replay would give."""

import pytest

from ohhell_lab.coach.positions import before_card, earlier, last_views
from tests.tables import positions, random_rules


@pytest.mark.parametrize("seed", range(30))
def test_picking_the_cards_up_gives_the_view_that_a_replay_does(seed):
    rules = random_rules(seed)
    rules = rules.replace(players=min(rules.players, 5))
    *_, unfinished, finished = positions(rules, seed)
    for last in (*last_views(finished, 1), unfinished.view()):
        for moves in range(rules.players, len(last.moves)):
            assert vars(before_card(last, moves)) == vars(earlier(last, moves))
