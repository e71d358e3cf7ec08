# Sentences about commands and APIs. A sentence is a row of clauses with a joint between each two, and a clause is one
# of these patterns. Before they are tried, each quoted text becomes one token {Q}, and each request one token {R}.
# A named group becomes a slot of the claim, and a name that ends in a digit is a further value for the same slot.

joints: '(?:[.;:] ?|, ?| )(?:(?:and|but) )?(?:then,? )?'
# After “shall not print a”, nobody can tell whether “and exit with 0” is denied too.
bare_verbs: [print, output, display, show, write, say, report, exit, end, return, fail, succeed, create, make, produce,
             leave, remove, delete, respond, answer, reply, give, contain, include, have, list, with]
# No actor's name has one of these: in “no member can”, it turns the whole clause round.
denials: ['no', not, never, nobody, none, neither, nor, without, except, unless, hardly, only]

terms:
  DOES: '(?:(?:shall|must|should|will|always) )?'
  MAY: '(?:(?P<not>(?:(?:shall|must|should|will|does) (?:not|never)|never|doesn''t|won''t)) |{DOES})'
  PERSON: '(?:I|you|one|someone|(?:an?|the) (?:user|operator|developer))'
  IT: '(?:(?:it|the (?:command|program|tool|process)) )?'
  API: '(?:(?:it|the (?:API|server|service|response|answer|request|endpoint)) )?'
  WHO: '(?P<actor>(?:(?:an?|the|any) )?[\w-]+(?: [\w-]+){0,2}?)'
  FILE: '(?:(?:an?|the) )?(?:new )?(?P<kind>file|folder|directory)(?: named| called)? (?P<path>{Q})'
  INPUT: '(?: with (?:the )?input (?P<given>{Q})| with (?P<given2>{Q}) (?:on standard input|on stdin|as input))?'
  STREAM: '(?: (?:on|to) (?:the )?(?P<stream>standard output|stdout|standard error|stderr))?'
  PRINTS: '(?:prints?|outputs?|displays?|shows?|writes?|says?|reports?|lists?)'
  STATUS: '(?:(?:an?|the) )?(?:exit |return |HTTP )?(?:status code|status|code)(?: of)?'
  PHRASE: '(?: (?:OK|Created|Accepted|No Content|Bad Request|Unauthorized|Forbidden|Not Found|Conflict))?'
  BODY: '(?: with (?:the )?(?:JSON )?(?:body )?(?P<body>{Q}))?'
  ANONYMOUS: '(?P<anonymous> without (?:any )?(?:credentials|authentication|a token|signing in))?'
  HOLDS: '(?:(?:the (?:response |JSON )?body |its body ){MAY}|{API}{MAY2})(?:contains?|includes?|ha(?:s|ve)|lists?|returns?|shows?)'
  MAY2: '(?:(?P<not2>(?:(?:shall|must|should|will|does) (?:not|never)|never|doesn''t|won''t)) |{DOES})'
  FIELD: '(?:(?:an?|the) )?(?:(?:JSON )?field (?P<field>{Q})|(?P<field2>{Q}) field)'
  EQUAL: '(?: (?:equal to|set to|of|with (?:the )?value|that is) (?P<value>{Q}|-?\d+(?:\.\d+)?|true|false|null))?'
  CAN: '(?:can|may|is (?:able|allowed) to|(?:shall|must|should) be able to)'
  CANNOT: '(?:cannot|can not|can''t|may not|is not (?:able|allowed) to|(?:shall|must|should) not(?: be (?:able|allowed) to)?)'
  CALL: '(?:(?:call|send|request|use) )?(?P<request>{R}){BODY}'
  DEED: '(?P<verb>create|add|read|see|view|fetch|get|update|change|edit|delete|remove|list) (?:(?:an?|the) )?(?P<entity>[a-z]+(?: [a-z]+)??)'
  THROUGH: '(?:through|via|over|using|with|in) the API'

