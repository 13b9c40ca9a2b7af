import re

import ohhell_lab as oh
from ohhell_lab.course.exercises import EXERCISES, lesson_of
from ohhell_lab.course.lessons import PATHS
from ohhell_lab.course.task import Task
from tests.panels.page import Page


def check_the_first_game(text):
    table = text.run("oh.play(").value
    text.says("The game has {} short", len(table.game.rules.sizes))
    text.says("you hold the ace of spades, and spades are trump. Nothing can beat it, so bid {}", 1)
    assert (table.game.view().hand, table.game.round.trump) == (oh.hand("A♠"), oh.Suit.SPADES)

    page = Page(oh.play(table.game.rules, seed=table.game.seed, speed="instant"))
    for label in ("Bid 1", "ace of spades, trump", "Next round"):
        page.click(label).settle()
    view = page.panel.game.view()
    text.says("In round {} you deal, and one of your bids will be crossed out", view.cards)
    assert (view.dealer, view.barred is None) == (0, False)


def check_the_paths(text):
    for name in ("Play well", "Learn probability"):
        listed = re.search(rf"\*\*{name}\*\* \|(.*?)\|", text.prose)[1]
        assert (0, *map(int, re.findall(r"\d+", listed))) == PATHS[name]


def check_where_python_begins(text):
    in_python = [lesson_of(name) for name, each in EXERCISES.items() if isinstance(each, Task)]
    text.says("You write some from lesson {}", min(in_python))
