"""The review of Playwright tests in Python, generated or written by hand."""

import ast
import re
import tokenize
from collections.abc import Iterator, Sequence
from pathlib import Path

from ...core.errors import InputError
from ...core.files import read_text
from ...core.record import Source
from ...core.vetting import AutomationReview, Remark, Severity
from ..engine.steps import tag_of
from .assertions import can_fail
from .features import unreadable
from .inputs import entered, literal, weak_selector
from .sources import Known, name_of, rubric
from .syntax import Def, Function, Module, Suite, method, scene_step

_Fault = tuple[ast.AST, str, Severity, str, str]
"""A place, a rule, its severity, the words at fault and a message."""

_TAG = re.compile(r"@(req|cs):([^\s,;)]*[^\s,;).])")


def review_automation(files: Sequence[Path], context: Sequence[Path], project: Path, known: Known) -> AutomationReview:
    """`context` is the code that the files may call, which is read and not reviewed."""
    review, modules = AutomationReview(files=[name_of(file, project) for file in files]), dict[Path, Module]()
    for file in dict.fromkeys([*files, *context]):
        if isinstance(found := _parse(file, name_of(file, project)), Module):
            modules[file] = found
        elif file in files:
            review.findings.append(found)
    suite = Suite(modules.values())
    for module in filter(None, map(modules.get, files)):
        tests = [function for function in module.functions if function.is_test]
        review.reviewed += len(tests)
        try:
            faults = [*_of_code(suite, module, known), *(f for test in tests for f in _of_test(suite, test, known))]
        except RecursionError:
            review.findings.append(unreadable(module.path, 1, "It is nested too deeply to be reviewed."))
        else:
            review.findings += [_remark(module, fault) for fault in dict.fromkeys(faults)]
    review.findings.sort(key=lambda one: (one.source.path, one.source.line))
    return review


def _parse(file: Path, path: str) -> Module | Remark:
    try:
        return Module(path, read_text(file))
    except InputError as error:
        return unreadable(path, 1, error.message.replace(str(file), path))
    except SyntaxError as error:
        return unreadable(path, error.lineno or 1, f"This is not Python: {error.msg}.")
    except (tokenize.TokenError, RecursionError, MemoryError):
        return unreadable(path, 1, "This cannot be parsed as Python.")


def _remark(module: Module, fault: _Fault) -> Remark:
    node, rule, severity, words, message = fault
    within = [one.name for one in (node, *module.ancestors(node)) if isinstance(one, Def | ast.ClassDef)]
    source = Source(path=module.path, line=getattr(node, "lineno", 1))
    subject = "::".join(reversed(within))
    return Remark(rule=rule, severity=severity, source=source, subject=subject, words=words, message=message)


def _of_code(suite: Suite, module: Module, known: Known) -> Iterator[_Fault]:
    """The rules that hold in tests, page objects and fixtures alike."""
    generated = known.wrote(module.path)
    for node in ast.walk(module.tree):
        for value in entered(suite, module, node):
            if text := literal(module, value):
                yield from _inline(module, value, text, method(node), generated)
        if isinstance(node, ast.Call) and (
            method(node) == "wait_for_timeout" or module.dotted(node.func) in rubric("sleeps")
        ):
            yield _wait(module, node)
        if selector := weak_selector(module, node):
            if generated:
                message = "Exploration found no role or label that tells this apart, so it goes by the markup."
                yield node, "weak-locator", "note", selector, message
            else:
                kind = "XPath" if re.match(r"\(*(\.{0,2}/|\.\.$|xpath=)", selector) else "CSS"
                message = f"{kind} breaks when the markup changes. Go by a role, a label or a test id."
                yield node, "weak-locator", "warning", selector, message


