"""Rebuild the classic bidding charts in data/. Name hand sizes to rebuild only theirs."""

import csv
import sys

import ohhell_lab as oh
from ohhell_lab.odds.charting import STORED, STORED_SEED, stored_cells
from ohhell_lab.odds.charts import ChartCell
from ohhell_lab.odds.chunks import process_pool

DEALS = {1: 6_000, 2: 2_000, 3: 6_000, 4: 4_000, 5: 3_000, 6: 2_000, 7: 2_000}  # for each cell


def cells_of(cards: int) -> dict[int, ChartCell]:
    return oh.bid_chart(cards, deals=DEALS[cards], seed=STORED_SEED + cards, progress=False).cells


def main() -> None:
    wanted = list(map(int, sys.argv[1:])) or list(DEALS)
    with process_pool(2) as pool:
        charts = stored_cells() | dict(zip(wanted, pool.map(cells_of, wanted), strict=True))
    with STORED.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["cards", "cell", *ChartCell._fields])
        for cards, cells in sorted(charts.items()):
            for number, cell in cells.items():
                writer.writerow([cards, number, *(f"{round(figure, 3):.10g}" for figure in cell)])
    print(f"Wrote {sum(map(len, charts.values()))} cells to {STORED}")


if __name__ == "__main__":
    main()
