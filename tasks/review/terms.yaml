# The named parts of the patterns in grammar.yaml and paraphrases.yaml.

# Noun phrases. Planning must match every word in one, or the requirement stays unverified.
word: '(?:(?-i:(?![A-Z]+(?![\w''-])))[^\W\d_][\w''-]*|"[^"]+")'
words: '<word>(?: <word>){0,3}'
few_words: '<word>(?: <word>)??'
plural: '<words>(?<=s)(?<!''s)'
det: '(?:an?|the|any|that|this|its|their|his|her|my|our|one of the)'
thing: '(?:<det> )?<words>'
a_thing: '(?!the |its |their |that |this )<thing>'
noun: '(?:it|them|<thing>)'
lazy_noun: '(?:it|them|(?:<det> )?<few_words>)'
known: '(?:it|them|(?:that|the|this|my|their) <words>)'
a_pronoun: '(?:it|them)'
that_one: '(?:it|that <words>)'
a_new_one: '(?:a |their own )?new <words>'
new_one: '(?:an? )?(?:new|newly (?:created|added)) <words>'
originated: >-
  (?:(?:(?<=report\) )(?!.*(?:comment|review|reply))|(?<=file\) )|(?<=raise\) )|(?<=log\) )|(?<=submit\) )|(?<=enter\) )|(?<=record\)
  ))(?:an? )?(?:<word> )?(?:issue|bug|ticket|request|incident|complaint|defect|problem|entry|expense|payment|comment|review|reply|todo)s?|(?<=start\)
  )(?:an? )?(?:discussion|thread|topic|conversation)s?|(?<=place\) )(?:an? )?orders?|(?:(?<=book\) )|(?<=schedule\) ))(?:an?
  )?(?:appointment|meeting|event)s?)
openable: '(?:an? (?:<word> )?(?:issue|ticket|request|case|bug|topic|thread|discussion)|(?:issue|ticket|request|case)s)'
and: '(?:, and |, | and | as well as )'
nouns: '(?:some )?<thing>(?:<and>(?:some )?<thing>)*'
names: '<words>(?:<and>(?:its |the )?<words>)*'
either_names: '<words>(?:(?:<and>|,? or )(?:its |the |an? )?<words>)+'
by_fields: '<thing>(?:(?:,? (?:and|or)|,)(?: by)? <thing>)*'
several_fields: '<words>(?:(?:,? (?:and|or)|,)(?: by)? <words>)+'
every: '(?:each|every|all(?: of)?(?: the| my| their)?)'
all: '(?:all|every)'
several: '(?:several|multiple|many|two or more|more than one|a number of)'
quoted: '"[^"]+"'
proper: '(?:<quoted>|(?-i:[A-Z][a-z]+)(?: (?-i:[A-Z][a-z]+))*)(?:''s(?: <word>)?)?'
alone: only
down_to: to
dotted: '[\w-]+(?:[.@][\w-]+)+'
quotes: '<quoted>(?:(?:,? or |,? and |, )<quoted>)*'
label: '(?:<quoted>|all|<word>(?: <word>){0,3}?)'
labels: '<label>(?:<and>(?:under )?<label>)*'
number: '\d{1,4}'
text: '.+'
lazy_text: '.+?'
rest: '[^,;]+?'
more: '(?: .+)?'
trail: '(?: [^,;]+?)??'
start: '(?:^|(?<=[;.:] ))'
stop: '(?=[,;.:]|$| and | but | so | or )'

# People
# A subject that ends otherwise is less likely to be who acts.
a_person: >-
  (?:.* )?(?:I|me|we|they|them|he|she|someone|somebody|anyone|everyone|people|person|members?|admins?|staff|guests?|clerks?|leads?|chefs?|nurses?|coach|\w+(?:er|or|ist|ant|ent|ee|ian|yst|ive)s?|(?-i:[A-Z][a-z]+))
