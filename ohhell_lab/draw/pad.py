"""The score pad: names down the left, on a yellow legal pad or on plain paper."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil
from textwrap import wrap

from ..club.dates import date_words
from ..club.night import Adjustment, Night
from ..club.poker import Showdown
from ..rules.showing.words import count, ordinal, together
from .doodles import INKS, doodle
from .markup import FONT, INK, Drawing, Markup, box, joined, shortened, tag, text
from .paper import Paper
from .sheet import signed

HANDWRITING = (
    "'Segoe Print', 'Bradley Hand', 'Chalkboard SE', 'Comic Sans MS', 'Comic Neue', sans-serif"
)
LINE, BINDING = 30, 22
PRINTED_LINES = 31


@dataclass(frozen=True)
class PadLayout:
    """The measurements of the score pad, for one width of screen."""

    width: int
    margin: int  # holds the names
    across: int  # rounds on one line
    letters: int  # of a name

    @property
    def step(self) -> float:
        return (self.width - self.margin - 8) / self.across


WIDE, NARROW = PadLayout(820, 112, 10, 11), PadLayout(340, 68, 4, 7)
NARROW_FOR_LONG_NAMES = PadLayout(340, 134, 3, 16)


def layout_for(night: Night, narrow: bool) -> PadLayout:
    if not narrow:
        return WIDE
    return NARROW if max(map(len, night.names)) <= NARROW.letters else NARROW_FOR_LONG_NAMES


def pot_words(showdown: Showdown) -> str:
    """'Ada and Bo split the $9 pot, $4.50 each, with a flush, ace high.'"""
    winners, share = showdown.winners, showdown.share
    each = f"${float(share):.{0 if share.denominator == 1 else 2}f}"
    each = each if 100 % share.denominator == 0 else f"about {each}"
    pot = f"the ${showdown.pot} pot"
    shared = len(winners) > 1
    takes = f"split {pot}, {each} each," if shared else f"{_agreeing('take', winners)} {pot}"
    return f"{together(winners)} {takes} with {showdown.best[winners[0]].words}."


def winner_words(night: Night) -> str:
    if not night.winners:
        return "No round was finished."
    wins = "share first place" if len(night.winners) > 1 else _agreeing("win", night.winners)
    points = count(night.totals[night.winners[0]], "point").replace("-", "−")
    return f"{together(night.winners)} {wins} with {points}."


def standings_words(night: Night) -> str:
    totals = night.totals
    ranked = (f"{ordinal(n)} {name} {signed(totals[name], '')}" for name, n in night.places.items())
    return ", ".join(place.replace(" ", "\N{NO-BREAK SPACE}") for place in ranked)


def progress_words(night: Night) -> str:
    """'Ada, Bo and Cy. 13 rounds, won by Bo.'"""
    rounds = count(night.finished, "round") + ("" if night.over else " so far")
    won = f", won by {together(night.winners)}" if night.winners else ""
    return f"{together(night.names)}. {rounds}{won}."


def adjustment_words(adjustment: Adjustment) -> str:
    when = f"Round {adjustment.round}" if adjustment.round else "At the start"
    why = f" ({adjustment.reason})" if adjustment.reason else ""
    return f"{when}: {adjustment.name} {signed(adjustment.points)}{why}"


def shown_rounds(night: Night, layout: PadLayout, latest: int | None) -> range:
    """A phone's pad grows as the night goes on; a wide one is ruled for the whole game."""
    last = len(night.rounds) if layout is WIDE else min(night.finished + 1, len(night.rounds))
    last = max(night.unstarted, 1) if night.cut_short else last
    first = max(night.finished + 1 - latest, 0) if latest else 0
    first -= first % layout.across
    return range(first, min(last, first + latest + layout.across) if latest else last)


def pad(night: Night, layout: PadLayout = WIDE, rounds: range | None = None) -> Drawing:
    rounds = shown_rounds(night, layout, None) if rounds is None else rounds
    legal = night.look == "legal"
    ink = INKS[night.pen] if legal else INK
    title = shortened(night.title or "Oh Hell", round((layout.width - layout.margin) / 12))
    y = BINDING + 44.0
    writing = [text(layout.margin + 8, y - 10, title, 20, font_weight=700)]
    if night.date:
        when, on_the_binding = date_words(night.date), "#fff" if legal else INK
        writing.append(text(layout.width - 8, BINDING - 6, when, 12, "end", fill=on_the_binding))
    for start in range(0, len(rounds), layout.across):
        writing += _band(night, layout, rounds[start : start + layout.across], y, ink)
        y += LINE * (len(night.names) + 2)
    for words, size in _footer(night, rounds):
        for line in wrap(words, int((layout.width - layout.margin - 12) / (size * 0.6))):
            y += LINE
            writing.append(text(layout.margin + 8, y - LINE - 9, line, size))
    height = y + LINE * (2 if night.over else 0) - 12
    said = f"The score pad after {count(night.finished, 'round')}. {standings_words(night)}"
    return Drawing(
        layout.width,
        height,
        said.strip(),
        _paper(layout, height, legal),
        tag("g", writing, fill=ink, font_family=HANDWRITING if legal else FONT),
        (doodle(drawn, layout.width, height) for drawn in night.doodles),
    )


