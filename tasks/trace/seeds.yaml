# How test ideas grow from a requirement.
#
# `ideas` holds the rules. Those called family.something are tried together, and one is left out if the requirement
# has no words for one of its {blanks}. A rule's name goes into the idea's id, so renaming one brings back the ideas
# that people rejected; its title may be reworded freely. "Expect" is for what the requirement settles, and "find out"
# for what it leaves open. `played` says when a planned scenario does this already: always, or if it makes that call.

ideas:
  wanted: {type: happy, title: "{said}", played: true}
  forbidden: {type: negative, title: "{said}", played: true}

  limit.at: {type: edge, title: "Try {good} for {what}: expect it to be accepted", played: {do: resize, length: good}}
  limit.past: {type: negative, title: "Try {bad} for {what}: expect a refusal", played: {do: spoil_length, length: bad}}
  limit.usual: {type: happy, title: "Try an everyday value for {what}: expect it to be accepted"}
  length.wide: {type: edge, title: "Try {good} with accents and emoji for {what}: expect them to be counted as characters, not bytes"}
  bound.at: {type: edge, title: "With data for exactly {good}, expect {what} to hold"}
  bound.past: {type: negative, title: "With data for {bad}, expect {what} to hold still"}
  period.ending: {type: edge, title: "Just inside {amount}, expect {expected}"}
  period.over: {type: negative, title: "Just outside {amount}, find out what happens instead"}
  threshold.met: {type: edge, title: "At {met}, expect {expected}"}
  threshold.unmet: {type: negative, title: "At {unmet}, the rule does not apply: find out whether it is enforced all the same"}
  deadline.loaded: {type: edge, title: "With the most data and users that are foreseen, expect {expected}"}
  deadline.missed: {type: negative, title: "Slow down what it depends on until {amount} have passed: find out what the user is told"}
  capacity.at: {type: edge, title: "Hold the load at {amount}: expect no error and no loss"}
  capacity.past: {type: negative, title: "Go well past {amount}: find out whether it fails cleanly, and recovers"}

  required.given: &given {type: happy, title: "Fill in {what}: expect it to be saved"}
  required.empty: &empty {type: negative, title: "Leave {what} empty: expect a refusal, and nothing saved", played: {do: spoil_value, value: ""}}
  required.spaces: {type: edge, title: "Enter only spaces as {what}: find out whether that counts as empty", played: {do: spoil_value, value: "   "}}
  required.erased: {type: negative, title: "Erase {what} while editing: expect a refusal, and the old value kept"}
  blank.given: *given
  blank.empty: *empty
  blank.spaces: {type: edge, title: "Enter only spaces as {what}: expect a refusal", played: {do: spoil_value, value: "   "}}
  unique.fresh: {type: happy, title: "Give {what} a value that is not in use: expect it to be saved"}
  unique.taken: {type: negative, title: "Give {what} a value that is in use: expect a refusal, and the first record unchanged", played: {do: spoil_copy}}
  unique.edited: {type: negative, title: "Edit {what} to a value that is in use: expect a refusal"}
  unique.case: {type: edge, title: "Repeat {what} in other capitals, or with a space after it: find out whether that counts as the same"}
  unique.race: {type: edge, title: "Submit one value for {what} from two windows at once: expect a single record"}
  format.sound: {type: happy, title: "Give {what} a well-formed value: expect it to be saved"}
  format.broken: {type: negative, title: "Give {what} a malformed value: expect a refusal", played: {do: spoil_format}}
  format.unusual: {type: edge, title: "Give {what} a rare but well-formed value: expect it to be accepted"}
  sign.positive: {type: happy, title: "Give {what} a positive value: expect it to be saved"}
  sign.negative: {type: negative, title: "Enter -1 as {what}: expect a refusal", played: {do: spoil_value, value: "-1"}}
  sign.zero: {type: edge, title: "Enter 0 as {what}: expect it to be accepted, since it is not negative"}
  repeated.alike: {type: happy, title: "Enter the same value both times: expect it to be accepted"}
  repeated.case: {type: edge, title: "Let the two entries differ only in one capital: expect a refusal"}
  optional.erased: {type: edge, title: "Fill in {what}, save, and erase it again: expect it to be empty"}
  trims.inner: {type: edge, title: "Put two spaces and a tab inside {what}: find out whether they are kept"}
  trims.only: {type: negative, title: "Enter only spaces as {what}: find out whether an empty value is saved"}
  wrong_password.right: {type: happy, title: "Enter the right password after a wrong one: expect to be signed in"}
  wrong_password.near: {type: edge, title: "Enter the right password in other capitals, or with a space after it: expect a refusal"}
  wrong_password.stranger: {type: negative, title: "Enter an unknown username: find out whether the answer differs from that for a wrong password"}
  counts.few: {type: edge, title: "With none, one and two, expect the right number and wording: “{said}”"}
  persists.elsewhere: {type: edge, title: "Look again in another window, and after signing in anew: “{said}”"}
  asks_confirmation.declined: {type: negative, title: "Decline the confirmation: expect nothing to change"}

  trouble.absent: {type: happy, title: "Take the way on which it is not so that {condition}: expect no sign of “{outcome}”"}
  trouble.again: {type: edge, title: "Bring about “{condition}” twice running, then put it right: expect “{outcome}” both times, and then a recovery"}
  state.outside: {type: negative, title: "Where it is not so that {condition}, find out whether “{outcome}” applies all the same"}
  state.ending: {type: edge, title: "End “{condition}” midway: find out when “{outcome}” stops applying"}
  exception.met: {type: edge, title: "Bring about “{condition}”: expect “{outcome}” not to apply"}
  order.cut: {type: negative, title: "Break off before {condition}: find out what is left of “{outcome}”"}
  either.alone: {type: edge, title: "With “{part}” alone, expect {expected}"}
  both.short: {type: edge, title: "Meet every condition except “{part}”: find out whether “{outcome}” applies all the same"}

  choices.each: {type: edge, title: "Try each of “{words}” in turn, and something that is none of them"}
  parts.each: {type: edge, title: "Check each of “{words}” by itself, also where one of them is empty or missing"}
  every.last: {type: edge, title: "Check “{words}” with none, with one, and with very many, down to the last and the newest"}
  listing.amounts: {type: edge, title: "Open the {words} with no entry, with one, and with more than fit on a page"}
  chosen.others: {type: negative, title: "Put a near twin beside the {words}: expect the twin to have no part in it"}
  theirs.foreign: {type: negative, title: "Reach for somebody else's {what} in place of “{words}”: find out whether it is refused"}
  solely.outside: {type: negative, title: "Offer something that lies just outside “{words}”: expect it to be left out or refused"}
  sequence.reversed: {type: negative, title: "Force the other order than “{words}”: expect it to be prevented"}
  lacking.kept: {type: edge, title: "Check that “{words}” still holds when something fails on the way"}
  calendar.turn: {type: edge, title: "Try “{words}” across midnight, at a month's end, and from another time zone"}
  money.rounding: {type: edge, title: "Try “{words}” with zero, a very large amount, and one that has to be rounded"}
  setting.changed: {type: edge, title: "Change “{words}” while work is under way: find out when the new value takes effect"}
  setting.absent: {type: negative, title: "Leave “{words}” unset, and then make it invalid: expect a default or a clear error"}
  live.behind: {type: edge, title: "Make many changes in quick succession, and drop the connection once: expect “{words}” to catch up"}
  distinct.race: {type: edge, title: "Ask for two at the same moment: expect “{words}” to hold for both"}
  quoted.exact: {type: edge, title: "Compare {quote} letter for letter, and see that it is gone once it no longer applies"}

  denied.direct: {type: negative, title: "As {actor}, try to {do} by the direct address, and by replaying a permitted user's request: expect a refusal"}
  denied.control: {type: happy, title: "As somebody who has the right, unlike {actor}, {do}: expect it to work"}
  denied.midway: {type: edge, title: "Begin to {do} with the right, become {actor} before finishing, and go on: expect a refusal"}
  only.other: {type: negative, title: "As {other}, try to {do}, also by the direct address: expect a refusal"}
  own.foreign: {type: negative, title: "As {actor}, try to {foreign}: find out whether it is refused"}
  granted.visitor: {type: negative, title: "Try to {do} as a visitor, rather than as {actor}: find out whether it is refused"}

  create.fields: {type: negative, title: "Try to {do}, leaving out each of “{fields}” in turn: find out which are required, and that a refusal saves nothing"}
  create.odd: {type: edge, title: "Put markup, quotes and non-Latin letters in “{fields}”: expect {thing} to show them as they were typed"}
  create.twice: {type: edge, title: "Ask to {do} twice in quick succession: find out whether that leaves one or two"}
  update.race: {type: edge, title: "Begin to {do} in two windows, and save both: find out whether the first change is lost unnoticed"}
  update.abandoned: {type: negative, title: "Begin to {do}, and leave without saving: expect nothing to change"}
  delete.dependents: {type: edge, title: "Try to {do} that other records refer to: find out what becomes of them"}
  delete.gone: {type: negative, title: "{do}, then open its old address and repeat the request: expect to be told that it is gone"}
  search.loose: {type: edge, title: "{do} with other capitals, part of a word, and % or quotes: find out what matches"}
  search.nothing: {type: negative, title: "{do} for something that is nowhere: expect no result, and no error"}
  filter.changed: {type: edge, title: "{do}, then change one so that it no longer fits: expect it to leave the view"}
  filter.nothing: {type: negative, title: "{do} so that nothing fits: expect an empty view, and no error"}
  sort.ties: {type: edge, title: "{do} with equal, empty and differently capitalised values, over several pages: expect one steady order"}
  view.amounts: {type: edge, title: "{do} with no data, and with more than fits on a page: expect nothing to be missing or broken"}
  export.awkward: {type: edge, title: "{do} with commas, line breaks, non-Latin letters and a leading = in the data: expect each value back as it was"}
  export.nothing: {type: edge, title: "{do} when there is no data: expect a sound, empty file or a message"}
  upload.sizes: {type: edge, title: "{do} with an empty file, a very large one, and a name in non-Latin letters: find out what is accepted"}
  upload.wrong: {type: negative, title: "{do} with a damaged file, or one of another type: expect a reason, and nothing half stored"}
  switch.back: {type: edge, title: "{do}, undo that, and do it again: expect the last state to hold after a reload"}
  share.again: {type: edge, title: "{do} a second time for the same person: expect no second entry"}
  revoke.open: {type: edge, title: "{do} while that person has it open: expect their next request to be refused"}
  send.undelivered: {type: negative, title: "Try to {do} while the receiver cannot be reached: find out whether it is retried, reported or lost"}
  send.once: {type: edge, title: "Set off “{do}” twice in quick succession: find out how many arrive"}
  store.restart: {type: edge, title: "{do}, then restart the application: expect it to be there still"}
  store.unwritable: {type: negative, title: "Try to {do} while the storage refuses writes: expect the failure to be reported"}
  validate.bad: {type: negative, title: "{do} with input that is wrong in one way at a time: expect each fault to be named"}
  assign.moved: {type: edge, title: "{do}, then once more to another: find out whether the first is released"}
  assign.gone: {type: negative, title: "Try to {do} where the other side has just been deleted: expect a refusal"}
  compute.known: {type: edge, title: "{do} from no data, from one value, and from data whose answer was worked out apart"}
  compute.gaps: {type: negative, title: "{do} from data with missing or invalid values: find out whether that is said or hidden"}
  cancel.late: {type: edge, title: "Try to {do} at the last moment, and when it is already over"}
  fetch.none: {type: edge, title: "Try to {do} when there is nothing to be had, and when it comes in several pages"}
  fetch.down: {type: negative, title: "Try to {do} while the source is down or answers with an error: expect the failure to be reported"}
  sign_in.deep: {type: edge, title: "Open an inner page first, and then {do}: find out where one arrives"}
  sign_in.empty: {type: negative, title: "Try to {do} with an empty password: expect a refusal"}
  sign_out.back: {type: edge, title: "{do}, then go back and reload, also in a second tab: expect no private page"}
  sign_out.replayed: {type: negative, title: "{do}, then send a request with the old session: expect a refusal"}

  # The last resort, for a type that nothing above gave.
  event.absent: {type: negative, title: "Come close to “{condition}” without meeting it: find out whether “{outcome}” applies all the same"}
  event.twice: {type: edge, title: "Bring about “{condition}” twice in quick succession: expect “{outcome}” to hold after both"}
  doing.once: {type: happy, title: "{do} with everyday data: expect it to work"}
  doing.amounts: {type: edge, title: "Try to {do} with no {many}, with exactly one, and with very many"}
  doing.resumed: {type: edge, title: "Begin to {do}, break off halfway, and start again: expect nothing to be lost or doubled"}
  doing.cut: {type: negative, title: "Try to {do} while something that it needs is missing: expect the failure to be reported, and nothing half done"}
  holding.plain: {type: happy, title: "Take the everyday way, on which nothing goes wrong: find out whether “{outcome}” applies"}
  holding.extremes: {type: edge, title: "Check “{outcome}” on first use, and again with much data"}
  holding.broken: {type: negative, title: "Look for a case in which “{outcome}” does not hold, starting with bad input and a lost connection"}
  barring.near: {type: happy, title: "Try the nearest case that “{outcome}” does not cover: expect it to work"}
  barring.otherwise: {type: edge, title: "Check “{outcome}” on every other way in, such as an import or the API"}

