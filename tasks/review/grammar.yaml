# The sentences that Surveyor can read. docs/requirements.md shows them by example, and
# paraphrases.yaml brings other sentences into these shapes.
#
# Patterns are regular expressions that must match a whole phrase, in any case.
#   <term>        stands for an entry of `terms`
#   <slot:term>   also keeps the words, under that slot's name
#   <slot>        short for <slot:noun>
#   ~verb         any form of a verb in `verbs`
# A noun phrase cannot hold a function word, so no negation or condition can hide in one. Planning must then use every
# slot and match every word in it, or the requirement stays unverified.

verbs:
  create: [add, create, make, register, write, post, submit, record, define, set up]
  update: [change, edit, update, modify, correct, alter, amend, revise]
  rename: [rename]
  set: [set, reset, choose]
  delete: [delete, remove]
  view: [see, view, read, open, access, browse, visit, look at]
  show: [show, display, list, give, return, present]
  include: [include, contain]
  stay: [stay, remain]
  require: [require, need]
  search: [search, look for, look up, find]
  filter: [filter, narrow]
  choose: [choose, select, pick, apply, open, click, use]
  enter: [enter, type, give, provide, use, submit]
  reject: [reject, refuse, deny, block]
  sign_in: [log in, sign in, login, log on]
  sign_out: [log out, sign out, logout, log off]
  grant: [add, invite, assign]
  share: [share]
  arrive: [arrive, land, end up]
  appear: [appear, show up]
  vanish: [disappear, vanish]
  leave: [leave]
  keep: [keep, leave]
  ask: [ask, prompt]
  reload: [reload, refresh]
  press: [press, hit]
  save: [save]
  mark: [mark, make, set, flag]
  clear: [empty, clear, reset, erase]
  discard: [discard, cancel, drop]
  move: [move]
  strike: [strike, cross]
  switch: [switch, return, change]
  say: [say, state, explain]
  lose: [lose]
  comment: [comment]
  double_click: [double-click, double click]
  state: [complete, finish, close, reopen, resolve, archive, unarchive, publish, unpublish, activate, deactivate,
          reactivate, enable, disable, lock, unlock, star, unstar, pin, unpin, approve, tick, untick, check, uncheck,
          follow, unfollow, watch, unwatch, hide, unhide]
irregular:
  make: [made]
  write: [wrote, written]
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

function_words: [a, an, the, and, or, but, nor, not, "no", never, only, unless, except, if, when, while, after, before,
                 until, once, then, so, that, which, who, whose, where, of, in, "on", at, to, from, by, for, with, without,
                 under, into, as, than, is, are, was, were, be, been, has, have, had, can, cannot, may, must, shall, should,
                 will, does, do, it, its, them, their, they, again, also, still, all, every, each, both, more, less,
                 there, within, per, via, using]

