from collections import Counter

import pytest

import ohhell_lab as oh
from ohhell_lab.course.puzzles import LEVELS, THEMES, Puzzle, records
from ohhell_lab.odds.advice import advice
from tests.widgets.page import Page
from tools import find_puzzles


def test_there_are_enough_of_each_theme_and_level():
    assert len({record["name"] for record in records()}) == len(records()) >= 60
    for key, kinds in (("theme", THEMES), ("level", LEVELS)):
        counts = Counter(record[key] for record in records())
        assert all(counts[kind] >= 10 for kind in kinds)


@pytest.mark.parametrize("record", records(), ids=lambda record: record["name"])
def test_the_best_move_is_well_clear_on_fresh_deals_and_the_others_are_punished(record):
    puzzle = Puzzle.of(record)
    view, fresh = puzzle.view, advice(puzzle.view, deals=1_000, seed=404)
    assert {line.move for line in puzzle.lines} == set(view.legal_moves())
    assert find_puzzles.suits(puzzle.theme, view, puzzle.lines[0].move)
    for line in puzzle.lines:
        assert fresh.of(line.move).best == line.best
        assert fresh.of(line.move).chance == pytest.approx(line.chance, abs=0.1)
        if not line.best:
            assert puzzle.lines[0].points - line.points >= 1
            assert line.punished.dealt == line.rewarded.dealt
            for end, move, made in (
                (line.punished, line.move, False),
                (line.rewarded, puzzle.lines[0].move, True),
            ):
                assert end.over
                assert end.rewind(len(view.moves)).view() == view
                assert end.moves[len(view.moves)] == move
                assert (end.bids[view.seat] == end.won[view.seat]) == made


def test_the_search_finds_the_stored_puzzle_again():
    theme = "stay-at-zero"
    found = find_puzzles.confirmed(theme, next(find_puzzles.positions(theme)), set(LEVELS))
    assert found["name"] in [record["name"] for record in records()]


def choose(page, line):
    return page.click(next(c for c in page.find("try") if c["data-value"] == str(line.move)))


@pytest.mark.parametrize("theme", THEMES)
def test_a_poor_move_is_punished_and_the_best_is_remembered(theme):
    page = Page(oh.puzzles(theme))
    best, *_, worst = page.panel.puzzle.lines
    stored = page.panel.stored()
    assert "one way that it goes wrong" in choose(page, worst).text
    assert "and miss" in page.text
    assert "★" not in page.text
    assert "and make it" not in page.text
    assert "✓ Right" in choose(page, best).text
    assert "1 of 12 solved" in page.text
    assert "and make it" in choose(page, worst).text
    assert "Puzzle 2" in page.click("Next puzzle").text
    again = Page(oh.puzzles(theme))
    assert (again.panel.number, again.panel.stored()) == (1, stored)


def test_hints_giving_up_and_choosing_others():
    page = Page(oh.puzzles())
    assert "Hint 2" in page.click("Hint").click("Hint").text
    assert "The answer is" in page.click("Show the answer").text
    assert "0 of 72 solved" in choose(page, page.panel.puzzle.lines[0]).text
    assert "Puzzle 72" in page.click("Previous").text
    assert "Puzzle 1" in page.click("Next").text
    puzzle = page.fill(theme="the-hook", level="hard").panel.puzzle
    assert (puzzle.theme, puzzle.level) == ("the-hook", "hard")
    assert "so bid anything but" in page.click(f"Bid {puzzle.view.barred}").text
    assert "choose another level" in page.fill(theme="draw-trump", level="easy").text
