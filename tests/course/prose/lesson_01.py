import numpy as np

import ohhell_lab as oh
from ohhell_lab.course.dice import Dice
from ohhell_lab.course.drills import DRILLS


def check_how_often_the_biggest_card_loses(text):
    dice, lost = Dice(9), []
    for _ in range(1_000):
        asked = DRILLS["winner"](dice)
        ranks = [oh.card(choice.label).rank for choice in asked.choices]
        (winner,) = (oh.card(choice.label) for choice in asked.choices if choice.right)
        lost.append(winner.rank < max(ranks))
    text.says("loses about one trick in {}", 1 / np.mean(lost), within=0.7)


def check_the_turned_ace(text):
    text.says("when it is the ace, the king is the top trump")
    assert oh.one_card_odds("K♣", "A♣") == 1 > oh.one_card_odds("K♣", "2♣")


def check_the_hand_with_two_voids(text):
    text.says("This hand usually wins a trick, and sometimes two.")
    chance = oh.hand_odds(text.run('oh.hand("♠').value, "9♦", seed=9).chance
    assert chance[1] > 0.7
    assert 0.2 < chance[2] < 0.5
