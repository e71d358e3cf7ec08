# A test idea. Once you edit this file, Surveyor leaves it as it is.
# status: proposed, accepted, rejected or done. Reject an idea instead of deleting it, or it will come back.
version: 1
type: happy
title: Check that one can open the projects
status: proposed
requirements: []
origins:
- kind: charter
  name: projects
  because: olivia opening the projects (GET / → 200)
wordings: {}
notes: ''
