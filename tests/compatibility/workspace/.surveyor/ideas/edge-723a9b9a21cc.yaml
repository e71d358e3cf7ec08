# A test idea. Once you edit this file, Surveyor leaves it as it is.
# status: proposed, accepted, rejected or done. Reject an idea instead of deleting it, or it will come back.
version: 1
type: edge
title: 'Enter only spaces as the name of a project: find out whether that counts as empty'
status: proposed
requirements:
- B-6
origins:
- kind: requirement
  name: B-6
  because: The system shall reject a project that has no name
wordings:
  B-6: The system shall reject a project that has no name.
notes: ''
