import shutil
from pathlib import Path

import pytest

import ohhell_lab as oh
from ohhell_lab.coach.advice import advice
from ohhell_lab.course.papers import PAPERS, by_guessing, paper
from ohhell_lab.course.puzzles import records
from ohhell_lab.rules.reading.spelling import read_move
from ohhell_lab.storage.progress import NAME, Progress
from tests.panels.page import Page

EARLIER_BOTS = Path(__file__).parent.parent / "saved" / "progress-2-earlier-bots.json"


def answer(page, puzzles, line):
    for puzzle in puzzles:
        move = str(puzzle.lines[line].move)
        page.click(next(c for c in page.find("answer") if c["data-value"] == move))
    return page


def test_the_papers_are_fresh_and_alike():
    before, after = map(paper, PAPERS)
    names = [puzzle.name for puzzle in before + after] + [record["name"] for record in records()]
    assert (len(before), len(after), len(set(names))) == (10, 10, len(names))
    kinds = [[(p.theme, p.level == "hard") for p in one] for one in (before, after)]
    assert kinds[0] == kinds[1]
    assert by_guessing("before") == pytest.approx(by_guessing("after"), rel=0.05)


@pytest.mark.parametrize("name", PAPERS)
@pytest.mark.slow
def test_the_costs_hold_on_fresh_deals(name):
    for puzzle in paper(name):
        fresh = advice(puzzle.view, deals=1_000, seed=404)
        for line in puzzle.lines:
            assert fresh.cost(line.move) == pytest.approx(puzzle.cost(line), abs=1)


def test_a_paper_is_marked_only_at_its_end_and_outlives_a_restart():
    before, after = map(paper, PAPERS)
    first, second = Page(oh.self_test()), Page(oh.self_test())
    stored = first.panel.stored()
    assert "gave away" not in answer(first, before[:4], -1).text
    assert "moved on" in answer(second, before[:1], 0).text  # it still showed the first position
    page = answer(Page(oh.self_test()), before[4:], 0)
    lost = sum(round(p.lines[0].points - p.lines[-1].points, 2) for p in before[:4])
    assert f"You gave away {lost:.1f} points." in page.text
    assert f"You held {before[0].view.hand}" in page.click("Look at 1").text
    Page(oh.exercise("0a")).click("They are level")
    answer(page.click("After the course"), after, 0)
    again = Page(oh.self_test())
    assert f"{lost:.1f} points before the course, and 0.0 after" in again.text
    assert (again.panel.stored(), Progress().done()) == (stored, {"exercise 0a"})
    assert oh.position(Progress().tests()["after"][0].position) == after[0].view


def test_a_slip_is_explained_against_the_move_that_was_made():
    page = answer(Page(oh.self_test()), paper("before"), -1).click("Look at 1")
    assert "A bid of 7 would nearly always fall short" in page.text
    assert "bid of 1" not in page.text  # the runner-up


def test_a_damaged_file_is_kept_and_the_test_goes_on(learners_folder):
    learners_folder.mkdir()
    (learners_folder / NAME).write_text("{")
    page = answer(Page(oh.self_test()), paper("before"), 0)
    assert "You gave away 0.0" in page.text
    assert "cannot be kept" in page.text
    assert (learners_folder / NAME).read_text() == "{"


def test_papers_marked_by_earlier_bots_keep_their_marks_and_can_be_finished(learners_folder):
    learners_folder.mkdir()
    shutil.copy(EARLIER_BOTS, learners_folder / NAME)
    kept = Progress().tests()
    for name in PAPERS:
        for given, puzzle in zip(kept[name], paper(name), strict=False):
            line = puzzle.line(read_move(given.move))
            assert oh.position(given.position) == puzzle.view
            assert line.best == (given.cost == 0)
            assert puzzle.cost(line) == pytest.approx(given.cost, abs=0.75)
    page = Page(oh.self_test())
    assert page.panel.announcement().startswith("Position 5.")
    answer(page, paper("after")[4:], 0)
    before, after = (sum(given.cost for given in kept[name]) for name in PAPERS)
    assert f"{before:.1f} points before the course, and {after:.1f} after" in page.text
