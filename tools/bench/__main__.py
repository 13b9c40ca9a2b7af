import argparse
import os
import platform
from importlib import import_module, metadata

SUITES = (
    "speed",
    "panels",
    "strength",
    "people",
    "guide",
    "thumb",
    "stages",
    "ismcts",
    "coach",
    "sampler",
    "waits",
    "ratings",
    "largest",
    "atlas",
    "reasons",
    "practice",
    "winning",
    "tournament",
    "season",
    "sheets",
    "classroom",
    "tables",
)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.bench")
    parser.add_argument("suites", nargs="*", help=f"any of {', '.join(SUITES)} (default: all)")
    suites = parser.parse_args().suites or SUITES
    if unknown := set(suites) - set(SUITES):
        parser.error(f"there is no suite {unknown.pop()}")
    versions = ", ".join(f"{name} {metadata.version(name)}" for name in ("numpy", "open_spiel"))
    print(
        f"{platform.machine()}, {os.cpu_count()} cores",
        f"Python {platform.python_version()}",
        versions,
        sep=", ",
    )
    for suite in suites:
        print(f"\n## {suite.title()}\n\n| Work | Measured | Target | Met |\n|---|---|---|---|")
        for row in import_module(f"tools.bench.{suite}").rows():
            print(row, flush=True)


if __name__ == "__main__":
    main()
