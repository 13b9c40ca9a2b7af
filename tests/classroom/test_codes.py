import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ohhell_lab as oh
from ohhell_lab.classroom.codes import LETTERS, replay_code, result_code
from ohhell_lab.classroom.duplicate import Duplicate


def played(duplicate, seed):
    game, bot = duplicate.replay(), oh.bot("random", seed=seed)
    while not game.over:
        game, _ = duplicate.turn(game, bot(game.view()))
    return game


DUPLICATE = Duplicate.numbered(2026)
GAME = played(DUPLICATE, 1)
CODE = result_code(DUPLICATE, "Sam", GAME)


@pytest.mark.parametrize("number", [1, 2, 3, 500, 999_999])
def test_a_code_is_short_and_replays_to_the_same_game(number):
    duplicate = Duplicate.numbered(number)
    code = result_code(duplicate, "Zoë", game := played(duplicate, number))
    assert len(code) <= 16
    as_copied = code.lower().replace("1", "l").replace("0", "O").replace("-", " ")
    assert replay_code(duplicate, " ZOË ", as_copied) == game


def test_codes_of_the_first_version_still_stand():
    """If this fails, the deals or the club bot have changed: raise the codes' version."""
    assert result_code(DUPLICATE, "Sam", DUPLICATE.par) == "1Q02-G78Q-YZ"


def test_a_code_holds_for_one_name_one_deal_number_and_one_version():
    for duplicate, name in ((DUPLICATE, "Al"), (Duplicate.numbered(2025), "Sam")):
        with pytest.raises(oh.OhHellError, match=f"not {name}’s code"):
            replay_code(duplicate, name, CODE)
    with pytest.raises(oh.OhHellError, match="another release"):
        replay_code(DUPLICATE, "Sam", f"2{CODE[1:]}")


@settings(max_examples=80, derandomize=True, deadline=None)
@given(st.integers(0, len(CODE)), st.integers(0, 2), st.text(LETTERS, max_size=2) | st.text())
def test_a_mistyped_code_is_refused_and_never_another_game(at, lost, added):
    try:
        game = replay_code(DUPLICATE, "Sam", CODE[:at] + added + CODE[at + lost :])
    except oh.OhHellError:
        return
    assert game == GAME
