"""Find the puzzles in data/. Seeded, and a stopped run carries on from build/puzzles/.

The stored puzzles are judged again first, and those that hold are kept, with learners' progress.
Name some themes to search those alone.
"""

import hashlib
import json
import sys
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np

import ohhell_lab as oh
from ohhell_lab.bots.bot import as_bot
from ohhell_lab.bots.strong import Strong
from ohhell_lab.coach.advice import Advice, Option, advice
from ohhell_lab.coach.bidding import natural_bid
from ohhell_lab.coach.ideas import Idea
from ohhell_lab.coach.stories import Playout
from ohhell_lab.course.puzzles import FOR_THE_WIN, LEVELS, STORED, THEMES, position_of, records
from ohhell_lab.odds.proofs import bid_is_lost, fate
from ohhell_lab.rules.reading.views import in_a_game
from ohhell_lab.rules.view import Move
from ohhell_lab.sim.single import as_batch

SEED = 5_000_000
EACH = 4  # for each theme and level
FUSSY = 600  # positions; after these any level will do, as some themes are seldom easy
SCREEN, CONFIRM, SECOND_OPINION = 300, 10_000, 1_000  # deals
GAP, WIDE_GAP = 1.0, 2.5  # points between the best move and the next
WORTH_OF_A_WIN = 12  # points, so that a gap of a point is a twelfth of a game
COUNTING = (Idea.IS_VOID, Idea.NEEDS_TRICKS, Idea.WILL_DUCK, Idea.SURE_TRICKS)
STEADY = 0.01  # the largest standard error of the best move's chance
CHECKPOINTS = Path("build/puzzles")
CLUB, PEOPLE, STRONG = map(as_bot, ("club", "people", "strong"))


def played_out(position: oh.Round, seat: int, rng: np.random.Generator) -> oh.Round:
    while not position.over:
        mover = STRONG if position.turn == seat else PEOPLE
        position = position.after(mover.choose(position.view(), rng))
    return position


def positions(theme: str, taken: list[str], seed: int = SEED) -> Iterator[oh.View]:
    """At most one from each deal, and none of a hand that is taken, so no two puzzles are alike."""
    for number in count(seed + 1_000_000 * list(THEMES).index(theme)):
        rng = np.random.default_rng(number)
        seat = 3 if theme == "the-hook" else int(rng.integers(4))
        dealt = oh.Round.deal(int(rng.integers(3, 6 if theme in FOR_THE_WIN else 8)), seed=number)
        if any(str(hand) in taken for hand in dealt.hands):
            continue
        if theme == "draw-trump" and not has_winners_to_protect(dealt.view(seat)):
            continue
        whole = played_out(dealt, seat, rng)
        views = [whole.rewind(n).view() for n, mover in enumerate(whole.movers) if mover == seat]
        if theme in FOR_THE_WIN:
            totals = close_totals(theme, seat, rng)
            views = [in_a_game(view, totals, []) for view in views]
        fitting = [view for view in views if any(suits(theme, view, m) for m in choice(view))]
        if fitting := [view for view in fitting if theme in FOR_THE_WIN or looks_clear(view)]:
            yield fitting[rng.integers(len(fitting))]


def close_totals(theme: str, seat: int, rng: np.random.Generator) -> list[int]:
    """One rival is within a round of us, and the other two are out of the race."""
    ours = int(rng.integers(70, 100))
    lead = (
        -rng.integers(1, 10) if theme == "spoil-a-bid" else rng.choice([-2, -1, 1, 2, 10, 11, 12])
    )
    others = rng.permutation([ours + lead, *(ours - rng.integers(17, 35, 2))]).tolist()
    return [*others[:seat], ours, *others[seat:]]


def looks_clear(view: oh.View) -> bool:
    """Strong's own rating is a hundred times quicker than playing the moves out."""
    points = np.unique(Strong().values(as_batch(view))[1].round(1))
    return len(points) > 1 and bool(points[-1] - points[-2] >= 0.8 * GAP)


def has_winners_to_protect(view: oh.View) -> bool:
    """A top trump and a top side card. Few hands have both, so this saves most of the search."""
    return len({card.suit == view.trump for card in view.hand if card.rank > 12}) == 2


def choice(view: oh.View) -> list[Move]:
    """The legal moves, unless there is nothing to think about."""
    fewest = 2 if view.totals else 3
    return view.legal_moves() if view.legal_moves()[1:] and len(view.hand) >= fewest else []


def suits(theme: str, view: oh.View, best: Move) -> bool:
    """Would this be an example of the theme, if that move turned out best?"""
    if theme in FOR_THE_WIN:
        return bid_is_lost(view) == (theme == "spoil-a-bid")
    if not isinstance(best, oh.Card):
        if theme == "the-hook" and view.barred not in (None, 0, view.cards):
            return natural_bid(view) == view.barred
        return theme == "bid-it" and view.barred is None
    bid, others = view.bids[view.seat] or 0, [c for c in view.hand if c in view.legal_moves()]
    need, outcome = bid - view.won[view.seat], fate(view, best)
    if theme == "the-lead":
        return not view.trick and len(view.hand) > 3
    if theme == "count-it":
        return len(view.tricks) > 1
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


def judged(view: oh.View, deals: int, seed: int, play: str = "people") -> Advice:
    return advice(view, play, deals=deals, seed=seed, goal="win" if view.totals else "points")


def chance_and_error(view: oh.View, option: Option) -> tuple[float, float]:
    return (option.win, option.win_error) if view.totals else (option.chance, option.error)


