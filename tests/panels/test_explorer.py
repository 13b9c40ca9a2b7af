"""What the explorers and the post-mortem share: the table and its house rules."""

import pytest

import ohhell_lab as oh
from tests.panels.page import Page

every_explorer = pytest.mark.parametrize(
    "explorer", [oh.hand_explorer, oh.odds_explorer, oh.post_mortem]
)


def table_of(page):
    return tuple(int(page.fields[name]["data-value"]) for name in ("players", "seat"))


@every_explorer
@pytest.mark.parametrize(
    ("players", "seat", "named", "players_after"),
    [
        (6, 4, "Classic", 6),  # there would be no such seat
        (6, 3, "Classic", 6),  # it would be the dealer's
        (3, 2, "Classic", 3),  # it would no longer be the dealer's
        (6, 1, "Classic", 4),
        (4, 2, "Broad Street", 9),
    ],
)
def test_named_rules_never_move_your_seat(explorer, players, seat, named, players_after):
    page = Page(explorer()).click("House rules").fill(players=players, seat=seat, hook="off")
    assert table_of(page.click(named)) == (players_after, seat)
    assert page.panel.rules.hook is True
    assert ("so that you keep your seat" in page.text) == (players_after == players)


@every_explorer
def test_house_rules_are_saved_and_then_called_by_their_name(explorer):
    page = Page(explorer()).click("House rules")
    assert "House rules: Classic." in page.text
    assert "House rules: Classic, with changes." in page.fill(players=5, scoring="harsh").text
    assert "House rules: Friday." in page.fill(rules_name="Friday").click("Save the rules").text
    assert page.panel.rules == oh.CLASSIC.replace(players=5, scoring="harsh")
    assert "House rules: Friday, with changes." in page.fill(hook="off").text
    again = Page(explorer(rules="friday"))
    assert "House rules: Friday." in again.text
    assert again.panel.rules == oh.CLASSIC.replace(players=5, scoring="harsh")
    assert "House rules: your own." in Page(explorer(rules=oh.Rules(hook=3))).text


def test_a_damaged_file_of_rules_does_not_hide_the_others():
    oh.save_rules("Broken", oh.Rules(peak=3)).write_text("{")
    oh.save_rules("Friday", oh.Rules(peak=4))
    assert "House rules: Friday." in Page(oh.odds_explorer(rules="Friday")).text


@pytest.mark.parametrize(
    ("rules", "players", "decks"),
    [(oh.CLASSIC, 8, "1 deck"), (oh.CLASSIC, 11, "2 decks"), (oh.BROAD_STREET, 8, "2 decks")],
)
def test_the_explorers_agree_on_the_decks_for_five_cards(rules, players, decks):
    for explorer in (oh.hand_explorer, oh.odds_explorer):
        page = Page(explorer(rules=rules)).fill(players=players)
        assert f"{players} players, {decks}," in page.text


@pytest.mark.parametrize(("shape", "sizes"), [("down", (6, 5, 4, 3, 2, 1)), ([7, 2], (6, 2))])
def test_a_game_keeps_its_shape_when_its_largest_hand_gives_way_to_the_deck(shape, sizes):
    page = Page(oh.odds_explorer(rules=oh.Rules(shape=shape))).fill(players=8)
    assert page.panel.rules.sizes == sizes
