"""The season's tables and sentences. A name or a night in them leads to its own page."""

from collections.abc import Iterable, Sequence
from urllib.parse import quote

from ...club.report import Member, Rate, Report, SeasonNight
from ...draw.markup import Markup, joined, tag
from ...draw.pad import progress_words
from ...draw.paper import grid
from ...draw.sheet import signed
from ...odds.intervals import Z95, give_or_take
from ...rules.showing.words import count, ordinal
from ..controls import button, group

SEASON = "/season"  # its address on a server
FEWEST_BIDS = 20  # before a lean is called a habit


def place_of(kind: str, name: str) -> str:
    """Where in the season a page is. It is fit to go in an address."""
    return f"{kind}={quote(name, safe='', errors='replace')}"


def season_link(words: str, night_file: str = "", **attributes: object) -> Markup:
    """From another page of the server: to the season, or to the night that a file holds."""
    place = night_file and "#" + place_of("night", f"{night_file}/1")
    return tag("a", words, href=SEASON + place, **attributes)


def _link(words: str, kind: str, name: str) -> Markup:
    return button(words, "go", place_of(kind, name), "oh-link")


def _table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> Markup:
    return grid(head, rows, class_="oh-list oh-season")


def _placed(place: int, name: str) -> Markup:
    return group(tag("span", place), _link(name, "player", name), kind="oh-placed")


def _decimal(value: float, form: str) -> str:
    return f"{value:{form}}".replace("-", "−")


def standings(report: Report, narrow: bool) -> Markup:
    """A phone has room for the first four columns. The rest are on each player's page."""
    columns = 4 if narrow else None
    head = ["Player", "Points", "Nights", "Wins", "Points a round", "Bids made"]
    rows = (
        [
            _placed(member.place, member.name),
            tag("b", signed(member.points, "")),
            member.games,
            member.wins,
            _decimal(member.a_round, "z.1f"),
            f"{member.rate.made:.0%}",
        ][:columns]
        for member in report.members.values()
    )
    return _table(head[:columns], rows)


def night_line(each: SeasonNight) -> Markup:
    about = tag("p", progress_words(each.night), class_="oh-small")
    return tag("div", _link(each.name, "night", each.key), about, data_key=each.key)


def night_results(each: SeasonNight) -> Markup:
    rows = (
        [_placed(own.place, name), tag("b", signed(own.points, "")), f"{own.made} of {own.rounds}"]
        for name, own in each.results.items()
    )
    return _table(["Player", "Points", "Bids made"], rows)


def _range(rate: Rate) -> str:
    return f"{rate.low:.0%} to {rate.high:.0%}"


def _if_known(error: float | None, places: int) -> str:
    return f" {give_or_take(error, places)}" if error else ""


def lean_words(member: Member) -> str:
    """Whether they have a habit of bidding high or low, as far as their bids can show."""
    name, lean = member.name, member.lean
    if lean is None:
        return f"The sheets do not say by how much {name} missed, so there is no lean to give."
    misses = f"{lean.too_high:.0%} of their bids were too high, and {lean.too_low:.0%} too low."
    if lean.bids < FEWEST_BIDS:
        return f"{misses} With {count(lean.bids, 'bid')}, it is too soon to call that a habit."
    if abs(lean.lean) <= Z95 * (lean.error or 0):
        return f"{misses} So far {name} has no clear habit of bidding high or low."
    way, cure = ("high", "lower") if lean.lean > 0 else ("low", "higher")
    return f"{misses} {name} tends to bid too {way}: in a close call, go one {cure}."


def _tile(label: str, figure: str, small: str) -> Markup:
    return tag("div", tag("span", label), tag("b", figure), tag("small", small))


def player(report: Report, member: Member) -> Markup:
    rate, lean = member.rate, member.lean
    won = count(member.wins, "win")
    won += f", {count(member.showdowns, 'showdown')}" if member.showdowns else ""
    a_round = f"{_decimal(member.a_round, 'z.1f')}{_if_known(member.error, 1)} a round"
    leaning = f"{_if_known(lean and lean.error, 2)} tricks: bid less won"
    tiles = (
        _tile("Place", ordinal(member.place), f"{count(member.games, 'night')}, {won}"),
        _tile("Points", signed(member.points, ""), a_round),
        _tile("Bids made exactly", f"{rate.made:.0%}", f"of {rate.bids:,}; likely {_range(rate)}"),
        lean and _tile("Lean", _decimal(lean.lean, "+z.2f"), leaning.strip()),
    )
    by_bid = (
        [bid, f"{each.bids:,}", f"{each.made:.0%}", _range(each)]
        for bid, each in member.by_bid.items()
    )
    nights = (
        [
            _link(each.name, "night", each.key),
            ordinal(own.place) + ("" if each.night.over else " so far"),
            signed(own.points, ""),
            f"{own.made} of {own.rounds}",
        ]
        for each in report.nights
        if (own := each.results.get(member.name))
    )
    return joined(
        group(tiles, kind="oh-tiles"),
        tag("p", lean_words(member)),
        tag("h3", "Their nights"),
        _table(["Night", "Place", "Points", "Made"], nights),
        tag("h3", "Bid by bid"),
        _table(["Bid", "Times", "Made", "Likely"], by_bid),
        tag("p", "Each ± and each likely range is a 95% interval.", class_="oh-small"),
    )
