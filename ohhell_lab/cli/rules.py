"""`ohhell rules`: list the named house rules, or read one out."""

import argparse
from textwrap import fill
from typing import Any

from ..draw.rule_sentences import pay_lines, rule_book
from ..rules.reading.named_rules import NAMED, as_rules
from ..storage.rulesets import saved_rules

HELP = "classic, broad-street, or house rules that you have saved by name"


def add_command(commands: Any, shared: argparse.ArgumentParser) -> None:
    command = commands.add_parser("rules", parents=[shared], help="list or show named house rules")
    command.add_argument("name", nargs="?", help=HELP)
    command.set_defaults(run=_rules)


def _rules(_: object, arguments: argparse.Namespace) -> int:
    if arguments.name is None:
        print("\n".join([*NAMED, *saved_rules()]))
        return 0
    rules = as_rules(arguments.name)
    print(f"For {rules.players} players.")
    for step, words in rule_book(rules).items():
        print(fill(f"{step} {words}", 80, subsequent_indent="  "))
    print("\n".join(pay_lines(rules.scoring)))
    return 0
