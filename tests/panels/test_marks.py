"""What pupils do on a lesson's page, and what their teacher's page then says of it."""

import csv
import io
import re
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import datetime
from html import unescape
from pathlib import Path

import pytest

import ohhell_lab as oh
from ohhell_lab.classroom import reading
from ohhell_lab.classroom.reading import Reading
from ohhell_lab.classroom.spreadsheet import as_spreadsheet
from ohhell_lab.classroom.tables import Tables
from ohhell_lab.course.cells import PanelCall
from ohhell_lab.course.drills import DRILLS, Drill
from ohhell_lab.course.lessons import LESSONS, THEME_STEPS, Checklist
from ohhell_lab.course.make_question import make_question
from ohhell_lab.course.marks import Mark, Outcome, Try
from ohhell_lab.panels.classroom.coursework import Marks
from ohhell_lab.panels.classroom.practice import learner_for
from ohhell_lab.panels.classroom.pupil import PupilPanel
from ohhell_lab.panels.classroom.teacher import TeacherPanel
from ohhell_lab.panels.lessons.live import live
from ohhell_lab.storage.progress import Progress
from tests.panels.page import Page
from tests.people import enrolled, full_disk

SAVED = Path(__file__).parent.parent / "saved"
FILE = "my-lessons/Aces.ipynb"
LEAD = "hand 10♠ 7♠ J♥; turned 2♠; seat 1; bids 1 2 0 2; plays K♦ 7♠ J♦ 9♦"
CHANCE = PanelCall("question", ("How often?", "43%"), {"hints": ["Under half."], "name": "a"})


def call(name, /, *arguments, **keywords):
    return PanelCall(name, arguments, keywords)


def signs(html):
    """Each row of the grid, by its heading."""
    table = re.search(r"oh-totalled.*?</table>", html)[0].replace("<small>", " ")
    rows = (re.findall(r"<t[hd].*?>(.*?)</t[hd]>", row) for row in table.split("<tr>"))
    cells = ([unescape(re.sub("<.*?>", "", cell)) for cell in row] for row in rows if row)
    return {first: rest for first, *rest in cells}


class Course:
    """A class with one lesson of the teacher's own, which has one panel."""

    def __init__(self, panel):
        self.room = oh.Classroom("class.sqlite")
        self.sam = enrolled(self.room, "Sam")
        self.set(panel)

    def set(self, panel):
        self.call = panel
        self.lesson = Checklist(FILE, "Aces")
        steps = getattr(self.page().panel.panel, "to_do", dict)()
        questions = {step: asked for step, asked in steps.items() if asked}
        self.lesson = Checklist(FILE, "Aces", dict.fromkeys(steps, "It"), questions)
        self.room.own_lessons = lambda: {FILE: self.lesson}

    def page(self, pupil=None):
        """Afresh, as after a restart."""
        learner = replace(learner_for(pupil or self.sam), lesson=self.lesson)
        return Page(live(self.call, learner)).settle()

    def rows(self):
        return list(csv.DictReader(io.StringIO(as_spreadsheet(self.room))))

    @property
    def mark(self):
        """Sam's, with which its spoken name, the total and the CSV must agree."""
        html = Marks(self.room, self.lesson, with_answers=False).shown()
        (cell,), (total,) = signs(html)["Sam"], signs(html)["Done"]
        (mark,) = (m for m in Mark if m.sign == re.sub(r" \d+ of \d+", "", cell))
        assert f'aria-label="{mark.words}' in html
        assert total == str(int("✓" in cell or "●" in cell))
        rows = [row for row in self.rows() if row["Kind"][8:] in self.lesson.labels]
        expected = [] if mark is Mark.UNTRIED else [(total, mark.words)]
        assert [(row["Count"], row["Result"]) for row in rows] == expected
        assert all(f"{r['Right first time']} of {r['Tried']}" in cell for r in rows if r["Tried"])
        return cell

    def board(self):
        self.room.reveal(self.room.start(Reading.of(FILE)), 1)
        return Page(TeacherPanel(self.room)).settle()


def typed(page, *answers):
    for answer in answers:
        page.fill(number=answer).click("Check")
    return page


def answer(page, right):
    """At a question with one card or button to pick, or at a puzzle."""
    panel = page.panel.panel
    if picks := page.find("pick"):
        return page.click(picks[[c.right for c in panel.attempt.question.choices].index(right)])
    return tap_move(page, next(line.move for line in panel.puzzle.lines if line.best == right))