# A kind of claim: its family of rules, and how it is said.
claims:
  create: {action: create, do: "add {one}"}
  update: {action: update, do: "change {one}"}
  assign: {action: update, do: "assign {one}"}
  delete: {action: delete, do: "delete {one}"}
  search: {action: search, do: "search the {many}"}
  filter_by: {action: filter, do: "filter the {many}"}
  only: {action: filter, do: "filter the {many}"}
  sorted: {action: sort, do: "sort the {many}"}
  view: {action: view, do: "open {one}"}
  list_tells: {action: view, do: "list the {many}"}
  download: {action: export, do: "export the {many}"}
  upload: {action: upload, do: "attach a file to {one}"}
  set_state: {action: switch, do: "change the state of {one}"}
  set_all: {action: switch, do: "change the state of all {many}"}
  grant: {action: share, do: "give access to {one}"}
  revoke: {action: revoke, do: "withdraw access to {one}"}
  sign_in: {action: sign_in, do: sign in}
  sign_out: {action: sign_out, do: sign out}
# The slot that tells what is wrong with a value, and its family. With none of them, the value is missing.
flaws: {over: "", under: "", taken: unique, malformed: format, negative: sign, mismatch: repeated, blank: blank}
# Kinds of claim that are a family themselves.
outcomes: [optional, trims, wrong_password, counts, persists, asks_confirmation]

