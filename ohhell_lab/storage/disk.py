"""Why a disk refuses a write, and patience with the refusals that pass."""

import errno
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from .backlog import paused

T = TypeVar("T")

WINDOWS = sys.platform == "win32"
PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.6)  # seconds: about two in all
SHARING_ERRORS = (5, 32, 33)  # Windows' access denied, sharing violation and lock violation
WRITE_PROTECTED = 19  # Windows' own number: Python reports it as a mere lack of permission

# Each ends the sentence "night.json cannot be written because ...".
FULL = "the disk is full: free some space, or save elsewhere"
READ_ONLY_DISK = "the disk is read-only: save on another"
READ_ONLY_FILE = "it is read-only: allow writing to it, or choose another name"
READ_ONLY_FOLDER = "its folder is read-only or closed to you: save in another"
HELD = "another program holds it or its folder is protected: close that program, or save elsewhere"
BUSY = "another program is still writing there: try again in a moment"


def patiently(attempt: Callable[[], T]) -> T:
    """On Windows a virus scanner, OneDrive or a reader holds a file for a moment."""
    for pause in PAUSES:
        try:
            return attempt()
        except OSError as error:
            if not (is_held(error) and paused(pause)):
                raise
    return attempt()


def is_held(error: OSError) -> bool:
    if code := getattr(error, "winerror", None):
        return code in SHARING_ERRORS
    return WINDOWS and isinstance(error, PermissionError)  # open() leaves Windows' number out


def cause_of(error: OSError) -> str:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return FULL
    if error.errno == errno.EROFS or getattr(error, "winerror", None) == WRITE_PROTECTED:
        return READ_ONLY_DISK
    if is_held(error):
        return HELD
    if isinstance(error, PermissionError):
        return READ_ONLY_FOLDER
    if isinstance(error, BlockingIOError):
        return BUSY
    return f"the system refused ({error.strerror}): try elsewhere"


def why_read_only(path: Path) -> str | None:
    """Why this existing file is not to be written, if it is not."""
    # The administrator has access to everything, but a file marked read-only is meant to stay.
    if path.stat().st_mode & 0o222 and os.access(path, os.W_OK):
        return None
    if sys.platform == "win32" or sys.platform == "emscripten":
        return READ_ONLY_FILE
    return READ_ONLY_DISK if os.statvfs(path).f_flag & os.ST_RDONLY else READ_ONLY_FILE
