# The parts of the map, by their place in an entity, with the calls that go through them (see tasks/automate/calls/).

single:
  create: [create, cancel_create, has_focus, field_is_empty, offers]
  delete: [delete, cancel_delete, ask_to_delete]
  history: [history_tells]
  sharing.grant: [grant]
  sharing.revoke: [revoke]
  listing.search: [search, search_for]
  listing.counter: [counter_reads]
  listing.selection: [select, use_selection]

# A call's `index` says which. Where no call is listed, an argument of any call names the one: `form`, `key`, `filter`.
several:
  edits: []
  switches: []
  commands: [command]
  pages: [find_subpage]
  listing.filters: []
  listing.bulk: [bulk]
  listing.exports: [export]
  listing.sorts: [sort]

door:
  sign_in: [signed_in, signed_in_alone, account_signed_in, sign_in, is_signed_in, is_signed_out, send_held]
  sign_out: [sign_out]
