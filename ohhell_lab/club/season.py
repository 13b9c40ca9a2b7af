"""A club's season: every bid of every night in one table, and questions to put to it."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..bots.bot import BotLike
from ..odds.intervals import standard_error, wilson
from ..odds.simulation import simulate
from ..rules.errors import OhHellError
from ..rules.house import CLASSIC, Rules
from ..rules.reading.arguments import keyed, listed, one_of, plain, yes_or_no
from ..rules.reading.limits import seed_or_fresh
from ..rules.reading.named_rules import as_rules
from ..rules.reading.names import find_name, first_spellings
from ..rules.showing.words import count
from ..storage.files import FileError, read_bytes
from ..storage.home import nights_folder
from ..storage.shipped import DATA
from . import spellings
from .copies import Originals
from .keeping import season_files
from .night import Night
from .pad import ScorePad
from .sheets.read import SUFFIXES, read_content

SAMPLE = DATA / "season"
BID_COLUMNS = {
    **{"game": "int64", "round": "int64", "cards": "int64", "players": "int64"},
    **{"player": "object", "dealing": "boolean", "bid": "int64", "won": "int64", "points": "int64"},
}


class Season:
    """Some nights, taken together. `merged` maps a spelling to the member whose it is.

    Only finished rounds count. `error` is one standard error of the column before it.
    """

    urgent = 0  # the first remarks, about what is not counted, which are never cut short
    is_sample = False

    def __init__(
        self,
        pads: Iterable[ScorePad],
        remarks: Iterable[str] = (),
        *,
        merged: Mapping[str, str] | None = None,
    ) -> None:
        self.pads = list(listed(pads, "The pads"))
        self.remarks = [remarks] if isinstance(remarks, str) else [*listed(remarks, "The remarks")]
        if not all(isinstance(pad, ScorePad) for pad in self.pads):
            raise OhHellError(
                "A Season takes one list of ScorePads. For files, use oh.season(folder)."
            )
        self.files: list[tuple[str, int]] = []  # from a folder: each pad's, and which game of it
        self.left_out: list[str] = []  # the remarks about what the folder has and is not counted
        self.merged = {} if plain(merged) is None else spellings.checked(keyed(merged, "merged"))
        self.members = _members([pad.night for pad in self.pads], self.merged)
        self.players = list(dict.fromkeys(m for names in self.members for m in names.values()))
        self.add_up()

    def add_up(self) -> None:
        """Work out `bids` from the pads as they now are."""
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
                    yield *table, self.members[game - 1][name], dealing, bid, won, points

    def standings(self) -> pd.DataFrame:
        """By total points. A game is won only once it is over, and a tie is a win for each."""
        wins, showdowns, adjustments = Counter[str](), Counter[str](), Counter[str]()
        for pad, members in zip(self.pads, self.members, strict=True):
            dealt = pad.night.showdown
            wins.update({members[name] for name in pad.night.winners})
            showdowns.update({members[name] for name in (dealt.winners if dealt else ())})
            for adjustment in pad.adjustments:
                adjustments[members[adjustment.name]] += adjustment.points
        by_player = self.bids.groupby("player")
        counts = by_player.agg(games=("game", "nunique"), rounds=("game", "size"))
        table = counts.assign(points=by_player.points.sum()).reindex(self.players, fill_value=0)
        table = table.assign(
            points=table.points + [adjustments[player] for player in self.players],
            wins=[wins[player] for player in self.players],
            showdowns=[showdowns[player] for player in self.players],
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


def _members(nights: list[Night], merged: Mapping[str, str]) -> list[dict[str, str]]:
    """For each night, the member that each of its names counts for."""
    first = first_spellings([night.names for night in nights])
    known = set(first.values())
    whose = {name: spellings.member_called(spelling, merged) for name, spelling in first.items()}
    whose = {name: m if m in known else find_name(m, known) or m for name, m in whose.items()}
    found = []
    for night in nights:
        members = {name: whose[name] for name in night.names}
        for players in {played.players for played in night.rounds}:
            seats = Counter(whose[name] for name in players)
            # Two who sat at one table are two people, whatever was merged.
            members |= {name: first[name] for name in players if seats[whose[name]] > 1}
        found.append(members)
    return found


class Found(NamedTuple):
    """A game in a season's folder."""

    file: str
    number: int  # among that file's games, from 1
    pad: ScorePad


