"""A club's season: every bid of every night in one table, and questions to put to it."""

import os
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from difflib import get_close_matches
from pathlib import Path

import numpy as np
import pandas as pd

from ..bots.bot import BotLike
from ..odds.intervals import standard_error, wilson
from ..odds.simulation import simulate
from ..rules.arguments import listed, one_of, plain, yes_or_no
from ..rules.cards import seed_or_fresh
from ..rules.errors import OhHellError
from ..rules.house import CLASSIC, Rules, as_rules
from ..rules.names import first_spellings
from ..rules.words import count
from ..storage.files import FileError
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

    urgent = 0  # the first remarks, about what is not counted, which are never cut short

    def __init__(self, pads: Iterable[ScorePad], remarks: Iterable[str] = ()) -> None:
        self.pads = list(listed(pads, "The pads"))
        self.remarks = [remarks] if isinstance(remarks, str) else [*listed(remarks, "The remarks")]
        if not all(isinstance(pad, ScorePad) for pad in self.pads):
            raise OhHellError(
                "A Season takes one list of ScorePads. For files, use oh.season(folder)."
            )
        self._spelling = first_spellings([pad.names for pad in self.pads])
        self.players = list(dict.fromkeys(self._spelling.values()))
        bids = pd.DataFrame(list(self._bids()), columns=list(BID_COLUMNS))
        # A sheet may say that a bid was missed, and not how many tricks were won.
        bids = bids.astype(BID_COLUMNS | ({"won": "float64"} if bids.won.isna().any() else {}))
        self.bids = bids.assign(made=bids.bid == bids.won)

    def _bids(self) -> Iterator[tuple[object, ...]]:
        for game, pad in enumerate(self.pads, 1):
            scores = zip(pad.rounds, pad.night.scores, strict=False)
            for number, (played, scored) in enumerate(scores, 1):
                for name, points in scored.points.items():
                    dealing = None if played.dealer is None else name == played.dealer
                    table = game, number, played.cards, len(played.players)
                    bid, won = played.bids[name], played.won.get(name)
                    yield *table, self._spelling[name], dealing, bid, won, points

    def standings(self) -> pd.DataFrame:
        """By total points. A game is won only once it is over, and a tie is a win for each."""

        def tally(names: Iterable[str]) -> list[int]:
            counts = Counter(self._spelling[name] for name in names)
            return [counts[player] for player in self.players]

        by_player = self.bids.groupby("player")
        counts = by_player.agg(games=("game", "nunique"), rounds=("game", "size"))
        table = counts.assign(points=by_player.points.sum()).reindex(self.players, fill_value=0)
        for adjustment in (each for pad in self.pads for each in pad.adjustments):
            table.loc[table.index == self._spelling[adjustment.name], "points"] += adjustment.points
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
        keys = ["player"] if plain(players) else []
        if plain(by):
            keys.append(one_of(by, "by", ("bid", "cards")))
        table = self.bids.assign(club="all").groupby(keys or "club").made.agg(["size", "mean"])
        table = table.set_axis(["bids", "made"], axis="columns")
        low, high = wilson(table.made.to_numpy(float), table.bids.to_numpy(float))
        return table.assign(error=standard_error(table.made, table.bids), low=low, high=high)

    def overbidding(self) -> pd.DataFrame:
        """`lean` is the bid less the tricks won, on average. Above zero, a player overbids."""
        # Leaving out only the uncounted misses would flatter, so their whole games go.
        counted = self.bids[~self.bids.game.isin(self.bids.game[self.bids.won.isna()])]
        gap = counted.bid - counted.won
        gaps = counted.assign(gap=gap, over=gap > 0, under=gap < 0).groupby("player")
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
        shown, rest = self.remarks[: self.urgent + 10], self.remarks[self.urgent + 10 :]
        more = [f"… and {len(rest)} more in .remarks"] if rest else []
        return "\n".join([f"A season of {size}.", *shown, *more])


def season(
    folder: str | Path | None = None, rules: Rules | str = CLASSIC, *, repeats: bool = False
) -> Season:
    """Every saved pad and sheet in a folder, or a simulated sample. `rules` score the sheets.

    A file that cannot be read is left out, and so is a second copy of a game unless `repeats` is
    true. The season's `remarks` name those first.
    """
    rules, repeats = as_rules(rules), yes_or_no(repeats, "repeats")
    place = SAMPLE if folder is None else Path(str(folder)).expanduser()
    if not os.path.isdir(place):  # noqa: PTH112  (Path.is_dir raises on a name that is too long)
        raise FileError(f"{folder} is not a folder. {_folders_beside(place)}")
    found, refused, passed_over = _nights_in(place, rules)
    first_copies: dict[Hashable, tuple[str, ScorePad]] = {}
    # A saved pad comes before a sheet, as it knows its own rules.
    for name, pad in sorted(found, key=lambda each: not each[0].lower().endswith(".json")):
        for source in (pad.night.source, ""):  # a sheet does not say which game it is a copy of
            first_copies.setdefault((pad.night.fingerprint, source), (name, pad))
    pads, twice, remarks = [], [], []
    for name, pad in found:
        first, original = first_copies[pad.night.fingerprint, pad.night.source]
        if original is not pad and pad.night.finished:
            counted = "Both are counted" if repeats else "It is counted once, unless repeats=True"
            twice.append(f"{name} has a game that is in {first} already. {counted}.")
            if not repeats:
                continue
        pads.append(pad)
        remarks += [f"{name}: {remark}" for remark in pad.remarks]
    sample = ["This sample season is simulated: bots played every game."] if folder is None else []
    whole_season = Season(pads, sample + refused + twice + passed_over + remarks)
    whole_season.urgent = len(refused + twice)
    return whole_season


def _nights_in(
    place: Path, rules: Rules
) -> tuple[list[tuple[str, ScorePad]], list[str], list[str]]:
    """Each game beside its file's name; the files that were refused; and those passed over."""
    found, refused, passed_over = [], [], []
    for path in sorted(place.rglob("*")):
        name = path.relative_to(place).as_posix()
        if path.is_dir() or any(part.startswith((".", "~$")) for part in name.split("/")):
            continue
        if path.suffix.lower() not in SUFFIXES:
            passed_over.append(f"{name} was passed over: it is not a pad, CSV, TSV or xlsx.")
            continue
        try:
            found += [(name, pad) for pad in read_scores(path, rules)]
        except OhHellError as error:
            refused.append(f"Left out: {error}")
    return found, refused, passed_over


def _folders_beside(place: Path) -> str:
    folders = [path.name for path in place.parent.glob("[!.]*") if path.is_dir()]
    if close := get_close_matches(place.name, folders, 1):
        return f"Did you mean {str(place.with_name(close[0]))!r}?"
    return "Name the one that holds your club’s nights."