# `follows` names the kinds of which one must come just before. A `tight` clause needs no joint.
clauses:
  - {kind: file_given, mood: given, pattern: '(?:given|with) (?:that )?(?:there is )?(?:an?|the) file(?: named| called)? (?P<path>{Q})(?: (?:containing|that contains|which contains|with the text) (?P<text>{Q}))?'}
  - {kind: file_given, mood: given, follows: file_given, pattern: 'an? file(?: named| called)? (?P<path>{Q})(?: (?:containing|that contains|which contains|with the text) (?P<text>{Q}))?'}
  - {kind: command_given, mood: given, pattern: '(?:after(?: running| {PERSON} runs?)?|given(?: that)?) (?P<command>{Q}){INPUT}(?: (?:has been|was|is) run)?'}
  - {kind: command_given, mood: given, follows: command_given, pattern: '(?P<command>{Q})(?=,| and {Q},)'}
  - {kind: command_run, mood: when, pattern: '(?:when|if) {PERSON} (?:runs?|executes?) (?:the command )?(?P<command>{Q}){INPUT}'}
  - {kind: command_run, mood: when, pattern: '(?:when|if) (?:the command )?(?P<command>{Q}) is (?:run|executed){INPUT}'}
  - {kind: command_run, mood: when, pattern: '(?:(?:running|executing) )?(?:the command )?(?P<command>{Q}){INPUT}'}

  - {kind: command_status, mood: then, pattern: '{IT}{DOES}(?:(?:exits?|ends?|fails?|terminates?)(?: with)?|returns?)(?: {STATUS})? (?P<status>\d{1,3})'}
  - {kind: command_status, mood: then, pattern: '(?:its|the) exit (?:status|code) {DOES}(?:is|be) (?P<status>\d{1,3})'}
  - {kind: command_succeeds, mood: then, pattern: '{IT}{DOES}(?:succeeds?|exits? successfully)'}
  - {kind: command_fails, mood: then, pattern: '{IT}{DOES}(?:fails?|exits? with an? non-?zero (?:exit )?(?:status|code))'}
  - {kind: command_prints, mood: then, pattern: '{IT}{MAY}{PRINTS} (?:(?P<only>exactly|only) |the (?:text|message|line|words?) )?(?P<text>{Q})(?: and (?P<text2>{Q})(?=$|[,;.]| (?:and|but|on|to) ))?{STREAM}'}
  - {kind: command_prints, mood: then, pattern: '{IT}{MAY}{PRINTS} the (?P<stream>error|warning)(?: message)? (?P<text>{Q})'}
  - {kind: command_prints, mood: then, follows: command_fails, tight: true, pattern: 'with (?:the )?(?P<stream>error|message)(?: message)? (?P<text>{Q})'}
  - {kind: command_prints, mood: then, pattern: '(?:its|the) (?P<stream>(?:standard |error )?output|standard error|stdout|stderr) {MAY}(?:contains?|includes?) (?P<text>{Q})'}
  - {kind: command_silent, mood: then, pattern: '{IT}{DOES}{PRINTS} nothing{STREAM}'}
  - {kind: file_made, mood: then, pattern: '{IT}{MAY}(?:creates?|makes?|writes?|produces?) {FILE}(?: (?:containing|that contains|which contains) (?P<text>{Q}))?'}
  - {kind: file_removed, mood: then, pattern: '{IT}{DOES}(?:removes?|deletes?) {FILE}'}
  - {kind: file_made, mood: then, pattern: '{FILE} {MAY}exists?'}
  - {kind: file_holds, mood: then, pattern: '(?:the )?file (?P<path>{Q}) {MAY}(?:contains?|holds?) (?P<text>{Q})'}
  - {kind: file_holds, mood: then, pattern: '{IT}{DOES}(?:writes?|adds?|appends?) (?P<text>{Q}) to (?:the file )?(?P<path>{Q})'}

  - {kind: api_request, mood: when, pattern: '(?:when|if|after) {WHO} (?:sends?|calls?|requests?) (?P<request>{R}){BODY}{ANONYMOUS}'}
  - {kind: api_request, mood: when, pattern: 'after (?P<request>{R}){BODY}'}
  - {kind: api_request, mood: when, pattern: '(?:an? (?:request|call) (?:to|for) |calling |sending )?(?P<request>{R}){BODY}(?: (?:as|by|from) {WHO})?{ANONYMOUS}'}
  - {kind: api_status, mood: then, pattern: '{API}{DOES}(?:returns?|responds?(?: with)?|answers?(?: with)?|repl(?:y|ies) with|gives?|is (?:rejected|refused) with|fails? with)(?: {STATUS}| HTTP| an?)? (?P<status>[1-5]\d\d){PHRASE}'}
  - {kind: api_status, mood: then, pattern: '(?:its|the)(?: response)? status(?: code)? {DOES}(?:is|be) (?P<status>[1-5]\d\d){PHRASE}'}
  - {kind: api_field, mood: then, pattern: '{HOLDS} {FIELD}{EQUAL}'}
  - {kind: api_field, mood: then, follows: api_status api_field, tight: true, pattern: '(?:with )?{FIELD}{EQUAL}'}
  - {kind: api_field, mood: then, follows: api_status api_field, tight: true, pattern: '(?P<not>without) {FIELD}'}
  - {kind: api_field, mood: then, pattern: '{FIELD} {DOES}(?:is|be|equals?) (?P<value>{Q}|-?\d+(?:\.\d+)?|true|false|null)'}
  - {kind: api_text, mood: then, pattern: '{HOLDS} (?:the text )?(?P<text>{Q})'}
  - {kind: api_access, mood: can, pattern: '(?:{THROUGH}, )?(?P<only>only )?{WHO} {CAN} (?:{CALL}|{DEED}(?: {THROUGH})?)'}
  - {kind: api_access, mood: cannot, pattern: '(?:{THROUGH}, )?{WHO} {CANNOT} (?:{CALL}|{DEED}(?: {THROUGH})?)'}
  - {kind: api_access, mood: cannot, pattern: '(?P<request>{R}) {DOES}(?:requires?|needs?) (?P<anonymous>credentials|authentication|a token)'}
