# The calls of declared use cases and invariants. See records.yaml for the names that a template can use.
#   known    flat triples: a placeholder's name, "actor" or "record", and which one

sustain: "declared.sustain(scene, {{ kind | py }})"

# Declared realizations
send_request: >-
  declared.send({{ tab }}, {{ request | py }}, { {%- for name, kind, which in known | batch(3) %}{{ name | py }}:
  {{ (actor if kind == "actor" else record)(which) }}{{ ", " if not loop.last }}{% endfor %}}
  {%- for key, pairs in (("headers", headers), ("form", form)) if pairs %}, {{ key }}={
  {%- for name, value in pairs | batch(2) %}{{ name | py }}: {{ value | py }}{{ ", " if not loop.last }}{% endfor %}}
  {%- endfor %}{{ ", document=" ~ document | py if document }})
follow_moves: >-
  declared.follow({{ tab }}, {{ it }}, { {%- for name, kind, which in known | batch(3) %}{{ name | py }}:
  {{ (actor if kind == "actor" else record)(which) }}{{ ", " if not loop.last }}{% endfor %}}
  {%- for move in moves | batch(3) %}, ({{ move | map("py") | join(", ") }}){% endfor %})

# Oracles
http_answers: >-
  assert oracles.answers({{ tab }}, {{ address | py }}, { {%- for name, kind, which in known | batch(3) %}{{ name | py }}:
  {{ (actor if kind == "actor" else record)(which) }}{{ ", " if not loop.last }}{% endfor %}}
  {%- for key, texts in (("status", status), ("shows", shows), ("lacks", lacks)) if texts %},
  {{ key }}=[{{ texts | map("py") | join(", ") }}]{% endfor %})
sql_finds: >-
  assert oracles.finds(scene, oracles.Database({{ "path=" ~ path | py if path else "url_env=" ~ url_env | py }}),
  {{ query | py }}, { {%- for name, kind, which in known | batch(3) %}{{ name | py }}:
  {{ (actor if kind == "actor" else record)(which) }}{{ ", " if not loop.last }}{% endfor %}},
  rows={{ rows }}{{ ", witness=" ~ witness | py if witness }})
