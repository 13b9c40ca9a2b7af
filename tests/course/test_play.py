"""The lessons on the play: their rules of thumb, worked hands and positions, beside the adviser."""

import re

import nbformat
import pytest

import ohhell_lab as oh
from ohhell_lab.coach.advice import advice
from ohhell_lab.coach.ideas import Idea
from ohhell_lab.course import rules_of_thumb
from ohhell_lab.course.cases import names_round, trumps_unseen, who_is_void, who_needs_tricks
from ohhell_lab.course.exercises import EXERCISES
from ohhell_lab.course.hands import HANDS
from ohhell_lab.course.lessons import LESSONS
from ohhell_lab.storage.progress import Progress
from ohhell_lab.storage.shipped import NOTEBOOKS
from tests.panels.page import Page


def prose(lesson):
    cells = nbformat.read(NOTEBOOKS / LESSONS[lesson].file, 4).cells
    return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


@pytest.mark.parametrize("idea", list(Idea)[1:])
def test_every_idea_is_taught_under_its_own_name(idea):
    assert f"**{idea}**" in prose(idea.lesson).lower()


@pytest.mark.parametrize("leads", [False, True])
def test_the_picture_draws_and_describes_the_rules_that_the_bot_follows(leads):
    picture = oh.playing_picture(leads)
    drawn = " ".join(re.findall(r"<text[^>]*>(.*?)</text>", picture.svg()))
    for situation, square in rules_of_thumb.SQUARES.items():
        is_shown = leads or not situation.leading
        for sentence in (part for rule in square.rules for part in rule.words.split(". ")):
            assert (sentence in drawn) == (sentence in picture.description) == is_shown
        assert rules_of_thumb.first_rule(oh.position(square.example))[0] == square.usually.name


@pytest.mark.parametrize(
    ("held", "seat", "moves", "rule", "move"),
    [
        ("QS 4S AH KD 2C", 0, "", "Count your winners", "2"),
        ("QS KH 4H 8D 3D", 2, "0 0", "Listen", "2"),
        ("QS KH 4H 8D 3D", 2, "2 2", "Listen", "1"),
        ("QS KH 4H 2C", 0, "1 1 1 0", "Try a winner", "KH"),
        ("QS 4S", 0, "2 1 0 0", "Try a winner", "QS"),
        ("AS KH", 0, "2 1 0 0", "Draw trump", "AS"),
        ("QS KH", 0, "2 1 0 0", "Try a winner", "KH"),  # no sure trump
        ("AS KH 4H 2C", 0, "2 1 0 0", "Try a winner", "KH"),  # a trick can be spared
        ("AS 4S KH 2C", 0, "2 1 0 0", "Try a winner", "KH"),  # a trump for each trick
        ("QS 4S 9H 2C", 0, "1 1 1 0", "Spend a spare trump", "4S"),
        ("AS 9S 4S 2C", 0, "1 1 1 0", "Shed a trump", "9S"),
        ("AS QC 5C", 0, "1 0 0 0", "Get off lead", "5C"),
        ("KH TH 3C", 3, "1 1 1 1 9H 4H 7H", "Win", "KH"),
        ("AS 9S 4S", 3, "1 0 1 2 9H 7H 4H", "Win", "9S"),
        ("AS 4D", 3, "1 0 0 2 9H 7H 4H", "Win", "AS"),
        ("KH 3H 9D", 3, "1 1 1 1 AH 7H 4H", "Cannot win", "3H"),
        ("QS KH 8H 3H", 3, "1 1 0 1 9H 4H 7H", "No hurry", "8H"),
        ("QS KH 8H 3H", 3, "2 1 1 1 9H 4H 7H", "Win", "KH"),  # an over round
        ("QC KH 8H 3H", 3, "1 1 0 1 9H 4H 7H", "Win", "KH"),  # no trump
        ("QS KD 8D 3D", 3, "1 1 0 1 9H 4H 7H", "Win", "QS"),  # not following suit
        ("QS 4S 2H", 3, "0 0 0 2 9H 4H 7H 2H 9S 3C 7C", "Win", "QS"),  # needs them all
        ("AS KH 8H 3H", 3, "2 1 1 1 9H 4H 7H", "Duck", "8H"),
        ("KH JH 3C", 1, "1 0 1 0 9H", "Cannot lose", "JH"),
    ],
)
def test_each_rule_does_what_it_says(held, seat, moves, rule, move):
    view = oh.View.from_play(held, upcard="5S", seat=seat, moves=moves.split())
    assert rules_of_thumb.first_rule(view) == (rule, int(move) if move.isdigit() else oh.card(move))


@pytest.mark.parametrize("heard", [[0, 0], [2, 2]])
def test_lesson_7_s_example_is_one_that_the_rules_get_right(heard):
    view = oh.View.from_play("♠Q ♥K4 ♦83", upcard="3♠", seat=2, moves=heard)
    assert oh.advise(view, seed=9).best[oh.rules_of_thumb(view)]


