"""`ohhell score`: add up a club's sheet."""

import argparse
from collections.abc import Iterator
from typing import Any

from ..club.pad import ScorePad
from ..club.sheets.read import read_scores
from ..odds.words import ordinal
from ..rules.errors import count
from ..rules.house import CLASSIC
from ..rules.scoring import SCORINGS


def add_command(commands: Any) -> None:
    command = commands.add_parser("score", help="add up a score sheet: CSV, TSV or xlsx")
    command.add_argument("file")
    command.add_argument("--scoring", help=f"{', '.join(SCORINGS)} (default: classic)")
    command.add_argument("--no-hook", action="store_true", help="the club plays without the hook")
    command.add_argument("--encoding", help="of a CSV file whose names look wrong, such as cp1250")
    command.set_defaults(run=_score)


def _score(_: object, arguments: argparse.Namespace) -> int:
    rules = CLASSIC.replace(scoring=arguments.scoring or "classic", hook=not arguments.no_hook)
    pads = read_scores(arguments.file, rules, encoding=arguments.encoding)
    for pad in pads:
        if arguments.scoring:  # a saved pad came with its own
            pad.change_rules(pad.rules.replace(scoring=arguments.scoring))
    print("\n\n".join("\n".join(_report(pad, n)) for n, pad in enumerate(pads, 1)))
    return 0


def _report(pad: ScorePad, number: int) -> Iterator[str]:
    rounds, places, totals = count(pad.night.finished, "round"), pad.places, pad.totals
    yield f"{pad.night.title or f'Game {number}'}: {rounds}, {pad.rules.scoring.name} scoring"
    width = max(map(len, pad.names))
    for name in dict.fromkeys([*places, *pad.names]):
        place = ordinal(places[name]) if name in places else ""
        yield f"{place:>5}  {name:<{width}}  {totals[name]:>4}"
    yield from filter(None, (pad.score_words, *pad.remarks))