def tap_move(page, move):
    (control,) = (c for c in page.find("try") if oh_move(c["data-value"]) == move)
    return page.click(control)


def oh_move(text):
    return int(text) if text.isdecimal() else oh.card(text)


def see_the_answer(page):
    while page.find("help"):
        page.click(page.find("help")[0])
    return page


ONE_QUESTION = {
    "ours": call("exercise", "1c"),
    "own": call("question", "Trump?", "Spades", choices=["Spades", "Clubs"], hints="Look."),
    "the coach's": call("question", "Lead?", position=LEAD),
    "own puzzle": call("puzzles", positions=[LEAD]),
}


@pytest.fixture(params=ONE_QUESTION.values(), ids=ONE_QUESTION)
def course(request):
    return Course(request.param)


def test_a_right_answer_stays_right_whatever_comes_after(course):
    assert course.mark == "–"
    page = answer(course.page(), True)
    assert course.mark == "✓"
    see_the_answer(answer(page.click("Try it again"), False))
    Progress(course.sam.folder).start_again()
    see_the_answer(answer(course.page(), False))
    assert course.mark == "✓"
    assert "None so far" in course.board().text


def test_a_wrong_answer_is_put_right_after_a_restart(course):
    answer(course.page(), False)
    assert course.mark == "✗"
    answer(course.page(), True)
    assert course.mark == "(✓)"


def test_a_hint_shows(course):
    course.page().click("Hint")
    assert course.mark == "…"
    answer(course.page(), True)
    assert course.mark == "✓ hint"


def test_an_answer_that_was_shown_never_earns_a_tick(course):
    page = see_the_answer(course.page())
    assert course.mark == "shown"
    answer(page.click("Try it again"), True)
    assert course.mark == "shown"
    Progress(course.sam.folder).path.unlink(missing_ok=True)
    answer(course.page(), True)
    assert course.mark == "shown"


def test_nor_does_one_that_was_shown_by_somebody_else_s_progress(course):
    Progress(course.sam.folder).record(*course.lesson.labels)
    answer(course.page().click("Try it again"), True)
    assert course.mark == "shown"


@pytest.mark.parametrize("newcomer_is_first", [False, True])
@pytest.mark.parametrize(("first", "mark"), [("show", "shown"), (True, "✓"), (False, "(✓)")])
def test_two_nicknames_are_marked_as_one_pupil_would_be(newcomer_is_first, first, mark):
    course = Course(ONE_QUESTION["ours"])
    newcomer = enrolled(course.room, "Sam")
    earlier, later = (newcomer, course.sam) if newcomer_is_first else (course.sam, newcomer)
    page = course.page(earlier)
    see_the_answer(page) if first == "show" else answer(page, first)
    answer(answer(course.page(later), False), True)
    course.room.give_back({newcomer.number: course.sam.number})
    assert course.mark == mark


def test_a_try_that_could_not_be_written_still_comes_first():
    course = Course(ONE_QUESTION["ours"])
    page = course.page()
    with full_disk():
        assert "not been told" in answer(page, False).text
    assert "not been told" not in answer(page, True).text
    assert course.mark == "(✓)"


@pytest.mark.parametrize("guess", [4, 13])
def test_a_guess_is_never_wrong(guess):
    course = Course(call("question", "How many?", 13, guess=True))
    typed(typed(course.page(), guess).click("Try it again"), 7)
    assert course.mark == "●"
    assert course.rows()[0]["Note"] == f"guessed: {guess}"
    said = f"None so far. What the class guessed It. How many? {guess} (1 pupil). The answer: 13"
    assert said in course.board().text


def test_a_claim_is_done_and_keeps_its_first_guess():
    course = Course(call("claim", 8))
    page = course.page()
    guess = page.find("guess")[0]
    page.click(guess).settle()
    again = course.page().click("Try it again")
    again.click(again.find("guess")[1]).settle()
    assert (course.mark, course.rows()[0]["Note"]) == ("●", f"guessed: {guess['label']}")


def test_a_drill_has_a_tally_until_it_is_passed_and_its_mistakes_are_told_by_kind():
    course = Course(call("drill", "winner", seed=1))
    page = answer(course.page(), False)
    mistake = page.panel.panel.attempt.mistake
    assert course.mark == "✗ 0 of 1"
    see_the_answer(answer(page, True).click("Deal another"))
    answer(page.click("Deal another"), True)
    assert course.mark == "… 1 of 3"
    for _ in range(4):
        answer(page.click("Deal another"), True)
    assert course.mark == "(✓) 5 of 7"
    answer(page.click("Deal another"), False)
    assert course.mark == "(✓) 5 of 7"
    assert f"It caught 1 pupil. {mistake} (1 pupil)." in course.board().text


