# What `measure_mutants.py` mutates, and the fast tests that must notice.
#
#   wording     A mutant within a function, variable, call or keyword of these names changes only what is said.
#               `prose` stands for any string of several words.
#   equivalent  Mutants that no caller can tell from the code, each with the reason.
#   only        Which of the tests, as for pytest's -k.
#   browser     The tests need one.

wording: [prose, then, message, reason]
areas:
  determinations:
    tests: [tests/tasks/engine/test_determination.py, tests/tasks/engine/test_checks.py, tests/tasks/run/test_classification.py]
    modules:
      tasks/engine/determination.py:
        wording: [sentence, went, at, checks, because]
      tasks/engine/checks.py:
        wording: [text]
      tasks/run/classification.py:
        wording: [_newcomers, why, known, before, twice]
        equivalent:
          "Circumstances._environment: 0 → 1": No HTTP status is 1.
          "Circumstances._defect: always (last := outcome.last)": "`_crashed` asks the same."
  proof:
    tests: [tests/tasks/engine/test_proof.py, tests/tasks/engine/test_written_proof.py]
    modules:
      tasks/engine/proof.py:
        wording: [why, went]
      tasks/engine/steps/proving.py:
        wording: [text]
        equivalent:
          '_is_success_message: "" → "XXXX"': &filler It stands for a text that is not there, and matches nothing.
          'WrittenProof._looks_wrong: "-" → "XX-XX"': *filler
          'WrittenProof._is_evidence: "" → "XXXX"': *filler
          'WrittenProof._is_evidence: "" → "XXXX" (2)': *filler
          "WrittenProof.next_jobs: 0 → 1": Either trial will do.
          "WrittenProof._parts: without strict=True": &parts There are as many ends as starts.
          "WrittenProof._parts: True → False": *parts
          'WrittenProof._debts_of: == "then" → != "then"': The groups are the same.
          "WrittenProof._debts_of: without strict=True": &bound The binder refuses a scenario that ends in an action.
          "WrittenProof._debts_of: True → False": *bound
          "WrittenProof._debts_of: -1 → +1": &unused It is used only where a check can be concealed.
          "WrittenProof._debts_of: 1 → 2 (2)": *unused
  receipts:
    tests: [tests/sensors/test_receipts.py, tests/sensors/test_ledger.py]
    modules:
      sensors/support/receipts.py:
        wording: [went, remedy]
        equivalent:
          "Receipts.prune: always one.incidental": A doubt is filed where it already is.
          "Receipts.prune: without missing_ok=True": &listed The file was listed under the same lock.
          "Receipts.prune: True → False": *listed
          "Receipts._locked: always not to_read": A reader gets here only once the folder has been made.
          "Receipts._locked: never to_read": The same lock is had, unless the store cannot be written to.
          "_write: always said": What is left out is read as its default.
          "_write: without file.close()": Python closes it when the error has been handled.
          '_read: "" → "XXXX"': Neither is the digest of any key.
      sensors/support/writes.py:
        equivalent:
          "Writes.__init__: 16 → 17": A longer salt.
          "Writes.admit: b'' → b'XXXX'": &same Every key gets the same filler.
          "Writes.over_socket: '' → 'XXXX'": *same
  policy:
    tests:
      - tests/core/governance/test_policy.py
      - tests/core/governance/test_requests.py
      - tests/flows/test_governing.py
      - tests/flows/test_passage.py
      - tests/flows/test_plans.py
    modules:
      core/governance/policy.py:
      core/governance/actions.py:
        equivalent:
          "action_of: never ()": It is empty as it is.
      core/governance/requests.py:
        wording: [why]
        equivalent:
          'Requests.add: "lock" → "XXlockXX"': Any name will do.
          "Requests.using: 1 → 2": &wait A longer wait for the same answer.
          "_is_locked: 0.1 → 1.1": *wait
          'Requests.using: "running" → "XXrunningXX"': Every other state is refused as used.
          "_write_once: without indent=1": &layout Only the file's layout.
          "_write_once: 1 → 2": *layout
      flows/governing/__init__.py:
      flows/governing/grants.py:
      flows/governing/masking.py:
        equivalent:
          'secrets_of: "" → "XXXX"': &short It is too short to count as a secret.
          'secrets_of: "" → "XXXX" (2)': *short
          'secrets_of: "" → "XXXX" (5)': *short
          'secrets_of: "" → "XXXX" (6)': *short
          'secrets_of: "" → "XXXX" (7)': *short
          'secrets_of: never ""': It is empty as it is.
      flows/governing/passage.py:
      flows/governing/planning.py:
        equivalent:
          "make_plan: always config": &standalone No action that does without a configuration is live, or resets.
          "make_plan: always config (2)": *standalone
          "make_plan: always config (4)": *standalone
          "make_plan: always config (5)": *standalone
          '_content: b"\0" → b"XX\0XX"': &hash Another hash of the same content.
          "_content: 32 → 33": *hash
          "_files: always os.path.isfile(path)": *hash
  gate:
    tests: [tests/tasks/report/gate, tests/tasks/engine/test_footing.py]
    modules:
      core/gate.py:
        wording: [note]
      tasks/engine/footing.py:
        equivalent:
          "changed_since: always footing.commit": Git knows no commit without a name, and names no file either.
      tasks/report/gate/__init__.py:
        wording: [where]
      tasks/report/gate/recount.py:
      tasks/report/gate/soundness.py:
        wording: [_about_evidence]
        equivalent:
          "Soundness._later_attempt: > self.recount.run.id → >= self.recount.run.id": &ids An audit and a run have different ids.
          "Soundness._later_attempt: < name → <= name": *ids
          'Soundness._later_attempt: < f"{ended}~" → <= f"{ended}~"': No id holds a tilde.
      tasks/report/gate/thresholds.py:
        wording: [besides, "besides, rest", allowed, failures.message]
  oracles:
    browser: true
    tests: [tests/sensors/test_oracles.py]
    only: the_http_oracle or the_sql_oracle
    modules:
      sensors/support/oracles.py:
        wording: [asked, _without, scene.note]
        equivalent:
          '_readable: always "\\" in run': A run without an escape is read as it already stands.
          '_readable: "\n" → "XX\nXX"': Any separator will do.
          "finds: < deadline → <= deadline": It differs for one tick of the clock.
  pages:
    browser: true
    tests: [tests/sensors/test_observations.py]
    modules:
      sensors/support/views.py:
        wording: [self.tab.browsing.note, quoted, _refusal, Lost]
        equivalent:
          "soon: > deadline → >= deadline": It differs for one tick of the clock.
          "soon: without tab.page.wait_for_timeout(100)": &pace Only the pace of the looks differs.
          "soon: 100 → 101": *pace
          "View.reveals: >= 400 → > 400": &patience Only the patience with a refusal differs.
          "View.reveals: 400 → 401 (2)": *patience
          "View.reveals: never refused": *patience
          "View.refuses: without require_answer(self.tab)": "`report` asks the same of a refusal."
          "View.is_screen: without require_answer(self.tab)": "`refuses` asks the same."
          'View.is_screen: "" → "XXXX"': &unsaid It is the text for the other outcome.
          'View.objects: " " → "XX XX"': &separator Any separator will do.
          'View.objects: " " → "XX XX" (2)': *separator
          'View._new_notices: " " → "XX XX"': *separator
      sensors/support/listing.py:
        wording: [self.tab.browsing.note, quoted]
        equivalent:
          "Listing.texts: always (self._turned or self._clicked)": A list of one page is only read once more.
          "Listing._press: always pressed": &rest The page is at rest already.
          "Listing._scroll: always self.rows.evaluate_all(_SCROLL)": *rest
          'Listing._rewind: always self._press("previous_button")': A button that is not there is only sought again.
          'Listing.shows: "" → "XXXX"': *unsaid
          'Listing.shows: "" → "XXXX" (2)': *unsaid
          'Listing.shows: "" → "XXXX" (3)': *unsaid
          'Listing.lacks: "" → "XXXX"': *unsaid
          'Listing.lacks: "" → "XXXX" (2)': *unsaid
          'Listing._require_rows: " " → "XX XX"': *separator
          'Listing.padding: never ""': It is false already.
