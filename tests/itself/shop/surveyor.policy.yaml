version: 1
roles:
  lead: {may: [safe-write]}
  reader: {may: []}
users: {"*": lead}
tokens:
  lea: {role: lead, env: LEAD_TOKEN}
  rex: {role: reader, env: READER_TOKEN}
