"""Result codes: a finished duplicate in a dozen letters, for rooms with no network.

A code is a version, then the pupil's choices as one number, then a check. The check covers the
nickname, the deal number and every move, so a slip, a borrowed code or a changed bot is caught.
"""

from hashlib import sha256
from unicodedata import normalize

from ..rules.errors import OhHellError
from ..rules.game import Game
from ..storage.games import name_key, player_name
from .duplicate import SEAT, Duplicate, as_text, moves_of

# Raise this if the deals, the order of legal moves or the club bot's choices ever change.
VERSION = "1"
LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's: none can be taken for another
LOOKALIKES = str.maketrans("OIL", "011", " -–—_.")
CHECK, LONGEST = 5, 40


def _written(number: int, width: int = 1) -> str:
    digits = ""
    while number or len(digits) < width:
        number, digit = divmod(number, len(LETTERS))
        digits = LETTERS[digit] + digits
    return digits


def result_code(duplicate: Duplicate, nickname: str, game: Game) -> str:
    if not game.over:
        raise OhHellError("Finish every deal, and then you get your code.")
    number, weight, now = 0, 1, duplicate.replay()
    for move in moves_of(game):
        if now.round.turn == SEAT:
            legal = now.round.legal_moves()
            number, weight = number + weight * legal.index(move), weight * len(legal)
        now = duplicate.replay([move], now)
    signed = f"{VERSION}/{duplicate.number}/{name_key(player_name(nickname))}/"
    check = int(sha256((signed + as_text(moves_of(game))).encode()).hexdigest(), 16)
    code = VERSION + _written(number) + _written(check, CHECK)[-CHECK:]
    return "-".join(code[n : n + 4] for n in range(0, len(code), 4))


def replay_code(duplicate: Duplicate, nickname: str, code: str) -> Game:
    """The game that the code stands for."""
    plain = (
        normalize("NFKC", code[:200]).upper().translate(LOOKALIKES) if isinstance(code, str) else ""
    )
    if not CHECK + 1 < len(plain) <= LONGEST or not set(plain) <= set(LETTERS):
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
    if result_code(duplicate, nickname, game).replace("-", "") != plain:
        raise OhHellError(
            f"{code} is not {nickname}’s code for deal number {duplicate.number}: "
            "check the code, the nickname and the number."
        )
    return game
