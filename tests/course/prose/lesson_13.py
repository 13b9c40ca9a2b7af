from math import comb
from pathlib import Path

import numpy as np
from pytest import approx  # noqa: PT013

import ohhell_lab as oh
from ohhell_lab.course.exercises import EXERCISES
from ohhell_lab.course.question import read_number

THRESHOLD = 10 / 21
UNSEEN = [card for card in oh.DECK if card not in oh.hand("A♠ 6♠")]


def chance(card="6♠", *bids):
    return float(oh.one_card_odds(card, "A♠", bids_before=bids))


def worth_a_bid(*bids):
    return [card for card in UNSEEN if chance(card, *bids) > THRESHOLD]


def check_what_bo_and_cy_bid(text):
    ones = worth_a_bid()
    zeros = [card for card in UNSEEN if card not in ones]
    assert oh.hand(ones) == oh.hand("♠KQJT987543")
    assert oh.hand(worth_a_bid(1)) == oh.hand("♠KQJT9")
    answers = [float(read_number(EXERCISES[name].answer)) for name in ("13b", "13c")]
    assert answers[0] == np.mean([card.rank < 6 for card in ones])
    assert answers[1] == np.mean([card.suit != "♠" for card in zeros])
    text.says("your chance rises from {} to {}", chance(), chance("6♠", 0))
    text.says("your 6♠ wins {} of the time. Bo", chance())


def check_that_the_table_gains_a_column_a_cell(text):
    tables = [text.run(code).value for code in ("# a new column", "0]  # new", "every row at")]
    tables.append(text.run("bayes(table)  # new").value)
    assert [len(table.columns) for table in tables] == [1, 2, 3, 4]
    assert all(tables[-1][table.columns].equals(table) for table in tables)


def check_the_first_bid(text):
    run = text.run("bayes(table)  # new")
    text.says("column’s total, {}, is P(bid)", run.value.both.sum())
    text.says("past Bo only {} of the time", 1 - run.value.posterior["higher trump"])
    text.says("which is {} × {}", (49 - 7) / 49, (48 - 7) / 48)
    text.says("That leaves {}", chance("6♠", 1))
    text.says("You need {}", THRESHOLD)
    assert run.names["win"] == approx(run.names["exact"])
    assert text.run("says_zero = ").value.prior.tolist() == approx(run.value.posterior.tolist())


def check_the_second_bid(text):
    run = text.run("says_zero = ")
    assert run.names["win"] == approx(run.names["exact"])
    text.says("creeps up to {}", chance("6♠", 1, 0))
    assert chance("6♠", 1, 1) == 0
    pairs = [(bo, cy) for bo in worth_a_bid() for cy in worth_a_bid(1) if bo != cy]
    higher = run.names["table"].loc["higher trump"]
    assert higher["after her 1"] == approx(np.mean([bo.rank > 6 for bo, _ in pairs]))
    assert higher["after her 1"] < higher.prior == approx(higher["after her 0"], abs=0.005)


def check_how_often_real_people_slip(text):
    rows = (Path(__file__).parents[3] / "docs" / "benchmarks.md").read_text("utf-8").splitlines()

    def slips(cards):
        (row,) = (row for row in rows if row.startswith(f"| Bids with {cards} |"))
        return 1 - float(row.split("|")[3].split("/")[2]) / 100

    text.says("only about one such bid in {} was a slip", 1 / slips("1 card"))
    assert slips("5 to 7 cards") > 1 / 5


def check_the_slips(text):
    names = text.run("for slip in slips").names
    wins = dict(zip(names["slips"], names["wins"], strict=True))
    text.says("win {} of the time, a hair under the threshold of {}", wins[0.2], THRESHOLD)
    text.says("you are back at {}", wins[0.5])
    assert 2 * wins[0] < wins[0.2] < THRESHOLD
    assert wins[0.5] == approx(chance())
    assert wins[0.6] > chance()
    odds = oh.hand_odds("6♠", "A♠", [1], play="people", seed=9)
    margin = 1.96 * odds.error[1]
    text.says("(± {}, about {} deals)", margin, round(odds.attrs["deals"], -3))
    text.says("your six wins {} of the time after a 1", odds.chance[1], within=margin)
    assert comb(46, 5) > 1_000_000
