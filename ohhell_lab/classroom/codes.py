"""Result codes: a finished duplicate in a dozen letters, for rooms with no network.

A code is a version, then the pupil's choices as one number, then a check. The check covers the
nickname, the deal number and every move, so a slip, a borrowed code or a changed bot is caught.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from itertools import islice, product

from ..room.places import unnumbered
from ..room.register import as_printed
from ..rules.errors import OhHellError
from ..rules.game import Game
from ..rules.house import CLASSIC
from ..rules.reading.names import ALIKE, folded, stored_name
from .duplicate import SEAT, Duplicate, as_text, moves_of

# Raise this if the deals, the order of legal moves or the club bot's choices ever change.
VERSION = "1"
LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's: none can be taken for another
CHECK, LONGEST = 5, 40
MOST_SPELLINGS = 1_500  # every spelling of a name with four marks that a phone may curl


def _written(number: int, width: int = 1) -> str:
    digits = ""
    while number or len(digits) < width:
        number, digit = divmod(number, len(LETTERS))
        digits = LETTERS[digit] + digits
    return digits


def spellings(nickname: str) -> Iterator[str]:
    """As it was typed, and then as other keyboards might have typed it."""
    yield nickname
    choices = (next((marks for marks in ALIKE[:3] if mark in marks), mark) for mark in nickname)
    yield from islice(map("".join, product(*choices)), MOST_SPELLINGS)


def _is_a_code(plain: str) -> bool:
    return CHECK + 1 < len(plain) <= LONGEST and set(plain) <= set(LETTERS)


def _check(duplicate: Duplicate, nickname: str, moves: str) -> str:
    signed = f"{VERSION}/{duplicate.number}/{folded(stored_name(nickname))}/{moves}"
    return _written(int(sha256(signed.encode()).hexdigest(), 16), CHECK)[-CHECK:]


def result_code(duplicate: Duplicate, nickname: str, game: Game) -> str:
    if not game.over:
        raise OhHellError("Finish every deal, and then you get your code.")
    number, weight, now = 0, 1, duplicate.replay()
    for move in moves_of(game):
        if now.round.turn == SEAT:
            legal = now.round.legal_moves()
            number, weight = number + weight * legal.index(move), weight * len(legal)
        now = duplicate.replay([move], now)
    code = VERSION + _written(number) + _check(duplicate, nickname, as_text(moves_of(game)))
    return "-".join(code[n : n + 4] for n in range(0, len(code), 4))


def replay_code(duplicate: Duplicate, nickname: str, code: str) -> Game:
    """The game that the code stands for. Sam 2 may have played as plain Sam."""
    if duplicate.rules != CLASSIC:
        raise OhHellError("Result codes come only from a duplicate with the classic rules.")
    plain = as_printed(code) if isinstance(code, str) else ""
    if not _is_a_code(plain):
        raise OhHellError(f"{code!r:.50} is not a result code: one looks like 1K7Q-2MXA-9FD.")
    if plain[0] != VERSION:
        raise OhHellError(
            f"Codes here begin with {VERSION}: {code} is mistyped, or from another release."
        )
    number, game = 0, duplicate.replay()
    for letter in plain[1:-CHECK]:
        number = number * len(LETTERS) + LETTERS.index(letter)
    while not game.over:
        legal = game.round.legal_moves()
        number, choice = divmod(number, len(legal))
        game, _ = duplicate.turn(game, legal[choice])
    moves, names = as_text(moves_of(game)), (*spellings(nickname), *spellings(unnumbered(nickname)))
    signer = next((n for n in names if _check(duplicate, n, moves) == plain[-CHECK:]), nickname)
    if result_code(duplicate, signer, game).replace("-", "") != plain:
        raise OhHellError(
            f"{code} is not {nickname}’s code for deal number {duplicate.number}: "
            "check the code, the nickname and the number."
        )
    return game


def read_line(duplicate: Duplicate, line: str) -> tuple[str, str]:
    """The nickname and code in 'Sam: 1K7Q…', in two cells of a spreadsheet, or in plain words.

    Both may hold spaces, so with no mark between them the right split is the one that verifies.
    """
    line = line[:300]
    if marked := re.fullmatch(r"(.*\S)\s*[:,;\t]\s*(.+)", line):
        return marked[1], marked[2]
    splits = [(line[: gap.start()], line[gap.end() :]) for gap in re.finditer(r"\s+", line)]
    likely = [
        (nickname, code)
        for nickname, code in splits
        if _is_a_code(plain := as_printed(code)) and plain[0] == VERSION
    ]
    for nickname, code in likely:
        with suppress(OhHellError):
            replay_code(duplicate, nickname, code)
            return nickname, code
    if not splits:
        raise OhHellError("Give a nickname, a colon and a code.")
    return likely[0] if likely else splits[-1]
