# Everything that Surveyor can be asked to do, by the name of its command. What is not here is refused.
#
#   levels      what it needs. With none it is read-only.
#   changes     what it may write in the project besides its records, as patterns of a .gitignore
#   live        it reaches the application; with `resets`, it runs target.reset; with `asks_model`, the model
#   paths       the arguments that name files which it reads or writes; `exports` are those that it writes
#   private     the arguments that are kept out of requests and of the audit
#   standalone  it needs no surveyor.yaml
#   personal    only a person at the command line or the console can do it unasked
#   opaque      it runs programs whose writes cannot be followed
#   with        what takes the place of these when an argument is given. Later ones win.

always:
  - /.surveyor/.gitignore
  - /.surveyor/backups/
  - /.surveyor/cache/
  - /.surveyor/journal/
  - /.surveyor/prefect/
  - /.surveyor/receipts/
  - /.surveyor/sessions/
records:
  - /.surveyor/*.json
  - /.surveyor/*.yaml
  - /.surveyor/charters/
  - /.surveyor/energy/
  - /.surveyor/evidence/
  - /.surveyor/history/
  - /.surveyor/ideas/
  - /.surveyor/plans/
  - /.surveyor/runs/
  - /.surveyor/spending/

actions:
  # These only read, or serve a front end, or run the pipeline themselves where they do more.
  api: {}
  assess: {}
  assess list: {}
  assess report: {}
  assess status: {}
  approve: {}
  audit: {}
  charter: {}
  charter ideas: {}
  charter list: {}
  continuous: {}
  continuous changes: {}
  continuous check: {}
  continuous gaps: {}
  continuous impact: {}
  continuous propose: {}
  continuous pull-request: {}
  demo: {}
  doctor: {}
  energy: {}
  evidence: {}
  explain: {}
  findings: {}
  gate: {}
  lessons: {}
  mcp: {}
  next: {}
  questions: {}
  reject: {}
  requests: {}
  results: {}
  scorecard: {}
  status: {}
  ui: {}
  watch: {}
  worker: {}
  sandbox: {}
  sandbox export: {}
  sandbox status: {}
  serve: {}
  store: {}

  init:
    levels: [code-write]
    changes: [/surveyor.yaml, /requirements.md, /.github/workflows/surveyor-*.yml]
    standalone: true
  policy: {with: {init: {levels: [admin], changes: [/surveyor.policy.yaml]}}}
  skill: {with: {into: {levels: [code-write], exports: [into], standalone: true}}}
  journal: {with: {note: {levels: [safe-write]}}}

  review: &stored {levels: [safe-write], with: {files: {levels: []}, paths: {levels: []}, against: {levels: []}}}
  ingest: *stored
  review-bdd: *stored
  review-automation: *stored
  plan:
    levels: [safe-write]
    with:
      paths: {levels: []}
      form: {levels: [safe-write, execute-tests], live: true, private: [form, values, secrets, check]}
  answer: {levels: [safe-write], standalone: true}
  waive: {levels: [safe-write], standalone: true}
  decide: {levels: [safe-write], standalone: true}
  ideas: {levels: [safe-write]}
  charter new: {levels: [safe-write]}
  report: {levels: [safe-write]}
  learn: {levels: [safe-write]}
  lessons add: {levels: [safe-write]}
  lessons accept: {levels: [safe-write]}
  lessons reject: {levels: [safe-write]}
  lessons flag: {levels: [safe-write]}
  lessons promote: {levels: [safe-write, code-write], personal: true}
  accept: {levels: [safe-write]}
  dismiss: {levels: [safe-write, admin], personal: true}  # It can open the gate.
  retire: {levels: [safe-write, code-write], changes: [/e2e/, /e2e-ts/], personal: true}
  web: {with: {export: {levels: [safe-write], exports: [export]}}}
  trace: {with: {exports: {levels: [safe-write], exports: [exports]}}}
  visualize:
    levels: [safe-write]
    changes: [/.surveyor/diagrams/]
    with: {out: {exports: [out], changes: ["/*.mmd", "/*.svg", "/*.png"]}}  # No pattern names the project's own folder.

  assess predict: &assessing {levels: [safe-write], changes: [/.surveyor/assessments/], standalone: true}
  assess start: {<<: *assessing, paths: [rubric]}
  assess survey: &given {<<: *assessing, paths: [source]}
  assess appraise: *given
  assess deliberate: *given
  assess revise: *given
  assess judge: *assessing
  assess decide: *assessing
  assess abort: *assessing
  assess apply: {<<: *assessing, with: {dry_run: {levels: []}}}
  assess run:
    <<: *assessing
    paths: [rubric]
    with:
      ask_model: {standalone: false, asks_model: true}
      screens: {levels: [safe-write, execute-tests], standalone: false, live: true}

  bdd: {levels: [safe-write, code-write], changes: [/e2e/features/]}
  propose: {levels: [safe-write, code-write], changes: [/e2e/features/proposed/], asks_model: true}
  steps: {levels: [safe-write, code-write], changes: [/e2e/features/proposed/]}
  vouch: {levels: [code-write], changes: [/e2e/features/], personal: true}
  typescript:
    levels: [safe-write, code-write]
    changes: [/e2e-ts/]
    with:
      check: {levels: [safe-write, code-write, execute-tests, external-network], live: true, resets: true, opaque: true}

  share: {levels: [safe-write, execute-tests], live: true}  # A worker's part of a split run.
  schedule: {levels: [admin]}  # The start of `serve`. What it schedules runs in the role of deployments.
  deploy:
    levels: [safe-write, code-write, admin]
    changes: [/prefect.yaml, /prefect.*.yaml]
    with: {dry_run: {levels: [safe-write, code-write]}}
  sandbox init: {levels: [safe-write, code-write], changes: [/sandboxes/, /.github/workflows/surveyor-sandbox-*.yml]}
  sandbox launch:
    with:
      go: &sandboxing
        levels: [safe-write, execute-tests, external-network]
        changes: [/sandboxes/, /.github/workflows/surveyor-sandbox-*.yml, /.surveyor/audit/]  # Its runs bring theirs.
  sandbox sync: *sandboxing
  sandbox stop: {<<: *sandboxing, standalone: true}
  store push: &storing {levels: [safe-write, external-network]}
  store pull: *storing
  store link: *storing
  pull-request: {levels: [code-write]}  # A step of the continuous loop. It reaches the forge, and nothing else.
  publish: {with: {comment: {levels: [external-network], standalone: true}}}

  reach: {levels: [execute-tests], live: true}  # The part of `doctor` that opens the application.
  run: &running {levels: [safe-write, execute-tests], live: true, resets: true}
  explore: *running
  replay: *running
  continuous record: *running
  charter run: {<<: *running, with: {recording: {levels: [safe-write], live: false, resets: false}}}
  automate: &writing {<<: *running, levels: [safe-write, code-write, execute-tests], changes: [/e2e/, /e2e-ts/]}
  verify: {<<: *writing, asks_model: true}
  regression: {with: {write: *writing}}
  heal:
    <<: *running
    paths: [paths]
    with:
      apply: *writing
      # Hand-written tests run as they are configured, and no bounds hold them.
      own_tests: {levels: [safe-write, execute-tests, external-network], live: false, resets: false, standalone: true}
      mends_own_tests:
        levels: [safe-write, code-write, execute-tests, external-network]
        changes: ["*.py", "*.ts", "*.tsx", "*.mts", "*.cts", "*.js", "*.jsx", "*.mjs", "*.cjs"]

  clean:
    levels: [safe-write, execute-tests, destructive]
    live: true
    with: {dry_run: {levels: [safe-write, execute-tests]}}
  apply:
    levels: [safe-write, execute-tests]
    live: true
    private: [token]
    with: {submit: {levels: [safe-write, execute-tests, destructive]}}
  receipts:
    with:
      check: {levels: [safe-write, execute-tests], live: true}
      supersede: {levels: [safe-write, execute-tests, admin], personal: true}
  usecases: {with: {accept: {levels: [safe-write, admin], personal: true}}}
  login: {levels: [admin], live: true}
