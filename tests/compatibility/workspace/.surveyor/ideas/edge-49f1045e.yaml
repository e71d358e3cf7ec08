# A test idea. Once you edit this file, Surveyor leaves it as it is.
# status: proposed, accepted, rejected or done. Reject an idea instead of deleting it, or it will come back.
version: 1
type: edge
title: 'Try by hand: The system shall reject a project that has no name.'
status: proposed
requirements:
- B-6
origins:
- kind: charter
  name: projects
  because: The session did not see somebody adding a project and the input being rejected.
wordings:
  B-6: The system shall reject a project that has no name.
notes: ''
