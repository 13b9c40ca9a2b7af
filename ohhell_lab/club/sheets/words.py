"""The words and numbers that people write on a score sheet."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from unicodedata import combining, normalize

from ..dates import DATE, readings
from .cells import Cell, Row, grouped

Columns = dict[str, list[int]]  # for each thing that columns hold, which of them do
# In English, and then German, French, Dutch and Spanish, without their accents.
HEADINGS = {
    "game": "game, games, night, session, match, week, table, spiel, partie, spel, partida",
    "date": "date, game date, date played, datum, fecha",
    "time": "time",  # known only so that 19:10 is never taken for an entry
    "round": "round, rounds, rd, rnd, runde, manche, tour, donne, ronde, ronda",
    "cards": "cards, cards dealt, dealt, hand size, size, cards each, cards per player, "
    "cards in hand, cards per hand, card count, tricks available, karten, cartes, kaarten, cartas",
    "dealer": "dealer, dealt by, is dealer, geber, donneur, deler, gever, repartidor, reparte",
    "seat": "seat",
    "player": "player, players, name, names, who, nickname, spieler, joueur, nom, speler, naam, "
    "jugador, nombre",
    "bid": "b, bid, bids, call, calls, called, tricks bid, tricks called, bid tricks, prediction, "
    "ansage, angesagt, gebot, tipp, annonce, pari, contrat, enchere, bod, geboden, gevraagd, "
    "voorspelling, apuesta, apuestas, apostadas, pedidas, bazas apostadas, bazas pedidas",
    "won": "won, taken, got, took, tricks won, tricks taken, tricks got, tricks made, won tricks, "
    "actual, actual tricks, gewonnen, realise, gehaald, behaald, ganadas, hechas, "
    "conseguidas, bazas ganadas, bazas hechas, bazas conseguidas",
    "exact": "exact, hit, success, made bid, bid made, made it, made or missed, made missed",
    "bonus": "bonus, adjustment, adj, extra, side bet, korrektur, ajustement, correctie, ajuste",
    "penalty": "penalty, deduction, strafe, abzug, malus, penalite, straf, penalizacion",
    "reason": "reason",
    # These can mean other things: see SECOND_BEST.
    "hand": "hand, deal, mano",
    "tricks": "tricks, stiche, plis, levees, slagen, bazas",
    "made": "made, result, gemacht, gemaakt, resultat, resultaat, resultado",
    "wins": "wins, w, t",
}
# Each counts only where no plainer heading does, in this order.
SECOND_BEST = {"hand": "round", "tricks": "won", "made": "won", "wins": "won", "exact": "won"}
MEANINGS = (  # what a person may say that a column holds
    *("player", "bid", "tricks won", "made or missed", "round", "cards", "dealer", "score"),
    *("bonus", "penalty", "game", "date"),
)
IGNORE = "ignore"
SCORE = {"score", "scores", "points", "pts", "s", "total", "totals", "running", "cumulative"}
SCORE |= {"punkte", "summe", "gesamt", "punten", "totaal", "puntos"}
YES = {"y", "yes", "true", "✓", "✔", "made", "hit", "ja", "j", "oui", "si", "sí", "ok", "k"}
YES |= {"wahr", "vrai", "waar", "verdadero"}  # TRUE, as Excel saves it in those languages
NO = {"n", "no", "false", "✗", "✘", "x", "×", "missed", "miss", "nein", "non", "nee"}
NO |= {"falsch", "faux", "onwaar", "falso"}
DASHES = {"-", "–", "—"}
_MEANING = {words: role for role, listed in HEADINGS.items() for words in listed.split(", ")}
_FILLER = {"number", "num", "no", "nr", "id", "of", "the", "your"}
_TOTAL = r"((grand|final|game|sub) ?)?(totals?|sum|summe|gesamt|totaal)( scores?| points)?\W*"
_SCORES = r"final|(final )?(scores?|points)"  # but "Final" may as well be a game or a round
_OTHER_SUMS = (
    r"(total |sum of )(bids?|calls?|tricks|won)|bids|over/under|place|rank|position|average"
)
_CARDS = r" ?(?:cards?|karten?|cartes?|kaart(?:en)?|cartas?)"
_ROUND = r"(?:(?:round|hand|deal|runde|manche|ronde|ronda|mano|rd|r|h)\.? ?)?#?"
_ROUND_AND_SIZE = re.compile(rf"(?i){_ROUND}(\d{{1,9}})(?:st|nd|rd|th)?\W+(\d\d?){_CARDS}\)?")
GAME = re.compile(r"(?i)(game|night|week|table) ?#?\d+:?")
ANOTHER_DAY = re.compile(r"(?i)\W*(created|exported|generated|next|printed|saved|updated)\b")
_DEALER_MARK = r"(?i)^\* ?| ?(\*|\((d|dealer)\))$"


@lru_cache(4096)
def heading(text: str) -> str:
    """What a column holds, a word of SECOND_BEST, or "" if it is none of ours."""
    plain = "".join(letter for letter in normalize("NFKD", text[:60]) if not combining(letter))
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-zD])|\(.*\)", " ", plain).casefold()
    words = [word for word in re.findall(r"[^\W_]+", spaced) if word not in _FILLER]
    if SCORE & set(words) and set(words) <= {*SCORE, "round", "hand", "game", "so", "far"}:
        return "score"
    phrase = " ".join(words).replace("player name", "player").replace("dealer name", "dealer")
    role = _MEANING.get(phrase) or _MEANING.get(text.casefold(), "")
    if text.endswith("?") and role != "dealer":  # "Won?" is a yes or a no
        return "exact" if role in ("won", "made", "exact") else ""
    return role


def columns(row: Mapping[int, Cell], among: Iterable[int] | None = None) -> Columns:
    """What a row's headings, or some of them, say that their columns hold. Unused words stay."""
    places = row if among is None else (column for column in among if column in row)
    found = grouped(places, lambda column: heading(row[column].text))
    for word, role in SECOND_BEST.items():
        if word in found and role not in found:
            found[role] = found.pop(word)
    found.pop("", None)
    return found


