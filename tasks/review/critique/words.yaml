# The small classes of words by which the review finds its way in a sentence. What is at fault is in rules.yaml.

determiners: [a, an, the, each, every, any, all, some, "no", another, this, that, these, those, its, their, his, her, my,
              our, your]
prepositions: [of, in, "on", at, to, from, by, for, with, without, within, under, into, onto, via, per, through, across,
               between, among, over, about, against, as, than, using]
modals: [shall, must, should, will, can, cannot, may, might, could, "can't", "won't", "shouldn't", "mustn't"]
copulas: [is, are, be, been, being, was, were, am, remain, remains, stay, stays, become, becomes, look, looks, feel,
          feels, seem, seems]
# These open a clause that says when.
conditions: [when, whenever, if, while, whilst, after, before, once, until, unless, except, upon, where, given, during,
             following, provided, assuming]
relatives: [that, which, who, whom, whose, how, what, whether, why, so, because]
negations: [not, "no", never, cannot, nor, neither, nobody, none, nothing]
refusals: [without, prevent, prohibit, forbid, disallow, reject, refuse, block, avoid, instead, rather, detect]
# "It is possible to" is about nothing, and "this means" is about a whole sentence.
impersonal: [possible, impossible, necessary, easy, easier, important, acceptable, clear, required, recommended, assumed,
             expected, desirable, essential, noted, likely, takes, take]
explaining: [has, have, does, do, means, includes, allows, applies, ensures, requires]
# These say nothing without an object or an occasion.
telling: [notify, alert, warn, inform, remind, prompt]
transitive: [validate, verify, check, store, send, show, log, record, process, support, provide, notify, calculate]
system: [system, application, app, software, platform, product, solution, site, website, service, tool, portal, program]
anybody: [someone, somebody, user, person, people, one]
everybody: [anyone, anybody, everyone, everybody]
# Words that change nothing when two sentences are compared.
idle: [a, an, the, any, all, each, every, also, then, always, ever, its, their, his, her, my, our, that, which, is, are,
       be, been, being, to, able, both, again, still, longer, there, currently]
# Whatever its status is called, such a requirement no longer binds.
withdrawn: [rejected, obsolete, deprecated, superseded, withdrawn, cancelled, canceled, removed, deleted, duplicate,
            "won't do", "won't fix"]

# The first of each line stands for the rest.
synonyms:
  - [administrator, admin]
  - [visitor, guest]
  - [email, e-mail]
  - [create, add]
  - [change, edit, update, modify, alter, amend]
  - [delete, remove, erase]
  - [see, view, read]
  - [show, display, shown, visible, present]
  - [hide, hidden, invisible, conceal]
  - [store, save, persist]
  - [keep, kept, retain]
  - [send, sent]
  - [accept, allow, permit, let]
  - [reject, refuse, deny, decline, disallow, forbid, forbidden, prohibit, prevent]
  - [required, mandatory, compulsory]
# What must be the second cannot be the first.
opposite_verbs: {show: hide, accept: reject, include: exclude}
opposite_states: {enabled: disabled, required: optional, public: private, encrypted: unencrypted, editable: read-only,
                  case-sensitive: case-insensitive, "on": "off", checked: unchecked,
                  active: inactive, locked: unlocked, available: unavailable, expanded: collapsed}
alternatives:
  - [ascending, descending]
  - [newest, oldest]
  - [including, excluding]
  - [red, green, blue, yellow, orange, purple, black, white, grey]

# Figures
numbers: {zero: 0, one: 1, two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9, ten: 10, eleven: 11,
          twelve: 12, fifteen: 15, twenty: 20, thirty: 30, forty: 40, fifty: 50, sixty: 60, ninety: 90}
units:
  time: {ms: 0.001, millisecond: 0.001, s: 1, sec: 1, second: 1, min: 60, minute: 60, h: 3600, hr: 3600, hour: 3600,
         day: 86400, week: 604800, month: 2628000, year: 31536000}
  size: {byte: 1, kb: 1000, kilobyte: 1000, mb: 1000000, megabyte: 1000000, gb: 1000000000, gigabyte: 1000000000}
  length: {character: 1, char: 1}
  share: {"%": 1, percent: 1}