# For a sentence without claims: the family of its main verb.
verbs:
  sign_in: [log in, login, sign in]
  sign_out: [log out, logout, sign out]
  create: [add, create, register, submit, post, book, place]
  update: [edit, change, rename, modify, update, set, configure, customize]
  delete: [delete, remove, erase]
  search: [search, look up, find]
  filter: [filter]
  sort: [sort]
  view: [view, list, browse, see, show, display]
  export: [export, download]
  upload: [upload, import, attach]
  switch: [mark, archive, publish, approve, activate, deactivate, lock, toggle]
  share: [share, invite, grant]
  revoke: [revoke]
  send: [send, notify, email, emit, transmit, alert]
  store: [store, save, record, log, persist, retain]
  validate: [validate, verify]
  assign: [assign, associate, link, allocate]
  compute: [calculate, compute, count, aggregate, generate, summarize]
  cancel: [cancel, abort, terminate]
  fetch: [fetch, retrieve, query, load, sync]

# A phrase that a family takes up wherever it stands, as its {words}. <word> is one word of a name, and <name> up to four.
cues:
  choices: '(?:<word> )?<word>(?:, <name>){1,20},? or <name>'
  parts: '(?:<word> )?<word>(?:, <name>){1,20},? and <name>'
  every: '(?-i:all|each|every) (?!times?\b|other\b|day\b)<name>'
  listing: '(?:list|history|overview|table) of <name>'
  chosen: '(?:selected|specific|specified|particular|chosen|given|designated) <name>'
  theirs: '(?:their|his|her) (?:own )?(?P<what><name>)'
  solely: 'only <name>'
  sequence: '(?:before|prior to) <name>(?: is <word>)?'
  lacking: 'without <name>'
  calendar: '(?:<word> )?(?:dates?|deadlines?|daily|weekly|monthly|timestamps?|calendar|schedules?)\b'
  money: '(?:<word> )?(?:prices?|payments?|fees?|costs?|balance|discounts?|totals?)\b'
  setting: '(?:configured|configurable|default|predefined) <name>'
  live: '(?:real[- ]time|live|up[- ]to[- ]date|continuously)(?: <name>)?\b'
  distinct: 'unique <name>'