@pytest.mark.slow
def test_the_rules_of_thumb_beat_club_by_half_a_point():
    played = oh.match(oh.rules_of_thumb, "club", [5, 6, 7], 400, seed=9, progress=False)
    assert played.edge - 2 * played.error > 0.5


@pytest.mark.parametrize(
    "rules",
    [
        oh.BROAD_STREET.replace(shape=[1, 4]),
        oh.Rules(shape=[1, 5], blind=True, lead_trump="broken", bidding="sealed"),
        oh.Rules(players=2, shape=[3, 4], trump="never"),
    ],
)
def test_the_rules_of_thumb_are_legal_at_any_table(rules):
    assert oh.simulate_games(rules, 20, play=oh.rules_of_thumb, seed=1).totals.any()


@pytest.mark.parametrize("name", [n for n, e in EXERCISES.items() if getattr(e, "view", None)])
def test_the_adviser_agrees_with_an_exercise(name):
    view = EXERCISES[name].view
    judged = oh.advise(view, goal="win" if view.totals else "points", seed=9)
    assert list(map(str, judged.query("best").index)) == [EXERCISES[name].answer]
    if view.totals:
        assert str(judged.points.idxmax()) != EXERCISES[name].answer


@pytest.mark.parametrize("hand", HANDS, ids=lambda hand: hand.title)
@pytest.mark.slow
def test_a_worked_hand_is_played_as_the_adviser_would(hand):
    end = hand.played
    result = "Made" if end.won[hand.seat] == end.bids[hand.seat] else "Missed"
    assert hand.notes[-1].startswith(f"{result}: {end.points[hand.seat]} points")
    assert len(hand.stops) >= 3
    asked = {page.moves for page in hand.pages if page.stop}
    for turn in (n for n, seat in enumerate(end.movers) if seat == hand.seat):
        judged, move = advice(hand.view(turn), deals=1_000, seed=9), end.moves[turn]
        assert judged.cost(move) <= (0 if turn in asked else 0.6), (turn, move)
        assert turn not in asked or max(judged.cost(o.move) for o in judged.options) > 0.5


@pytest.mark.parametrize("hand", HANDS, ids=lambda hand: hand.title)
def test_a_worked_hand_agrees_with_the_rules_of_thumb_or_says_why_not(hand):
    for page in (page for page in hand.pages if page.stop):
        view = hand.view(page.moves)
        differs = oh.rules_of_thumb(view) != hand.played.moves[page.moves]
        named = "the scale" if view.bidding else "the picture would"
        assert (named in page.stop.why.lower()) == differs, page.stop.why


def choose(page, move):
    return page.click(next(c for c in page.find("try") if c["data-value"] == str(move))).settle()


def test_a_worked_hand_asks_explains_and_is_remembered():
    page = Page(oh.worked_hand(3))
    stored = page.panel.stored()
    assert not [control for control in page.controls if control["label"] == "Next"]
    assert "so bid anything but 3" in choose(page, 3).text
    assert "✗ Not a bid of 1. It makes your bid" in choose(page, 1).text
    assert "Hint 1: You would like 3" in page.click("Hint").text
    assert "The answer is a bid of 4" in page.click("Show the answer").text
    assert "The idea: win cheaply" in choose(page.click("Next").click("Next"), "2♦").text
    assert "You need all four tricks" in page.click("Back").text
    assert "✓ Right: the 2♦" in page.click("Next").text
    choose(page.click("Next").click("Next"), "A♦")
    assert "As good. We go on with our own choice, the K♦." in page.text
    page.click("Next").click("Next")
    assert "as they were dealt" not in page.text
    assert not Progress().done()
    assert "as they were dealt" in page.click("Next").text
    assert (Progress().done(), page.panel.stored()) == ({"hand 3"}, stored)
    assert page.click("Play it again").find("try")
    with pytest.raises(oh.OhHellError, match=f"1 to {len(HANDS)}"):
        oh.worked_hand(len(HANDS) + 1)


def test_a_first_round_is_told_from_the_deal_and_names_no_idea():
    page = Page(oh.worked_hand(8))
    assert "deals three cards each" in page.text
    assert "deals three cards each" in page.panel.picture().svg()
    assert not page.find("try")
    assert "✓ Right: a bid of 1" in choose(page.click("Next"), 1).text
    assert "The idea" not in page.text
    assert "1 is barred" in page.click("Next").text
    assert page.panel.hand.played.rewind(page.panel.page.moves).view().barred == 1
    assert "Ada bids 0" in page.click("Next").text


def test_the_counting_drills_count_rightly():
    view = HANDS[6].view(16)
    assert names_round(view) == ["Cy", "You", "Ada", "Bo"]
    assert trumps_unseen(view).answer == "7"
    assert who_is_void(view).answer == "Ada has no spades, Bo has no diamonds"
    assert who_needs_tricks(view).answer == "Bo"
