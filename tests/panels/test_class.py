import re
from fractions import Fraction
from pathlib import Path

import pytest

import ohhell_lab as oh
from ohhell_lab.classroom.pupil import Pupil
from ohhell_lab.classroom.reading import merge_folders
from ohhell_lab.cli.copy import CourseCopy
from ohhell_lab.course.cells import PanelCall
from ohhell_lab.course.lessons import LESSONS
from ohhell_lab.course.worksheets import PLANS, worksheet
from ohhell_lab.panels.classroom.coursework import Marks
from ohhell_lab.panels.classroom.practice import learner_for
from ohhell_lab.panels.classroom.pupil import PupilPanel
from ohhell_lab.panels.classroom.teacher import TeacherPanel
from ohhell_lab.panels.lessons.live import live
from ohhell_lab.storage.progress import Progress
from tests.panels.page import Page
from tests.people import enrolled


@pytest.fixture
def teacher(tmp_path):
    return Page(TeacherPanel(oh.Classroom(tmp_path / "class.sqlite"), "http://laptop:8866"))


@pytest.fixture
def arrive(teacher):
    room = teacher.panel.room
    room.join(room.keys()[0], "<i>Sam</i>")
    return lambda: Page(PupilPanel(Pupil(room.path, 1)))


def play_out(page, frames=None):
    while page.settle().find("next") or page.find("move"):
        if frames is not None:
            frames.append((page.panel.answering.table.game.round, page.panel.frame))
        allowed = [c for c in page.find("move") if "aria-disabled" not in c]
        page.click((page.find("next") or allowed)[-1])
    return page


def test_a_poll_shows_nothing_until_it_is_revealed(teacher, arrive):
    pupil = arrive().click("Your hand")
    teacher.click("New poll").click("Deal me another hand")
    teacher.fill(hand="AS KS", upcard="3S", bids="").click("Start the poll")
    assert not pupil.look().find("page")
    assert "Earlier bids" not in pupil.text
    assert "You bid 0" in pupil.click("Bid 0").text
    assert [c["label"] for c in pupil.find("page")] == [
        "Class",
        "Table",
        "Drills",
        "Puzzles",
        "Practice",
        "Rating",
    ]
    assert "1 in so far" in teacher.look().click("1 pupil").text
    assert "bid 0" not in teacher.text
    teacher.click("No network?").fill(hands0=2, hands2=1).click("Count these hands")
    assert "0: 3, 1: 0, 2: 1" in teacher.click("Reveal the bids").panel.frame["html"]
    assert "Bid 2." not in teacher.text
    assert "Bid 2. The commonest mistake: 3 pupils bid 0" in teacher.click("Reveal the odds").text
    assert "<i>Sam</i> bid 0" in teacher.click("1 pupil").text
    assert "4 in so far" in teacher.click("Hide it again").text


def revealed(teacher, poll, hands):
    room = teacher.panel.room
    room.show_of_hands(activity := room.start(poll), hands)
    room.reveal(activity, 1)
    assert "Chance of making it" not in teacher.look().text
    return teacher.click("Reveal the odds").text


def test_a_poll_gives_a_bid_s_chance_both_ways(teacher):
    poll = oh.Poll.of("AS KH 9H", "3S", [1])
    text, odds = revealed(teacher, poll, {1: 3}), oh.advise(poll.view)
    usual, well = text.partition("As most people play it")[2].split("Played well")
    assert f"{odds.usual[1]:.0%} ±" in usual
    assert f"{odds.chance[1]:.0%} ±" in well
    assert "Exact" not in text


def test_a_one_card_poll_gives_the_exact_chance_beside_the_simulated_one(teacher):
    poll = oh.Poll.of("9S", "AS", [1])
    text = revealed(teacher, poll, {1: 3})
    simulated, exact = text.partition("Simulated if the others bid as people do")[2].split("Exact")
    assert f"{oh.advise(poll.view).chance[1]:.0%} ±" in simulated
    # The bidder holds one of 10 trumps, 6 of them lower. The other two must miss the 4 higher.
    assert f"paid them best 49.5% {6 / 10 * 45 / 49 * 44 / 48:.1%}" in exact


@pytest.mark.parametrize(
    "poll",
    [
        oh.Poll.of("9S", "AS", [1], oh.Rules(first_lead="highest-bidder")),
        oh.Poll.of("KS", "AS", [1, 1, 1, 1], oh.Rules(players=5)),
    ],
)
def test_a_poll_that_cannot_be_counted_is_only_simulated(teacher, poll):
    text = revealed(teacher, poll, {1: 3})
    assert "Simulated" in text
    assert "Exact" not in text


