"""A long game's pages and saves do not go through all its moves again and again."""

import pickle
from collections import Counter
from contextlib import contextmanager

import pytest

import ohhell_lab as oh
from ohhell_lab.panels.lessons.learner import Learner
from ohhell_lab.panels.lessons.table import lesson_table
from ohhell_lab.panels.screen import Screen
from ohhell_lab.panels.shared.guest import GuestPanel
from ohhell_lab.panels.shared.screen import SharedScreen
from ohhell_lab.panels.table.panel import REPLAYED_AT_ONCE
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


LONG = oh.CLASSIC.replace(players=3, shape="fixed", peak=1, rounds=150)


def in_a_worker(screen):
    job = screen.job()
    found = pickle.dumps(pickle.loads(pickle.dumps(job.work))())
    screen.finish(job, lambda: pickle.loads(found))


@pytest.fixture
def solo(tmp_path, monkeypatch):
    """The table on a lesson's page, at the end of a long game."""
    monkeypatch.setattr("os.fsync", lambda _: None)
    panel = lesson_table(Learner(tmp_path), LONG, seed=1)
    while not panel.game.over:
        panel.table.move(panel.game.round.turn, panel.table.position, legal(panel.game))
    panel.shown_table.next_round()
    screen = Screen(panel)
    screen.pace()
    return screen


def legal(game):
    return game.round.legal_moves()[0]


def test_a_solo_table_leaves_its_review_to_a_worker_and_still_keeps_it(solo, tmp_path):
    with counting(work := Counter(), "asking"):
        solo.do("review", "0")
    assert work["asking"] < 10
    assert "Opening the review" in solo.frame["html"]
    in_a_worker(solo)
    review = solo.panel.reviewing.review
    assert (review.total, len(review.waiting)) == (150, 1)
    while not review.judged:
        in_a_worker(solo)
    assert len(list(tmp_path.rglob(".reviews/*.json"))) == 1


def test_a_review_that_comes_after_an_undo_is_dropped(solo):
    solo.do("review", "0")
    job = solo.job()
    solo.do("undo")
    solo.finish(job, job.work)
    assert solo.panel.reviewing is None


def test_the_chances_of_winning_are_worked_out_once_and_by_a_worker(solo):
    solo.do("chart", "chances")
    assert "Working out the chances" in solo.frame["html"]
    in_a_worker(solo)
    solo.refresh()
    assert "Working out the chances" not in solo.frame["html"]
    assert solo.job() is None


def test_a_long_solo_game_is_reopened_by_a_worker(solo, tmp_path):
    with counting(work := Counter(), "reopening"):
        later = Screen(lesson_table(Learner(tmp_path), LONG, seed=1))
    assert work["reopening"] < 10
    assert not later.frame["html"].count("data-do")
    later.finish(later.job(), lambda: 1 / 0)
    assert "Try again" in later.frame["html"]
    later.do("leave")
    in_a_worker(later)
    assert later.panel.game == solo.panel.game
    plays = [play for each in later.panel.game.rounds for play in each.plays]
    assert len(set(map(id, plays))) == len(set(plays))
    assert len({id(card) for each in later.panel.game.rounds for card in each.dealt[0]}) <= 52
    assert "Review my game" in later.frame["html"]


def test_a_long_copy_that_cannot_be_read_is_kept(solo, tmp_path):
    (copy,) = tmp_path.rglob("table-*.json")
    copy.write_bytes(damaged := b"?" * (REPLAYED_AT_ONCE + 1))
    later = Screen(lesson_table(Learner(tmp_path), LONG, seed=1))
    in_a_worker(later)
    assert "cannot be read, so this is new" in later.frame["html"]
    later.panel.move(0)
    assert damaged in [path.read_bytes() for path in tmp_path.rglob("table-*.json")]
