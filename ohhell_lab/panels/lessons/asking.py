"""A position put to the learner, as puzzles, worked hands and the test all show it."""

from ...course.cases import names_round
from ...course.puzzles import is_last_round
from ...draw import cards
from ...draw.markup import Drawing, Markup, joined, note, stacked, tag
from ...draw.paper import grid
from ...draw.rule_sentences import round_in_brief
from ...draw.table import Scene, table
from ...rules.house import CLASSIC
from ...rules.view import View
from ..controls import felt, group
from ..moves import move_buttons


def scene(view: View, title: str) -> Scene:
    totals = view.totals or None
    return Scene(view, names_round(view), view.seat, title, totals, view.seen, view.leaders)


def question(view: View) -> str:
    stakes = ""
    if is_last_round(view):
        ours, best = view.totals[view.seat], sorted(view.totals)[-2:]
        standing = f"{best[1] - ours} behind" if ours < best[1] else f"{ours - best[0]} ahead"
        standing = "level with the leader" if standing == "0 ahead" else standing
        stakes = f"It is the last round, and you are {standing}. Play to win. "
    elif view.seat in view.leaders and view.rules.scoring.leader_times > 1:
        stakes = "You lead the game, so a miss costs you more. "
    if view.bidding:
        hook = "" if view.barred is None else f"You deal, and {view.barred} is barred. "
        return f"{stakes}{hook}What do you bid?"
    so_far = f"You bid {view.bids[view.seat]} and have won {view.won[view.seat]}."
    return f"{stakes}{so_far} What do you {'play' if view.trick else 'lead'}?"


def earlier_tricks(view: View) -> Markup:
    names = names_round(view)
    rows = (
        [
            number,
            names[trick[0].seat],
            cards.chips([play.card for play in trick]).svg(),
            names[view.winner(trick).seat],
        ]
        for number, trick in enumerate(view.tricks, 1)
    )
    tricks = grid(["Trick", "Led by", "Cards", "Won by"], rows, class_="oh-list")
    return group(tricks, kind="oh-line oh-centre") if view.tricks else Markup()


def your_move(view: View, action: str) -> Markup:
    return joined(
        tag("p", tag("b", question(view)), class_="oh-status"), move_buttons(view, action)
    )


def table_so_far(view: View, title: str, narrow: bool) -> Markup:
    return joined(
        felt(scene(view, title), narrow),
        view.rules != CLASSIC
        and tag("p", round_in_brief(view.rules, view.cards), class_="oh-small"),
        earlier_tricks(view),
    )


def asked(view: View, title: str, action: str, narrow: bool) -> Markup:
    return joined(table_so_far(view, title, narrow), your_move(view, action))


def asked_picture(view: View, title: str, caption: str = "") -> Drawing:
    drawn = table(scene(view, title))
    hand = [cards.row(view.hand)] if view.hand else []  # a blind bidder has none to see
    return stacked(drawn, note(caption or question(view), drawn.width), *hand)
