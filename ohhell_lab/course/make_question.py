"""A Question from a few plain arguments: the course's own exercises, and a teacher's too."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from math import floor, isclose, log10
from numbers import Real
from zlib import crc32

from ..rules.errors import OhHellError
from ..rules.reading.arguments import is_list, keyed, listed, plain, whole, yes_or_no
from ..rules.reading.names import UNSTORABLE
from .question import Choice, Question, Spread, choice_key, read_number

MOST_CHOICES = 30
MOST_LETTERS = 2_000
MOST_DENOMINATOR = 10**6
SPARE_PLACES = 4  # in a label, beyond those that an answer needs
ANOTHER_IS_RIGHT = "There is another to pick as well."


def make_question(
    prompt: str,
    answer: object,
    *,
    choices: object = None,
    slips: object = None,
    within: object = None,
    why: str = "",
    hints: Sequence[str] | str = (),
    spreads: tuple[Spread, ...] = (),
    guess: bool = False,
) -> Question:
    """With `choices` the answer is picked, and without them it is a number to type.

    Both `choices` and `slips` map a wrong answer to the reason that it is wrong.
    """
    asked = Question(
        read_prompt(prompt),
        (),
        read_words(why, "The reason in why="),
        read_hints(hints),
        spreads,
        guess=yes_or_no(guess, "guess"),
    )
    if asked.guess and asked.hints:
        raise OhHellError("A guess has one try and no hints: leave out hints= or guess=.")
    if choices is None and isinstance(answer := plain(answer), bool):
        choices = [True, False]
    if choices is None:
        return _to_type(asked, answer, {} if slips is None else keyed(slips, "The slips"), within)
    if slips is not None or within is not None:
        raise OhHellError("within= and slips= are for a number that is typed: leave out choices=.")
    return _to_pick(asked, answer, choices)


def read_words(text: object, what: str) -> str:
    """The text, on one line."""
    if isinstance(text, str) and len(text) <= MOST_LETTERS:
        return UNSTORABLE.sub("", " ".join(text.split()))
    raise OhHellError(
        f"{what} must be text in quotes, of up to {MOST_LETTERS:,} characters, not {text!r:.40}."
    )


def read_prompt(prompt: object) -> str:
    if not (tidy := read_words(prompt, "The question")):
        raise OhHellError("The question is blank: put what you want to ask first, in quotes.")
    return tidy


def read_hints(hints: object) -> tuple[str, ...]:
    given = [hints] if isinstance(hints, str) else listed(hints, "The hints")
    return tuple(filter(None, (read_words(hint, "A hint") for hint in given)))


def _label(answer: object) -> str:
    """An answer as a pupil reads it."""
    value = plain(answer)
    if isinstance(value, Fraction) and value.denominator > MOST_DENOMINATOR:
        value = float(value)
    if isinstance(value, float) and abs(value) < 1e15:
        return _written(value)
    if value is None or not (label := read_words(str(value), "An answer")):
        raise OhHellError("An answer or a choice is blank: write it in.")
    return label


def _written(number: float) -> str:
    """As a short decimal if it is one, or else as the fraction that it came from, if any."""
    fraction = Fraction(number).limit_denominator(MOST_DENOMINATOR)
    if isclose(fraction, number, rel_tol=1e-14) and 10**4 % fraction.denominator:
        return str(fraction)
    return f"{number:.{_places(number) + SPARE_PLACES}f}".rstrip("0").removesuffix(".")


def _places(number: float | Fraction) -> int:
    """Two decimal places, or as many as it takes to tell a chance well from 0 and from 1."""
    size = abs(float(min(number, 1 - number) if 0 < number < 1 else number))
    return max(2, 1 - floor(log10(size))) if size else 2


def _number(value: object, what: str) -> Fraction:
    with suppress(OhHellError):
        return read_number(_label(value))
    raise OhHellError(
        f'{what} must be a number, such as 12, 0.25, "25%" or "1/4", not {value!r:.40}. '
        "For an answer in words, give choices= to pick from."
    )


def _to_type(
    asked: Question, answer: object, slips: dict[object, object], within: object
) -> Question:
    right = _number(answer, "The answer")
    near = Fraction(0) if within is None else _number(within, "within=")
    if near < 0:
        raise OhHellError("within= is how far off an answer may be, so it cannot be negative.")
    if "%" in _label(answer) and near >= Fraction(1, 10) and "%" not in _label(within):
        raise OhHellError(f'The answer is a percentage, so write within="{_label(within)}%".')
    if isinstance(answer, Real) and not isclose(answer, right, rel_tol=1e-14):
        near += Fraction(1, 10 ** (_places(right) + SPARE_PLACES))  # its label is rounded
    places = _places(right) if within is None and right.denominator > 1 else None
    wrong = (
        Choice(_label(slip), False, read_words(why, "A slip’s reason"))
        for slip, why in slips.items()
        if _number(slip, "A slip") != right
    )
    return replace(
        asked, choices=(Choice(_label(answer), True), *wrong), within=near, places=places
    )


def _to_pick(asked: Question, answer: object, choices: object) -> Question:
    """The choices are the cards of the last spread, if they name those and no others."""
    several = isinstance(answer, list | tuple | set)
    rights = list(map(_label, listed(answer, "The answers") if several else [answer]))
    reasons = _reasons(choices)
    for right in rights:
        if choice_key(right) not in map(choice_key, reasons):
            reasons = _with_the_answer(reasons, right, rights, asked.prompt)
    whole(len(reasons), "The number of choices", 2, MOST_CHOICES)
    whole(len(rights), "The number of right answers", 1, len(reasons))
    by_key = {choice_key(label): label for label in reasons}
    shown = list(map(str, asked.spreads[-1].cards)) if asked.spreads else []
    by_card = set(shown) == set(by_key)

    def choice(label: str) -> Choice:
        is_right = choice_key(label) in map(choice_key, rights)
        why = reasons[by_key[choice_key(label)]]
        return Choice(label, is_right, why or (ANOTHER_IS_RIGHT if several and is_right else ""))

    offered = tuple(map(choice, shown if by_card else reasons))
    return replace(asked, choices=offered, by_card=by_card, several=several)


def _reasons(choices: object) -> dict[str, str]:
    """Why each choice is wrong, by its label. A plain list gives no reasons."""
    if isinstance(choices, Mapping):
        pairs = list(choices.items())
    elif is_list(choices):
        given = listed(choices, "The choices")
        pairs = [each if type(each) is tuple and len(each) == 2 else (each, "") for each in given]
    else:
        raise OhHellError('Give choices= as {"a wrong answer": "why it is wrong"}, or as a list.')
    reasons = {_label(label): read_words(why or "", "A choice’s reason") for label, why in pairs}
    if len(set(map(choice_key, reasons))) < len(pairs):
        raise OhHellError("Two of the choices are the same: leave one out.")
    return reasons


def _with_the_answer(
    reasons: dict[str, str], right: str, rights: list[str], prompt: str
) -> dict[str, str]:
    """For a teacher who listed only the wrong choices. Its place must not give the answer away."""
    if not all(why or label in rights for label, why in reasons.items()):
        raise OhHellError(
            f"The answer, {right!r:.40}, is not among the choices: check its spelling."
        )
    labels = list(reasons)
    labels.insert(crc32(f"{prompt}{right}".encode()) % (len(labels) + 1), right)
    with suppress(OhHellError):
        labels = sorted(labels, key=lambda label: read_number(label.split()[0]))
    return {label: reasons.get(label, "") for label in labels}
