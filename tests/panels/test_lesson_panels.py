import re
from ast import literal_eval
from html import unescape

import nbformat
import pytest

import ohhell_lab as oh
from ohhell_lab.course.claims import CLAIMS
from ohhell_lab.course.exercises import EXERCISES
from ohhell_lab.course.hands import HANDS
from ohhell_lab.course.lessons import LABELS, LESSONS, MORE_HANDS
from ohhell_lab.course.stages import STAGES
from ohhell_lab.course.variants import CHANGES, Comparison
from ohhell_lab.storage.shipped import NOTEBOOKS
from tests.panels.page import Page


def test_the_one_card_explorer():
    page = Page(oh.one_card_explorer())
    assert "wins 43.04% of the time" in page.click("ace of hearts: 43").text
    assert "wins 13.59%" in page.fill(seat=1).text
    assert "wins 76.00%" in page.fill(seat=0, players=2).text
    assert "nobody holds it" in page.fill(upcard="A♠", players=4).click("ace of spades: up").text
    assert page.click("3 of spades: ★50").click("2 of spades: 47").panel.chosen == oh.card("2♠")


def test_dealing_closes_in_on_the_exact_chance():
    page = Page(oh.convergence(seed=1))
    for handful in ("1", "10", "100", "1,000", "10,000"):
        page.click(f"Deal {handful}")
    assert "of 11,111 deals" in page.text
    assert page.panel.wins.mean() == pytest.approx(0.4304, abs=0.02)
    assert page.panel.wins[-1] == all(card.suit != "♠" for card in page.panel.trick)
    assert "Nothing is dealt yet" in page.click("Start again").text
    with pytest.raises(oh.CardError):
        oh.convergence("5♠", "5♠")


def test_the_rules_explorer_tries_every_change():
    page = Page(oh.rules_explorer(play="club")).fill(cards=1)
    for change in CHANGES:
        assert f"{change} " in page.fill(change=change).settle().panel.announcement().replace(
            ":", ""
        )
    assert "Classic: 74." in page.fill(change="No hook").panel.announcement()
    assert "No hook: 87." in page.panel.announcement()
    assert "2,000 deals of 2 cards" in page.fill(play="strong", cards=2).settle().text


@pytest.mark.parametrize("change", CHANGES)
def test_a_comparison_changes_one_thing(change):
    def in_force(rules, cards):
        settings = {name: getattr(rules, name) for name in vars(oh.CLASSIC)}
        return settings | {"stated_decks": rules.decks_for(cards), "hook": rules.hooks(cards)}

    for cards in range(1, 11):
        tables = Comparison(change, cards, "club").tables.values()
        usual, changed = (in_force(rules, cards) for rules in tables)
        assert sum(usual[name] != changed[name] for name in usual) == 1


def test_the_rules_explorer_opens_where_it_is_asked_to_and_says_what_it_compares():
    page = Page(oh.rules_explorer("nine players", 5))
    assert "Four players: 6" in page.panel.announcement()
    assert "2,000 deals of 5 cards at each table, all played by strong bots" in page.text
    assert "both have them" not in page.text
    assert "needs 2 decks, so both have them" in page.fill(cards=6).settle().text
    assert "neither table has it" in page.fill(change="Sealed bids").settle().text
    assert "changes nothing unless" in page.fill(change="Blind one-card rounds").settle().text
    assert "pays 5 + 5 × bid, or 0." in page.fill(change="Fives scoring").settle().text
    assert "ignore the scoring" not in page.text
    assert "ignore the scoring" in page.fill(play="club").settle().text
    with pytest.raises(oh.OhHellError, match="The change must be one of no-hook, no-trump"):
        oh.rules_explorer("jokers")


def test_the_key_has_every_answer(tmp_path):
    oh.answer_key().save(tmp_path / "key.html")
    key = unescape((tmp_path / "key.html").read_text("utf-8"))
    assert all(e.answer in key and e.explanation in key for e in EXERCISES.values())
    assert all(claim.moral in key for claim in CLAIMS)
    assert "[4a]" in Page(oh.answer_key(4)).text
    assert "[5a]" not in Page(oh.answer_key(4)).text


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.file)
def test_the_key_follows_the_lesson_s_own_panels(lesson):
    titles = []
    for cell in nbformat.read(NOTEBOOKS / lesson.file, 4).cells:
        calls = r"oh\.(exercise|drill|stage|claim|worked_hand|puzzles)\(([^,)]+)"
        for name, given in re.findall(calls, cell.source if cell.cell_type == "code" else ""):
            (step,) = getattr(oh, name)(literal_eval(given)).to_do()
            titles.append(LABELS[step])
    titles += MORE_HANDS.get(lesson.number, {}).values()
    key = unescape(oh.answer_key(lesson.number).paper.body)
    assert re.findall(r'class="item"><p><b>(.*?)\. </b>', key) == titles


def test_the_key_has_the_answers_that_the_panels_take():
    key = Page(oh.answer_key()).text
    hand = Page(oh.worked_hand(1))
    bid = hand.panel.hand.played.bids[hand.panel.hand.seat]
    assert f"The bid: {bid}. {hand.panel.page.stop.why}" in key
    assert "✓ Right" in hand.click(f"Bid {bid}").text
    assert all(stop.why in key for each in HANDS for stop in each.stops.values())
    assert all(stage.why in key for stage in STAGES.values())
    puzzles = oh.puzzles("the lead")
    for number in range(len(puzzles.steps)):
        puzzle = puzzles.puzzle_at(number)
        view, move = puzzle.view, puzzle.lines[0].move
        assert f"With {view.hand}, and the {view.upcard} turned, play {move}." in key


def test_the_key_needs_no_notebooks(monkeypatch, tmp_path):
    whole = oh.answer_key(4).paper.body
    monkeypatch.setattr("ohhell_lab.course.lessons.NOTEBOOKS", tmp_path)
    assert sorted(oh.answer_key(4).paper.body) == sorted(whole)


def test_the_crib_prints_and_downloads():
    page, sent = Page(oh.crib()), []
    page.panel.send = sent.append
    page.click("Print").click("Download")
    assert sent[0]["content"] == sent[1]["content"]
    assert [each["file_name"] for each in sent] == ["", "oh-hell-crib.html"]
    assert "1 + ½ + ½ = 2, so bid 2" in sent[0]["content"]
