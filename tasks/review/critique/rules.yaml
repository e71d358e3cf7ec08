# What the review can say. `name/case` is the rule `name` in another case, and has the keys of `name` that it does not
# set itself, except for the words and the question.
#
#   why       follows the words at fault, or is a sentence of its own if it begins with a capital
#   ask       a question for the author, which joins the open questions
#   suggest   how to write it instead
#   words     what raises it, wherever wording.py finds that the sentence uses them in that sense
#   figure    a figure in the same clause settles it
#   criteria  its name where the text is an acceptance criterion

# Clarity

subjective:
  dimension: clarity
  severity: warning
  why: is an opinion, on which two testers can differ.
  ask: What would a tester see or measure that shows “{words}”?
  words: [user friendly, friendly, easy, easy to use, ease of use, intuitive, simple, seamless, robust, flexible, modern,
          nice, attractive, beautiful, pleasant, elegant, efficient, effective, cost effective, convenient, comfortable,
          good, bad, poor, excellent, smooth, clean, sleek, slick, powerful, smart, intelligent, state of the art,
          world class, cutting edge, professional looking, appealing, engaging, enjoyable, delightful, straightforward,
          effortless, painless, self explanatory, understandable, meaningful, helpful, useful, usable, readable, legible,
          clear, obvious, confusing, annoying, ergonomic, lightweight, high quality, graceful, appropriate, suitable,
          reasonable, acceptable, satisfactory, sensible, rugged, unobtrusive, prominent]
subjective/degree:
  dimension: measurability
  figure: true
  why: has no figure, so nothing can be measured against it.
  ask: What is the figure for “{words}”, and in which unit?
  words: [fast, quick, rapid, slow, speedy, swift, snappy, soon, promptly, timely, large, huge, small, tiny, lengthy, cheap,
          affordable]
subjective/relative:
  severity: note
  figure: true
  why: depends on who is asked.
  suggest: Name the cases that are meant, or leave the word out.
  words: [important, relevant, irrelevant, necessary, unnecessary, essential, desirable, significant, major, minor,
          certain, specific, special, particular, standard, normal, typical, usual, common, general, basic, advanced,
          complex, difficult, serious, severe, safe, dangerous, compatible, consistent, accessible, descriptive,
          distinctive, distinct, comprehensive, informative, logical, natural, familiar, proper, practical, preferred,
          high, low, short, long, big, brief, strong, weak, loud, suspicious, unusual, valuable, interesting,
          critical, evident, apparent, noticeable]
subjective/undefined:
  severity: note
  why: leaves it to the reader what counts.
  suggest: Name what is meant, or refer to where it is defined.
  words: [external, related, unrelated, predefined, pre defined, predetermined, pre determined, preset, pre set,
          applicable, eligible, automatic, successful, unsuccessful, unexpected, excessive, abnormal, partial, a means,
          other means, some means, a way, some way, a mechanism, a facility]

# Ambiguity

ambiguous-modifier:
  dimension: ambiguity
  severity: warning
  figure: true
  why: leaves open how, or how much.
  ask: What exactly does “{words}” allow, and what does it rule out?
  words: [correctly, properly, accurately, adequately, sufficiently, significantly, substantially, considerably, slightly,
          approximately, roughly, nearly, almost, almost always, mostly, largely, mainly, generally, usually, normally,
          typically, commonly, often, frequently, rarely, seldom, sometimes, occasionally, regularly, periodically,
          eventually, relatively, fairly, somewhat, very, extremely, highly, minimal, negligible, most of the time,
          from time to time, in a timely manner, as expected]
ambiguous-modifier/mild:
  severity: note
  why: can be taken in more than one way.
  suggest: Give the time, the amount or the likeness that is meant.
  words: [immediately, instantly, in real time, real time, continuously, directly, particularly, especially, potentially,
          possibly, probably, widely, similar, similarly, recent, recently, too, fully, partially, partly, freely,
          loosely, closely, carefully, thoroughly, silently, virtually, primarily]
ambiguous-modifier/time:
  severity: note
  why: is a time that is fixed to nothing.
  suggest: Name the event from which it is counted.
  words: [currently, presently, later, earlier, previous, previously, initially, temporarily, shortly, in future,
          in the future, for now, for the time being]
