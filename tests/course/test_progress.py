import re
import shutil
from pathlib import Path

import pytest

import ohhell_lab as oh
from ohhell_lab.course.drills import DRILLS
from ohhell_lab.course.lessons import LABELS, LESSONS
from ohhell_lab.panels.lessons import course_map
from ohhell_lab.storage.progress import NAME, PaperAnswer, Progress
from tests.panels.page import Page

SAVED = Path(__file__).parent.parent / "saved"
ONE, TWO, OTHER = PaperAnswer("a", "1", 0), PaperAnswer("b", "A♠", 1.5), PaperAnswer("a", "0", 2)


def test_what_counts_as_done():
    Page(oh.exercise("1a")).click("ace of spades")  # a guess, though wrong
    Page(oh.exercise("1c")).click("ace of hearts").click("8 of spades")
    Page(oh.exercise("1d")).click("Hint").click("Hint").click("Show the answer")
    Page(oh.exercise("4d")).fill(number="57%").click("Check")
    Page(oh.claim(8)).click("True").settle()
    oh.exercise("5d", lambda chance, deals: (chance * (1 - chance) / deals) ** 0.5)
    oh.exercise("5b", lambda card: True)
    drill = Page(oh.drill("hook"))
    for _ in range(5):
        assert "drill hook" not in Progress().done()
        drill.click(drill.panel.attempt.question.answer).click("Deal another")
    done = {"exercise 1a", "exercise 1c", "claim 8", "exercise 5d", "drill hook"}
    assert Progress().done() == done


def test_the_map_shows_it_but_never_stores_it():
    page = Page(oh.course_map())
    blank = page.panel.stored()
    assert "What is this game? 0 of 1 · go here next" in page.text
    Page(oh.exercise("0a")).click("They are level")
    Page(oh.exercise("1a")).click("ace of spades")
    page.look()
    assert "What is this game? ✓ Finished" in page.text
    assert "1 of 8 · go here next" in page.text
    assert "Still to do: Question 2 · Question 3 · Question 4 · and 4 more" in page.text
    assert oh.course_map().stored() == blank
    assert "Finished" in page.click("Start a new record").click("No, keep it").text


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"\xff\x00{",
        b'{"format": "ohhell-progress", "version": 1, "done": "claim 1"}',
        b'{"format": "ohhell-progress", "version": 1, "done": [1]}',
        b'{"format": "ohhell-progress", "version": 2, "done": [], "tests": {"after": [1]}}',
        b'{"format": "ohhell-progress", "version": 3, "done": [], "tests": {}, "practice": {}}',
        b'{"format": "ohhell-progress", "version": 4, "done": []}',
    ],
)
def test_a_damaged_or_newer_file_stops_nothing_and_is_kept(content, learners_folder):
    learners_folder.mkdir()
    (learners_folder / NAME).write_bytes(content)
    page = Page(oh.exercise("1c")).click("8 of spades")
    assert "✓ Right" in page.text
    assert "could not be added to your progress" in page.text
    assert "Puzzle 1 ·" in Page(oh.puzzles()).text
    assert (learners_folder / NAME).read_bytes() == content
    chart = Page(oh.course_map())
    assert NAME in chart.text
    assert "old-1" in chart.click("Start a new record").click("Yes, start a new record").text
    assert (learners_folder / "ohhell-progress-old-1.json").read_bytes() == content
    page.click("Try it again").click("8 of spades")
    assert Progress().done() == {"exercise 1c"}


def test_a_folder_that_cannot_be_written_stops_nothing(learners_folder):
    learners_folder.write_text("a file, where the folder should be")
    assert "✓ Right" in Page(oh.exercise("1c")).click("8 of spades").text


def test_a_path_says_what_is_next_on_it():
    for step in ("exercise 0a", *(f"exercise 1{letter}" for letter in "abcdef")):
        Progress().record(step)
    page = Page(oh.course_map()).click("Learn probability")
    assert "12. Counting hands" in page.text
    assert "14. Leads" not in page.text
    assert "6 of 8 · go here next" in page.text


def test_a_drill_shows_its_goal_and_remembers_a_pass():
    page = Page(oh.drill("trumps"))
    assert "0 of 5 in a row" in page.text
    assert "a hint ends the run" in page.text
    for _ in range(5):
        page.fill(number=page.panel.attempt.question.answer).click("Check").click("Deal another")
        assert not page.fields["number"]["data-value"]
    assert "✓ passed · 0 in a row" in page.click("Hint").text
    assert "✓ passed" in Page(oh.drill("trumps")).text