# What else the last segment of a route may call an action, and what a method does to a collection or to one record.
segments: {create: [new], update: [settings], sign_in: [signin, sessions, token, authenticate], sign_out: [signout], export: [csv]}
methods:
  all: {GET: [view, search, filter, sort], "*": [view, search, filter, sort], POST: [create], PUT: [update], PATCH: [update], DELETE: [delete]}
  one: {GET: [view], "*": [view], POST: [update], PUT: [update], PATCH: [update], DELETE: [delete]}

numbers: [zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve]
# Regular expressions for the words that make a number a limit.
before:
  most: 'at most|up to|within|limited to|not? (?:more|longer|larger|greater|later) than|max(?:imum)?(?: \w+){0,4}? (?:of|is|be|to)|max(?:imum|\.)?:?|<=|≤'
  least: 'at least|not? (?:less|fewer|shorter) than|min(?:imum)?(?: \w+){0,4}? (?:of|is|be|to)|min(?:imum|\.)?:?|>=|≥'
  over: '(?:more|longer|larger|bigger|greater|higher|older) than|exceed(?:s|ing)?|in excess of|(?:over|above)(?! one)|>'
  under: '(?:less|fewer|shorter|smaller|lower|younger) than|(?:under|below)(?! one)|<'
  exactly: 'exactly'
  after: 'after|reach(?:es)?'
