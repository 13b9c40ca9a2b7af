"""From an event in real Chromium to Python's answer being painted."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Locator

from ..browser import running_lab
from . import Row

TIMED = """(control, value) => new Promise((done) => {
  const panel = control.closest(".oh"), start = performance.now();
  new MutationObserver((_, observer) => {
    if (panel.hasAttribute("aria-busy")) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
  }).observe(panel, { attributeFilter: ["aria-busy"] });
  if (value === null) return control.click();
  control.value = value;
  control.dispatchEvent(new Event("input", { bubbles: true }));
})"""
NEXT_CLICK = "[data-do=move]:not([aria-disabled]), [data-do=next]"


def summary(work: str, waits: list[float], target: int) -> Row:
    nearly_all = quantiles(waits, n=20, method="inclusive")[-1]
    measured = f"median {median(waits):.0f} ms, 95% under {nearly_all:.0f}, "
    measured += f"worst {max(waits):.0f} of {len(waits)}"
    return Row(work, measured, f"{target} ms", max(waits) < target)


def clicks(table: Locator, count: int) -> list[float]:
    return [table.locator(NEXT_CLICK).first.evaluate(TIMED, None) for _ in range(count)]


def slides(explorer: Locator) -> list[float]:
    moves = [("Hand size", n) for n in (6, 7, 8, 9, 10, 11, 12)] + [
        ("Trumps", n) for n in range(3, 10)
    ]
    moves += [("Hand size", 10)] + [("Trumps", n) for n in range(6)]
    return [explorer.get_by_role("slider", name=name).evaluate(TIMED, n) for name, n in moves]


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch, running_lab(Path(scratch)) as lab:
        for rules, count in (("CLASSIC", 70), ("BROAD_STREET", 40)):
            table = lab.run(f"oh.play(oh.{rules}, seed=1, speed='instant')").locator(".oh")
            yield summary(f"A click at the `{rules}` table", clicks(table, count), 100)
            lab.close_pages()
        explorer = lab.run("oh.odds_explorer()").locator(".oh")
        explorer.get_by_label("Seat").select_option("3")  # nothing is stored for one seat
        explorer.get_by_text("Dealing more").wait_for()
        yield summary(
            "A slider move to a cell with no stored deals, within 1 point", slides(explorer), 300
        )