def understood(text: str) -> bool:
    """Is this a heading that we know, a number, or a pair such as 2/1?"""
    return bool(text) and (bool(heading(text)) or not is_word(text))


@lru_cache(4096)
def is_word(text: str) -> bool:
    """Is this neither a number, nor a label such as R3, nor a pair such as 2/1?"""
    return as_label(text) is None and not is_pair(text)


@lru_cache(4096)
def is_result(text: str) -> bool:
    """Is this a number, a yes or a no, or a dash?"""
    return as_number(plain := unmarked(text)) is not None or plain.casefold() in YES | NO | DASHES


def means_total(text: str, surely: bool = False) -> bool:
    return bool(re.fullmatch(_TOTAL if surely else f"{_TOTAL}|{_SCORES}", text.casefold()))


def means_another_sum(text: str) -> bool:
    return bool(re.fullmatch(_OTHER_SUMS, text.casefold()))


def names_a_game(row: Row) -> bool:
    """Is this a line such as 'Game 2', or one that gives a date?"""
    first, *rest = texts = row.texts()
    if GAME.fullmatch(" ".join(texts)):
        return True
    if not all(map(is_word, texts)):
        return False
    # Beside a name, a date is more likely an entry that a spreadsheet has spoilt.
    dated = texts if not rest or heading(first) == "date" or GAME.match(first) else []
    return bool(DATE.match(first)) or any(map(readings, DATE.findall(" ".join(dated))))


@lru_cache(4096)
def unmarked(text: str) -> str:
    """The text without the star that marks the dealer."""
    return re.sub(_DEALER_MARK, "", text) or text


@lru_cache(4096)
def as_number(text: str) -> int | None:
    """2 from '2', '2.0', '2,00' or '+2'. Three noughts might be thousands, so they are not read."""
    text = re.sub(r"^\((.*)\)$", r"-\1", text.lstrip("'")).replace("−", "-").replace("–", "-")
    if not re.fullmatch(r"[+-]?\d{1,9}([.,](?!000$)\d{0,20})?([eE]\+?0\d)?", text):
        return None
    value = float(text.replace(",", "."))
    return int(value) if value.is_integer() else None


@lru_cache(4096)
def as_label(text: str) -> int | None:
    """3 from '3', 'R3', 'Round 3', '3rd', '3 cards' or '3. 5 cards'."""
    if both := _ROUND_AND_SIZE.fullmatch(text):
        return int(both[1])
    return as_number(re.sub(rf"(?i)^{_ROUND}|(st|nd|rd|th|{_CARDS})$", "", text))


@lru_cache(4096)
def size_in(label: str) -> int | None:
    """The hand size that a round's label carries: 5 from '3. 5 cards'."""
    return int(both[2]) if (both := _ROUND_AND_SIZE.fullmatch(label)) else None


@lru_cache(4096)
def pair(text: str) -> tuple[str, str, str] | None:
    """The bid, result and any points, from '2', '2/1', '2/2=12', '2/2 (12)' or '2 / 2 / 12'."""
    text = re.sub(r"^(\S+ / \S+) / ", r"\1=", text)  # without its spaces it could be a date
    entry, points, *_ = *re.split(r" ?= ?| ?\((?=.*\)$)", unmarked(text), maxsplit=1), ""
    slashed = re.sub(r"[\\:|]|(?<=\d) ?[-–](?= ?\d)", "/", unmarked(entry))
    bid, _, won = (unmarked(part.strip()) for part in slashed.partition("/"))
    numbers = (bid, "" if won.casefold() in YES | NO else won, points := points.rstrip(")"))
    readable = all(not part or part in DASHES or as_number(part) is not None for part in numbers)
    return (bid, won, points) if readable else None


@lru_cache(4096)
def is_pair(text: str) -> bool:
    """Is this a bid and a result in one cell, such as 2/1, and not a plain number?"""
    return bool((parts := pair(text)) and (parts[1] or re.search(r"[/\\:|]", text)))


def has_pairs(row: Row) -> bool:
    return any(map(is_pair, row.texts()))