# What stands before a figure. "Over" and "under" leave the figure itself out.
bounds:
  at most: [at most, up to, within, no more than, not more than, no longer than, no later than, no larger than,
            a maximum of, maximum of, maximum, max, limited to, capped at]
  at least: [at least, no less than, not less than, no fewer than, no shorter than, a minimum of, minimum of, minimum]
  over: [more than, longer than, greater than, larger than, bigger than, higher than, older than, over, above, exceed,
         exceeds, exceeding]
  under: [less than, fewer than, shorter than, smaller than, lower than, under, below]
  exactly: [exactly, after, every, for, be, is]
# These say that there is a limit, and not what it is on.
limit_words: [be, have, has, contain, accept, reject, support, handle, long, length, size, limit, take, whose, of, with, in,
              for, exceed, maximum, minimum, between]
offering: [accept, support, handle]

# Adjectives that take -er and -est. A comparison of the first kind is a matter of taste or of measurement.
qualities: [easy, simple, fast, quick, slow, safe, clear, clean, nice, smooth, smart, friendly, cheap, strong, rich]
magnitudes: [high, low, large, small, big, great, long, short, wide, strict, tight, few, heavy, light]
# These are names, although they begin with a word of rules.yaml.
set_phrases: [as long as, as soon as, as well as, how many, how long, how much, how often, too many, no longer,
              most recent, most recently, at most, least privilege, lower case, upper case, high level,
              low level, short name, short code, long press, simple mail, simple notification, simple storage,
              secure shell, secure socket, secure sockets, secure cookie, secure flag, standard output, standard error,
              standard input, standard deviation, general purpose, multiple choice, such as, such that, each other,
              one another, or more, or less, or fewer, or higher, or lower, or greater, or longer, or shorter,
              rather than, other than, later than, earlier than, limited to, different from,
              clear text, plain text message, plain text messages, plain text file,
              primary key, foreign key, sort key, key press, special character, special characters, right click,
              major version, minor version, fast forward, quick start, good faith, look up, looks up, look for,
              looks for, look at, looks at, known good, effective date, best estimate, best case, worst case, at best, at worst,
              too large, too small, too long, too short, too big, bad request, bad password, bad credentials, commonly used, something goes wrong,
              very first]
# As verbs, these are not what rules.yaml has in mind.
also_verbs: [clear, clean, secure, correct, slow, smooth, lower, complete, detail]

# Stories
wishes: [I want, I need, I would like, "I'd like", I wish, we want, we need, we would like]
# These make a story only after "as a…".
abilities: [I can, I should, I must, I expect, I am able, "I'm able", I would be able, I do not want, "I don't want"]
reasons: [so that, in order, so as, so I, so we, ", so", because]
# What says that a requirement is about things going wrong, or about the edge of what is allowed.
failures: [not, "no", never, cannot, fail, failure, error, invalid, wrong, incorrect, reject, refuse, deny, decline,
           missing, unavailable, timeout, unauthorized, unauthorised, expire, block, prevent, unable, conflict, retry,
           malformed, without, warn]
edges: [empty, blank, zero, none, "no", nothing, maximum, minimum, limit, exceed, longer, shorter, most, least, first, last,
        already, duplicate, same, concurrent, simultaneous, expire, unless, except, otherwise, full, boundary, timeout]
# Only what takes input or shows a collection has edges worth asking about.
bounded: [enter, input, type, upload, import, search, filter, list, select, field, number, amount, date, quantity]
# What says how a secret is kept. Plain text does too, and is reported as a risk.
safeguards: [hash, encrypt, salt, mask, redact, tls, https, ssl, vault, bcrypt, argon2, scrypt, manager, keychain, kms,
             expire, rotate, one-time, single-use, httponly, plaintext, cleartext, plain]
# A reference after one of these is a pointer for the reader. After one of the others, it must be to a requirement.
pointers: [see also, related to, relates to, unlike, compare, cf, similar to]
dependence: [depends on, depend on, dependent on, blocked by]
citing: [requirement, requirements, story]

tags:
  security: [password, credential, encrypt, authenticate, authentication, authorization, authorisation, permission,
             sign in, log in, login, audit trail, audit log]
  privacy: [personal data, personal information, consent, gdpr, anonymize, anonymise, pii]
  performance: [response time, latency, throughput, concurrent users, per second, load time, performance]
  accessibility: [accessibility, wcag, screen reader, contrast ratio, alt text, assistive]
  reliability: [uptime, downtime, availability, backup, failover, disaster recovery]
