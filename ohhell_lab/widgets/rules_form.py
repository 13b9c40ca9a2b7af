"""The house rules as a form, and back again."""

from dataclasses import asdict
from typing import Any

from ..draw.markup import Markup, joined, tag
from ..rules.cards import SUITS
from ..rules.house import MAX_CARDS, MAX_DECKS, MAX_PLAYERS, Rules
from ..rules.scoring import SCORINGS, Scoring
from .controls import Form, button, group, numbers, select, textbox, whole_number, whole_numbers

SHAPES = {
    "up-down": "Up, then down",
    "down-up": "Down, then up",
    "up": "Up only",
    "down": "Down only",
    "fixed": "Always the peak",
    "list": "A list of our own",
}
HOOKS = {"on": "On", "off": "Off"} | {str(n): f"From {n} cards up" for n in range(1, MAX_CARDS + 1)}
TRUMPS = {
    "turned": "A card is turned up",
    "rotation": "♠ ♥ ♦ ♣ in turn",
    "rotation-no-trump": "♠ ♥ ♦ ♣ and no trump in turn",
    **{suit.word: f"Always {suit.word}" for suit in SUITS},
    "never": "Never",
    "list": "A rotation of our own",
}
FIRST_LEADS = {
    "left": "The dealer’s left",
    "dealer": "The dealer",
    "highest-bidder": "The highest bidder",
}
IDENTICAL = {"first": "The first played wins", "last": "The last played wins"}
OWN_NUMBERS = {
    "bonus": "Points for an exact bid",
    "per_bid": "…plus, for each trick bid",
    "per_bid_squared": "…plus, times the bid squared",
    "zero": "Points for a made zero, if different",
    "zero_per_card": "…plus, for each card dealt",
    "per_trick": "Points for any trick won",
    "penalty": "Lost for each trick off",
    "leader_times": "The leader’s loss is times",
}


def scoring_words(scoring: Scoring) -> str:
    """'10 + bid, or 0'."""
    terms = [(scoring.per_bid + scoring.per_trick, "bid"), (scoring.per_bid_squared, "bid²")]
    made = [str(scoring.bonus), *(t if n == 1 else f"{n} × {t}" for n, t in terms if n)]
    missed = [f"{scoring.per_trick} a trick won"] if scoring.per_trick else []
    missed += [f"−{scoring.penalty} a trick off"] if scoring.penalty else []
    leader = f" (leader ×{scoring.leader_times})" if scoring.leader_times > 1 else ""
    return f"{' + '.join(made)}, or {', '.join(missed) or 0}{leader}"


def fields_of(rules: Rules) -> dict[str, str]:
    hook = str(rules.hook) if not isinstance(rules.hook, bool) else "on" if rules.hook else "off"
    return {
        "players": str(rules.players),
        "decks": str(rules.stated_decks or "enough"),
        "peak": str(rules.peak),
        "shape": rules.shape if isinstance(rules.shape, str) else "list",
        "rounds": str(rules.rounds or 8),
        "sizes": " ".join(map(str, rules.sizes)),
        "hook": hook,
        "scoring": rules.scoring.name,
        "trump": rules.trump if isinstance(rules.trump, str) else "list",
        "rotation": " ".join(suit or "none" for suit in rules.rotation or SUITS),
        "blind": "on" if rules.blind else "off",
        "first_lead": rules.first_lead,
        "identical": rules.identical,
        **{name: "" if n is None else str(n) for name, n in asdict(rules.scoring).items()},
    }


def rules_of(form: Form) -> Rules:
    shape, trump, hook = form["shape"], form["trump"], form["hook"]
    return Rules(
        players=whole_number(form["players"], "Players"),
        decks=None if form["decks"] == "enough" else whole_number(form["decks"], "Decks"),
        peak=whole_number(form["peak"], "Peak"),
        shape=whole_numbers(form["sizes"], "Hand sizes") if shape == "list" else shape,
        rounds=whole_number(form["rounds"], "Rounds") if shape == "fixed" else None,
        hook=hook == "on" if hook in ("on", "off") else whole_number(hook, "The hook"),
        scoring=_own_scoring(form) if form["scoring"] == "own" else form["scoring"],
        trump=form["rotation"].replace(",", " ").split() if trump == "list" else trump,
        blind=form["blind"] == "on",
        first_lead=form["first_lead"],
        identical=form["identical"],
    )


def _own_scoring(form: Form) -> Scoring:
    typed: dict[str, Any] = {
        name: whole_number(form[name], label)
        for name, label in OWN_NUMBERS.items()
        if name != "zero" or form[name].strip()
    }
    return Scoring(**typed)


def presets() -> Markup:
    return group(
        tag("span", "Start from"),
        button("Classic", "preset", "classic"),
        button("Broad Street", "preset", "broad-street"),
    )


def game_fields(form: Form) -> Markup:
    """The rules that shape a whole game."""
    return joined(
        select(form, "players", "Players", numbers(range(2, MAX_PLAYERS + 1))),
        select(form, "shape", "Hand sizes", SHAPES),
        textbox(form, "sizes", "The list", "1 3 5 3 1")
        if form["shape"] == "list"
        else select(form, "peak", "Largest hand", numbers(range(1, MAX_CARDS + 1))),
        form["shape"] == "fixed" and textbox(form, "rounds", "Rounds"),
    )


def round_fields(form: Form) -> Markup:
    """The rules that matter within one round."""
    scorings = {name: f"{name}: {scoring_words(known)}" for name, known in SCORINGS.items()}
    decks = {"enough": "As many as needed"} | numbers(range(1, MAX_DECKS + 1))
    return joined(
        select(form, "decks", "Decks", decks),
        select(form, "hook", "The hook", HOOKS),
        select(form, "trump", "Trump", TRUMPS),
        form["trump"] == "list" and textbox(form, "rotation", "The rotation", "H C D S none"),
        select(form, "blind", "Blind one-card rounds", {"off": "Off", "on": "On"}),
        select(form, "first_lead", "First lead", FIRST_LEADS),
        select(form, "identical", "Identical cards", IDENTICAL),
        select(form, "scoring", "Scoring", scorings | {"own": "Our own numbers"}, "oh-long"),
        form["scoring"] == "own" and [textbox(form, *field) for field in OWN_NUMBERS.items()],
    )
