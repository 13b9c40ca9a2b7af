import re
from math import prod

from pytest import approx  # noqa: PT013

import ohhell_lab as oh
from ohhell_lab.course.worksheets import worksheet
from ohhell_lab.odds.intervals import Z95
from tests.course.prose.plans import check_another_sheet  # noqa: F401

CHANCE = float(oh.one_card_odds("A♥", "5♠"))


def check_the_side_ace(text):
    assert prod(text.figures("Lead them to {} × {} × {},")) == approx(CHANCE)
    text.says("which is {}.", CHANCE)
    text.says("near {} and {} points", 11 * CHANCE, 10 * (1 - CHANCE))
    pupils, deals = text.figures("With {} pupils the class makes {} deals")
    reach = Z95 * (CHANCE * (1 - CHANCE) / deals) ** 0.5
    assert deals == 10 * pupils
    text.says("land between {} and {}.", CHANCE - reach, CHANCE + reach)


def check_the_small_trump(text):
    text.says("the 6♠ wins {} of the time", oh.one_card_odds("6♠", "A♠"))
    text.says("but {} after", oh.one_card_odds("6♠", "A♠", bids_before=[1]))


def check_that_no_question_gives_another_away(text):
    (printed,) = set(re.findall(r"seed=(\d+)", "".join(text.cells)))
    for seed in (printed, *text.figures("Change `seed` to {}")):
        sheet = worksheet("probability", int(seed))
        leads = [question.spreads for question in (*sheet.questions[1:5], sheet.exit_quiz[0])]
        chances = {oh.one_card_odds(led.cards[0], turned.cards[0]) for turned, led in leads}
        assert len(chances) == len(leads)


def check_the_misconceptions(text):
    text.says('"{} three times is {}."', 12 / 50, 3 * 12 / 50)
    text.says("five opponents it is {}", 5 * 12 / 50)
    text.says("7 out of 10, so it's {}", 7 / 10)
    (threshold,) = text.figures("equally good? ({}.)")
    assert 11 * threshold == approx(10 * (1 - threshold))
