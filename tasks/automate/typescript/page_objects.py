"""A Python page object as a TypeScript one."""

import ast
from dataclasses import dataclass

from ....sensors import support
from .counterparts import Counterparts, Member, NoCounterpart, Shape, camel
from .expressions import Code, unsupported
from .source import block, indented, templates
from .statements import Block

_PARAMETERS = {"item": "Item", "member": "Tab", "row": "Locator", "text": "string"}


@dataclass(frozen=True)
class PageObject:
    name: str
    source: str


def translate_page(module: str, python: ast.Module, known: Counterparts) -> PageObject:
    """Adds the class to `known`. A method with no counterpart is left out, and so is whatever calls it."""
    match [node for node in python.body if not isinstance(node, ast.Import | ast.ImportFrom | ast.Expr)]:
        case [ast.ClassDef(name=name, bases=[ast.Name(id=base)], decorator_list=[], body=body)] if name not in known:
            pass
        case _:
            raise NoCounterpart(f"more of pages/{module}.py than one class")
    known.member(base, "constructor")
    known[name] = shape = Shape(base)
    try:
        members, uses = _members(name, [node for node in body if not isinstance(node, ast.Expr)], known)
    except NoCounterpart as lack:
        shape.missing["constructor"] = str(lack)
        raise
    source = (
        templates()
        .get_template("page.ts.jinja")
        .render(
            module=module, name=name, base=base, members=indented(members), imports=sorted((uses | {base}) - {name})
        )
    )
    return PageObject(name, source)


def _members(owner: str, body: list[ast.stmt], known: Counterparts) -> tuple[list[str], set[str]]:
    shape, written, uses = known[owner], dict[ast.stmt, str](), set[str]()
    # A method may call a later one, whose type is not known yet. Each round but the last translates at least one more.
    while True:
        lacks = {}
        for node in (waiting := [node for node in body if node not in written]):
            scope = Block(known, {"self": Code("this", owner)})
            try:
                written[node] = _member(node, scope, shape)
                uses |= scope.uses
            except NoCounterpart as lack:
                lacks[node] = lack
        if len(lacks) == len(waiting):
            break
    for node, lack in lacks.items():
        # Leaving out something that the base class relies on would quietly change how every action is done.
        if not isinstance(node, ast.FunctionDef) or _is_inherited(shape.base, node.name):
            raise lack
        shape.missing[camel(node.name)] = str(lack)
    members = [("\n" if isinstance(node, ast.FunctionDef) else "") + written[node] for node in body if node in written]
    return members, uses


def _is_inherited(base: str, name: str) -> bool:
    return hasattr(getattr(support, base, None), name)


def _member(node: ast.stmt, scope: Block, shape: Shape) -> str:
    match node:
        case ast.Assign(targets=[ast.Name(id=name)], value=value):
            scope.known.member(shape.base, camel(name))
            return f"override readonly {camel(name)} = {scope.value(value).text};"
        case ast.FunctionDef(decorator_list=[] | [ast.Name(id="property")], args=ast.arguments(defaults=[])):
            return _method(node, scope, shape)
        case _:
            raise unsupported(node)


def _method(node: ast.FunctionDef, scope: Block, shape: Shape) -> str:
    name, is_getter = camel(node.name), bool(node.decorator_list)
    lookup = scope.known.member if _is_inherited(shape.base, node.name) else scope.known.find
    inherited = lookup(shape.base, name)
    types = _PARAMETERS | ((inherited and inherited.parameters) or {})
    parameters = {}
    for argument in node.args.args[1:]:
        if (kind := types.get(camel(argument.arg))) is None:
            raise NoCounterpart(f"the type of {node.name}'s parameter {argument.arg}")
        scope.variables[argument.arg] = variable = Code(scope.fresh_name(camel(argument.arg)), kind)
        parameters[variable.text] = kind
        scope.mention(kind)
    result = scope.function(node.body)
    is_async = inherited.is_async if inherited else scope.waits and not is_getter
    if scope.waits and not is_async:
        raise NoCounterpart(f"{node.name} to wait for the page")
    member = Member(f"Promise<{result}>" if is_async else result, None if is_getter else parameters)
    shape.members[name] = member
    modifiers = "override " * bool(inherited) + "async " * is_async + "get " * is_getter
    signature = ", ".join(f"{parameter}: {kind}" for parameter, kind in parameters.items())
    return f"{modifiers}{name}({signature}): {member.type} {block(scope.lines)}"
