"""The round in hand: what the scorer needs to call out, and a key for each number."""

from ...club.night import Night, PadRound
from ...draw.markup import Markup, joined, tag
from ...draw.sheet import signed
from ...odds.words import over_or_under, together
from ...rules.errors import count
from ..controls import button, group, pressed


def heading(night: Night) -> str:
    played, rules = night.rounds[night.finished], night.rules
    facts = [f"Round {night.finished + 1} of {len(night.rounds)}", count(played.cards, "card")]
    if played.dealer:
        facts.append(f"{played.dealer} deals")
    if rules.rotation:
        trump = rules.rotation[night.finished % len(rules.rotation)]
        facts.append(f"{trump.word} are trump" if trump else "no trump")
    elif played.cards * len(played.players) == 52 * night.decks:
        facts.append("no trump")
    facts += [count(night.decks, "deck")] * (night.decks > 1)
    facts += ["blind"] * (rules.blind and played.cards == 1)
    return " · ".join(fact.replace(" ", "\N{NO-BREAK SPACE}") for fact in facts)


def question(played: PadRound, name: str) -> str:
    if played.bidding:
        return f"What does {name} bid?"
    return f"{name} bid {played.bids[name]}, and won?"


def progress(night: Night) -> str:
    played = night.rounds[night.finished]
    bids = f"{sum(played.bids.values())} bid for {count(played.cards, 'trick')}"
    bids += f"{' so far' * played.bidding}: {over_or_under(played.excess)}."
    if played.bidding:
        return bids
    if played.won or not played.dealer:
        return f"{bids} {count(played.cards - sum(played.won.values()), 'trick')} left to enter."
    return f"{bids} {played.first_to_play(night.rules)} plays first."


def hook_note(night: Night, name: str) -> str:
    played = night.rounds[night.finished]
    if not played.bidding or name != played.dealer or not night.rules.hooks(played.cards):
        return ""
    if (barred := played.barred(name, night.rules)) is not None:
        return (
            f"The hook: {name} deals, and may not bid {barred}. That would make the bids add up "
            f"to the {count(played.cards, 'trick')}."
        )
    return "The bids are over already, so nothing is barred." if played.excess > 0 else ""


def leader_note(night: Night) -> str:
    leaders, times = night.scores[-1].leaders, night.rules.scoring.leader_times
    if not leaders:
        return ""
    lead = f"★ {together(leaders)} {'share the lead' if leaders[1:] else 'leads'}"
    return f"{lead}, so a miss costs {times} times as much." if times > 1 else f"{lead}."


def last_round(night: Night) -> str:
    """Said as the next round opens, so that the scorer can read it out."""
    if not night.finished or night.rounds[night.finished].bids:
        return ""
    points = night.scores[night.finished - 1].points
    return f"Round {night.finished}: {', '.join(f'{n} {signed(p)}' for n, p in points.items())}."


def entry(night: Night, name: str, problem: Markup) -> Markup:
    """Nothing above the keys changes its height within a round, so they stay under the thumb."""
    played = night.rounds[night.finished]
    long_names = max(map(len, played.players)) > 8
    hook, scored, leading = hook_note(night, name), last_round(night), leader_note(night)
    return joined(
        tag("p", heading(night), class_="oh-heading"),
        tag("p", question(played, name), class_="oh-ask" + " oh-two-lines" * long_names),
        group(_keys(night, name), kind="oh-line oh-centre", role="group", aria_label="Numbers"),
        tag("p", progress(night), class_="oh-middle"),
        problem,
        not played.bidding
        and name not in played.won
        and group(
            button(f"Change {name}’s bid", "rebid", data_key="rebid"), kind="oh-line oh-centre"
        ),
        tag("p", hook, class_="oh-hook", hidden=not hook),
        group(_players(night, name), kind="oh-players", role="group", aria_label="Players"),
        tag("p", f"{leading} {scored}".strip(), class_="oh-middle", hidden=not leading),
    )


def _keys(night: Night, name: str) -> list[Markup]:
    played = night.rounds[night.finished]
    barred = played.barred(name, night.rules) if played.bidding else None
    made = None if played.bidding else played.bids[name]
    return [
        button(
            tricks,
            "key",
            tricks,
            "oh-bid" + " oh-barred" * (tricks == barred) + " oh-aim" * (tricks == made),
            aria_label=f"{'Bid' if played.bidding else 'Won'} {tricks}"
            + ", barred" * (tricks == barred),
            aria_disabled=tricks == barred,
            data_again=True,  # two players in a row often say the same number
            data_focus=True,
        )
        for tricks in range(played.cards + 1)
    ]


def _players(night: Night, asked: str) -> list[Markup]:
    """In bidding order. A tap on one makes the keys change that player's entry."""
    played, scored, chips = night.rounds[night.finished], night.scores[-1], []
    for name in played.bidding_order:
        entered = [
            f"{what} {entries[name]}"
            for what, entries in (("bid", played.bids), ("won", played.won))
            if name in entries
        ]
        total = signed(scored.totals[name], "") + " · deals" * (name == played.dealer)
        label = joined(
            tag("b", "★ " * (name in scored.leaders) + name),
            " ",
            tag("span", ", ".join(entered) or "…"),
            " ",
            tag("small", f"total {total}"),
        )
        chips.append(button(label, "ask", name, aria_pressed=pressed(name == asked)))
    return chips


def taken_back(before: Night, after: Night) -> str:
    """After a restart Undo knows only the entries, so it always says what it did."""
    gone = [
        f"{name}’s {what} of {tricks} in round {number}"
        for number, (was, now) in enumerate(zip(before.rounds, after.rounds, strict=True), 1)
        for what, old, new in (("bid", was.bids, now.bids), ("result", was.won, now.won))
        for name, tricks in old.items()
        if new.get(name) != tricks
    ]
    return f"Took back {gone[0] if len(gone) == 1 else 'the last change'}."
