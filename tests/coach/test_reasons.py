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
        stories = {
            move: Story.of(view, judgement.trials.finished, judgement.moves.index(same))
            for move, same in judgement.same.items()
        }

        for option in Advice(judgement).options:
            measured = [fact for fact in option.why.facts if fact.share is not None]
            figures = {percentage(fact.share) for fact in measured}
            assert set(re.findall(r"[<>]?\d+%", option.reason)) <= figures
            assert "{" not in option.reason
            assert "%" not in option.why.gist
            for what, about, after, share in option.why.facts:
                if share is None:
                    assert holds(now, what, about, rng), (what, about)
                else:
                    assert share in shares(stories[after], after, what, about), (what, about)


def shares(story, move, what, about):
    """Equal cards are credited from the top, or else starting with the one that is spoken of."""
    for first in (None, *about, *story.view.legal_moves()):
        retold = story.with_equals_in_order(move, first)
        ends = [retold.playout(deal).round for deal in range(len(story.deals))]
        yield np.mean([happened(story.view, end, what, *about) for end in ends])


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
        ("6S; turned AS", r"Bid 1\. From your seat, the 6♠, a trump, wins (more often|about half)"),
        ("AH; turned AS; seat 1; bids 1", r"Bid 0\. After these bids, the A♥, not a trump, "),
        ("AH; turned AS; seat 3; bids 0 0 0", r"Bid 0\. You deal, and the hook bars 1"),
    ],
)
def test_the_first_line_of_a_one_card_hint_says_why(line, said):
    found = advice(oh.position(f"hand {line}"), deals=1000, seed=1)
    assert re.match(said, " ".join(found.headline(["Ada", "Bo", "Cy", "Dee"])))


WIN_HIGH = "3 1 1 1 QC 3C 5C AC 2S KS 9S JS QH 3H 8H QD 2C 7C TC 6C 7D 4D 6D KD 2D 9H TD"


@pytest.mark.parametrize(
    ("line", "best", "worse", "idea", "words"),
    [
        ("4D QC 5C; turned 6D; bids 1 0 0 0", "5C", "QC", "they will duck", "nobody after you"),
        ("9S 6D 4D 2D 5C; turned QC; bids 0 1 2 1", "5C", None, "he needs tricks", "can still be"),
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
            "duck this trick",
            "whatever the others hold",
        ),
        ("AS 8S KH 4H 9C; turned 3S; seat 3; bids 1 1 1", 3, None, "the hook", "hook bars"),
        ("AS KS 2H; turned 3S", 2, 1, "count your sure tricks", "the A♠ and K♠ cannot lose"),
    ],
)
def test_the_idea_that_a_coach_would_name(line, best, worse, idea, words):
    found = oh.advise(oh.position(f"hand {line}"))
    best, worse = (oh.card(move) if isinstance(move, str) else move for move in (best, worse))
    row = found.loc[best if worse is None else worse]
    assert (found.index[0], row.idea) == (best, idea)
    assert words in row.reason


def test_of_near_equals_the_safer_comes_first_and_the_first_line_says_that_it_is_close():
    bids = advice(oh.position("hand AS 8S KH 4H 9C; turned 3S; seat 2; bids 1 0"))
    assert [option.move for option in bids.options if option.best] == [2, 3]
    assert bids.options[0].why.gist.endswith("It is close between 2 and 3.")
    assert bids.of(3).reason == "About as good as a bid of 2, but riskier."
    cards = advice(oh.position("hand TD 8D 3D 2C; turned 5S; seat 3; bids 1 1 1 0; plays AD 6S 4D"))
    assert [str(option.move) for option in cards.options] == ["10♦", "8♦", "3♦"]
    assert re.search("close|about as good", cards.options[0].why.gist)


def first_line(line):
    return advice(oh.position(f"hand {line}")).options[0].why.gist