@pytest.mark.parametrize("kind", DRILLS)
def test_each_drill_names_its_mistakes_in_a_few_ways(kind):
    drill, mistakes = Drill(kind, 1), set()
    for _ in range(20):
        asked = drill.attempt.question
        mistakes |= {c.mistake for c in asked.choices if asked.several or not c.right}
        drill.next()
    assert all(mistakes)
    assert 2 <= len(mistakes) <= 3


def test_a_stage_counts_its_cases_and_playing_it_again_changes_nothing():
    course = Course(call("stage", "win cheaply", seed=3))
    page = answer(answer(course.page(), True).click("Next case"), True)
    assert course.mark == "… 2 of 2"
    answer(page.click("Next case"), True)
    see_the_answer(page.click("Play it again"))
    assert course.mark == "✓ 3 of 3"


def test_a_stage_s_mistakes_are_not_passed_over():
    course = Course(call("stage", "win cheaply", seed=3))
    answer(course.page(), False)
    assert "It caught 1 pupil. Chose a" in course.board().text


def test_the_list_of_pupils_agrees_with_the_grid():
    course = Course(ONE_QUESTION["ours"])
    answer(course.page(), True)
    answer(see_the_answer(course.page(enrolled(course.room, "Kim"))).click("Try it again"), True)
    course.sam.tried("drill over-under", False)
    listed = course.board().click("2 pupils").text
    assert re.search("Sam 1 of 1 done.*Kim 0 of 1 done.*Drill: over or under 1 1 1", listed)


def test_a_theme_needs_three_puzzles_whose_answers_were_not_shown():
    course = Course(call("puzzles", "bid it"))
    see_the_answer(answer(course.page(), False))
    page = course.page()
    for _ in range(3):
        answer(page, True).click("Next puzzle")
    assert course.mark == "shown 2 of 3"
    answer(answer(page, True).click("Next puzzle"), False)
    assert course.mark == "(✓) 3 of 4"
    board = course.board().text
    assert (board.count("(1 pupil)"), "What do you bid?" in board) == (1, True)


def follow(page, at_the_first_stop=lambda page: page):
    panel, is_first = page.panel.panel, True
    while not page.find("restart"):
        if not page.find("try"):
            page.click("Next")
        elif is_first:
            at_the_first_stop(page)
            is_first = False
        else:
            tap_move(page, panel.hand.played.moves[panel.page.moves])
    return page


def slip(page):
    assert "✗ Not" in hurry(page).settle().text


def hurry(page):
    return tap_move(page, page.panel.panel.view.legal_moves()[-1])


@pytest.mark.parametrize(
    ("first", "mark"), [(id, "✓"), (slip, "(✓)"), (hurry, "(✓)"), (see_the_answer, "shown")]
)
def test_a_worked_hand_is_marked_by_its_stops(first, mark):
    course = Course(call("worked_hand", 1))
    page = follow(course.page(), first)
    stops = len(page.panel.panel.hand.stops)
    follow(page.click("Play it again"), see_the_answer)
    assert course.mark == f"{mark} {stops - (first is not id)} of {stops}"
    assert ("oh-felt" in course.board().panel.frame["html"]) == (first is slip)


def test_a_game_and_the_test_have_columns_once_they_are_begun():
    room = oh.Classroom("class.sqlite")
    lesson = LESSONS[0].checklist
    learner = replace(learner_for(enrolled(room, "Sam")), lesson=lesson)
    assert signs(Marks(room, lesson, False).shown())["Pupil"] == list(lesson.labels.values())
    table = live(call("play", oh.CLASSIC.replace(shape=[2]), speed="instant"), learner)
    while not table.game.over:
        table.move(table.game.view().legal_moves()[0])
    page = Page(live(call("self_test"), learner))
    for _ in range(10):
        page.click(next(each for each in page.find("answer") if "aria-disabled" not in each))
    best = sum(not each.cost for each in learner.progress.tests()["before"])
    grid = signs(Marks(room, lesson, True).shown())
    assert grid["Pupil"][-2:] == ["A whole game (extra)", "Test: before the course (extra)"]
    assert grid["Sam"][-2:] == ["●", f"● {best} of 10"]


