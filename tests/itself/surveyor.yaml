# Surveyor on Surveyor. tests/test_itself.py verifies a copy of this folder; so can you, with the two variables set to
# any secrets of 20 characters.
version: 1
requirements: [requirements.md]
target:
  url: http://127.0.0.1:4410/console/
  allow_writes: [http://127.0.0.1:4410]
  start: sh serve 4410
  # The two buttons would test the shop. No requirement speaks of the pages.
  avoid: [run, verify, findings, map, diagrams, evidence, tests, lessons, approvals]
  command: [surveyor, --version]
actors:
  lea: {role: lead, username: lea, password_env: LEAD_TOKEN}
  rex: {role: reader, username: rex, password_env: READER_TOKEN}
ingest:
  exclude: [shop/]
receipts: {ephemeral: true}  # The console's project is a copy, and goes with the job.
