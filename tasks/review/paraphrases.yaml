# Ways to turn a sentence into a plainer one that means the same. The patterns are written as in grammar.yaml.
# In a replacement, {slot} stands for the slot's words, and {slot|other} gives words for a slot that stayed empty.
# A verb needs no new ending, since the grammar takes any form of it.

terms:
  start: '(?:^|(?<=[;.] ))'
  stop: '(?=[,;.]|$| and | but | so )'
  rest: '[^,;]+?'
  trail: '(?: [^,;]+?)??'
  verb: >-
    (?:~create|~update|~rename|~set|~delete|~view|~search|~filter|~choose|~state|~grant|~share|~save|~mark|~reload|~comment|~sign_in|~sign_out|~press|~enter|~double_click)\b
  done: '(?=\w+(?:ed|en|de)\b|(?:read|set|found)\b)<verb>'
  doing: '(?=[\w-]+(?: click)?ing\b)<verb>'
  changed: '(?=\w+ed\b)(?:~delete|~rename|~state)'
  lead: '(?:when|whenever|after|once|if|given(?: that)?|while|until)'
  ability: '(?:can|may|cannot|(?:may|<shall>) (?:not|never)|can no longer)'
  # The first word of a sentence's main verb, after a subject that holds a verb of its own.
  finite: >-
    (?<!that )(?<!which )(?!(?<=filter )is\b)(?:<shall>|can|cannot|may|is|are|does|do|no longer|asks|shows|displays|returns|lists|removes|deletes|ends|marks|makes|requires|fails|cancels|discards|switches|clears|moves|takes|sends|gives|leaves?|appears?|disappears?|loses?|sees?|gets?|strikes|results)\b
  a_thing: '(?!the |its |their |that |this )<thing>'
  place: '(?:<list>|<thing>)'
  whole: '(?:<unit>|<list>|<noun>)'
  a_list: '<list>'
  reachable: '(?:accessible|available|open)'
  to_be: '(?:<shall> be|is|are)'
  not_to_be: '(?:<shall> (?:not|never) be|is not|are not)'
  sent_on: '(?:<shall> )?<be> (?:taken|redirected|sent|asked|shown|denied)[^,;]*?'
  others: '(?:another user|other users|any other user|someone else|anyone else)'
  a_reload: '(?:(?:a |the )?(?:page |browser )?(?:reloads?|refresh(?:es)?)|(?:reloading|refreshing)(?: the page)?|the page (?:is|has been) (?:reloaded|refreshed))'
  limit: '(?:at most|no more than|a maximum of)'
  a_search: '(?:searched|filtered)'
  a_deed: '(?:adds|creates|deletes|removes)'
  deleting: '~delete'
  few_words: '<word>(?: <word>)??'
  it_shall: '<start><system> (?:<shall> )?'
  faulty: '(?:is <empty>|<in_use>|(?:is|has) <too_long_or_short>|is <invalid>)'
  changing: '~update'
  auxiliary: '(?:must|should|does|do|is|are|has|have)'
  a_rule: '(?:<shall>|is|are|cannot)\b'

