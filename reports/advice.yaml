# For each basis short of `verified`: what it means for the team, what to do, and the command for it.
# An entry for a basis and a change comes before the one for the basis alone.
fault:
  title: The application does not do what is required
  advice: >-
    Look at the red step, its screenshot and its trace. Mend the application, or the requirement if that is what is
    wrong. The test stays in the suite and says when it holds.
  command: surveyor verify --only {id}
partial:
  title: Surveyor could not account for every word
  advice: >-
    Reword it as who can do what to which record, and what is then seen. Give each behaviour a requirement of its own,
    and move reasons out of the sentence. `surveyor review` shows at once whether it can be read.
    Or write the steps yourself in `e2e/features`, or configure a model to propose them.
  command: surveyor review
no_path:
  title: No way to do this was found in the application
  advice: >-
    If the feature exists, use the words that the application shows, or list the two as synonyms in a glossary. If the
    application has changed, explore it again. If it doesn't exist, the requirement is not met.
    Or write the steps yourself in `e2e/features`, or configure a model to propose them.
  command: surveyor verify --rediscover
no_writes:
  title: Checking this takes sample records
  advice: Name the application's origin under `target.allow_writes` in surveyor.yaml, on a system where test data is welcome.
  command: surveyor verify
no_actor:
  title: An actor is missing
  advice: Add an actor with that role under `actors` in surveyor.yaml. A refusal also needs somebody who is permitted.
  command: surveyor verify
blocked:
  title: The test could not get as far as its check
  advice: >-
    See which step stopped it. Mend that in the application, your step in `e2e/features` or the locator in
    `e2e/pages`, or explore again if the
    pages have changed.
  command: surveyor verify --rediscover
blocked implementation: &heal
  title: The test has lost its way
  advice: >-
    Have it healed: that finds the control or the way again, and proposes only repairs with which the unchanged test
    passes and can still fail. A step that you wrote in `e2e/features` is yours to mend.
  command: surveyor heal
blocked undetermined:
  <<: *heal
  title: The test could not get as far as its check
blocked environment:
  title: The application could not be reached, or kept the test out
  advice: Nothing is known about the requirement. See to the deployment, and run the test again.
  command: surveyor doctor
blocked defect:
  title: A defect stopped the test before its check
  advice: See which step stopped it, and mend that in the application.
  command: surveyor run --only {id}
blocked intent:
  title: The application was changed on purpose
  advice: Reword the requirement to say what is wanted now, or remove it.
  command: surveyor verify --only {id}
flaky:
  title: The test passes and fails with nothing changed
  advice: >-
    Look at the step that went wrong, and at its trace. A page that draws late needs `target.ready`. A write that is
    lost now and then is a defect.
  command: surveyor run --only {id}
unproved:
  title: The test has not been seen to fail
  advice: >-
    A passing test counts only after sabotage has turned it red. Verify again to prove it; if it stays green, state an
    outcome that can be seen to differ.
  command: surveyor verify --only {id}
stale:
  title: The test was written for an earlier wording, or for other steps
  advice: Verify again, to write and prove a test for the sentence as it stands.
  command: surveyor verify --only {id}
unbound:
  title: A written step could not be understood
  advice: Mend the step at the line that is named. docs/steps.md lists the phrasings.
  command: surveyor verify --only {id}
proposed:
  title: Proposed steps wait for approval
  advice: Read the scenario. If its checks cover all that the requirement says, remove its `@proposed` tag.
  command: surveyor verify --only {id}
manual:
  title: This is tested by hand
  advice: Surveyor has no evidence for it. Remove the `@manual` tag to have it automated.
  command: surveyor verify --only {id}
retired:
  title: Its test was retired
  advice: Surveyor has no evidence for it. Bring the test back, or remove the requirement, or waive it at the gate.
  command: surveyor retire {id} --undo
not_run:
  title: No test has run for this
  advice: Verify it, to write, prove and run its test.
  command: surveyor verify --only {id}
in_doubt:
  title: A write got no answer
  advice: >-
    It was not sent again. Check that the application is well, settle the write's receipt, then verify again.
  command: surveyor receipts --check
no_evidence:
  title: Nothing was seen that shows it to work
  advice: >-
    Give it something to show: a command that prints, a step that expects, a read that succeeds. If a command is meant
    to print nothing, declare that with `silent: true`.
  command: surveyor run --only {id}
