"""Models, forms and validators: the kinds of record that the code knows, and the rules for their fields."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from ....core.knowledge import Attribute, Schema
from ..naming import entity_of, words_of
from .codebase import Codebase
from .outline import Call, Class, Member, Name, Table, Unit, Value, known, last_name, spelling
from .rules import Declaration, refused_by


def schemas(codebase: Codebase) -> Iterator[Schema]:
    for unit in codebase.units:
        found = [_of_class(codebase, made) for made in unit.classes]
        found += _of_objects(codebase, unit) if unit.language == "javascript" else []
        yield from sorted((one for one in found if one and one.fields), key=lambda one: one.source.line)


def _of_class(codebase: Codebase, made: Class) -> Schema | None:
    ancestry, bases = codebase.ancestry(made), codebase.base_names(made)
    read = _python_field if made.scope.unit.language == "python" else _decorated_field
    members = {name: member for one in reversed(ancestry) for name, member in one.members.items()}
    fields = [field for name, one in members.items() if name[:1] != "_" and (field := read(codebase, one, bases))]
    model = last_name(_meta(codebase, ancestry, "model"))
    if not (fields or model):
        return None
    if isinstance(extra := codebase.resolve(_meta(codebase, ancestry, "extra_kwargs")), Table):
        fields += _fields(codebase, extra, None)
    fields += _checked(codebase, ancestry, fields)
    is_stored = "Model" in bases or any(call.name == "Entity" for call in made.decorators)
    is_stored = is_stored or any(last_name(member.value) in known("columns") for member in members.values())
    for field in fields * is_stored:
        if "password" in field.name.lower():  # The column holds a hash, whose length says nothing of the password's.
            field.max_length = None
    return Schema(
        name=made.name,
        entity=entity_of(model or made.name, is_stored=is_stored or bool(model)),
        origin="code",
        source=made.source,
        label=codebase.text(_meta(codebase, [made], "verbose_name")) or "",
        fields=fields,
    )


def _meta(codebase: Codebase, ancestry: list[Class], name: str) -> Value:
    metas = [meta for one in ancestry if isinstance(meta := one.scope.values.get("Meta"), Class)]
    return next((one.members[name].value for m in metas for one in codebase.ancestry(m) if name in one.members), None)


def _checked(codebase: Codebase, ancestry: list[Class], fields: list[Attribute]) -> list[Attribute]:
    """What a class's own validators add. A field that one of them looks at can no longer be called optional."""
    added = []
    for method in (method for one in ancestry for method in one.methods.values()):
        validators = [call for call in method.decorators if "validat" in call.name]
        named = [name for call in validators for name in call.args if isinstance(name, str)]
        if not (validators or re.match(r"(clean|validate)(_|$)", method.name)):
            continue
        named = named or re.findall(r"^(?:clean|validate)_(\w+)", method.name)
        refused = [one for name in named or [""] for one in refused_by(codebase, method, name)]
        added += [one for one in refused if named or any(field.name == one.name for field in fields)]
        for field in fields:
            if field.required is False and (field.name in named or not named):
                field.required = None
    return added


def _python_field(codebase: Codebase, member: Member, bases: set[str]) -> Attribute | None:
    call = member.value if isinstance(member.value, Call) else None
    if call and call.name in known("columns"):
        return Declaration(codebase, call, _without_optional(member.hint)).attribute(member.name, member.source)
    if member.hint and bases.intersection(known("typed_bases")):
        return _typed_field(codebase, member)
    if not call or call.name in known("buttons") or not any(re.search(known("declared_bases"), one) for one in bases):
        return None
    package = codebase.package(call) or spelling(call)
    if not (call.name.endswith("Field") or call.name in known("relations") or "marshmallow" in package):
        return None
    usually = True if re.match(r"django|rest_framework|models\.|forms\.|serializers\.", package) else None
    is_labelled = call.name.endswith("Field") and not re.search("ToOne|ToMany|Regex", call.name)
    label = codebase.text(call.argument(0)) if is_labelled else ""
    return Declaration(codebase, call).attribute(member.name, member.source, usually=usually, label=label or "")


def _without_optional(hint: Value) -> Value:
    """That a column may be null, or a value None, doesn't say whether the field may be left out."""
    if isinstance(hint, Call) and hint.name in ("Optional", "Union", "Mapped", "Annotated"):
        return [_without_optional(part) for part in hint.args]
    return hint


def _typed_field(codebase: Codebase, member: Member) -> Attribute | None:
    if last_name(member.hint) == "ClassVar" or last_name(member.value) == "Relationship":
        return None
    call = member.value if isinstance(member.value, Call) and member.value.name == "Field" else None
    declaration = Declaration(codebase, _without_optional(member.hint), call)
    field = declaration.attribute(member.name, member.source)
    defaults = [*(call.args[:1] if call else []), *(v for k, v in declaration.options.items() if "default" in k)]
    has_default = any(one != Name("...") for one in defaults) or (member.has_value and not call)
    field.required = None if declaration.option("primary_key") else not has_default
    return field


def _decorated_field(codebase: Codebase, member: Member, _: set[str]) -> Attribute | None:
    if not any(
        re.match(r"class-validator|typeorm|.*mongoose|sequelize", codebase.package(d)) for d in member.decorators
    ):
        return None
    return Declaration(codebase, member.hint, [*member.decorators]).attribute(member.name, member.source)


def _fields(codebase: Codebase, table: Table, usually: bool | None) -> list[Attribute]:
    return [
        Declaration(codebase, value).attribute(key, table.unit.at(table.lines[key]), usually=usually)
        for key, value in table.items()
        if key.isidentifier()
    ]


def _of_objects(codebase: Codebase, unit: Unit) -> Iterator[Schema]:
    """Objects of fields that are handed to a validator or to a database's library."""
    named = [*((key, value) for table in unit.tables for key, value in table.items()), *unit.bindings]
    names = {call: name for name, value in named if isinstance(value, Call) for call in value.chain}
    for call in unit.calls:
        if call.name not in known("shapes") + known("tables"):
            continue
        table = next((one for one in map(codebase.resolve, call.args[:2]) if isinstance(one, Table)), None)
        if table is None or (library := _library(codebase, call)) is None:
            continue
        given = call.args[0] if isinstance(call.args[0], str) else spelling(call.on) * (call.name == "init")
        name = given or names.get(call, "")
        if not words_of(name) or name in ("default", "body", "schema", "form", "validationSchema", "formSchema"):
            name = PurePosixPath(unit.path).stem
        fields = _fields(codebase, table, True if re.match(r"zod|z$|valibot", library) else None)
        yield Schema(name=name, entity=entity_of(name), origin="code", source=call.source, fields=fields)


def _library(codebase: Codebase, call: Call) -> str | None:
    if call.name in known("tables"):
        imports = " ".join(call.scope.unit.imports) + f" {spelling(call)}"
        return "" if re.search(r"mongoose|sequelize|drizzle|@angular/forms", imports) else None
    first = call.chain[0]
    if isinstance(extended := codebase.resolve(first.on), Call):
        first = extended.chain[0]
    said = (codebase.package(first), spelling(first.on))
    return next((one for one in said if re.match(known("validators"), one)), None)
