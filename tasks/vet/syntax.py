"""A suite's Python as syntax trees, and what its names refer to. Nothing in it is imported or run."""

import ast
import io
import tokenize
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePosixPath

from .sources import rubric

Def = ast.FunctionDef | ast.AsyncFunctionDef
_MAX_HOPS = 8


class Module:
    def __init__(self, path: str, source: str) -> None:
        self.path = path
        with warnings.catch_warnings(action="ignore"):
            self.tree = ast.parse(source)
        tokens = tokenize.generate_tokens(io.StringIO(source).readline)
        self.comments = {token.start[0]: token.string for token in tokens if token.type == tokenize.COMMENT}
        self.parents = {child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)}
        self._imports: dict[str, str] = {}
        self._values: dict[tuple[ast.AST, str], list[ast.expr | None]] = defaultdict(list)
        for node in self.parents:
            self._note(node)

    def _note(self, node: ast.AST) -> None:
        match node:
            case ast.Import(names):
                self._imports |= {name.asname: name.name for name in names if name.asname}
            case ast.ImportFrom(module, names):
                self._imports |= {name.asname or name.name: f"{module or ''}.{name.name}" for name in names}
            case ast.arg(name):
                self._values[self.scope(node), name].append(None)
            case ast.Name(name, ast.Store()):
                self._values[self.scope(node), name].append(self._assigned(node))
            case ast.Attribute(ast.Name("self"), name, ast.Store()) if owner := self.class_of(node):
                self._values[owner, name].append(self._assigned(node))

    def _assigned(self, target: ast.AST) -> ast.expr | None:
        parent = self.parents[target]
        return parent.value if isinstance(parent, ast.Assign | ast.AnnAssign) else None

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parents:
            yield (node := self.parents[node])

    def scope(self, node: ast.AST) -> ast.AST:
        return next((one for one in self.ancestors(node) if isinstance(one, Def | ast.ClassDef)), self.tree)

    def class_of(self, node: ast.AST) -> ast.ClassDef | None:
        return next((one for one in self.ancestors(node) if isinstance(one, ast.ClassDef)), None)

    def dotted(self, node: ast.AST) -> str:
        """A name in full, whatever it was imported as: `nap` may be `time.sleep`."""
        match node:
            case ast.Name(name):
                return self._imports.get(name, name)
            case ast.Attribute(value, name):
                return f"{self.dotted(value)}.{name}"
        return ""

    def value(self, node: ast.expr) -> ast.expr:
        """What a name stands for, if it is bound just once; otherwise the node itself."""
        for _ in range(_MAX_HOPS):
            match node:
                case ast.Name(name):
                    scopes = [one for one in self.ancestors(node) if isinstance(one, Def | ast.Module)]
                case ast.Attribute(ast.Name("self" | "cls"), name):
                    scopes = [self.class_of(node) or self.tree]
                case _:
                    break
            bound = next((self._values[scope, name] for scope in scopes if (scope, name) in self._values), [])
            if len(bound) != 1 or bound[0] is None:
                break
            node = bound[0]
        return node

    @cached_property
    def functions(self) -> list["Function"]:
        found = [node for node in self.parents if isinstance(node, Def)]
        return [Function(self, node) for node in sorted(found, key=lambda node: node.lineno)]


@dataclass(frozen=True)
class Function:
    module: Module = field(compare=False)
    node: Def

    @property
    def owner(self) -> ast.ClassDef | None:
        parent = self.module.parents[self.node]
        return parent if isinstance(parent, ast.ClassDef) else None

    @property
    def name(self) -> str:
        return f"{self.owner.name}::{self.node.name}" if self.owner else self.node.name

    @property
    def is_test(self) -> bool:
        """Whether pytest would collect it."""
        stem, owner = PurePosixPath(self.module.path).stem, self.owner
        if owner:
            placed = owner.name.startswith("Test") or any("TestCase" in self.module.dotted(b) for b in owner.bases)
        else:
            placed = self.module.scope(self.node) is self.module.tree
        is_fixture = any(
            "fixture" in ast.unparse(decorator).partition("(")[0] for decorator in self.node.decorator_list
        )
        in_test_file = stem.startswith("test_") or stem.endswith("_test")
        return in_test_file and placed and self.node.name.startswith("test") and not is_fixture

    def arguments(self, call: ast.Call) -> dict[str, ast.expr]:
        """What a call gives to each parameter."""
        names = [
            arg.arg for arg in (*self.node.args.posonlyargs, *self.node.args.args) if arg.arg not in ("self", "cls")
        ]
        return dict(zip(names, call.args, strict=False)) | {word.arg: word.value for word in call.keywords if word.arg}


class Suite:
    """Follows a call to the helper or the page object's method that it may mean."""

    def __init__(self, modules: Iterable[Module]) -> None:
        self.enters: dict[Function, set[str]] = {}
        """For each function met so far, the parameters whose values end up in a field."""
        self._by_name: dict[str, list[Function]] = defaultdict(list)
        for module in modules:
            for function in module.functions:
                self._by_name[function.node.name].append(function)

    def callees(self, module: Module, call: ast.Call) -> list[Function]:
        name = module.dotted(call.func).rpartition(".")[2]
        named = self._by_name.get(name, [])
        if not isinstance(call.func, ast.Attribute):
            plain = [function for function in named if not function.owner]
            return [function for function in plain if function.module is module] or plain
        receiver = self._class_name(module, call.func.value)
        if own := [function for function in named if function.owner and function.owner.name == receiver]:
            return own
        # A fixture's class is not known, so the name must do, unless Playwright has a method of that name too.
        return [] if name in rubric("acts") + rubric("enters") + rubric("locates") else named

    @staticmethod
    def _class_name(module: Module, receiver: ast.expr) -> str:
        match module.value(receiver):
            case ast.Call(func):
                return module.dotted(func).rpartition(".")[2]
            case ast.Name("self") if owner := module.class_of(receiver):
                return owner.name
            case ast.Name(name) if isinstance(scope := module.scope(receiver), Def):
                hints = [arg.annotation for arg in scope.args.args if arg.arg == name and arg.annotation]
                return module.dotted(hints[0]).rpartition(".")[2] if hints else ""
        return ""


def method(node: ast.AST) -> str:
    """The name of the method that a node calls, or nothing."""
    return node.func.attr if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) else ""


def scene_step(node: ast.AST) -> tuple[str, str]:
    """The role and text of a `with scene.then("…"):` block, or nothing."""
    match node:
        case ast.With([ast.withitem(ast.Call(ast.Attribute(ast.Name("scene"), role), [text, *_]))]):
            return role, str(text.value) if isinstance(text, ast.Constant) else ""
    return "", ""
