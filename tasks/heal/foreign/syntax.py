"""A test's source in terms that Python and TypeScript share, and which of its strings go only into locators."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

from .watching import python_name, vocabulary

Span = range
"""Of characters, in the text exactly as it is saved."""


@dataclass(frozen=True)
class Value:
    """An expression as it is written."""

    span: Span
    literal: str | bool | None = None
    name: str = ""
    """If it is a variable, or an attribute of one."""


@dataclass(frozen=True, eq=False)
class Call:
    name: str
    receiver: str | None
    """The last name before its dot. None if it has no dot."""
    span: Span
    """From its name to its closing parenthesis."""
    lines: range
    arguments: list[Value]
    options: dict[str, Value]

    @property
    def given(self) -> list[Value]:
        return [*self.arguments, *self.options.values()]

    @property
    def takes_selector(self) -> bool:
        """Whether it is like `page.click("#save")`, and not like `field.fill("Ann")`."""
        verb = python_name(self.name)
        needed = 2 if verb in vocabulary("with_data") else 1
        is_verb = verb in vocabulary("presses", "enters", "reads", "waits", "asks")
        return is_verb and self.receiver in vocabulary("pages") and len(self.arguments) >= needed

    @property
    def method(self) -> str:
        """The finder that it is or stands for, or nothing."""
        if self.takes_selector:
            return "locator"
        is_finder = self.receiver is not None and self.arguments and python_name(self.name) in vocabulary("finders")
        return python_name(self.name) if is_finder else ""

    @property
    def naming(self) -> list[Value]:
        """The arguments that say which element is meant."""
        name = self.options.get("name") if self.method == "get_by_role" else None
        return [self.arguments[0], *filter(None, [name])]


@dataclass(frozen=True)
class Function:
    name: str
    parameters: list[str]
    span: Span


@dataclass(frozen=True)
class Binding:
    name: str
    value: Value
    scope: Span


@dataclass
class Source:
    text: str
    is_python: bool
    calls: list[Call] = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)
    bindings: list[Binding] = field(default_factory=list)
    mentions: dict[str, list[Span]] = field(default_factory=lambda: defaultdict(list))
    """Where each name is read."""
    assertions: list[tuple[Span, str]] = field(default_factory=list)
    """The subject of each, and its matcher. A bare `assert` has none."""

    @cached_property
    def finders(self) -> list[Call]:
        return sorted((call for call in self.calls if call.method), key=lambda call: call.span.start)

    @cached_property
    def flows(self) -> dict[Value, set[Value]]:
        """Each expression whose value goes into locators and nowhere else, with all that it passes through.

        It starts from the finders' own arguments. A variable or parameter that is read only as such an expression
        makes what it is given one too. Each pass adds one at least, or is the last.
        """
        flows = {value: {value} for call in self.finders for value in call.naming}
        handovers = [(one.value, one.name, one.scope) for one in self.bindings] + self._passed()
        while True:
            by_span, known = {value.span: onward for value, onward in flows.items()}, len(flows)
            for value, name, scope in handovers:
                reads = [span for span in self.mentions[name] if span.start in scope]
                if reads and all(span in by_span for span in reads):
                    flows[value] = {value}.union(*(by_span[span] for span in reads))
            if len(flows) == known:
                return flows

    def _passed(self) -> list[tuple[Value, str, Span]]:
        """The arguments of calls that can only mean one function of this file."""
        names = [function.name for function in self.functions]
        functions = {function.name: function for function in self.functions if names.count(function.name) == 1}
        return [
            (value, name, function.span)
            for call in self.calls
            if call.receiver in (None, "self", "this") and (function := functions.get(call.name))
            for name, value in [*zip(function.parameters, call.arguments, strict=False), *call.options.items()]
            if name in function.parameters
        ]

    def matchers_of(self, span: Span, *, by_name: bool = False) -> set[str]:
        """The assertions that stand around it; with `by_name`, also around its variable or its function."""
        spans = [span]
        if by_name:
            holders = [(one.name, one.scope) for one in self.bindings if span.start in one.value.span]
            holders += [(one.name, range(len(self.text))) for one in self.functions if span.start in one.span]
            spans += [read for name, scope in holders for read in self.mentions[name] if read.start in scope]
        return {matcher for subject, matcher in self.assertions if any(one.start in subject for one in spans)}
