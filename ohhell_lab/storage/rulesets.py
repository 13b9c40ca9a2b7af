"""House rules that a club has saved under a name."""

import os
from contextlib import suppress
from pathlib import Path

from ..rules.errors import OhHellError
from ..rules.house import Rules
from ..rules.reading.arguments import one_of, plain
from ..rules.reading.named_rules import NAMED, as_rules
from ..rules.reading.names import find_name, name_key
from . import files
from .folder import GameFolder
from .home import RECORD, home_folder, learners_folder
from .rule_records import recorded_rules, rules_record

FORMAT, VERSION = "ohhell-rules", 2


class NameTaken(files.FileError):
    """Other rules have that name."""


def _folders() -> list[GameFolder]:
    """Rules are saved in the first. It is always a copy that `ohhell` can take them from."""
    course = learners_folder()
    copies = [course, home_folder()] if os.path.lexists(course / RECORD) else [home_folder()]
    return [GameFolder(copy / "house-rules") for copy in copies]


def _saved() -> dict[str, Path]:
    return {path.stem: path for folder in reversed(_folders()) for path in folder.games()}


def _saved_as(name: str) -> Path | None:
    paths = _saved()
    return paths.get(find_name(name, paths) or "")


def saved_rules() -> list[str]:
    """The names of the saved house rules. Any `rules=` takes one."""
    return sorted(_saved(), key=name_key)


def save_rules(name: str, rules: Rules | str, *, replace: bool = False) -> Path:
    """Keep these rules under a name. Other rules of that name go only if you say `replace`."""
    rules, name = as_rules(rules), " ".join(str(name).split())
    try:
        path = _saved_as(name) or _folders()[0].path_of(name)
    except files.FileError:
        raise files.FileError(
            "Name the rules with up to 60 letters, digits and spaces: 'Friday club'."
        ) from None
    with suppress(OhHellError):
        name = one_of(name, "", NAMED)
    if name in NAMED:
        raise files.FileError(f"The name {name} is taken by rules of ours: choose another.")
    with files.locked(path):
        if path.exists() and not plain(replace) and _read(path) != rules:
            raise NameTaken(
                f"Other rules are saved as {path.stem}: choose another name, or replace them."
            )
        files.write(path, FORMAT, VERSION, {"rules": rules_record(rules)})
    return path


def rules_called(name: object) -> Rules:
    """Saved rules by their name, or by their file, which may have come from another machine."""
    text = " ".join(str(name).split())
    if path := _saved_as(text):
        return _read(path)
    if isinstance(name, str | os.PathLike) and text.lower().endswith(".json"):
        return _read(files.as_path(name))
    choices = ", ".join([*NAMED, *saved_rules()])
    raise OhHellError(f"The rules must be one of {choices}, not {name!r:.40}.")


def _read(path: Path) -> Rules:
    with files.reading(path, FORMAT, VERSION) as body:
        return recorded_rules(body["rules"])
