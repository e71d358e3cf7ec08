# A test idea. Once you edit this file, Surveyor leaves it as it is.
# status: proposed, accepted, rejected or done. Reject an idea instead of deleting it, or it will come back.
version: 1
type: edge
title: Try empty, very long and unusual values in Name, Description when adding a project
status: proposed
requirements:
- B-6
origins:
- kind: charter
  name: projects
  because: olivia adding a project (POST /projects/new → 303)
wordings:
  B-6: The system shall reject a project that has no name.
notes: ''
