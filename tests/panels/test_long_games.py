"""A long game's pages and saves do not go through all its moves again and again."""

from collections import Counter
from contextlib import contextmanager

import pytest

import ohhell_lab as oh
from ohhell_lab.panels.screen import Screen
from ohhell_lab.panels.shared.guest import GuestPanel
from ohhell_lab.panels.shared.screen import SharedScreen
from ohhell_lab.rules.view import Board
from ohhell_lab.table.hall import Hall
from tests.people import ADA, BO, CY, dealt, finish, finish_the_round, guest


@contextmanager
def counting(work, name):
    """Counts each time that a round's cards are gone through, or one of its moves is made."""
    plays, with_move = Board.plays.fget, Board.with_move

    def counted(method):
        return lambda *given: work.update([name]) or method(*given)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Board, "plays", property(counted(plays)))
        patch.setattr(Board, "with_move", counted(with_move))
        yield


def work_in_a_game_of(rounds, folder):
    hall, work = Hall(folder / "tables", folder / "nights"), Counter()
    rules = oh.BROAD_STREET.replace(players=3, shape="fixed", peak=1, rounds=rounds)
    shared = dealt(hall, rules, range(3))
    while len(shared.playing.game.rounds) < rounds:
        finish_the_round(shared)
    seats = [Screen(GuestPanel(hall, person)) for person in (ADA, BO, CY)]
    pages = [*seats, Screen(SharedScreen(hall, 1, "http://laptop"))]
    hall.tables.announce = lambda _: [page.look() for page in pages]
    with counting(work, "the last round"):
        finish(shared)
    with counting(work, "the result"):
        for seat in seats:
            seat.pace()
    with counting(work, "the showdown"):
        seats[0].do("show_down")
    assert "make-believe" in seats[1].frame["html"]
    with counting(work, "a newcomer"):
        guest(hall, "Dee")
    with counting(work, "asking for a review"):
        seats[1].do("review")
    assert seats[1].job().work()[0].total == rounds
    with counting(work, "another game"):
        shared.deal(seed=1)
    with counting(work, "asking for an earlier review"):
        seats[2].do("drawer", "scores")
        seats[2].do("earlier")
    assert seats[2].job().work()[0].total == rounds
    return work


def test_the_end_of_a_game_goes_through_no_more_moves_for_its_being_longer(tmp_path, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)
    short, long = (work_in_a_game_of(rounds, tmp_path / str(rounds)) for rounds in (3, 63))
    assert short["the last round"] > 0
    assert long == short
