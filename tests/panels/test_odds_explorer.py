from io import StringIO

import pandas as pd
import pytest

import ohhell_lab as oh
from ohhell_lab.odds.tricks import OddsCell
from tests.panels.page import Page


def test_it_opens_from_the_stored_counts_and_refines():
    page = Page(oh.odds_explorer())
    assert "5 cards with 2 trumps" in page.text
    assert "20,000 deals" in page.text
    assert "…" not in page.words
    assert "160,000 deals" in page.settle().text


def test_the_sliders_keep_each_other_possible():
    page = Page(oh.odds_explorer()).fill(cards=10, trumps=9)
    assert "10 cards with 9 trumps" in page.text
    assert "10 cards with 9 trumps" in page.fill(players=7).text
    assert "7 players, 2 decks" in page.text
    assert "13 cards with 0 trumps" in page.fill(players=4, cards=13).text
    assert "This hand can hold 0 trumps at most, not 9" in page.text
    assert "20 hands of 13 cards need 5 decks" in page.fill(players=20).text
    assert "1 card with 0 trumps" in page.click(page.find("cell")[0]).text


def test_a_new_move_drops_the_old_work():
    page = Page(oh.odds_explorer()).fill(seat=3, play="greedy")
    counts, old = page.panel.counts, OddsCell(5, 2, 3)
    assert counts.deals(old) == 9_604
    page.fill(seat=0).tick().tick()
    assert counts.deals(old) == 9_604
    assert counts.deals(OddsCell(1, 0, 0)) > 0


def test_house_rules_and_their_errors():
    page = Page(oh.odds_explorer()).click("House rules").fill(trump="never", shows=1)
    assert "5 cards with 0 trumps" in page.text
    assert "Chance of exactly 1" in page.text
    assert "'lots' is not a whole number" in page.fill(scoring="own", bonus="lots").text
    assert "whole number" not in page.fill(bonus=3).text


def test_the_download(monkeypatch):
    page, sent = Page(oh.odds_explorer()), []
    monkeypatch.setattr(page.panel, "send", sent.append)
    page.click("Download as CSV")
    odds = pd.read_csv(StringIO(sent[0]["content"]))
    assert odds.groupby(["cards", "trumps"]).chance.sum().tolist() == pytest.approx([1] * 65)
    assert (set(odds.play), set(odds.players), set(odds.hook)) == ({"club"}, {4}, {"on"})
    for _, square in odds.groupby(["cards", "trumps"]):
        assert square["mean"].iloc[0] == pytest.approx((square.tricks * square.chance).sum())


def test_a_learner_s_bot_can_be_explored():
    def lowest(view):
        return min(view.legal_moves())

    assert "played by lowest" in Page(oh.odds_explorer(play=lowest)).tick().text


@pytest.mark.parametrize(
    ("numbers", "words"),
    [
        ({"zero": 5}, "10 + bid (5 for a made zero), or 0"),
        ({"zero": 0}, "10 + bid (0 for a made zero), or 0"),
        ({"zero": 5, "zero_per_card": 1}, "10 + bid (5 + the hand size for a made zero), or 0"),
        ({"penalty": 1}, "10 + bid, or −1 a trick off"),
    ],
)
def test_the_csv_states_the_rules_and_is_marked_as_utf_8_for_excel(numbers, words):
    oh.save_rules("Café", oh.Rules(scoring=oh.Scoring(**numbers), bidding="sealed"))
    page = Page(oh.odds_explorer(rules="Café")).click("Download as CSV")
    content = page.sent[0]["content"]
    assert content.startswith("\ufeffcards,")
    row = pd.read_csv(StringIO(content)).iloc[0]
    assert (row.scoring, row.hook, row.rules) == (words, "off", "Café")
