"""House rules by their name."""

from contextlib import suppress

from ..errors import OhHellError
from ..house import BROAD_STREET, CLASSIC, Rules
from .arguments import one_of

NAMED = {"classic": CLASSIC, "broad-street": BROAD_STREET}


def as_rules(rules: object) -> Rules:
    """The rules themselves, or those that their text names: ours, or a club's saved ones."""
    if isinstance(rules, Rules):
        return rules
    with suppress(OhHellError):
        return NAMED[one_of(rules, "The rules", NAMED)]
    from ...storage.rulesets import rules_called  # here, since storage builds on this package

    return rules_called(rules)
