"""Reading what people type or pass in. A value is checked here, once, as it comes in.

These files build on the rule book, which also calls them. So the rule book imports only this
package, and each file is loaded when it is first named, as in `reading.spelling.card("AS")`.
"""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

BY_THE_RULES = "by the rules"  # the default for trump= and upcard=, since None means no trump

__all__ = [
    "arguments",
    "limits",
    "named_rules",
    "payouts",
    "positions",
    "rewinds",
    "rounds",
    "scorings",
    "settings",
    "spelling",
    "views",
]

if TYPE_CHECKING:
    from . import (
        arguments,
        limits,
        named_rules,
        payouts,
        positions,
        rewinds,
        rounds,
        scorings,
        settings,
        spelling,
        views,
    )
else:

    def __getattr__(name: str) -> ModuleType:
        if name not in __all__:
            raise AttributeError(name)
        return import_module(f".{name}", __name__)
