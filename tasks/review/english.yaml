# The words that give a sentence its structure. Nouns are not listed: only the application knows them.

# Verbs that are interchangeable in the frames of grammar.yaml. A verb may be in several classes, and its first word
# takes the endings. A verb in no class is of the class `other`.
verbs:
  create: [add, create, make, register, write, post, define, set up, insert, compose, author, jot down, note down,
           write down]
  # To report a bug is to create one, and to report a comment is not. The frames say for which objects these create.
  originate: [file, raise, log, submit, enter, record, report, start, place, book, schedule]
  update: [change, edit, update, modify, correct, alter, amend, revise, adjust, rewrite, reword, fix, make changes to,
           make a change to]
  rename: [rename, retitle]
  set: [set, reset, choose, assign, specify]
  adjust: [raise, lower, increase, decrease, switch, reduce, extend, shorten, postpone]
  delete: [delete, remove, erase, destroy, get rid of, throw away]
  view: [see, view, read, open, access, browse, visit, look at, reach, get to, get into, go to, navigate to, inspect,
         consult, browse to, look through, pull up, bring up, call up, have access to, get access to,
         gain access to, regain access to, keep access to, retain access to]
  open: [open]
  reopen: [reopen, redisplay, reload]
  show: [show, display, list, give, return, present, include, contain, reflect, yield, produce, bring up, render,
         reveal, indicate, name, result in, lead to, trigger, cause, raise, bring back, carry]
  list: [list]
  hide: [hide, conceal, exclude, omit, leave out, filter out]
  appear: [appear, show up, turn up, come up, show, reappear, come back]
  vanish: [disappear, vanish, leave, drop out, drop off, go away]
  receive: [get, receive, get back]
  be: [be, stay, remain, become]
  stay: [stay, remain]
  have: [have, contain, carry, include]
  exist: [exist]
  require: [require, need, demand, insist on, enforce]
  search: [search, search for, search through, search in, search among, look for, look up, find, locate, query]
  find: [find]
  filter: [filter, narrow, narrow down, restrict, limit]
  sort: [sort, order, arrange]
  choose: [choose, select, pick, apply, open, click, click on, use, switch to, go to, activate, press]
  select: [select, tick, pick, choose, check]
  enter: [enter, type, type in, give, provide, use, submit, supply, specify, fill in, input, key in, paste]
  fill: [fill in, fill out, complete, submit]
  accept: [accept, allow, permit, take]
  allow: [allow, permit, enable, let, authorize, authorise]
  prevent: [prevent, stop, block, keep, prohibit, forbid, bar, disallow, restrict]
  reject: [reject, refuse, deny, block, decline, turn down, turn away, disallow, forbid, prohibit, prevent, ignore]
  fail: [fail]
  succeed: [succeed, work, go through]
  ensure: [ensure, make sure, guarantee, enforce, check, verify, validate, require]
  sign_in: [log in, sign in, login, log on, sign on, signin, log-in, sign-in, authenticate, log back in, sign back in,
            get in]
  sign_into: [log into, sign into, log onto]
  sign_out: [log out, sign out, logout, log off, sign off, signout, log-out, sign-out]
  grant: [add, invite, put, place, admit]
  give: [give, grant, offer, provide]
  revoke: [revoke, withdraw, remove, take away, end, cut off]
  expel: [remove, take, drop, delete, kick, expel]
  share: [share]
  arrive: [arrive, land, end up, be]
  send: [take, redirect, send, bring, return, direct, forward, lead, route]
  leave: [leave]
  keep: [keep, leave, retain, preserve, remember, maintain]
  survive: [survive, persist, outlast]
  ask: [ask, prompt, request, require]
  reload: [reload, refresh, reopen]
  load: [open, load, start, launch, visit]
  press: [press, hit]
  click: [click, click on, press, hit, tap, tap on, use, choose, select]
  copy: [copy, duplicate, clone]
  cancel: [cancel, abandon, abort, decline, back out of, give up]
  save: [save, store, submit, persist]
  mark: [mark, make, set, flag, turn, switch, toggle]
  clear: [empty, clear, reset, erase, delete, remove, blank, wipe, clear out]
  discard: [discard, cancel, drop, abandon, abort, revert, throw away]
  replace: [replace]
  come_back: [return, go back, come back, move back]
  manage: [manage, maintain, administer, look after]
  mistype: [mistype, misspell]
  regard: [count, show, appear]
  restore: [restore, bring back, revert to]
  move: [move, go, sink, drop, send, put, place]
  strike: [strike through, cross out, strike out, cross through]
  switch: [switch, return, change, go, jump, revert]
  say: [say, state, explain, report, indicate, read]
  tell: [tell, inform, warn]
  record: [record, log, tell, note, capture, track, identify, say, state]
  count: [count, tell, report, state, give]
  lose: [lose]
  end: [end, terminate, close, invalidate, destroy]
  limit: [limit, restrict, cap, reserve, confine]
  exceed: [exceed, go over, go beyond]
  trim: [trim, strip, remove, cut off, strip off, trim off, drop, discard]
  focus: [focus, autofocus]
  confirm: [confirm]
  respond: [comment on, reply to, comment, reply]
  double_click: [double-click, double-click on]
  download: [export, download]
  upload: [upload, attach]
  assign: [assign, reassign, allocate, hand over, delegate]
  state: [complete, finish, close, reopen, resolve, archive, unarchive, publish, unpublish, activate, deactivate,
          reactivate, enable, disable, lock, unlock, star, unstar, pin, unpin, approve, tick, untick, check, uncheck,
          follow, unfollow, watch, unwatch, hide, unhide, tick off, check off, cross off, suspend, block, unblock, re-enable,
          favorite, favourite, bookmark, flag, unflag, cancel, reject]
  greet: [greet, welcome]
  begin: [start, begin, start out]
  default: [default to]
  use: [use, reuse, share, give, register]
  answer: [answer, meet, respond, reply, come back]
  come: [come, be, stand]
  join: [join, enter]
