"""Find the puzzles in data/. Seeded, and a stopped run carries on from build/puzzles/."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np

import ohhell_lab as oh
from ohhell_lab.bots.bot import as_bot
from ohhell_lab.bots.hidden import layouts
from ohhell_lab.course.puzzles import LEVELS, STORED, THEMES
from ohhell_lab.odds.advice import Advice, advice
from ohhell_lab.odds.reasons import fate
from ohhell_lab.rules.board import Move
from ohhell_lab.sim.codes import CARD_OF

SEED = 5_000_000
EACH = 4  # for each theme and level
FUSSY = 600  # positions; after these any level will do, as some themes are seldom easy
SCREEN, CONFIRM, SECOND_OPINION = 300, 10_000, 1_000  # deals
GAP, WIDE_GAP = 1.0, 2.5  # points between the best move and the next
CHECKPOINTS = Path("build/puzzles")
CLUB, STRONG = as_bot("club"), as_bot("strong")


def played_out(position: oh.Round, seat: int, rng: np.random.Generator) -> oh.Round:
    while not position.over:
        mover = STRONG if position.turn == seat else CLUB
        position = position.after(mover.choose(position.view(), rng))
    return position


def positions(theme: str) -> Iterator[oh.View]:
    """At most one from each deal, so that no two puzzles share their cards."""
    for number in count(SEED + 1_000_000 * list(THEMES).index(theme)):
        rng = np.random.default_rng(number)
        seat = 3 if theme == "the-hook" else int(rng.integers(4))
        dealt = oh.Round.deal(int(rng.integers(3, 8)), seed=number)
        if theme == "draw-trump" and not has_winners_to_protect(dealt.view(seat)):
            continue
        whole = played_out(dealt, seat, rng)
        views = [whole.rewind(n).view() for n, mover in enumerate(whole.movers) if mover == seat]
        if fitting := [view for view in views if any(suits(theme, view, m) for m in choice(view))]:
            yield fitting[rng.integers(len(fitting))]


def has_winners_to_protect(view: oh.View) -> bool:
    """A top trump and a top side card. Few hands have both, so this saves most of the search."""
    return len({card.suit == view.trump for card in view.hand if card.rank > 12}) == 2


def choice(view: oh.View) -> list[Move]:
    """The legal moves, unless there is nothing to think about."""
    return view.legal_moves() if len(view.legal_moves()) > 1 and len(view.hand) > 2 else []


def suits(theme: str, view: oh.View, best: Move) -> bool:
    """Would this be an example of the theme, if that move turned out best?"""
    if not isinstance(best, oh.Card):
        if theme == "the-hook" and view.barred not in (None, 0, view.cards):
            return STRONG(replace(view, rules=view.rules.replace(hook=False))) == view.barred
        return theme == "bid-it" and view.barred is None
    bid, others = view.bids[view.seat] or 0, [c for c in view.hand if c in view.legal_moves()]
    need, outcome = bid - view.won[view.seat], fate(view, best)
    if theme == "stay-at-zero":
        return bid == need == 0
    if theme == "shed-the-danger-card":
        lower = any(c.rank < best.rank and fate(view, c) == "loses" for c in others)
        return bid > 0 and 0 <= need < len(view.hand) and outcome == "loses" and lower
    if not 0 < need < len(view.hand):
        return False
    if theme == "draw-trump":
        winners = [c for c in others if c.suit != view.trump and c.rank > 12]
        return not view.trick and best.suit == view.trump and need > 1 and bool(winners)
    ducks = any(fate(view, c) == "loses" for c in others)
    return theme == "take-it-early" and outcome != "loses" and ducks


def gap(found: Advice) -> float:
    """From the best move to the next that is not the very same, such as the 8 beside the 9."""
    points = sorted({option.points for option in found.options}, reverse=True)
    return points[0] - points[1] if points[1:] else 0


def level(view: oh.View, found: Advice) -> str:
    """Hard if club gets it wrong; easy if club is right and nothing else comes near."""
    if not found.of(CLUB(view)).best:
        return "hard"
    return "easy" if gap(found) >= WIDE_GAP else "medium"


def punishment(view: oh.View, poor: Move, best: Move) -> dict[str, Any] | None:
    """A likely deal in which the poor move misses the bid and the best one makes it."""
    rng = np.random.default_rng(SEED)
    found = layouts(view, CLUB, 200, rng)
    for deal in np.argsort(-found.weights, kind="stable"):
        hands = [[CARD_OF[int(c)] for c in hand] for hand in found.deals.hands[:, :, deal]]
        here = oh.Round.from_hands(hands, upcard=view.upcard).after(*view.moves)
        ends = [played_out(here.after(move), view.seat, rng) for move in (poor, best)]
        if [end.bids[view.seat] == end.won[view.seat] for end in ends] == [False, True]:
            lines = (" ".join(map(str, end.moves[len(view.moves) :])) for end in ends)
            return {"hands": list(map(str, here.dealt)), "poor": next(lines), "best": next(lines)}
    return None


def confirmed(theme: str, view: oh.View, wanted: set[str]) -> dict[str, Any] | None:
    def passes(found: Advice) -> bool:
        top = found.options[0]
        fair = top.chance >= 0.45 and top.chance == max(o.chance for o in found.options)
        return (
            fair
            and gap(found) >= GAP
            and suits(theme, view, top.move)
            and (level(view, found) in wanted)
        )

    if not passes(first := advice(view, deals=SCREEN, seed=1)):
        return None
    # A move that only works on club's habits would teach nothing.
    second, best = advice(view, "strong", deals=SECOND_OPINION, seed=2), first.options[0].move
    if second.options[0].move != best or gap(second) < GAP / 2:
        return None
    found = advice(view, deals=CONFIRM, seed=3)
    if not passes(found) or found.options[0].move != best or found.odds.effective < CONFIRM / 3:
        return None
    lines = []
    for option in found.options:
        line = {name: round(getattr(option, name), 3) for name in ("chance", "error", "points")}
        line = {"move": str(option.move), "best": option.best, **line, "reason": option.reason}
        if not option.best:
            if (layout := punishment(view, option.move, best)) is None:
                return None
            line["layout"] = layout
        lines.append(line)
    dealt = oh.hand([*view.hand, *(card for seat, card in view.plays if seat == view.seat)])
    position = {"hand": str(dealt), "upcard": str(view.upcard), "seat": view.seat}
    position["moves"] = " ".join(map(str, view.moves))
    # Named by its position, so that a learner's progress outlives a new search.
    name = hashlib.sha256(repr(position).encode()).hexdigest()[:6]
    about = {"name": name, "theme": theme, "level": level(view, found)}
    return about | position | {"deals": CONFIRM, "lines": lines}


def puzzles_of(theme: str) -> list[dict[str, Any]]:
    if (saved := CHECKPOINTS / f"{theme}.json").exists():
        return list(json.loads(saved.read_text(encoding="utf-8")))
    found: list[dict[str, Any]] = []
    for tried, view in enumerate(positions(theme), 1):
        wanted = {name for name in LEVELS if sum(p["level"] == name for p in found) < EACH}
        if len(found) == EACH * len(LEVELS):
            break
        wanted = wanted if tried <= FUSSY else set(LEVELS)
        if puzzle := confirmed(theme, view, wanted):
            found.append(puzzle)
            print(f"{theme}: {len(found)} from {tried} positions ({puzzle['level']})", flush=True)
    saved.write_text(json.dumps(found), encoding="utf-8")
    return found


def main() -> None:
    CHECKPOINTS.mkdir(parents=True, exist_ok=True)
    found = (puzzle for theme in THEMES for puzzle in puzzles_of(theme))
    rows = ",\n".join(json.dumps(puzzle, ensure_ascii=False) for puzzle in found)
    STORED.write_text(f'{{"puzzles": [\n{rows}\n]}}\n', encoding="utf-8", newline="\n")
    for theme in THEMES:
        (CHECKPOINTS / f"{theme}.json").unlink()


if __name__ == "__main__":
    main()