def test_a_bid_that_the_exact_count_favours_is_no_mistake(teacher, monkeypatch):
    monkeypatch.setattr(oh.Poll, "exact_chance", lambda _: Fraction(2, 5))
    text = revealed(teacher, oh.Poll.of("KS", "AS", []), {0: 3})
    assert "Bid 1 by the simulation, but 0 by the exact count." in text
    assert "mistake" not in text


def test_an_experiment_pools_screens_cards_and_hands(teacher, arrive):
    teacher.click("New experiment").fill(card="AS", turned="5S", each=3).click(
        "Start the experiment"
    )
    pupil = arrive().click("Deal on the screen").click("It lost").click("It won")
    assert "It has won 2 of your 3 deals. That is all" in pupil.text
    teacher.click("No network?").fill(wins=5, deals=7).click("Add them").fill(wins=0).click(
        "Add them"
    )
    assert "It has won 7 of 10 deals: 70.0%" in teacher.click("Take the last back").text
    assert "The exact chance is 100.00%" in teacher.click("Show the exact chance").text
    assert "won 2 of 3" in teacher.click("1 pupil").text
    teacher.click("Let pupils practise")
    assert "Wait for your teacher" in pupil.look().text
    teacher.click("New poll").click("Start the poll").fill(activity=1).click(
        "Put it on their screens"
    )
    assert "That is all" in pupil.look().text


def test_a_duplicate_shows_only_the_view_and_ranks_screens_and_codes_together(teacher, arrive):
    teacher.click("New duplicate").fill(number=5).click("Start the duplicate")
    pupil, frames = arrive(), []
    for action in ("undo", "hint", "new", "msg"):
        assert "cannot be done here" in pupil.send({"part": "class.board", "do": action}).text
    play_out(pupil.click("Bid 3").settle() and arrive(), frames)
    for played, frame in frames:
        hidden = [card for hand in played.hands[1:] for card in hand]
        if "Next round" not in frame["html"]:
            assert [c for c in hidden if re.search(rf"(?<!\d)({c}|{c.name})", str(frame))] == []
    alone = Page(oh.duplicate(5)).fill(nickname="Al: B").click("Start")
    alone.click("Bid 0").click("Not you?").click("Start")
    assert alone.panel.table.game.round.bids[0] == 0
    line = play_out(alone).panel.handed_in()
    stolen = line.replace("Al: B", "Cy")
    teacher.click("No network?").fill(codes=f"{line}\n\n{stolen}\n{line}").click(
        "Check these codes"
    )
    assert "is not Cy’s code" in teacher.text
    assert teacher.fields["codes"]["data-value"] == stolen
    assert "2 started, 2 finished" in teacher.text
    teacher.click("End it, and show the ranking").tick()
    assert all(name in teacher.text for name in ("· Al: B", "· <i>Sam</i>", "a club bot"))
    assert re.search(r"Deal 1, the bid\. Holding .* 1 of 2 bid 3, giving away", teacher.text)
    assert teacher.click("Download CSV").sent[0]["content"].count("duplicate") == 8


def test_practice_is_remembered_reported_and_writes_no_file(teacher, arrive, learners_folder):
    pupil = arrive().click("Drills")
    question = pupil.fill(kind="hook").panel.practice["Drills"].attempt.question
    pupil.click(next(c.label for c in question.choices if not c.right)).click(question.answer)
    best = pupil.click("Puzzles").settle().panel.practice["Puzzles"].puzzle.lines[0].move
    pupil.click(next(c for c in pupil.find("try") if c["data-value"] == str(best)))
    assert (
        "Drill: the barred bid 1 1 1 Puzzle: bid it 1 1 0"
        in teacher.click("Class code " + teacher.panel.code).click("1 pupil").text
    )
    assert "5 cards with 2 trumps" in pupil.click("Odds").text
    pupil.click("Table").settle().click("Bid 0")
    for part, action, value in (("Table.files", "save", ""), ("Table", "drawer", "files")):
        assert pupil.send({"part": part, "do": action, "value": value}).panel.problem
        assert "Save this game" not in pupil.text
    assert arrive().panel.practice["Table"].game == pupil.panel.practice["Table"].game
    assert list(Path.cwd().iterdir()) == []
    assert not learners_folder.exists()


def test_a_pupil_is_removed_only_at_the_second_asking(teacher, arrive):
    pupil = arrive()
    teacher.look().click("1 pupil").click("Remove <i>Sam</i>")
    assert teacher.panel.pupils
    assert "Nobody yet" in teacher.click("Really remove <i>Sam</i>").text
    assert "You are not in this class" in pupil.look().text