terms:
  word: '(?!(?:<function_word>)(?![\w''-]))[^\W\d_][\w''-]*'
  words: '<word>(?: <word>){0,3}'
  det: '(?:an?|the|any|that|this|its|their|his|her|my|one of the)'
  thing: '(?:<det> )?<words>'
  noun: '(?:it|them|<thing>)'
  nouns: '<thing>(?:(?:, and |, | and )<thing>)*'
  names: '<words>(?:(?:, and |, | and )<words>)*'
  who: '(?:I|they|he|she|<thing>(?: (?:who|that) (?:has|have|is|are) not (?:logged|signed) (?:in|on))?)'
  whos: '<who>(?: (?:and|or) (?:from |by |to )?<who>)*'
  quoted: '"[^"]+"'
  quotes: '<quoted>(?:(?:,? or |,? and |, )<quoted>)*'
  label: '(?:<quoted>|all|<words>)'
  number: '\d{1,4}'
  system: 'the (?:system|application|app|site|website|page|server|software|product|form)'
  shall: '(?:shall|must|should|will|has to|have to|needs? to)'
  be: '(?:is|are|be|gets?|(?:has|have) been)'
  key: '(?:Enter|Return|Escape|Esc)'
  list: '(?:(?:the|a|its|their|my) (?:list|table|overview)(?: of (?:<anybodys:all> )?<listed:thing>)?|(?:the|their|my) <listed:words> (?:list|table|overview)|<parent:thing>''s list(?: of <listed:thing>)?)'
  the_filter: '(?:the )?<filter:label> (?:filter|tab|view)'
  login: '(?:a |the )?(?:login|log-in|sign-in|sign in|log in)'
  login_page: '<login> <form:a_page>'
  a_page: '(?:page|form|screen)'
  message: '(?:an? )?(?:validation error|error|validation|warning)(?: message)?'
  page: page
  there: there
  direction: '(?:ascending|descending)'
  deleting: '~delete'
  password: password
  all: all
  another_has: '(?:another|an existing) <words> (?:already )?(?:has|uses)'
  # A second look. Only an outcome that is read in a new browser context can take it.
  again: >-
    (?:(?:even )?after (?:a (?:page )?(?:reload|refresh)|(?:reloading|refreshing|reopening)(?: it| the page)?)|(?:when|after)
    (?:it|the page) is (?:(?:opened|loaded) again|reloaded|refreshed|reopened))
  an_earlier_one: '(?:an existing|another) one'
  a_new_one: 'a new <words>'
  page_of: '(?:(?:<entity:thing>''s|its) (?:own |details? )?<page:page>|the (?:details? )?<page:page> of <entity>)'
  input: 'the (?:(?:input |text )?(?:field|box|input)(?: for <entity>)?|<entity:words> (?:input(?: field| box)?|field|box))'
  longer: '(?:longer than|more than|over|exceeding)'
  shorter: '(?:shorter than|fewer than|less than|under)'
  chars: '(?:characters|letters)(?: long)?'
  empty: '(?:empty|blank|missing|left empty|left blank)'
  spaces: '(?:consists only of|contains only|is only|has only|only) (?:spaces|whitespace|white space)'
  in_use: '(?:is (?:already )?(?:in use|used|taken)|is not unique|already exists|exists already)'
  uses: 'already (?:uses|has)'
  same: 'same'
  unique: 'unique'
  duplicate: '(?:a duplicate|an existing|the same)'
  invalid: '(?:invalid|malformed|not valid|not well[- ]formed|badly formed|not a valid <format>)'
  format: '(?:e-?mail(?: address)?|address|URL|number|date|one)'
  valid: '(?:valid|well[- ]formed|a valid <format>|in a valid format)'
  negative: 'negative'
  mismatch: '(?:(?:two )?passwords (?:do not match|differ)|password confirmation does not match)'
  only_spaces: '(?:whitespace-only|space-only)'
  sharing_one: '(?:the same|one|an?)'
  wrong: '(?:wrong|incorrect|invalid|bad)'
  unknown: '(?:unknown|non-?existent)'
  too_long_or_short: '(?:<longer> <over:number>|<shorter> <under:number>) <chars>'
  # What is wrong with a record that must be refused. With no slot but the field, it is that the field is empty.
  flaw: >-
    (?:(?:that (?:has|have) no|with no|without(?: an?)?|with an? <empty>) <field:words>|(?:whose|if its|when its)
    <field:words> (?:is <empty>(?: or <blank:spaces>)?|(?:is|has) <too_long_or_short>|<taken:in_use>|<someone:thing>
    <taken:uses>|is <malformed:invalid>)|with an? <field:words>(?: of| that is)? <too_long_or_short>|with an?
    <field:words> that <taken:in_use>|with <taken:duplicate> <field:words>(?: as <an_earlier_one>)?|with the <field:words> of
    <taken:an_earlier_one>|with an? <malformed:invalid> <field:words>|(?:whose <field:words>|with an? <field:words>
    that) <taken:another_has>|with
    an? <negative:negative> <field:words>|whose <field:words> is <negative:negative>|(?:whose|if the|when the)
    <mismatch:mismatch>)
  refusing: '(?:~reject(?: to (?:~create|~save))?|not (?:accept|allow|permit|~create|~save)|prevents? (?:the creation of|creating|adding|saving))'
  refused: '(?:<be> (?:rejected|refused)|not <be> (?:accepted|allowed|permitted|created|added|saved|stored))'
  unit: '(?:(?:the |its |their )?<field:words> of <entity>|<entity:thing>''s <field:words>|its <field:words>)'
  subject_field: '(?:<unit>|<entity_field:thing>)'
  double_clicking: 'double[- ]clicking'
  hovering: '(?:on hover|when (?:the (?:pointer|mouse|cursor) is over it|hovering(?: over it)?))'
  confirming: 'confirming(?: (?:it|its name))?'
  mail: 'e-?mail(?: address)?'
  new_or_old: '(?:new|old|previous)'
  renewed: 'the (?:new|changed|updated|edited) <field:words>'
  by_fields: '<thing>(?: (?:and|or)(?: by)? <thing>)*'
  a_part: '(?:a word|a part|part)'
  state_verb: '~state'
  state_phrase: '(?:not )?(?:yet )?<word>'
  rename_verb: '~rename'
  comment_verb: '~comment'
  double_click_verb: '~double_click'
  not_a_list: '(?!.*\blist\b)<noun>'
  that_one: '(?:it|that <words>)'
  no_more: '(?:no longer|(?:does |do )?not)'
  on_show: '(?:listed|shown|displayed)'
  known: '(?:it|(?:that|the|this) <words>)'
  anything: '(?:<quoted>|the <words>(?: or <words>)? (?:is|was|has been|not be)(?: already)? <word>(?: <word>)?)'
  end: '(?:end|bottom|top|start|beginning)'
  labels: '<label>(?:(?:, and |, | and )<label>)*'
  in_place: '(?:(?:in place|instead) of|rather than|and (?:not|no longer)) the old one'
  history_part: '(?:who (?:made the change|changed it)|(?:which|what) fields? (?:was |were )?changed|what (?:was )?changed|the changed fields?)'
  history_parts: '<history_part>(?: and <history_part>)?'
  applied: '(?:applied|in effect)'

