import re

import ohhell_lab as oh
from ohhell_lab.course.hands import HANDS
from ohhell_lab.rules.view import barred_bid
from tests.panels.page import Page


def check_the_scores(text):
    points = oh.CLASSIC.scoring.points
    rows = re.findall(r"\| (\d) \| (\d) \| (\d+) \|", text.prose)
    assert [points(int(bid), int(won)) for bid, won, _ in rows] == [int(row[2]) for row in rows]
    assert rows
    text.says("{} for the first round, {} for the second", points(1, 1), points(0, 0))


def check_the_other_scorings(text):
    text.says("take points away for a miss, and some pay extra for a big bid")
    assert oh.SCORINGS["harsh"].points(3, 5) < 0
    assert oh.SCORINGS["squared"].points(3, 3) > oh.CLASSIC.scoring.points(3, 3)


def check_the_hook_s_example(text):
    cards, *bids = map(int, text.figures("With {} cards each, and bids of {}, {} and {}"))
    text.says("that is {} − {} = {}", cards, sum(bids), barred_bid(bids, cards))


def check_the_first_round(text):
    hand = HANDS[7]
    played = hand.played
    assert played.points == (10, 11, 11, 0)
    assert played.won[played.dealer] == played.rewind(3).view().barred
    for page in hand.pages:
        assert not page.stop or oh.rules_of_thumb(hand.view(page.moves)) == played.moves[page.moves]


def check_your_deal(text):
    game = text.run("oh.play(").value.game
    table = oh.play(game.rules, dealer=game.round.dealer, seed=game.seed, speed="instant")
    view = Page(table).settle().panel.game.view()
    unhooked = oh.advise(view, rules=view.rules.replace(hook=False), seed=9)
    assert unhooked.index[0] == view.barred
    text.says("You would like {}, for your queen of trumps", view.barred)
    assert oh.card(f"Q{view.trump}") in view.hand
    text.says("Go higher, to {}", oh.advise(view, seed=9).index[0])
