"""The stages: their cases beside the coach, and their panel."""

from statistics import mean

import pytest

import ohhell_lab as oh
from ohhell_lab.course.dice import Dice
from ohhell_lab.course.lessons import LESSONS
from ohhell_lab.course.plain_values import PanelCall
from ohhell_lab.course.stages import STAGES
from ohhell_lab.odds.judgement import Judgement
from ohhell_lab.panels.lessons.learner import Learner
from ohhell_lab.panels.lessons.live import live
from ohhell_lab.storage.progress import Progress
from tests.panels.page import Page
from tools.bench.stages import OPPONENTS, margins


@pytest.mark.parametrize("name", STAGES)
def test_cases_are_fresh_and_small_and_explain_every_wrong_card(name):
    stage, rng = STAGES[name], Dice(1)
    assert sum(name in lesson.stages for lesson in LESSONS) == 1
    assert len(stage.patterns) == 3
    for pattern in stage.patterns:
        cases = [pattern.case(rng, stage) for _ in range(100)]
        assert len({case.view for case in cases}) > 50
        for case in cases:
            legal = list(map(str, case.view.legal_moves()))
            assert case.answer in legal
            assert 2 <= len(legal) <= len(case.view.hand) <= 4
            assert all(choice.right != bool(choice.why) for choice in case.choices)


@pytest.mark.parametrize("name", sorted(STAGES.keys() - {"win-cheaply"}))
def test_a_stage_that_teaches_the_picture_agrees_with_it(name):
    stage, rng = STAGES[name], Dice(2)
    for case in (pattern.case(rng, stage) for pattern in stage.patterns * 50):
        assert str(oh.rules_of_thumb(case.view)) == case.answer


@pytest.mark.parametrize("play", OPPONENTS)
@pytest.mark.parametrize("name", STAGES)
@pytest.mark.slow
def test_the_coach_agrees_with_every_case(name, play):
    found = margins(STAGES[name], play, each=25)
    assert min(found) >= (0.5 if play == "people" else 0)
    assert mean(found) > 2


@pytest.mark.parametrize("name", STAGES)
@pytest.mark.slow
def test_the_right_card_usually_makes_the_bid(name):
    stage, rng = STAGES[name], Dice(3)
    for pattern in stage.patterns:
        cases = [pattern.case(rng, stage) for _ in range(10)]
        judged = [(Judgement(case.view, "people", seed=9).run(400), case.answer) for case in cases]
        assert mean(each.figures[oh.card(answer)].chance for each, answer in judged) > 0.5


def pick(page, right=True):
    question = page.panel.attempt.question
    legal = list(map(str, question.view.legal_moves()))
    n = next(n for n, c in enumerate(question.choices) if c.right == right and c.label in legal)
    return page.click(page.find("pick")[n])


def test_three_cases_right_at_the_first_try_pass_a_stage():
    page = Page(oh.stage("Shed the danger card"))
    stored, first = page.panel.stored(), page.panel.attempt.question
    assert "✗ Not yet. That loses, but so would the" in pick(page, right=False).text
    assert "0 of 3" in pick(page).text
    assert page.click("Try another like it").panel.attempt.question != first
    assert "0 of 3" in page.click("Hint").click("Show the answer").text
    assert "1 of 3" in pick(page.click("Try another like it").click("Hint")).text
    assert "2 of 3" in pick(page.click("Next case")).text
    assert not Progress().done()
    assert "✓ passed · 3 of 3" in pick(page.click("Next case")).text
    assert Progress().done() == {"stage shed-the-danger-card"}
    assert "✓ passed · 0 of 3" in page.click("Play it again").text

    next_day = Page(oh.stage("shed the danger card"))
    assert "You have passed this stage" in next_day.text
    assert next_day.panel.stored() == stored


def test_a_served_stage_is_kept_for_its_learner_and_their_teacher_hears(tmp_path):
    heard = []
    learner = Learner(tmp_path / "kim", heard.append)
    page = Page(live(PanelCall("stage", ("win cheaply",), {"seed": 3}), learner))
    pick(pick(pick(page).click("Next case")).click("Next case"))
    assert [each.outcome for each in heard] == ["right", "right", "right", "done"]
    assert {each.step for each in heard} == {"stage win-cheaply"}
    assert LESSONS[14].checklist.steps(learner.progress.done())["Stage: Win cheaply"]
    assert not Progress().done()


def test_an_unknown_stage_is_refused_by_name():
    with pytest.raises(oh.OhHellError, match=r"one of take-it-while-it-is-safe.*not 'squeeze'"):
        oh.stage("squeeze")
