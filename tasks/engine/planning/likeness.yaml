# What an author may plausibly mean where the application has nothing of exactly that name. A test that rests on one
# of these can verify a requirement, and can never fail it.

records:
  - [todo, to do, task, todo item, to do item]
  - [issue, ticket, bug]
  - [post, article, blog post, story]
  - [comment, note, reply]
  - [customer, client]
  - [product, article, product item]
  - [tag, label]
  - [event, appointment, calendar event]
  - [bookmark, link]
  - [file, attachment, document]
  - [image, picture, photo]
  - [organization, organisation]
  - [page, wiki page, web page]
# What any record may be called where there is only one kind.
any_record: [item, entry, record, list item]
# "A news item" is news.
record_endings: [item, record, entry, account, article]
# "Phone" is "Phone number", and "due date" is "Due".
field_endings: [date, number, address, text, field, value, name, "on"]
fields:
  - [color, colour]
  - [phone, telephone]
  - [quantity, stock, amount]
  - [due, deadline]
  - [assignee, assigned to, owner]
  - [comment, message, note, notes, text, content, body]
states:
  enable: activate
  disable: deactivate
  activate: enable
  deactivate: disable
  suspend: deactivate
  resolve: close
  close: resolve
  finish: close
  complete: close
# "The store manager" is the manager.
role_prefixes: [store, shop, project, team, site, system, content, support]
everybody: [anyone, anybody, everyone, everybody, the public, people]
any_user: [staff, staff member, member of staff, employee, team member, colleague, account holder, ordinary user, regular user,
           normal user]
places: [report, tab, form, list, board, overview, feed, site, menu, area, pages, section, log]
