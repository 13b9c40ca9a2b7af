import shutil
from collections import Counter

import pytest

import ohhell_lab as oh
from ohhell_lab.coach.contrast import named
from ohhell_lab.course.lessons import LESSONS
from ohhell_lab.course.puzzles import FOR_THE_WIN, LEVELS, THEMES, Puzzle, records
from ohhell_lab.storage.progress import NAME, Progress
from tests.course.test_papers import EARLIER_BOTS
from tests.panels.page import Page
from tools import find_puzzles


def test_there_are_enough_of_each_theme_and_level():
    assert len({record["name"] for record in records()}) == len(records()) >= 60
    for key, kinds in (("theme", THEMES), ("level", LEVELS)):
        counts = Counter(record[key] for record in records())
        assert all(counts[kind] >= 10 for kind in kinds)


@pytest.mark.parametrize("record", records(), ids=lambda record: record["name"])
@pytest.mark.slow
def test_the_best_move_is_well_clear_on_fresh_deals_and_the_others_are_punished(record):
    puzzle = Puzzle.of(record)
    view, fresh = puzzle.view, find_puzzles.judged(puzzle.view, 3_000, 404)
    assert {line.move for line in puzzle.lines} == set(view.legal_moves())
    assert find_puzzles.suits(puzzle.theme, view, puzzle.lines[0].move)
    for line in puzzle.lines:
        assert fresh.of(line.move).best == line.best
        chance, _ = find_puzzles.chance_and_error(view, fresh.of(line.move))
        assert chance == pytest.approx(line.chance, abs=0.1)
        if puzzle.to_win:
            assert line.best or puzzle.lines[0].chance - line.chance > 0.08
        elif not line.best:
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


def test_judged_again_a_puzzle_keeps_its_name_and_its_answer():
    stored = min(records(), key=lambda record: len(Puzzle.of(record).view.hand))
    view = Puzzle.of(stored).view
    found = find_puzzles.confirmed(stored["theme"], view, set(LEVELS))
    assert (found["name"], found["lines"][0]["move"]) == (
        stored["name"],
        stored["lines"][0]["move"],
    )


def test_the_search_offers_positions_of_its_theme():
    view = next(find_puzzles.positions("the-hook", []))
    assert view.barred in range(1, view.cards)
    assert next(find_puzzles.positions("the-hook", [str(view.hand)])) != view


def choose(page, line):
    return page.click(next(c for c in page.find("try") if c["data-value"] == str(line.move)))


@pytest.mark.parametrize("theme", FOR_THE_WIN)
def test_a_last_round_is_judged_by_who_wins_the_game(theme):
    page = Page(oh.puzzles(theme))
    best, *_, worst = page.panel.puzzle.lines
    assert "It is the last round, and you are" in page.text
    assert "wins you the game" in choose(page, worst).text
    assert ("one way that it goes wrong" in page.text) == (theme == "spoil-a-bid")
    assert "Game won" in choose(page, best).text
    assert "1 of 12 solved" in page.text


@pytest.mark.parametrize("theme", [theme for theme in THEMES if theme not in FOR_THE_WIN])
def test_a_poor_move_is_punished_and_the_best_is_remembered(theme):
    page = Page(oh.puzzles(theme))
    best, *_, worst = page.panel.puzzle.lines
    stored = page.panel.stored()
    assert "one way that it goes wrong" in choose(page, worst).text
    assert ": missed)" in page.text
    assert "★" not in page.text
    assert ": made)" not in page.text
    assert "✓ Right" in choose(page, best).text
    assert "1 of 12 solved" in page.text
    assert ": made)" in choose(page, worst).text
    assert "Puzzle 2 ·" in page.click("Next puzzle").text
    again = Page(oh.puzzles(theme))
    assert (again.panel.number, again.panel.stored()) == (1, stored)


def test_hints_giving_up_and_choosing_others():
    page = Page(oh.puzzles())
    assert "Hint 2" in page.click("Hint").click("Hint").text
    best, *_, worst = page.panel.puzzle.lines
    choose(page, worst).click("Show the answer")
    assert f"The answer is {named(best.move)}" in page.text
    assert "✗ Not" not in page.text
    assert "0 of 120 solved" in choose(page, best).text
    assert "0 of 120 solved" in choose(page.click("Next").click("Previous"), best).text
    assert "Puzzle 120" in page.click("Previous").text
    assert "Puzzle 1 ·" in page.click("Next").text
    puzzle = page.fill(theme="the-hook", level="hard").panel.puzzle
    assert (puzzle.theme, puzzle.level) == ("the-hook", "hard")
    assert "so bid anything but" in page.click(f"Bid {puzzle.view.barred}").text
    assert "choose another level" in page.fill(theme="draw-trump", level="easy").text
    assert not page.find("try")
    assert page.fill(level="hard").find("try")


@pytest.mark.parametrize(("theme", "word"), [("draw-trump", "trump"), ("the-hook", "hook")])
def test_an_answer_speaks_of_its_theme(theme, word):
    assert {word in r["lines"][0]["reason"] for r in records() if r["theme"] == theme} == {True}


def test_a_bid_s_chance_is_given_both_ways_and_a_card_s_one_way():
    page = Page(oh.puzzles("bid-it"))
    best = page.panel.puzzle.lines[0]
    choose(page, best)
    assert f"{best.usual:.0%} of the time as most people play it" in page.text
    assert f"and {best.chance:.0%} played well" in page.text
    assert "Made, as most people play it" in page.text
    cards = Page(oh.puzzles("the-lead"))
    assert "most people" not in choose(cards, cards.panel.puzzle.lines[0]).text


def test_a_retired_puzzle_still_counts_for_its_lesson(learners_folder):
    learners_folder.mkdir()
    shutil.copy(EARLIER_BOTS, learners_folder / NAME)
    done = Progress().done()
    retired = done - {f"puzzle bid-it {record['name']}" for record in records()}
    assert 0 < len(retired) < 12
    page = Page(oh.puzzles("bid-it"))
    assert f"{12 - len(retired)} of 12 solved" in page.text
    assert f"puzzle bid-it {page.panel.puzzle.name}" not in done
    three = retired | set(sorted(done - retired)[: 3 - len(retired)])
    assert LESSONS[7].steps(three)["3 bid-it puzzles"]
