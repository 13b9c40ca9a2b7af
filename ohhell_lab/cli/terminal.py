"""Printing where not every character exists, as in a Windows code page."""

import codecs
import io
import sys
import unicodedata

NEAREST = "ohhell-nearest"
LOOKALIKES = str.maketrans("♠♥♦♣\u2018’“”−–—×·ŁłØøĐđ", "SHDC''\"\"---x.LlOoDd")


def _nearest(error: UnicodeError) -> tuple[str, int]:
    """An escape is the last resort. Question marks would make two players' names the same."""
    if not isinstance(error, UnicodeEncodeError):
        raise error
    letter = error.object[error.start]
    parts = unicodedata.normalize("NFKD", letter.translate(LOOKALIKES))
    plain = "".join(part for part in parts if not unicodedata.combining(part))
    return plain if plain.isascii() else ascii(letter)[1:-1], error.start + 1


def prepare() -> None:
    codecs.register_error(NEAREST, _nearest)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=NEAREST, line_buffering=True)


def print_qr(link: str) -> None:
    """In half blocks where they exist, and otherwise twice the size, in inverted spaces."""
    import segno

    blocks = "▀▄█"
    encoding = sys.stdout.encoding or "utf-8"
    compact = blocks.encode(encoding, "replace").decode(encoding) == blocks
    segno.make(link, micro=False).terminal(sys.stdout, border=2, compact=compact)
