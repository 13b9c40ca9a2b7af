from fractions import Fraction

import numpy as np
import pytest

import ohhell_lab as oh
from ohhell_lab.course.finder import shared_judging
from ohhell_lab.panels.lessons.own_question import question
from ohhell_lab.panels.screen import Screen
from ohhell_lab.storage.progress import Progress
from tests.panels.page import Page

LEAD = "hand 10♠ 7♠ J♥; turned 2♠; seat 1; bids 1 2 0 2; plays K♦ 7♠ J♦ 9♦"


def after_typing(typed, *arguments, **more):
    panel = oh.question("How much?", *arguments, **more)
    panel.do("again")  # it opens solved, once an earlier number has been right
    panel.do("enter", number=typed)
    assert not panel.problem
    return panel.attempt


def labels(*arguments, **more):
    return [choice.label for choice in oh.question(*arguments, **more).attempt.question.choices]


@pytest.mark.parametrize(
    ("answer", "within", "right", "wrong"),
    [
        (12, None, ["12", "12.0", "24/2"], ["12.004", "11"]),
        (np.int64(-10), None, ["−10"], ["10"]),
        (0, None, ["0", "0%"], ["0.001"]),
        (10 / 21, None, ["10/21", "0.48", "47.6%", "0,476"], ["0.47", "0.478", "0.6"]),
        (10 / 21, 0, ["10/21"], ["0.476"]),
        (12 / 51, None, ["4/17", "0.24", "23.53%"], ["12/52", "3/13"]),
        (0.25, None, ["13/52", "25%", "0.250"], ["13/51", "0.254"]),
        (1 - 1 / 52**2, None, ["0.99963", "2703/2704"], ["1"]),
        (0.5**0.5, None, ["0.71", "0.70710678"], ["0.7072"]),
        (3.5, None, ["3 1/2", "7/2"], ["31/2", "4"]),
        (Fraction(1, 3), None, ["0.33", "1/3"], ["0.34"]),
        (0.002, None, ["0.2%", "1/500"], ["0", "0.003"]),
        (1e-7, None, ["0.0000001"], ["0"]),
        ("43%", "1%", ["42", "44%", "0.43"], ["45", "0.41"]),
        ("0.5%", None, ["0.5", "0.005"], ["5"]),
        (43, 1, ["43%", "42"], ["0.43"]),
        (0.75, None, ["75%"], ["75"]),
        (1.1, 0.03, ["1.07", "1.13"], ["1.14"]),
        (2_598_960, None, ["2,598,960"], ["2598961"]),
    ],
)
def test_a_number_is_right_however_it_is_written(answer, within, right, wrong):
    passed = [typed for typed in right + wrong if after_typing(typed, answer, within=within).right]
    assert passed == right


def test_a_wrong_number_is_told_its_slip_or_which_way_to_go():
    assert after_typing("13", 12, slips={13: "One is up."}).feedback == "✗ Not yet. One is up."
    assert after_typing("2", 0.75).feedback == "✗ Not yet. The answer is lower."
    assert after_typing("12", 12, why="One is up.").feedback == "✓ Right. One is up."


def test_a_number_that_is_rounded_too_far_is_no_miss():
    panel = oh.question("How likely?", 1 / 13)
    panel.do("enter", number="8%")
    assert ("more decimal places" in panel.problem, panel.attempt.misses) == (True, 0)


def test_a_number_is_shown_as_it_would_be_written():
    given = [1 / 2, 4 / 52 * 3 / 51, 0.1 + 0.2, 2.0, 2**0.5, 0.0]
    assert labels("Which?", 0.5, choices=given) == ["0.5", "1/221", "0.3", "2", "1.414214", "0"]


def test_a_guess_at_a_number_has_one_try():
    attempt = after_typing("3", 12, guess=True)
    assert (attempt.done, attempt.right) == (True, False)
    assert "The answer is: 12" in attempt.feedback


def test_each_wrong_choice_has_its_reason_and_the_hints_come_before_the_answer():
    choices = {"Hearts": "That was led.", "spades": ""}
    page = Page(oh.question("Trump?", "Spades", choices=choices, hints="Look up.", why="Turned."))
    assert "That was led." in page.click("Hearts").text
    assert "Turned." not in page.click("Hint").text
    assert "✓ Right. Turned." in page.click("spades").text
    assert len(Progress().done()) == 1


def test_the_answer_s_place_among_the_wrong_choices_gives_nothing_away():
    wrong = {"this": "No.", "that": "No."}
    places = {labels(f"Question {n}?", "it", choices=wrong).index("it") for n in range(30)}
    assert places == {0, 1, 2}
    assert labels("Bid?", 2, choices={10: "No.", 0: "No."}) == ["0", "2", "10"]
    assert labels("Won?", "1 trick", choices={"2 tricks": "No.", "0 tricks": "No."})[1] == "1 trick"
    assert labels("Is it?", False) == ["True", "False"]


