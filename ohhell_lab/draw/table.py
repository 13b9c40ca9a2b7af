"""The green table: seats, the trick, and a rail with trump, the bids and the last trick."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil

from ..rules.cards import Card
from ..rules.showing.words import count, over_or_under
from ..rules.tricks import Trick
from ..rules.view import Board
from . import cards
from .markup import Drawing, Markup, at, box, fitted_text, joined, tag, text, text_width
from .seating import PLATE_HEIGHT, SeatingLayout, layout

ROOM, FELT, WOOD, PLATE = "#12231c", "#1d7347", "#6b4423", "#0c1813"
WHITE, SOFT, GOLD = "#f7f7f0", "#b9cdbf", cards.GOLD
RAIL = 160
HEADING = 60  # the height of `heading`


@dataclass(frozen=True)
class Scene:
    """What to draw. It holds a Board and not a Round, so it has no hidden card to give away."""

    board: Board
    names: Sequence[str]
    bottom: int = 0  # the seat nearest the reader
    title: str = ""
    totals: Sequence[int] | None = None
    foreheads: Sequence[Card | None] = ()  # by seat, in a blind round
    leaders: Sequence[int] = ()  # who has the top total, of the totals shown
    notes: Mapping[int, str] = field(default_factory=dict)  # by seat, such as "away"
    to_seal: Collection[int] | None = None  # where all bid at once, those who have yet to
    gathering: bool = False  # whether a finished trick slides away to its winner

    def to_move(self, seat: int) -> bool:
        return seat == self.board.turn if self.to_seal is None else seat in self.to_seal

    def has_sealed(self, seat: int) -> bool:
        board = self.board
        if self.to_seal is not None:
            return seat not in self.to_seal
        return board.bidding_order.index(seat) < len(board.bids_made) + board.sealed_bids

    def standing(self, seat: int, brief: bool = False) -> str:
        board = self.board
        bid, won = board.bids[seat], board.won[seat]
        if bid is None and self.has_sealed(seat):
            return "sealed" if brief else "bid sealed"
        if bid is None and brief:
            return "…" if self.to_move(seat) else "–"
        if bid is None:
            return "to bid…" if self.to_move(seat) else "no bid yet"
        if board.bidding:
            return f"Bid {bid}"
        mark = " ✓" if won == bid else " ✗" if won > bid or board.over else ""
        return f"{won} of {bid}{mark}" if brief else f"Bid {bid} · Won {won}{mark}"

    def total(self, seat: int) -> str:
        if self.totals is None:
            return ""
        at_risk = seat in self.leaders and self.board.rules.scoring.leader_times > 1
        return ("★" if at_risk else "") + str(self.totals[seat]).replace("-", "−")

    @property
    def taker(self) -> int | None:
        """Who has won the trick on the table."""
        return self.board.winner(self.trick).seat if self.trick and not self.board.trick else None

    @property
    def trick(self) -> Trick:
        """A finished trick stays on the table until the next is led."""
        return self.board.trick or (self.board.tricks[-1] if self.board.tricks else ())


def balance(board: Board) -> str:
    return over_or_under(sum(board.bids_made) - board.cards)


def _sealing(board: Board) -> bool:
    return board.rules.sealed and board.bidding


def trump_words(board: Board) -> str:
    return f"{board.trump.word.title()} are trump" if board.trump else "No trump"


def describe(scene: Scene) -> str:
    board, names = scene.board, scene.names
    lines = [scene.title, count(board.cards, "card") + " each", trump_words(board)]
    lines += [(board.upcard and f"The turned card is the {board.upcard.name}") or ""]
    lines += [f"Dealer: {names[board.dealer]}", "They hold it" if board.dealer_shows else ""]
    lines += ["The bids are sealed" if _sealing(board) else ""]
    lines += [
        f"{names[seat]} bid {board.bids[seat]}, won {board.won[seat]}"
        for seat in board.bidding_order
        if board.bids[seat] is not None
    ]
    lines += [f"{names[s]} shows the {card.name}" for s, card in enumerate(scene.foreheads) if card]
    lines += [f"{names[seat]}: {words}" for seat, words in scene.notes.items()]
    lines += [f"{names[seat]} played the {card.name}" for seat, card in scene.trick]
    return ". ".join(filter(None, lines)) + "."


def table(scene: Scene, narrow: bool = False) -> Drawing:
    players = scene.board.rules.players
    plan = layout(players, narrow)
    seats = [(scene.bottom + n) % players for n in range(players)]
    felt = joined(
        _felt(plan),
        (at(*plan.plates[n], _plate(scene, seat, plan)) for n, seat in enumerate(seats)),
        (_card_in_front(scene, seat, plan, n) for n, seat in enumerate(seats)),
    )
    if narrow:
        strip = HEADING + 4 + 24 * ceil(players / 7)
        width, height = plan.width, plan.height + strip
        body = joined(_strip(scene), at(0, strip, felt))
    else:
        width, height = plan.width + RAIL, plan.height
        body = joined(felt, at(plan.width, 0, _rail(scene, height)))
    room = box(0, 0, width, height, 12, fill=ROOM)
    return Drawing(width, height, describe(scene), room, tag("g", body, fill=WHITE))


def _felt(plan: SeatingLayout) -> Markup:
    x, y = plan.plate_width / 3, 36
    width, height = plan.width - 2 * x, plan.height - y - 24
    round_ = min(height / 2, width / 4.5)
    return joined(
        box(x - 9, y - 9, width + 18, height + 18, round_ + 9, fill=WOOD, stroke="#8a5c33"),
        box(x, y, width, height, round_, fill=FELT, stroke="#0f4a2b", stroke_width=3),
        box(x + 22, y + 22, width - 44, height - 44, round_ - 22, fill="#218050", stroke="#3a9465"),
    )


def _plate(scene: Scene, seat: int, plan: SeatingLayout) -> Markup:
    board, half, top = scene.board, plan.plate_width / 2, -PLATE_HEIGHT / 2
    moving, roomy, standing = scene.to_move(seat), plan.plate_width > 100, scene.standing(seat)
    bid, total = board.bids[seat], scene.total(seat)
    held = board.cards - len(board.tricks) - any(play.seat == seat for play in board.trick)
    fanned = 0 if seat == scene.bottom or scene.foreheads else min(held, 5)
    left = 7 - half + 10 * moving
    room = half - 7 - left - (text_width(total, 12) + 3 if total else 0)
    size = min(12.5, (2 * half - 10) / (0.53 * len(standing)))
    plate = tag(
        "g",
        tag("title", scene.names[seat] + (f": {total} points" if total else "")),
        box(
            -half, top, 2 * half, PLATE_HEIGHT, 9, fill=GOLD if moving else PLATE, stroke="#56705f"
        ),
        moving and tag("path", d=f"M{7 - half} -14l7 5l-7 5z"),
        fitted_text(left, -4, scene.names[seat], 14 if roomy else 12, room, font_weight=700),
        text(half - 7, -4, total, 12, "end", fill=None if moving else SOFT),
        text(7 - half, 14, standing, size, fill=SOFT if bid is None and not moving else None),
        fill=PLATE if moving else WHITE,
    )
    fan = [n - (fanned - 1) / 2 for n in range(fanned)]
    backs = (at(8 * n, top + 2 + n * n / 3, cards.BACK, scale=0.38, turn=7 * n) for n in fan)
    dealer = seat == board.dealer and at(half - 8, top - 5, DEALER)
    noted = seat in scene.notes and at(2 - half, top - 5, note_badge(scene.notes[seat]))
    return joined(backs, plate, dealer, noted)


def note_badge(words: str) -> Markup:
    width = text_width(words, 10) + 8
    label = text(width / 2, 4, words, 11, "middle", font_weight=700, fill=WHITE)
    return joined(box(0, -8, width, 16, 8, fill="#a8431f"), label)


DEALER = joined(
    tag("circle", tag("title", "Dealer"), r=10, fill=WHITE, stroke=cards.NAVY, stroke_width=2),
    text(0, 4.5, "D", 12, "middle", font_weight=700, fill=cards.NAVY, pointer_events="none"),
)


def _card_in_front(scene: Scene, seat: int, plan: SeatingLayout, spot: int) -> Markup:
    board, played = scene.board, dict(scene.trick)
    x, y = plan.cards[spot]
    if seat not in played:
        if not scene.foreheads:
            return at(x, y, _bid_counter(board, seat), scale=plan.card_scale)
        shown = scene.foreheads[seat]
        held = cards.face(shown) if shown else cards.BACK
        # Still in the hand: tilted, and faded once the play begins.
        held = tag("g", held, opacity=None if board.bidding else 0.45)
        return at(x, y, held, scale=plan.card_scale * 0.9, turn=-6)
    wins = seat == scene.taker
    label = "wins" if wins else "led" if scene.trick[0].seat == seat else ""
    ribbon = joined(
        box(-21, 31, 42, 17, 8.5, fill=GOLD if wins else PLATE),
        text(0, 44, label, 13, "middle", font_weight=700, fill=PLATE if wins else WHITE),
    )
    card = joined(wins and cards.WINNING, cards.face(played[seat]), ribbon if label else None)
    return played_card(scene, seat, plan, card)


def played_card(scene: Scene, seat: int, plan: SeatingLayout, drawn: Markup) -> Markup:
    """The styles in panel.css bring it from its player, and take it to the trick's winner."""
    spot = (seat - scene.bottom) % len(plan.plates)
    (x, y), (from_x, from_y) = plan.cards[spot], plan.plates[spot]
    if scene.gathering and scene.taker is not None:
        to_x, to_y = plan.plates[(scene.taker - scene.bottom) % len(plan.plates)]
        away = f"--x:{(to_x - x) / plan.card_scale:.0f}px;--y:{(to_y - y) / plan.card_scale:.0f}px"
        drawn = tag("g", drawn, class_="oh-taken", style=away)
    return tag(
        "g",
        at(x, y, drawn, scale=plan.card_scale),
        class_="oh-played",
        style=f"--x:{from_x - x:.0f}px;--y:{from_y - y:.0f}px",
        data_key=f"{seat}{dict(scene.trick)[seat]}",
    )


