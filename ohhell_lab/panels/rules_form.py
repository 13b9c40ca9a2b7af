"""The house rules as a form, and back again."""

import json
from collections.abc import Mapping
from typing import Any

from ..draw.markup import Markup, joined, tag
from ..draw.rule_sentences import pay_table, scoring_words
from ..rules.cards import SUITS
from ..rules.errors import OhHellError
from ..rules.house import Rules
from ..rules.reading.limits import MAX_CARDS, MAX_DECKS, MAX_PLAYERS
from ..rules.reading.scorings import NUMBERS
from ..rules.scoring import SCORINGS, Scoring
from ..storage.rule_records import payouts_record, recorded_payouts
from .controls import Form, group, numbers, select, textbox, whole_number, whole_numbers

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
    "dealer": "The dealer’s last card",
    "rotation": "♠ ♥ ♦ ♣ in turn",
    "rotation-no-trump": "♠ ♥ ♦ ♣ and no trump in turn",
    **{suit.word: f"Always {suit.word}" for suit in SUITS},
    "never": "Never",
    "list": "Round by round, as we list",
}
FIRST_LEADS = {
    "left": "The dealer’s left",
    "dealer": "The dealer",
    "highest-bidder": "The highest bidder",
}
IDENTICAL = {"first": "The first played wins", "last": "The last played wins"}
BIDDING = {"in-turn": "In turn", "sealed": "Sealed: all at once"}
LEAD_TRUMP = {"any": "At any time", "broken": "Once it is broken"}
OWN_NUMBERS = {
    "bonus": "Points for an exact bid",
    "per_bid": "…plus, for each trick bid",
    "per_bid_squared": "…plus, times the bid squared",
    "zero": "Points for a made zero, if different",
    "zero_per_card": "…plus, for each card dealt",
    "per_trick": "Points for any trick won",
    "per_trick_if_over": "…or only when over the bid",
    "miss": "Lost for any miss",
    "miss_per_bid": "…and lost for each trick bid",
    "penalty": "Lost for each trick off",
    "penalty_rise": "…rising with each trick by",
    "leader_times": "The leader’s loss is times",
}


def fields_of(rules: Rules) -> dict[str, str]:
    hook = str(rules.hook) if not isinstance(rules.hook, bool) else "on" if rules.hook else "off"
    scoring, fixed = rules.scoring, rules.shape == "fixed"
    return {
        "players": str(rules.players),
        "decks": str(rules.stated_decks or "enough"),
        "peak": str(rules.peak),
        "shape": rules.shape if isinstance(rules.shape, str) else "list",
        "rounds": str(rules.rounds if fixed else 8),
        "target": str(rules.target or ""),
        "most_rounds": "" if fixed else str(rules.rounds or ""),
        "sizes": " ".join(map(str, (rules if fixed else rules.replace(rounds=None)).sizes)),
        "hook": hook,
        "scoring": "function" if scoring.payouts else scoring.name,
        "payouts": json.dumps(payouts_record(scoring.payouts)) if scoring.payouts else "",
        "trump": rules.trump if isinstance(rules.trump, str) else "list",
        "rotation": " ".join(suit or "none" for suit in rules.rotation or SUITS),
        "blind": "on" if rules.blind else "off",
        "showdown": "on" if rules.showdown else "off",
        "first_lead": rules.first_lead,
        "identical": rules.identical,
        "bidding": rules.bidding,
        "lead_trump": rules.lead_trump,
        **{name: "" if (n := getattr(scoring, name)) is None else str(n) for name in NUMBERS},
    }


def rules_of(form: Mapping[str, str]) -> Rules:
    shape, trump, hook = form["shape"], form["trump"], form["hook"]
    target = whole_number(form["target"], "The target") if form["target"].strip() else None
    rounds = form["rounds"] if shape == "fixed" else target and form["most_rounds"].strip()
    return Rules(
        players=whole_number(form["players"], "Players"),
        decks=None if form["decks"] == "enough" else whole_number(form["decks"], "Decks"),
        peak=whole_number(form["peak"], "Peak"),
        shape=whole_numbers(form["sizes"], "Hand sizes") if shape == "list" else shape,
        rounds=whole_number(rounds or "", "Rounds") if rounds or shape == "fixed" else None,
        hook=hook == "on" if hook in ("on", "off") else whole_number(hook, "The hook"),
        scoring=_scoring(form),
        trump=form["rotation"].replace(",", " ").split() if trump == "list" else trump,
        blind=form["blind"] == "on",
        first_lead=form["first_lead"],
        identical=form["identical"],
        bidding=form["bidding"],
        lead_trump=form["lead_trump"],
        target=target,
        showdown=form["showdown"] == "on",
    )


def _scoring(form: Mapping[str, str]) -> Scoring:
    if form["scoring"] == "function":
        return Scoring(payouts=recorded_payouts(json.loads(form["payouts"])))
    if form["scoring"] != "own":
        return SCORINGS[form["scoring"]]
    typed: dict[str, Any] = {
        name: whole_number(form[name].strip() or "0", label)
        for name, label in OWN_NUMBERS.items()
        if name not in ("zero", "leader_times") or form[name].strip()
    }
    return Scoring(**typed)


def showdown_field(form: Form) -> Markup:
    return select(form, "showdown", "Poker showdown at the end", {"off": "Off", "on": "On"})


def target_field(form: Form) -> Markup:
    return textbox(form, "target", "End when somebody reaches", "no target")


def game_fields(form: Form) -> Markup:
    """The rules that shape a whole game."""
    return joined(
        select(form, "players", "Players", numbers(range(2, MAX_PLAYERS + 1))),
        select(form, "shape", "Hand sizes", SHAPES),
        textbox(form, "sizes", "The list", "1 3 5 3 1")
        if form["shape"] == "list"
        else select(form, "peak", "Largest hand", numbers(range(1, MAX_CARDS + 1))),
        form["shape"] == "fixed" and textbox(form, "rounds", "Rounds"),
        target_field(form),
        form["target"].strip()
        and form["shape"] != "fixed"
        and textbox(form, "most_rounds", "Repeat the hands, up to round", "once through"),
        showdown_field(form),
    )


def round_fields(form: Form) -> Markup:
    """The rules that matter within one round."""
    scorings = {name: f"{name}: {scoring_words(known)}" for name, known in SCORINGS.items()}
    scorings |= {"own": "Our own numbers"}
    scorings |= {"function": "As our function pays"} if form["payouts"] else {}
    decks = {"enough": "As many as needed"} | numbers(range(1, MAX_DECKS + 1))
    return joined(
        select(form, "decks", "Decks", decks),
        select(form, "bidding", "Bidding", BIDDING),
        form["bidding"] != "sealed" and select(form, "hook", "The hook", HOOKS),
        select(form, "trump", "Trump", TRUMPS),
        form["trump"] == "list"
        and textbox(form, "rotation", "Each round’s trump", "turned H none"),
        select(form, "lead_trump", "Leading trump", LEAD_TRUMP),
        select(form, "blind", "Blind one-card rounds", {"off": "Off", "on": "On"}),
        select(form, "first_lead", "First lead", FIRST_LEADS),
        select(form, "identical", "Identical cards", IDENTICAL),
        select(form, "scoring", "Scoring", scorings, "oh-long"),
        form["scoring"] == "own" and [textbox(form, *field) for field in OWN_NUMBERS.items()],
        group(_what_it_pays(form), kind="oh-whole oh-sideways"),
    )


def _what_it_pays(form: Form) -> Markup:
    try:
        return pay_table(_scoring(form))
    except OhHellError as error:
        return tag("p", str(error), class_="oh-small")