the_person: '(?:the|an?) (?=<word>(?![\w''-]| <word>))(?:owner|admin|administrator|author|editor|manager|collaborator|member|reporter|customer|outsider)'
an_actor: 'an? <words>'
an_actor_first: '(?:an?|the|another) (?:user|account)'
a_status: '<few_words> (?:status|rights)'
who: '(?:I|we|they|he|she|them|me|(?!(?:<det> )?(?:<word> )*(?:list|table|page|view|filter|tab|results|button)s?\b(?! <word>))<thing>)'
whos: '<who>(?:(?:,? (?:and|or|nor)|,) (?:from |by |to |for )?<who>)*'
people: '(?:anyone|anybody|someone|somebody|people|those|(?:an? |any |the )?(?:person|users?|visitors?|guests?))'
others: '(?:another (?:user|member)|other members|other users|any other user|a different user|someone else|somebody else|anyone else|others|other people)'
anybody_elses: '(?:(?:anybody|anyone|somebody|someone) else''s|other (?:people''s|users'')|another user''s|others'')'
system: '(?:(?:the|our) (?:system|application|app|site|website|web site|page|server|software|platform|form|tool|portal|service|UI|interface|browser|console)|system|application|this|doing so)'

# Verbs, where they are not a clause's own
shall: '(?:shall|must|should|will|has to|have to|needs? to)'
be: '(?:is|are|be|was|were|gets?|(?:has|have|had) been)'
to_be: '(?:<shall> be|is|are)'
verb: '@create+copy+originate+update+rename+delete+view+search+filter+state+grant+share+save+mark+respond+sign_in+download+upload+sort+assign'
done: '(?=[\w-]+(?:ed|en|de)\b|(?:read|set|put)\b)<verb>'
doing: '(?=[\w-]+ing\b)<verb>'
made: '(?:created|added|saved|entered|opened|filed|written|wrote|made|posted|submitted|reported|raised|owned|owns?)'
making: '(?:creating|adding|saving|registering|filing|submitting|making|opening)'
deleting: '@delete'
a_deed: '(?:adds|creates|deletes|removes|add|create|delete|remove)'
not: '(?:not|no longer|never)'