@pytest.mark.parametrize(("version", "costs"), [(1, []), (2, [0, 1.25]), (3, [0, 1.25])])
def test_a_kept_file_still_opens_and_can_be_added_to(version, costs, tmp_path):
    shutil.copy(SAVED / f"progress-{version}.json", tmp_path / NAME)
    Progress(tmp_path).record("hand 1")
    assert Progress(tmp_path).done() == {"claim 8", "drill hook", "exercise 1a", "hand 1"}
    assert [answer.cost for answer in Progress(tmp_path).tests().get("before", [])] == costs
    practice = Progress(tmp_path).practice()
    assert (len(practice.answers), len(practice.misses)) == ((2, 1) if version == 3 else (0, 0))


def restore(content, name="backup.json"):
    page = Page(oh.course_map())
    return page.click(page.find("restore")[0], name, *([] if content is None else [content]))


def test_a_download_brings_back_what_the_browser_deleted(learners_folder):
    Progress().record("exercise 0a")
    Progress().keep_answers("before", [ONE, TWO])
    backup = course_map.CourseMap().on_download("")
    shutil.rmtree(learners_folder)
    Progress().record("exercise 1a")
    Progress().keep_answers("before", [ONE])
    Progress().keep_answers("after", [TWO])
    for news in ("1 new step.", "0 new steps."):
        page = restore(backup.content.encode(), backup.file_name)
        assert f"my-progress.json is restored, with {news}" in page.text
        assert "The course · 2 of" in page.text
        assert Progress().tests() == {"before": [ONE, TWO], "after": [TWO]}
    assert [path.name for path in learners_folder.iterdir()] == [NAME]


def test_a_backup_with_other_answers_replaces_none_and_is_kept(tmp_path, learners_folder):
    Progress(tmp_path).keep_answers("before", [ONE, TWO])
    Progress().keep_answers("before", [OTHER])
    backup = Progress(tmp_path).backup().encode()
    assert "kept in ohhell-progress-old-1.json" in restore(backup).text
    assert Progress().tests() == {"before": [OTHER, TWO]}
    assert (learners_folder / "ohhell-progress-old-1.json").read_bytes() == backup


def test_a_file_of_the_first_version_is_restored():
    assert "with 3 new steps" in restore((SAVED / "progress-1.json").read_bytes()).text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ((SAVED / "game-2.json").read_bytes(), "is not an ohhell-progress file"),
        ((SAVED / "progress-2.json").read_bytes()[:80], "is damaged"),
        (b'{"format": "ohhell-progress", "version": 1, "done": [1]}', "is damaged"),
        (b'{"format": "ohhell-progress", "version": 4}', "was saved by a newer"),
        (b"", "is damaged"),
        (None, "is too large"),
    ],
    ids=["a game", "cut short", "wrong steps", "newer", "empty", "too large"],
)
def test_a_wrong_file_is_refused_by_name_and_changes_nothing(content, cause):
    Progress().record("exercise 0a")
    before = Progress().path.read_bytes()
    assert f"backup.json {cause}" in restore(content).text
    assert Progress().path.read_bytes() == before


def test_only_the_site_warns(monkeypatch):
    assert "seven days" not in Page(oh.course_map()).text
    monkeypatch.setattr(course_map, "IN_A_BROWSER", True)
    assert "seven days" in Page(oh.course_map()).text


def test_a_learner_sees_running_numbers_and_titles():
    for lesson in LESSONS:
        labels = list(lesson.labels.values())
        assert len(set(labels)) == len(labels)
        assert not re.search(r"\d[a-z]|(?i:claim|hand) \d", " ".join(labels))
        on_its_page = [each for each in lesson.checklist.labels.values() if "Question" in each]
        assert on_its_page == [f"Question {n + 1}" for n in range(len(on_its_page))]
    assert oh.exercise("0a").title == "Question 1 (a guess)"
    assert oh.exercise("11a").title == "Python 1"
    assert oh.claim(8).title == "Table wisdom: one low card"
    assert all(oh.drill(kind).title == LABELS[f"drill {kind}"] for kind in DRILLS)


def test_a_player_can_finish_a_lesson_without_its_python():
    for step in LESSONS[6].checklist.labels:
        Progress().record(step)
    page = Page(oh.course_map())
    assert "Still to do: Python 1" in page.text
    assert "What is a hand worth? ✓ Finished" in page.click("Play well").text