ambiguous-modifier/bound:
  severity: note
  why: sets a bound, and no figure for it.
  suggest: Give the figure, or list all that is demanded.
  words: [at least, minimum, maximum]
uncertain-verb:
  dimension: ambiguity
  severity: note
  why: does not say whether this is demanded, allowed or only possible.
  suggest: "If it is demanded: “{rewrite}”"
uncertain-verb/aside:
  suggest: If a test has to cover it, say so in a sentence of its own.
uncertain-verb/guess:
  severity: warning
  why: tells of what may happen, and demands nothing.
  ask: Is this demanded? If so, write “{rewrite}”
vague-pronoun:
  dimension: ambiguity
  severity: warning
  why: stands for nothing that this requirement names.
  ask: What does “{words}” stand for?
vague-pronoun/several:
  severity: note
  why: could stand for {candidates}.
  suggest: Repeat the noun.
vague-pronoun/statement:
  severity: note
  why: points at all that went before it, or at some part of it.
  suggest: Put a noun after it.
vague-pronoun/indefinite:
  why: names nothing in particular.
  ask: What is meant by “{words}”?
  words: [something, somehow, somewhere, stuff]
negative:
  dimension: ambiguity
  severity: note
  why: says what does not happen, and leaves open what does.
  suggest: Also say what happens instead, such as a refusal or a message.
negative/double:
  severity: warning
  why: denies twice, and is easily read the wrong way round.
  suggest: Say what does happen.
and-or:
  dimension: ambiguity
  severity: warning
  why: leaves open whether one is enough, or both are needed.
  ask: Is one of them enough, or must both work?
  words: [and/or]
and-or/denied:
  why: may deny each of them, or only the two together.
  ask: Is each forbidden by itself? If so, write “or”.

# Testability

non-verifiable:
  dimension: testability
  severity: warning
  figure: true
  why: sets no point at which a test would fail.
  ask: How much is “{words}”, at the least?
  words: [sufficient, adequate, enough, many, a lot of, lots of, a few, numerous, plenty of, a large number of, unlimited,
          as much as possible, as many as possible, as little as possible, as few as possible, minimize, minimise,
          maximize, maximise, optimize, optimise]
non-verifiable/amount:
  severity: note
  why: does not say how many, or which.
  suggest: Give the number, or list them.
  words: [several, multiple, various, a variety of, a number of, a range of, additional, extra, limited, peak, long term,
          short term, minimizing, minimising, maximizing, maximising, optimized, optimised]
non-verifiable/content:
  severity: note
  figure: false
  why: does not say what is shown or told, so anything would pass.
  suggest: Give the text, the signal or the fields.
  words: [indication, feedback, details, overview, insight, guidance]
non-verifiable/outcome:
  figure: false
  criteria: ac-untestable-predicate
  why: names nothing that could be observed.
  ask: What is seen or stored when it “{words}”?
loophole:
  dimension: testability
  severity: warning
  why: is a way out. With it, no behaviour could break the requirement.
  ask: When exactly does this apply? If always, write “{without}”
  words: [if possible, where possible, wherever possible, when possible, whenever possible, as far as possible,
          if necessary, where necessary, when necessary, as necessary, if needed, when needed, where needed, as needed,
          as required, if required, where applicable, if applicable, as applicable, when applicable, as appropriate,
          where appropriate, if appropriate, when appropriate, if feasible, where feasible, if practical, where practical,
          if practicable, where practicable, where desirable, to the extent possible, ideally, preferably, best effort]
loophole/effort:
  why: demands an effort, and no result.
  ask: Must it succeed? What happens when it does not?
no-behaviour:
  dimension: testability
  severity: warning
  why: It doesn't say who can do what, or what the system must do.
  ask: Who does what, and what is then seen?
no-behaviour/terse:
  severity: note
  why: It is not a sentence that says who must do this.
  suggest: Begin with who acts, as in “The system shall…”.
motive:
  dimension: testability
  severity: note
  why: is taken as a motive, and is not checked.
  suggest: If it can be seen in the application, state it as an outcome.

