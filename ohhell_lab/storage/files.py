"""JSON files that carry a format name and a version."""

import json
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from ..rules.errors import OhHellError
from . import disk, drafts, locks, rule_records
from .backlog import Held

MAX_BYTES = 20_000_000
Upgrade = Callable[[dict[str, Any]], dict[str, Any]]  # a body, as the next version has it


class FileError(OhHellError):
    """A file that cannot be read or written. It is left as it was."""

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows. The fault is in the file or its name, never in our code."""
        return [str(self)]


class DamagedFile(FileError):
    """A file that was read, and makes no sense. No later release will open it either."""


class HeldFile(FileError, Held):
    """A file that is sound, but in another program's hands."""

    def __init__(self, message: str, path: Path = Path()) -> None:
        super().__init__(message)
        self.path = path


def as_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or not Path(path).name or "\0" in str(path):
        raise FileError(f"{path!r:.60} is not a file name: give one such as 'night.json'.")
    return Path(os.path.expanduser(path))  # noqa: PTH111  (Path.expanduser raises on "~name")


def unwritable(path: Path, cause: str) -> FileError:
    message = f"{path} cannot be written because {cause}."
    return HeldFile(message, path) if cause in (disk.BUSY, disk.HELD) else FileError(message)


@contextmanager
def locked(path: Path) -> Iterator[Path]:
    """Keep other writers away between a look and a write. Yields the file behind any link."""
    try:
        target = Path(os.path.realpath(path))
        target.parent.mkdir(parents=True, exist_ok=True)
        with locks.turn_at(target.parent):
            yield target
    except OSError as error:
        raise unwritable(path, disk.cause_of(error)) from error


def make_private(path: Path) -> None:
    """Close a file to other users, and make it if it is missing. Later writes keep it closed."""
    with locked(path) as target:
        target.touch(0o600)
        with suppress(OSError):  # a memory stick has no permissions
            target.chmod(target.stat().st_mode & 0o700)


def write_atomically(path: Path, content: bytes) -> None:
    """Replace whatever is there, whole or not at all. For a name that a user chose, see `save`."""
    with locked(path) as target:
        drafts.swap_in(target, content)


def save(path: str | Path, content: bytes, objection: Callable[[bytes], str | None]) -> None:
    """Write, unless `objection` says what is wrong with replacing the file's present content."""
    path = as_path(path)
    with locked(path) as target:
        if target.exists():
            if not target.is_file():
                raise FileError(f"{path} is a folder or a device, not a file: choose another name.")
            if (present := read_bytes(path)) and (reason := objection(present)):
                raise FileError(f"{path} {reason}, so it was not replaced: choose another name.")
            if cause := disk.why_read_only(target):
                raise unwritable(path, cause)
        drafts.swap_in(target, content)


def spare_name(path: Path, label: str) -> Path:
    """One that nothing beside it has, such as guests-damaged-1.json."""
    beside = (path.with_stem(f"{path.stem}-{label}-{n}") for n in count(1))
    return next(spare for spare in beside if not os.path.lexists(spare))


def set_aside(path: Path, label: str) -> Path:
    """Give a file a spare name, whatever state it is in, and say which."""
    with locked(path):
        return disk.patiently(lambda: path.rename(spare_name(path, label)))


def encoded(kind: str, version: int, body: dict[str, Any], indent: int | None = 1) -> bytes:
    """With no `indent` it is several times as quick, for a file that is written at every move."""
    whole = {"format": kind, "version": version, **body}
    text = json.dumps(whole, ensure_ascii=False, indent=indent)
    content = f"{text}\n".encode()
    if len(content) > MAX_BYTES:
        raise FileError("The file would be over the limit of 20 MB, so it was not written.")
    return content


def write(path: str | Path, kind: str, version: int, body: dict[str, Any]) -> None:
    """Only an empty file is replaced, or one of this kind and of this version or an older one."""
    save(path, encoded(kind, version, body), lambda present: _mismatch(present, kind, version))


def _mismatch(content: bytes, kind: str, version: int) -> str | None:
    try:
        body = json.loads(content)
    except (ValueError, RecursionError):
        return f"is damaged or is not an {kind} file"
    found = body.get("format") if isinstance(body, dict) else None
    if found != kind:
        ours = isinstance(found, str) and found.startswith("ohhell-")
        return f"is an {found:.30} file, not an {kind} file" if ours else f"is not an {kind} file"
    if type(body.get("version")) is not int or body["version"] < 1:
        return "is damaged"
    return "was saved by a newer Oh Hell Lab" if _is_newer(body, version) else None


def _is_newer(body: dict[str, Any], version: int) -> bool:
    return body["version"] > version or rule_records.is_newer(body.get("rules"))


def too_new(path: str | Path) -> FileError:
    return FileError(f"{path} was saved by a newer Oh Hell Lab: upgrade to open it.")


def closed_to_us(path: str | Path) -> FileError:
    cure = "allow reading it, or use its owner’s account"
    return FileError(f"{path} cannot be opened because you may not read it: {cure}.")


def read_bytes(path: str | Path) -> bytes:
    try:
        with disk.patiently(lambda: as_path(path).open("rb")) as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        if disk.is_held(error):
            raise FileError(
                f"{path} cannot be opened because another program holds it, or it is not a file "
                "that you may read: close that program, or check the name."
            ) from error
        if isinstance(error, PermissionError):
            raise closed_to_us(path) from error
        raise FileError(f"{path} cannot be opened ({error.strerror}): check the name.") from error
    if len(content) > MAX_BYTES:
        raise FileError(f"{path} is over the limit of 20 MB: check that it is the right file.")
    return content


@contextmanager
def reading(
    path: str | Path,
    kind: str,
    version: int,
    content: bytes | None = None,
    upgrades: Mapping[int, Upgrade] | None = None,
) -> Iterator[dict[str, Any]]:
    """The file's body. Whatever goes wrong while making sense of it is reported as damage."""
    content = read_bytes(path) if content is None else content
    try:
        body = json.loads(content)  # from bytes, it copes with UTF-16 and a byte-order mark
        if not isinstance(body, dict) or body.get("format") != kind:
            raise DamagedFile(f"{path} is not an {kind} file: choose one that Oh Hell Lab saved.")
        if type(body["version"]) is not int or body["version"] < 1:
            raise ValueError("its version is not a whole number from 1 up")
        if _is_newer(body, version):
            raise too_new(path)
        for older, upgrade in sorted((upgrades or {}).items()):
            if body["version"] <= older:
                body = upgrade(body)
        yield body
    except FileError:
        raise
    except (
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        OverflowError,
        RecursionError,
    ) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else str(error).rstrip(".")
        raise DamagedFile(f"{path} is damaged ({cause}): try an earlier copy.") from error
