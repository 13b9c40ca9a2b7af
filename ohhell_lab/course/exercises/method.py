"""The Python exercises of lessons 12, 13 and 16, each beside its check."""

from collections.abc import Sequence
from dataclasses import fields
from itertools import product
from math import comb
from typing import Any

import numpy as np

from ...bots.bot import bot
from ...odds.exact import trump_length_odds
from ...rules.cards import DECK, Card
from ...rules.round import Round
from ...rules.showing.words import count
from ..task import Task, Wrong
from .checks import LearnersCode, expect, number

MOST_LOOKS = 1_000  # at whether one short round is over, before its loop is called endless


def _task(prompt: str, source: str, blank: str, slip: str, *rest: Any) -> Task:
    """The starter is the solution with three dots for the `blank`, and the slip likewise."""
    assert source.count(blank) == 1
    return Task(prompt, source.replace(blank, "..."), source, source.replace(blank, slip), *rest)


def _counting_slips(hands: float, every_hand: int) -> dict[float, str]:
    return {
        hands: "That is a count of hands. Divide by all the hands that there are.",
        hands // every_hand: "Divide with /, since // throws the fraction away.",
        every_hand / (hands or 1): "Your fraction is upside down: all the hands go underneath.",
    }


def trump_chance(answer: LearnersCode) -> str:
    for cards in (5, *range(1, 11)):
        odds = trump_length_odds(cards)
        for trumps in sorted(odds, key=lambda held: held != 2):  # the lesson's own case is first
            every_hand = comb(51, cards)
            expect(
                f"{count(trumps, 'trump')} in a hand of {cards}",
                answer(cards, trumps),
                float(odds[trumps]),
                _counting_slips(int(odds[trumps] * every_hand), every_hand),
                "There are 12 trumps and 39 side cards, and the side cards fill the other places. "
                "All the hands are comb(51, cards).",
            )
    return "It is right for every hand of up to ten cards."


def can_trump(answer: LearnersCode) -> str:
    for cards, hearts, trumps in ((5, 11, 10), *product((3, 5, 7, 10), range(8, 13), (12, 9))):
        hidden = 51 - cards
        every_hand, no_heart = comb(hidden, cards), comb(hidden - hearts, cards)
        neither = comb(hidden - hearts - trumps, cards)
        no_trump = comb(hidden - trumps, cards)
        slips = _counting_slips(no_heart - neither, every_hand) | {
            no_heart / every_hand: "Some of those hands have no trump either. Take them away.",
            neither / every_hand: "Those hands have no heart and no trump. They are harmless.",
            no_heart - neither / every_hand: "Put the subtraction in brackets, and then divide.",
            no_heart / every_hand * (1 - no_trump / every_hand): (
                "You cannot multiply those two: a hand with no heart has more room for trumps."
            ),
        }
        expect(
            f"{cards} cards each, with {hearts} hearts and {trumps} trumps unseen,",
            answer(cards, hearts, trumps),
            (no_heart - neither) / every_hand,
            slips,
            "Count her hands with no heart, take away those with no trump either, and divide by "
            "all her hands.",
        )
    return "It is right for small hands and for big ones."


def posterior(answer: LearnersCode) -> str:
    import pandas as pd

    for priors, likelihoods in (
        ([0.14, 0.08, 0.78], [1, 0.75, 0]),
        ([0.7, 0.3, 0], [0.1, 0.2, 0.2]),
        ([0.5, 0.5], [0.9, 0.3]),
    ):
        rows = ["higher trump", "lower trump", "side card"][: len(priors)]
        start = pd.DataFrame({"prior": priors, "likelihood": likelihoods}, index=rows)
        given = answer(table := start.copy())
        if isinstance(given, pd.DataFrame):
            raise Wrong("That is a whole table. Give back only its column of posteriors.")
        is_column = isinstance(given, Sequence | pd.Series | np.ndarray)
        if not is_column or np.shape(given) != (len(rows),):
            raise Wrong("Give back a column, with one probability for each row.")
        if isinstance(given, pd.Series) and set(given.index) != set(rows):
            raise Wrong("Your column has lost the names of the rows. Give it index=table.index.")
        if not table.reindex(columns=start.columns).equals(start):
            raise Wrong("Leave the priors and the likelihoods as they were: we need them again.")
        table["posterior"] = given  # as the lesson does
        products = start["prior"] * start["likelihood"]
        for row in rows:
            expect(
                f"a {row}, with priors {priors} and likelihoods {likelihoods},",
                table["posterior"][row],
                products[row] / products.sum(),
                {products[row]: "Those are the products. Divide them by their sum."},
                "Multiply each prior by its likelihood, and divide by the sum of those products.",
            )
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


def _club_s_bids(dealt: Round, *first: int) -> tuple[int, ...]:
    """All four bids, if club makes those that come after the first few."""
    club, now = bot("club"), dealt.after(*first)
    while now.bidding:
        now = now.after(club(now.view()))
    return tuple(now.bids_made)


def fits(answer: LearnersCode) -> str:
    for seed in range(4):
        dealt = Round.deal(3, seed=seed)
        heard = _club_s_bids(dealt, seed)  # seat 0 says anything, since our own bid is no evidence
        if not answer(dealt, heard):
            raise Wrong(f"In one deal the three opponents would bid {heard[1:]}, but you say no.")
        for seat in (1, 2, 3):
            view = dealt.after(*heard[:seat]).view()
            for other in set(range(4)) - {heard[seat], view.barred}:
                if answer(dealt, _club_s_bids(dealt, *heard[:seat], other)):
                    club_s = f"With {view.hand}, club bids {heard[seat]}"
                    raise Wrong(f"{club_s}, yet you accept {other}.")
    return "It keeps a deal only if all three bids fit."


