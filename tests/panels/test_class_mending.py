"""What a teacher and a class do when things do not go to plan."""

import re

import pytest

import ohhell_lab as oh
from ohhell_lab.classroom.codes import result_code
from ohhell_lab.panels.classroom.pupil import PupilPanel
from ohhell_lab.panels.classroom.teacher import TeacherPanel
from tests.panels.page import Page
from tests.panels.test_class import play_out
from tests.people import enrolled


@pytest.fixture
def room(tmp_path):
    return oh.Classroom(tmp_path / "class.sqlite")


@pytest.fixture
def present():
    return set()


@pytest.fixture
def teacher(room, present):
    return Page(TeacherPanel(room, "http://laptop:8866", present.copy))


@pytest.fixture
def join(room):
    return lambda name: Page(PupilPanel(enrolled(room, name)))


def pages(pupil):
    return [control["label"] for control in pupil.look().find("page")]


def test_a_pupil_neither_sees_nor_adds_to_the_teacher_s_saved_rules(join):
    oh.save_rules("Staff room", oh.CLASSIC)
    sam = join("Sam")
    for page in ("Table", "Odds", "Your hand"):
        text = sam.click(page).click("House rules").text
        assert "Broad Street" in text
        assert "Staff room" not in text
        assert "Save the rules" not in text


def test_explorers_give_away_nothing_that_is_held_back(teacher, join, room):
    teacher.click("New poll").click("Start the poll")
    sam = join("Sam").click("Bid 1")
    teacher.click("Reveal the bids")
    assert not {"Odds", "Your hand"} & set(pages(sam))
    teacher.click("Reveal the odds")
    explorer = sam.look().click("Your hand").panel.practice["Your hand"]
    assert oh.hand(explorer.hand) != room.activities()[0].setup.view.hand
    teacher.click("Hide it again")
    assert sam.look().panel.page == "Class"
    teacher.click("New experiment").click("Start the experiment")
    assert "Odds" not in pages(sam.look().click("It won"))
    teacher.click("Show the exact chance")
    assert "Odds" in pages(sam)


def test_a_new_activity_does_not_bring_back_known_cards(teacher, room):
    teacher.click("New duplicate").fill(number="123 456").click("Start the duplicate")
    assert teacher.click("New duplicate").fields["number"]["data-value"] == ""
    teacher.click("New poll").fill(position="hand AS 2H; turned 3D").click("Start the poll")
    teacher.click("New poll").fill(hand="KS").click("Start the poll")
    duplicate, _, poll = (activity.setup for activity in room.activities())
    assert (duplicate.number, poll.view.hand) == (123_456, oh.hand("KS"))


def test_a_pupil_is_told_their_place_in_the_class_and_none_among_the_bots(teacher, join, room):
    teacher.click("New duplicate").fill(number=5).click("Start the duplicate")
    sam, frames = join("Sam"), []
    play_out(sam, frames)
    seen = str([frame for _, frame in frames]) + str(sam.panel.frame)
    assert re.findall(r"wins? with|tie with|\b(?:1st|2nd|3rd|4th)\b", seen) == []
    teacher.click("End it, and show the ranking")
    assert "1st of 1 in the class" in sam.look().text
    (activity,) = room.activities()
    room.hand_in(activity, "Al", result_code(activity.setup, "Al", activity.setup.par))
    assert "2nd of 2 in the class" in sam.look().text


def test_any_slip_can_be_taken_back(teacher, join):
    teacher.click("New experiment").click("Start the experiment")
    sam = join("Sam").click("It lost").click("It won").click("I pressed the wrong one")
    assert "won 0 of your 1 deal." in sam.text
    assert not sam.click("Deal on the screen").find("take_back")
    teacher.look().click("1 pupil").click("Take back Sam’s last deal")
    assert "won 0 of your 1 deal." in sam.look().text
    teacher.click("No network?").fill(wins=9, deals=10).click("Add them")
    teacher.fill(wins=4).click("Add them").click("Take back 9 of 10")
    assert [control["label"] for control in teacher.find("strike")] == ["Take back 4 of 10"]
    assert "It has won 4 of 11 deals" in teacher.text
    teacher.click("New poll").click("Start the poll")
    sam.look().click("Bid 5")
    teacher.look().click("1 pupil").click("Take back Sam’s bid")
    assert "You bid 2" in sam.look().click("Bid 2").text


