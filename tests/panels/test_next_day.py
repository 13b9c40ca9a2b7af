"""What was done looks done in a panel that is made afresh, as after a restart."""

import pytest

import ohhell_lab as oh
from ohhell_lab.course.cells import PanelCall
from ohhell_lab.course.claims import claim
from ohhell_lab.course.exercises import EXERCISES
from ohhell_lab.panels.classroom.practice import learner_for
from ohhell_lab.panels.lessons.live import live
from ohhell_lab.storage.progress import PaperAnswer, Progress
from tests.panels.page import Page
from tests.people import enrolled

POSITION = "hand 5♠ 4♠ 7♥ 4♥ 2♥ J♦ 4♦; turned J♥; seat 3; bids 3 1 1 1; plays 8♦ 10♦ 6♦"


def picked(page):
    return [pick["label"] for pick in page.find("pick") if pick["aria-pressed"] == "true"]


def solve(page):
    best = str(page.panel.puzzle.lines[0].move)
    return page.click(next(move for move in page.find("try") if move["data-value"] == best))


def test_a_solved_question_shows_its_answer_and_can_be_tried_again():
    Page(oh.exercise("1c")).click("8 of spades")
    page = Page(oh.exercise("1c"))
    assert f"solved this. The answer is: 8♠. {EXERCISES['1c'].explanation}" in page.text
    assert picked(page) == ["8 of spades"]
    assert "The answer is" not in page.click("Try it again").text
    assert "✓ solved" in page.text
    assert "✓ Right" in page.click("8 of spades").text


def test_an_answer_that_was_only_shown_is_asked_for_again():
    page = Page(oh.exercise("1c"))
    while page.find("help"):
        page.click(page.find("help")[0])
    assert "The answer is" not in Page(oh.exercise("1c")).text


def test_a_guess_is_not_said_to_have_been_right():
    assert "✗" in Page(oh.exercise("1a")).click("ace of spades").text
    page = Page(oh.exercise("1a"))
    assert f"You have made this guess. The answer is: {EXERCISES['1a'].answer}." in page.text
    assert "✓" not in page.text
    assert picked(page) == []


def test_a_tested_claim_gives_its_verdict_at_once_and_its_experiment_if_asked():
    Page(oh.claim(8)).click("Wrong").settle()
    page = Page(oh.claim(8))
    assert f"Verdict among club bots: the saying is true. {claim(8).moral}" in page.text
    assert page.panel.frame["pause"] is None
    assert "Whiskers" in page.click("Show the experiment").settle().text
    assert "guess" not in page.text
    again = Page(oh.claim(8)).click("Try it again")
    assert "Verdict" not in again.text
    assert "true, as you guessed" in again.click("True").settle().text


def test_a_finished_worked_hand_opens_at_its_end_with_its_answers():
    Progress().record("hand 1")
    page = Page(oh.worked_hand(1))
    assert "✓ finished" in page.text
    assert "The hands, as they were dealt" in page.text
    while page.panel.number:
        assert not page.click("Back").find("try")
    assert Page(oh.worked_hand(1)).click("Play it again").find("try")


def test_puzzles_go_on_from_the_first_unsolved_and_show_the_answers_to_the_rest():
    page = Page(oh.puzzles("bid it"))
    for _ in range(3):
        assert "theme is done" not in page.text
        solve(page).click("Next puzzle")
    page = Page(oh.puzzles("bid it"))
    assert "✓ This theme is done" in page.text
    assert "The answer is" not in page.text
    assert "✓ You have solved this. The answer is" in page.click("Previous").text
    assert "The answer is" not in page.click("Try it again").text
    assert "✓ Right" in solve(page).text


def test_a_question_that_the_coach_answers_is_remembered_too():
    solve(Page(oh.question("Play?", position=POSITION, why="Mine.")).settle())
    page = Page(oh.question("Play?", position=POSITION, why="Mine.")).settle()
    assert "Question · ✓ solved" in page.text
    assert "Mine." in page.text
    assert "Mine." not in page.click("Try it again").text


def test_a_python_exercise_is_remembered_but_new_code_is_still_judged():
    assert "Not solved yet" in Page(oh.exercise("11a")).text
    Progress().record("exercise 11a")
    for unanswered in (None, lambda view: ...):
        page = Page(oh.exercise("11a", unanswered))
        assert f"✓ You have solved this. {EXERCISES['11a'].explanation}" in page.text
        assert not page.panel.passed
    assert "✗ Not yet" in Page(oh.exercise("11a", lambda view: -1)).text


@pytest.mark.parametrize(
    ("make", "given", "step"),
    [
        (oh.exercise, "1a", "exercise 1a"),
        (oh.exercise, "4d", "exercise 4d"),
        (oh.exercise, "11a", "exercise 11a"),
        (oh.drill, "hook", "drill hook"),
        (oh.stage, "draw trump", "stage draw-trump"),
        (oh.claim, 8, "claim 8"),
        (oh.worked_hand, 1, "hand 1"),
    ],
)
def test_the_panel_changes_but_what_a_notebook_stores_does_not(make, given, step):
    before = make(given)
    stored = before.stored()
    Progress().record(step)
    after = make(given)
    assert after.frame["html"] != before.frame["html"]
    assert (after.stored(), repr(after)) == (stored, repr(before))


def test_a_second_visit_changes_none_of_the_teacher_s_marks():
    room = oh.Classroom("class.sqlite")
    learner = learner_for(enrolled(room, "Sam"))

    def opened(name, *arguments):
        return Page(live(PanelCall(name, arguments, {}), learner))

    opened("exercise", "1c").click("8 of spades")
    solve(opened("puzzles", "bid it"))
    learner.progress.record("hand 1")
    before = room.coursework()
    assert room.lesson_tries() == 4
    opened("worked_hand", 1)
    opened("exercise", "1c").click("Try it again").click("ace of hearts")
    puzzles = opened("puzzles", "bid it").click("Previous").click("Try it again")
    puzzles.click(f"Bid {puzzles.panel.puzzle.lines[-1].move}")
    assert room.coursework() == before


def test_the_map_says_how_far_each_paper_has_got():
    page = Page(oh.course_map())
    assert "the course:" not in page.text
    Progress().keep_answers("before", [PaperAnswer("", "1", 2)] * 10)
    Progress().keep_answers("after", [PaperAnswer("", "1", 2)] * 3)
    assert "Before the course: ✓ done After the course: 3 of 10" in page.look().text
