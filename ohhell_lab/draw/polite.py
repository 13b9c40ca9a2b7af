"""Polite mode, for schools that would rather call the game Oh Well."""

import os
import re

VARIABLE = "OHHELL_POLITE"
# Only with a space between the words: identifiers, file names and links must go on working.
NAME = re.compile(r"(?<![^\W_])(oh,?(?:\s|&nbsp;)+)(h)(?=ell(?![^\W_]))", re.IGNORECASE)
# What a control sends back, or a link leads to, must stay as it is.
DATA = re.compile(r'( (?:data-[\w-]+|value|href)="[^"<>]*")')


def wanted() -> bool:
    return os.environ.get(VARIABLE, "").strip().lower() not in ("", "0", "false", "no", "off")


def renamed(text: str) -> str:
    """The text with the game renamed, in the same letter case and at the same length."""
    pieces = DATA.split(text)
    for n in range(0, len(pieces), 2):
        pieces[n] = NAME.sub(lambda name: name[1] + ("W" if name[2] == "H" else "w"), pieces[n])
    return "".join(pieces)


def politely(text: str) -> str:
    """The text as pupils should see it here."""
    return renamed(text) if wanted() else text
