# The words that a skimmed sentence may have besides the application's names, under their symbols in shapes.yaml.
# All but the idle take any ending. A word that is not here, or not in the shape, leaves the sentence unread: so nothing may be idle
# that could narrow, count, time or condition what is said.

idle: [attempted, across the system, throughout the system, separately, run to, at any time, number of, a, an, the, that, this, these, those, which, who, whose, where, its, their, his, her, my, our, "'s", i, we, they, them,
       he, she, me, it, one, of, in, into, "on", at, to, for, with, by, as, among, under, within, inside, via, through, using,
       and, but, also, then, so, both, too, as well, as well as, together with, along with, alongside, there, here, now,
       is, are, am, was, were, be, been, being, has, have, had, do, does, did, get, gets, new, newly, existing, already,
       just, again, still, later, afterwards, after which, subsequently, successfully, correctly, properly, simply, always,
       at all, any more, anymore, for good, permanently, system, application, app, site, website, console, tool, tracker,
       platform, form, attempt, try, tries, tried, trying, produce, results in, leads to, become, person, attempt to, try to,
       when, whenever, if, after, once, upon, as soon as, following, given, instead, back, up, result in, lead to,
       cause, ensure that, make sure that, take, taken, come, put, it is, able]
# Idle only at the end of a name: "a customer record", "the Title field".
ending: [field, box, record, entry, item, value]
can: [offer, can, may, could, able to, allow, permit, let, enable, possible, have the option to, have permission to, have the right to,
      a way to, a way of, entitled to, authorized to, authorised to, free to, right to, permission to, capable of]
want: [want to, would like to, need to be able to, wish to, want]
must: [must, shall, should, will, have to, has to, need to, ought to, is to, are to]
out: [out]
not: [not, "no", nothing, never, no longer, nobody, no one, neither, nor, unable to, impossible, prevent, forbid, forbidden, prohibit, bar,
      keep out of, kept out of, lock out of, off limits, off-limits, out of reach, lose]
only: [only, reserve, restrict, limit, exclusively, solely, alone, nobody but, no one but, nobody except, no one except, up to the]
or: [or, either]
from: [from]
own: [own, themselves, myself]
any: [any]
every: [every, each, all, whole, entire, full]
another: [another, other, second, two, different, someone else, somebody else, several, more than one, others]
before: [before, first, beforehand, until, unless]

make: [add, create, creation, addition, make, made, register, write, wrote, written, set up, define, insert, compose, save, store,
       jot down, note down]
# To report a bug is to make one, and to report a comment is not.
originate: [post, file, raise, report, submit, enter, record, start, put, log, book, schedule, place, draft, capture]
save: [save, store, submit, send, sent, accept, keep, kept, go through, persist]
enter: [enter, type, give, gave, given, provide, supply, fill in, fill out, specify, choose, chose, chosen, pick, select, input,
        key in, paste, set, contain, hold, carry]
use: [use]
edit: [edit, change, update, modify, modification, correct, correction, amend, revise, alter, adjust, fix, rewrite, reword, editable,
       make changes]
adjust: [replace, lower, raise, increase, decrease, reduce, extend, shorten, overwrite]
rename: [rename, retitle]
delete: [delete, deletion, remove, removal, erase, destroy, discard, get rid of, throw away]
mark: [mark, set, move, switch, turn, flag, put, make, made, tick, check]
see: [see, saw, seen, view, read, open, access, browse, visit, look at, reach, inspect, consult, find, found, get to, get into,
      navigate to, go to, visible, viewable, readable, accessible, reachable, available, have access, has access]
show: [used in, join, show, shown, show up, display, appear, turn up, come up, list, visible, present, include, contain, carry, reflect, reveal,
       see, seen, find, found, bring up, return, give, come back, reappear, move, hold]
gone: [disappear, vanish, gone, drop out, drop off, leave, left out, leave out, hide, hidden, omit, exclude, remove, "off", out of,
       go away, absent, invisible]
keep: [keep, kept, save, store, persist, survive, remain, stay, retain, preserve, remember, last, still there]
reload: [reload, refresh, page reload, reopen, open again, opened again, next visit, browser]
search: [search, look up, look for, find, found, query, searchable, locate, search box, search field]
match: [match, matching, result, hit, relevant, contain, search result]
nothing: [nothing, no results, no match, does not find anything, does not match anything]
part: [word, keyword, part, fragment, term, text]
sort: [sort, order, arrange, sortable]
heading: [click, column, heading, header]
rising: [alphabetically, alphabetical, ascending, lowest to highest, low to high, a to z, cheapest first, lowest first]
narrow: [filter, narrow, narrow down, filterable]
confine: [limit, restrict]
tab: [filter, tab, view, section]
export: [export, download, exportable, downloadable]
file: [file, format, document, spreadsheet]
confirm: [warn, confirm, confirmation, are sure, whether they are sure, are you sure, if they are sure]
ask: [ask, prompt, request, require, dialog, question]

