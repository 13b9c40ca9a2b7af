import shutil
from collections import Counter
from datetime import date, timedelta
from pathlib import Path

import numpy as np
import pytest

import ohhell_lab as oh
from ohhell_lab.coach.reviews import Review
from ohhell_lab.course import finder
from ohhell_lab.course import practice as plan
from ohhell_lab.course.wanted import KINDS, Wanted, kind_at
from ohhell_lab.panels.lessons.practice import PracticePanel
from ohhell_lab.storage import practice_log
from ohhell_lab.storage.practice_log import Miss, PracticeAnswer, PracticeLog
from ohhell_lab.storage.progress import NAME, Progress
from tests.course.test_finder import HOUSES
from tests.course.test_puzzles import CLEAR, choose
from tests.panels.page import Page

DAY = date(2026, 3, 2)
SAVED = Path(__file__).parent.parent / "saved"
NO_LEAKS = plan.Weaknesses({}, {})


def opened(day=0, **asked):
    asked = {"cards": 3, "seed": 1} | asked
    return ready(Page(PracticePanel(**asked, today=lambda: DAY + timedelta(day))))


def ready(page):
    """Without waiting for the puzzle after this one."""
    while not page.panel.puzzle and page.panel.frame["pause"] is not None:
        page.tick()
    return page


def right(page):
    return choose(page, page.panel.puzzle.lines[0])


def wrong(page):
    return choose(page, page.panel.puzzle.lines[-1])


def log_of(*results, kind="bid"):
    return PracticeLog(0, tuple(PracticeAnswer(DAY, kind, result) for result in results))


def test_the_next_is_found_while_the_learner_thinks_and_nothing_is_written_till_they_answer():
    page = opened().settle()
    first, stored = page.panel.puzzle.view, page.panel.stored()
    assert not Progress().path.exists()
    assert "Today: 1 of 1 right" in right(page).text
    onward = page.control("Next puzzle")
    second = page.click(onward).panel.puzzle.view
    assert second != first
    assert page.click(onward).panel.puzzle.view == second  # a double tap skips none
    again = opened()
    assert (again.panel.puzzle.view, again.panel.stored()) == (second, stored)
    assert "Today: 1 of 1 right" in again.text
    assert Progress().done() == set()


def test_it_gets_harder_with_success_and_easier_with_failure():
    page, levels = opened(kind="bid"), []
    for answer in (*[right] * 6, wrong, wrong, right):
        levels.append(page.panel.puzzle.level)
        ready(right(answer(page)).click("Next puzzle"))
    assert levels == [*["easy"] * 3, *["medium"] * 3, "hard", "medium", "easy"]
    assert plan.level_reached(log_of(*["right"] * 2, *["helped"] * 9)) == "easy"
    assert plan.level_reached(log_of(*["right"] * 50, "missed", "missed")) == "medium"


def test_only_the_first_try_counts_and_help_is_no_success():
    page = right(wrong(wrong(opened())))
    right(ready(page.click("Next puzzle")).click("Hint"))
    ready(ready(page.click("Next puzzle")).click("Skip"))
    for _ in page.panel.puzzle.hints:
        page.click("Hint")
    right(page.click("Show the answer"))
    log = Progress().practice()
    assert [answer.result for answer in log.answers] == ["missed", "helped", "missed"]
    assert len(log.misses) == 2


def test_a_miss_comes_back_on_later_days_until_it_is_learned():
    page = opened()
    missed = page.panel.puzzle.view
    assert "1 missed puzzle will come back" in wrong(page).text
    assert opened().panel.puzzle.view != missed
    other_kind = next(kind for kind in KINDS if kind != kind_at(missed))
    for asked in ({"kind": other_kind}, {"cards": 2}, {"rules": oh.Rules(scoring="harsh")}):
        assert "missed this one" not in opened(1, **asked).text
    for day, answer in ((1, right), (4, wrong), (5, right), (8, right), (20, right), (41, right)):
        log = Progress().practice()
        assert day == 20 or not any(
            plan.due(log, Wanted.of(oh.CLASSIC), True, DAY + timedelta(day - 1))
        )
        page, twin = opened(day), opened(day)
        assert page.panel.puzzle.view == missed
        assert "you missed this one before" in page.text
        answer(page)
        answer(twin)  # twice in a day is no better than once
    assert Progress().practice().misses == ()


def kinds_chosen(log, weak, **asked):
    wanted = Wanted.of(oh.CLASSIC, **asked)
    rngs = map(np.random.default_rng, range(300))
    return Counter(plan.next_wanted(wanted, wanted.kinds, log, weak, rng).kind for rng in rngs)


def test_the_kind_follows_leaks_and_misses_unless_the_learner_chooses():
    leaky = plan.Weaknesses({"lead": 27, "bid": 3}, {})
    assert max(kinds_chosen(PracticeLog(), NO_LEAKS).values()) < 75
    by_leaks = kinds_chosen(PracticeLog(), leaky)
    assert by_leaks["lead"] > 200
    assert set(by_leaks) == set(KINDS)
    assert kinds_chosen(log_of(*["missed"] * 3, kind="trump"), NO_LEAKS)["trump"] > 180
    assert set(kinds_chosen(PracticeLog(), leaky, kind="follow")) == {"follow"}
    assert set(kinds_chosen(PracticeLog(), leaky, idea="draw trump")) == {None}


