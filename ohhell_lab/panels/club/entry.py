"""The round in hand: what the scorer needs to call out, and a key for each number."""

from ...club.night import Night, PadRound
from ...draw.markup import Markup, classes, joined, tag, text_width
from ...draw.rule_sentences import source_words
from ...draw.sheet import signed
from ...rules.cards import Suit
from ...rules.showing.words import count, over_or_under, together
from ..controls import button, group, pressed, stamp
from ..moves import bid_button


def heading(night: Night) -> str:
    played, rules = night.rounds[night.finished], night.rules
    facts = [f"Round {night.finished + 1} of {len(night.rounds)}", count(played.cards, "card")]
    if played.dealer:
        facts.append(f"{played.dealer} deals")
    source = night.trump_source(night.finished)
    if isinstance(source, Suit):
        facts.append(f"{source.word} are trump")
    elif source is None:
        facts.append("no trump")
    elif rules.rotation or rules.dealer_keeps_upcard:
        facts.append(f"trump is {source_words(source)}")
    if night.decks > 1:
        facts.append(count(night.decks, "deck"))
    if rules.is_blind(played.cards):
        facts.append("blind")
    if rules.sealed:
        facts.append("sealed bids")
    if rules.target:
        facts.append(f"to {rules.target:,} points")
    return " · ".join(fact.replace(" ", "\N{NO-BREAK SPACE}") for fact in facts)


def question(played: PadRound, name: str) -> str:
    if played.bidding:
        return f"What does {name} bid?"
    return f"{name} bid {played.bids[name]}, and won?"


def progress(night: Night) -> str:
    played = night.rounds[night.finished]
    bids = f"{sum(played.bids.values())} bid for {count(played.cards, 'trick')}"
    bids += f"{' so far' if played.bidding else ''}: {over_or_under(played.excess)}."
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
    lead = f"★ {together(leaders)} {'share the lead' if len(leaders) > 1 else 'leads'}"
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
    longest_word = max(" ".join(played.players).split(), key=lambda word: text_width(word, 13))
    hook, scored, leading = hook_note(night, name), last_round(night), leader_note(night)
    return joined(
        tag("p", heading(night), class_="oh-heading"),
        tag("p", question(played, name), class_=classes("oh-ask", oh_two_lines=long_names)),
        group(_keys(night, name), kind="oh-line oh-centre", role="group", aria_label="Numbers"),
        tag("p", progress(night), class_="oh-middle"),
        problem,
        not played.bidding
        and name not in played.won
        and group(
            button(
                f"Change {name}’s bid", "rebid", meant_for=_asking(night, name), data_key="rebid"
            ),
            kind="oh-line oh-centre",
        ),
        tag("p", hook, class_="oh-hook", hidden=not hook),
        group(
            _players(night, name),
            kind="oh-players",
            role="group",
            aria_label="Players",
            style=f"--word:{text_width(longest_word, 13):.0f}px",
        ),
        tag("p", f"{leading} {scored}".strip(), class_="oh-middle", hidden=not leading),
    )


def _asking(night: Night, name: str) -> str:
    """What a key is meant for: this player's bid or result in this round, as it now stands."""
    played = night.rounds[night.finished]
    return stamp(night.finished, name, played.bidding, played.bids.get(name), played.won.get(name))


def _keys(night: Night, name: str) -> list[Markup]:
    played = night.rounds[night.finished]
    barred = played.barred(name, night.rules) if played.bidding else None
    made = None if played.bidding else played.bids[name]
    return [
        bid_button(
            tricks,
            "key",
            tricks,
            _asking(night, name),
            barred=tricks == barred,
            won=not played.bidding,
            aim=tricks == made,
            # The next tap may be for the next player, unless it would turn a bid into a result.
            data_again=f"{night.finished} {played.bidding}",
            data_singly=True,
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
        total = signed(scored.totals[name], "") + (" · deals" if name == played.dealer else "")
        label = joined(
            tag("b", f"★ {name}" if name in scored.leaders else name),
            " ",
            tag("span", ", ".join(entered) or "…"),
            " ",
            tag("small", f"total {total}"),
        )
        chips.append(button(label, "ask", name, aria_pressed=pressed(name == asked)))
    return chips


def taken_back(before: Night, after: Night) -> str:
    """Undo always says what it did."""
    gone = [
        f"{name}’s {what} of {tricks} in round {number}"
        for number, (was, now) in enumerate(zip(before.rounds, after.rounds, strict=False), 1)
        for what, old, new in (("bid", was.bids, now.bids), ("result", was.won, now.won))
        for name, tricks in old.items()
        if new.get(name) != tricks
    ]
    return f"Took back {gone[0] if len(gone) == 1 else 'the last change'}."
