"""The facts behind each reason, checked by the rule book, which the coach does not use."""

import random
import re

import numpy as np
import pytest

import ohhell_lab as oh
from ohhell_lab.bots.hidden import layouts
from ohhell_lab.coach.advice import Advice, advice
from ohhell_lab.coach.positions import moves_before
from ohhell_lab.coach.stories import Story
from ohhell_lab.odds.judgement import Judgement
from ohhell_lab.rules.showing.words import percentage
from ohhell_lab.sim.codes import CARD_OF
from tests.tables import positions, random_rules
from tools.bench.reasons import random_position, struck_out


def happened(view, end, what, *about):
    """One event of one finished round."""
    me, tricks = view.seat, end.tricks[len(view.tricks) :]
    mine = [(n, dict(t)[me], t[0], end.winner(t)) for n, t in enumerate(tricks)]
    first, suit = (about or [None])[0], (about or [None])[-1]
    if what in ("makes", "too_many", "too_few"):
        seat = me if first is None else first
        miss = end.won[seat] - end.bids[seat]
        return {"makes": miss == 0, "too_many": miss > 0, "too_few": miss < 0}[what]
    if what == "takes":
        return mine[0][3].seat == first
    return any(
        {
            "wins": card == first and taker.seat == me,
            "wins_later": card == first and taker.seat == me and n > 0,
            "wins_in": card.suit == suit and taker.seat == me,
            "is_trumped": card == first
            and card.suit == lead.card.suit != view.trump == taker.card.suit,
            "wins_by_trumping": lead.card.suit == suit != card.suit and taker.seat == me,
        }[what]
        for n, card, lead, taker in mine
    )


def at_random(game, card, rng):
    """A round that fits the view, played on carelessly after that card."""
    view = game.view()
    hands = layouts(view, None, 1, np.random.default_rng(rng.getrandbits(32))).deals.hands[..., 0]
    by_seat = [map(CARD_OF.get, hand) for hand in np.roll(hands, view.dealer + 1, 0).tolist()]
    public = {name: getattr(view, name) for name in ("upcard", "dealer", "rules", "trump")}
    now = oh.Round.from_hands(by_seat, **public).after(*game.moves, *filter(None, [card]))
    while not now.over:
        now = now.after(rng.choice(now.legal_moves()))
    return now


def holds(now, what, about, rng):
    view, first = now.view(), (about or [None])[0]
    if what.startswith("this trick"):
        won = happened(view, at_random(now, first, rng), "takes", view.seat)
        return what in ("this trick: open", f"this trick: {'wins' if won else 'loses'}")
    checks = {
        "cannot lose": lambda: happened(view, at_random(now, None, rng), "wins", first),
        "bid is lost": lambda: not happened(view, at_random(now, None, rng), "makes", view.seat),
        "void": lambda: all(card.suit != about[1] for card in now.hands[first]),
        "needs": lambda: now.bids[first] - now.won[first] == about[1],
        "cannot succeed": lambda: (
            not happened(view, at_random(now, first, rng), "makes", view.seat)
        ),
        "barred": lambda: first not in now.legal_moves(),
        "last of its suit": lambda: [c for c in view.hand if c.suit == first.suit] == [first],
        "alike": lambda: (
            not any(
                card.suit == first.suit and min(about) < card < max(about)
                for seat, hand in enumerate(now.hands)
                for card in hand
                if seat != view.seat
            )
        ),
        "cannot fail": lambda: True,  # the proofs have a test of their own
    }
    return checks[what]()


@pytest.mark.parametrize("seed", range(24))
def test_every_fact_is_true_and_every_figure_is_a_fact(seed):
    rng = random.Random(seed)
    rules = oh.Rules(shape=[4, 5]) if seed % 2 else random_rules(seed).replace(shape=[1, 2])
    choices = [game.round for game in positions(rules, seed) if game.round.legal_moves()[1:]]
    for now in rng.sample(choices, 2):
        view, deals = now.view(), 50 if seed % 2 else 10
        judgement = Judgement(view, "club", "club").run(deals)
        ends = {}
        for move, same in judgement.same.items():
            story = Story.of(view, judgement.trials.finished, judgement.moves.index(same))
            story = story if move == same else story.with_an_equal(move)
            ends[move] = [story.playout(deal) for deal in range(deals)]
        for option in Advice(judgement).options:
            measured = [fact for fact in option.why.facts if fact.share is not None]
            figures = {percentage(fact.share) for fact in measured}
            assert set(re.findall(r"[<>]?\d+%", option.reason)) <= figures
            assert "{" not in option.reason
            for what, about, after, share in option.why.facts:
                if share is None:
                    assert holds(now, what, about, rng), (what, about)
                else:
                    rounds = (playout.round for playout in ends[after])
                    assert share == np.mean([happened(view, e, what, *about) for e in rounds])


