"""Anybody's Markdown or HTML as safe markup, with mathematics as MathML, which needs no script."""

import re
from collections.abc import Callable
from html import escape, unescape
from typing import Any

import nh3
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from .markup import Markup

MATHML = {
    *("math", "menclose", "mfrac", "mi", "mn", "mo", "mover", "mpadded", "mphantom", "mroot"),
    *("mrow", "mspace", "msqrt", "mstyle", "msub", "msubsup", "msup", "mtable", "mtd", "mtext"),
    *("mtr", "munder", "munderover"),
}
OF_MATHML = {
    *("accent", "columnalign", "display", "displaystyle", "fence", "form", "linethickness"),
    *("mathvariant", "maxsize", "minsize", "notation", "scriptlevel", "stretchy", "width"),
}
ATTRIBUTES = nh3.ALLOWED_ATTRIBUTES | dict.fromkeys(MATHML, OF_MATHML) | {"*": {"style"}}
CLASSES = {"div": {"math"}, "table": {"dataframe"}}
STYLES = {"background-color", "color", "font-style", "font-weight", "text-align"}

# Where a link leads, or what a picture's source is. None leaves it with none.
Resolver = Callable[[str], str | None]


def _mathematics(latex: str, options: dict[str, Any] | None = None) -> str:
    display = "block" if options is None or options["display_mode"] else "inline"
    try:
        return convert(latex.replace("{aligned}", "{align*}"), display=display)
    except Exception:  # each of its errors is a class of its own
        return f"<code>{escape(latex)}</code>"


_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_MARKDOWN.use(dollarmath_plugin, renderer=_mathematics, double_inline=True)
_MARKDOWN.use(amsmath_plugin, renderer=_mathematics)


def prose(markdown: str, link: Resolver, picture: Resolver) -> Markup:
    return made_safe(_MARKDOWN.render(markdown), link, picture)


def made_safe(html: str, link: Resolver, picture: Resolver) -> Markup:
    """With no script, form or frame, nothing to fetch, and nothing that passes for a control."""

    def resolved(element: str, attribute: str, value: str) -> str | None:
        resolver = {"href": link, "src": picture}.get(attribute)
        return resolver(value) if resolver else value

    cleaned = nh3.clean(
        html,
        tags=nh3.ALLOWED_TAGS | MATHML,
        attributes=ATTRIBUTES,
        attribute_filter=resolved,
        allowed_classes=CLASSES,
        filter_style_properties=STYLES,
        url_schemes={"http", "https", "mailto", "data", "attachment", "file"},
        link_rel=None,
    )
    return Markup(cleaned)


def headings_in(html: Markup) -> list[str]:
    """The words of each."""
    inside = (found[1] for found in re.finditer(r"(?s)<h[1-6]\b[^>]*>(.*?)</h[1-6]>", html))
    words = (" ".join(unescape(nh3.clean(each, tags=set())).split()) for each in inside)
    return list(filter(None, words))
