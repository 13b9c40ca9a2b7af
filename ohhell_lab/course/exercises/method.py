"""The Python exercises of lessons 12, 13 and 16, each beside its check."""

from collections.abc import Iterable
from typing import Any

from ...bots.bot import bot
from ...odds.exact import trump_length_odds
from ...rules.cards import DECK, Card
from ...rules.round import Round
from ..task import Task, Wrong
from .checks import LearnersCode, matches, number


def _task(prompt: str, source: str, blank: str, slip: str, *rest: Any) -> Task:
    """The starter is the solution with three dots for the `blank`, and the slip likewise."""
    assert source.count(blank) == 1
    return Task(prompt, source.replace(blank, "..."), source, source.replace(blank, slip), *rest)


def trump_chance(answer: LearnersCode) -> str:
    for cards, trumps in ((5, 2), (5, 0), (7, 3), (1, 1)):
        right, given = float(trump_length_odds(cards)[trumps]), number(answer(cards, trumps))
        if not matches(given, right):
            why = "There are 12 trumps and 39 side cards, and the side cards fill the other places."
            if given > 1:
                why = "That is a count of hands. Divide by all the hands that there are."
            held = f"{trumps} trumps in {cards} cards"
            raise Wrong(f"For {held} it is {right:.4f}, not {given:.4f}. {why}")
    return "It agrees with oh.trump_length_odds."


def posterior(answer: LearnersCode) -> str:
    import pandas as pd

    for priors, likelihoods in (([0.14, 0.08, 0.78], [1, 0.75, 0]), ([0.5, 0.5], [0.9, 0.3])):
        table = pd.DataFrame({"prior": priors, "likelihood": likelihoods})
        products = table["prior"] * table["likelihood"]
        given = answer(table)
        given = given.get("posterior") if isinstance(given, pd.DataFrame) else given
        if not isinstance(given, Iterable) or len(found := list(given)) != len(table):
            raise Wrong("Give back a column, with one probability for each row.")
        if not all(map(matches, map(number, found), products / products.sum())):
            why = "Multiply each prior by its likelihood, and divide by the sum of those products."
            if all(map(matches, found, products)):
                why = "Those are the products. Divide them by their sum, so that they add up to 1."
            raise Wrong(f"For priors {priors} and likelihoods {likelihoods}: {why}")
    return "It matches the table that you did by hand."


def unseen(answer: LearnersCode) -> str:
    for view in (Round.deal(3, seed=seed).view() for seed in range(3)):
        if not isinstance(given := answer(view), list | tuple):
            raise Wrong("Give back a list of cards, so that they can be shuffled.")
        right = {card for card in DECK if card not in view.hand and card != view.upcard}
        if view.upcard in given:
            raise Wrong(f"The {view.upcard} is the turned card, so nobody can hold it.")
        if set(given) & set(view.hand):
            raise Wrong(f"You hold {view.hand}, so nobody else can.")
        if len(given) != len(right) or set(given) != right:
            raise Wrong(f"With {view.hand}, give each of the other {len(right)} cards once.")
    return "It leaves out just the cards that you can see."


def fits(answer: LearnersCode) -> str:
    club = bot("club")
    for seed in range(12):
        dealt = now = Round.deal(3, seed=seed)
        for _ in range(4):  # seat 0 says anything, since our own bid is no evidence
            now = now.after(club(now.view()) if now.turn else seed % 4)
        heard = tuple(now.bids_made)
        if not answer(dealt, heard):
            raise Wrong(f"In one deal the three opponents would bid {heard[1:]}, but you say no.")
        for seat in (1, 2, 3):
            view = dealt.after(*heard[:seat]).view()
            other = next(bid for bid in view.legal_moves() if bid != heard[seat])
            if answer(dealt, (*heard[:seat], other)):
                raise Wrong(f"With {view.hand}, club bids {heard[seat]}, yet you accept {other}.")
    return "It keeps a deal only if all three bids fit."


def play_out(answer: LearnersCode) -> str:
    club = bot("club")
    for seed in range(8):
        start = end = Round.deal(3, seed=seed).after(1, 1, 1, 1)
        while not end.over:
            end = end.after(club(end.view()))
        if (given := number(answer(start))) != end.points[0]:
            mine = start.hands[0]
            raise Wrong(
                f"Bidding 1 with {mine}, seat 0 scores {end.points[0]} when club plays every card, "
                f"not {given:g}."
            )
    return "It plays a round to its end."


def best_move(answer: LearnersCode) -> str:
    import pandas as pd

    for scores, right in (
        ({"A♠": [13, 0, 0, 0], "K♠": [10, 10, 10, 0], "2♥": [0, 0, 11, 0]}, "K♠"),
        ({"9♦": [0, 0, 0, 11], "Q♦": [0, 0, 0, 0], "3♣": [0, 11, 0, 11]}, "3♣"),
    ):
        if not isinstance(given := answer(pd.DataFrame(scores)), str | Card):
            raise Wrong("Give back the name of a column, which is a card, and not its figure.")
        if str(given) != right:
            raise Wrong(f"For the scores {scores}, the best on average is {right}, not {given}.")
    return "It picks the best average, and not the luckiest deal."