irregular:
  meet: [met]
  begin: [began, begun]
  be: [is, are, am, was, were, been, being]
  have: [has, had]
  go: [goes, went, gone]
  make: [made]
  write: [wrote, written]
  rewrite: [rewritten]
  see: [saw, seen]
  show: [shown]
  give: [gave, given]
  find: [found]
  choose: [chose, chosen]
  leave: [left]
  keep: [kept]
  say: [said]
  lose: [lost]
  hide: [hid, hidden]
  strike: [struck]
  take: [took, taken]
  send: [sent]
  bring: [brought]
  tell: [told]
  lead: [led]
  get: [got]
  throw: [thrown]
  forbid: [forbidden]
  withdraw: [withdrawn]
# Of verbs in no class, which may name a state.
other_participles: [paid, sent, sold, lent, won, held, frozen]
own_participle: [set, reset, put, read, hit, cut, input]
# These may also stand after the object: "tick it off".
particles: [in, out, up, "off", through, down, away, over]
# Adjectives that work as a verb's passive: what is visible is shown.
passives:
  show: [visible, present]
  hide: [invisible, gone, absent, missing]
  view: [viewable, readable]
  update: [editable]
  delete: [deletable]
  search: [searchable]
  sort: [sortable]
  filter: [filterable]
# Nouns that name an act: "after login", "a search by title".
acts:
  sign_in: [login, log-in, sign-in, login attempt, sign-in attempt, successful login, successful sign-in]
  sign_out: [logout, log-out, sign-out]
  create: [creation of, creation, addition of]
  delete: [deletion of, deletion, removal of]
  search: [search, search for]
  reload: [reload, refresh, page reload, page refresh, browser refresh, browser reload]
  load: [page load, load, startup, start-up, launch]

