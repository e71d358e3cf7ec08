"""JavaScript and TypeScript, through tree-sitter, as an outline. Nothing is run."""

import re
from contextlib import suppress
from functools import cache

import tree_sitter_typescript
from tree_sitter import Language, Node, Parser

from .outline import UNKNOWN, Call, Class, Function, Import, Member, Name, Scope, Table, Unit, Value, known, spelling

_SCRIPT = re.compile(r"<script\b[^>]{0,500}>|</script>")
_WRAPPERS = {
    "parenthesized_expression", "await_expression", "as_expression", "satisfies_expression", "non_null_expression",
    "jsx_expression", "spread_element", "template_substitution", "type_annotation", "decorator",
}  # fmt: skip
_FUNCTIONS = {"arrow_function", "function_expression", "function_declaration", "method_definition"}
_CLASSES = {"class", "class_declaration", "abstract_class_declaration"}
_NAMES = {"identifier", "this", "type_identifier", "predefined_type", "shorthand_property_identifier"}
_CONSTANTS = {"true": True, "false": False, "null": None, "undefined": None}


@cache
def _language(*, with_jsx: bool) -> Language:
    return Language(tree_sitter_typescript.language_tsx() if with_jsx else tree_sitter_typescript.language_typescript())


def outline_javascript(path: str, text: str) -> Unit:
    is_component = path.endswith((".vue", ".svelte"))
    language = _language(with_jsx=not (is_component or path.endswith((".ts", ".mts", ".cts"))))
    root = Parser(language).parse((_scripts(text) if is_component else text).encode()).root_node
    unit = Unit(path, "javascript")
    if (first := root.named_child(0) if root.named_child_count else None) and first.type == "comment":
        unit.doc = re.sub(r"(?m)^[ \t]*(/\*+|\*+/?|//+)|\*/", "", _text(first)).strip()
    _Reader(Scope(unit, unit.values)).read(root)
    if root.has_error:
        unit.unparsed = _first_error(root)
    return unit


def _scripts(component: str) -> str:
    """A single-file component's scripts, on the lines where they stand."""
    kept, start = [], 0
    for tag in _SCRIPT.finditer(component):
        before = component[start : tag.start()]
        kept += [before if tag[0] == "</script>" else "\n" * before.count("\n"), "\n" * tag[0].count("\n")]
        start = tag.end()
    return "".join(kept)


def _first_error(node: Node) -> int:
    while not node.is_error and (inner := next((child for child in node.children if child.has_error), None)):
        node = inner
    return _line(node)


def _text(node: Node | None) -> str:
    return (node.text or b"").decode() if node else ""


def _line(node: Node) -> int:
    return node.start_point[0] + 1


def _key(node: Node | None) -> str:
    return _text(node).strip("'\"`")


def _parts(node: Node | None, *types: str) -> list[Node]:
    children = node.named_children if node else []
    return [child for child in children if (child.type in types if types else child.type != "comment")]