list: [list, listing, table, overview, index, catalogue, catalog, directory, main list, default list]
page: [page, screen, area, section, view, detail page, details page, panel]
old: [old, previous, former, original]
replacing: [replace, instead of, in place of, rather than]
otherwise: [otherwise, or else]
history: [history, change log, changelog, audit trail, revision history]
author: [author, who made, who changed, who edited, who did, who wrote, who added, who created, by whom, author 's name,
         name of the author, name of the person who]
note: [record, log, track, note, capture, keep, kept, tell, name, say]
default: [default, by default, start out, start off, start as, start with, start in, begin, initially, initial]

login: [sign the user in, log the user in, sign them in, log them in, log in, sign in, login, log on, sign on, log-in, sign-in, logon, authenticate, authentication, get in, let in, get into,
        log into, sign into, session, log back in, sign back in]
logout: [log out, sign out, logout, log off, sign off, log-out, sign-out]
anonymous: [anonymously, not logged in, not signed in, without logging in, without signing in, without a login, without an account,
            without being logged in, without being signed in, unauthenticated, signed-out, logged-out]
secret: [password, credentials, login details, sign-in details]
mail: [email, email address, e-mail address]
username: [username, user name, login name, login, account, account name]
right: [right, correct, valid, own]
wrong: [not the right, not the correct, wrong, incorrect, invalid, bad, mistyped, mistype, false, not correct, not right, not valid, do not match, does not match]
unknown: [unknown, non-existent, nonexistent, unregistered, does not exist, not registered, not known]
land: [land, arrive, end up, take, taken, redirect, send, sent, bring, brought, return, go, reach, stay, remain, keep, kept, start]
greet: [by name, greet, welcome, their name, their own name, their username, their user name, their login, their login name,
        who is logged in, who is signed in]
end: [end, terminate]

refuse: [refuse, refusal, reject, deny, denied, turn down, turn away, block, decline, fail, disallow, stop, ignore, keep out, kept out]
error: [error, error message, validation error, validation message, warning, message, complain, complaint, warn, explain why,
        told why, say why, say so, told so]
say: [say, said, tell, told, inform, explain, state, point out, indicate, answer, respond, read, remind]
need: [need, require, mandatory, compulsory, obligatory, must have, has to have, have to have, shall have, must include, insist on,
       must be given, must be entered, must be filled in, must be provided, has to be filled in, must be chosen, must be set]
without: [without]
absent: [empty, blank, missing, left empty, left blank, leave empty, leave blank, left out, leave out, omit, lack,
         not filled in, not given, not entered, not provided, with no, has no, have no]
leave: [leave, left]
unique: [different from every other, different from all other, different from that of every other, differ from one another, differ from each other, different from each other, unique, uniqueness, distinct]
single: [only one, exactly one]
same: [match that of another, match another, repeat, same, duplicate, identical, twice, share, already in use, already used, already taken, already exist, in use,
       already has, already have, already belong, already registered, more than once, a second time, already be in use, clash]
belong: [identify, belong, exist]
chars: [character, char, letter, characters long, length]
most: [at most, up to, no more than, not more than, no longer than, maximum, max, limited to, capped at, limit, restricted to]
least: [at least, minimum, min, no fewer than, no less than, no shorter than]
longer: [longer than, greater than, higher than, more than, over, exceed, beyond, above]
shorter: [shorter than, lower than, smaller than, fewer than, less than, below]
earlier: [earlier than, before, precede, prior to]
later: [later than, after]
valid: [valid, well-formed, well formed, proper, real, properly formatted, correctly formatted, look like]
invalid: [has no @, has no @ sign, without an @, without an @ sign, invalid, not valid, not a valid, malformed, badly formed, badly formatted, not well-formed, not a proper, not a real,
          not a number, non-numeric, not numeric, does not look like, wrongly formatted]
kind: [address, web address, email address, e-mail address, format, date, url]
numeric: [number, numeric, digit]
negative: [negative, below zero, less than zero, under zero]
repeat: [confirmation, repeat, repetition, two, twice, second]
differ: [differ, different, mismatch, do not match, does not match, must match, has to match, have to match, must be the same,
         must be identical, not the same, not identical]