# What may stand between clauses, and the mood that it gives the clause after it.
joints:
  ', so that': then
  'so that': then
  ', after which': then
  ', and then': same
  'and then': same
  ', and': same
  ', but': then
  ', then': then
  ', or': or
  'and': same
  'but': then
  'then': then
  'or': or
  'while': contrast
  'to': purpose
  'until': until
  'when': trailing
  'if': trailing
  'after': trailing
  ',': comma
  ';': new
  '.': new
leads: {when: when, whenever: when, after: when, once: when, if: when, while: given, given: given, given that: given}

modals:
  cannot: '(?:still )?(?:cannot|can no longer|can never|(?:may|<shall>) (?:not|never|no longer)(?: be (?:able|allowed|permitted) to)?|(?:is|are) (?:not|no longer) (?:able|allowed|permitted) to|(?:is|are|<shall> be) (?:unable to|(?:forbidden|prohibited|prevented) (?:to|from))|(?:has|have|<shall> have) no (?:permission|right) to|(?:does|do|<shall>) not have (?:the )?(?:permission|right) to|(?:does|do) not(?= have access)|no longer)'
  can: '(?:(?:can|may)(?: then| still| also)?|<shall> be (?:able|allowed|permitted) to|(?:is|are) (?:able|allowed|permitted) to|(?:has|have|<shall> have) (?:the )?(?:ability|option|permission|right) to)'
  plain: '(?:<shall>|has|have|(?:try|tries|attempts?) to)'

