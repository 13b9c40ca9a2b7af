"""What each lesson was when we handed it over, kept in the learner's folder."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from hashlib import sha256
from pathlib import Path

from ..storage import files
from ..storage.home import RECORD

FORMAT, VERSION = "ohhell-course", 2
# Version 1 knew only each file's hash. This gives the writing's, for every lesson that was
# handed over with that version, plain and polite.
WRITING_OF_VERSION_1 = Path(__file__).parent / "record-1.json"


@dataclass(frozen=True)
class Fingerprint:
    file: str
    writing: str | None  # None if it is unknown, or the file is no notebook

    @classmethod
    def of(cls, content: bytes) -> "Fingerprint":
        return cls(sha256(content).hexdigest(), _writing(content))

    def reads_like(self, other: "Fingerprint") -> bool:
        same_writing = self.writing is not None and self.writing == other.writing
        return same_writing or self.file == other.file


def _writing(content: bytes) -> str | None:
    """A hash of all that a person types into a notebook. Running and saving change none of it."""
    try:
        cells = [
            (
                cell["cell_type"],
                "".join(cell["source"]),
                cell.get("attachments") or {},
                cell["metadata"].get("tags") or [],
            )
            for cell in json.loads(content)["cells"]
        ]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return None
    # Shift+Enter on the last cell adds an empty one.
    written = [cell for cell in cells if any(cell[1:])]
    return sha256(json.dumps(written, sort_keys=True).encode()).hexdigest()


def read(folder: Path) -> dict[str, Fingerprint]:
    # Without the record, every lesson that differs counts as changed, which is the safe side.
    with suppress(files.FileError), files.reading(folder / RECORD, FORMAT, VERSION) as body:
        lessons = _upgraded(body["lessons"]) if body["version"] == 1 else body["lessons"]
        return {name: Fingerprint(**hashes) for name, hashes in lessons.items()}
    return {}


def _upgraded(lessons: dict[str, str]) -> dict[str, dict[str, str]]:
    writing = json.loads(WRITING_OF_VERSION_1.read_bytes())
    return {name: {"file": file, "writing": writing.get(file)} for name, file in lessons.items()}


def write(folder: Path, given: dict[str, Fingerprint]) -> None:
    lessons = {name: asdict(fingerprint) for name, fingerprint in given.items()}
    # The name is ours alone, and a damaged record must not stop the course from starting.
    files.write_atomically(folder / RECORD, files.encoded(FORMAT, VERSION, {"lessons": lessons}))
