import re
from fractions import Fraction
from math import comb

from pytest import approx  # noqa: PT013

import ohhell_lab as oh
from ohhell_lab.course.exercises import EXERCISES
from ohhell_lab.course.question import read_number


def figures_of(name):
    """The answer, and then each slip."""
    return [float(read_number(choice.label)) for choice in EXERCISES[name].choices]


def check_the_voids(text):
    side, trump = oh.void_odds(5, "side"), oh.void_odds(5, "trump")
    text.says("it is so for {} of five-card hands", oh.void_odds(5, "any"))
    text.says("Each side suit is missing {} of the time, and trumps {}", side, trump)
    text.says("The four add up to {}", 3 * side + trump)
    counts = re.search("There are `(.*?)` with two trumps, and `(.*?)` with one", text.prose)
    all_four = Fraction(sum(eval(count, {"comb": comb}) for count in counts.groups()), comb(51, 5))
    assert all_four == 1 - oh.void_odds(5, "any")
    text.says("they are {} of all hands, which leaves {}", all_four, 1 - all_four)
    text.says("it comes one time in {}", round(1 / trump))


def check_the_tiny_decks(text):
    hands = text.run("list(combinations").value
    spades = [hand for hand in hands if all(card.suit == "♠" for card in hand)]
    text.says("P(all spades) = {}", len(spades) / len(hands))
    assert figures_of("12b")[0] == comb(5, 2)


def check_the_distribution(text):
    def columns(run):
        rows = (line.split()[1:] for line in run.printed.splitlines()[1:])
        return [list(map(float, column)) for column in zip(*rows, strict=True)]

    counted, dealt = columns(text.run("cards = 5"))
    assert dealt == approx(counted, abs=0.007)
    assert 1.96 * (0.25 / 20_000) ** 0.5 < 0.007
    text.says("About one hand in {}", round(1 / counted[2]))
    (ten,) = text.tries("try `cards = {}`", "cards = {}\nchance")
    counted, _ = columns(ten)
    assert max(counted) == counted[2]
    none, one, *_ = map(float, oh.trump_length_odds(3).values())
    assert figures_of("12d") == approx([1 - none, none, 3 * 12 / 51, one], abs=0.005)


def check_the_ace(text):
    unseen = [card.suit for card in oh.DECK if card not in oh.hand("♠K75 ♥A4 ♣9")]
    hearts, trumps = unseen.count("♥"), unseen.count("♠")
    others = len(unseen) - hearts - trumps
    text.says("the {} unseen: {} hearts, {} trumps and {} others", 46, hearts, trumps, others)
    void = comb(46 - hearts, 5) / comb(46, 5)
    dealing = text.run("in_danger = 0").names
    slips = [(35 / 46) ** 5, comb(38, 5) / comb(51, 5), comb(33, 5) / comb(46, 5), dealing["ada"]]
    assert figures_of("12f") == approx([void, 1 - void, *slips], abs=0.005)
    dealt = dealing["in_danger"] / 20_000
    assert dealt - (1 - (1 - dealing["ada"]) ** 3) > 2 * 0.007
    text.says("your ace about {} the time", dealt, within=0.02)


def check_the_chart(text):
    text.says("An ace is safest in a short suit and a big hand")
    lines = [list(line.get_ydata()) for line in text.run("axes.plot").names["axes"].lines]
    assert all(line == sorted(line) for line in lines)
    for place in range(3):
        heights = [line[place] for line in lines]
        assert heights == sorted(heights, reverse=True)
    assert oh.void_odds(7, holding=5) > 2 * oh.void_odds(7, holding=1)
