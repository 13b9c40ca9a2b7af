"""A club's season: every bid of every night in one table, and questions to put to it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from ..bots.bot import BotLike
from ..odds.simulation import simulate
from ..odds.trust import standard_error, wilson
from ..rules.cards import seed_or_fresh
from ..rules.errors import OhHellError, count, listed, one_of
from ..rules.house import CLASSIC, Rules, as_rules
from ..storage.files import FileError
from ..storage.games import name_key
from ..storage.shipped import DATA
from .pad import ScorePad
from .sheets.read import SUFFIXES, read_scores

SAMPLE = DATA / "season"
BID_COLUMNS = {
    **{"game": "int64", "round": "int64", "cards": "int64", "players": "int64"},
    **{"player": "object", "dealing": "boolean", "bid": "int64", "won": "int64", "points": "int64"},
}


class Season:
    """Only finished rounds count. `error` is one standard error of the column before it."""

    def __init__(self, pads: Iterable[ScorePad], remarks: Iterable[str] = ()) -> None:
        self.pads, self.remarks = list(listed(pads, "The pads")), list(remarks)
        if not all(isinstance(pad, ScorePad) for pad in self.pads):
            raise OhHellError(
                "A Season takes one list of ScorePads. For files, use oh.season(folder)."
            )
        self._spelling: dict[str, str] = {}
        for name in (name for pad in self.pads for name in pad.names):
            self._spelling.setdefault(name_key(name), name)
        self.players = list(self._spelling.values())
        bids = pd.DataFrame(list(self._bids()), columns=list(BID_COLUMNS)).astype(BID_COLUMNS)
        self.bids = bids.assign(made=bids.bid == bids.won)

    def _bids(self) -> Iterator[tuple[object, ...]]:
        for game, pad in enumerate(self.pads, 1):
            known = {name: self._spelling[name_key(name)] for name in pad.names}
            scores = zip(pad.rounds, pad.night.scores, strict=False)
            for number, (played, scored) in enumerate(scores, 1):
                for name, points in scored.points.items():
                    dealing = None if played.dealer is None else name == played.dealer
                    table = game, number, played.cards, len(played.players)
                    yield *table, known[name], dealing, played.bids[name], played.won[name], points

    def standings(self) -> pd.DataFrame:
        """By total points. A game is won only once it is over, and a tie is a win for each."""

        def tally(names: Iterable[str]) -> list[int]:
            counts = Counter(map(name_key, names))
            return [counts[key] for key in self._spelling]

        by_player = self.bids.groupby("player")
        counts = by_player.agg(games=("game", "nunique"), rounds=("game", "size"))
        table = counts.assign(points=by_player.points.sum()).reindex(self.players, fill_value=0)
        showdowns = (pad.night.showdown for pad in self.pads)
        table = table.assign(
            wins=tally(name for pad in self.pads for name in pad.night.winners),
            showdowns=tally(name for dealt in showdowns if dealt for name in dealt.winners),
            a_round=by_player.points.mean(),
            error=by_player.points.sem(),
        )
        place = table.points[table.rounds > 0].rank(method="min", ascending=False)
        table.insert(0, "place", place.astype("Int64"))
        return table.sort_values("place", kind="stable")

    def exact_rates(self, by: str | None = None, *, players: bool = True) -> pd.DataFrame:
        """How often bids were made, `by` "bid" or "cards", for each player or for the club."""
        keys = ["player"] * bool(players) + ([one_of(by, "by", ("bid", "cards"))] if by else [])
        table = self.bids.assign(club="all").groupby(keys or "club").made.agg(["size", "mean"])
        table = table.set_axis(["bids", "made"], axis="columns")
        low, high = wilson(table.made.to_numpy(float), table.bids.to_numpy(float))
        return table.assign(error=standard_error(table.made, table.bids), low=low, high=high)

    def overbidding(self) -> pd.DataFrame:
        """`lean` is the bid less the tricks won, on average. Above zero, a player overbids."""
        gap = self.bids.bid - self.bids.won
        gaps = self.bids.assign(gap=gap, over=gap > 0, under=gap < 0).groupby("player")
        table = gaps.agg(
            bids=("gap", "size"),
            too_high=("over", "mean"),
            too_low=("under", "mean"),
            lean=("gap", "mean"),
            error=("gap", "sem"),
        )
        return table.sort_values("lean", ascending=False, kind="stable")

    def dealing(self) -> pd.DataFrame:
        """What the dealer scored less than the others in the same round, by hand size.

        Rounds whose dealer is unknown are left out, so without any the table is empty.
        """
        known = self.bids.dropna(subset="dealing")
        dealers, others = (
            known[known.dealing == side]
            .groupby(["game", "round", "cards"])[["made", "points"]]
            .mean()
            for side in (True, False)
        )
        rounds = pd.DataFrame(
            {"dealer": dealers.made, "others": others.made, "cost": others.points - dealers.points}
        ).reset_index()
        return (
            pd.concat([rounds, rounds.assign(cards="all")])
            .groupby("cards")
            .agg(
                rounds=("cost", "size"),
                dealer_made=("dealer", "mean"),
                others_made=("others", "mean"),
                cost=("cost", "mean"),
                error=("cost", "sem"),
            )
        )

    def against_bots(
        self,
        bots: Iterable[BotLike] = ("random", "club"),
        deals: int = 1_000,
        seed: int | None = None,
    ) -> pd.DataFrame:
        """The share of bids made here, and at tables of each bot playing the same kinds of round.

        Each kind (rules, players and hand size) gets `deals` deals, and counts as often as here.
        """
        seed, kinds = seed_or_fresh(seed), Counter[tuple[Rules, int]]()
        for pad in self.pads:
            played = Counter((len(r.players), r.cards) for r in pad.rounds[: pad.night.finished])
            for (players, cards), rounds in played.items():
                rules = pad.rules.replace(players=players, shape=[cards], decks=None)
                stock = max(rules.decks, pad.rules.decks)
                kinds[rules.replace(decks=stock), cards] += rounds * players
        rows = {}
        if kinds:
            # Bids in one round are not independent, so the error is taken over whole rounds.
            made = self.bids.groupby(["game", "round"]).made.mean()
            rows["this club"] = len(made), self.bids.made.mean(), made.sem()
            weights = np.array(list(kinds.values())) / kinds.total()
            for bot in [bots] if isinstance(bots, str) else listed(bots, "The bots"):
                runs = [
                    simulate(
                        cards, deals, rules=rules, play=bot, seed=(seed + n) % 2**64, progress=False
                    )
                    for n, (rules, cards) in enumerate(kinds)
                ]
                shares = np.array([(run.bids == run.won).mean(axis=1) for run in runs])
                error = np.sqrt(weights**2 @ shares.var(axis=1) / deals)
                rows[f"{runs[0].play} bots"] = shares.size, weights @ shares.mean(axis=1), error
        return pd.DataFrame.from_dict(rows, orient="index", columns=["deals", "made", "error"])

    def __repr__(self) -> str:
        sizes = {"game": len(self.pads), "player": len(self.players), "bid": len(self.bids)}
        size = ", ".join(count(n, thing) for thing, n in sizes.items())
        more = [f"… and {len(self.remarks) - 10} more in .remarks"] if self.remarks[10:] else []
        return "\n".join([f"A season of {size}.", *self.remarks[:10], *more])


def season(folder: str | Path | None = None, rules: Rules | str = CLASSIC) -> Season:
    """Every saved pad and sheet in a folder, or a simulated sample. `rules` score the sheets.

    A file that cannot be read is left out, and named first in the season's `remarks`.
    """
    rules, pads, refused, remarks = as_rules(rules), [], [], []
    place = SAMPLE if folder is None else Path(str(folder)).expanduser()
    if not place.is_dir():
        raise FileError(f"{folder} is not a folder: name the one that holds your club’s nights.")
    seen: dict[object, str] = {}
    for path in sorted(place.rglob("*")):
        name = path.relative_to(place).as_posix()
        hidden = any(part.startswith((".", "~$")) for part in name.split("/"))
        if hidden or path.is_dir():
            continue
        if path.suffix.lower() not in SUFFIXES:
            remarks.append(f"{name} was passed over: it is not a pad, CSV, TSV or xlsx.")
            continue
        try:
            found = read_scores(path, rules)
        except OhHellError as error:
            refused.append(f"Left out: {error}")
            continue
        for pad in found:
            remarks += [f"{name}: {remark}" for remark in pad.remarks]
            first = seen.setdefault(_fingerprint(pad), name)
            if first != name and pad.night.finished > 2:
                remarks.append(f"{name} has the same entries as {first}. Both are counted.")
        pads += found
    sample = ["This sample season is simulated: bots played every game."] * (folder is None)
    return Season(pads, sample + refused + remarks)


def _fingerprint(pad: ScorePad) -> object:
    return tuple(
        (frozenset(r.bids.items()), frozenset(r.won.items())) for r in pad.rounds if r.over
    )
