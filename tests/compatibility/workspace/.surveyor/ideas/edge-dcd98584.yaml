# A test idea. Once you edit this file, Surveyor leaves it as it is.
# status: proposed, accepted, rejected or done. Reject an idea instead of deleting it, or it will come back.
version: 1
type: edge
title: 'Try by hand: The owner can create a project, and the <b>whole</b> team is told by "pigeon".'
status: proposed
requirements:
- B-7
origins:
- kind: charter
  name: projects
  because: The session did not see anything about “b”, “whole”, “team”, “told”, “pigeon”.
wordings:
  B-7: The owner can create a project, and the <b>whole</b> team is told by "pigeon".
notes: ''