# Made in this order, before a sentence is read.
always:
  - ['[“”]', '"']
  - ['’', '''']
  - ['\be\.g\.,?', such as]
  - ['\bcan(?:''t| not)\b', cannot]
  - ['\bwon''t\b', will not]
  - ['\b<verb:auxiliary>n''t\b', '{verb} not']
  - ['\b(?:other users''|(?:someone|anyone|somebody) else''s) ', 'another user''s ']
  - ['\b(?:can|may) neither <first:rest> nor ', 'cannot {first} or ']
  - ['\b(?:can|may) (?:have|be|contain) <limit> ', 'must have at most ']
  - ['<start>(?:on|upon) (?:page )?load(?:ing)?,', 'when the page loads,']
  - [',? (?:while|whereas) (?=<words> (?:remains?|stays?)\b)', ' and ']
  # User stories, and what the system lets somebody do.
  - ['^as <actor:rest>,? I (?:want|need|would like|should be able|must be able|can)(?: to)?(?: be able to)? ', '{actor} can ']
  - ['\b<system> <shall> not (?:allow|permit) <it:thing> to be <verb:done>', 'someone cannot {verb} {it}']
  - ['\b<system> <shall> (?:allow|enable|permit) only <actor:who> to ', 'only {actor} can ']
  - ['\b<system> (?:<shall> (?:allow|enable|permit)|allows|enables|permits) <actor:who> to ', '{actor} can ']
  - ['\b<system> (?:<shall> let|lets) <actor:who> (?=<verb>)', '{actor} can ']
  - ['\b<system> (?:<shall>|does) not (?:allow|permit) <actor:who> to (?=<verb>)', '{actor} cannot ']
  - ['\b<system> (?:<shall>|does) not let <actor:who> (?=<verb>)', '{actor} cannot ']
  - ['\b<system> (?:<shall> (?:prevent|stop)|prevents) <actor:who> from ', '{actor} cannot ']
  - ['<start>it <not_to_be> possible (?:for <actor:whos> )?to ', '{actor|someone} cannot ']
  - ['<start>it <to_be> possible (?:for <actor:whos> )?to ', '{actor|someone} can ']
  - ['<it_shall>(?:ensures?|makes? sure|guarantees?|enforces?) that ', '']
  - ['<it_shall>(?:restricts?|limits?) <it:subject_field> to <most:number> <chars>', '{it} must have at most {most} characters']
  - ['<it_shall>(?:restricts?|limits?) (?:access to )?<it:place> to <actor:whos>$', 'only {actor} can open {it}']
  - ['<it_shall>(?:deny|denies|refuses?) (?:<actor:who> access to <it:place>|access to <it:place> (?:to|for) <actor:whos>)$', '{actor} cannot open {it}']
  - ['<it_shall>(?:shows?|displays?) <it:a_list> to <actor:whos>$', '{actor} can see {it}']
  - ['<it_shall>(?:hides? <it:a_list> from|not (?:show|display) <it:a_list> to) <actor:whos>$', '{actor} cannot see {it}']
  # A subject that tells what was done to it.
  - ['<start><it:a_thing> (?:<shall> )?(?:persists?|survives?|<be> (?:kept|preserved)|still <be> there|<be> still there)(?: across| after| over)? <a_reload>', 'when someone adds {it}, it survives a reload']
  - ['^(?:an? )?(?:new|newly (?:created|added)) <it:words> (?=(?:<shall> )?(?:~appear|<be> (?:listed|shown|added) (?:in|at|to)\b))', 'when someone adds a {it}, it ']
  - ['^(?:an? )?<verb:changed> <it:words> (?=(?:<shall> )?(?:no longer|not (?:~appear|<be> (?:listed|shown))|~vanish|<be> (?:no longer|removed|struck|crossed|moved)))', 'when someone {verb} a {it}, it ']
  - ['<start><actor:who> <outcome:sent_on> (?:when|on|upon|after) (?:trying to |attempting to )?(?=<verb>)<act:rest>$', 'when {actor} {act}, they {outcome}']
  - ['<start><system> <shall> <refusing> duplicate <it:words>$', '{it} must be unique']
  - ['\b(?:a second|another) <it:words> (?=with (?:the same|the <words> of (?:an existing|another) one|an? <words> that <in_use>))', 'a {it} ']
  - ['<start>an? (?:wrong|incorrect) password (?=<finite>)', 'when someone enters a wrong password, ']
  - ['<start><it:a_thing> (?:<shall> have|~require|has|have) a unique <field:words>', 'the {field} of {it} must be unique']
  - ['\bcan find <it:known> in (?=<list>)', 'see {it} in ']
  - ['<start>the <field:few_words>(?: field)? <to_be> (?:required|mandatory) (?:when|for) ~create <it:a_thing>$', '{it} must have a {field}']
  - ['^(?:an? )?<verb:changed> <it:words> (?=(?:cannot|can no longer|<shall> not be able to|(?:is|are) (?:unable|not able) to) ~sign_in$)', 'when someone {verb} a {it}, that user ']
  # Who may see what.
  - ['<start><it:a_list> <not_to_be> (?:visible|shown) to <actor:whos>', '{actor} cannot see {it}']
  - ['<start><it:a_list> <to_be> hidden from <actor:whos>', '{actor} cannot see {it}']
  - ['<start>(?:an? |one user''s |a user''s )?<it:words>(?: (?:that|which) (?:one|a) user (?:has )?~create)? (?:<not_to_be> visible to|<to_be> hidden from) <others>$', 'a user cannot see another user''s {it}']
  - ['<start><actor:who> (?:(?:can|may|<shall>) )?(?:only <verb:verb>|<verb:verb> only) (?:their|his|her) own <it:words>$', '{actor} can {verb} {it}; {actor} cannot {verb} another user''s {it}']

# Tried, alone and then together, while words are left over.
if_needed:
  # The passive.
  - ['<start><it:whole> can (?:only be <verb:done>|be <verb:done> only) by <actor:whos>', 'only {actor} can {verb} {it}']
  - ['<start><it:whole> (?:can|may) be <verb:a_search> by (?!an? |the )', 'someone can {verb} {it} by ']
  - ['<start><it:whole> <modal:ability> be <verb:done><how:trail> by <actor:whos><stop>', '{actor} {modal} {verb} {it}{how}']
  - ['<start><it:whole> <modal:ability> be <verb:done>', 'someone {modal} {verb} {it}']
  - ['\b<lead:lead> <it:whole> <be> <verb:done><how:trail> by <actor:who>(?=,|$)', '{lead} {actor} {verb} {it}{how}']
  - ['\b<lead:lead> <it:whole> <be> <verb:done>', '{lead} someone {verb} {it}']
  # A subject with a clause of its own.
  - ['<start><it:a_thing> who (?:<be>|was|were) <verb:done><how:trail>(?: by <actor:who>)? (?=<finite>)', 'when {actor|someone} {verb} {it}{how}, that user ']
  - ['<start><it:a_thing> (?:that|which) (?:<be>|was|were) <verb:done><how:trail>(?: by <actor:who>)? (?=<finite>)', 'when {actor|someone} {verb} {it}{how}, it ']
  - ['<start><it:a_thing> <verb:done> by <actor:who> <to_be> visible to <reader:who>$', 'when {actor} {verb} {it}, {reader} can see it']
  - ['<start><it:a_thing> <verb:done> by <actor:who> (?=<finite>)', 'when {actor} {verb} {it}, it ']
  - ['<start><it:a_thing> (?:that|which) <actor:thing> (?:has |have )?<verb:verb> (?=<finite>)', 'when {actor} {verb} {it}, it ']
  - ['<start><actor:who> who (?:has |have )?(?:(?:tries|try|attempts?) to )?<verb:verb><how:trail> (?=<finite>)', 'when {actor} {verb}{how}, they ']
  - ['<start>(?:an?|any) attempt (?:by <actor:who> )?to <verb:verb><how:trail> (?=<finite>)', 'when {actor|someone} {verb}{how}, the attempt ']
  # An act as the subject.
  - ['<start><how:doing><more:trail> <verb:a_deed> <it:a_thing>(?: (?:to|at) the <end:end> of the list)$', 'someone can {verb} {it} by {how}{more}, and it appears at the {end} of the list']
  - ['<start><how:doing><more:trail> <verb:a_deed> <it:a_thing>$', 'someone can {verb} {it} by {how}{more}']
  - ['<start><verb:doing><how:trail> (?=<finite>)', 'when someone {verb}{how}, ']
  - ['<start>(?:on|upon) (?=<doing>)', 'when ']
  - ['<start><outcome:rest> before (?:(?:it )?<verb:deleting> <it:thing>|<it:thing> <be> <verb:deleting>)$', 'when someone {verb} {it}, {outcome} first']
  - ['<start>before <it:thing> <be> <verb:deleting>, (?:<actor:who> (?=<be> asked))?<outcome:rest>$', 'when {actor|someone} {verb} {it}, {outcome} first']
  - ['<start>(?:<system> <shall> )?~reject <login> with <how:rest>(?=$|,| and )', 'when someone signs in with {how}, refuse the login']
  - ['<start>(?:an? |any )?<login>(?: attempt)? with <how:rest> (?=<finite>)', 'when someone signs in with {how}, the login ']
  - ['\b<lead:lead> <actor:who> ~leave the <field:words> of <it:thing> <empty>', '{lead} {actor} creates {it} without a {field}']
  # A mistake as the condition, with nobody making it.
  - ['<start>(?:if|when) (?:the <field:words> of <it:thing>|<it:thing>''s <field:words>) <flaw:faulty>,', 'when someone adds {it} whose {field} {flaw},']
  - ['<start>(?:if|when) the <field:words> <flaw:faulty>, <outcome:rest> the <it:words>$', 'when someone adds a {it} whose {field} {flaw}, {outcome} the {it}']
  - ['<start>(?:if|when) <it:a_thing> with the same <field:few_words> (?:already )?exists,', 'when someone adds {it} with the same {field},']
  # Denials that stand in the subject, or in an adjective.
  - ['<start>(?:nobody|no one) (?:but|except|other than) ', 'only ']
  - ['<start>neither <first:who> nor <second:who> (?:can|may|<shall> be able to) ', '{first} and {second} cannot ']
  - ['<start>without ~sign_in, (?:nobody|no one) can ', 'a visitor cannot ']
  - ['\b(?:(?:has|have|gets?) no|<be> denied) access to ', 'cannot open ']
  - [',? nor (?=<verb>)', ' or ']
  - ['<start>no <actor:words> (?:can|may|<shall> be (?:able|allowed) to) ', 'a {actor} cannot ']
  - ['\b(?:<shall> )?(?:has|have) read-only access to <it:thing>$', 'can see {it} but cannot add, edit or delete {it}']
  # Access, told of the thing.
  - ['<start><it:place> <not_to_be> <reachable> (?:to|for|by) <actor:whos>', '{actor} cannot open {it}']
  - ['<start><it:place> (?:<to_be> (?:only (?:<reachable>|visible)|(?:<reachable>|visible) only|restricted)|<shall> only be (?:<reachable>|visible)) (?:to|for|by) <actor:whos>', 'only {actor} can open {it}']
  - ['<start><it:place> <to_be> (?:<reachable>|visible) (?:to|for|by) <actor:whos>', '{actor} can open {it}']
  - ['<start><it:place> (?:<shall> require|requires?) <login>$', 'a visitor cannot open {it}']
  - ['<start><who> (?:<shall>|has to|have to) (?:~sign_in|be (?:logged|signed) in) (?:before (?:they|he|she) (?:can|may)|before|to|in order to) (?=<verb>)', 'a visitor cannot ']
  - ['(?<=, )<actor:who> <shall> ~sign_in again (?:before (?:they|he|she) (?:can|may)|before|to) (?=<verb>)', '{actor} cannot ']
  - ['\b<verb:verb> (?:an? |the )?<it:few_words> (?:of|(?:that |which )?belongs? to|belonging to|(?:created|added|owned) by) <others>', '{verb} another user''s {it}']
  - ['\bthe new password works(?:,? (?:and|but|while))? the old (?:one|password) (?:does not(?: work)?|no longer (?:does|works))', 'that user can sign in with the new password and no longer with the old one']
  - ['<start><actor:who> <outcome:sent_on> (?:instead of|rather than) (?:being shown|seeing) <it:place>$', 'when {actor} opens {it}, they {outcome}']
  # A state told in a clause.
  - ['\b<article:det> <it:words> (?:that|which) is not <state:word>(?= <finite>|<stop>)', '{article} non-{state} {it}']
  - ['\b<article:det> <it:words> (?:that|which) is <state:word>(?= <finite>|<stop>)', '{article} {state} {it}']
  # Two rules with one subject.
  - ['\bcan <verb:verb> <it:place>,? but not (?=<det> )', 'can {verb} {it} but cannot {verb} ']
  - ['\b(?<=can )<first:verb><how:trail>,? but not (?=<verb>)', '{first}{how} but cannot ']
  - ['<start><it:subject_field> (?:<shall> not|cannot) be <empty> or (?=<longer>|<shorter>)', '{it} must not be empty; {it} must not be ']
  - ['\b<modal:ability> <verb:changing> (?:<it:thing>''s <first:words> and <second:words>|the <first:words> and (?:the )?<second:words> of <it:thing>)$', '{modal} {verb} the {first} of {it} and {modal} {verb} its {second}']
  - ['<start><it:subject_field> <first:a_rule><more:trail>,? and (?=<a_rule>)', '{it} {first}{more}; {it} ']
  - ['<start><it:subject_field> <to_be> between <least:number> and <most:number> <chars>', '{it} must have at least {least} characters; {it} must have at most {most} characters']
  - ['<start><it:a_thing> (?:<shall> have|needs?|requires?|has) an? <first:words> and an? <second:words>$', '{it} must have a {first}; {it} must have a {second}']
  - ['<start>(?:each|every) (?=<words> (?:<shall> )?(?:have|has|~require) )', 'a ']
  # Words that add nothing to what is checked, or say it another way.
  - ['(?<!,)(?<! and) (?:then|also|successfully|subsequently)(?= )', '']
  - [' (?:afterwards?|any ?more|any longer)<stop>', '']
  - [',? and ~save(?: it| the (?:changes?|form))?<stop>', '']
  - [' with <message:message>$', ' and show {message}']
  - [' \(<fields:names>\)', ' with {fields}']
  - [',? and confirms?(?: it| the deletion)?<stop>', ' after confirming']
  - [', (?:giving it|entering) (?=<det> )', ' with ']
  - [' and (?:saving|submitting)(?: it| the form)?<stop>', '']
  - [',? (?:not )?even (?:by|with|through|via) (?:its|the|a direct) (?:address|URL|link)$', '']
  - [', (?:which|who) (?=(?:then )?(?:~appear|~vanish|is (?:then |no longer )?(?:listed|shown)))', ', and it ']
  - [', which ', ' that ']
  - ['\bgive <it:noun> a new <field:words>', 'change the {field} of {it}']
  - ['\b<verb:verb> (?:an? |the )?<it:words> (?:that |which )?(?:they|he|she) (?:(?:has|have) )?~create\b', '{verb} their own {it}']
  - ['\b(?:an?|the) <it:few_words> (?:that|which) <actor:thing> (?:has )?(?:opened|created|added|wrote)\b', '{actor}''s {it}']
