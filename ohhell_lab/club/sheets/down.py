"""Grids with the names down the left, turned on their side."""

from ...rules.house import MAX_PLAYERS
from .cells import Cell, Row, passed_over, refusal
from .headers import Columns, Header, cell
from .words import as_label, has_pairs, heading, means_another_sum, means_total


def turned(
    header: Header, left: int, body: list[Row], remarks: list[str]
) -> tuple[Header, list[Row]]:
    """The same grid as a row for each round, with the names across."""
    if header.own:
        header, body = _squeezed(header, left, body)
        left = 0
    top, players = [header.row[left:]], list[Row]()
    for row in (row[left:] for row in body if row[left:]):
        entered = has_pairs(row[1:])
        if heading(row[0].text) in ("cards", "round", "dealer") and not entered:
            top.append(row)
        elif not entered and (
            means_another_sum(row[0].text) or not any(each.text[:1].isdigit() for each in row[1:])
        ):
            remarks.append(passed_over(row))
        else:
            players.append(row)
        if len(top) + len(players) > 2 * MAX_PLAYERS:  # with room for rows of totals
            raise refusal(row[0].where, f"it is past the limit of {MAX_PLAYERS} players.")
    # A row of scores alone is the totals. One with bids and tricks might be a player called Total.
    players = [r for r in players if has_pairs(r) or (r[0].text and not means_total(r[0].text))]
    roles = [heading(row[0].text) for row in top]
    # Under "Player", or under "Hand", the numbers could be rounds or hand sizes.
    if roles[0] not in ("cards", "round"):
        numbers = [as_label(each.text) for each in top[0][1:] if as_label(each.text) is not None]
        counting = numbers == list(range(1, len(numbers) + 1)) or "cards" in roles
        counting = counting and roles[0] != "tricks"
        roles[0] = "round" if counting else "cards"
    shared = {role: [n] for n, role in enumerate(roles)}
    own: list[tuple[Cell | None, Columns]] = [
        (row[0], {"pair": [n]}) for n, row in enumerate(players, len(top))
    ]
    rows, rounds = [*top, *players], []
    for column in range(1, max(map(len, rows))):
        across = [cell(row, column) for row in rows]
        if as_label(across[0].text) is not None or means_total(across[0].text):
            rounds.append(across)
        elif has_pairs(across[len(top) :]):
            raise refusal(across[0].where, f"column {left + column + 1} has no number above it.")
    return Header([row[0] for row in rows], shared, own), rounds


def _squeezed(header: Header, left: int, body: list[Row]) -> tuple[Header, list[Row]]:
    """Each round's Bid and Won as one cell."""
    top = [cell(header.row, left), *(label for label, _ in header.own if label)]
    rows = [[cell(row, left)] for row in body]
    for row, squeezed in zip(body, rows, strict=True):
        for _, own in header.own:
            bid, won = (cell(row, own[role][0]).text for role in ("bid", "won"))
            squeezed.append(Cell(f"{bid}/{won}" if bid or won else "", row[0].where))
    return Header(top, {}, []), rows