class _Reader:
    def __init__(self, scope: Scope, function: Function | None = None) -> None:
        self._scope = scope
        self._unit = scope.unit
        self._function = function

    def read(self, node: Node | None) -> Value:
        if node is None:
            return None
        kind, part = node.type, node.child_by_field_name
        match kind:
            case _ if kind in _NAMES:
                return Name(_text(node), self._scope)
            case _ if kind in _CONSTANTS:
                return _CONSTANTS[kind]
            case _ if kind in _WRAPPERS:
                return next(iter(self._read_all(node)), UNKNOWN)
            case _ if kind in _FUNCTIONS:
                return self._define(node)
            case _ if kind in _CLASSES:
                return self._declare(node)
            case "string" | "string_fragment":
                return re.sub(r"\\(['\"\\/])", r"\1", _text(node)[1:-1] if kind == "string" else _text(node))
            case "regex":
                return _text(part("pattern"))
            case "number" | "unary_expression" if (value := _number(_text(node))) is not None:
                return value
            case "template_string":
                return Call("+", self._scope, _line(node), args=["", *self._read_all(node)])
            case "binary_expression" if _text(part("operator")) == "+":
                return Call("+", self._scope, _line(node), args=self._read_all(node))
            case "array":
                return self._read_all(node)
            case "object":
                return self._table(node)
            case "member_expression":
                whole, name = self.read(part("object")), _text(part("property"))
                if isinstance(whole, Import):
                    return Import(whole.module, name, self._unit)
                if isinstance(whole, Name) and whole.text:
                    return Name(f"{whole.text}.{name}", self._scope)
                return Call(name, self._scope, _line(node), on=UNKNOWN if whole is None else whole)
            case "call_expression" | "new_expression":
                return self._call(node)
            case "jsx_element" | "jsx_self_closing_element":
                return self._element(node)
            case "variable_declarator":
                self._bind(part("name"), self.read(part("value")))
            case "assignment_expression":
                return self._assign(_text(part("left")), self.read(part("right")))
            case "import_statement" | "export_statement":
                self._exchange(node)
            case "comment":
                self._unit.comments |= dict(enumerate(_text(node).split("\n"), _line(node)))
            case _:
                if kind == "if_statement":
                    self._note_refusals(node)
                self._read_all(node)
        return UNKNOWN

    def _read_all(self, node: Node | None) -> list[Value]:
        values = [(child, self.read(child)) for child in (node.named_children if node else [])]
        return [value for child, value in values if child.type != "comment"]

    def _table(self, node: Node) -> Table:
        table = Table(self._unit, _line(node))
        for child in _parts(node):
            part = child.child_by_field_name
            if child.type == "pair":
                table.put(_key(part("key")), self.read(part("value")), _line(child))
            else:
                key = _key(part("name")) if child.type == "method_definition" else _text(child)[:80]
                table.put(key, self.read(child), _line(child))
        self._unit.tables.append(table)
        return table

    def _call(self, node: Node) -> Value:
        callee = node.child_by_field_name("function") or node.child_by_field_name("constructor")
        if callee and callee.type == "member_expression" and (name := callee.child_by_field_name("property")):
            on = self.read(callee.child_by_field_name("object"))
            call = Call(_text(name), self._scope, _line(name), on=UNKNOWN if on is None else on)
        elif isinstance(inner := self.read(callee), Call):  # As in `test.each(rows)("title", …)`.
            call = Call(inner.name, self._scope, inner.line, on=inner.on)
        else:
            call = Call(inner.module if isinstance(inner, Import) else spelling(inner), self._scope, _line(node))
        call.args = self._read_all(node.child_by_field_name("arguments"))
        if call.name == "require" and call.on is None and isinstance(module := call.argument(0), str):
            self._unit.imports.add(module)
            self._unit.loads += [] if self._function else [Import(module, "", self._unit)]
            return Import(module, "default", self._unit)
        self._unit.calls.append(call)
        if self._function:
            self._function.calls.append(call)
        return call

    def _element(self, node: Node) -> Call:
        tag = node.child_by_field_name("open_tag") or node
        call = Call(f"<{_text(tag.child_by_field_name('name'))}>", self._scope, _line(node))
        for name, *value in map(_parts, _parts(tag, "jsx_attribute")):
            call.options[_text(name)] = self.read(value[0]) if value else True
        if tag is not node:
            inside = _parts(node, "jsx_element", "jsx_self_closing_element", "jsx_expression")
            call.args = [self.read(child) for child in inside]
        self._unit.calls.append(call)
        return call

    def _bind(self, target: Node | None, value: Value) -> None:
        if target and target.type == "identifier":
            if isinstance(value, Function | Class) and not value.name:
                value.name = _text(target)
            self._scope.bind(_text(target), value)
        for one in _parts(target, "shorthand_property_identifier_pattern", "pair_pattern"):
            name, local = (_text(one.child_by_field_name(role) or one) for role in ("key", "value"))
            is_import = isinstance(value, Import)
            self._scope.values[local] = Import(value.module, name, self._unit) if is_import else UNKNOWN

    def _assign(self, target: str, value: Value) -> Value:
        if exported := re.fullmatch(r"module\.exports|(?:module\.)?exports\.(\w+)", target):
            name = exported[1] or "default"
            if spelling(value) != name:
                Scope(self._unit, self._unit.values).bind(name, value)
        return value

    def _exchange(self, node: Node) -> None:
        """An import or an export."""
        values, module = self._unit.values, _key(node.child_by_field_name("source"))
        if module:
            self._unit.imports.add(module)
            is_for_types = any(child.type == "type" for child in node.children)
            self._unit.loads += [] if is_for_types else [Import(module, "", self._unit)]
        if body := node.child_by_field_name("declaration") or node.child_by_field_name("value"):
            value = self.read(body)
            if isinstance(value, Class):
                value.decorators += self._decorators(_parts(node, "decorator"))
            if any(child.type == "default" for child in node.children):
                self._scope.bind("default", value)
        elif node.type == "export_statement" and module and not _parts(node, "export_clause", "namespace_export"):
            self._unit.stars.append(module)
        for clause in [*_parts(node, "export_clause"), *(c for i in _parts(node, "import_clause") for c in _parts(i))]:
            if clause.type == "identifier":
                values[_text(clause)] = Import(module, "default", self._unit)
            for name in _parts(clause, "identifier"):
                values[_text(name)] = Import(module, "", self._unit)
            for one in _parts(clause, "import_specifier", "export_specifier"):
                name, alias = _text(one.child_by_field_name("name")), _text(one.child_by_field_name("alias"))
                if module or alias:
                    values[alias or name] = Import(module, name, self._unit) if module else Name(name, self._scope)

    def _decorators(self, nodes: list[Node]) -> list[Call]:
        values = [(self.read(node), _line(node)) for node in nodes]
        return [value if isinstance(value, Call) else Call(spelling(value), self._scope, n) for value, n in values]

    def _member(self, node: Node) -> Member:
        part = node.child_by_field_name
        name = part("name") or part("pattern") or node
        member = Member(_key(name), self._unit.at(_line(name)), self.read(part("value")), self.read(part("type")))
        member.decorators = self._decorators(_parts(node, "decorator"))
        member.has_value = bool(part("value")) or any(child.type == "?" for child in node.children)
        return member

    def _define(self, node: Node) -> Function:
        part = node.child_by_field_name
        function = Function(_key(part("name")), self._unit.at(_line(node)), node.end_point[0] + 1)
        parameters = [single] if (single := part("parameter")) else _parts(part("parameters"))
        function.parameters = [self._member(one) for one in parameters]
        scope = self._scope.inner()
        scope.values.update({parameter.name: UNKNOWN for parameter in function.parameters})
        _Reader(scope, function).read(part("body"))
        if node.type == "function_declaration":
            self._scope.values[function.name] = function
        self._unit.functions.append(function)
        if self._function:
            self._function.inner.append(function)
        return function

    def _declare(self, node: Node) -> Class:
        name = node.child_by_field_name("name")
        made = Class(_text(name), self._unit.at(_line(name or node)), self._scope.inner())
        made.decorators = self._decorators(_parts(node, "decorator"))
        clauses = [clause for heritage in _parts(node, "class_heritage") for clause in _parts(heritage)]
        made.bases = [self.read(base) for clause in clauses if (base := clause.child_by_field_name("value"))]
        waiting: list[Node] = []  # A method's decorators stand beside it, and not inside it.
        for child in _parts(node.child_by_field_name("body")):
            if child.type == "decorator":
                waiting.append(child)
            elif child.type == "method_definition":
                method = self._define(child)
                method.decorators, waiting = self._decorators(waiting), []
                made.methods[method.name] = made.scope.values[method.name] = method
            elif child.type == "public_field_definition":
                member = self._member(child)
                made.members[member.name], made.scope.values[member.name] = member, member.value
        self._scope.values[made.name] = made
        self._unit.classes.append(made)
        return made

    def _note_refusals(self, node: Node) -> None:
        compared = _comparisons(node.child_by_field_name("condition"))
        outcome = _text(node.child_by_field_name("consequence")) if compared else ""
        if self._function and re.search(known("refusal"), re.split(r"\bif\b", outcome)[0], re.IGNORECASE):
            for one in compared:
                operator, sides = _text(one.child_by_field_name("operator")), _Reader(self._scope)._read_all(one)
                self._function.refusals.append(Call(operator, self._scope, _line(one), args=sides))


def _comparisons(node: Node | None) -> list[Node]:
    """Those that are each enough to make the condition true."""
    if node is None or node.type not in ("parenthesized_expression", "binary_expression"):
        return []
    operator, sides = _text(node.child_by_field_name("operator")), _parts(node)
    if operator == "&&":
        return _comparisons(sides[1]) if _text(sides[1]).startswith(f"{_text(sides[0])}.") else []
    if operator in ("", "||"):
        return [one for side in sides for one in _comparisons(side)]
    return [node] if operator in (">", ">=", "<", "<=") else []


def _number(text: str) -> int | float | None:
    if re.match(r"-?\.?\d", text):
        for read in (int, float):
            with suppress(ValueError):
                return read(text)
    return None