# Phrases that may trail any action. The action itself is then read without them.
manners:
  - ' (?:under|in|while) <the_filter>(?: is (?:selected|active|chosen))?'
  - ' by (?:typing|entering) (?:its|a|the) <fields:words> and pressing <key:key>'
  - ' (?:by pressing|with(?: the)?) <key:key>(?: key)?'
  - ' by <gesture:double_clicking>(?: it)?'
  - ' by <gesture:double_clicking> it, (?:typing|entering) a new <field:words>,? and pressing <key:key>'
  - ' (?:with|using|by clicking) (?:the|its) <control:label> (?:button|link)(?: that appears <gesture:hovering>)?'
  - ' after <confirmed:confirming>'
  - ' with <level:words> (?:access|permissions?|rights)'
  - ' (?:with|by (?:entering|giving it)) <fields:nouns>'
  - ' (?:for good|permanently|successfully)'
  - ' (?:in|inside|within) <parent:thing>'
  - ' <parent:there>'
  - ' under <place:thing>'
  - ' by <fields:by_fields>(?<!ing)'

# What an actor does. The subject and the modal verb are read apart.
actions:
  sign_in:
    - '~sign_in(?: with (?:an? |the |their |his |her )?(?:valid |correct |right )?(?:(?:username|user name|login(?: name)?|name|<by_mail:mail>) and (?:a |their )?password|credentials|password))?(?: again)?'
    - '~enter (?:the|their|a) (?:valid|correct|right) (?:(?:username|user name) and password|credentials)'
    - '~sign_in with (?:the|their|his|her) <password:new_or_old> (?:password|one)'
    - 'with (?:the|their|his|her) <password:new_or_old> (?:password|one)'
  wrong_password:
    - '(?:~enter|~sign_in with) (?:(?:an?|the) <wrong> password|<wrong> credentials)'
    - '(?:~enter|~sign_in with) an? <stranger:unknown> (?:username|user name)'
  sign_out:
    - '~sign_out'
  reload:
    - '~reload(?: the (?:page|list))?'
  choose_filter:
    - '~choose <the_filter>'
  filter_by:
    - '~filter (?:the list of )?<entity> by <field>'
  search:
    - '~search (?:for|by) <entity:thing>''s <fields:words>'
    - '~search (?:for )?(?:the list of )?<entity>(?: by <fields:by_fields>)?'
    - '~search (?:the list of )?<entity> (?:for|by) (?:<part:a_part> (?:from|of|in) )?<fields:thing>'
    - '~search <entity> by searching (?:for|by) (?:<part:a_part> (?:from|of|in) )?<fields:thing>'
  download:
    - '(?:export|download)s? (?:<list>|<entity>)(?: (?:as|to) (?:an? )?<format:word>(?: file)?)?'
  upload:
    - '(?:attach|upload)(?:e?s)? <field:thing> to <entity>'
  bulk:
    - 'selects? several <entity:words> and (?:<deleting:deleting>|<state:state_verb>) them(?: at once)?'
  sorted:
    - 'sorts? (?:<list>|<listed:thing>) by <field:thing>(?: in <direction:direction> order)?'
  set_all:
    - '~mark all (?:the )?<entity:words> (?:as )?<state:word>(?: (?:in one (?:step|go|click)|at once))?'
    - '~mark them all (?:as )?<state:word>(?: again)?(?: with the same (?:control|button|checkbox))?'
  set_state:
    - '~mark <entity> as <state:word>(?: again)?'
    - '(?:make|makes|made) <entity> <state:word>(?: again)?'
    - '<state:state_verb>(?: <entity>)?(?: again)?'
  abandon_edit:
    - '~press <key:key> while (?:editing|renaming) <entity>'
  erase:
    - '~save <entity> with (?:its|the) <field:words> (?:erased|emptied|cleared|deleted|empty)'
    - '~save <entity> with an <maybe_new:empty> <field:words>'
    - '~clear <unit> and ~save(?: it)?'
  grant:
    - '~grant <member:thing> (?:to|into) <entity:not_a_list>'
    - '~share <entity> with <member:thing>'
    - '(?:<be> )?added to <entity:not_a_list>'
  assign:
    - '~set <unit> to <value:label>'
    - 'assigns? <entity> to <value:thing>'
  revoke:
    - '~delete <member:noun> from <entity:not_a_list>'
    - '(?:<be> )?removed from <entity:not_a_list>'
    - '(?:revoke|revokes|revoked) <member:thing>''s access(?: to <entity>)?'
  update:
    - '~update <unit>'
    - '~set a new <field:words> for <entity>'
    - '(?:reset|set)s? (?:<entity:thing>''s <field:password>|the <field:password> of <entity>)'
    - '~update(?: <entity>)?'
    - '<renaming:rename_verb>(?: <entity>)?'
    - '<gesture:double_click_verb> <entity>, (?:and )?~enter a new <field:words>,? and ~save it'
  create_flawed:
    - '~enter the <entity:words> form <flaw>'
    - '(?:~create|~save) <entity:thing> <flaw>'
  create:
    - '~create(?: <entity>)?(?: to (?:the|their|my) list)?'
    - '~create <entity> (?:with|by giving it|by (?:entering|giving|providing|specifying|filling in)) <fields:nouns>'
    - '~save <entity:a_new_one>'
    - '~create <entity> with <fields:nouns> to <parent:not_a_list>'
    - '~create <entity> from <fields:thing> to <fields:thing>'
    - '<entity:comment_verb> on <parent:thing>'
  delete:
    - '~delete(?: <entity>)?(?: from the list)?'
  view:
    - '(?:~view|(?:have|has|get|gets) access to) <list>'
    - '(?:(?:~view|lists?) <anybodys:all>|lists?) (?:the )?<listed:words>'
    - '(?:~view|(?:have|has|get|gets) access to)(?: <entity>)?(?: from the list)?'
    - '~view (?:the (?:details|page) of <entity>|<entity:thing>''s (?:details|page))'

