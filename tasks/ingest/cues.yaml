# Folders that hold nothing of the project's own. Hidden ones, virtual environments and what git ignores are skipped too.
skipped_folders: [node_modules, bower_components, vendor, venv, site-packages, build, dist, coverage, htmlcov, __pycache__]
skipped_files: '[.-](min|bundle|chunk)\.js$|\.d\.[cm]?ts$|-lock\.(json|yaml)$'
# Surveyor's own, beside a surveyor.yaml.
own_folders: [e2e, e2e-ts]
# Elsewhere, text, HTML and tables are more likely to be templates and data than prose.
document_folders: [doc, docs, documentation, documents, spec, specs, specifications, requirements, wiki]
test_folders: [test, tests, __tests__, __mocks__, e2e, cypress, playwright]
test_files: '^test_.*\.py$|(_test|^tests|^conftest)\.py$|[.-](spec|test|cy)\.[cm]?[jt]sx?$'

# What the definitions under a heading, or in a table with this first column, define.
sections:
  role: '\b(roles?|actors?|personas?|user types)\b'
  entity: '\b(entit(y|ies)|data model|domain model|objects|records)\b'
  term: '\b(glossary|terms?|terminology|definitions|vocabulary)\b'
# Headings above steps that a user takes, and above rules.
journeys: '\b(journeys?|flows?|workflows?|use cases?|scenarios?|walkthrough|happy path|how to|user story)\b'
rule_sections: '\b(rules|constraints|validations?|polic(y|ies))\b'
rule: '\b(must|shall|cannot|may not|(can|may) only|(is|are) (required|mandatory|not allowed|limited to)|at (most|least) \d)|^only (\w+ ){1,4}(can|may)\b'

# Sentences that name one in passing. NAME stands for up to three words.
sentences:
  role:
    - '(?:^|: )As an? NAME, I\b'
    - '(?:^|[.:;,] |\band )(?:Only )?(?:an?|the) NAME (?:can|cannot|may|(?:must|shall) (?:not )?be able to)\b'
  entity:
    - '\b(?:add|create|delete|edit|rename|remove|archive)s? (?:an?|the) (?:new )?NAME(?=[,.;]|$| (?:with|and|from|to|by|for|in|so|that|whose)\b)'
not_in_names: [a, an, the, of, to, and, or, system, application, who, that, it, not, is, has, when, if]

synonyms: '\b(?:also (?:called|known as)|a\.k\.a\.|aka|synonyms?:) (?P<names>[^.;)]+)'

# Words of a name in code that say what the thing is for, and not what it is about.
storing: [abstract, base, model, entity, db, orm]
handling: [create, creation, update, edit, change, new, add, patch, put, form, schema, serializer, dto, in, out, input,
           request, payload, body, read, public, table, validator, validation, validate, data, params, response, values,
           fields, rules, setup, admin, api]

not_for_making: [update, edit, change, patch, put, out, read, public, response]

# A length that a sentence sets. N stands for the number, and CHARS for its unit.
lengths:
  - {says: '(?:between|from) (?P<min>N) (?:and|to) (?P<max>N) CHARS'}
  - {says: '(?P<min>N) ?(?:to|-|–) ?(?P<max>N) CHARS'}
  - {says: '(?:at most|up to|max(?:imum)?(?: length)?(?: of| is)?|no (?:more|longer) than|limited to|capped at) (?P<max>N) CHARS'}
  - {says: 'max(?:imum)? length (?:of|for) (?P<of>[\w\s’'']{1,60}) (?:is|must be|shall be) (?P<max>N) CHARS'}
  - {says: '(?P<max>N) CHARS (?:or (?:fewer|less)|at most|max(?:imum)?)'}
  - {says: '(?:at least|min(?:imum)?(?: length)?(?: of| is)?|no (?:fewer|less|shorter) than) (?P<min>N) CHARS'}
  - {says: '(?P<min>N) CHARS or more'}
  - {says: '(?:(?:longer|more) than|exceed(?:s|ing)?|over) (?P<max>N) CHARS', refused: true}
  - {says: '(?:shorter|fewer|less) than (?P<min>N) CHARS', refused: true}
# All that may stand between a field and its limit.
linking: [be, is, are, have, has, contain, contains, hold, holds, not, never, cannot, t, only, of, with, that, which, and,
          required, mandatory, unique, length, always, to, needs, string, text]
refusing: '\b(reject(s|ed)?|refuse[sd]?|invalid|not (be )?(allowed|accepted|saved))\b'
negating: '\b(not|never|cannot)\b|n[’'']t\b'
# With these, the length is about something else than what may be stored, or no longer holds.
not_a_limit: '\b(show|shows|shown|display\w*|truncat\w*|preview\w*|warn\w*|recommend\w*|ideally|was|were|previously|used to|unless|except|for example|e\.g)\b'

# What looks like a requirement's id and is none.
not_ids: [utf, sha, iso, rfc, aes, rsa, md, http, tls, ssl, ipv, pep, cve, cwe, es, ecma, crc, ucs, gpt, covid, wcag]
