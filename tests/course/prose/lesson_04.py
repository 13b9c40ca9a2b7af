from math import comb, prod

import ohhell_lab as oh
from ohhell_lab.course.cases import THRESHOLD
from ohhell_lab.course.claims import CLAIMS
from ohhell_lab.course.exercises import EXERCISES
from ohhell_lab.course.question import read_number

odds = oh.one_card_odds


def answer(name):
    return read_number(EXERCISES[name].answer)


def check_the_queen(text):
    queen = odds("Q♠", "5♠")
    for n, name in enumerate(["Ada", "Bo", "Cy"]):
        text.says(name + " | {} | {} | {} |", 48 - n, 50 - n, (48 - n) / (50 - n))
    assert abs(prod(text.figures("you multiply: {} × {} × {}")) - queen) < 1e-9
    assert abs(text.run("48 / 50").value - queen) < 1e-9
    text.says("That is about {}, or {}", queen, queen)
    wins = round(100 * queen)
    text.says("points {} times: {} points, or {} a round", wins, 11 * wins, 11 * wins / 100)
    text.says("pays**: {} × 11", queen)
    text.says("only {} × 10 = {}", 1 - queen, 10 * (1 - queen))


def check_the_questions(text):
    ace = odds("A♥", "5♠")
    assert odds("10♠", "K♠") * comb(50, 3) == comb(50 - int(answer("4b")), 3)
    assert ace * comb(50, 3) == comb(int(answer("4c")), 3)
    assert abs(ace - answer("4d")) < 0.001
    text.says("38/50 × 37/49 × 36/48 is about {}", ace)
    wins = answer("4e")
    assert 11 * wins == 10 * (21 - wins)
    text.says("The threshold is {}, or {}", THRESHOLD, THRESHOLD)
    text.says("It wins {} of the time, which is just under", odds("2♠", "A♠"))
    text.says("The three wins {} of the time", odds("3♠", "A♠"))
    blind = odds(upcard="5♠", seat=3, seen="Q♥ A♦ 4♣")
    text.says("{} in 48 is {}", answer("4g"), blind)
    assert blind * 48 == answer("4g")


def check_the_explorer(text):
    assert odds("A♥", "5♠") < THRESHOLD
    text.says("an ace that you lead wins only {}", odds("A♥", "5♠"))
    unled = odds("A♥", "5♠", seat=1)
    text.says("They drop to {}", unled)
    assert abs(prod(text.figures("two more players: {} × {} × {}")) - unled) < 1e-9
    nine = oh.Rules(players=9, peak=1)
    unseen = [card for card in oh.DECK if card != oh.card("5♠")]
    starred = [card for card in unseen if odds(card, "5♠", rules=nine) > THRESHOLD]
    assert {card.suit for card in starred} == {oh.Suit.SPADES}
    text.says("Only the trumps from the {} up", min(card.rank for card in starred))
    text.says("The lowest trump is better than a side ace")
    assert odds("2♠", "5♠") > odds("A♥", "5♠")


def check_a_bid_heard(text):
    first, after_0, after_1 = (odds("6♠", "A♠", bids_before=bids) for bids in ([], [0], [1]))
    text.says("the 6♠ has a star, at {}", first)
    text.says("falls far below a half")
    assert after_1 < 0.25
    assert after_0 > first
    for bot in ("club", "people"):
        assert oh.hand_odds("6♠", "A♠", [1], play=bot, seed=9).points.idxmax() == 0


def check_the_sayings(text):
    text.says("this course tests {}", len(CLAIMS))


def check_what_frightens_ada(text):
    text.says("yet she bids 0, you almost surely have a trump")
    club = oh.bot("club", seed=9)
    for mine in set(oh.DECK) - set(oh.hand("5♠ 8♦ 4♥ 3♣")):
        hands = ["8♦", "4♥", "3♣", [mine]]
        blind = oh.Round.from_hands(hands, upcard="5♠", rules=oh.Rules(blind=True))
        assert (club(blind.view()) == 0) == (mine.suit == oh.Suit.SPADES)
