"""The panels on a lesson's page, which belong to one learner."""

from pathlib import Path

import pytest

import ohhell_lab as oh
from ohhell_lab.course.cells import PanelCall
from ohhell_lab.course.exercises import EXERCISES
from ohhell_lab.course.marks import Outcome, Try
from ohhell_lab.panels.lessons.learner import Learner
from ohhell_lab.panels.lessons.live import live
from ohhell_lab.storage.progress import Progress
from tests.panels.page import Page

ONE_ROUND = oh.CLASSIC.replace(shape=[2])


@pytest.fixture
def tries():
    return []


@pytest.fixture
def learner(tmp_path, tries):
    return Learner(tmp_path / "reader", tries.append)


def opened(learner, name, *arguments, **keywords):
    return Page(live(PanelCall(name, arguments, keywords), learner))


def finish(table):
    while not table.game.over:
        table.move(table.game.view().legal_moves()[0])


def test_every_try_is_reported_in_words(learner, tries):
    question, page = EXERCISES["13b"], opened(learner, "exercise", "13b")
    for typed in ("4 321", "not a number", question.answer, question.answer):
        page.fill(number=typed).send({"part": "", "do": "enter", "value": ""})
    assert tries == [
        Try("exercise 13b", Outcome.WRONG, "4321%"),
        Try("exercise 13b", Outcome.RIGHT),
        Try("exercise 13b", Outcome.DONE),
    ]
    assert "✓ solved" in opened(learner, "exercise", "13b").text


def test_several_picks_are_one_try(learner, tries):
    name, question = next((n, q) for n, q in EXERCISES.items() if getattr(q, "several", False))
    page = opened(learner, "exercise", name)
    for number, choice in enumerate(question.choices):
        if choice.right:
            page.click(page.find("pick")[number])
    page.click("Check")
    assert tries == [
        Try(f"exercise {name}", Outcome.RIGHT),
        Try(f"exercise {name}", Outcome.DONE),
    ]


def test_a_puzzle_s_try_is_reported(learner, tries):
    page = opened(learner, "puzzles", "bid it")
    best = str(page.panel.puzzle.lines[0].move)
    page.click(f"Bid {best}")
    (step,) = learner.progress.done()
    assert tries == [Try(step, Outcome.RIGHT, best), Try(step, Outcome.DONE)]
    assert tries[0].topic == "puzzle bid-it"


def test_the_host_s_files_are_neither_read_nor_written(learner, learners_folder):
    oh.save_rules("Staff room", oh.CLASSIC.replace(peak=4))
    Progress().record("exercise 0a")
    finish(oh.play(ONE_ROUND, seed=1).panel)

    def hosts():
        files = (*learners_folder.rglob("*.json"), *Path().rglob("*.json"))
        return {file: file.read_bytes() for file in files}

    before = hosts()
    assert "· 0 of" in opened(learner, "course_map").text
    assert "Finish a game" in opened(learner, "leaks_panel").text
    for name in ("play", "odds_explorer", "hand_explorer", "post_mortem", "bidding_atlas"):
        text = opened(learner, name).click("House rules").text
        assert "Broad Street" in text
        assert "Staff room" not in text
        assert "Save" not in text
    passed_on = opened(learner, "hand_explorer").click("Play it out in the post-mortem")
    assert "Staff room" not in passed_on.click("House rules").text
    assert "Save" not in passed_on.text
    assert not learner.folder.exists()

    leaks, test = opened(learner, "leaks_panel"), opened(learner, "self_test")
    finish(opened(learner, "play", ONE_ROUND, seed=1).panel.panel)
    assert "In 1 game you gave away" in leaks.click("Look for new games").settle().text
    test.click(next(move for move in test.find("answer") if "aria-disabled" not in move))
    claim = opened(learner, "claim", 1)
    claim.click(claim.find("guess")[0]).settle()
    assert (list(learner.progress.tests()), learner.progress.done()) == (["before"], {"claim 1"})
    assert hosts() == before


def test_a_table_carries_on_unless_its_copy_is_damaged(learner):
    table = opened(learner, "play", ONE_ROUND, seed=1).panel
    table.move(0)
    assert opened(learner, "play", ONE_ROUND, seed=1).panel.game == table.game
    assert opened(learner, "play", ONE_ROUND, seed=2).panel.game.round.bids[0] is None
    (copy,) = learner.games.games()
    copy.write_text("{", "utf-8")
    assert "cannot be read" in opened(learner, "play", ONE_ROUND, seed=1).text
