"""Judge the stored puzzles again, on every core, and fill up any theme that has too few.

None is ever dropped, and each keeps its name, position, theme and level: progress goes by them.
"""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

import loky

from ohhell_lab.coach.ideas import Idea
from ohhell_lab.course.finder import Search
from ohhell_lab.course.puzzles import LEVELS, STORED, THEMES, LineOfPlay, Puzzle, judgement_of
from ohhell_lab.course.wanted import BID, LEAD, Wanted
from ohhell_lab.odds.chunks import WORKER_SETTINGS
from ohhell_lab.rules.house import CLASSIC

SEED = 5_000_000
EACH = 12  # of a theme
DEALS, JUDGING_SEED = 10_000, 3
FIGURES = ("chance", "error", "points", "usual", "usual_error")
COUNTING = (Idea.IS_VOID, Idea.NEEDS_TRICKS, Idea.WILL_DUCK, Idea.SURE_TRICKS)
Record = dict[str, Any]

ASKED = {
    "bid-it": Wanted.of(CLASSIC, BID),
    "the-hook": Wanted.of(CLASSIC, idea=Idea.HOOK),
    "take-it-early": Wanted.of(CLASSIC, idea=Idea.TAKE),
    "shed-the-danger-card": Wanted.of(CLASSIC, idea=Idea.SHED),
    "draw-trump": Wanted.of(CLASSIC, idea=Idea.DRAW_TRUMP),
    "stay-at-zero": Wanted.of(CLASSIC),
    "the-lead": Wanted.of(CLASSIC, LEAD),
    "count-it": Wanted.of(CLASSIC),
    "spoil-a-bid": Wanted.of(CLASSIC, idea=Idea.SPOIL),
    "play-to-win": replace(Wanted.of(CLASSIC), last_round=True),
}
ALSO: dict[str, Callable[[Puzzle], bool]] = {  # what the finder cannot be asked for
    "stay-at-zero": lambda p: p.view.bids[p.view.seat] == p.view.won[p.view.seat] == 0,
    "count-it": lambda p: len(p.view.tricks) > 1 and p.lines[0].idea in COUNTING,
    "play-to-win": lambda p: max(line.points for line in p.lines) > p.lines[0].points + 0.25,
}


def fresh(theme: str, level: str, seed: int) -> Iterator[Puzzle]:
    """Puzzles of that theme, most of them of that level."""
    for number in count():
        search = Search(replace(ASKED[theme], level=level), seed, (THEMES.index(theme), number))
        puzzle = search.run()
        if theme not in ALSO or ALSO[theme](puzzle):
            yield replace(puzzle, theme=theme)


def judged_again(puzzle: Puzzle) -> Puzzle:
    """An answer that was marked right or wrong must still be so."""
    judgement = judgement_of(puzzle.view, seed=JUDGING_SEED).run(DEALS)
    again = replace(Puzzle.judged(judgement, puzzle.level), name=puzzle.name, theme=puzzle.theme)
    was, now = ({str(line.move) for line in p.lines if line.best} for p in (puzzle, again))
    if was != now:
        raise ValueError(f"The best move in {puzzle.name} is now {now}, and was {was}.")
    return again


def _line_record(puzzle: Puzzle, line: LineOfPlay, with_deals: bool) -> Record:
    record: Record = {"move": str(line.move), "best": line.best}
    record |= {name: round(x, 5) for name in FIGURES if (x := getattr(line, name)) is not None}
    record |= {"reason": line.reason, "idea": line.idea, "why_best": line.why_best}
    if with_deals and line.example and puzzle.theme != "play-to-win":
        ends = [end.round for end in line.example]
        best, poor = (" ".join(map(str, end.moves[len(puzzle.view.moves) :])) for end in ends)
        record["layout"] = {"hands": list(map(str, ends[0].dealt)), "poor": poor, "best": best}
    return record


def _new_record(puzzle: Puzzle, with_deals: bool) -> Record:
    puzzle = judged_again(puzzle)
    record: Record = {name: getattr(puzzle, name) for name in ("name", "theme", "level")}
    record |= {"position": puzzle.view.text, "deals": puzzle.deals, "hint": puzzle.hint}
    return record | {"lines": [_line_record(puzzle, line, with_deals) for line in puzzle.lines]}


def store(path: Path, lists: dict[str, Iterable[Puzzle]], with_deals: bool) -> None:
    """Judge each again, and write them as JSON with a line for each."""
    pool = loky.get_reusable_executor(env=WORKER_SETTINGS)
    written = []
    for name, puzzles in lists.items():
        tasks = [pool.submit(_new_record, puzzle, with_deals) for puzzle in puzzles]
        lines = ",\n".join(json.dumps(task.result(), ensure_ascii=False) for task in tasks)
        written.append(f'"{name}": [\n{lines}\n]')
    path.write_text(f"{{{', '.join(written)}}}\n", encoding="utf-8", newline="\n")


def filled_up(theme: str, stored: Iterable[Puzzle]) -> list[Puzzle]:
    found = {puzzle.view: puzzle for puzzle in stored if puzzle.theme == theme}
    while len(found) < EACH:
        scarcest = min(LEVELS, key=[puzzle.level for puzzle in found.values()].count)
        new = next(each for each in fresh(theme, scarcest, SEED) if each.view not in found)
        found[new.view] = new
    return list(found.values())


def main() -> None:
    stored = list(map(Puzzle.of, json.loads(STORED.read_text(encoding="utf-8"))["puzzles"]))
    puzzles = [puzzle for theme in THEMES for puzzle in filled_up(theme, stored)]
    store(STORED, {"puzzles": puzzles}, with_deals=True)


if __name__ == "__main__":
    main()