def _watched(start: Round) -> Round:
    """The same round, which stops a `while not now.over` that would never end."""
    looks = 0

    class WatchedRound(Round):
        """A round that counts how often it is asked whether it is over."""

        @property
        def over(self) -> bool:
            nonlocal looks
            looks += 1
            if looks > MOST_LOOKS:
                raise Wrong("Your loop never ends. Keep each new round: now = now.after(move).")
            return super().over

    return WatchedRound(**{field.name: getattr(start, field.name) for field in fields(start)})


def play_out(answer: LearnersCode) -> str:
    club = bot("club")
    for seed in range(12):
        start = Round.deal(3, seed=seed).after(1, 1, 1, 1)
        if seed % 2:  # in the lesson, you have led already
            start = start.after(start.hands[0][0])
        end = start
        while not end.over:
            end = end.after(club(end.view()))
        if (given := number(answer(_watched(start)))) != end.points[0]:
            mine = start.dealt[0]
            raise Wrong(
                f"Bidding 1 with {mine}, seat 0 scores {end.points[0]} when club plays every card "
                f"that is left, but yours gives {given:g}."
            )
    return "It plays a round to its end."


def best_move(answer: LearnersCode) -> str:
    import pandas as pd

    for scores, right in (
        ({"A♠": [13, 0, 0, 0], "K♠": [10, 10, 10, 0], "2♥": [0, 0, 11, 0]}, "K♠"),
        ({"9♦": [0, 0, 0, 11], "Q♦": [0, 0, 0, 0], "3♣": [0, 11, 0, 11]}, "3♣"),
        ({"2♠": [0, 0, 0, 0, 10], "3♥": [0, 10, 0, 10, 0], "2♦": [0, 0, 0, 0, 0]}, "3♥"),
    ):
        if not isinstance(given := answer(pd.DataFrame(scores)), str | Card):
            raise Wrong("Give back the name of a column, which is a card, and not its figure.")
        if str(given) != right:
            best = f"the best on average is {right}"
            raise Wrong(f"For the scores {scores}, {best}, but yours gives {given}.")
    return "It picks the best average, and not the luckiest deal."


def controls(answer: LearnersCode) -> str:
    heard: list[Any] = []
    made = list(getattr(answer(heard.append), "children", ()))
    if len(made) != 2 or not all(hasattr(each, "value") for each in made):
        raise Wrong("Give back widgets.HBox([slider, box]).")
    if heard:
        raise Wrong("Do not call react yourself. Hand it to observe, with no brackets after it.")
    slider, box = made
    for moved, follows, value in ((slider, box, 30), (box, slider, 20)):
        heard.clear()
        moved.set_state({"value": value})  # as a browser does, which changes other traits too
        if follows.value != value:
            raise Wrong("When one is changed, the other must follow, both ways: use widgets.link.")
        if not all(hasattr(change, "new") for change in heard):
            raise Wrong("Let observe hand react the whole change, and not a part of it.")
        if any(change.name != "value" for change in heard):
            raise Wrong('react hears of more than the value. Name it: observe(react, "value").')
        if [change.new for change in heard] != [value]:
            raise Wrong(
                'react must be called once for each change: observe one of them, for "value".'
            )
    return "The two move together, and each change is heard once."


_CAN_TRUMP = """from math import comb


def can_trump(cards, hearts, trumps):
    unseen = 51 - cards
    no_heart = comb(unseen - hearts, cards)
    return (no_heart - comb(unseen - hearts - trumps, cards)) / comb(unseen, cards)"""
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
        (
            "Start from the count above, with names in place of 2 and 5.",
            "The 3 was cards - trumps.",
        ),
    ),
    "12g": _task(
        "Make can_trump(cards, hearts, trumps) give the probability that Ada has no heart and at "
        "least one trump. hearts and trumps are how many of each you cannot see. no_heart counts "
        "her hands with no heart, but some of those have no trump either.",
        _CAN_TRUMP,
        "(no_heart - comb(unseen - hearts - trumps, cards)) / comb(unseen, cards)",
        "no_heart / comb(unseen, cards)",
        can_trump,
        "Now you can count the danger to any ace.",
        (
            "A hand with no heart and no trump comes from the unseen - hearts - trumps others.",
            "Take those hands away from no_heart. Then divide by comb(unseen, cards).",
        ),
    ),
    "13d": _task(
        "table has just two columns, prior and likelihood. Make posterior(table) give the column "
        "of probabilities after the evidence.",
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
            "[card for card in oh.DECK if card not in view.hand] leaves out your own cards.",
            "The turned card is one card, so its test is card != view.upcard. Join the two tests "
            "with “and”.",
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
            "club(dealt.view()) is what club would bid. Is it different from bid? Ask with !=.",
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
        (
            "club(now.view()) is the card that club would play.",
            "Put that in the brackets of now.after(), which gives the round one move later.",
        ),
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
        "Join the slider to the box with widgets.link, have react called when the value changes, "
        "and give back widgets.HBox([slider, box]).",
        _CONTROLS.replace(_WIRES, "return ..."),
        _CONTROLS,
        _CONTROLS.replace("widgets.link", "widgets.dlink"),
        controls,
        "Now give them something to do, in the next cell.",
        (
            "Copy the link and observe lines from the explorer’s cell, and change the names.",
            'They are linked, so observe only one: slider.observe(react, "value").',
        ),
    ),
}
