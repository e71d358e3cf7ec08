# Findings that were accepted or dismissed, and tests that were retired. Commit this file.
# Delete an entry to take it back. Comments are not kept.
version: 1
findings:
  B-3:
    decision: accepted
    reason: Revocation is broken
    by: root
    symptom: 911a68e55b59
  F-e5a2be:
    decision: dismissed
    reason: The disk was full
    by: root
    symptom: e8c3097de02e
retired: {}