def _bid_counter(board: Board, seat: int) -> Markup:
    """Each bid lies on the felt until the first card is led."""
    if board.bids[seat] is None or board.plays:
        return Markup()
    return joined(
        tag("circle", r=24, fill=cards.FACE),
        tag("circle", r=21, fill="none", stroke=cards.NAVY, stroke_width=4, stroke_dasharray="8.2"),
        text(0, 7, board.bids[seat], 20, "middle", font_weight=700, fill=PLATE),
    )


def _trump_card(board: Board) -> Markup:
    if board.upcard:
        return cards.face(board.upcard)
    outline = box(-30, -42, 60, 84, 5, fill="none", stroke=SOFT, stroke_dasharray="4 3")
    if board.trump is None:
        return joined(outline, text(0, 6, "none", 16, "middle", fill=SOFT))
    sign = tag(
        "g",
        cards.pip(board.trump, 0, 0, 30),
        fill=cards.COLOUR[board.trump],
        class_=board.trump.word,
    )
    return joined(outline, tag("circle", r=24, fill=cards.FACE), sign)


def _bids(board: Board) -> str:
    if _sealing(board):
        return count(board.cards, "trick") + " to bid for"
    return f"Bids: {sum(board.bids_made)} for {count(board.cards, 'trick')}"


