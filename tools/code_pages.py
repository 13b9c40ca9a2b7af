"""A Windows code page on Linux: files opened with no encoding, and all output, get that page."""

import subprocess
from pathlib import Path


def code_page(name: str, scratch: Path) -> dict[str, str]:
    """The variables that put a Python in it. Raises OSError where the locale cannot be built."""
    locale = f"en_US.{name}"
    build = ["localedef", "--inputfile=en_US", f"--charmap={name}", str(scratch / locale)]
    built = subprocess.run(build, capture_output=True, text=True, errors="replace", check=False)
    if not (scratch / locale / "LC_CTYPE").exists():
        raise OSError(f"No {name} locale. On Debian, install `locales`. {built.stderr}")
    # From 3.15, Python ignores the locale unless it is told not to.
    return {"LOCPATH": str(scratch), "LC_ALL": locale, "PYTHONUTF8": "0", "PYTHONIOENCODING": ""}