after:
  most: 'or (?:less|fewer|below)|at most'
  least: 'or (?:more|above|longer)|at least'

# Regular expressions, matched as whole words in any case.
words:
  not_units: 'and|or|of|in|on|at|to|for|per|from|by|with|is|are|was|has|as|be|not|shall|must|should|may|can|will|the|a|an|its|this|that|when|if|after|before|long|each|unless'
  times: 'ms|s|(?:milli)?sec(?:ond)?s?|min(?:ute)?s?|hours?|(?:business |working )?days?|weeks?|months?|years?'
  measures: '[kmgt]i?b|(?:kilo|mega|giga)bytes?|percent|k?m|km/h|kg|[kmg]?hz'
  lasting: 'valid|last|keep|kept|retain\w*|stored?|old|age|duration|period|book\w*|for'
  capacity: 'support|handle|sustain|serve|scale|accommodate'
  refusing: '^(?:be |\w+ly )?(?:reject|refus|den[yi]|prevent|forbid|prohibit|disallow)\w*'
  refused: '(?:is|are) (?:rejected|refused|denied|prevented|forbidden|prohibited)|rejects|refuses|denies|prevents'
  not_nouns: 'and|or|but|of|in|on|at|to|for|by|as|with|without|from|into|including|be|is|are|was|has|have|that|which|who|when|if|so|than|such|they|it|can|before|after|using|via|through|across|within|about|whether'
  negations: 'not|never|no longer|cannot'
  troubles: 'wrong|incorrect|invalid|fail\w*|errors?|missing|malformed|expire\w*|unavailable|unreachable|lost|times? out|cannot'
  showing: 'show\w*|display\w*|lists?|returns?|says?|sees?'
  states: 'have|support|contain|include|remain|comply|conform|consist|exceed'
  finite: 'is|are|was|were|has|have|does|^(?:it|(?:an?|the) \w+) \w+[^s\W]s'
  end_of_object: '[,:(—]| (?:and|or|but|with|without|by|that|which|whose|using|via|so|such|as|after|for|in|at|from|including|within|(?:of )?(?:up to|at least|at most)) '
  openers: 'an?|the|only|all|each|every|no|any|two'
  persons: '(?:member|user|collaborator|participant|viewer|editor|owner|guest|outsider|colleague|admin\w*|manager|reader)s?|person|people|someone|somebody|them'
  pronouns: 'it|them|they|one|that user'
  anybody: 'someone|somebody|anyone|the system|'
  visitors: 'visitors?|guests?|anonymous|public'
  exception: 'unless|until|except'
  state: 'while|where|given'
  order: 'before'
