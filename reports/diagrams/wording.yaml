kinds:
  architecture: {title: Architecture, question: "What is the application made of, and who uses it?"}
  coverage: {title: Coverage, question: "Which areas are verified, and where are the holes?"}
  flow: {title: Flow, question: "Where do users go to do things, and which of those ways are tested?"}
  risk: {title: Risk, question: "What matters most, and has not been shown to hold?"}
  sequence: {title: Sequence, question: "Who does what in a test, and what is checked?"}
  state: {title: State, question: "What can happen to each kind of record, and which changes are tested?"}
  test-strategy: {title: Test strategy, question: "How is the application tested, and how far does the evidence reach?"}
  traceability: {title: Traceability, question: "Where does the chain from a requirement to its result break?"}
  infographic: {title: Infographic, question: "Does the application meet its requirements?"}
# A tone always goes with its sign or its word. `ink` is for lines and bars, and `paper` for what is written on.
tones:
  verified: {sign: ✓, ink: "#17703a", paper: "#e6f4ea"}
  failed: {sign: ✗, ink: "#b3261e", paper: "#fde9e7"}
  indeterminate: {sign: "?", ink: "#6941b8", paper: "#f0eafb"}
  unverified: {sign: ○, ink: "#c98a00", paper: "#fff6df"}
  plain: {sign: "", ink: "#8792a2", paper: "#f4f6f8"}
  actor: {sign: "", ink: "#2f5f9e", paper: "#e8f0fb"}
  absent: {sign: "", ink: "#8792a2", paper: "#ffffff"}
bases:
  evidence: by evidence
  authored: by steps that a person vouches for
  fault: the check went red
  partial: words that could not be read
  no_path: no way found
  no_writes: writes not allowed
  no_actor: an actor is missing
  blocked: stopped before its check
  unproved: never seen to fail
  stale: the result is stale
  not_run: not run
  in_doubt: a write is in doubt
  unbound: a step was not understood
  proposed: waits for approval
  manual: tested by hand
  flaky: flaky
  retired: its test was retired
sabotages:
  swallow: write swallowed
  skip: action skipped
  permit: permitted actor put in
  substitute: valid input put in
  conceal: value taken off the page
  divert: browser sent elsewhere
  plant: wrong result planted
# The gate's own messages tell how old a run is, which would change a picture by the hour.
gate:
  run: there is no run to judge
  records: a record is damaged
  complete: the run is partial
  fresh: the run is stale
  evidence: evidence is missing or altered
  verified: too few are verified
  high_risk: too few of high risk are verified
  failed: too many have failed
  regressions: there are regressions
  declared: a use case or an invariant does not hold
  findings: there are serious findings
# The calls of a scenario that carry out an action of the map.
deeds:
  create: create
  update: edit
  delete: delete
  switch: switch
  command: command
  grant: share
  revoke: revoke
  search: search
  search_for: search
  narrow: filter
  sort: sort
  export: export
  bulk: act on several
  use_selection: act on several
  sign_in: sign in
  sign_out: sign out