# Places
a_page: '(?:page|form|screen)'
page: '(?:page|view|screen)'
a_table: '(?:list|table|overview|listing|index|library|changelist|list (?:page|view))'
list: >-
  (?:(?:(?:the|a|its|their|my|that) )?(?:full |whole |complete |main |default )?<a_table>(?: of (?:<anybodys:all> )?<listed:thing>)?|(?:(?:the|their|my)
  )?(?:full |whole |main |default )?(?!<words>'s )<listed:words> <a_table>|<parent:thing>'s <a_table>(?: of <listed:thing>)?|<parent:thing>'s <listed:words> <a_table>|the
  <listed:word> <a_table> of (?=an? )<parent:thing>)
a_list: '<list>'
not_a_list: '(?!.*\b(?:list|table|overview|listing)\b)<noun>'
place: '(?:<list>|<noun>)'
page_of: '(?:(?:<entity:thing>''s|its) (?:own |details? )?<page:page>|the (?:details? )?<page:page> (?:of|for) <entity>|the (?:<entity:few_words> )?details? <page:page>|(?:the|an?) (?=<word> page$)(?!\w+s page)<entity:word> <page:page>)'
the_filter: '(?:(?:the )?(?!an? )<filter:label> (?:filter|tab|view)|the (?:filter|tab) <filter:label>)'
filter_word: '(?:<quoted>|(?-i:[A-Z][a-z]+|ALL))'
results: '(?:the )?(?:search )?results?(?: list)?'
history: '(?:an? (?:new )?(?:entry|line|record) in )?(?:its|the|<entity:thing>''s) (?:change |edit |revision )?(?:history|change log|audit log|audit trail)(?: page)?|the (?:history|revisions) of <entity>|the <entity:word> history'
counter: '(?:the|a) (?:item |items-left |footer )?(?:counter|count)(?: in the footer)?'
input: >-
  (?:the )?(?:(?:input |text |entry )?(?:field|box|input)(?: for (?:adding |entering )?<entity>)?|(?!input|text|entry)<entity:words>
  (?:input(?: field| box)?|(?:text |entry )?(?:field|box)))
end: '(?:end|bottom|top|start|beginning)'
there: there
a_bin: '(?:trash|recycle bin|bin)'
a_label: '(?:(?-i:[A-Z][a-z]+(?: [A-Z][a-z]+)+)|<quoted>)'
a_form: '<thing> form'
own_name: '(?:their|his|her|my|the user''s) (?:user ?)?name'
identity: '(?:(?:their|his|her|my|the (?:current |<in_or_on> )?user''s|<someone:the_actor>''s) (?:own )?(?:user ?name|login name|name|login)|the (?:user ?)?name of (?:the (?:current|<in_or_on>) user|whoever is <in_or_on>)|(?:who|which user) (?:is|they are|I am) (?:currently )?(?:<in_or_on>|connected)(?: as)?)'
a_margin: 'the (?:page |site )?(?:header|footer|sidebar|(?:top|title|navigation|menu|status) (?:bar|menu)|navigation|top(?: right)?(?: corner)?(?: of (?:the|every|each) (?:page|screen))?|bottom of (?:the|every|each) page)'
an_article: '(?:the|its|their|my|that)'
the_others: '(?:the rest|(?:all )?(?:the )?others|everything else|(?:all |any )?(?:the )?(?:unrelated|other|non-matching|remaining) <word>|(?:the )?(?:<word>|those) that do not(?: match)?)'
last: '(?:last|first)'
a_filter: 'a filter'
active: active
parts: '<thing>(?:(?:<and>| or | nor )<thing>)*'
a_screen: '(?:the|their|my) (?:dashboard|home ?page|<words> (?:dashboard|page|screen))'

# Signing in
login: '(?:an? |the |any |their )?(?:new |fresh )?(?:login|log-in|sign-in|sign in|log in|authentication|logging in|signing in)'
login_page: '<login> <form:a_page>'
in_or_on: '(?:logged|signed)[- ](?:in|on)'
valid_one: '(?:(?:an?|the|their|his|her|my) )?(?:own )?(?:valid |correct |right )?'
credentials: '<valid_one>(?:(?:username|user name|login(?: name)?|name|<by_mail:mail>) and <valid_one>password|credentials|login details|password)'
wrong: '(?:wrong|incorrect|invalid|bad|mistyped)'
unknown: '(?:unknown|non-?existent|unregistered)'
wrong_one: >-
  (?:(?:<valid_one>(?:username|user name) (?:and|but|with) )?(?:an? |the )?<wrong> password|(?:the )?<wrong> (?:credentials|login
  details)|an? <stranger:unknown> (?:username|user name)|a password that is (?:<wrong>|not correct))
mail: 'e-?mail(?: address)?'
new_or_old: '(?:new|old|previous|former)'
password: password
a_username: '(?:username|user name)'
that_password: it
naming: naming

# Mistakes, and what they bring about
message: '(?:an? |the )?(?:appropriate |clear |suitable |inline )?(?:validation error|error|validation|warning)(?: message| notice)?s?'
anything: >-
  (?:<quoted>|(?:<det> )?<words>(?: or <words>)? (?:is|are|was|were|has been|must be|cannot be|already)(?: already| too| not)?
  (?:<word>(?: <word>)?|in use|filled in))
longer: '(?:longer than|more than|over|exceeding|above|beyond|greater than)'
shorter: '(?:shorter than|fewer than|less than|under|below)'
chars: '(?:characters|chars|letters)(?: long| in length)?'
too_long_or_short: '(?:<longer> <over:number>|<shorter> <under:number>) <chars>'
at_most: '(?:at most|up to|no longer than|no more than|not more than|(?:a )?max(?:imum|\.)?(?: length)?(?: of)?)'
at_least: '(?:at least|no shorter than|no fewer than|no less than|(?:a )?min(?:imum|\.)?(?: length)?(?: of)?)'
within_limit: >-
  (?:<at_most> <over:number> <chars>|<over:number> <chars> (?:or (?:fewer|less|shorter)|at most|max(?:imum)?)|<at_least>
  <under:number> <chars>|<under:number> (?:<chars> or (?:more|longer)|or more <chars>))
an_upper_limit: '(?:(?:limited|restricted|capped) (?:to|at)|<at_most>|not (?:exceed|be longer than)) <number> <chars>'
a_lower_limit: '(?:<at_least>|not be shorter than) <number> <chars>'
refused: '(?:<to_be> (?:rejected|refused)|(?:is|are|<shall>) not(?: be)? (?:accepted|allowed))'
empty: '(?:(?:left )?(?:empty|blank)|missing|omitted|left out|not (?:filled in|given|provided|entered|supplied))'
white: '(?:spaces|whitespace|white space|blanks)(?: characters)?'
spaces: >-
  (?:(?:(?:consists?|consisting|made(?: up)?) (?:only of|of only)|(?:contains?|containing|is|has) only|only(?: contains?)?)
  <white>|(?:(?:consists?|consisting|made(?: up)?) of |is )?<white>[- ]only|all <white>)
used: '(?:(?:already )?(?:in use|used|taken|registered)(?: (?:by|for|to) (?:(?:another|an existing) <words>|<others>))?|not unique|a duplicate|the same as <another_s>)'
another_s: '(?:that of )?(?:another|an existing)(?: <words>)?'
exists: '(?:already exists?|exists? already|(?:another|an existing) <words> (?:already )?(?:has|uses)|(?:already )?(?:matches|duplicates|belongs to) (?:<another_s>|<others>))'
uses: '(?:already (?:uses?|has|have|owns?)|(?:is|are) already using|(?:has|have) already used)'
invalid: '(?:invalid|not a number|not numeric|non-numeric|malformed|not valid|not well[- ]formed|badly formed|ill-formed|not a valid <format>|(?:badly|incorrectly|wrongly) formatted|not in a valid format)'
format: '(?:e-?mail(?: address)?|address|URL|number|date|one)'
valid: '(?:valid|a number|numeric|well[- ]formed|a (?:valid|well[- ]formed) <format>|in a valid (?:<format> )?format|(?:correctly|properly) formatted)'
negative: '(?:negative|lower than (?:zero|0)|below zero|less than (?:zero|0)|below 0)'
out_of_range: '(?:(?:greater|higher|more) than <above:number>|(?:less|lower) than (?!0)<below:number>|(?:earlier than|before) (?:its|the) <earlier:words>|(?<!below )(?<!than )<zero:zero>)'
zero: '(?:zero|0)(?: or (?:less|negative|below))?'
positive: '(?:positive|(?:greater than|more than|above) (?:zero|0))'
unique: '(?:unique|distinct)'
duplicate: '(?:a duplicate|duplicate|an existing|an already (?:used|existing|taken|registered)|the same|identical|an identical)'
twice: '(?:twice|more than once|a second time|again)'
same: 'same'
mismatch: '(?:(?:two )?passwords? (?:fields |entries )?(?:(?:entered|given|typed) )?(?:for <entity:thing> )?(?:do not match|differ|are different)|password confirmation does not match|password and (?:its |the )?confirmation (?:do not match|differ))'
mismatched: '(?:mismatch(?:ed|ing)|non-matching) passwords'
blank_word: '(?:whitespace-only|space-only|all-whitespace)'
# What can be wrong with a value: as an adjective, as a predicate, and as a whole phrase.
faulty: '(?:<empty>(?: or <blank:spaces>)?|<blank:spaces>|<too_long_or_short>|<taken:used>|<malformed:invalid>|<negative:negative>|<out_of_range>)'
fault: >-
  (?:(?:is|are|was|has been) <faulty>|(?:has|have|contains?) <too_long_or_short>|exceeds? <over:number>
  <chars>|is already <taken:a_use> by <someone:the_actor>|<blank:spaces>|<taken:exists>|(?:they|I|he|she) <taken:uses>|<someone:thing> <taken:uses>)
bad_sort: '(?:(?:an? )?(?:<empty>(?: or (?:<empty>|<blank:blank_word>))?|<blank:blank_word>|<malformed:invalid>|<negative:negative>)|<taken:duplicate>)'
bad_value: >-
  (?:<bad_sort> <field:few_words>,? or (?:an? <word>|one) (?:of |that |which )?<blank:spaces>,?|<bad_sort> <field:words>(?: as <another_s>)?|(?:an? |the )?<field:words> (?:(?:that |which )?<fault>|(?:of )?<faulty>)|the
  <field:words> of <taken:another_s>|<mismatch:mismatched>|only <blank:white> (?:as|for|in) (?:its|the|a) <field:words>)
# What is wrong with a record that must be refused. With no slot but the field, it is that the field is empty.
flaw: >-
  (?:(?:(?:that|which|if it|when it) (?:has no|have no|lacks? an?|does not have an?|is missing (?:an?|its))|with no|having no|lacking an?|missing
  an?|without(?: entering| giving| providing| specifying| filling in)?(?: an?| any| the| its)?|unless it has an?) (?!\w+ing\b)(?:<field:words>|<each:either_names>)|(?:whose|(?:if|when|where|because|while)
  (?:its|the|their)) (?:<field:words> <fault>|<mismatch:mismatch>)|(?:with|under|using|having|(?:that|which) (?:has|have|uses?))
  <bad_value>|(?:(?:if|when) no|(?:until|unless|before) (?:an?|the|its)) <field:words> (?:is|was|has been) <given_one>|(?:(?:and )?leav(?:es?|ing)|with) (?:the|its)
  <field:few_words> <empty>|(?:if|when) (?:another|one|a <words>) with (?:the same|that) <field:words> <taken:exists>|(?:if|when)
  (?:they|<someone:thing>) (?:already (?:has|have|owns?)) (?:one|an? <words>|another(?: <words>)?) (?:with|of|by) <taken:that_same> <field:words>)
given_one: '(?:given|entered|provided|supplied|filled in|specified|chosen|picked|selected|set)'
a_use: '(?:used|taken|in use)'
that_same: '(?:the same|that)'
flawed: >-
  (?:(?:two |a second |another |<every> )?<entity:thing> <flaw>|<empty> <entity:word> (?:and|or) (?:<word>|those) (?:that |which )?<blank:spaces>|(?:an? )?<empty>(?: or (?:<empty>|<blank:blank_word>))?
  <entity:words>|(?:an? )?<blank:blank_word> <entity:words>|<entity:thing> (?:that |which )?<blank:spaces>|<entity:thing> (?:that|which)
  (?:is|are) <empty>(?: or <blank:spaces>)?)

# Fields
unit: '(?:(?:the |its |their |an? )?<field:words> (?:of|for) (?:<every> )?<entity>|(?:<every> )?<entity:thing>''s? <field:words>|its <field:words>)'
units: '(?:(?:the |its )?<each:either_names> of <entity>|<entity:thing>''s <each:either_names>|its <each:either_names>)'
subject_field: '(?:<unit>|(?:<every> )?<entity_field:thing>)'
renewed: '(?:the|its|their|my) (?:new|changed|updated|edited|revised|modified|corrected|amended) <field:words>'
old: '(?:old|previous|original|former|earlier)'
in_place: '(?:(?:in place|instead) of|rather than|and (?:not|no longer)|not|replacing) the <old> (?:one|<words>)'
the_change: '(?:(?:the|their|my|that) (?:changes?|edits?|update|modifications?|values)|this(?= in ))'
a_change: '(?:change|edit|update|modification|correction)s?'
history_part: >-
  (?:(?:both )?(?:the|its) <old> (?:<word> )?and (?:the |its )?new <few_words>|the (?:name of the )?(?:editor|user|author)(?:'s name| of the change)?(?= and| as|$| in)|the fields? (?:changed|affected|concerned)|the affected fields?|who (?:made (?:the|that|a) (?:change|edit)|made it|did it|(?:changed|edited|modified) (?:it|the <word>))|(?:the (?:user|person) who (?:made the
  change|changed it))|(?:which|what) fields? (?:was |were |they )?(?:changed|edited|modified)|what (?:was |they )?(?:changed|edited|modified)|the
  (?:changed|edited|modified) fields?|the fields? that (?:was |were )?(?:changed|edited|modified))