def test_every_drill_and_theme_is_in_some_lesson_s_grid():
    columns = {step for lesson in LESSONS for step in lesson.checklist.columns}
    assert columns >= {*THEME_STEPS, *(f"drill {kind}" for kind in DRILLS)}


def test_between_activities_a_puzzle_has_one_first_try_and_an_answer_shown_is_a_wrong_one():
    room = oh.Classroom("class.sqlite")
    page = Page(PupilPanel(enrolled(room, "Sam"))).click("Puzzles")
    best, *_, worst = page.panel.practice["Puzzles"].puzzle.lines
    page.click(f"Bid {best.move}").click("Try it again").click(f"Bid {worst.move}")
    see_the_answer(page.click("Drills"))
    assert sorted(room.tries()) == [("drill winner", "Sam", 1, 0), ("puzzle bid-it", "Sam", 1, 1)]


def bid_at_the_first_puzzle(pupil, line):
    """Between activities, on a fresh page, as after a restart."""
    page = Page(PupilPanel(pupil)).click("Puzzles")
    page.click(f"Bid {page.panel.practice['Puzzles'].puzzle.lines[line].move}")


def test_nor_has_it_another_after_a_restart_or_under_a_second_nickname():
    room = oh.Classroom("class.sqlite")
    sam, second = enrolled(room, "Sam"), enrolled(room, "Sam")
    for pupil, line in ((second, -1), (second, 0), (sam, 0)):
        bid_at_the_first_puzzle(pupil, line)
    assert room.tries() == [("puzzle bid-it", "Sam", 1, 1), ("puzzle bid-it", "Sam 2", 1, 0)]
    room.give_back({second.number: sam.number})
    bid_at_the_first_puzzle(second, 0)
    assert room.tries() == [("puzzle bid-it", "Sam", 1, 0)]


@pytest.mark.parametrize(("line", "mark"), [(0, "… 1 of 1"), (-1, "… 0 of 1")])
def test_a_puzzle_that_was_missed_between_activities_is_not_right_first_time_later(line, mark):
    course = Course(call("puzzles", "bid it"))
    bid_at_the_first_puzzle(course.sam, line)
    assert course.mark == "–"
    answer(course.page(), True)
    assert course.mark == mark


def test_a_pupil_whose_progress_is_damaged_is_still_marked():
    course = Course(ONE_QUESTION["ours"])
    course.sam.folder.mkdir(parents=True)
    Progress(course.sam.folder).path.write_text("{")
    answer(course.page(), True)
    assert course.mark == "✓"


def test_the_teacher_s_page_reads_only_the_work_of_the_lesson_on_show(monkeypatch):
    course = Course(call("puzzles", "bid it"))
    answer(course.page(), True)
    course.sam.did(Try("exercise 1a", Outcome.DONE))
    read, coursework = [], reading.coursework

    def noting(*arguments):
        read.extend((work := coursework(*arguments)).tries)
        return work

    monkeypatch.setattr(reading, "coursework", noting)
    assert "Sam 0 of 1 done" in course.board().click("1 pupil").text
    assert "3 bid-it puzzles" in read
    assert "exercise 1a" not in read


@pytest.mark.parametrize(
    ("right", "more", "spellings"),
    [
        ("43%", {}, ["50%", "50", "0.5", "1/2", "50 %", "0,5", ".50", "2/4"]),
        ("43%", {}, ["1/3", "2/6"]),
        ("43%", {"slips": {"25%": "No."}}, ["25%", "0.25", "1/4", "25"]),
        (0.43, {}, ["0.5", "50%", "1/2", "0,50"]),
        ("10/21", {}, ["1/2", "0.5", "50%"]),
        (12, {}, ["1000", "1,000", "1 000", "1000.0", "+1000", "1000%"]),
        (12, {}, ["-3.5", "−3,5", "-7/2"]),
        ("A♠", {"choices": ["A♠", "10♥"]}, ["10♥", "10H", "th"]),
        ("Yes", {"choices": ["Yes", "No"]}, ["No", "no", "NO"]),
        (["A♠"], {"choices": ["A♠", "2♥", "3♥"]}, ["2♥, 3♥", "3H, 2H"]),
    ],
)
def test_answers_of_one_value_are_written_one_way(right, more, spellings):
    question = make_question("What?", right, **more)
    assert set(map(question.one_way, spellings)) == {spellings[0]}


