# A test idea. Once you edit this file, Surveyor leaves it as it is.
# status: proposed, accepted, rejected or done. Reject an idea instead of deleting it, or it will come back.
version: 1
type: edge
title: 'Try by hand: The owner can add an invoice.'
status: proposed
requirements:
- B-8
origins:
- kind: charter
  name: projects
  because: The session did not see olivia adding a record.
wordings:
  B-8: The owner can add an invoice.
notes: ''