# Measurability

comparative:
  dimension: measurability
  severity: warning
  why: compares, without a figure to compare with.
  ask: “{words}” than what, and by how much?
comparative/magnitude:
  severity: note
  why: compares, and does not say by how much.
  suggest: Give both values, or the difference.
superlative:
  dimension: measurability
  severity: warning
  why: could only be shown by trying every alternative.
  ask: Which figure would be good enough, in place of “{words}”?
  words: [best, worst, optimal, optimum, optimally, ideal, perfect, perfectly, utmost]
superlative/magnitude:
  severity: note
  why: does not say among what.
  suggest: Name what is compared, or give the value.
missing-unit:
  dimension: measurability
  severity: warning
  why: has no unit.
  ask: “{words}” of what?

# Qualities of the whole system

unmeasured-quality:
  dimension: nfrs
  severity: warning
  figure: true
  why: names a quality, and no measure or standard for it.
  ask: By which figure or standard is “{words}” judged?
  words: [secure, reliable, scalable, performant, responsive, stable, resilient, maintainable, portable, extensible,
          fault tolerant, highly available, high availability, high performance, always available,
          available at all times]
unmeasured-quality/load:
  severity: note
  figure: false
  why: is a time with no load, and no share of the requests that must meet it.
  ask: Under which load does “{words}” hold, and for what share of the requests?
absolute:
  dimension: nfrs
  severity: warning
  why: is more than any test can show.
  ask: What rate is acceptable in place of “{words}”, and over which period?
  words: [never fail, never fails, never crash, never crashes, never go down, bug free, error free, zero downtime,
          100% uptime, 100% available, 100% availability, 100% reliable, 100% secure, all browsers, any browser,
          all devices, any device, all platforms]

# Completeness

placeholder:
  dimension: completeness
  severity: error
  why: marks something that is not decided.
  ask: What goes in place of “{words}”?
  words: [tbd, tbc, tba, tbs, tbr, to be decided, to be determined, to be defined, to be specified, needs clarification,
          fixme]
open-ended:
  dimension: completeness
  severity: warning
  why: leaves the list open, so no test can cover it.
  ask: What else belongs in the list? If nothing, write “{without}”
  words: [etc, et cetera, and so on, and so forth, and the like, but not limited to, among others, among other things,
          and others]
incomplete:
  dimension: completeness
  severity: warning
  why: says neither what, nor when.
  ask: “{words}” what, and on which occasion?
unfinished:
  dimension: completeness
  severity: warning
  why: announces something that does not follow.
  ask: What was to follow “{words}”?

# Atomicity

compound:
  dimension: atomicity
  severity: warning
  why: It makes {count} separate demands, which can pass or fail apart.
  suggest: "Split it: {parts}"
compound/pair:
  severity: note
too-long:
  dimension: atomicity
  severity: warning
  why: It has over {limit} words, more than Surveyor reads as claims.
  suggest: Split it.
too-long/dense:
  why: It has more characters or commas than Surveyor reads as claims.
too-long/unread:
  dimension: automation-suitability
  severity: note
  why: In all it has over {limit} words, more than Surveyor reads as claims.
  suggest: Give each part an id of its own, or write the steps.

# Consistency

contradiction:
  dimension: consistency
  severity: error
  why: and “{theirs}” ({other}) cannot both hold.
  ask: Which holds, “{words}” or “{theirs}”? If both do, when does each?
contradiction/only:
  severity: warning
  why: and “{theirs}” ({other}) cannot both hold, unless one role is part of the other.
  ask: Which holds, “{words}” or “{theirs}”?
conflicting-limit:
  dimension: consistency
  severity: warning
  why: and “{theirs}” ({other}) set two limits on one thing.
  ask: Which is the limit, “{words}” or “{theirs}”?
near-duplicate:
  dimension: consistency
  severity: warning
  why: It says the same as {other}.
  suggest: Keep one of the two, so that they cannot drift apart.
near-duplicate/almost:
  why: It differs from {other} only by “{words}”.
  suggest: Keep one of the two, or say what sets them apart.

# Dependencies

duplicate-id:
  dimension: dependencies
  severity: error
  why: The id is already used at {source}, so this one goes by {id}.
  suggest: Give it an id of its own.