def season(
    folder: str | Path | None = None,
    rules: Rules | str = CLASSIC,
    *,
    repeats: bool = False,
    or_sample: bool = False,
) -> Season:
    """Every saved pad and sheet in a folder, or a simulated sample. `rules` score the sheets.

    A file that cannot be read is left out, and so is a second copy of a game unless `repeats` is
    true. The season's `remarks` name those first. With `or_sample`, a folder that has no nights
    yet gives the sample.
    """
    rules, repeats = as_rules(rules), yes_or_no(repeats, "repeats")
    place = SAMPLE if folder is None else Path(str(nights_folder(folder))).expanduser()
    is_folder = os.path.isdir(place)  # noqa: PTH112  (Path.is_dir raises on a name that is too long)
    if yes_or_no(or_sample, "or_sample") and not (is_folder and season_files(place)):
        place = SAMPLE
    elif not is_folder:
        raise FileError(f"{folder} is not a folder. {_folders_beside(place)}")
    found, refused, passed_over = _nights_in(place, rules)
    try:
        merged = spellings.Spellings(place).merged
    except FileError as error:
        merged = {}
        refused.append(f"No spellings are merged: {error}")
    copies = _copies(found, merged)
    counted = "Both are counted" if repeats else "It is counted once"
    twice = [
        f"{a.file} has a game that is in {b.file} already. {counted}." for a, b in copies.items()
    ]
    found = [each for each in found if repeats or each not in copies]
    remarks = [f"{each.file}: {remark}" for each in found for remark in each.pad.remarks]
    left_out = refused + twice + passed_over
    sample = ["This sample season is simulated: bots played every game."] if place == SAMPLE else []
    whole_season = Season(
        [each.pad for each in found],
        sample + left_out + remarks,
        merged=merged,
    )
    whole_season.files = [(each.file, each.number) for each in found]
    whole_season.left_out = left_out
    whole_season.urgent = len(refused + twice)
    whole_season.is_sample = place == SAMPLE
    return whole_season


def _copies(found: list[Found], merged: Mapping[str, str]) -> dict[Found, Found]:
    """Each later copy of a game, and the first."""
    originals = Originals[Found]()
    copies = {}
    # A saved pad comes before a sheet, as it knows its own rules.
    for each in sorted(found, key=lambda each: not each.file.lower().endswith(".json")):
        night = each.pad.night
        names = tuple(spellings.member_called(name, merged) for name in night.names)
        if names != night.names and len(set(names)) == len(names):
            night = night.renamed(names)
        if night.finished and (first := originals.add(each, night)) is not each:
            copies[each] = first
    return copies


def _nights_in(place: Path, rules: Rules) -> tuple[list[Found], list[str], list[str]]:
    """Its games; the files that were refused; and those passed over."""
    found, refused, passed_over = [], [], []
    for name, path in season_files(place).items():
        if path.suffix.lower() not in SUFFIXES:
            passed_over.append(f"{name} was passed over: it is not a pad, CSV, TSV or xlsx.")
            continue
        try:
            pads = read_content(read_bytes(path), name, rules)
            found += [Found(name, number, pad) for number, pad in enumerate(pads, 1)]
        except OhHellError as error:
            refused.append(f"Left out: {error}")
    return found, refused, passed_over


def _folders_beside(place: Path) -> str:
    folders = [path.name for path in place.parent.glob("[!.]*") if path.is_dir()]
    if close := get_close_matches(place.name, folders, 1):
        return f"Did you mean {str(place.with_name(close[0]))!r}?"
    return "Name the one that holds your club’s nights."
