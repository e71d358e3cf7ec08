# What each access variant demands, and each scene that several share. {a} is "a project", and {name} is "project".
titles:
  grant: Sharing {a} lets nobody else in, and opens no other.
  before-grant: Before the grant, a future member cannot see {a}.
  outsider: An outsider cannot see {a} that is shared with somebody else.
  other-record: A member of one {name} cannot see another by its address.
  after-revocation: After the revocation, a former member cannot see {a}.
  outsider-writes: An outsider cannot change {a}.
  reader-writes: A reader cannot change {a}.
  other-tenant: An actor of another tenant cannot see {a}.
  by-visitor: An anonymous visitor cannot call {name}.
  by-outsider: An outsider cannot call {name} on somebody else's record.
  role: What “{name}” allows, an account can do only while it has it.
  before-role: Before it is given “{name}”, an account cannot do what that allows.
  after-role: After it has lost “{name}”, an account cannot do what that allowed.

# Roles that may look at what is shared with them, and not change it.
readers: [reader, viewer, read only, readonly, read only user, read only member, observer, spectator]
# Levels of access, as printed beside a member. "View" is in neither list, since it may be a link.
reading_levels: [read, viewer]
writing_levels: [write, edit, editor, admin, administrator]
# What the state is called in which only members may see a record.
private: [private, restricted, members only, invite only]
# Declared actions by which somebody who was invited comes in.
joining: [join, accept]