unknown-reference:
  dimension: dependencies
  severity: error
  why: is not among the requirements that were read.
  ask: Which requirement is meant by {words}?{hint}
unknown-reference/elsewhere:
  severity: warning
  ask: Where is {words} defined?{hint}
unknown-reference/link:
  severity: note
  why: is linked, and is not among the requirements that were read.
  suggest: Include it in the export, if it is a requirement.
circular-reference:
  dimension: dependencies
  severity: error
  why: "leads back here: {circle}."
  ask: Which of {members} stands by itself?

# Who may, and what the data may be

missing-role:
  dimension: roles-permissions
  severity: warning
  criteria: ac-missing-role-context
  why: is a sensitive act, and no role is named for it.
  ask: In “{act}”, which roles may do that, and which may not?
  verbs: [delete, erase, purge, approve, grant, revoke, suspend, ban, deactivate, impersonate, refund, override]
missing-role/undefined:
  why: does not say who that is.
  ask: Which roles count as “{words}”?
  words: [authorized user, authorised user, authorized personnel, authorised personnel, authorized staff,
          authorised staff, privileged user, certain user, some user, appropriate user, appropriate permission,
          appropriate right, sufficient permission, sufficient privilege, sufficient right, necessary permission,
          proper permission]
undefined-data:
  dimension: data-rules
  severity: warning
  criteria: ac-ambiguous-data-rule
  why: rests on a rule that is not given.
  ask: Which values count as “{words}”, and which do not?
  words: [valid data, invalid data, valid input, invalid input, valid value, invalid value, valid format, invalid format,
          valid information, invalid information, correct format, proper format, right format, correct data, bad data,
          bad input, strong password, weak password, secure password, complex password]
unprotected-secret:
  dimension: data-rules
  severity: warning
  why: A secret (“{words}”) is stored, sent or shown here, and no requirement says how it is protected.
  ask: What protects the “{words}”, in storage and on the way?
  nouns: [password, passphrase, secret, credential, access token, api token, session token, refresh token, api key,
          private key, secret key, card number, credit card, social security number]
  verbs: [store, keep, send, email, transmit, log, record, show, export, cache]
risky-practice:
  dimension: risk
  severity: warning
  why: is a known way to lose data or to let strangers in.
  ask: Is “{words}” intended, and who has accepted the risk?
  words: [default password, default credential, shared password, shared account, shared login, master password for all,
          hard coded password, hardcoded password, hard coded credential, hardcoded credential, unencrypted,
          without encryption, without authentication, without authorization, without authorisation,
          disable authentication, bypass authentication, skip authentication, skip validation, backdoor, md5, sha 1, sha1,
          telnet, world writable, run as root]
risky-practice/secret:
  why: exposes a secret.
  ask: Must the secret be readable here? If not, say how it is protected.
  words: [plaintext, plain text, cleartext, in clear text, in the clear, in the url, in the query string, never expire,
          never expires]
risky-practice/loss:
  why: loses data with no way back.
  ask: Is a slip meant to be final? If not, add a confirmation or an undo.
  words: [without confirmation, without asking, without warning, without a backup, without backup]

# What the set leaves unsaid. Each is raised once, where `verbs` first occurs, unless some requirement has such a verb
# together with a word of the class `unless`.

missing-negative-case:
  dimension: negative-cases
  severity: note
  why: can fail, and no requirement says what happens then.
  ask: What happens when “{words}” fails?
  verbs: [upload, import, pay, charge, transfer, synchronize, synchronise, sync, connect, register, sign up]
  unless: failures
missing-negative-case/sign-in:
  why: has no counterpart for a wrong password.
  ask: What happens after a wrong password, and after many?
  verbs: [sign in, log in, log on, login]
  unless: failures
missing-negative-case/input:
  why: takes input, and no requirement says which input is refused.
  ask: Which values are refused for {thing}, and with what message?
missing-edge-case:
  dimension: edge-cases
  severity: note
  why: may find nothing, and no requirement says what is shown then.
  ask: What is shown when “{words}” finds nothing?
  verbs: [search]
  unless: edges
