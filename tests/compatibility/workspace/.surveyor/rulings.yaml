# What people have decided about red tests. Commit this file.
# Delete an entry to be asked again. Comments are not kept.
version: 1
rulings:
  Q-a86cf4:
    requirement: B-6
    case: semantic_change
    question: 'A way was found, and with it the unchanged check fails. At “the list has the project, and nothing new”:
      Expected: the list has the project, and nothing new. Seen: A row reads “…”.'
    answer: defect
    meaning: the application is wrong, and the requirement stands
    reason: A project needs a name
