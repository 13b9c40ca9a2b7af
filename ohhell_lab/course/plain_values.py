"""The values that can be read from a notebook's source without running any of it."""

import ast
import math
import operator
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ..rules.house import BROAD_STREET, CLASSIC, Rules
from ..rules.reading.positions import position
from ..rules.reading.spelling import card, hand
from ..rules.view import View

PACKAGE = "ohhell_lab"
CONSTANTS = {f"{PACKAGE}.CLASSIC": CLASSIC, f"{PACKAGE}.BROAD_STREET": BROAD_STREET}
# Ours, which only read their arguments.
READERS: dict[str, Callable[..., object]] = {
    f"{PACKAGE}.card": card,
    f"{PACKAGE}.hand": hand,
    f"{PACKAGE}.position": position,
    f"{PACKAGE}.View.from_play": View.from_play,
}
ARITHMETIC: dict[object, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
    "fractions.Fraction": Fraction,
    "math.comb": math.comb,
    "math.factorial": math.factorial,
    "math.sqrt": math.sqrt,
    "round": round,
}
GROWING = operator.pow, math.comb, math.factorial, round  # their last argument sets their work
MOST_GROWTH = 1_000
MOST_BITS = 1_000  # in a number, so that no sum takes long


@dataclass(frozen=True)
class PanelCall:
    """A call that makes a panel, such as `oh.drill("winner")`. Its arguments are plain values."""

    name: str
    arguments: tuple[Any, ...]
    keywords: Mapping[str, Any]


class NotPlain(Exception):
    """Raised for an expression whose value only running the code would tell. It may quote it."""


class PlainValues:
    """What is known of a notebook's names, as its statements are read from the top."""

    def __init__(self, panels: Collection[str]) -> None:
        """`panels` names the functions of `oh` that make one."""
        self._panels = {f"{PACKAGE}.{name}": name for name in panels}
        self._imported = {"oh": PACKAGE, "widgets": "ipywidgets"}  # each name's full one
        self._known: dict[str, object] = {}

    def full_name(self, node: ast.AST) -> str:
        """Such as "ohhell_lab.play" for `oh.play`. Empty for anything but a dotted name."""
        match node:
            case ast.Name(name):
                return self._imported.get(name, name)
            case ast.Attribute(owner, name) if owners := self.full_name(owner):
                return f"{owners}.{name}"
        return ""

    def panel_named(self, node: ast.AST) -> str:
        return self._panels.get(self.full_name(node), "")

    def follow(self, statement: ast.stmt) -> None:
        """Take in an import or a plain assignment. Any other statement raises NotPlain."""
        match statement:
            case ast.Import(names):
                self._imported |= {each.asname: each.name for each in names if each.asname}
            case ast.ImportFrom(module, names):
                self._imported |= {n.asname or n.name: f"{module}.{n.name}" for n in names}
            case ast.Assign([ast.Name(name)], value):
                self._known[name] = self.value(value)
            case _:
                raise NotPlain

    def forget(self, statement: ast.stmt) -> None:
        """Whatever a statement that is not plain may have changed."""
        for node in ast.walk(statement):
            match node:
                case ast.Name(name, ast.Store() | ast.Del()) | ast.FunctionDef(name):
                    self._known.pop(name, None)
                case ast.Name(name) if isinstance(changed := self._known.get(name), list | dict):
                    self._known = {n: v for n, v in self._known.items() if v is not changed}

    def value(self, node: ast.expr) -> Any:
        """Raises NotPlain, or the error that one of our own functions has for its arguments."""
        if (name := self.full_name(node)) in self._known or name in CONSTANTS:
            return self._known.get(name, CONSTANTS.get(name))
        match node:
            case ast.Constant(value):
                return value
            case ast.List(items):
                return list(map(self._argument, items))
            case ast.Tuple(items):
                return tuple(map(self._argument, items))
            case ast.Dict(keys, values) if all(keys):
                labels = [self._argument(key) for key in keys if key]
                return dict(zip(labels, map(self._argument, values), strict=True))
            case ast.UnaryOp(ast.USub(), number):
                return _reckoned(operator.neg, self.value(number))
            case ast.BinOp(left, sign, right) if type(sign) in ARITHMETIC:
                return _reckoned(ARITHMETIC[type(sign)], self.value(left), self.value(right))
            case ast.Call():
                return self._called(node)
            case ast.JoinedStr(pieces):
                return "".join(map(self._argument, pieces))
            case ast.FormattedValue(inside, -1, style):
                written = self._argument(style) if style else ""
                if re.fullmatch(r",?(\.\d)?[fg%]?", written):
                    return format(self._argument(inside), written)
        raise NotPlain(ast.unparse(node))

    def _argument(self, node: ast.expr) -> Any:
        if isinstance(value := self.value(node), PanelCall):
            raise NotPlain
        return value

    def _called(self, call: ast.Call) -> object:
        if not all(keyword.arg for keyword in call.keywords):
            raise NotPlain
        name = self.full_name(call.func)
        arguments = tuple(map(self._argument, call.args))
        keywords = {str(keyword.arg): self._argument(keyword.value) for keyword in call.keywords}
        if name in self._panels:
            return PanelCall(self._panels[name], arguments, keywords)
        if name in READERS:
            return READERS[name](*arguments, **keywords)
        if name in ARITHMETIC and not keywords:
            return _reckoned(ARITHMETIC[name], *arguments)
        match call.func:
            case ast.Attribute(owner, "replace") if isinstance(rules := self.value(owner), Rules):
                return rules.replace(*arguments, **keywords)
        raise NotPlain(f"{ast.unparse(call.func)}(…)")


def _reckoned(function: Callable[..., Any], *numbers: Any) -> object:
    """Arithmetic, on numbers of a modest size."""
    for number in numbers:
        if not isinstance(number, int | float | Fraction):
            raise NotPlain
        if max(part.bit_length() for part in number.as_integer_ratio()) > MOST_BITS:
            raise NotPlain
    if function in GROWING and any(abs(number) > MOST_GROWTH for number in numbers[-1:]):
        raise NotPlain
    return function(*numbers)
