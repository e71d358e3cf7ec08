# What a verb asks of an API: the methods, the likeliest first, and whether it is about one record or the collection.
deeds:
  - {verbs: [create, add], methods: [POST], on_one: false}
  - {verbs: [list], methods: [GET], on_one: false}
  - {verbs: [read, see, view, fetch, get], methods: [GET], on_one: true}
  - {verbs: [update, change, edit], methods: [PATCH, PUT], on_one: true}
  - {verbs: [delete, remove], methods: [DELETE], on_one: true}

# The field that carries a sample's marker, the likeliest first. A change spares the name, which may be in the address.
named_by: [name, title, subject, label, username, text, body, content, description]
described_by: [description, body, text, content, title, subject, label, name]

# The ends of paths at which an API says who is asking.
oneself: [me, user, whoami, self, profile, account]

# A value for each format. No address here leads anywhere.
formats:
  email: "{}@example.invalid"
  uri: "https://example.invalid/{}"
  url: "https://example.invalid/{}"
  date: "2040-01-31"
  date-time: "2040-01-31T12:00:00Z"
  uuid: 00000000-0000-4000-8000-000000000000