def gap(found: Advice) -> float:
    """From the best move to the next that is not the very same, such as the 8 beside the 9."""
    worths = {o.win * WORTH_OF_A_WIN if found.view.totals else o.points for o in found.options}
    points = sorted(worths, reverse=True)
    return points[0] - points[1] if points[1:] else 0


def level(view: oh.View, found: Advice) -> str:
    """Hard if club gets it wrong; easy if club is right and nothing else comes near.

    Club never looks at the score, so a last round goes by its gap alone.
    """
    if gap(found) < 1.5 * GAP if view.totals else not found.of(CLUB(view)).best:
        return "hard"
    return "easy" if gap(found) >= WIDE_GAP else "medium"


def layout(view: oh.View, example: tuple[Playout, Playout]) -> dict[str, Any]:
    """A deal in which the best move works, and the poor one fails."""
    best, poor = (" ".join(map(str, end.round.moves[len(view.moves) :])) for end in example)
    return {"hands": list(map(str, example[0].round.dealt)), "poor": poor, "best": best}


def passes(theme: str, found: Advice, wanted: set[str]) -> bool:
    top, view = found.options[0], found.view
    fair = top.chance >= 0.45 and top.chance == max(option.chance for option in found.options)
    if theme == "spoil-a-bid":
        fair = top.idea == Idea.SPOIL
    elif theme == "play-to-win":
        fair = (
            bool(top.why.evidence) and max(o.points for o in found.options) > top.points + GAP / 4
        )
    elif theme in ("the-lead", "count-it"):
        fair = fair and top.idea in (COUNTING if theme == "count-it" else set(Idea) - {Idea.NONE})
    clear = fair and gap(found) >= GAP
    return clear and suits(theme, view, top.move) and level(view, found) in wanted


def confirmed(theme: str, view: oh.View, wanted: set[str]) -> dict[str, Any] | None:
    # A move that only works on people's slips would teach nothing.
    second = judged(view, SECOND_OPINION, 2, "strong")
    if gap(second) < GAP / 2:
        return None
    found = judged(view, CONFIRM, 3)
    top = found.options[0]
    if not passes(theme, found, wanted) or top.move != second.options[0].move or top.error > STEADY:
        return None
    record = as_record(theme, found)
    for option, line in zip(found.options, record["lines"], strict=True):
        if not option.best and theme != "play-to-win":
            if option.why.example is None:
                return None
            line["layout"] = layout(view, option.why.example)
    return record


def as_record(theme: str, found: Advice) -> dict[str, Any]:
    view, lines = found.view, []
    for option in found.options:
        chance, error = chance_and_error(view, option)
        figures = {"chance": chance, "error": error, "points": option.points}
        if option.usual is not None and not view.totals:
            figures |= {"usual": option.usual, "usual_error": option.usual_error or 0}
        line = {"move": str(option.move), "best": option.best}
        line |= {name: round(figure, 5) for name, figure in figures.items()}
        lines.append(line | {"reason": option.why.words, "idea": option.idea})
    position = {"hand": str(view.dealt_hand), "upcard": str(view.upcard), "seat": view.seat}
    position["moves"] = " ".join(map(str, view.moves))
    position |= {"totals": list(view.totals)} if view.totals else {}
    # Named by its position, so that a learner's progress outlives a new search.
    name = hashlib.sha256(repr(position).encode()).hexdigest()[:6]
    about = {"name": name, "theme": theme, "level": level(view, found)}
    return about | position | {"deals": CONFIRM, "lines": lines}


def puzzles_of(theme: str) -> list[dict[str, Any]]:
    if (saved := CHECKPOINTS / f"{theme}.json").exists():
        return list(json.loads(saved.read_text(encoding="utf-8")))
    stored = (position_of(record) for record in records() if record["theme"] == theme)
    found = list(filter(None, (confirmed(theme, v, set(LEVELS)) for v in stored)))
    print(f"{theme}: {len(found)} still hold", flush=True)
    for tried, view in enumerate(positions(theme, [puzzle["hand"] for puzzle in found]), 1):
        wanted = {name for name in LEVELS if sum(p["level"] == name for p in found) < EACH}
        if len(found) == EACH * len(LEVELS):
            break
        wanted = wanted if tried <= FUSSY else set(LEVELS)
        promising = passes(theme, judged(view, SCREEN, 1), wanted)
        if promising and (puzzle := confirmed(theme, view, wanted)):
            found.append(puzzle)
            print(f"{theme}: {len(found)} from {tried} positions ({puzzle['level']})", flush=True)
    saved.write_text(json.dumps(found), encoding="utf-8")
    return found


def main(themes: list[str]) -> None:
    CHECKPOINTS.mkdir(parents=True, exist_ok=True)
    found = [puzzle for theme in themes for puzzle in puzzles_of(theme)]
    stored = json.loads(STORED.read_text(encoding="utf-8"))["puzzles"]
    found += [puzzle for puzzle in stored if puzzle["theme"] not in themes]
    found.sort(key=lambda puzzle: list(THEMES).index(puzzle["theme"]))
    STORED.write_text(f'{{"puzzles": {listed(found)}}}\n', encoding="utf-8", newline="\n")
    for theme in themes:
        (CHECKPOINTS / f"{theme}.json").unlink()


def listed(puzzles: list[dict[str, Any]]) -> str:
    """As JSON, with a line for each."""
    return "[\n" + ",\n".join(json.dumps(one, ensure_ascii=False) for one in puzzles) + "\n]"


if __name__ == "__main__":
    main(sys.argv[1:] or list(THEMES))
