# Folders that hold no documents of the project's own. Hidden ones are skipped too.
skipped_folders: [node_modules, vendor, venv, site-packages, build, dist, e2e, e2e-ts, __pycache__]

# What the definitions under a heading, or in a table with this first column, define.
sections:
  role: '\b(roles?|actors?|personas?|user types)\b'
  entity: '\b(entit(y|ies)|data model|domain model|objects|records)\b'
  term: '\b(glossary|terms?|terminology|definitions|vocabulary)\b'

# Sentences that name one in passing. NAME stands for up to three words.
sentences:
  role:
    - '(?:^|: )As an? NAME, I\b'
    - '(?:^|[.:;,] |\band )(?:Only )?(?:an?|the) NAME (?:can|cannot|may|(?:must|shall) (?:not )?be able to)\b'
  entity:
    - '\b(?:add|create|delete|edit|rename|remove|archive)s? (?:an?|the) (?:new )?NAME(?=[,.;]|$| (?:with|and|from|to|by|for|in|so|that|whose)\b)'
not_in_names: [a, an, the, of, to, and, or, system, application, who, that, it, not, is, has, when, if]

synonyms: '\b(?:also (?:called|known as)|a\.k\.a\.|aka|synonyms?:) (?P<names>[^.;)]+)'
