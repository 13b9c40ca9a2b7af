"""Runs the package as if NumPy had 32-bit indices, as it has in a browser.

On 64 bits an index and an int64 are one type, so NumPy cannot be asked to tell them apart. Instead
the package is imported with each call wrapped. Integers that NumPy chose the width of come back as
int32. An int64 is left only where a browser would have one, and is refused where it would be.
"""

import ast
import operator
import sys
from importlib.machinery import PathFinder, SourceFileLoader

import numpy as np
from numpy.random import Generator

# Each function that refuses int64, and which argument it checks. A method's array counts as 0.
INDEX_ARGUMENT = {"bincount": 0, "choose": 0, "put": 1, "reduceat": 1, "repeat": 1, "take": 1}
GIVE_INDICES = {"argmax", "argmin", "argsort", "bincount", "flatnonzero", "nonzero", "searchsorted"}
OPERATORS = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul"}

calls_made = set()  # the file and line of each call so far to a function in INDEX_ARGUMENT


def is_wide(value):
    """Is this int64 itself, an array of it, or a list that holds one?"""
    if isinstance(value, list | tuple):
        return any(map(is_wide, value))
    if isinstance(value, np.ndarray):
        return value.dtype in (np.int64, np.uint64)
    return value is np.int64 or value is np.uint64 or (isinstance(value, str) and value == "int64")


def narrowed(value):
    if isinstance(value, tuple):
        return tuple(map(narrowed, value))
    if isinstance(value, np.ndarray | np.generic) and value.dtype == np.int64:
        return value.astype(np.int32)
    return value


def on_32_bits(function, file, line):
    """One of NumPy's functions or methods as a browser has it. Any other is left alone."""
    owner = getattr(function, "__self__", None)
    is_method = isinstance(owner, np.ndarray | np.generic | np.ufunc | Generator)
    if not is_method and not str(getattr(function, "__module__", "")).startswith("numpy"):
        return function
    name = function.__name__

    def call(*arguments, **keywords):
        given = [owner, *arguments] if is_method else [*arguments]
        given += keywords.values()
        if name in INDEX_ARGUMENT:
            calls_made.add((file, line))
            if is_wide(given[INDEX_ARGUMENT[name]]):
                raise TypeError(f"{name} cannot cast its indices from int64 to int32.")
        result = function(*arguments, **keywords)
        if name == "unique" and isinstance(result, tuple):
            return result[0], *narrowed(result[1:])
        is_a_draw = isinstance(owner, Generator) and name != "permutation"  # int64 everywhere
        stays_wide = is_a_draw or (is_wide(given) and name not in GIVE_INDICES)
        return result if stays_wide else narrowed(result)

    return call


def arithmetic_on_32_bits(name, left, right):
    """A mask times a Python number is as wide as an index, so arithmetic is narrowed too."""
    result = getattr(operator, name)(left, right)
    is_array = isinstance(result, np.ndarray)
    return narrowed(result) if is_array and not is_wide([left, right]) else result


class Rewriter(ast.NodeTransformer):
    """Sends calls and arithmetic through the two functions above, and makes `np.intp` int32."""

    def visit_Call(self, node):
        self.generic_visit(node)
        where = [ast.Name("__file__", ast.Load()), ast.Constant(node.lineno)]
        node.func = ast.Call(ast.Name("on_32_bits", ast.Load()), [node.func, *where], [])
        return node

    def visit_BinOp(self, node):
        self.generic_visit(node)
        if type(node.op) not in OPERATORS:
            return node
        arguments = [ast.Constant(OPERATORS[type(node.op)]), node.left, node.right]
        call = ast.Call(ast.Name("arithmetic_on_32_bits", ast.Load()), arguments, [])
        return ast.copy_location(call, node)

    def visit_Attribute(self, node):
        if node.attr == "intp":
            node.attr = "int32"
        return self.generic_visit(node)


class Importer(SourceFileLoader):
    """Finds and loads the package's modules, rewritten. It never reads or writes a .pyc file."""

    @classmethod
    def find_spec(cls, name, path, target=None):
        spec = PathFinder.find_spec(name, path) if name.startswith("ohhell_lab.") else None
        if spec:
            spec.loader = cls(name, spec.origin)
        return spec

    def exec_module(self, module):
        tree = Rewriter().visit(ast.parse(self.get_source(self.name)))
        module.on_32_bits = on_32_bits
        module.arithmetic_on_32_bits = arithmetic_on_32_bits
        exec(compile(ast.fix_missing_locations(tree), self.path, "exec"), vars(module))


def install():
    """Call it in a process of its own, before the package is imported."""
    sys.meta_path.insert(0, Importer)