authorship: '(?:(?:the name of )?(?:its|the) author(?:''s name)?|(?:their|<the_actor>''s) (?:user ?)?name(?: as (?:its|the) author)?|<the_actor> as (?:its|the) author|the name of the (?:person|user) who <made> it|who <made> it)'
history_author: '(?:that|the) <word> as (?:the|its) (?:author|creator)|(?:the (?:name of the )?(?:person|user) )?who (?:created|added|made) it|(?:the name of )?(?:the|its) (?:author|creator)'
history_parts: '(?:<history_part>(?:(?: and| as well as) <history_part>)?|<history_author>)'
a_part: '(?:an?y? (?:key)?word|a part|part|a fragment|a term)'
part_of: '<part:a_part> (?:from|of|(?:(?:that |which )?(?:occurs|appears|is)(?: contained)? |contained |occurring |found )?in)'
matching: '(?:(?:the )?matching <entity:words>|(?:the )?(?:matches|hits)|(?:the |those )?(?:<entity:words>|those) (?:that |which )?match(?:es|ing)?(?: (?:it|the (?:search|query|term|search term|word)))?|(?:the )?(?:<entity:words>|those) (?:containing|that contain) (?:it|th(?:at|e) (?:word|term|search term)))'
state_phrase: '(?:not )?(?:yet )?(?:been )?(?:<word>|<under_way>)'
direction: '(?:ascending|descending|alphabetical(?:ly)?)'
a_checkbox: checkbox
around: '(?:before and after|around|surrounding|(?:at|from) (?:the (?:start|beginning) (?:and|or) (?:the )?end|either end|both ends) of)'
age: '(?:newest|oldest|latest|most recent)'
applied: '(?:applied|in effect)'
state_verb: '@state'
# Without "as", a state cannot be told from the last word of a name, so it must be a known one.
a_state: >-
  (?:not )?(?:(?:in)?active|(?:in)?complete|(?:un)?done|open|private|public|draft|pending|live|(?:un)?read|(?:un)?paid|sold|(?!rejected|blocked|cancel)(?=\w+ed\b)@state)