# What may stand between a subject and its verb, by what it does to the clause.
auxiliaries:
  can: [can, may, could, able to, allowed to, permitted to, authorized to, authorised to, entitled to, free to,
        permission to, the permission to, the right to, the rights to, rights to, the ability to, the option to,
        an option to, a way to, the possibility to, the means to, the capability to, the privilege to, capable of,
        gain the right to, gains the right to, gain the ability to, gains the ability to, gain permission to,
        gains permission to]
  cannot: [cannot, unable to, forbidden to, forbidden from, prohibited from, prevented from, barred from, blocked from,
           restricted from, no permission to, no right to, no rights to, no way to, no way of, no option to,
           no means to, no means of, lack permission to, lacks permission to, lack the permission to,
           lacks the permission to, lose the ability to, loses the ability to, lose the right to, loses the right to,
           denied permission to, is not to, are not to]
  not: [not, never, no longer, stop, stops, cease to, ceases to]
  must: [shall, must, should, will, ought to, has to, have to, need to, needs to, is to, are to, required to,
         expected to, supposed to]
  be: [be, is, are, am, was, were, been, being, get, gets, become, becomes, stay, stays, remain, remains]
  only: [only]
  # Every check is made right after its action, with nobody's help, and must succeed.
  try: [try to, tries to, attempt to, attempts to, trying to, attempting to]
  idle: [do, does, did, has, have, had, having, continue to, continues to, then, also, still, already, now, always, successfully, subsequently, simply, first,
         just, correctly, properly, afterwards, thereafter, later, again, likewise, instead, currently, initially, both,
         additionally, actually, indeed, permanently, directly]
  manner: [immediately, instantly, promptly, automatically]

# A noun phrase cannot hold one of these, so no negation or condition can hide in it.
function_words: [a, an, the, and, or, but, nor, neither, either, not, "no", never, only, unless, except, if, when,
                 whenever, while, after, before, until, once, then, so, that, which, who, whom, whose, where, how, what, whether,
                 because, of, in, "on", at, to, from, by, for, with, without, under, into, onto, as, than, is, are, am, was,
                 were, be, been, being, has, have, had, can, cannot, could, may, might, must, shall, should, will, would, need,
                 does, do, did, it, its, them, their, they, I, me, my, we, us, he, she, again, also, still, all, every,
                 each, both, more, less, there, within, per, via, using, among, between, through, across, during, upon,
                 over, about, against, instead, rather, this, these, those, nothing, always, already, just, merely, having, untouched, unchanged,
                 immediately, instantly, automatically, successfully, permanently, afterwards, later, anymore, too, even,
                 easily, quickly, directly, correctly, properly, alone, here, now, back, out, "off", up, several, multiple,
                 some, most, along, away, together, twice, anonymously, otherwise, alphabetically]

# What may stand between clauses, and how it ties the clause after it to the one before.
joints:
  ', so that': then
  'so that': then
  ', so': then
  'so': then
  ', after which': then
  ', at which point': then
  ', whereupon': then
  ', but': but
  'but': but
  ', yet': but
  ', though': but
  ', although': but
  ', then': same
  'then': same
  ', and then': same
  'and then': same
  ', and': same
  'and': same
  'as well as': same
  ', as well as': same
  ', or': or
  'or': or
  ', nor': or
  'nor': or
  'while': contrast
  ', while': contrast
  'whereas': contrast
  ', whereas': contrast
  ', which': result
  'to': purpose
  'in order to': purpose
  'until': until
  ', until': until
  'when': trailing
  'whenever': trailing
  'if': trailing
  'after': trailing
  'once': trailing
  'as soon as': trailing
  'as long as': trailing
  'upon': trailing
  'on': trailing
  'following': trailing
  ', even after': trailing
  'even after': trailing
  ',': comma
  ';': new
  ':': new
  '.': new
leads: {when: when, whenever: when, after: when, once: when, if: when, as soon as: when, upon: when, "on": when,
        following: when, each time: when, every time: when, in case: when, in the event that: when, should: when,
        by: when, while: given, as long as: given, given: given, given that: given, where: given, provided that: given,
        assuming: given, with: given}