@pytest.mark.parametrize("plan", PLANS)
def test_a_worksheet_and_its_key_come_from_one_seed(plan):
    for seed in range(30):
        sheet = worksheet(plan, seed)
        assert sheet == worksheet(plan, seed) != worksheet(plan, seed + 1)
        for question in (*sheet.questions, *sheet.exit_quiz):
            labels = [choice.label for choice in question.choices]
            assert question.answer
            assert len(set(labels)) == len(labels)
    paper, key = (Page(oh.worksheet(plan, 29, key=key)).text for key in (False, True))
    for question in (*sheet.questions, *sheet.exit_quiz):
        assert question.prompt in paper
        assert question.explanation not in paper
        assert f"Answer: {question.answer}." in key


def test_the_worksheet_s_counting_agrees_with_the_exact_odds():
    two = oh.CLASSIC.replace(players=2)
    for seed in range(30):
        beaters, one_opponent = worksheet("probability", seed).questions[1:3]
        for question in (beaters, one_opponent):
            (upcard,), (card,) = (spread.cards for spread in question.spreads)
            safe = 50 * oh.one_card_odds(card, upcard, rules=two)
            assert question.answer == (str(50 - safe) if question is beaters else f"{safe}/50")


def test_polite_mode_leaves_no_hell_in_sight(monkeypatch, tmp_path, teacher, arrive):
    monkeypatch.setenv("OHHELL_POLITE", "1")
    pad = oh.ScorePad(["Ada", "Bo"])
    panels = [oh.play(), oh.crib(), oh.answer_key(), oh.real_deals(1), oh.score_pad(pad)]
    panels += [oh.worksheet(plan, 1, key=key) for plan in PLANS for key in (False, True)]
    seen = [str((p.frame, p._repr_mimebundle_())) for p in (*panels, arrive().panel)]
    seen += [panels[1].paper.file(), pad.to_svg()]
    course = CourseCopy(tmp_path / "course")
    course.update()
    notebooks = ((course.folder / name).read_text("utf-8") for name in course.names)
    seen += [
        re.sub(r"\]\(https:\S+?\)", "]", text) for text in notebooks
    ]  # a link's address is unseen
    assert [found for text in seen for found in re.findall(r"(?i).{20}\bhell\b", text)] == []
    assert "Oh Well table" in seen[0]
    assert course.changed() == []


def test_the_teacher_hears_of_first_tries_in_practice_and_no_progress_is_kept():
    room = oh.Classroom("class.sqlite")
    sam = enrolled(room, "Sam")
    page = Page(PupilPanel(sam)).click("Puzzles")
    best, *_, worst = page.panel.practice["Puzzles"].puzzle.lines
    page.click(f"Bid {worst.move}").click(f"Bid {best.move}").click("Drills")
    choices = page.panel.practice["Drills"].attempt.question.choices
    rights = [choice.right for choice in choices]
    for right in (False, True):
        page.click(page.find("pick")[rights.index(right)])
    assert sorted(room.tries()) == [("drill winner", "Sam", 1, 0), ("puzzle bid-it", "Sam", 1, 0)]
    assert not sam.folder.exists()


def test_a_pupil_s_practice_is_kept_and_the_teacher_sees_one_row_of_it():
    room = oh.Classroom("class.sqlite")
    sam = enrolled(room, "Sam")
    between_activities = Page(PupilPanel(sam, oh.Rules(players=3, peak=3))).click("Practice")
    in_a_lesson = Page(live(PanelCall("practice", (), {"cards": 3}), learner_for(sam)))
    panels = between_activities.panel.practice["Practice"], in_a_lesson.panel.panel
    for page, panel, line in zip((between_activities, in_a_lesson), panels, (0, -1), strict=True):
        page.fill(kind="bid").settle()
        page.click(f"Bid {panel.puzzle.lines[line].move}")
    assert [panel.puzzle.view.rules.players for panel in panels] == [3, 4]
    assert (room.tries(), room.coursework().tries) == ([("practice bid", "Sam", 2, 1)], {})
    assert "<td>1 of 2</td>" in Marks(room, LESSONS[8].checklist, with_answers=False).shown()
    assert len(Progress(sam.folder).practice().misses) == 1
    assert not Progress().path.exists()
    merge_folders(sam.folder, Path("earlier"))
    assert Progress("earlier").practice() == Progress(sam.folder).practice()
