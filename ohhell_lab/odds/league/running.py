"""`tournament`: a duplicate match for each of many bots, on the same deals."""

import os
import sys
from collections.abc import Callable, Generator, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from threading import Event

import numpy as np

from ...bots.bot import Bot, BotLike, as_bot
from ...rules.errors import OhHellError
from ...rules.house import CLASSIC, Rules
from ...rules.reading.arguments import keyed, listed, plain, whole
from ...rules.reading.limits import seed_or_fresh
from ...rules.reading.names import player_names
from ...rules.showing.words import count, together
from ...sim.deals import deal
from ..arguments import hand_sizes, report, with_decks_for
from ..chunks import LONG, Workers, chunks, one_thread, progress_bar, run_here
from ..duplicates import both_sides, duplicate
from ..intervals import MAX_DEALS, Float64s, within_limit
from .entrants import Entrant, Fault, in_this_process, seeded
from .files import bot_files, in_its_own_process
from .standings import League, league

MAX_BOTS = 200
LONGEST_LIMIT = 3_600  # seconds
CHUNK = 512  # deals. A match sizes its chunks by its bots, which would deal each bot other cards

Outcome = Float64s | Fault  # the edge in each deal, or what stopped the bot


@dataclass(frozen=True)
class Fixture:
    """What is the same for every bot in a tournament."""

    rules: Rules
    field: Bot
    sizes: list[int]
    deals: int
    seed: int

    def play(self, entering: Callable[[], AbstractContextManager[Entrant]]) -> Outcome:
        try:
            with (
                seeded(self.seed) if self.field.functions else nullcontext(),
                entering() as entrant,
            ):
                todo = chunks(partial(self._edges, entrant), self.deals, self.seed, size=CHUNK)
                return np.concatenate(run_here(todo))
        except Fault as fault:
            return fault

    def _edges(self, entrant: Entrant, deals: int, rng: np.random.Generator) -> Float64s:
        # All are dealt before any is played, so that no bot's moves can change the cards.
        dealt = [deal(self.rules, cards, deals, rng) for cards in self.sizes]
        played = (duplicate(self.rules, entrant, self.field, each, rng) for each in dealt)
        ours, theirs = both_sides(each.points for each in played)
        return np.asarray(ours - theirs)


def tournament(
    bots: Mapping[str, BotLike] | Iterable[BotLike] | str | Path,
    field: BotLike | None = None,
    cards: int | Iterable[int] = 5,
    deals: int = 500,
    *,
    rules: Rules | str = CLASSIC,
    play: BotLike = "club",
    seed: int | None = None,
    time_limit: float = 10,
    workers: int | None = None,
    progress: bool | None = None,
) -> League:
    """Rank bots by their edge over one field, on the same deals from every seat.

    `bots` maps names to bots, or is a folder of .py files that each define `bot(view)`. Their code
    runs with your rights. `time_limit` is the seconds for loading a file, for one move, and for
    500 moves on average. A bot that crashes, runs out of time or moves illegally is placed last.
    """
    sizes = hand_sizes(cards)
    fixture = Fixture(
        rules=with_decks_for(rules, sizes[-1]),
        field=as_bot(play if field is None else field),
        sizes=sizes,
        deals=whole(deals, "The number of deals", 2, MAX_DEALS),
        seed=seed_or_fresh(seed),
    )
    limit = _seconds(time_limit)
    pool = Workers(workers, progress=progress)
    if isinstance(bots, str | os.PathLike) and bots != "":  # a blank would be the working folder
        folder = Path(os.path.expanduser(bots))  # noqa: PTH111  (Path.expanduser raises on "~name")
        files, others = bot_files(folder)
        names = _within_limits(files, fixture)
        _say(_notice(folder, len(files), others))
        outcomes = _play_files(files.values(), fixture, limit, pool.workers)
        long = True
    else:
        named = _by_name(bots)
        names = _within_limits(named, fixture)
        entering = (partial(in_this_process, bot, fixture.seed, limit) for bot in named.values())
        outcomes = (fixture.play(each) for each in entering)
        effort = sum(max(bot.effort, fixture.field.effort) for bot in named.values())
        long = effort * fixture.deals * sum(sizes) * fixture.rules.players**2 >= LONG
    edges, faults = {}, {}
    with (
        progress_bar(len(names), " bots", long if progress is None else progress) as advance,
        closing(outcomes),
    ):
        for name, outcome in zip(names, outcomes, strict=True):
            if isinstance(outcome, Fault):
                faults[name] = f"{name} {outcome}"
            else:
                edges[name] = outcome
            advance(1)
    for line in faults.values():  # here as text, so that its position can be copied
        _say(line)
    attrs = report(fixture.rules, [fixture.field], fixture.seed)
    return league(edges, faults, attrs | {"cards": tuple(sizes), "deals": fixture.deals})


def _play_files(
    files: Iterable[Path], fixture: Fixture, limit: float, workers: int | None
) -> Generator[Outcome, None, None]:
    """Each file's outcome in turn. A thread here plays the field against each one's process."""
    import loky

    abandoned = Event()
    entering = (partial(in_its_own_process, p, fixture.seed, limit, abandoned) for p in files)
    todo = (partial(fixture.play, each) for each in entering)
    # A field of the teacher's own may draw on `random`, which threads would share.
    at_once = 1 if fixture.field.functions else workers or loky.cpu_count()
    with one_thread(), ThreadPoolExecutor(at_once) as threads:
        try:
            with closing(Workers(executor=threads).each(todo, True, [])) as results:
                yield from (outcome for _, outcome in results)
        finally:
            abandoned.set()


def _by_name(bots: object) -> dict[str, Bot]:
    """From a dictionary, or from a list of bots that go by their own names."""
    if not hasattr(bots, "items"):
        found = [as_bot(kind) for kind in listed(bots, "The bots, unless named or in a folder,")]
        return dict(zip(player_names(bot.name for bot in found), found, strict=True))
    given = keyed(bots, "The bots")
    named = {}
    for name, kind in zip(player_names(given), given.values(), strict=True):
        try:
            named[name] = as_bot(kind)
        except OhHellError as error:
            raise OhHellError(f"{name} cannot be entered. {error}") from None
    return named


def _within_limits(entered: Iterable[str], fixture: Fixture) -> list[str]:
    names = list(entered)
    if not 1 <= len(names) <= MAX_BOTS:
        raise OhHellError(f"A tournament takes from 1 to {MAX_BOTS} bots, not {len(names):,}.")
    within_limit(len(names) * len(fixture.sizes) * fixture.deals)
    return names


def _seconds(limit: object) -> float:
    if type(seconds := plain(limit)) in (int, float) and 0 < seconds <= LONGEST_LIMIT:
        return float(seconds)
    raise OhHellError(
        f"The time limit must be above 0 and up to {LONGEST_LIMIT:,} seconds, not {limit!r:.40}."
    )


def _notice(folder: Path, files: int, others: list[str]) -> str:
    notice = (
        f"Running {count(files, 'file')} from {folder}. Their code runs with your rights: it can "
        "read, change or delete anything that you can, so run only files that you trust."
    )
    return f"{notice}\nLeft out, as not .py files: {together(others)}." if others else notice


def _say(line: str) -> None:
    """Windows writes a script's output to a file in an encoding that has no suits."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    if not "♠".encode(encoding, "ignore"):
        line = line.translate(str.maketrans("♠♥♦♣", "SHDC"))
    print(line.encode(encoding, "replace").decode(encoding), flush=True)
