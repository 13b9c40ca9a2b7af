"""Shared tables in a line."""

from ...draw.rule_sentences import scoring_words
from ...rules.showing.words import count, together
from ...table.open_tables import OpenTables
from ...table.shared import SharedTable

MOST_NAMED = 12


def about(shared: SharedTable) -> str:
    rules, choices = shared.rules, shared.choices
    length = f"to {rules.target:,} points" if rules.target else count(len(rules.sizes), "round")
    allowed = [word for word, on in (("hints", choices.hints), ("undo", choices.undo)) if on]
    return (
        f"{rules.players} seats, {length}, up to {count(max(rules.sizes), 'card')}. "
        f"Scoring: {scoring_words(rules.scoring)}."
        + (f" With {' and '.join(allowed)}." if allowed else "")
    )


def waiting_names(tables: OpenTables) -> str:
    """Those with no seat. A crowd is counted, or it would push the tables off the page."""
    names = list(tables.unseated.values())
    if len(names) > MOST_NAMED:
        names[MOST_NAMED - 1 :] = [f"{len(names) - MOST_NAMED + 1} others"]
    return together(names) if names else ""


def outlook(tables: OpenTables) -> object:
    """All that their host is shown. A card played is not, so fifty tables keep no page busy."""
    each = [(t, *t.names, *t.standing_in, t.choices, t.unsaved, progress(t)) for t in tables]
    return each, tables.present, tables.register.people


def progress(shared: SharedTable) -> str:
    if shared.table is None:
        return f"{sum(map(bool, shared.sitters))} of {shared.rules.players} seated"
    if not shared.under_way:
        return "finished"
    of_all = "" if shared.rules.target else f" of {len(shared.rules.sizes)}"
    return f"round {len(shared.table.game.rounds)}{of_all}"