# Each kind of fault in a reason, with what the first line must say and must not.
KINDS = {
    "equal cards share the credit": [
        ("♥AKQ ♠32; turned 5S", "one of your top hearts", "[AKQ]♥|[32]♠"),
        (
            "8♠ 9♥ A♦ K♦ Q♦ J♦ 5♦ 2♣; turned 5♠; seat 3; bids 2 1 2; peak 10",
            r"one of your top diamonds.*by trumping.*close between 1 and 2",
            "[AKQJ]♦|of 4",
        ),
        ("♣AKQJ ♦43; turned 9H; seat 1; bids 2", "top clubs", "[AKQJ]♣"),
    ],
    "a player who wants no trick is told not to trump": [
        (
            "6♥ 3♥ 2♦ 8♣; turned 7♣; seat 3; bids 0 2 1 0; plays 2♥ J♥ 10♠ 6♥ Q♦ 10♦ 2♦ 8♦ 9♠ A♦",
            r"^You bid zero\. Do not trump",
            "duck under",
        ),
        (
            "5♠ 2♦; turned 9♦; seat 2; bids 1 0 0 0; plays 5♥ J♥",
            r"^You bid zero\. Do not trump",
            "%",
        ),
    ],
    "the contrast is with a move that somebody would make": [
        (
            "A♠ 2♥ K♣ 10♣; turned 3♦; seat 3; bids 1 1 0 1; plays 8♦ Q♦ A♥",
            r"^You need one trick, and the A♠, K♣ and 10♣ could all win.*♣ away.*keep the 2♥",
            "Keep the A♠",
        ),
        ("10♠ 6♥ 4♦ 3♣; turned Q♠; bids 1 0 0 2", "Keep the 10♠", "Keep the 3♣"),
    ],
    "the top trump may still go under the ace on the table": [
        (
            "K♥ 2♥ 9♣; turned 7♥; seat 3; bids 2 0 0 0; plays A♥ 6♥ 5♥",
            r"^You bid zero\. Play the K♥ under the A♥",
            "sure to",
        ),
    ],
    "winning now leaves you on lead": [
        (
            "10♠ A♥ 9♥ Q♣; turned K♠; seat 0; bids 1 1 1 0; plays 10♠ Q♠ A♠ 2♠ 5♥ Q♥",
            "close.*you would be on lead, and the 9♥ and Q♣ could take you over",
            "With it",
        ),
    ],
    "a doubtful winner is tried first": [
        (
            "Q♠ 10♥ 2♥ J♣; turned 9♣; seat 0; bids 1 0 2 0",
            r"Lead the J♣ first, to learn whether it wins\. If it loses, try the Q♠",
            "2♥",
        ),
        (
            "7♠ 3♠ A♥ K♦ 7♦ 7♣; turned 9♦; bids 2 0 1 0 1; plays K♦ 3♦ J♦ 10♠ 5♦; players 5",
            r"^You need one more trick, and the A♥ and 7♦ could both win\. Lead the 7♦ first",
            "less likely than",
        ),
    ],
    "once the bid is lost, the scoring says whether to take tricks": [
        (
            "3♠ K♦ 6♦ 2♦ K♣ J♣; turned 7♥; seat 1; bids 1 0 3 2 1; plays 6♣ J♣ 4♣ 9♣ 10♣ K♦ 8♦ 3♦ "
            "J♦ 6♥ 2♥ 6♦ 10♥ A♥ 5♣ 9♠ J♠ 6♠ 3♠ Q♥ 8♥ J♥ 8♠ Q♠; players 5; scoring soft",
            "over your bid, but each trick that you take still helps.*Keep the K♣",
            "spoil",
        ),
        *(
            (
                "A♥ K♦ 2♦; turned 3♠; bids 0 1 1 0; plays A♥ 5♥ 6♥ 7♥; scoring " + scoring,
                said,
                "make your bid",
            )
            for scoring, said in [
                ("soft", "still helps your score.*Lead the K♦"),
                ("harsh", "each extra trick costs you more.*Lead the 2♦"),
                ("classic", "miss too"),
            ]
        ),
    ],
}


@pytest.mark.parametrize(
    ("line", "said", "unsaid"),
    [pytest.param(*case, id=kind) for kind, cases in KINDS.items() for case in cases],
)
def test_the_first_line_is_what_a_coach_would_say(line, said, unsaid):
    gist = first_line(line)
    assert re.search(said, gist), gist
    assert not re.search(unsaid, gist), gist


@pytest.mark.parametrize(
    "line",
    [
        "7♠ 2♠ J♥ 4♦ 2♦; turned 2♥; bids 0 1 2 1; plays 7♠ 9♠ K♠ 8♠ A♣ 5♣",
        "J♥ 7♠ 9♣ 3♣; turned 9♥; seat 2; bids 1 2 0 0; plays A♣ 5♣",
        "4♥ 8♦; turned 9♥; seat 2; bids 1 0 0 0; plays A♣ K♥",
    ],
)
def test_a_trump_is_never_thrown_away(line):
    view = oh.position(f"hand {line}")
    trumps = "|".join(str(card) for card in view.hand if card.suit == view.trump)
    found = advice(view, deals=1000)
    reasons = [found.why_best(against=option.move) for option in found.options]
    for reason in (*reasons, *(option.why for option in found.options)):
        assert not re.search(f"[Tt]hrow (away )?the ({trumps})|rid of the ({trumps})", reason.words)


def test_a_review_sets_the_best_move_against_the_one_that_was_chosen():
    found = advice(
        oh.position("hand A♠ 2♥ K♣ 10♣; turned 3♦; seat 3; bids 1 1 0 1; plays 8♦ Q♦ A♥")
    )
    assert "keep the 2♥" in found.why_best(against=oh.card("2♥")).gist
    assert "Keep the A♠" in found.why_best(against=oh.card("A♠")).gist


def test_an_equal_of_the_best_card_has_the_whole_reason_in_its_own_name():
    found = advice(oh.position("hand KH QH 2H; turned 5S; seat 3; bids 1 1 0 0; plays AH 6H 5H"))
    king, queen = (found.of(oh.card(name)).why for name in ("KH", "QH"))
    assert "Play the Q♥ under the A♥" in queen.gist
    assert (queen.idea, queen.hint) == (king.idea, king.hint)


@pytest.mark.parametrize("seed", range(40))
def test_every_position_under_any_rules_has_a_plain_first_line(seed):
    rules = random_rules(seed)
    choices = [game.round for game in positions(rules, seed) if game.round.legal_moves()[1:]]
    for now in random.Random(seed).sample(choices, min(3, len(choices))):
        for option in advice(now.view(), "club", "club", deals=40).options:
            assert re.fullmatch(r"[A-Z][^%]*\.\)?", option.why.gist), option.why.gist
            assert not re.search(r"None|  |\.\.|\bthe\W*$| ,|\{", option.reason), option.reason
