import re
from functools import cache

import pytest

import ohhell_lab as oh
from ohhell_lab.course.exercises import EXERCISES
from ohhell_lab.course.variants import Comparison
from ohhell_lab.odds.intervals import Z95

NO_TRUMP = oh.Rules(trump="never")


@cache
def hands(text):
    return text.run("cases = {")


def held(name):
    return EXERCISES[name].spreads[-1].cards


def best_bid(hand, upcard, rules, play):
    odds = oh.hand_odds(hand, upcard, rules=rules, play=play, deals=300, seed=9, progress=False)
    return odds.points.idxmax()


def explored(change, cards):
    """What the rules explorer shows: each measure at the usual table, and at the changed one."""
    measures = Comparison(change, cards, "strong").measures()
    return {each.title: [figure.value for figure in each.figures.values()] for each in measures}


def check_the_questions_show_the_hands_that_are_measured(text):
    cases = hands(text).names["cases"]
    for name, case in (("10f", "classic"), ("10g", "five hearts"), ("10d", "ten cards")):
        assert held(name) == oh.hand(cases[case][0])
    shown = re.search(r'"(.*?)", None, seat=1, versus="(.*?)"', text.cell("hand_explorer"))
    assert shown.groups() == (cases["five hearts"][0], cases["three hearts"][0])
    text.says("on {} deals: the chances", hands(text).names["odds"].attrs["deals"], within=50)
    (chances,) = text.figures("the chances are within {} in 100")
    assert chances > 100 * Z95 * (0.25 / 1_000) ** 0.5
    squared = oh.Rules(scoring="squared")
    odds = oh.hand_odds(held("10f"), "9♠", rules=squared, deals=1_000, seed=1, progress=False)
    assert Z95 * odds.points_error[[3, 4]].max() < text.figures("the points within {}")[0]


def check_one_hand_under_three_scorings(text):
    table = hands(text).value
    points = table[["points for 3", "points for 4"]]
    text.says("| Classic | **{}** | {} |", *points.loc["classic"])
    text.says("| Harsh | **{}** | {} |", *points.loc["harsh"])
    text.says("| Squared | {} | **{}** |", *points.loc["squared"])
    assert table["best bid"][["classic", "harsh", "squared"]].tolist() == [3, 3, 4]
    assert EXERCISES["10f"].answer == "Only squared"
    pays = oh.SCORINGS["squared"].points
    text.says("A made 4 now pays {}, against {} for a made 3", pays(4, 4), pays(3, 3))
    assert best_bid(held("10f"), "9♠", oh.Rules(scoring="squared"), "strong") == 4


def check_a_table_that_adapts_to_a_scoring(text):
    text.cell('oh.rules_explorer("Squared scoring")')
    text.says("Under squared scoring most rounds are overbid")
    classic, squared = explored("Squared scoring", 7)["Rounds overbid"]
    assert classic < 0.5 < squared
    harsh = explored("Harsh scoring", 7)
    for title in ("Bids made", "Bids that are zero", "Rounds overbid", "The average bid"):
        assert harsh[title][1] == pytest.approx(harsh[title][0], abs=0.02)
    zeros = explored("Lose-ten-times scoring", 7)["Bids that are zero"]
    text.says("{} bids in three are zero", 3 * zeros[1], within=0.1)
    assert oh.SCORINGS["lose-ten-times"].points(0, 3) == 0


def check_the_threshold_under_harsh_scoring(text):
    points = oh.SCORINGS["harsh"].points
    wins = int(EXERCISES["10b"].answer)
    (rounds,) = text.figures("Over {} one-card rounds")
    for bid in (0, 1):
        text.says("Both score {}.", wins * points(bid, 1) + (rounds - wins) * points(bid, 0))
    text.says("moves from {} to {}, or {}.", 10 / 21, wins / rounds, wins / rounds)


def check_the_long_suit(text):
    rows = hands(text).value[["best bid", "chance of 4"]]
    text.says("Five hearts, and the lead | {} | {} |", *rows.loc["five hearts"])
    text.says("only three hearts | {} | {} |", *rows.loc["three hearts"])
    text.says("without the lead | {} | {} |", *rows.loc["without the lead"])
    text.says("with spades trump | {} | {} |", *rows.loc["spades trump"])
    text.says("this hand’s best bid is {}.", rows["best bid"]["spades trump"])
    assert int(EXERCISES["10g"].answer) == rows["best bid"]["five hearts"]
    # The second seat also hears a bid. Here only the lead is lost.
    assert best_bid(held("10g"), None, NO_TRUMP.replace(first_lead="dealer"), "people") == 0
    assert best_bid(held("10g"), None, NO_TRUMP, "strong") == 4


def check_the_number_of_players(text):
    text.cell('oh.rules_explorer("Three players", cards=5)')
    assert {rules.decks for rules in Comparison("Nine players", 5, "strong").tables.values()} == {1}
    four, nine = explored("Nine players", 5)["Bids made"]
    _, three = explored("Three players", 5)["Bids made"]
    assert three < four < nine
    text.says("Nine players make {} of their bids", nine)
    text.says("nearly {} bids in three", 3 * four, within=0.1)
    assert EXERCISES["10h"].answer.endswith("four in five")
    assert nine == pytest.approx(4 / 5, abs=0.02)
    text.says("over half the bids are zero")
    assert explored("Nine players", 5)["Bids that are zero"][1] > 0.5
    tables = (oh.Rules(players=players, peak=5) for players in (4, 9))
    played = [oh.simulate(5, 1_000, rules=rules, play="strong", seed=9) for rules in tables]
    few, crowd = ((each.won > each.bids).mean() for each in played)
    text.says("spoils a bid only {} as often", crowd / few, within=0.06)
    assert few - crowd > (nine - four) / 2  # so that is most of the gain
    wins = text.run("cards_frame()").value
    for kind in wins.index:
        text.says(f"| {kind.capitalize()} | {{}} | {{}} |", *wins.loc[kind])
    high, *others = wins["9 players"] / wins["4 players"]
    assert high > 0.75 > 0.5 > max(others)


def check_who_deals(text):
    hooked, free = (
        oh.simulate(1, 20_000, rules=oh.Rules(hook=hook), seed=9).points.mean(axis=0)
        for hook in (True, False)
    )
    assert free - hooked == pytest.approx([0, 0, 0, 5], abs=0.5)
    assert "about 5 points" in EXERCISES["10a"].answer
    lines = text.run("tables = {").printed.splitlines()
    classic, down_up, late_hook = (list(map(int, re.findall(r"(\d+)%", x))) for x in lines)
    text.says("about one game in {}.", 100 / classic[-1], within=0.3)
    text.says("by only about {} in 100", 100 * Z95 * (1 / 6 * 5 / 6 / 4_000) ** 0.5)
    assert min(down_up[-1], late_hook[-1]) >= 25
    text.says("helps, but the seats are still not level")
    assert 4 < max(late_hook) - min(late_hook) < max(classic) - min(classic)


def check_broad_street(text):
    best = hands(text).value["best bid"]
    text.says("the best first bid with this hand is {}.", best["ten cards"])
    text.says("the best bid is still {}.", best["and two decks"])
    at_broad_street = best_bid(held("10d"), "3♠", oh.BROAD_STREET, "people")
    assert int(EXERCISES["10d"].answer) == best["and nine players"] == at_broad_street
    text.says("fallen from {} tricks to {}.", 10 / 4, 10 / oh.BROAD_STREET.players)
