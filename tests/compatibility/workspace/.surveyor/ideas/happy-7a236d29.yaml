# A test idea. Once you edit this file, Surveyor leaves it as it is.
# status: proposed, accepted, rejected or done. Reject an idea instead of deleting it, or it will come back.
version: 1
type: happy
title: Check that one can add a project, and that it lasts
status: proposed
requirements:
- B-5
- B-7
origins:
- kind: charter
  name: projects
  because: olivia adding a project (POST /projects/new → 303)
wordings:
  B-5: The owner can create a project with a name, and it appears in the list of projects.
  B-7: The owner can create a project, and the <b>whole</b> team is told by "pigeon".
notes: ''