in_a_state: '(?:the |my |their |those )?(?:<entity:words>|those)(?: (?:(?:that|which) (?:are|is|have|has)(?: been| still)?|marked(?: as)?) (?:marked as )?<state:state_phrase>| with <state:words>)?'
quantity: '(?:how many|the (?:number|count) of) (?:<left:remaining> )?<entity:few_words>(?: (?:that |which )?(?:are )?(?:still )?<left:remaining>| (?:that |which )?(?:are|remain) (?:still )?<state:state_phrase>| there are)?'
remaining: '(?:remain(?:ing)?|left(?: to do)?|to (?:do|be done))'
a_value: '(?:<quoted>|<under_way>|<thing>)'
under_way: '(?:in (?:progress|review|stock)|on hold|to do|out of stock)'
good_value: '(?:an? (?:<taken:unique> |<malformed:well_formed> |non-empty )?<field:words>(?: of <within_limit>)?|(?!.* or )(?:both )?an? <each:either_names>)'
well_formed: '(?:valid|well-formed)'
one_and_the_same: '(?:the same|one|an?)'
a_remark: '(?:an? )?(?:comment|reply|note|review|message|answer)s?'
not_the_change: '(?!<the_change>)<noun>'
unshared: '(?:(?:that|which) (?:is|has been|has|was) (?:not(?: been)? shared(?: with (?:anyone|anybody|them))?|shared with (?:nobody|no one))|shared with (?:nobody|no one)|not shared with (?:anyone|anybody|them))'

