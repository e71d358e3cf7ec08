version: 1
invariants:
  - id: INV-1
    title: Outsiders see nothing
    check: zara cannot see any project
