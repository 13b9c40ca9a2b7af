"""`ohhell score`: add up a club's sheet, or its season."""

import argparse
import os
from collections.abc import Iterator
from typing import Any

from ..club.pad import ScorePad
from ..club.report import Report, report_of
from ..club.sheets.read import read_scores
from ..draw.rule_sentences import pay_lines
from ..rules.errors import OhHellError
from ..rules.house import CLASSIC, Rules
from ..rules.reading.named_rules import as_rules
from ..rules.reading.scorings import NUMBERS
from ..rules.scoring import SCORINGS
from ..rules.showing.words import count, ordinal
from . import rules as rules_command


def add_command(commands: Any, shared: argparse.ArgumentParser) -> None:
    command = commands.add_parser(
        "score", parents=[shared], help="add up a score sheet, or a folder of nights"
    )
    command.add_argument("file", help="CSV, TSV, xlsx or a saved pad; or a folder of them")
    command.add_argument("--rules", help=rules_command.HELP)
    command.add_argument(
        "--scoring",
        help=f"{', '.join(SCORINGS)} (default: classic); or your own numbers, such as "
        f"'bonus=5 miss=10', from {', '.join(NUMBERS)}",
    )
    command.add_argument("--no-hook", action="store_true", help="the club plays without the hook")
    command.add_argument("--encoding", help="of a CSV file whose names look wrong, such as cp1250")
    command.add_argument(
        "--column",
        action="append",
        default=[],
        metavar="HEADING=MEANING",
        help="what a column holds, such as Guess=bid or Notes=ignore; give it once for each",
    )
    command.set_defaults(run=_score)


def _score(_: object, arguments: argparse.Namespace) -> int:
    rules = as_rules(arguments.rules or CLASSIC)
    rules = rules.replace(scoring=arguments.scoring or rules.scoring)
    rules = rules.replace(hook=False) if arguments.no_hook else rules
    is_folder = os.path.isdir(os.path.expanduser(arguments.file))  # noqa: PTH111, PTH112
    print(_season(arguments, rules) if is_folder else _sheet(arguments, rules))
    if arguments.scoring or arguments.rules:
        print("", *pay_lines(rules.scoring), sep="\n")
    return 0


def _rescore(pads: list[ScorePad], arguments: argparse.Namespace, rules: Rules) -> None:
    """A saved pad came with rules of its own. Its file is left as it is."""
    changed = {"scoring"} if arguments.scoring else set()
    changed |= {"hook"} if arguments.no_hook else set()
    changed |= {"scoring", "hook", "bidding", "target"} if arguments.rules else set()
    for pad in pads if changed else ():
        pad.change_rules(pad.rules.replace(**{name: getattr(rules, name) for name in changed}))


def _sheet(arguments: argparse.Namespace, rules: Rules) -> str:
    columns = dict(given.rpartition("=")[::2] for given in arguments.column)
    pads = read_scores(arguments.file, rules, encoding=arguments.encoding, columns=columns)
    _rescore(pads, arguments, rules)
    return "\n\n".join("\n".join(_places(pad, n)) for n, pad in enumerate(pads, 1))


def _season(arguments: argparse.Namespace, rules: Rules) -> str:
    from ..club.season import season  # here, since pandas is slow to import

    if arguments.column or arguments.encoding:
        raise OhHellError("--column and --encoding are for one sheet: name its file.")
    whole = season(arguments.file, rules)
    _rescore(whole.pads, arguments, rules)
    whole.add_up()
    report = report_of(whole)
    if not report.nights:
        found = f"{arguments.file} has no pad or sheet with a finished round."
        raise OhHellError(" ".join([found, *report.left_out[:1]]))
    return "\n".join([*_standings(report), *whole.remarks])


def _standings(report: Report) -> Iterator[str]:
    yield f"{count(len(report.nights), 'night')}, {count(len(report.members), 'player')}"
    width = max(map(len, report.members))
    yield f"{'':5}  {'':{width}}  Points  Nights  Wins  A round  Bids made"
    for each in report.members.values():
        yield (
            f"{ordinal(each.place):>5}  {each.name:<{width}}  {each.points:>6}  {each.games:>6}  "
            f"{each.wins:>4}  {each.a_round:>z7.1f}  {each.rate.made:>9.0%}"
        )


def _places(pad: ScorePad, number: int) -> Iterator[str]:
    rounds, places, totals = count(pad.night.finished, "round"), pad.places, pad.totals
    yield f"{pad.night.name or f'Game {number}'}: {rounds}, {pad.rules.scoring.name} scoring"
    width = max(map(len, pad.names))
    for name in dict.fromkeys([*places, *pad.names]):
        place = ordinal(places[name]) if name in places else ""
        yield f"{place:>5}  {name:<{width}}  {totals[name]:>4}"
    yield from filter(None, (pad.score_words, *pad.remarks))