def _inline(module: Module, value: ast.expr, text: str, how: str, generated: bool) -> Iterator[_Fault]:
    """The value itself is never quoted, since it may be a password."""
    steps = [scene_step(one)[1] for one in module.ancestors(value)]
    if any(f"“{text}”" in step or f'"{text}"' in step for step in steps):
        return  # The step is about this very value.
    if generated:
        yield (
            value,
            "inline-test-data",
            "note",
            how,
            "The scenario asks for this value, so it is not drawn from e2e/data.",
        )
    else:
        yield (
            value,
            "inline-test-data",
            "warning",
            how,
            "A fixed value is entered. Take it from a data file or a fixture.",
        )


def _wait(module: Module, call: ast.Call) -> _Fault:
    name = method(call) or module.dotted(call.func)
    loop = next((one for one in module.ancestors(call) if isinstance(one, ast.While | ast.For | Def)), None)
    if isinstance(loop, ast.While) or (
        isinstance(loop, ast.For) and any(isinstance(node, ast.Break | ast.Return) for node in ast.walk(loop))
    ):
        return call, "hardcoded-wait", "note", name, "It polls by hand. `expect` retries by itself."
    return call, "hardcoded-wait", "warning", name, "A fixed wait is too long or too short. Wait for what must appear."


def _of_test(suite: Suite, test: Function, known: Known) -> Iterator[_Fault]:
    node, module = test.node, test.module
    if not (origins := _origins(test)):
        message = 'It names no requirement. Add @pytest.mark.requirement("ID"), or a comment with @req:ID or @cs:ID.'
        yield node, "missing-provenance", "warning", "", message
    for name in (name for kind, name in origins if kind == "req" and known.is_unknown(tag_of(name))):
        yield node, "missing-provenance", "warning", name, f"No requirement has the id {name}."
    if known.assets and all(asset.test != f"{module.path}::{test.name}" for asset in known.assets.assets):
        message = "It is not in .surveyor/assets.json, so Surveyor neither runs it nor counts it as evidence."
        yield node, "untraceable-spec", "warning", "", message
    roles = {step: scene_step(step)[0] for step in ast.walk(node) if scene_step(step)[0]}
    if roles and "then" not in roles.values():
        yield node, "assertion-free", "error", "", "It has no `scene.then` step, and only those can fail a requirement."
    elif not roles and not can_fail(suite, module, node):
        yield node, "assertion-free", "error", "", "It has no assertion that can fail, here or in what it calls."
    for step, role in roles.items():
        if role == "then" and not can_fail(suite, module, step):
            yield step, "assertion-free", "error", scene_step(step)[1], "This check has no assertion that can fail."


def _origins(test: Function) -> list[tuple[str, str]]:
    """Where the test says it comes from, by a mark, a comment or a docstring: its own, its class's or its file's."""
    module, holders = test.module, [one for one in (test.node, test.owner) if one]
    marks: list[ast.AST] = [decorator for holder in holders for decorator in holder.decorator_list]
    marks += [s for s in module.tree.body if isinstance(s, ast.Assign) and module.dotted(s.targets[0]) == "pytestmark"]
    calls = [call for mark in marks for call in ast.walk(mark) if isinstance(call, ast.Call)]
    found = [
        ("req", name)
        for call in calls
        if module.dotted(call.func) == "pytest.mark.requirement"
        for arg in call.args
        if (name := literal(module, arg))
    ]
    lines = list(range(test.node.lineno, (test.node.end_lineno or 0) + 1))
    if not isinstance(first := module.tree.body[0], Def | ast.ClassDef):
        lines += range(1, first.lineno)
    for holder in holders:
        line = min(one.lineno for one in (holder, *holder.decorator_list))
        lines += range(line, holder.lineno + 1)
        while (line := line - 1) in module.comments:
            lines.append(line)
    texts = [module.comments.get(line, "") for line in lines]
    texts += [ast.get_docstring(holder) or "" for holder in (*holders, module.tree)]
    return list(dict.fromkeys([*found, *_TAG.findall("\n".join(texts))]))
