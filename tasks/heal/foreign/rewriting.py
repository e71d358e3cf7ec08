"""Writing a new step of a locator into the source, with the least change and on the same lines."""

from dataclasses import dataclass

from inflection import camelize

from ..edits import lines_of
from .syntax import Call, Source, Span, Value
from .watching import Given, Place, Step

Splice = tuple[Span, str]


@dataclass(frozen=True, eq=False)
class Fix:
    path: str
    call: Call
    old: Step
    new: Step
    splices: list[Splice]
    edited: list[Place]
    callers: list[Place]
    """If the changed string is passed to a helper, the lines of that call. Other callers keep their own strings."""
    finding: str
    reason: str
    was_ambiguous: bool

    @property
    def new_values(self) -> list[Given]:
        """What tells its locators from others that the same call makes."""
        return [value for value in self.new.values if value not in self.old.values]

    def replaces(self, step: Step) -> bool:
        """Whether a step that was made without this fix would be changed by it."""
        return self._is_at(step, self.old, [value for value in self.old.values if value not in self.new.values])

    def made(self, step: Step) -> bool:
        return self._is_at(step, self.new, self.new_values)

    def undone(self, step: Step) -> Step:
        """A step that it made, as that would have been without it."""
        if self.old.method != self.new.method:
            return self.old
        options = {key: value for key, value in step.options.items() if key in self.old.options}
        options |= {key: value for key, value in self.old.options.items() if value != self.new.options.get(key)}
        subject = step.subject if self.old.subject == self.new.subject else self.old.subject
        return step.model_copy(update={"subject": subject, "options": options})

    def _is_at(self, step: Step, like: Step, values: list[Given]) -> bool:
        is_here = any(path == self.path and line in self.call.lines for path, line in step.stack[:1])
        is_here = is_here and (not self.callers or not set(self.callers).isdisjoint(step.stack))
        return is_here and step.method == like.method and all(value in step.values for value in values)


def places(path: str, source: Source, call: Call, splices: list[Splice]) -> tuple[list[Place], list[Place]]:
    """A fix's `edited` and `callers`."""
    spans = [span for span, _ in splices]
    callers = [one for one in source.calls if one is not call and any(value.span in spans for value in one.given)]
    edited = [(path, len(lines_of(source.text[: span.start + 1]))) for span in spans]
    return edited, [(path, line) for caller in callers for line in caller.lines]


def spliced(text: str, splices: list[Splice]) -> str:
    for span, new in sorted(splices, key=lambda splice: splice[0].start, reverse=True):
        text = text[: span.start] + new + text[span.stop :]
    return text


def call_of(source: Source, step: Step) -> Call | None:
    """The one call in the step's file that can have made it."""

    def agrees(value: Value | None, given: Given) -> bool:
        return value is None or value.literal is None or value.literal == given

    calls = [
        call
        for call in source.finders
        if step.stack[0][1] in call.lines
        and call.method == step.method
        and agrees(call.arguments[0], step.subject)
        and agrees(call.options.get("name"), step.options.get("name"))
    ]
    spelled_out = [call for call in calls if all(value.literal is not None for value in call.naming)]
    return (spelled_out or calls)[0] if len(spelled_out or calls) == 1 else None


def rewrite(source: Source, call: Call, old: Step, new: Step) -> list[Splice] | None:
    """None if it cannot be written there: a value is computed, say, or is also used for something else."""
    if old.method != new.method or ("name" in new.options and "name" not in old.options):
        return _whole(source, call, new)
    splices: list[Splice] = []
    changes = [(call.arguments[0], old.subject, new.subject)]
    changes += [(call.options.get("name"), old.options.get("name"), new.options.get("name"))]
    for value, was, now in changes:
        if was != now:
            if not value or not (origin := _origin(source, value, was, old)):
                return None
            splices.append((origin.span, _quoted(source, origin, str(now))))
    if new.options.get("exact") and not old.options.get("exact"):
        if "exact" in call.options or (len(call.arguments) > 1):
            return None
        end = max(value.span.stop for value in call.given)
        added = ", exact=True" if source.is_python else ", exact: true" if call.options else ", { exact: true }"
        splices.append((range(end, end), added))
    return splices


def _origin(source: Source, value: Value, held: Given, step: Step) -> Value | None:
    """The one string in the file that gave a finder's argument this value, and that goes nowhere but into locators."""
    origins = [one for one, onward in source.flows.items() if value in onward and one.literal == held]
    if len(origins) > 1:  # Several callers give the same, and the stack says which one did.
        lines = {line for path, line in step.stack if path == step.stack[0][0]}
        calls = [call for call in source.calls if lines.intersection(call.lines)]
        origins = [one for one in origins if any(one in call.given for call in calls)]
    return origins[0] if len(origins) == 1 and "\n" not in _written(source, origins[0].span) else None


def _whole(source: Source, call: Call, new: Step) -> list[Splice] | None:
    first = call.arguments[0]
    given = range(first.span.start, len(source.text[: call.span.stop - 1].rstrip(", \t\r\n")))
    is_plain = all(value.literal is not None for value in call.given)
    if call.takes_selector or not is_plain or "\n" in _written(source, given):
        return None
    truth = "True" if source.is_python else "true"
    options = {key: truth if one is True else _quoted(source, first, str(one)) for key, one in new.options.items()}
    if source.is_python:
        method, rest = new.method, "".join(f", {key}={value}" for key, value in options.items())
    else:
        pairs = ", ".join(f"{key}: {value}" for key, value in options.items())
        method, rest = camelize(new.method, uppercase_first_letter=False), f", {{ {pairs} }}" * bool(pairs)
    return [(call.span[: len(call.name)], method), (given, _quoted(source, first, str(new.subject)) + rest)]


def _written(source: Source, span: Span) -> str:
    return source.text[span.start : span.stop]


def _quoted(source: Source, like: Value, text: str) -> str:
    """In the quotes of the string that it replaces. Whatever a page says, it stays text."""
    quote = source.text[like.span.stop - 1]

    def escaped(character: str) -> str:
        if character in ("\\", quote) or (character == "$" and quote == "`"):
            return f"\\{character}"
        if character.isprintable():
            return character
        return ascii(character)[1:-1] if source.is_python else f"\\u{{{ord(character):x}}}"

    return quote + "".join(map(escaped, text)) + quote
