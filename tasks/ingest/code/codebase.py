"""What a name stands for, across files."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator

from .outline import UNKNOWN, Call, Class, Import, Name, Table, Unit, Value, flat, known, last_name, spelling

_MAX_STEPS = 200
"""For one name. This is what stops a circle of imports or of assignments."""
_MAX_TEXT = 2000


class Codebase:
    def __init__(self, units: list[Unit]) -> None:
        self.units = units
        self._by_ending: defaultdict[tuple[str, str], list[Unit]] = defaultdict(list)
        self._by_path: dict[tuple[str, str], Unit] = {}
        self._steps = 0
        for unit in units:
            stem = re.sub(r"(^|/)(__init__|index)$", "", posixpath.splitext(unit.path)[0]) or "."
            self._by_path[unit.language, stem] = unit
            parts = stem.split("/")
            for start in range(len(parts)):
                self._by_ending[unit.language, "/".join(parts[start:])].append(unit)

    def module(self, name: str, importer: Unit) -> Unit | None:
        """Where the search path is not known, the nearest file whose path ends as the name does."""
        if importer.language == "python":
            level = len(name) - len(name := name.lstrip("."))
            name = ("./" + "../" * (level - 1)) * bool(level) + name.replace(".", "/")
        else:
            name = re.sub(r"^[@~$#]\w*/|(/index)?\.[cm]?[jt]sx?$|/index$|\.vue$", "", name)
        if name.startswith("."):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(importer.path), name))
            return self._by_path.get((importer.language, path))
        others = [unit for unit in self._by_ending.get((importer.language, name), []) if unit is not importer]
        return max(others, key=lambda unit: len(posixpath.commonprefix([unit.path, importer.path])), default=None)

    def resolve(self, value: Value) -> Value:
        """The literal, call or definition that a value comes to, or UNKNOWN. Texts and lists are added up."""
        self._steps = 0
        return self._resolve(value)

    def text(self, value: Value) -> str | None:
        """A text, through a call that translates it. `{}` stands for a part that is not known."""
        value = self.resolve(value)
        if isinstance(value, Call) and value.name in known("translators") and value.args:
            value = self.resolve(value.args[-1])
        return value if isinstance(value, str) else None

    def items(self, value: Value) -> list[Value]:
        """The members of a list as they are written, or the one value that is none."""
        resolved = self.resolve(value)
        return flat(resolved if isinstance(resolved, list) else value)

    def options(self, call: Call) -> dict[str, Value]:
        """Keyword arguments, and the keys of objects among the arguments."""
        tables = [one for one in map(self.resolve, call.args) if isinstance(one, Table)]
        return {key: value for table in tables for key, value in table.items()} | call.options

    def definition(self, value: Value) -> Value:
        """What is named or called: the class of `View.as_view()` is that of `View`."""
        return self.resolve(value.callee if isinstance(value, Call) else value)

    def package(self, value: Value) -> str:
        """The import that a name or a chain of calls starts from, in full: `django.db.models` for `models.X()`."""
        if isinstance(value, Call):
            first = value.chain[0]
            value = first.callee if first.on is None else first.on
        if isinstance(value, Name) and value.scope and (holder := value.scope.holder(head := value.text.split(".")[0])):
            value = holder.values[head]
        return f"{value.module}.{value.name}".rstrip(".") if isinstance(value, Import) else ""

    def ancestry(self, start: Class) -> list[Class]:
        """The class, and those of its ancestors that were read, nearest first."""
        found = [start]
        for one in found:
            for base in one.bases:
                if isinstance(parent := self.definition(base), Class) and parent not in found:
                    found.append(parent)
        return found

    def base_names(self, start: Class) -> set[str]:
        return {last_name(base) for one in self.ancestry(start) for base in one.bases}

    def calls(self, *names: str) -> Iterator[Call]:
        return (call for unit in self.units for call in unit.calls if call.name in names)

    def _resolve(self, value: Value) -> Value:
        self._steps += 1
        match value:
            case Name() | Import() | Call(name="+") if self._steps > _MAX_STEPS:
                return UNKNOWN
            case Name(text, scope):
                head, *rest = text.split(".")
                if scope is None:
                    return UNKNOWN
                holder = scope.holder(head)
                value = self._resolve(holder.values[head]) if holder else self._starred(scope.unit, head)
                for name in rest:
                    value = self._part(value, name)
                return value
            case Import(module, name, importer):
                unit = self.module(module, importer)
                if not name or (unit and name == "default" and name not in unit.values):
                    return unit or UNKNOWN
                found = self._part(unit, name) if unit and unit is not importer else UNKNOWN
                if found is UNKNOWN and importer.language == "python":
                    return self.module(f"{module.removesuffix('.')}.{name}", importer) or UNKNOWN
                return found
            case Call(name="+"):
                return self._sum([self._resolve(part) for part in value.args])
            case Call(name="freeze", args=[Table() as table]):
                return table
        return value

    def _part(self, whole: Value, name: str) -> Value:
        match whole:
            case Unit() if name in whole.values:
                return self._resolve(whole.values[name])
            case Unit() if whole.language == "python":
                found = self._starred(whole, name)
                is_package = found is UNKNOWN and whole.path.endswith("__init__.py")
                return (self.module(f".{name}", whole) or UNKNOWN) if is_package else found
            case Unit():
                found = self._starred(whole, name)
                exported = self._resolve(whole.values.get("default")) if found is UNKNOWN else None
                return self._part(exported, name) if isinstance(exported, Table | Call) else found
            case Table() if name in whole:
                return self._resolve(whole[name])
            case Class() if name in whole.scope.values:
                return self._resolve(whole.scope.values[name])
            case Call() if spelling(whole) and isinstance(made := self._resolve(whole.callee), Class):
                return self._part(made, name)
        return UNKNOWN

    def _starred(self, unit: Unit, name: str) -> Value:
        found = (self._resolve(Import(module, name, unit)) for module in unit.stars)
        return next((value for value in found if value is not UNKNOWN), UNKNOWN)

    @staticmethod
    def _sum(parts: list[Value]) -> Value:
        if any(isinstance(part, list) for part in parts):
            return [item for part in parts for item in (part if isinstance(part, list) else [part])]
        if any(isinstance(part, str) for part in parts):
            return "".join(part if isinstance(part, str) else "{}" for part in parts)[:_MAX_TEXT]
        numbers = [part for part in parts if isinstance(part, int | float)]
        return sum(numbers) if len(numbers) == len(parts) else UNKNOWN