def test_several_answers_must_all_be_picked():
    page = Page(
        oh.question("Red?", ["Hearts", "Diamonds"], choices=["Hearts", "Clubs", "Diamonds"])
    )
    assert "There is another to pick" in page.click("Hearts").click("Check").text
    assert "✓ Right" in page.click("Diamonds").click("Check").text


def test_choices_that_are_the_cards_on_show_are_picked_by_card():
    panel = oh.question("Top?", "as", choices=["2h", "AS"], cards={"Hand": "A♠ 2♥"})
    assert (panel.attempt.question.by_card, panel.attempt.question.answer) == (True, "A♠")


def test_the_coach_answers_a_position_and_says_nothing_early():
    page = Page(oh.question("Which <first>?", position=LEAD, hints=["Mine {0}."], why="So there."))
    assert "Which <first>?" in page.text
    assert "So there" not in page.click("10 of spades").text
    assert "✗ Not the 10♠" in page.text
    assert "Hint 1: Mine {0}." in page.click("Hint").text
    page.click("jack of hearts")
    assert oh.advise(oh.position(LEAD)).index[0] == oh.card("J♥")
    assert "✓ Right: the J♥. You need one more trick" in page.text
    assert "So there." in page.text
    assert "✓ Right" not in page.click("Try it again").text


def test_a_position_with_no_best_move_says_so():
    page = Page(oh.question("Which?", position="hand AS KS; turned 2S; bids 2 0 0 1"))
    assert "no real choice" in page.text


def test_a_position_may_have_the_teacher_s_own_answer():
    assert after_typing("10", 10, position=oh.position(LEAD)).right
    following = "hand 9H 2H AS; turned 3D; seat 1; bids 0 0 0 0; plays 5H"
    panel = oh.question("Which?", "2H", position=following, choices={"9h": "It may win."})
    assert [(c.label, c.right, c.why[:11]) for c in panel.attempt.question.choices] == [
        ("A♠", False, "Hearts were"),
        ("9♥", False, "It may win."),
        ("2♥", True, ""),
    ]


def test_a_class_that_opens_one_position_at_once_shares_its_judging():
    shared_judging.cache_clear()
    alone = oh.question("Which?", position=LEAD).puzzle
    steps = shared_judging(alone.view).steps_done
    shared_judging.cache_clear()
    screens = [Screen(question("Which?", position=LEAD)) for _ in range(3)]
    while jobs := [(screen, job) for screen in screens[:2] if (job := screen.job())]:
        for screen, job in jobs:
            screen.finish(job, job.work)
    screens[2].step()
    assert shared_judging(alone.view).steps_done == steps
    for screen in screens:
        assert [line.points for line in screen.panel.puzzle.lines] == [
            n.points for n in alone.lines
        ]


def test_a_name_outlasts_a_rewording_and_belongs_to_its_notebook(monkeypatch):
    def step(prompt="How many?", answer=4, **more):
        return oh.question(prompt, answer, **more).step

    assert step(name="suits") == step("How many suits?", name="suits")
    assert step() == step(hints=["Count."], why="Four.")
    assert len({step(), step("How many suits?"), step(answer=5), step(cards={"A": "AS"})}) == 4
    here = step(name="suits")
    monkeypatch.setenv("JPY_SESSION_NAME", "my-lessons/Other.ipynb")
    assert step(name="suits") != here


@pytest.mark.parametrize(
    ("arguments", "more", "said"),
    [
        (["Why?"], {}, "Give the answer too"),
        ([" ", 1], {}, "The question is blank"),
        ([12, "How many?"], {}, "The question must be text"),
        (["Trump?", "Spades"], {}, "give choices="),
        (["How many?", float("inf")], {}, "must be a number"),
        (["Trump?", "Spade"], {"choices": ["Spades", "Hearts"]}, "not among the choices"),
        (["Trump?", "A"], {"choices": ["A", "a"]}, "are the same"),
        (["Trump?", "A"], {"choices": ["A"]}, "number of choices"),
        (["Trump?", "A"], {"choices": "AB"}, "Give choices="),
        (["Bid?", 1], {"choices": [0, 1], "within": 1}, "leave out choices="),
        (["Chance?", "43%"], {"within": 1}, 'write within="1%"'),
        (["Chance?", 1], {"within": -1}, "cannot be negative"),
        (["Chance?", 1], {"guess": True, "hints": ["Hm."]}, "no hints"),
        (["Lead?"], {"position": LEAD, "choices": {"J♥": ""}}, "When the coach answers"),
        (["Lead?", "AS"], {"position": LEAD}, "A♠ is not in the position"),
        (["Lead?"], {"position": "hand AS; turned 2S; seat 3"}, "no move to make"),
    ],
)
def test_a_mistake_in_a_question_is_named(arguments, more, said):
    with pytest.raises(oh.OhHellError, match=said):
        oh.question(*arguments, **more)
