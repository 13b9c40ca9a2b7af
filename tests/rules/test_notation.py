import random

import pytest

import ohhell_lab as oh
from tests.tables import positions, random_rules

LINE = "hand A♠ 8♠ K♥; turned 3♠; seat 1; bids 1 2 0 1; plays Q♥ K♥"


def test_a_line_that_a_person_can_read_and_type():
    view = oh.View.from_play("AS 8S KH", upcard="3S", seat=1, moves=[1, 2, 0, 1, "QH", "KH"])
    assert view.text == LINE
    assert oh.position("Bids 1,2,0,1;seat: 1; hand as 8s kh;\nturned 3s; plays qh kh;") == view
    house = oh.position("hand AS; trump none; players 5; scoring harsh zero=5; trumps never")
    assert house.rules == oh.Rules(players=5, scoring=oh.Scoring(penalty=1, zero=5), trump=None)


def some_views(seed):
    rng, games = random.Random(seed), list(positions(random_rules(seed), seed))
    for game in [*rng.choices(games, k=4), games[1], games[-1]]:
        yield game.view(rng.randrange(game.rules.players))


@pytest.mark.parametrize("seed", range(60))
def test_any_position_comes_back_from_its_line(seed):
    for view in some_views(seed):
        again = oh.position(view.text)
        assert (again, again.totals, again.to_come) == (view, view.totals, view.to_come)
        assert "\n" not in view.text


@pytest.mark.parametrize("seed", range(30))
def test_any_damaged_line_is_read_or_refused(seed):
    rng = random.Random(seed)
    junk = [*"; ;-09=:♠ \0²<", "none", "table:", "hand", "players 99", "9" * 5_000, ""]
    for view in some_views(seed):
        for _ in range(8):
            at = rng.randrange(len(text := view.text))
            damaged = text[:at] + rng.choice(junk) + text[at + rng.randrange(4) :]
            try:
                read = oh.position(damaged)
            except oh.OhHellError:
                continue
            assert oh.position(read.text) == read


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hand AS KX; turned 3S", "piece 'hand AS KX': 'KX' is not a card"),
        ("hand AS; turned 3S; bids one", "piece 'bids one': 'one' is not a whole number"),
        ("hand AS; turned 3S; colour red", "piece 'colour red'"),
        ("hand AS; turned 3S; players 99", "piece 'players 99': The number of players"),
        ("hand AS; turned 3S; seat 7", "The seat must be"),
        ("hand AS; hand KS", "twice"),
        ("hand AS; turned", "nothing after"),
        ("hand AS; turned 3S; scoring table:abc", "cut short or damaged"),
        ("hand AS 2H; turned 3S; bids 0 0 0 0; plays KH", "do not hold the K♥"),
        ("turned 3S", "needs your cards"),
        (None, "one line"),
    ],
)
def test_bad_text_is_refused_by_the_piece(text, cause):
    with pytest.raises(oh.OhHellError, match=cause):
        oh.position(text)


@pytest.mark.parametrize("rules", [oh.CLASSIC, oh.Rules(trump="hearts")])
@pytest.mark.parametrize("trump", ["S", "D", None])
def test_a_trump_that_the_turned_card_does_not_give_is_written(rules, trump):
    view = oh.View.from_play("AS 2H", upcard="3D", trump=trump, rules=rules)
    assert oh.position(view.text) == view


def test_an_unknown_word_is_told_each_choice_once():
    with pytest.raises(oh.OhHellError, match="must be one of") as refusal:
        oh.position("hand AS; upcard 3S")
    choices = str(refusal.value).split("one of ")[1].split(", ")
    assert len(choices) == len(set(choices))
