"""A sheet's own scores, bonuses and penalties, checked against the scores that we work out."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from functools import partial
from itertools import combinations, groupby

from ...rules.errors import OhHellError
from ...rules.reading.names import find_name, name_key
from ...rules.scoring import SCORINGS
from .. import record
from ..naming import as_title
from ..night import Night
from .cells import refusal
from .entries import Entry
from .games import SheetGame
from .words import as_number

KINDS = ("by round", "running")  # what a column of scores may hold
MOST_LISTED = 5


def with_adjustments(game: SheetGame, night: Night) -> Night:
    """The night, with the sheet's bonuses and penalties added.

    A column that only spells out what the scoring gives already is left out.
    """
    entries = [*game.entries, *game.extras]
    finished = [entry for entry in game.entries if entry.won is not None or entry.missed]
    made = {entry for entry in finished if entry.won == entry.bid}
    scored = game.totals or any(entry.scores for entry in game.entries)
    adjustments = []
    for column in dict.fromkeys(column for entry in entries for column in entry.extras):
        given = [entry for entry in entries if entry.extras.get(column)]
        counted = given and scored and not _differences(game, night)[0]  # right without them
        follows_the_result = len(given) > 1 and set(given) in (made, set(finished) - made)
        if counted or follows_the_result:
            game.remarks.append(
                f"The column {column!r} was taken as part of the scoring, not added."
            )
            continue
        for entry in given:
            if (name := find_name(entry.name, night.names)) is None:
                raise refusal(entry.where, f"{entry.name} has points, but plays in no round.")
            points = entry.extras[column]
            reason = as_title([entry.reason or column])
            adjustments.append(record.adjustment(entry.round or 0, name, points, reason))
    return replace(night, adjustments=tuple(adjustments)) if adjustments else night


def _slips(entries: list[Entry], column: str, kind: str, night: Night) -> Iterator[str]:
    """A remark on each score in this column that differs from ours.

    A slip in a running total is carried on, so it is reported only where it was made.
    """
    carried = dict.fromkeys(night.names, 0)
    added = Counter[tuple[int | None, str]]()
    for each in night.adjustments:
        added[each.round, each.name] += each.points
    for entry in entries:
        if column not in entry.scores or (entry.round or 0) > night.finished:
            continue
        stated = entry.scores[column]
        scored = night.scores[(entry.round or 0) - 1]
        theirs = as_number(stated.text)
        if theirs is None and entry.name not in scored.points:
            continue
        stated.used = True
        ours = (scored.totals if kind == "running" else scored.points).get(entry.name, 0)
        extra = added[entry.round, entry.name] if kind == "by round" else carried[entry.name]
        if theirs not in (ours, ours + extra):
            yield f"{stated.where} has {stated.text:.20} for {entry.name}, not {ours}"
        if kind == "running" and theirs is not None:
            carried[entry.name] = theirs - ours


def _wrong_totals(game: SheetGame, night: Night) -> Iterator[str]:
    totals = {name_key(name): total for name, total in night.totals.items()}
    for name, stated in game.totals:
        ours, theirs = totals.get(name_key(name)), as_number(stated.text)
        stated.used = None not in (ours, theirs)
        if stated.used and ours != theirs:
            yield f"{stated.where} has a total of {theirs} for {name}, not {ours}"


def _differences(
    game: SheetGame, night: Night, known: dict[str, str] | None = None
) -> tuple[list[str], dict[str, str]]:
    """Remarks on where the sheet's scores differ from ours, and each score column's kind.

    Unless its kind is `known`, a column is of whichever kind fits it better.
    """
    slips, kinds = [], {}
    for column in dict.fromkeys(column for entry in game.entries for column in entry.scores):
        possible = [known[column]] if known else KINDS
        slips_as = partial(_slips, game.entries, column, night=night)
        if clean := next((kind for kind in possible if not any(slips_as(kind))), None):
            kinds[column] = clean
            continue
        found = {kind: list(slips_as(kind)) for kind in possible}
        kinds[column] = min(found, key=lambda kind: len(found[kind]))
        slips += found[kinds[column]]
    return slips + list(_wrong_totals(game, night)), kinds


def audit(game: SheetGame, night: Night) -> tuple[str, list[str]]:
    """How the sheet's scores were kept, and remarks on where they differ from ours."""
    slips, kinds = _differences(game, night)
    remarks, fitting = [], []
    if slips:
        tried = {night.rules.scoring.name: (slips, kinds)}
        for name in SCORINGS:
            with suppress(OhHellError):  # it needs the tricks behind a miss, and the sheet has none
                rescored = replace(night, rules=night.rules.replace(scoring=name))
                tried[name] = _differences(game, rescored)
        fitting = [name for name, (left, _) in tried.items() if not left]
        closest = min(tried, key=lambda name: len(tried[name][0]))
        if len(tried[closest][0]) < len(slips):
            slips, kinds = _differences(game, night, tried[closest][1])
        more = f"; and {len(slips) - MOST_LISTED} more" if len(slips) > MOST_LISTED else ""
        remarks = [
            f"The sheet’s scores differ from {night.rules.scoring.name} scoring: "
            f"{'; '.join(slips[:MOST_LISTED])}{more}.",
            f"They fit {' or '.join(fitting)} scoring."
            if fitting
            else f"No named scoring fits them all. The closest is {closest}.",
        ]
    scores_bear_us_out = bool(fitting if slips else kinds)
    if game.doubt and not scores_bear_us_out:
        raise game.doubt
    return " and ".join(dict.fromkeys(kinds.values())), remarks


def gaps(night: Night) -> Iterator[str]:
    """Remarks on who sat out which rounds, and on a round that is still pending."""
    for name in night.names:
        absent = (name not in played.players for played in night.rounds[: night.finished])
        for out, run in groupby(enumerate(absent, 1), lambda pair: pair[1]):
            first, *rest = (number for number, _ in run)
            if out:
                rounds = f"rounds {first} to {rest[-1]}" if rest else f"round {first}"
                yield f"{name} has no entry for {rounds}, and is taken to have sat out."
    rounds_of = {
        name: {n for n, r in enumerate(night.rounds) if name in r.bids} for name in night.names
    }
    for one, other in combinations(night.names, 2):
        apart = rounds_of[one] and rounds_of[other] and not rounds_of[one] & rounds_of[other]
        if apart and get_close_matches(name_key(one), [name_key(other)], cutoff=0.7):
            yield f"{one} and {other} never play together. If they are one, spell them alike."
    if night.unstarted > night.finished:
        yield f"Round {night.unstarted} is pending: it is not counted until all its results are in."
