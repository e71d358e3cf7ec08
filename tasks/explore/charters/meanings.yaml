# How criteria, risks and requirements speak of what is done. Words are compared without their endings.
actions:
  sign_in: {doing: signing in, do: sign in, words: [log in, login, sign in, signin, log on]}
  sign_out: {doing: signing out, do: sign out, words: [log out, logout, sign out, signout, log off]}
  create: {doing: "adding {a}", do: "add {a}", words: [add, create, compose, write, register, submit, post]}
  update: {doing: "changing {a}", do: "change {a}", words: [edit, change, rename, modify, update]}
  delete: {doing: "deleting {a}", do: "delete {a}", words: [delete, remove, destroy, erase]}
  search: {doing: "searching the {many}", do: "search the {many}", words: [search, find, look up]}
  filter: {doing: "filtering the {many}", do: "filter the {many}", words: [filter]}
  switch:
    doing: "changing the state of {a}"
    do: "change the state of {a}"
    words: [tick, untick, toggle, mark, complete, close, reopen, archive, publish, star, pin, approve, activate, deactivate]
  share: {doing: "sharing {a}", do: "share {a}", words: [share, invite, grant, revoke]}
  form: {doing: "opening a form about {a}", do: "open a form about {a}", words: []}
  view:
    doing: "opening the {many}"
    do: "open the {many}"
    words: [see, seen, view, read, open, show, shown, list, appear, display, load, visit, access, arrive, browse, get]

# What the claims of a requirement that was read in full ask for. Other kinds add nothing.
claims:
  sign_in: [sign_in, wrong_password, refuse_sign_in]
  sign_out: [sign_out]
  create: [create, create_flawed, rejects, trims]
  update: [update, assign, abandon_edit]
  delete: [delete, clears]
  search: [search]
  filter: [choose_filter, filter_by]
  switch: [set_state, set_all]
  share: [grant, revoke]
  view: [view, listed, listed_under, unlisted, lands, page_opens, counts, hidden, hidden_from, loses_access]
objected_claims: [rejects, create_flawed, wrong_password, refuse_sign_in]
denied_claims: [hidden_from, loses_access]

negations: [not, cannot, t, never, forbidden, denied, deny]
rejections: [reject, refuse]
passive: [be, is, are, was, were]
# These say nothing that a session could show.
filler: [a, an, the, its, their, his, her, my, any, some, one, it, them, they, that, this, these, those, there, i, we, who,
         which, whose, and, or, but, so, as, at, by, for, from, in, into, of, "on", to, with, when, whenever, if, then,
         after, once, be, is, are, was, were, been, has, have, do, does, can, may, must, shall, should, will, able, want,
         system, application, app, page, screen, form, new, existing, own, valid, give, giving, enter, s, too,
         someone, somebody, return, answer, respond, work, successfully, correctly]
# One word stands for the others.
alike:
  - [required, "no", without, empty, blank, missing]
  - [incorrect, wrong, invalid]

error_pages: '^(\d{3}\W*)?(internal server error|server error|application error|something went wrong|whoops|oops|traceback|unhandled exception|service unavailable)\b'
missing_pages: '^(404\b|(page )?not found\W*$)'

# Suggested risks, the worst first.
risks:
  denied: "Somebody who may not is able to {do} ({ids})"
  delete: "Deleting {a} takes too much with it, or too little"
  objected: "Bad input is accepted when {doing} ({ids})"
  update: "Changing {a} loses what was entered"
  create: "Adding {a} seems to work, and nothing is kept"