def test_each_refused_line_has_its_own_message(teacher):
    teacher.click("New duplicate").fill(number=2026).click("Start the duplicate")
    lines = "Al: 1Q02-G78Q-YZ\nSam 1q02 g78q yz\nBo"
    teacher.click("No network?").fill(codes=lines).click("Check these codes")
    refusals = re.findall(r'<p class="oh-problem">“(.*?)”', teacher.panel.frame["html"])
    assert refusals == ["Al: 1Q02-G78Q-YZ", "Bo"]
    assert "1 code checked and entered. 2 lines refused" in teacher.panel.frame["say"]


def test_a_duplicate_with_no_server_resumes_under_either_apostrophe(learners_folder):
    Page(oh.duplicate(5)).fill(nickname="O’Neil").click("Start").click("Bid 2")
    again = Page(oh.duplicate(5)).fill(nickname="O'Neil").click("Start")
    assert again.panel.table.game.round.bids[0] == 2


def test_results_with_real_cards_join_the_ranking(teacher, join):
    teacher.click("New duplicate").fill(number=2026).click("Start the duplicate")
    ada = join("Ada")
    teacher.click("No network?").fill(codes="Sam: 1Q02-G78Q-YZ").click("Check these codes")
    assert (
        "deal number 2026"
        in teacher.click("Real cards").click("Print the deals").sent[0]["content"]
    )
    teacher.fill(who0="Ada", bids0="1 2", won0="1 2", who1="Bo", bids1="0 1", won1="3 1")
    assert "add up to 4" in teacher.click("Enter this table").text
    assert "2 results entered" in teacher.fill(won1="2 1").click("Enter this table").text
    assert "Your result with real cards is in" in ada.look().text
    teacher.click("End it, and show the ranking")
    assert "2nd · Ada (real cards) 1/1 ✓ 2/2 ✓ … … 23" in teacher.text
    assert re.search("With West’s cards .* 1st · Bo .* 11", teacher.text)
    assert "West’s cards" not in teacher.click("No network?").click("Take back Bo, real cards").text


def test_the_teacher_s_rules_reach_polls_duplicates_and_practice(teacher, join, room):
    sam = join("Sam").click("Your hand")
    teacher.click("Rules: classic").click("Broad Street").fill(trump="rotation-no-trump")
    teacher.click("Use these rules in this class")
    ours = oh.BROAD_STREET.replace(trump="rotation-no-trump")
    assert room.rules == sam.look().panel.practice["Your hand"].rules == ours
    teacher.click("New poll").fill(trump="none").click("Start the poll")
    assert "House rules. 9 players. 2 decks." in sam.look().text
    teacher.click("New duplicate").click("Start the duplicate")
    assert "need the classic rules" in teacher.click("No network?").text
    teacher.click("New duplicate").fill(rules="classic").click("Start the duplicate")
    alone = Page(oh.teach(room.path)).click("New duplicate")
    assert "It uses the classic rules" in alone.text
    alone.click("Start the duplicate")
    poll, *duplicates = (activity.setup for activity in room.activities())
    assert (poll.view.rules, poll.view.trump) == (ours, None)
    assert [duplicate.rules for duplicate in duplicates] == [ours, oh.CLASSIC, oh.CLASSIC]


def test_one_press_gives_back_every_place_that_is_not_in_doubt(teacher, join, room, present):
    names = [f"Pupil {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWX"]
    for name in ("Here", "Wanted", *names):
        join(name)
    present.add(1)
    back = [join(n).click(f"Yes, I am {n}") for n in ("Here", "Wanted", "Wanted", *names)]
    assert "Were you here before?" not in join("Here").click("No, I am new").look().text
    teacher.look().click("Give these 24 their places back")
    assert "Here 2 → Here (Here is here already)" in teacher.text
    assert back[-1].look().text.endswith("You are Pupil X . Not you?")
    teacher.click("Leave Here 2 as a new pupil").click("Make Wanted 3 Wanted again")
    assert list(room.pupils().values()) == [
        "Here",
        "Wanted",
        *names,
        "Here 2",
        "Wanted 2",
        "Here 3",
    ]


def test_a_stray_of_any_name_is_mended_in_the_register(teacher, join, room):
    _, stray = join("Sam"), join("Sammy")
    teacher.look().click("2 pupils")
    assert "two different pupils" in teacher.click("Make them one").text
    assert "Sammy is now Sam" in teacher.fill(stray=2, place=1).click("Make them one").text
    assert stray.look().text.endswith("You are Sam . Not you?")
