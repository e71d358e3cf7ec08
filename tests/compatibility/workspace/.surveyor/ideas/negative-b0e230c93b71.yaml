# A test idea. Once you edit this file, Surveyor leaves it as it is.
# status: proposed, accepted, rejected or done. Reject an idea instead of deleting it, or it will come back.
version: 1
type: negative
title: 'Leave the name of a project empty: expect a refusal, and nothing saved'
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
