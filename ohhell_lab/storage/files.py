"""JSON files that carry a format name and a version."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from secrets import token_hex
from typing import Any

from ..rules.errors import OhHellError

MAX_BYTES = 20_000_000


class FileError(OhHellError):
    """A file that cannot be read or written. It is left as it was."""


def as_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or not Path(path).name or "\0" in str(path):
        raise FileError(f"{path!r:.60} is not a file name: give one such as 'night.json'.")
    return Path(os.path.expanduser(path))  # noqa: PTH111  (Path.expanduser raises on "~name")


def write_atomically(path: Path, content: bytes) -> None:
    """Write beside the file and then swap, so that a crash leaves the old one whole."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{token_hex(8)}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise FileError(f"{path} cannot be written ({error.strerror}): try elsewhere.") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def encoded(kind: str, version: int, body: dict[str, Any]) -> bytes:
    text = json.dumps({"format": kind, "version": version, **body}, ensure_ascii=False, indent=1)
    content = f"{text}\n".encode()
    if len(content) > MAX_BYTES:
        raise FileError("The file would be over the limit of 20 MB, so it was not written.")
    return content


def write(path: str | Path, kind: str, version: int, body: dict[str, Any]) -> None:
    write_atomically(as_path(path), encoded(kind, version, body))


def read_bytes(path: str | Path) -> bytes:
    try:
        with as_path(path).open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise FileError(f"{path} cannot be opened ({error.strerror}): check the name.") from error
    if len(content) > MAX_BYTES:
        raise FileError(f"{path} is over the limit of 20 MB: check that it is the right file.")
    return content


@contextmanager
def reading(
    path: str | Path, kind: str, version: int, content: bytes | None = None
) -> Iterator[dict[str, Any]]:
    """The file's body. Whatever goes wrong while making sense of it is reported as damage."""
    content = read_bytes(path) if content is None else content
    try:
        body = json.loads(content)  # from bytes, it copes with UTF-16 and a byte-order mark
        if not isinstance(body, dict) or body.get("format") != kind:
            raise FileError(f"{path} is not an {kind} file: choose one that Oh Hell Lab saved.")
        if type(body["version"]) is not int or body["version"] < 1:
            raise ValueError("its version is not a whole number from 1 up")
        if body["version"] > version:
            raise FileError(f"{path} was saved by a newer Oh Hell Lab: upgrade to open it.")
        yield body
    except FileError:
        raise
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else str(error).rstrip(".")
        raise FileError(f"{path} is damaged ({cause}): try an earlier copy.") from error