missing-edge-case/size:
  why: has no limit in any requirement.
  ask: What is the largest file, and what happens to an empty one?
  verbs: [upload, attach]
  unless: edges
missing-edge-case/range:
  why: does not say whether the two ends are included.
  ask: In “{words}”, are both ends allowed?

# Stories: INVEST

invest-independent:
  dimension: dependencies
  severity: warning
  why: ties this story to another, so it cannot be planned by itself.
  ask: Can it be delivered without {words}? If not, should the two be one story?
invest-negotiable:
  dimension: clarity
  severity: note
  why: prescribes a solution, where a story states a need.
  suggest: Say what the person wants to get done, and move “{words}” to the criteria.
  nouns: [button, dropdown, drop down, checkbox, radio button, modal, popup, pop up, text box, database table, column in the database,
          stored procedure, sql, ajax, javascript, jquery, redis, mongodb, postgresql, mysql, microservice, cron job]
invest-valuable:
  dimension: completeness
  severity: warning
  why: The story gives no reason, so its value cannot be weighed.
  ask: What does {role} gain by it?
invest-valuable/custom:
  severity: note
  suggest: Add “so that…”.
invest-valuable/circular:
  why: only repeats the wish.
  ask: What does {role} gain by it?
invest-valuable/role:
  why: The story does not name a person who wants it.
  ask: Who wants this?
invest-estimable:
  dimension: completeness
  severity: warning
  why: stands for any number of acts, so the story cannot be sized.
  ask: Which acts does “{words}” cover?
  verbs: [manage, handle, administer, maintain, deal with, work with, take care of, improve, enhance]
invest-small:
  dimension: atomicity
  severity: warning
  why: are {count} wishes in one story.
  suggest: Write a story for each.
invest-small/criteria:
  why: The story has {count} acceptance criteria, which is more than one iteration usually holds.
  suggest: Split it along its criteria.
invest-testable:
  dimension: ac-quality
  severity: warning
  why: The story has no acceptance criteria, although others here do.
  ask: How will {role} know that it is done?
invest-testable/custom:
  severity: note
  why: The story has no acceptance criteria.
  suggest: Add what is seen when it is done.

# Acceptance criteria

ac-missing:
  dimension: ac-quality
  severity: warning
  why: are mentioned, and none are given or named.
  ask: What are the acceptance criteria?
ac-incomplete:
  dimension: ac-quality
  severity: warning
  why: has no Then, so it checks nothing.
  ask: What is the outcome of “{words}”?
ac-missing-negative-cases:
  dimension: negative-cases
  severity: note
  why: None of its criteria says what happens when something goes wrong or is refused.
  ask: What can go wrong here, and what is then seen?
ac-missing-edge-cases:
  dimension: edge-cases
  severity: note
  why: None of its criteria tries an edge, such as nothing, the most, or the same twice.
  ask: What are the limits here, and what happens at them?
orphan:
  dimension: ac-quality
  severity: warning
  why: The criterion belongs to {words}, which is not among the requirements that were read.
  ask: Which story does this criterion belong to?

# Automation

needs-a-person:
  dimension: automation-suitability
  severity: warning
  criteria: ac-untestable-predicate
  why: takes a person to judge.
  ask: Which observable property is meant by “{words}”? Or is this checked by hand?
  words: [look and feel, feel, feels, look professional, looks professional, look right, looks right, look good,
          looks good, look nice, looks nice, visually pleasing,
          aesthetically, aesthetic]
needs-a-person/outside:
  criteria: ""
  severity: note
  why: is out of a browser test's reach.
  suggest: Provide a stand-in for tests, or check it by hand.
  words: [captcha, fingerprint reader, biometric, face recognition, phone call, sms, by post, printer, barcode scanner]
other-language:
  dimension: automation-suitability
  severity: warning
  why: It seems to be in {language}, and Surveyor reads only English. Translate it, or write its steps.
  suggest: Keep the labels of the application in quotes, in their own language.
not-understood:
  dimension: automation-suitability
  severity: note
  why: Surveyor cannot read “{words}”, so it will not verify this requirement.
  suggest: Say who can do what to which record and what is then seen, or write the steps.
