# Answers to the review's questions, and findings that were waived. Commit this file.
# An entry may be edited, or deleted to take it back. Comments are not kept.
version: 1
findings:
  a8da0baf:
    requirement: B-1
    rule: missing-negative-case
    words: sign in
    question: What happens after a wrong password, and after many?
    answer: By e-mail, within a minute
    waived: ''
    wording: ''