# Gestures
key: '(?:Enter|Return|Escape|Esc)'
the_key: '(?:the )?<key:key>(?: key)?'
hovers: 'hover(?:s|ing)?'
the_input: 'the (?:<word> ){0,2}(?:input|field|box)'
double_clicking: '(?:double-click(?:s|ing)?|a double-click)'
hovering: >-
  (?:on (?:hover|mouse-?over)|(?:when|while) (?:the (?:pointer|mouse|cursor|mouse pointer) (?:is|hovers|moves) over it|(?:hovering|(?:I|they|the
  user) hovers?)(?: over it)?|it is hovered(?: over)?))
a_control: '(?:the |its |an? )?<control:label> (?:button|link|icon|control)(?: (?:(?:that|which) (?:appears|is shown|shows up)|shown|revealed) <gesture:hovering>)?'
confirming: '(?:@confirm|(?:a )?confirmation|@enter(?= (?:its|the) ))(?: (?:it|the deletion|(?:by typing )?(?:its|the(?: <word>)?) <a_naming_field>(?: to confirm| as confirmation)?))?'
a_naming_field: '(?:name|title|id|identifier)'
merely: '(?:just|merely)'
a_reload: >-
  (?:(?:a |the |each |every )?(?:page |browser )?(?:reloads?|refresh(?:es)?)(?: of the page)?|(?:reloading|refreshing|reopening)(?: it| the
  (?:page|browser|app))?|(?:the (?:page|browser|app|application)|it) (?:is|has been) (?:reloaded|refreshed|reopened|(?:opened|loaded) again))
# A second look. Only an outcome that is read in a new browser context can take it.
again: '(?:even )?(?:after|when|on|upon|across|following|between|over|through) <a_reload>'
reopening: '(?:when|after|once|the next time) (?:(?:it|<known>) (?:is|has been) (?:reopened|(?:opened|viewed|loaded) again|next opened)|(?:reopening|(?:<who> )reopens?) <known>|(?:opening|<who> opens?) <known> again)'
at_once: '(?:at once|immediately|instantly|right away|straight away)'
all_together: '(?:at once|together|in bulk|at the same time|simultaneously|(?:in|with) (?:one|a single) (?:step|go|click|action|operation))'
renaming: '@rename'