def finish_a_game(seed):
    table = oh.play(oh.CLASSIC.replace(shape=[1, 1, 1]), seed=seed)
    while not table.game.over:
        table.move(table.game.view().legal_moves()[-1])


def test_an_open_panel_follows_leaks_that_are_found_later():
    page = opened()
    finish_a_game(1)
    oh.leaks()
    labels = [ready(page.click("Skip").settle()).text for _ in range(3)]
    assert any("Bid · easy · one of your leaks" in label for label in labels)


def test_leaks_come_from_kept_reviews_and_no_game_is_reviewed(monkeypatch):
    finish_a_game(1)
    costs = oh.leaks().cost
    finish_a_game(2)
    monkeypatch.setattr(Review, "__init__", None)
    assert plan.weaknesses(None).by_kind == {"bid": costs["bid"]}
    assert "Bid · easy · one of your leaks" in opened().text


def test_choices_in_the_panel_are_obeyed_or_refused_with_their_cause(monkeypatch):
    page = ready(opened().fill(kind="lead", cards=2))
    assert (kind_at(page.panel.puzzle.view), page.panel.puzzle.view.cards) == ("lead", 2)
    assert "one card leaves no choice" in page.fill(cards=1).settle().text
    assert not page.find("try")
    page.fill(kind="bid").click("House rules").click("Broad Street")
    assert ready(page.click("Practise under these rules")).panel.puzzle.view.rules.players == 9
    assert "goes with “lead”" in page.fill(idea="draw trump").settle().text
    assert "one card leaves no choice" in page.fill(kind="any").settle().text
    with monkeypatch.context() as patch:
        patch.setattr(finder, "MOST_WORK", 1)
        assert "about “draw trump” with 2 cards was found" in page.fill(cards=2).settle().text
    assert ready(page.fill(idea="any")).find("try")


def test_work_that_ends_after_the_learner_has_chosen_again_is_dropped():
    page = opened(kind="bid").click("Skip")
    late = page.panel.screen.job()
    page.fill(kind="lead")
    page.panel.screen.finish(late, late.work)
    assert kind_at(ready(page.look()).panel.puzzle.view) == "lead"


@pytest.mark.parametrize("house", HOUSES)
@pytest.mark.parametrize("kind", ["bid", "follow"])
@pytest.mark.slow
def test_any_house_rules_can_be_practised_and_come_back(house, kind):
    rules, cards = HOUSES[house]
    asked = {"rules": rules, "kind": kind, "cards": cards if kind == "bid" else max(cards, 2)}
    page = opened(**asked)
    view = page.panel.puzzle.view
    assert "✗ Not" in wrong(page.click("Hint")).text
    assert f"If you {'bid' if view.bidding else 'play the'} {page.panel.tried.move} " in page.text
    assert "✓ Right" in right(page.click("Next trick")).text
    assert "{" not in page.text
    assert opened(1, **asked).panel.puzzle.view == view


def test_answers_that_could_not_be_kept_are_kept_once_the_file_is_mended(learners_folder):
    learners_folder.mkdir()
    (learners_folder / NAME).write_text("{")
    page = wrong(opened())
    assert "could not be added to your progress" in page.text
    assert (learners_folder / NAME).read_text() == "{"
    Progress().start_again()
    assert "could not" not in right(ready(right(page).click("Next puzzle"))).text
    assert [answer.result for answer in Progress().practice().answers] == ["missed", "right"]


def test_a_kept_file_brings_its_miss_back_and_a_spoilt_position_is_passed_over(learners_folder):
    learners_folder.mkdir()
    shutil.copy(SAVED / "progress-3.json", learners_folder / NAME)
    spoilt = PracticeLog(0, (), (Miss("hand ZZ", "bid", "", DAY - timedelta(9), 0),))
    Progress().change_practice(spoilt.merged)
    assert opened(1, cards=None).panel.puzzle.view == oh.position(CLEAR)


def test_a_backup_adds_its_practice_once(tmp_path):
    later = DAY + timedelta(1)
    ours = PracticeLog(
        1, (PracticeAnswer(later, "lead", "right"),), (Miss(CLEAR, "follow", "", later, 1),)
    )
    Progress().change_practice(ours.merged)
    for _ in range(2):
        Progress().restore("backup.json", (SAVED / "progress-3.json").read_bytes())
        log = Progress().practice()
        assert [answer.kind for answer in log.answers] == ["bid", "follow", "lead"]
        assert (log.dealt, log.misses) == (2, ours.misses)
    Progress(tmp_path).restore("backup.json", Progress().backup().encode())
    assert Progress(tmp_path).practice() == log


def test_the_file_stays_small():
    log = log_of(*["missed"] * 1_000, "right")
    assert (len(log.answers), log.answers[-1].result) == (practice_log.MOST_ANSWERS, "right")