# What is so, or must be so. A pattern is tried with the system as its subject, and with "shall" taken out.
statements:
  wrong_password:
    - '(?:the|a) password is <wrong>'
  signed_in:
    - 'an? (?:logged|signed)[- ]in <someone:words>'
    - '(?:(?:I am|they are) )?(?:logged|signed) in as <someone:thing>'
    - '(?:<someone:thing> (?:who )?|they )<be> (?:logged|signed) in'
  exists:
    - '(?:an existing <entity:words>|<entity:thing> exists|there is <entity:thing>)'
  page_opens:
    - 'the (?:page|application|app) (?:opens|loads|is opened|is loaded)'
  none:
    - 'there (?:are|is) no <entity:words>'
    - 'the list is empty'
  was_created:
    - '<entity:thing> <be> (?:added|created)(?: to the list)?'
  refuse_sign_in:
    - '~reject <login>(?: attempt)?'
    - '<login>(?: attempt)? (?:<be> (?:refused|rejected|denied)|fails?)'
    - '(?:(?:they|the user) )?(?:not <be>|<be> not) (?:logged|signed) in'
    - '(?:does )?not (?:log|sign) (?:them|the user|anyone) in'
  error:
    - '(?:~show|(?:they |I )?(?:~view|gets?|<be> shown)|results? in) <message>'
    - '<message> (?:<be> (?:shown|displayed)|~appear)'
    - '~say(?: that)? <saying:anything>'
    - '~show (?:the|an?) (?:error|error message) <saying:quoted>'
  asks_sign_in:
    - '~ask (?:for <login>|(?:them |the user )?to ~sign_in)(?: again)?(?: before (?:it shows|showing) any (?:<screen:words> )?<everywhere:page>(?: again)?)?'
    - '(?:they |<someone:thing> )?(?:<be> asked to ~sign_in(?: again)?|~sign_in again)'
    - '(?:(?:they |I |<someone:thing> )?<be> (?:taken|redirected|sent|returned)|(?:redirects?|sends?|takes?|returns?)(?: them| <someone:thing>)?) to <login_page>'
    - '(?:~show|(?:they |I )?(?:~view|<be> shown|~stay on|~arrive (?:at|on))) <login_page>(?: again)?'
    - '<login_page> (?:<be> (?:shown|displayed)|~appear)(?: again)?'
    - '(?:(?:all |the )?(?:<screen:words> )?<everywhere:page>s (?:~require <login>|<no_more> open without ~sign_in)|<login> <be> required|~require <login>)(?: again)?'
    - '(?:ends? the session|the session (?:ends|<be> ended))'
  denied:
    - '(?:~reject (?:access|the (?:request|attempt|action))|(?:access|the (?:request|attempt|action)) (?:<be> (?:denied|refused|rejected)|fails?)|(?:they )?<be> (?:denied access|refused|rejected|denied)|fails?)'
  lands:
    - '(?:(?:they |I )?(?:~arrive (?:at|on)|<be> (?:taken|redirected|sent|brought) to)|(?:redirects?|takes?) them to) <screen:thing>'
  asks_confirmation:
    - '~show a confirmation (?:prompt|dialog|page|question)(?: first)?'
    - '(?:first )?(?:~ask|(?:they |the user )?<be> asked) (?:for (?:a )?confirmation|(?:the user |them )?to confirm)(?: first)?'
    - '(?:~require (?:a )?confirmation|(?:a )?confirmation <be> (?:required|requested|asked for))(?: first)?'
  shows_new:
    - '(?:<list>|<page_of>|<entity>) (?:then )?(?:~show|reflects?|has|have) <renewed>(?: <replacing:in_place>)?'
    - '<renewed> (?:~appear|<be> (?:then )?(?:shown|displayed|listed|visible)) (?:in <list>|on <page_of>|when <entity:known> is opened)'
    - '<list> (?:~show|reflects?) the change'
    - '(?:they |I )?~view <renewed> (?:in <list>|on <page_of>)'
  old_gone:
    - 'the (?:old|previous) <field:words> (?:<no_more> ~appear in|<be> <no_more> (?:<on_show> )?in|~vanish from) <list>'
  list_tells:
    - '<list> (?:~show|~include) (?:(?:each|every) <entity:words>''s <fields:names>|the <fields:names> of (?:each|every) <entity:words>)'
    - '(?:each|every) <entity:words> in the list ~show its <fields:names>'
  page_tells:
    - '<page_of> ~show (?:its|the) <fields:names>'
    - '(?:(?:they |I )?~view|~show) its <fields:names>'
  listed:
    - '<list> (?:~show|~include) <entity:known>'
    - '(?:lists? <entity:known>|adds? <entity:known> to <list>)'
    - '(?:they |I )?(?:~view|finds?) <entity:known> (?:in <list>|among <listed:thing>)'
    - '(?:<entity> )?<be> (?:added to|in) <list>'
    - '(?:<entity> )?(?:~appear|<be> (?:shown|listed|displayed)) on <parent:thing>''s page'
    - '(?:<entity> )?(?:then )?(?:~appear|<be> (?:then )?(?:shown|listed|displayed|visible)) (?:in|on) <list>'
    - '(?:<entity> )?(?:~appear|<be> (?:added|shown|listed)) (?:at|to) the <end:end> of <list>'
    - '(?:<entity> )?<be> (?:then )?listed'
    - '(?:<entity> )?(?:~appear|<be> (?:shown|listed)) (?:on|under|among|in) <parent:thing>'
    - '~show <entity> in <list>'
  listed_under:
    - '(?:<entity> )?(?:~appear|<be> (?:shown|listed)) under (?:both )?<filters:labels>'
  leaves_view:
    - '(?:<entity> )?(?:~leave|~vanish from) (?:that|the|this) view(?: at once| immediately)?'
  unlisted:
    - '(?:~delete <entity> from|(?:<entity> )?(?:~vanish from|<be> (?:removed|gone) from|~leave)) <list>'
    - '(?:<entity> )?(?:<no_more> ~appear|(?:<be> <no_more>|<no_more> <be>) <on_show>)(?: in <list>| among <parent:thing>)?'
    - '(?:<entity> )?(?:<be> <no_more>|<no_more> <be>) in <list>'
    - '<list> <no_more> (?:~show|~include) <entity:known>'
    - '(?:<entity:known> )?(?:~vanish|<be> gone)(?: from <parent:thing>)?'
    - '~delete <entity:that_one>'
    - '<entity> <be> (?:deleted|removed)'
  history:
    - '(?:its|the|<entity:thing>''s) (?:history|change log|audit log) (?:~show|records?|tells?|names?) <tells:history_parts>'
  only_matching:
    - '(?:(?:I|they|the list|the results?) )?(?:~show|~view|~include) only (?:the )?(?:matching <entity:words>|<entity:words> that match(?:es)?)'
    - '(?:(?:the list|the results?) )?~show (?:<entity:known> and no others?|only <entity:that_one>)'
    - '~show the <entity:words> that match and (?:~leave out|hides?) the (?:rest|others)'
    - 'only (?:(?:the )?matching <entity:words>|<entity:that_one>) (?:<be> (?:shown|listed|displayed)|~appear)'
  only:
    - '(?:(?:I|they|<the_filter>|the list) )?(?:~show|~view) only (?:the )?<entity:words>(?: that (?:are|is) <state:state_phrase>)?'
    - 'only (?:the )?<entity:words> (?:<be> (?:shown|listed|displayed)|~appear)'
    - '(?:(?:<the_filter>|the list) )?~show (?:the )?<entity:words> only'
  filter_selected:
    - '(?:that|the|this) filter (?:still be|is still|stays?|remains?) selected(?: and <applied:applied>)?'
    - '~switch (?:back )?to <the_filter>'
  in_state:
    - '(?:<entity> )?(?:<be> (?:then )?(?:marked|shown) as|becomes?) <state:word>(?: again)?'
    - '(?:~mark <entity:known> as|makes? it) <state:word>(?: again)?'
  struck:
    - '~strike (?:it|its <field:words>) (?:through|out)'
    - '(?:it|its <field:words>) <be> (?:struck through|crossed out)'
  moved:
    - '(?:(?:it )?<be> )?~move (?:it )?to the <end:end> of the list'
  discards:
    - '~discard the (?:change|changes|edit)'
    - '~keep the (?:old|previous|original) <field:words>'
    - '(?:the|its) <field:words> (?:~stay|<be>) (?:unchanged|the same)'
    - 'the (?:change|changes|edit) <be> (?:discarded|cancell?ed)'
  field_emptied:
    - '~clear <input>'
    - '<input> <be> (?:emptied|cleared|empty)'
  focus:
    - 'the (?:cursor|focus) (?:already )?<be> (?:already )?(?:in|on) <input>'
    - '<input> (?:(?:has|have) (?:the )?focus|<be> focused)'
  hidden:
    - '<parts:nouns> (?:<be> hidden|(?:<be> not|not <be>) (?:shown|visible|displayed))'
    - 'hides? <parts:nouns>'
  hidden_from:
    - '<entity:thing>(?: that (?:is|has been) (?:not shared|shared with (?:nobody|no one)))? (?:<be> (?:hidden from|invisible to|not visible to)|not <be> visible to) <actors:whos>'
  loses_access:
    - '(?:<actors:who> )?~lose access(?: to <entity>)?'
  counts:
    - '(?:the|a) (?:counter|count) ~show (?:how many|the number of) <entity:words>(?: (?:that )?(?:are|remain) (?:still )?<state:state_phrase>| there are)?(?:,? (?:as in|such as|for example|like) <examples:quotes>)?'
  trims:
    - '(?:(?:spaces|whitespace) (?:before and after|around)|leading and trailing (?:spaces|whitespace) (?:in|of)) <unit> <be> (?:removed|trimmed|stripped)'
    - '(?:trims?|strips?) (?:(?:spaces|whitespace) (?:from|around) )?<unit>'
    - 'leading and trailing (?:spaces|whitespace) <be> (?:removed|trimmed|stripped) from <unit>'
    - '(?:trims?|strips?|removes?) leading and trailing (?:spaces|whitespace) from <unit>'
  clears:
    - '(?:the |clicking )?<control:label>(?: button)? ~delete (?:every|all(?: the)?) <entity:words>'
  keeps:
    - '~keep the <entity:words>(?: (?:in the list|in place|alone|untouched))?'
    - '(?:the )?<entity:words> ~stay(?: in the list)?'
  persists:
    - '(?:a reload|reloading(?: the page)?|the (?:page|list)) (?:still )?~show the same <entity:words>(?: with the same <fields:names>)?'
    - '(?:the changes? <be> (?:kept|saved|stored|persisted|there)|(?:~save|stores?|~keep) the changes?|<entity:known> <be> (?:saved|stored|kept|there))'
    - '(?:the changes?|<entity>) (?:survives?|persists?)(?: a (?:page )?(?:reload|refresh))?'
  says:
    - '(?:<screen:thing> )?~show (?:the (?:text|heading|words) )?<text:quoted>'
  optional:
    - '<unit> <be> optional'
  rejects:
    - '<refusing> <entity:thing> <flaw>'
    - '<entity:thing> <flaw> <refused>'
    - '<subject_field> (?:not <be> <empty>|<be> (?:required|mandatory))'
    - '<entity:thing> (?:requires?|needs?|have) an? <field:words>'
    - '(?:requires? an? <field:words>|an? <field:words> <be> required) for (?:(?:every|each|all) <entity:words>|<entity:thing>)'
    - '(?:an? )?<empty>(?: or <blank:only_spaces>)? <entity:words> <refused>'
    - '<subject_field> (?:<be> <malformed:valid>|not <be> <negative:negative>)'
    - '<subject_field> (?:not (?:<be>|have) <longer>|not exceed|(?:<be>|have) (?:at most|limited to|no longer than|no more than|a maximum (?:length )?of)) <over:number> <chars>'
    - '<subject_field> (?:not (?:<be>|have) <shorter>|(?:<be>|have|contain) (?:at least|a minimum (?:length )?of)) <under:number> <chars>'
    - '<subject_field> <be> <taken:unique>'
    - '(?:<entity_field:thing> that <taken:in_use> <refused>|<refusing> <entity_field:thing> that <taken:in_use>)'
    - '(?:<subject_field>(?: that is| of)? <too_long_or_short> <refused>|<refusing> <subject_field>(?: that is| of)? <too_long_or_short>)'
    - '(?:two <entity:words>(?: (?:on|in|of) the same <scope:words>)? not|no two <entity:words>) (?:(?:have|share) the <taken:same>|share <taken:sharing_one>) <field:words>'
    - '<refusing> (?:two|an?) <entity:words> with the <taken:same> <field:words>(?: (?:on|in) (?:one|the same) <scope:words>)?'
    - '<entity:thing> with the <taken:same> <field:words> (?:in|on) <scope:thing> <refused>'
  rejects_it:
    - '(?:<refusing> <entity>|<entity> (?:<refused>|<be> not (?:created|added|saved|stored)))'
    - '(?:no <absent:words> <be> (?:created|added|saved)|(?:~create|~save) no <absent:words>)'