# A form's buttons, and where they lead
sending: '(?:save|submit|apply|create|add|update|publish|cancel|discard|OK)'
# A name of several words, where only its words tell that it is one.
compound_button: >-
  (?:<sending>(?: (?:and|&) (?:continue(?: editing)?|keep editing|(?:add|create) (?:another(?: one)?|new|next)|edit|new|next|close|exit|quit|return|go
  back|stay|view)| as (?:a )?(?:new|copy|draft)| changes| draft))
a_capitalized_name: '(?-i:[A-Z][a-z]+),?(?: (?!the |an? |its )[\w&''-]+){1,4}?'
by_means: '(?:with|using|via|through|@press+click)'
a_form_button: '(?:"(?:<sending>|no)\b[^"]*"|(?=(?-i:[A-Z]))<sending>)'
the_form_button: '(?:(?:the |its )?<control:a_form_button>(?: button| link)?|the <control:sending> (?:button|link))'
any_button: '(?:(?:the |its )?(?!<key>\b)<control:filter_word>(?: button| link)?|the <control:label> (?:button|link))'
adding: '(?:add|new|create|creation|adding|creating)'
changing: '(?:edit|change|update|editing|changing|updating|renaming)'
removing: '(?:delete|deletion|removal|deleting|removing|(?:delete |deletion )?confirmation)'
a_sheet: '(?:form|page|screen|view|dialog)'
a_form_of: >-
  (?:(?:the|an?) (?:<creating:adding>|<editing:changing>)[- ]<entity:words> <a_sheet>|(?:<entity:thing>'s|<entity:thing>(?<!'s)|the|its) (?:<creating:adding>|<editing:changing>|<deleting:removing>)
  <a_sheet>|the (?:<creating:adding>|<editing:changing>|<deleting:removing>) <a_sheet> (?:of|for) <entity>|the form (?:for|of) (?:a <creating:adding> <entity:words>|<entity>)|<entity:thing>(?:'s <a_sheet>|(?<!'s) form))
not_a_form: '(?!.*\b<a_sheet>\b)<not_a_list>'
on_a_form: '(?: (?:on|in|of) [^,;]+? <a_sheet>)?'
in_the_act: '(?:<creating:adding>|<editing:changing>|<deleting:removing>)(?: of)? <entity>'
narrowed: '(?:searched|filtered|search)'
narrowed_list: '(?:(?:an?|the) <narrowed:narrowed> (?:<word> )?<a_table>(?: of <word>)?|(?:the |a list of )?<narrowed:narrowed> results?)'
empty_one: '(?:(?:new|fresh|empty|blank|clean|cleared)(?:,| and)? )'
blank_form: >-
  (?=(?:.* )?(?:new|fresh|empty|blank|clean|cleared|add|create|creation|adding|creating|another|next)\b)(?:an?|the|another) <empty_one>{0,3}(?:<adding>[- ])?(?:(?!<changing> )<entity:few_words> )??(?:<adding>
  )?<blank:form_word>(?: (?:for|to) (?:(?:@create+enter) )?(?:a new|another|the next|a further|one more|(?<=ing )an?)(?: one| <entity:few_words>)?)?
