"""The playing area: the felt, the commentary, and your cards, bids or score sheet."""

from ...draw import cards
from ...draw.markup import Drawing, Markup, joined, note, stacked, tag
from ...draw.sheet import sheet
from ...draw.table import Scene, table
from ...rules.cards import Card, Suit
from ...rules.view import View
from ..controls import button, card_button, group, responsive
from . import commentary
from .sitting import Sitting

ALTERNATING = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)
SHEET_ROUNDS = 60  # a marathon's older rounds are left out, to keep a click quick


def moment(sitting: Sitting) -> str:
    """Stamps each move button, so that a click meant for an earlier position is ignored."""
    return f"{sitting.number}.{len(sitting.round.moves)}"


def scene(sitting: Sitting) -> Scene:
    view, game = sitting.view, sitting.game
    foreheads = view.seen
    if view.blind and sitting.covered:
        foreheads = (None,) * view.rules.players
    elif view.blind and view.hand:
        foreheads = tuple(card or view.hand[0] for card in foreheads)
    title = f"Round {sitting.number + 1} of {len(game.rules.sizes)}"
    return Scene(view, sitting.names, view.seat, title, game.totals, foreheads)


def as_held(view: View) -> list[Card]:
    """Black and red suits in turn, so that neighbours are told apart at a glance."""
    return sorted(view.hand, key=lambda card: ALTERNATING.index(card.suit))


def picture(sitting: Sitting) -> Drawing:
    felt = table(scene(sitting))
    words = note(f"{commentary.latest(sitting)} {commentary.prompt(sitting)}", felt.width)
    hand = [] if sitting.covered else as_held(sitting.view)
    return stacked(felt, words, cards.row(hand)) if hand else stacked(felt, words)


def stage(sitting: Sitting, problem: str, ending: Markup) -> Markup:
    """`ending` is shown under the table once the game is over."""
    shown = scene(sitting)
    said = tag("span", problem, class_="oh-problem") if problem else commentary.latest(sitting)
    return joined(
        group(responsive(table(shown), table(shown, narrow=True)), kind="oh-felt"),
        tag("p", said, " ", tag("b", commentary.prompt(sitting)), class_="oh-status"),
        group(_below(sitting, ending), kind="oh-below", data_key=f"below {sitting.scoring}"),
    )


def scores(sitting: Sitting) -> Markup:
    drawn = sheet(sitting.game, sitting.names, SHEET_ROUNDS)
    return group(drawn, kind="oh-scroll", tabindex=0, role="group", aria_label="Score sheet")


def _below(sitting: Sitting, ending: Markup) -> Markup:
    game, names = sitting.game, sitting.names
    if game.over:
        return ending
    if sitting.scoring:
        return joined(main_button("Next round", "next"), scores(sitting))
    if sitting.covered:
        backs = group([cards.single(None).svg()] * 3, kind="oh-backs")
        name = names[sitting.round.turn or 0]
        lift = main_button(f"I am {name}: show my cards", "uncover", moment(sitting))
        return group(backs, sitting.person_to_move and lift, kind="oh-cover")
    view = sitting.view
    bidding = view.bidding and view.turn == view.seat and sitting.person_to_move
    return joined(_hand(sitting), bidding and _bid_row(sitting))


def main_button(label: str, action: str, value: str = "") -> Markup:
    return group(button(label, action, value, "oh-main", data_focus=True), kind="oh-line oh-centre")


def _hand(sitting: Sitting) -> Markup:
    view = sitting.view
    held, legal = as_held(view), view.legal_moves()
    if view.blind and view.bidding:
        return group(cards.single(None, "Your card, which you may not see").svg(), kind="oh-backs")
    buttons = []
    for n, card in enumerate(held):
        dimmed = view.turn == view.seat and not view.bidding and card not in legal
        buttons.append(
            card_button(
                card,
                "move",
                f"{moment(sitting)} {card}",
                data_key=f"{card} {held[:n].count(card)}",
                class_="oh-card" + " oh-dim" * dimmed + " oh-trump" * (card.suit == view.trump),
                aria_label=card.name + ", trump" * (card.suit == view.trump),
                aria_disabled=card not in legal,
                title=view.refusal(card) if dimmed else None,
                data_focus=card in legal,
            )
        )
    style = f"--cards:{len(held)}"
    return group(buttons, kind="oh-hand", style=style, role="group", aria_label="Your hand")


def _bid_row(sitting: Sitting) -> Markup:
    view, reason = sitting.view, commentary.hook_note(sitting)
    bids = (
        button(
            bid,
            "move",
            f"{moment(sitting)} {bid}",
            "oh-bid" + " oh-barred" * (bid == view.barred),
            aria_label=f"Bid {bid}" + ", barred" * (bid == view.barred),
            aria_disabled=bid == view.barred,
            data_focus=bid != view.barred,
        )
        for bid in range(view.cards + 1)
    )
    return joined(
        tag("p", reason, class_="oh-hook") if reason else None,
        group(bids, kind="oh-line oh-centre", role="group", aria_label="Your bid"),
    )