def _paper(layout: PadLayout, height: float, legal: bool) -> Markup:
    width, margin = layout.width, layout.margin
    ruled = "".join(f"M0 {y}H{width}" for y in range(BINDING + 44, int(height), LINE))
    return joined(
        box(0.5, 0.5, width - 1, height - 1, 4, fill="#fcf3a2" if legal else "#fff", stroke="#bbb"),
        tag("path", d=ruled, stroke="#8fbccb" if legal else "#dde2de"),
        legal
        and (
            tag("path", d=f"M{margin - 4} 0V{height}M{margin} 0V{height}", stroke="#e58a80"),
            box(0, 0, width, BINDING, 4, fill="#5a1d1d"),
            tag("path", d=f"M0 {BINDING + 5}H{width}", stroke="#c9bd62", stroke_dasharray="3 3"),
        ),
    )


def _band(
    night: Night, layout: PadLayout, rounds: Sequence[int], top: float, ink: str
) -> Iterator[Markup]:
    yield text(layout.margin - 10, top + LINE - 9, "cards", 12, "end")
    for row, name in enumerate(night.names, 2):
        size = 15 if layout is WIDE else 12
        yield text(7, top + LINE * row - 9, shortened(name, layout.letters), size)
    bottom = LINE * (len(night.names) + 1)
    for column, index in enumerate(rounds):
        x = layout.margin + column * layout.step
        played = night.rounds[index]
        if index == night.finished and not night.over:
            yield box(x, top, layout.step, bottom, fill="#ff9d2e", opacity=0.2)
        bend = (index * 5 % 7 - 3) * (night.look == "legal")
        edge = f"M{x + layout.step:.0f} {top + 3}q{bend} {bottom / 2} 0 {bottom - 2}"
        yield tag("path", d=edge, fill="none", stroke=ink, opacity=0.55)
        yield text(x + 3, top + 12, f"#{index + 1}", 9)
        yield text(x + layout.step / 2, top + LINE - 8, played.cards, 16, "middle", font_weight=700)
        if not played.bidding:
            yield text(x + layout.step - 4, top + LINE - 8, signed(played.excess), 10, "end")
        for row, name in enumerate(night.names, 2):
            yield from _entry(night, index, name, x, top + LINE * row - 9, layout.step, ink)


def _entry(
    night: Night, index: int, name: str, x: float, y: float, step: float, ink: str
) -> Iterator[Markup]:
    played = night.rounds[index]
    if name not in played.players:
        yield text(x + step / 2, y, "—", 12, "middle")
    if name == played.dealer and index <= night.finished:
        yield tag("path", d=f"M{x + 1:.0f} {y - 20}h8l-8 8Z")
    if name not in played.bids:
        return
    bid, won = played.bids[name], played.won.get(name, "×" if name in played.missed else "")
    yield text(x + 18, y - 1, f"{bid}/{won}", 11 if len(f"{bid}{won}") < 3 else 9, "middle")
    if bid == won:
        ring = f"M{x + 22:.0f} {y - 15}c-22-3-25 19-4 19s19-19-2-20"
        yield tag("path", d=ring, fill="none", stroke=ink, opacity=0.7)
    if played.over:
        scored = night.scores[index]
        total = signed(scored.totals[name], "")
        yield text(x + step - 4, y, total, 14 if len(total) < 4 else 11, "end", font_weight=700)
        times = night.rules.scoring.leader_times
        if name in scored.leaders and bid != won and times > 1:
            yield text(x + step - 4, y - 12, f"★×{times}", 8, "end")


def _footer(night: Night, rounds: range) -> Iterator[tuple[str, int]]:
    for adjustment in night.adjustments:
        if max(adjustment.round - 1, 0) in rounds:
            yield adjustment_words(adjustment), 12
    if rounds.stop >= night.finished:
        if night.over:
            yield f"Oh Hell: {winner_words(night)}", 16
        if night.showdown:
            yield f"Poker: {pot_words(night.showdown)}", 16
        if night.over:
            yield standings_words(night), 12
    yield "bid/won, ringed if made, then the total. ◤ dealt. Beside the cards: over or under.", 10


def printed(night: Night) -> Paper:
    """On as many pages as it takes."""
    rounds = shown_rounds(night, WIDE, None)
    each = max(PRINTED_LINES // (len(night.names) + 2), 1) * WIDE.across
    pages = (pad(night, WIDE, rounds[n * each :][:each]) for n in range(ceil(len(rounds) / each)))
    return Paper(
        night.title or "Score pad", joined(tag("div", p.svg(), class_="item") for p in pages)
    )


def _agreeing(verb: str, names: tuple[str, ...]) -> str:
    """'You win', but 'Ada wins'."""
    return verb if names == ("You",) else f"{verb}s"
