"""In a notebook a panel is an ordinary ipywidget. No browser is needed for any of this."""

from pathlib import Path

import ipywidgets as w
import pytest
import traitlets
from IPython.core.interactiveshell import InteractiveShell

import ohhell_lab as oh
from tests.panels.page import Page


def heard_from(widget, name):
    heard = []
    widget.observe(lambda change: heard.append(change.new), name)
    return heard


def test_the_table_is_played_from_python_and_observed():
    table = oh.play(oh.Rules(shape=[2, 1]), seed=1)
    games = heard_from(table, "game")
    table.move(0)
    assert (games, table.game.round.turn, table.game.round.bids[0]) == ([table.game], 0, 0)
    with pytest.raises(oh.IllegalMove):
        table.move(1)
    while not table.game.over:
        table.move(str(table.game.view().legal_moves()[0]))
    assert games[-1].over
    assert "Game over" in table.frame["html"]
    with pytest.raises(oh.IllegalMove, match="The game is over"):
        table.move(0)


def test_clicks_and_the_bots_moves_are_observed_too():
    page = Page(oh.play(seed=1))
    games = heard_from(page.panel, "game")
    page.click("Bid 0").click("Scores").settle()
    assert [len(game.round.moves) for game in games] == [1, 2, 3, 4]


def test_setting_the_game_sits_down_to_it():
    table, other = oh.play(), oh.Game.new(oh.Rules(players=6), seed=2)
    table.game = other
    assert (table.game, "Round 1 of" in table.frame["html"]) == (other, True)
    with pytest.raises(oh.OhHellError, match="Give a Game"):
        table.game = "night.json"
    assert table.game is other


def test_a_game_that_is_replaced_from_python_keeps_its_automatic_copy():
    table = oh.play(seed=1)
    table.move(1)
    table.game = oh.Game.new(seed=3)
    table.do("move", 0)
    copies = map(oh.load, Path("saved-games/.automatic").glob("*.json"))
    assert sorted(game.seed for game in copies) == [1, 3]


def test_the_odds_follow_the_settings_at_once():
    explorer = oh.odds_explorer()
    tables = heard_from(explorer, "odds")
    explorer.cards, explorer.trumps, explorer.play = 3, 1, "greedy"
    explorer.rules = rules = oh.CLASSIC.replace(players=5, hook=False)
    ours = explorer.odds
    fresh = oh.trick_odds(3, 20_000, trumps=1, rules=rules, play="greedy", seed=3)
    assert list(ours.columns) == list(fresh.columns)
    assert (abs(ours.chance - fresh.chance) <= 4 * (ours.error + fresh.error)).all()
    assert (len(tables), tables[-1].equals(ours), explorer.rules) == (4, True, rules)
    with pytest.raises(traitlets.TraitError, match="read-only"):
        explorer.odds = fresh


def test_a_link_works_both_ways():
    page, slider = Page(oh.odds_explorer()), w.IntSlider(7, 1, 10)
    w.link((slider, "value"), (page.panel, "cards"))
    assert "7 cards with 2 trumps" in page.read().text
    assert (page.fill(cards=4).panel.cards, slider.value) == (4, 4)
    trumps = heard_from(page.panel, "trumps")
    slider.value = 1
    assert (trumps, set(page.panel.odds.cards)) == ([1], {1})


def test_a_text_box_and_another_explorer_can_be_linked_to_a_hand():
    box, one, other = w.Text("AH kh"), oh.hand_explorer(), oh.hand_explorer(play="greedy")
    w.link((box, "value"), (one, "hand"))
    w.link((one, "hand"), (other, "hand"))
    assert (box.value, list(other.odds.index)) == ("AH kh", [0, 1, 2])
    Page(other).click("2 of clubs")
    assert oh.hand(box.value) == oh.hand("AH KH 2C")


def test_the_hand_s_odds_are_those_of_hand_odds():
    explorer = oh.hand_explorer()
    with explorer.hold_trait_notifications():
        explorer.hand, explorer.upcard = oh.hand("QH 9H 2C"), oh.card("3H")
        explorer.bids_before = (1, 0, 1)
    fresh = oh.hand_odds("QH 9H 2C", "3H", [1, 0, 1], seed=3)
    assert (list(explorer.odds.index), list(explorer.odds)) == ([0, 2, 3], list(fresh))
    assert (
        abs(explorer.odds.chance - fresh.chance) <= 4 * (explorer.odds.error + fresh.error)
    ).all()


def test_settings_that_do_not_fit_together_give_no_odds_until_they_do():
    explorer = oh.hand_explorer("AS KS", "3S", [])
    explorer.upcard = "AS"
    assert (explorer.odds, "appears 2 times" in explorer.frame["html"]) == (None, True)
    explorer.hand = "QS KS"
    assert explorer.odds.chance[2] == 1


@pytest.mark.parametrize(
    ("make", "name", "value"),
    [
        (oh.odds_explorer, "cards", 0),
        (oh.odds_explorer, "trumps", "two"),
        (oh.odds_explorer, "play", "nobody"),
        (oh.odds_explorer, "rules", 4),
        (oh.hand_explorer, "hand", "ZZ"),
        (oh.hand_explorer, "upcard", "1S"),
        (oh.hand_explorer, "bids_before", [-1]),
    ],
)
def test_a_bad_value_is_refused_and_changes_nothing(make, name, value):
    explorer = make()
    before, odds = getattr(explorer, name), explorer.odds
    with pytest.raises(oh.OhHellError):
        setattr(explorer, name, value)
    assert (getattr(explorer, name), explorer.odds.equals(odds)) == (before, True)


def test_the_pad_s_totals():
    page, label = Page(oh.score_pad(oh.ScorePad(["Ada", "Bo"]))), w.Label()
    w.dlink((page.panel, "totals"), (label, "value"), str)
    page.click("Bid 1").click("Bid 1").click("Won 1").click("Won 0")
    assert label.value == "{'Ada': 11, 'Bo': 0}"


def test_interact_makes_a_panel_for_each_setting():
    made = w.interactive(lambda cards=3: oh.odds_explorer(cards, 1), cards=(1, 10))
    made.children[0].value = 6
    assert set(made.result.odds.cards) == {6}


@pytest.mark.skipif(w.__version__.startswith("7."), reason="ipywidgets 7 displays its own boxes")
def test_a_panel_in_a_box_keeps_its_stored_picture():
    shell = InteractiveShell.instance()
    try:
        box = w.VBox([w.IntSlider(), w.HBox([oh.odds_explorer(), oh.play(seed=1)])])
        picture = shell.display_formatter.format(box)[0]["image/svg+xml"]
        assert all(words in picture for words in ("5 cards with 2 trumps", "Round 1 of"))
        assert "image/svg+xml" not in shell.display_formatter.format(w.VBox([w.IntSlider()]))[0]
    finally:
        InteractiveShell.clear_instance()