form_word: '(?:form|(?<=add )page|(?<=add )screen|(?<=create )page|(?<=creation )page)'
its_form: >-
  (?:(?:<entity:thing>'s|its|the(?: same)?|that|the <entity:few_words>(?<!'s)) <changing> <form:a_sheet>|the (?:edit|change) <entity:few_words> <form:a_sheet>|the <changing> <form:a_sheet> (?:of|for)
  <entity>|(?:<entity:thing>'s|its) <form:form_only>|the <form:form_only> (?:of|for) (?!an? |<adding>)<entity>|the <form:a_sheet> for (?:editing|changing) <entity>)
form_only: '(?:form|editor)'
same_page: '(?:(?:the (?:same|current)|that(?: same)?|this) <same:a_sheet>|the <same:form_only>)'
where_next: '(?:<its_form>|<blank_form>|<same_page>)'
a_narrowing: '(?:the|that|their|my|its) (?:same |current |active |previous |earlier |chosen |list''s )?<by:narrowing_word>(?: terms?| query| results| criteria| settings)?'
with_its_values: ',? (?:with|showing|holding|containing) (?:<renewed>|(?:the|its) (?:saved|entered|stored) <field:words>)'
being_edited: '(?:(?:further )?editing|edit mode|the editor)'
original: original
list_as_left: >-
  (?:the (?:same )?<by:narrowed> (?:<listed:word> )?(?:<a_table>|results)|<list>,? with <a_narrowing>(?: still)? (?:<applied>|in place|intact|kept|preserved))
an_error_page: '(?:an? |the |any )?(?:(?:server )?error page|server error|"?(?:404|500|not[- ␣]found)"? (?:page|error))'
narrowing_word: '(?:search|filters?)'

# Parts of a sentence that a paraphrase moves
unquoted: '[^'']{1,40}'
unbracketed: '[^()]+'
auxiliary: '(?:must|should|does|do|did|is|are|has|have|could|need)'
unchosen: '(?:unless (?:another|a different|some other|an?) <few_words> (?:is|has been) <given_one>|(?:if|when) no (?:other )?<few_words> (?:is|has been) <given_one>|unless <who> (?:chooses?|picks?|selects?|says?) (?:another(?: one)?|otherwise))'
given: 'given [^,.;]+?'
when: '(?:when|if|given)\b.*?[^,.;](?<! and)(?= then (?:the|it|its|I|they|an?|no|only|my|that)\b)'
object_name: '(?:(?:an?|the|any) <it:few_words>|(?!<verb> <word>)<it:few_words>)'
named_first: '(?:only )?(?:<det> )?<few_words>(?: <word>)??'
only_whos: '(?:only )?<whos>'
a_time: '(?:after|when|once|whenever)'
a_control_itself: 'the <label> (?:button|link|icon)(?: .+)?'
a_showing: '(?:shown|displayed|visible|listed)'
a_holder: '(?:the|an?|that|this) <word>(?: (?!<verb>|shows|appears)<word>)?(?![\w''-])'
a_notice: '(?:<message>|(?:a|the) message)'
between: ',? .+ (?:cannot|not) .+?'
seeing: '(?:shows?|displays?|lists?|sees?)'
finding: '(?:sees?|finds?)'
all_of_them: '(?:<every>|the) <words>'
a_visibility: '(?:visible|invisible|accessible|inaccessible|available|unavailable) (?:to|for)'
the_actor: '(?:the|an?) <word>'
a_doer: '(?:I|they|someone|(?:the|an?) <few_words>)'
not_own: '(?!(?:their|his|her|my) )<thing>'
reachable: '(?:accessible|available|open|reachable)'
sent_on: '(?:<shall> )?<be> (?:taken|redirected|sent|asked|shown|denied)[^,;]*?'
gesturing: '(?:pressing|hitting|clicking|double-clicking)'
a_means: '(?:@press+double_click|types?|enters?|fills? in|clicks?|hovers?)\b[^;.]*?'
a_name: '(?:<quoted>|(?-i:[A-Z][a-z]+)(?: <word>)?)'
a_role: '(?:(?:the|an?|any|only the) )?(?:owner|author|creator|member|collaborator|admin|administrator|manager|maintainer|participant)s?'
told: '(?:<be>|<actor_has>) .+'
actor_has: '(?:has|have) just been'
trying: '(?:(?:trying|attempting) to|<doing>) .+'
an_act: '(?:[\w-]+ing|(?:(?:an?|the|any) )?(?:successful )?(?:login|log-in|sign-in|logout|search|deletion|removal|creation|(?:page )?reload|(?:page )?refresh))\b.*'
a_verb_before_ion: '(?:(?:re|de)?activat|complet|delet|creat)'
a_right_gained: 'gains? (?:the (?:right|ability)|permission) to [^;.]+?'
a_password_working: 'the new password (?:works|<be> accepted)'
a_joining: '<a_right_gained> (?:put|placed|added) (?:in|into|to) [^;.]+ (?:being|once|when|after)'
a_lockout: '(?:cannot|unable to|not able to|no longer) @sign_in[;,] [^;.]+?'
a_level: '(?:read|write|read-only|edit|view|admin|full)'
somewhere: '(?:in|on|among|at|under) .+'
a_fronted_phrase: '(?:after confirming|with|in|on|under|from|for|using|by|without|within) [^,]+'
place_or_view: '(?:<list>|<thing>)'
second_look: '(?: (?:<again>|<in_place>|<at_once>|any ?more|afterwards))?'