def test_a_chance_needs_no_per_cent_sign_however_the_teacher_wrote_its_answer():
    course = Course(call("question", "What is the chance?", 10 / 48, slips={10: "Out of 48."}))
    typed(course.page(), "50%", "50", "0.5", "10", "21")
    assert (course.mark, course.rows()[0]["Note"]) == ("(✓)", "wrong: 1/2; 10")
    assert make_question("How many tricks, on average?", 0.5).one_way("50") == "50"


def test_one_value_is_one_wrong_answer_for_a_pupil_and_for_the_class():
    course = Course(CHANCE)
    typed(course.page(), *(f"{n}/{2 * n}" for n in range(1, 12)), "50%", "50", "0.5", "60")
    typed(course.page(enrolled(course.room, "Kim")), "0,5")
    assert [row["Note"] for row in course.rows()] == ["wrong: 50%", "wrong: 50%; 60%"]
    assert "50% (2 pupils). 60% (1 pupil). The answer: 43%" in course.board().text


def test_and_so_it_is_in_a_class_of_the_released_version():
    with closing(sqlite3.connect(shutil.copy(SAVED / "class-2.sqlite", "class.sqlite"))) as older:
        given = [(1, "50%"), (1, "50"), (2, "0.5")]
        older.executemany("INSERT INTO wrong_answers VALUES (?, 'question Aces: a', ?)", given)
        older.commit()
    assert "50% (2 pupils). The answer: 43%" in Course(CHANCE).board().text


def test_an_answer_is_right_once_the_teacher_has_corrected_the_question():
    course = Course(CHANCE)
    typed(course.page(), "0.5")
    course.set(call("question", "How often?", "50%", name="a"))
    assert course.mark == "✓"


@pytest.mark.parametrize(
    ("panel", "drawn"),
    [
        (ONE_QUESTION["ours"], "8 of spades"),
        (ONE_QUESTION["the coach's"], "jack of hearts"),
        (ONE_QUESTION["own puzzle"], "jack of hearts"),
        (call("question", "Lead?", "JH", position=LEAD), "oh-felt"),
        (call("question", "Wins?", True, cards={"Led": "QD"}), "queen of diamonds"),
    ],
)
def test_wrong_answers_are_shown_with_their_cards_once_they_are_revealed(panel, drawn):
    course = Course(panel)
    answer(course.page(), False)
    board = course.board()
    assert drawn in board.panel.frame["html"]
    assert ("The answer:" in board.text, LEAD in board.text) == (True, False)
    assert "The answer" not in board.click("Hide it again").text


def listed(panel):
    menu = re.search(r'<select name="activity".*?</select>', panel.shown())[0]
    return re.findall("<option.*?>(.*?)</option>", menu)


def test_activities_have_titles_and_dates_and_older_ones_no_date():
    room = oh.Classroom(shutil.copy(SAVED / "class-2.sqlite", "class.sqlite"))
    before = datetime.now().astimezone().replace(microsecond=0)
    titles = {
        "Experiment: A♥ led, 5♠ turned": oh.Experiment.of(),
        "Duplicate: deal number 2026": oh.Duplicate.numbered(2026),
        "Tables: hands of 2, 3": Tables.dealt([2, 3]),
        "Your lesson: Aces": Reading.of(FILE),
        "Poll: A♠ 2♥, 3♦ turned, after 1 0": oh.Poll.of("AS 2H", "3D", [1, 0]),
    }
    started = [room.start(setup) for setup in titles.values()]
    assert before <= started[0].began <= datetime.now().astimezone()
    room.show_of_hands(started[-1], {1: 5})
    assert listed(TeacherPanel(room))[2:] == [
        "3. Lesson 1: Tricks and trump",
        *(
            f"{each.number}. {title} · {each.began.day} {each.began:%b %Y, %H:%M}"
            for title, each in zip(titles, started, strict=True)
        ),
    ]
    rows = {row["\ufeffActivity"]: row for row in csv.DictReader(io.StringIO(as_spreadsheet(room)))}
    assert (rows["1"]["Title"][:6], rows["1"]["Began"]) == ("Poll: ", "")
    assert rows["8"]["Title"] == list(titles)[-1]
    assert rows["8"]["Began"] == f"{started[-1].began:%Y-%m-%d %H:%M}"


def test_a_served_duplicate_s_number_stays_off_the_board_while_it_is_played():
    room = oh.Classroom("class.sqlite")
    duplicate = room.start(oh.Duplicate.numbered(654321))
    assert "654321" not in TeacherPanel(room, "http://127.0.0.1:1").shown()
    room.reveal(duplicate, 1)
    assert "deal number 654321" in listed(TeacherPanel(room, "http://127.0.0.1:1"))[0]
