"""The settings that people give to `Rules` and to `replace`."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import fields
from typing import TYPE_CHECKING, Any

from ..errors import CardError, OhHellError
from .arguments import fill, listed, one_of, plain, whole, yes_or_no
from .decks import dealable
from .limits import MAX_CARDS, MAX_DECKS, MAX_PLAYERS, MAX_ROUNDS, MAX_TARGET, hand_size
from .scorings import scoring
from .spelling import trump_suit

if TYPE_CHECKING:  # house.py calls this file while it is being loaded
    from ..house import Rules

# What an error calls each rule that is one of a few words, and each that is on or off.
WORDED = {
    "first_lead": "The first lead",
    "identical": "The winner of identical cards",
    "bidding": "The bidding",
    "lead_trump": "Leading trump",
}
ON_OR_OFF = {"blind": "Blind", "showdown": "The showdown"}


def settings_of(rules: "Rules") -> dict[str, Any]:
    """The arguments that would make these rules."""
    names = (field.name for field in fields(rules))
    return {name.removeprefix("stated_"): getattr(rules, name) for name in names}


def changed(rules: "Rules", changes: Mapping[str, Any]) -> dict[str, Any]:
    """The settings after these changes, less a number of rounds that no longer applies."""
    settings = settings_of(rules)
    fixed = str(changes.get("shape", rules.shape)).strip().lower() == "fixed"
    if not fixed and ("shape" in changes or plain(changes.get("target", rules.target)) is None):
        settings["rounds"] = None
    if "peak" in changes and "shape" not in changes and not isinstance(rules.shape, str):
        raise OhHellError("These rules list their hand sizes, so give a shape with the peak.")
    return {**settings, **changes}


def settle(
    rules: "Rules", settings: Mapping[str, Any], choices: Mapping[str, Collection[str]]
) -> None:
    """Check the settings, and put them into new rules. What is not given stays classic."""
    given = settings_of(rules)
    for name in settings:
        if name not in given:
            raise OhHellError(f"There is no rule {name!r}: choose from {', '.join(given)}.")
    given.update(settings)
    decks = plain(given["decks"])
    target = plain(given["target"])
    shape = _shape(given["shape"], choices["shape"])
    fill(
        rules,
        players=whole(given["players"], "The number of players", 2, MAX_PLAYERS),
        stated_decks=None if decks is None else whole(decks, "The decks", 1, MAX_DECKS),
        peak=whole(
            given["peak"] if isinstance(shape, str) else max(shape), "The peak", 1, MAX_CARDS
        ),
        shape=shape,
        rounds=_rounds(plain(given["rounds"]), shape, target),
        hook=_hook(given["hook"]),
        trump=_trump(given["trump"], choices["trump"]),
        target=None if target is None else whole(target, "The target", 1, MAX_TARGET),
        **{name: one_of(given[name], what, choices[name]) for name, what in WORDED.items()},
        **{name: yes_or_no(given[name], what) for name, what in ON_OR_OFF.items()},
    )
    fill(rules, scoring=scoring(given["scoring"], sorted(set(rules.sizes))))
    dealable(rules.peak, rules)


def _shape(shape: object, names: Collection[str]) -> str | tuple[int, ...]:
    if isinstance(shape, str):
        return one_of(shape, "The shape", names)
    sizes = tuple(map(hand_size, listed(shape, "The hand sizes")))
    whole(len(sizes), "The number of rounds", 1, MAX_ROUNDS)
    return sizes


def _rounds(rounds: object, shape: str | tuple[int, ...], target: object) -> int | None:
    if shape == "fixed":
        return whole(rounds, "With the fixed shape, the number of rounds", 1, MAX_ROUNDS)
    if rounds is None:
        return None
    if target is None:
        raise OhHellError("A number of rounds needs the fixed shape or a target: leave rounds out.")
    return whole(rounds, "The number of rounds", 1, MAX_ROUNDS)


def _hook(hook: object) -> bool | int:
    if isinstance(plain(hook), bool | str):
        return yes_or_no(hook, "The hook, unless it is a hand size,")
    return hand_size(hook)


def _trump(rule: object, names: Collection[str]) -> str | tuple[str | None, ...]:
    """A name, or a list that the rounds go through in turn."""
    if rule is None or isinstance(rule, str):
        with suppress(CardError):
            suit = trump_suit(rule)
            return suit.word if suit else "never"
        return one_of(rule, "Trump", names)
    sources = tuple(map(_source, listed(rule, "A rotation of trumps")))
    if set(sources) == {"turned"}:
        return "turned"
    whole(len(sources), "The length of a rotation", 1, MAX_ROUNDS)
    return sources


def _source(text: str | None) -> str | None:
    word = str(text).strip().lower()
    if word == "turned":
        return word
    if word == "dealer":
        raise OhHellError("The dealer's card is trump in every round or none: say trump='dealer'.")
    try:
        return trump_suit(text)
    except CardError as error:
        raise CardError(f"{str(error)[:-1]}, or turned.") from None
