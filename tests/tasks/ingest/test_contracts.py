import json

import pytest
import yaml

from surveyor.core.errors import InputError
from surveyor.tasks.ingest import Sources, contracts

API = """\
openapi: 3.1.0
servers: [{url: "https://{host}/v1", variables: {host: {default: shop.test}}}]
security: [{key: [write]}]
paths:
  /books/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: integer, exclusiveMinimum: 0}}]
    get:
      security: []
      responses:
        200:
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Book"}}}}
    put:
      requestBody:
        content: {application/json: {schema: {properties: {note: {type: string, maxLength: "9"}}}}}
      responses: {204: {}, 4XX: {}}
components:
  securitySchemes: {key: {type: apiKey}}
  schemas:
    Book:
      required: [title]
      allOf: [{$ref: "#/components/schemas/Book"}]
      properties:
        title: {anyOf: [{type: string, maxLength: 80}, {type: "null"}]}
        lent: {enum: [yes, no]}
        sequel: {$ref: "#/components/schemas/Book"}
"""


def rules(knowledge):
    return {f"{s.name}.{f.name}": (f.rules, str(f.source)) for s in knowledge.schemas for f in s.fields}


def test_endpoints_and_schemas_come_with_their_lines(read):
    knowledge = read({"api.yaml": API})
    get, put = knowledge.endpoints
    assert (str(get), get.host, get.source.line, get.public, get.gives) == (
        "GET /v1/books/{id}",
        "shop.test",
        7,
        True,
        ["Book"],
    )
    assert (put.needs, put.statuses, put.takes) == (["key(write)"], ["204", "4XX"], ["PUT /books/{id}"])
    assert put.parameters[0].rules == "required; 1 or more"
    assert rules(knowledge) == {
        "Book.title": ("required; at most 80 characters", "api.yaml:23"),
        "Book.lent": ("one of yes, no", "api.yaml:24"),
        "Book.sequel": ("", "api.yaml:25"),
        "PUT /books/{id}.note": ("at most 9 characters", "api.yaml:14"),
    }


def test_json_with_tabs_and_a_byte_order_mark_reads_alike(read):
    text = json.dumps(yaml.safe_load(API), indent="\t")
    knowledge = read({"api.json": text.replace("\n", "\r\n").encode("utf-8-sig")})
    lines = [text.split("\n")[endpoint.source.line - 1].strip() for endpoint in knowledge.endpoints]
    assert lines == ['"get": {', '"put": {']


def test_swagger_across_files_that_refer_to_each_other(read, tmp_path):
    files = {
        "api/swagger.yaml": """
            swagger: "2.0"
            basePath: /api/
            paths:
              /pets: {$ref: "../shared/paths.yaml#/~1pets"}
        """,
        "shared/paths.yaml": "/pets:\n  post:\n    parameters: [{in: body, name: b, schema: {$ref: pet.yaml}}]",
        "shared/pet.yaml": "properties:\n  owner: {$ref: owner.yaml}",
        "shared/owner.yaml": "properties:\n  pet: {$ref: pet.yaml}\n  name: {type: string, minLength: 2}",
    }
    knowledge = read(files, "api/swagger.yaml")
    assert [(str(e), str(e.source), e.takes) for e in knowledge.endpoints] == [
        ("POST /api/pets", "shared/paths.yaml:2", ["pet"])
    ]
    assert rules(knowledge)["owner.name"] == ("at least 2 characters", "shared/owner.yaml:3")
    assert tmp_path / "shared/owner.yaml" in Sources(tmp_path, ["api/swagger.yaml"]).content()


@pytest.mark.parametrize(
    ("reference", "cause"),
    [
        ("https://schemas.invalid/a.yaml", "references are never fetched"),
        ("../outside.yaml", "it leads out of the project"),
        ("link.yaml", "it leads out of the project"),
        ("gone.yaml", "there is no such file"),
        ("#/nowhere", "nothing stands there"),
    ],
)
def test_a_reference_that_is_not_followed_is_named(read, tmp_path, reference, cause):
    (outside := tmp_path.parent / "outside.yaml").write_text("properties: {private: {}}")
    (tmp_path / "link.yaml").symlink_to(outside)
    knowledge = read({"api.yaml": f"openapi: 3.0.3\ncomponents:\n  schemas:\n    A: {{$ref: '{reference}'}}"})
    assert (knowledge.skipped, rules(knowledge)) == ([f"api.yaml:4: {reference} was not followed: {cause}."], {})


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.yaml", "openapi: 3.0.0\nx: " + "[" * 5000, "nested more than 100 deep"),
        ("a.json", '{"openapi": "3.0.0", "x": ' + "[" * 5000, "nested more than 100 deep"),
        ("a.json", '{"openapi": "3.0.0",\n"paths": {', "JSON is broken or cut short at line 2"),
        ("a.yaml", "openapi: 3.0.0\npaths: {a: [}", "YAML is broken at line 2"),
        ("a.yaml", "openapi: 4.0.0", "it is OpenAPI 4.0.0"),
        ("a.yaml", "name: something", "it is no contract"),
        ("a.yaml", "", "it is empty"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_contract_is_refused_with_the_cause(read, name, text, cause):
    with pytest.raises(InputError, match=cause):
        read({name: text}, name, strict=True)


def test_aliases_are_not_unfolded(read):
    doubling = "".join(f"    S{n}: &s{n} {{allOf: [*s{n - 1}, *s{n - 1}]}}\n" for n in range(1, 60))
    knowledge = read(
        {"a.yaml": "openapi: 3.0.0\ncomponents:\n  schemas:\n    S: &s0 {properties: {a: {}}}\n" + doubling}
    )
    assert [len(schema.fields) for schema in knowledge.schemas] == [1] * 60


def test_a_long_chain_of_references_is_refused(read):
    chain = "".join(f"  S{n}: {{$ref: '#/definitions/S{n + 1}'}}\n" for n in range(102))
    assert read({"a.yaml": f"swagger: '2.0'\ndefinitions:\n{chain}"}).skipped == [
        "Cannot read a.yaml: a.yaml:3 starts a chain of over 100 references."
    ]


def test_a_contract_that_unfolds_too_far_leaves_nothing_behind(read, monkeypatch):
    monkeypatch.setattr(contracts, "MAX_STEPS", 8)
    knowledge = read({"api.yaml": API})
    assert (knowledge.endpoints, knowledge.skipped) == (
        [],
        ["Cannot read api.yaml: its references and aliases unfold to over 8 parts."],
    )