def _badge(board: Board) -> Markup:
    """Over or under, 118 wide."""
    words = balance(board) + (" so far" if board.bidding else "")
    words = "bids are sealed" if _sealing(board) else words
    colour = "#2d4438" if board.bidding else "#a8431f" if "over" in words else "#25619b"
    label = text(59, 1, words, 12, "middle", font_weight=700)
    return joined(box(0, -14, 118, 21, 10.5, fill=colour), label)


def _last_trick(board: Board, columns: int) -> Markup:
    if not board.tricks:
        return text(-15, 4, "none yet", 12, fill=SOFT)
    trick = board.tricks[-1]
    ring = box(-17.5, -12.5, 35, 25, 5, fill=GOLD)
    return joined(
        at(
            35 * (n % columns),
            24 * (n // columns),
            play == board.winner(trick) and ring,
            cards.chip(play.card),
        )
        for n, play in enumerate(trick)
    )


def _rail(scene: Scene, height: float) -> Markup:
    board = scene.board
    taker = f": {scene.names[board.winner(board.tricks[-1]).seat]}" if board.tricks else ""
    return joined(
        box(0, 8, RAIL - 8, height - 16, 9, fill=PLATE),
        text(10, 30, scene.title, 14, font_weight=700),
        text(10, 48, count(board.cards, "card") + " each", 12.5, fill=SOFT),
        at(40, 100, _trump_card(board)),
        text(76, 94, "Trump", 12.5, fill=SOFT),
        text(76, 112, board.trump.word if board.trump else "none", 13, font_weight=700),
        board.dealer_shows and text(76, 130, "dealer has it", 11.5, fill=SOFT),
        text(10, 168, _bids(board), 12.5),
        at(10, 191, _badge(board)),
        fitted_text(10, 226, "Last trick" + taker, 12.5, RAIL - 24, fill=SOFT),
        at(24, 246, _last_trick(board, 4)),
    )


def heading(scene: Scene) -> Markup:
    """The round, trump and the bids, 340 wide."""
    board = scene.board
    title = " · ".join(filter(None, [scene.title, count(board.cards, "card") + " each"]))
    return joined(
        at(28, 31, _trump_card(board), scale=0.62),
        text(56, 16, title, 13, fill=SOFT),
        text(56, 34, trump_words(board), 15, font_weight=700),
        text(56, 52, _bids(board), 13),
        at(215, 50, _badge(board)),
    )


def _strip(scene: Scene) -> Markup:
    label = text(12, HEADING + 16, "Last trick", 12.5, fill=SOFT)
    return joined(heading(scene), label, at(102, HEADING + 12, _last_trick(scene.board, 7)))