def controls(answer: LearnersCode) -> str:
    heard: list[Any] = []
    made = list(getattr(answer(heard.append), "children", ()))
    if len(made) != 2:
        raise Wrong("Give back widgets.HBox([slider, box]).")
    slider, box = made
    for moved, follows, value in ((slider, box, 30), (box, slider, 20)):
        heard.clear()
        moved.value = value
        if follows.value != value:
            raise Wrong("When one is changed, the other must follow, both ways: use widgets.link.")
        if [(change["name"], change["new"]) for change in heard] != [("value", value)]:
            raise Wrong(
                'react must be called once for each change: observe one of them, for "value".'
            )
    return "The two move together, and each change is heard once."


_FITS = """def fits(dealt, bids):
    club = oh.bot("club")
    for bid in bids:
        differs = club(dealt.view()) != bid
        if dealt.turn != 0 and differs:
            return False
        dealt = dealt.after(bid)
    return True"""
_PLAY_OUT = """def play_out(now):
    club = oh.bot("club")
    while not now.over:
        now = now.after(club(now.view()))
    return now.points[0]"""
_WIRES = """widgets.link((slider, "value"), (box, "value"))
    slider.observe(react, "value")
    return widgets.HBox([slider, box])"""
_CONTROLS = f"""import ipywidgets as widgets


def controls(react):
    slider = widgets.IntSlider(10, min=10, max=100, continuous_update=False)
    box = widgets.BoundedIntText(10, min=10, max=100)
    {_WIRES}"""

TASKS = {
    "12c": _task(
        "Make trump_chance(cards, trumps) give the probability of exactly that many trumps in a "
        "hand of that many cards.",
        "from math import comb\n\n\ndef trump_chance(cards, trumps):\n"
        "    return comb(12, trumps) * comb(39, cards - trumps) / comb(51, cards)",
        "comb(12, trumps) * comb(39, cards - trumps) / comb(51, cards)",
        "comb(12, trumps) * comb(39, cards - trumps)",
        trump_chance,
        "This pattern of probabilities is called the hypergeometric distribution.",
        ("Start from the cell above, with names in place of 2 and 5.", "The 3 was cards - trumps."),
    ),
    "13d": _task(
        "table has the columns prior and likelihood. Make posterior(table) give the column of "
        "probabilities after the evidence.",
        "def posterior(table):\n    product = table.prior * table.likelihood\n"
        "    return product / product.sum()",
        "product / product.sum()",
        "product",
        posterior,
        "Those two lines are Bayes’ theorem.",
        ("The products must be scaled to add up to 1.", "product.sum() is their total."),
    ),
    "16a": _task(
        "No card has been played yet. Make unseen(view) list the cards of oh.DECK that are neither "
        "in view.hand nor view.upcard.",
        "def unseen(view):\n"
        "    return [card for card in oh.DECK if card not in view.hand and card != view.upcard]",
        "[card for card in oh.DECK if card not in view.hand and card != view.upcard]",
        "[card for card in oh.DECK if card not in view.hand]",
        unseen,
        "The other three hands are somewhere among these.",
        (
            "[card for card in oh.DECK if …] keeps the cards that pass a test.",
            "Join two with “and”.",
        ),
    ),
    "16b": _task(
        "Finish fits(dealt, bids). It must give False as soon as club, holding an opponent’s "
        "cards, would not make the bid that you heard.",
        _FITS,
        "club(dealt.view()) != bid",
        "club(dealt.view()) == bid",
        fits,
        "Keeping only what fits the evidence is called rejection sampling.",
        (
            "dealt.view() is what the next bidder can see.",
            "club(view) is its bid. != means differs.",
        ),
    ),
    "16c": _task(
        "Finish play_out(now), so that club plays every card that is left. It gives back the "
        "points of seat 0, which is you.",
        _PLAY_OUT,
        "now.after(club(now.view()))",
        "now.after(now.legal_moves()[0])",
        play_out,
        "One such finish is called a playout.",
        ("now.after(move) is the round one move later.", "The move is club(now.view())."),
    ),
    "16d": _task(
        "scores has a row for each deal and a column for each card. Make best_move(scores) give "
        "the name of the column with the highest average.",
        "def best_move(scores):\n    return scores.mean().idxmax()",
        "scores.mean().idxmax()",
        "scores.max().idxmax()",
        best_move,
        "Your coach is complete.",
        ("scores.mean() gives each column’s average.", ".idxmax() names the biggest."),
    ),
    "16e": Task(
        "Link the slider to the box, have react called when the value changes, and give back "
        "widgets.HBox([slider, box]).",
        _CONTROLS.replace(_WIRES, "return ..."),
        _CONTROLS,
        _CONTROLS.replace("widgets.link", "widgets.dlink"),
        controls,
        "Now give them something to do, in the next cell.",
        (
            "Copy the link and observe lines from the cell above, and change the names.",
            'They are linked, so observe only one: slider.observe(react, "value").',
        ),
    ),
}
