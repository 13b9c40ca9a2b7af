"""The playing area: the felt, the commentary, and your cards, bids or score sheet."""

from collections.abc import Callable
from functools import partial

from ...draw import cards
from ...draw.markup import Drawing, Markup, classes, joined, note, stacked, tag
from ...draw.sheet import sheet
from ...draw.table import Scene, table
from ...rules.game import Game
from ...rules.reading.spelling import read_move
from ...rules.view import Move, View
from ..controls import button, felt, group, stamp
from ..moves import as_held, bid_buttons, hand_buttons
from ..part import Job, Part
from . import commentary
from .shown_table import ShownTable

SHEET_ROUNDS = 60  # a marathon's older rounds are left out, to keep a click quick


class PlayingArea(Part):
    """The felt, the commentary and the hand. It also moves the bots, at their pace."""

    def __init__(
        self,
        shown: ShownTable,
        pace: int,
        ending: Callable[[], Markup],
        between: Callable[[], Markup] = Markup,
    ) -> None:
        """`pace` is in milliseconds a move. `ending` follows the game, and `between` a round."""
        super().__init__()
        self.shown_table = shown
        self.pace = pace
        self._ending = ending
        self._between = between
        self.waiting_until = ""  # what the person must do before the bots go on
        self._chosen: tuple[Game, Move] | None = None

    def render(self) -> Markup:
        shown = self.shown_table
        said = commentary.latest(shown)
        status = (
            tag("span", self.problem, class_="oh-problem") if self.problem else said,
            " ",
            tag("b", self._prompt()),
        )
        ended = shown.scoring and shown.game.over
        below = classes("oh-below", oh_in_play=not shown.scoring, oh_whole=ended)
        return joined(
            felt(scene(shown), self.narrow, self.cramped),
            tag("p", status, class_="oh-status"),
            group(self._below(), kind=below, data_key=f"below {shown.scoring}"),
        )

    def _prompt(self) -> str:
        if self.waiting_until and self.shown_table.bot_to_move:
            return f"The bots are waiting until you {self.waiting_until}."
        return commentary.prompt(self.shown_table)

    def announcement(self) -> str:
        return f"{commentary.latest(self.shown_table)} {self._prompt()}"

    def picture(self) -> Drawing:
        shown = self.shown_table
        drawn = table(scene(shown))
        words = note(self.announcement(), drawn.width)
        hand = [] if shown.covered else as_held(shown.view)
        return stacked(drawn, words, cards.row(hand)) if hand else stacked(drawn, words)

    def _below(self) -> Markup:
        shown = self.shown_table
        if shown.scoring and shown.game.over:
            return self._ending()
        if shown.scoring:
            onward = main_button("Next round", "next", str(shown.number))
            return joined(onward, group(self._between(), kind="oh-line oh-centre"), scores(shown))
        if shown.covered:
            return _cover(shown)
        view = shown.view
        bidding = view.bidding and view.turn == view.seat and shown.person_to_move
        position = shown.table.position
        return joined(hand(view, position), bidding and bid_row(shown, position))

    def on_move(self, value: str) -> None:
        position, _, move = value.rpartition(" ")
        self.shown_table.move(position or self.shown_table.table.position, read_move(move))

    def on_uncover(self, position: str) -> None:
        if position in ("", self.shown_table.table.position):
            self.shown_table.uncover()

    def on_next(self, _: str) -> None:
        self.shown_table.next_round()

    @property
    def _bot_is_due(self) -> bool:
        return self.shown_table.bot_to_move and not self.waiting_until

    @property
    def _choice(self) -> Move | None:
        return (
            self._chosen[1] if self._chosen and self._chosen[0] is self.shown_table.game else None
        )

    def job(self) -> Job | None:
        table = self.shown_table.table
        if self._bot_is_due and table.bot_must_think and self._choice is None:
            return Job(table.bot_choice(), partial(self._choose, table.game))
        return None

    def _choose(self, game: Game, move: Move) -> None:
        self._chosen = game, move

    def pause(self) -> int | None:
        if not self._bot_is_due or self.job():
            return None
        return self.shown_table.table.bot_pause(self.pace)

    def tick(self) -> None:
        self.problem = ""
        self.shown_table.table.move_bot(self._choice)


def scene(shown: ShownTable) -> Scene:
    view, game = shown.view, shown.game
    foreheads = view.seen
    if view.blind and shown.covered:
        foreheads = (None,) * view.rules.players
    elif view.blind and view.hand:
        foreheads = tuple(card or view.hand[0] for card in foreheads)
    title = f"Round {shown.number + 1} of {len(game.rules.sizes)}"
    if game.rules.target:
        title = f"Round {shown.number + 1}, to {game.rules.target:,}"
    board = view.with_bids_sealed() if shown.covered else view
    return Scene(board, shown.names, view.seat, title, game.totals, foreheads, game.leaders)


def scores(shown: ShownTable) -> Markup:
    drawn = sheet(shown.game, shown.game_names, SHEET_ROUNDS)
    return group(drawn, kind="oh-scroll", tabindex=0, role="group", aria_label="Score sheet")


def main_button(label: str, action: str, meant_for: str | None = None) -> Markup:
    main = button(label, action, "", "oh-main", meant_for, data_focus=True)
    return group(main, kind="oh-line oh-centre")


def _cover(shown: ShownTable) -> Markup:
    """The keyboard lands on the cover and not its button, or one Enter too many would lift it."""
    name = shown.names[shown.round.turn or 0]
    lift = button(f"I am {name}: show my cards", "uncover", shown.table.position, "oh-main")
    return group(
        group([cards.alone(None)] * 3, kind="oh-backs"),
        shown.person_to_move and group(lift, kind="oh-line oh-centre"),
        kind="oh-cover",
        data_key="cover",
        tabindex=-1,
        data_focus=True,
    )


def _stamp_of(view: View) -> str:
    """A stamp for these very cards: a position alone comes round again, as after an undo."""
    return stamp(view.hand, view.moves)


def hand(view: View, position: str) -> Markup:
    if view.blind and view.bidding:
        return group(cards.single(None, "Your card, which you may not see").svg(), kind="oh-backs")
    return hand_buttons(view, "move", _stamp_of(view), position)


def bid_row(shown: ShownTable, position: str) -> Markup:
    reason = commentary.hook_note(shown)
    return group(
        tag("p", reason, class_="oh-hook") if reason else None,
        bid_buttons(shown.view, "move", _stamp_of(shown.view), position),
        kind="oh-bidding",
    )
