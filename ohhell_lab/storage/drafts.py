"""The temporary file that is written beside a file, and then takes its place."""

import os
import shutil
import sys
import time
from contextlib import suppress
from pathlib import Path
from secrets import token_hex

from .backlog import note_a_write
from .disk import patiently

PATTERN = f".{'[0-9a-f]' * 16}.tmp"
STALE_AFTER = 3600  # seconds. A younger one may be a writer's that our lock does not reach


def swap_in(target: Path, content: bytes) -> None:
    _clear_stale(target.parent)  # first, since a full disk may need the room
    draft = target.with_name(f".{token_hex(8)}.tmp")
    replacing = target.exists()
    mode = target.stat().st_mode & 0o777 if replacing else 0o666
    try:
        # Made with its mode, so that a private file's draft is never open to others.
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            if replacing:
                _copy_permissions(target, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        patiently(lambda: draft.replace(target))
        note_a_write()
    finally:
        with suppress(OSError):
            draft.unlink()


def _copy_permissions(target: Path, draft: Path) -> None:
    """As far as we may: a memory stick has none, and only an administrator gives a file away."""
    if sys.platform not in ("win32", "emscripten"):
        old = target.stat()
        with suppress(OSError):
            os.chown(draft, -1, old.st_gid)
            os.chown(draft, old.st_uid, -1)
    with suppress(OSError):
        shutil.copystat(target, draft)  # unlike copymode, it takes Linux's access lists too
        os.utime(draft)


def _clear_stale(folder: Path) -> None:
    """A writer that is killed leaves its draft behind."""
    for draft in folder.glob(PATTERN):
        with suppress(OSError):
            if time.time() - draft.lstat().st_mtime > STALE_AFTER:
                draft.unlink()
