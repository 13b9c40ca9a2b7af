"""Served pages lean on nothing that Safari 15 lacks, unless they have a fallback."""

import re
from pathlib import Path

import pytest

import ohhell_lab as oh
from ohhell_lab.draw.paper import STYLE
from ohhell_lab.panels.screen import style

PACKAGE = Path(oh.__file__).parent
PAGE_SHEETS = sorted((PACKAGE / "server" / "static").glob("*.css"))
CSS = "\n".join([style(), STYLE, *(path.read_text("utf-8") for path in PAGE_SHEETS)])
CSS = re.sub(r"/\*.*?\*/", "", CSS, flags=re.DOTALL)
SCRIPTS = [*PACKAGE.glob("panels/static/*.js"), *PACKAGE.glob("server/static/*.js")]
UNITS = r"\d(?:cq(?:[whib]|min|max)|[dsl]v[wh])\b"
FUNCTIONS = r"\b(?:color-mix|light-dark|oklch|oklab)\("
SELECTORS = r":has\(|:focus-visible"
NEWER_CSS = UNITS, FUNCTIONS, SELECTORS, "@container", "anywhere"
NEWER_SCRIPT = (
    r"\(\?<[=!]|\.at\(|\.findLast|\.to(?:Sorted|Reversed|Spliced)\(|Object\.(?:hasOwn|groupBy)\b"
    r"|structuredClone|withResolvers|randomUUID|requestSubmit|requestIdleCallback|checkVisibility"
    r"|showModal|\binert\b|popover|:has\(|\bstatic \{|AbortSignal\.|BroadcastChannel"
)


def rules(css):
    """The selector and the declarations of each rule that does not first ask for support."""
    unasked = re.sub(r"@supports \([^{]*\{(?:[^{}]*\{[^{}]*\})*\s*\}", "", css)
    return re.findall(r"([^{};]*)\{([^{}]*)\}", unasked)


def with_no_fallback(css):
    """One with `var` is kept until it is used, and so displaces the plain one before it."""
    for _, body in rules(css):
        earlier = []
        for name, value in re.findall(r"([\w-]+)\s*:([^;]*)", body):
            if re.search(f"{UNITS}|{FUNCTIONS}", value):
                covered = any(name == plain or name.startswith(f"{plain}-") for plain in earlier)
                if not covered or name.startswith("--") or "var(" in value:
                    yield name
            earlier.append(name)


def test_each_newer_colour_or_unit_has_a_plain_fallback():
    assert list(with_no_fallback(CSS)) == []


@pytest.mark.parametrize(
    "body",
    [
        "font-size: 2cqw",
        "color: red; color: color-mix(in srgb, var(--ink), red)",
        "--ink: red; --ink: color-mix(in srgb, red, blue)",
    ],
)
def test_a_missing_or_useless_fallback_is_found(body):
    assert list(with_no_fallback(f"p {{ {body} }}"))


def test_each_container_query_is_repeated_for_the_screen():
    asked = re.findall(r"@container [^{]*(\{.*?\n\})", CSS, re.DOTALL)
    repeated = r"@supports not \(container-type[^{]*\{ @media [^{]*(\{.*?\n\})"
    assert len(asked) == CSS.count("@container")
    assert re.findall(repeated, CSS, re.DOTALL) == asked


def test_no_plain_selector_is_dropped_for_sharing_a_rule_with_a_newer_one():
    for selectors, _ in rules(CSS):
        forgiving = re.sub(r":is\([^()]*\)", "", selectors)
        newer = {bool(re.search(SELECTORS, each)) for each in forgiving.split(",")}
        assert len(newer) == 1, selectors


def test_there_is_no_syntax_that_would_lose_whole_rules():
    assert not re.findall(r"@(?:layer|scope|property)|@media[^{]*[<>]|&|subgrid", CSS)
    nested = re.findall(r"(?:^|[{}])\s*[^@{}\s][^{}]*\{[^{}]*\{", CSS)
    assert nested == []


@pytest.mark.parametrize("path", SCRIPTS, ids=lambda path: path.name)
def test_a_script_uses_nothing_newer(path):
    assert re.findall(NEWER_SCRIPT, path.read_text("utf-8")) == []
