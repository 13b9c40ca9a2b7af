"""Pages for printing: one HTML file each, with nothing to fetch."""

from collections.abc import Iterable
from dataclasses import dataclass

from ..course.question import Spread
from . import cards
from .markup import FONT, Markup, joined, tag
from .polite import politely

# Every rule is under .oh-paper, since the same markup is also shown inside notebooks.
STYLE = Markup(
    f"""
.oh-paper {{ max-width: 190mm; margin: 0 auto; padding: 4mm; background: #fff; color: #1f2a24;
  font: 10pt/1.35 {FONT}; print-color-adjust: exact; overflow-wrap: anywhere; }}
.oh-paper.oh-paper :is(h1, h2, h3, p, ul, ol, table, pre) {{ margin: 0 0 1.6mm; color: inherit; }}
.oh-paper.oh-paper h1 {{ font-size: 19pt; font-weight: 700; border-bottom: 2px solid #1d7347; }}
.oh-paper.oh-paper h2 {{ margin-top: 3mm; font-size: 12pt; font-weight: 700; color: #1d7347; }}
.oh-paper h2 {{ break-after: avoid; }}
.oh-paper.oh-paper :is(ul, ol) {{ padding-left: 5mm; }}
.oh-paper.oh-paper table {{ width: 100%; border-collapse: collapse; font-size: inherit;
  table-layout: auto; }}
.oh-paper.oh-paper :is(th, td) {{ padding: 0.7mm 2mm; border: 1px solid #b9c2bc; background: #fff;
  color: inherit; text-align: center; }}
.oh-paper.oh-paper tr > :first-child {{ text-align: left; }}
.oh-paper.oh-paper pre {{ padding: 2mm; background: #f1f4f2; font-size: 9pt;
  white-space: pre-wrap; }}
.oh-paper small {{ font-size: 8.5pt; }}
.oh-paper svg {{ max-width: 100%; height: auto; }}
.oh-paper svg.shrinking {{ width: 100%; min-height: 0; margin-bottom: 2mm; }}
.oh-paper .two {{ columns: 70mm 2; column-gap: 7mm; }}
.oh-paper .item {{ margin-bottom: 2.5mm; break-inside: avoid; }}
.oh-paper .two p {{ break-inside: avoid; }}
.oh-paper .spreads {{ display: flex; flex-wrap: wrap; gap: 0 6mm; }}
.oh-paper .ticks {{ white-space: pre-wrap; }}
.oh-paper .slip {{ margin-top: 5mm; border-top: 1px dashed #555; }}
"""
)


@dataclass(frozen=True)
class Paper:
    title: str
    body: Markup
    landscape: bool = False

    def shown(self) -> Markup:
        wide = "max-width:none" if self.landscape else None
        body = Markup(politely(self.body))
        return joined(tag("style", STYLE), tag("div", body, class_="oh-paper", style=wide))

    def file(self) -> str:
        size = "size: landscape;" if self.landscape else ""
        page = Markup(f"@page {{ margin: 10mm; {size} }}")
        head = tag(
            "head",
            Markup('<meta charset="utf-8">'),
            tag("title", politely(self.title)),
            tag("style", page),
        )
        return f"<!doctype html>\n{tag('html', head, tag('body', self.shown()), lang='en')}\n"


def grid(head: Iterable[object], rows: Iterable[Iterable[object]], **attributes: object) -> Markup:
    """A table whose first column names its rows."""
    return tag(
        "table",
        tag("thead", tag("tr", (tag("th", cell, scope="col") for cell in head))),
        tag(
            "tbody",
            (
                tag("tr", tag("th", first, scope="row"), (tag("td", cell) for cell in rest))
                for first, *rest in rows
            ),
        ),
        **attributes,
    )


def laid_out(spreads: Iterable[Spread]) -> Markup:
    """Cards as chips, which are small and cheap to print."""
    shown = (
        tag("div", tag("small", spread.title), tag("div", cards.chips(spread.cards).svg()))
        for spread in spreads
    )
    return tag("div", shown, class_="spreads")