EQUALS = oh.position("hand KH 3H 2H 9C; turned 5S; seat 3; bids 2 0 1 0; plays AH 6H 5H")


@pytest.mark.parametrize("number", range(9))
def test_a_worse_move_reads_differently_and_has_a_deal_where_the_two_part_ways(number):
    found = advice(view := random_position(number) if number < 8 else EQUALS, deals=300)
    best, start = found.options[0], moves_before(view)
    clearly_worse = [option for option in found.options if found.cost(option.move) > 0.5]
    assert clearly_worse or number in (0, 2, 4, 8)  # where every move is about as good
    for option in clearly_worse:
        assert struck_out(option.reason) != struck_out(best.reason)
        better, worse = (playout.round for playout in option.why.example)
        assert better.dealt == worse.dealt
        assert better.rewind(start).view() == worse.rewind(start).view() == view
        assert (better.moves[start], worse.moves[start]) == (best.move, option.move)
        assert [happened(view, end, "makes", view.seat) for end in (better, worse)] == [True, False]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("AS; turned 10S", r"Bid 1\. Nothing in play can beat your A♠"),
        ("6S; turned AS", r"Bid 1\. From your seat, the 6♠, a trump, wins [56]\d% "),
        (
            "AH; turned AS; seat 1; bids 1",
            r"Bid 0\. After these bids, the A♥, not a trump, wins \d% ",
        ),
        ("AH; turned AS; seat 3; bids 0 0 0", r"Bid 0\. You deal, and the hook bars 1"),
    ],
)
def test_the_first_line_of_a_one_card_hint_says_why(line, said):
    found = advice(oh.position(f"hand {line}"), deals=1000, seed=1)
    assert re.match(said, found.headline(["Ada", "Bo", "Cy", "Dee"]))


WIN_HIGH = "3 1 1 1 QC 3C 5C AC 2S KS 9S JS QH 3H 8H QD 2C 7C TC 6C 7D 4D 6D KD 2D 9H TD"


@pytest.mark.parametrize(
    ("line", "best", "worse", "idea", "words"),
    [
        ("4D QC 5C; turned 6D; bids 1 0 0 0", "5C", "QC", "they will duck", "Nobody after you"),
        ("9S 6D 4D 2D 5C; turned QC; bids 0 1 2 1", "5C", None, "he needs tricks", "this trump"),
        (
            f"KS TS 3S QH 6D QC 2C; turned QS; bids {WIN_HIGH[:7]}; plays {WIN_HIGH[8:]}",
            *("TS", "3S", "keep a low card", "spends your low card"),
        ),
        (
            "KH 2H 9C; turned 5S; seat 3; bids 2 0 0 0; plays AH 6H 5H",
            *("KH", None, "throw it under a higher card", "under the A♥"),
        ),
        (
            "AC KS; turned 6C; seat 3; bids 0 0 0 1; plays 8D QD 3D",
            "KS",
            None,
            "shed the danger card",
            "whatever the others hold",
        ),
        ("AS 8S KH 4H 9C; turned 3S; seat 3; bids 1 1 1", 3, None, "the hook", "the hook bars"),
        ("AS KS 2H; turned 3S", 2, 1, "count your sure tricks", "the A♠ and K♠ cannot lose"),
    ],
)
def test_the_idea_that_a_coach_would_name(line, best, worse, idea, words):
    found = oh.advise(oh.position(f"hand {line}"))
    best, worse = (oh.card(move) if isinstance(move, str) else move for move in (best, worse))
    row = found.loc[best if worse is None else worse]
    assert (found.index[0], row.idea) == (best, idea)
    assert words in row.reason


def test_of_near_equals_the_safer_comes_first_and_is_said_to():
    bids = advice(oh.position("hand AS 8S KH 4H 9C; turned 3S; seat 2; bids 1 0"))
    assert [option.move for option in bids.options if option.best] == [2, 3]
    assert bids.runners_up == "A bid of 3 is about as good, but less safe."
    cards = advice(oh.position("hand TD 8D 3D 2C; turned 5S; seat 3; bids 1 1 1 0; plays AD 6S 4D"))
    assert [str(option.move) for option in cards.options] == ["10♦", "8♦", "3♦"]
    assert len({option.reason for option in cards.options}) == 3
