"""A Python test as a spec."""

import ast
from collections.abc import Mapping

from ....core.assets import VerificationAsset
from ....sensors.support.items import MARKER
from .counterparts import Counterparts, NoCounterpart
from .expressions import Code, unsupported
from .source import block, indented, literal, templates
from .statements import Block, names, stored

_ROLES = {
    "given": ("Given", "arrange"),
    "when": ("When", "act"),
    "attempt": ("When", "attempt"),
    "then": ("Then", "check"),
    "control": ("But", "control"),
}
_MARKS = ("pytest.mark.requirement(", "pytest.mark.xfail(strict=True, raises=AssertionError")

Step = tuple[str, str, list[ast.stmt]]


def translate_test(
    python: ast.Module, text: str, asset: VerificationAsset, known: Counterparts, pages: Mapping[str, str]
) -> str:
    """`pages` gives the module of each page object."""
    steps = _steps(python)
    modules = {alias.name for node in python.body if isinstance(node, ast.ImportFrom) for alias in node.names}
    # A module of the Python package is known only by name, so that what is wanted of it can be named.
    variables = {name: Code(name, name) for name in modules} | {"scene": Code("scene", "Scene")}
    test = Block(known, variables, lasting=_lasting(steps))
    defects = _defects(steps, asset)
    written, keyword = [], ""
    for step in steps:
        role, words, statements = step
        scope = test.inner()
        body = block(scope.run(statements))
        test.variables |= {name: code for name, code in scope.variables.items() if name in test.lasting}
        test.taken |= set(test.declared.values())
        title = f"{'And' if _ROLES[role][0] == keyword else _ROLES[role][0]} {words}"
        keyword, method = _ROLES[role][0], "checkKnownDefect" if step in defects else _ROLES[role][1]
        written.append(indented([f"await test.step({literal(title)}, scene.{method}(async () => {body}));"]))
    return (
        templates()
        .get_template("spec.ts.jinja")
        .render(
            asset=asset,
            origin=asset.test.partition("::")[0],
            sabotages=sorted({proof.sabotage for proof in asset.proofs}),
            title=f"{asset.requirement}: {text}",
            pages={name: pages[name] for name in sorted(test.uses) if name in pages},
            imports=sorted(test.uses - {"expect", *pages}),
            asserts="expect" in test.uses,
            variables={variable: kind for (_, kind), variable in test.declared.items()},
            steps=written,
        )
    )


def _steps(python: ast.Module) -> list[Step]:
    match [node for node in python.body if not isinstance(node, ast.Import | ast.ImportFrom | ast.Expr)]:
        case [ast.FunctionDef(args=ast.arguments(args=[ast.arg(arg="scene")])) as function]:
            for mark in function.decorator_list:
                if not ast.unparse(mark).startswith(_MARKS):
                    raise unsupported(mark)
            return [_step(node) for node in function.body if not _is_docstring(node)]
        case _:
            raise NoCounterpart("more of its file than one test that takes `scene`")


def _is_docstring(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _step(node: ast.stmt) -> Step:
    match node:
        case ast.With(
            items=[ast.withitem(ast.Call(ast.Attribute(ast.Name("scene"), role), [ast.Constant(str(text))], []), None)]
        ) if role in _ROLES:
            return role, text, node.body
        case _:
            raise unsupported(node)


def _lasting(steps: list[Step]) -> set[str]:
    """The variables that some step reads before it has set them."""
    return {
        name
        for _, _, statements in steps
        for index, statement in enumerate(statements)
        for name in names(statement, ast.Load)
        if name not in stored(statements[:index])
    }


def _defects(steps: list[Step], asset: VerificationAsset) -> list[Step]:
    """The check at which a red test fails. Several may be worded alike."""
    if asset.state != "red":
        return []
    found = [step for step in steps if step[0] == "then" and f"“{MARKER.sub('…', step[1])}”" in asset.reason]
    if not found:
        raise NoCounterpart("a check that is known to fail, and its record names none of the test's")
    return found
