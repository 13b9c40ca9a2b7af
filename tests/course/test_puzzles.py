import json
import shutil
from collections import Counter
from dataclasses import replace
from hashlib import sha256

import pytest

import ohhell_lab as oh
from ohhell_lab.coach.contrast import named
from ohhell_lab.course.lessons import LESSONS
from ohhell_lab.course.papers import paper
from ohhell_lab.course.puzzles import (
    FOR_THE_WIN,
    LEVELS,
    THEMES,
    Puzzle,
    chosen,
    judgement_of,
    name_of,
    records,
)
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
    view = puzzle.view
    fresh = Puzzle.judged(judgement_of(view, seed=404).run(3_000), puzzle.level)
    assert {line.move for line in puzzle.lines} == set(view.legal_moves())
    assert fresh.to_win == puzzle.to_win
    for line in puzzle.lines:
        assert fresh.line(line.move).best == line.best
        assert fresh.line(line.move).chance == pytest.approx(line.chance, abs=0.1)
        if puzzle.to_win:
            assert line.best or puzzle.lines[0].chance - line.chance > 0.08
        elif not line.best:
            assert puzzle.lines[0].points - line.points >= 1
            rewarded, punished = (end.round for end in line.example)
            assert punished.dealt == rewarded.dealt
            for end, move, made in (
                (punished, line.move, False),
                (rewarded, puzzle.lines[0].move, True),
            ):
                assert end.over
                assert end.rewind(len(view.moves)).view() == view
                assert end.moves[len(view.moves)] == move
                assert (end.bids[view.seat] == end.won[view.seat]) == made


def test_the_stored_positions_keep_the_names_by_which_progress_knows_them():
    for puzzle in (*map(Puzzle.of, records()), *paper("before"), *paper("after")):
        view = puzzle.view
        was = {"hand": str(view.dealt_hand), "upcard": str(view.upcard), "seat": view.seat}
        was["moves"] = " ".join(map(str, view.moves))
        was |= {"totals": list(view.totals)} if view.totals else {}
        assert puzzle.name in (sha256(repr(was).encode()).hexdigest()[:6], name_of(view))


def test_judged_again_a_puzzle_keeps_its_name_and_its_answer(tmp_path):
    stored = min(map(Puzzle.of, records()), key=lambda puzzle: len(puzzle.view.hand))
    find_puzzles.store(tmp_path / "again.json", {"puzzles": [stored]}, with_deals=True)
    (again,) = map(Puzzle.of, json.loads((tmp_path / "again.json").read_text("utf-8"))["puzzles"])
    assert replace(again, lines=(), hint="") == replace(stored, lines=(), hint="")
    assert again.lines[0].move == stored.lines[0].move
    other_answer = tuple(replace(line, best=not line.best) for line in stored.lines)
    with pytest.raises(ValueError, match=f"The best move in {stored.name} is now"):
        find_puzzles.judged_again(replace(stored, lines=other_answer))


def test_a_theme_that_lacks_a_puzzle_is_filled_up_by_the_finder():
    stored = [Puzzle.of(record) for record in chosen("the-hook")]
    *kept, new = find_puzzles.filled_up("the-hook", stored[1:])
    assert kept == stored[1:]
    assert (new.theme, new.lines[0].idea) == ("the-hook", "the hook")
    assert new.view.barred is not None
    assert find_puzzles.filled_up("the-hook", stored) == stored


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
    assert LESSONS[7].checklist.steps(three)["3 puzzles: bid it"]


CLEAR = "hand 5♠ 4♠ 7♥ 4♥ 2♥ J♦ 4♦; turned J♥; seat 3; bids 3 1 1 1; plays 8♦ 10♦ 6♦"
EQUALS = "hand 9♠ 8♠ 2♠; turned 3♦; seat 3; bids 1 1 0 0; plays K♠ 4♠ 5♠"


def test_own_positions_are_posed_judged_as_advice_is_and_remembered():
    positions = [CLEAR, oh.position("hand AS KS 2H; turned 3S; players 6; scoring harsh")]
    page = Page(oh.puzzles(positions=positions))
    stored, advice = page.panel.stored(), oh.advise(CLEAR)
    assert [line.points for line in page.panel.puzzle.lines] == list(advice.points)
    assert "✗ Not the J♦" in page.click("jack of diamonds").text
    assert "one way that it goes wrong" in page.text
    assert "1 of 2 solved" in page.click("4 of diamonds").text
    assert "clearly best" not in page.text
    assert "Scoring:" in page.click("Next puzzle").text
    assert "Eli" in page.text
    again = Page(oh.puzzles(positions=positions))
    assert (again.panel.number, again.panel.stored()) == (1, stored)


@pytest.mark.parametrize(
    ("position", "caution"),
    [
        ("hand 9♠ 8♥; turned 3♦; seat 1; bids 1 0 0 0; plays K♠", "only one move is legal"),
        ("hand 9♠ 8♠; turned 3♦; seat 1; bids 1 0 0 0; plays K♠", "no real choice"),
        (
            "hand A♠ 2♥ K♣ 10♣; turned 3♦; seat 3; bids 1 1 0 1; plays 8♦ Q♦ A♥",
            "No one move is clearly best",
        ),
    ],
)
def test_a_position_with_no_clear_answer_says_so(position, caution):
    page = Page(oh.puzzles(positions=position))
    assert caution in page.text
    assert not any(level in page.text for level in LEVELS)
    good = [line for line in page.panel.puzzle.lines if line.best]
    assert not any(f"play the {line.move}:" in str(page.panel.puzzle.hints) for line in good)
    assert "✓ Right" in choose(page, good[-1]).text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"positions": [CLEAR, "hand ZZ"]}, "Position 2: In the piece"),
        ({"positions": ["hand AS; turned 2H; seat 2"]}, "Position 1: This player has no move"),
        ({"positions": []}, "The number of positions"),
        ({"positions": [CLEAR], "level": "easy"}, "no theme or level"),
    ],
)
def test_positions_that_are_no_puzzles_are_refused(arguments, cause):
    with pytest.raises(oh.OhHellError, match=cause):
        oh.puzzles(**arguments)
