# What a skimmed sentence can come to. The patterns are regular expressions over the symbols of its words.
#   all     matches them all, but for those that are `helping`
#   needs   must occur, each of those joined by &
#   never   must not
#   says    the plain sentence. {a|b|=words} is the first symbol that occurs, or those words; {a+} is all of a symbol's names;
#           {?a} is nothing, for a word that the rest implies. What stands in [brackets] is said only if its symbols occur.
#   each    it is said once for each name of this symbol
# keywords.yaml has the words of most symbols. The others are the application's names:
#   who, viewer  a person; agent: after "by"; whom: after "to", "for" or "from"
#   ent, holder  a kind of record; a holder is one that something is in, on or of
#   field, column, state (becomes: after "to" or "as"), filter, place, text, number, format
# `be` stands before a word that may be a passive.

helping: [be, can, must, want]
joined:
  not (can|must|be)* show: gone
  replacing: gone
  keep out: refuse
  adjust (?=(ent|holder)? field): edit
  single (?=ent|holder): unique
  confine (?=.*becomes): narrow
  without (?!error): absent
  originate (?=.*(field|show|see|gone|list|absent|same)): make
parts:
  WRITE: make|edit|rename|delete|mark
  AUX: can|must|want|not|only
  DENIED: not|refuse
  # What may stand around any rule about a field's value.
  RULE: who|agent|ent|field|make|originate|otherwise|save|enter|refuse|not|error|say|text|every|any|page|ask|TOLD
  TOLD: show (?=.*(error|text)) | (error|text) show
  OTHERS: gone (another|not match) (ent|match)?
  A_PAGE_ALONE: (?<!place) (?<!list) page
  DOOR: who|whom|login|enter|use|otherwise|secret|username|page|save
phrases:
  ADDING: when {who|agent|=someone} adds a {ent}
  TELLING: '[and shows an error{?error|?say|?ask}] [and shows {text}]'
never:
  - who AUX* be WRITE  # It is done to the person.
  - (WRITE|search|sort|narrow|export) .* who  # Whoever acts stands first, or after "by".
  - (ent AUX+ | ^ ent) (WRITE|search|sort|narrow|export)
  - (who|agent) .* agent
  - viewer AUX* (WRITE|keep|save|enter)
  - (^|who|ent|field) must be? WRITE
  - not be* (must|want|need|refuse|only|not|error)
  - not (AUX|be)* show error
  - (can be*|need) (gone|not need)
  - need not
  - say .* (invalid|longer|shorter|most|least|negative|differ|unique)  # What a message says must be checked.
  - who can not? be? login absent

shapes:
  # Signing in and out
  - all: (DOOR|wrong|refuse|not|error|show|text|land|any|see)*
    needs: wrong .* secret | secret .* wrong & DENIED|error|text
    never: wrong .* wrong | not be* land | not .* not | wrong username
    says: &refused >-
      when {who|whom|=someone} enters a wrong password, the system refuses the login TELLING[ and
      they stay on the login page{?land|?page}]
  - all: (DOOR|wrong|refuse|not|error|show|say|land)*
    needs: wrong .* say .* wrong
    never: not be* (land|say) | not .* not | say .* username
    says: when {who|whom|=someone} enters a wrong password, the system refuses the login and says that the credentials are incorrect
  - all: (DOOR|wrong|or|refuse|not|error|show|text|any)*
    needs: wrong username or secret | username or secret be* wrong & DENIED|error|text
    never: wrong .* wrong | not .* not
    says: >-
      when {who|whom|=someone} enters a wrong password, the system refuses the login TELLING; when
      someone signs in with an unknown username, the system refuses the login TELLING
  - all: (who|login|enter|use|username|mail|page|unknown|refuse|not|error|show|text)*
    needs: unknown (username|mail) | (username|mail) be* unknown & DENIED|error|text & login
    never: not .* not
    says: when {who|=someone} signs in with an unknown username, the system refuses the login TELLING
  - all: (DOOR|right|every|any|see)* ((land|show|see)+ who? place page? | place before? page? show)? ((show|see|say|error)* text)? ((show|see)? greet+)?
    needs: login & (can .* login|right|place|text|greet)
    never: must be? login | place .* login
    says: '{who|whom|=a user} can sign in[, and lands on {place}][, and sees {text}][, and sees their own name{?greet}]'
  - all: (who|logout|end|login|land|show|see|page|whom)*
    needs: logout .* (land|show|see) .* login page | login page .* (land|show|see) .* logout
    says: when {who|whom|=a user} signs out, they are sent to the login page
  - all: (who|viewer|logout|end|login|need|ask|before|not|see|any|page|list|ent|place|show|enter|secret|absent|anonymous)*
    needs: logout .* ((must|need|ask|before|absent) .* (login|secret) | not (can|be)* see | end login | login be* end)
    never: not be* ask | not .* not
    says: >-
      when {who|viewer|=a user} signs out, the system asks for a login[ before it shows any page{?any}{?page}][; they cannot see the list of
      {ent}][; they cannot open {place}]
  - all: (who|ent|list|place|page|see|show|not|any|anonymous|whom)*
    needs: anonymous & not (can|must|be)* (see|show)
    never: not .* not
    says: a visitor cannot see {place|=the list of} {ent|=}
  - all: (who|ent|list|place|page|see|any|login|need|before|only)*
    needs: (must|need|only) be* login .* see | see .* need login | (list|place|page|ent) need login | see .* must login
    says: a visitor cannot see {place|=the list of} {ent|=}[{?who}]

  # Rules about values
  - all: (RULE|need|before)*
    needs: need & field
    never: not be* (enter|show|say) | say .* need | field .* need .* field .* need | field need ent
    each: field
    says: &required >-
      ADDING without a {field}, the system rejects it TELLING
  - all: (RULE|need|absent|leave|or|belong)*
    needs: absent & field & DENIED|error
    never: absent .* absent | not be* (absent .* DENIED|show|say) | say .* need
    each: field
    says: *required
  - all: (RULE|need|absent|leave)*
    needs: absent .* say .* need
    never: not be* (show|say)
    says: ADDING without a {field}, the system rejects it and says that the {field} is required
  - all: (RULE|use|holder|same|unique|another|belong|need|only)*
    needs: unique | same .* (DENIED|error) | (DENIED|error) .* same & field
    never: say .* same | not be* (unique|show|say|same .* DENIED) | not .* not | field field | only (who|agent) | ^ (?!.*(same .* use | another)) .* use
    says: ADDING with a duplicate {field}[ in the same {holder}], the system rejects it TELLING
  - all: (RULE|holder|same|another|belong|whom)*
    needs: say .* field .* same
    never: not be* (show|say)
    says: ADDING with a duplicate {field}[ in the same {holder}], the system rejects it and says that the {field} is taken
  - all: (RULE|most|number|chars|need)*
    needs: most chars? (field|ent)* be* number chars | number chars most
    never: DENIED .* most | most ((?!otherwise).)* DENIED
    says: &longest ADDING whose {field} is longer than {number} characters, the system rejects it TELLING
  - all: (RULE|longer|number|chars)*
    needs: longer number chars & DENIED|error
    never: not .* DENIED | not be* (show|say)
    says: *longest
  - all: (RULE|least|number|chars|need)*
    needs: least chars? (field|ent)* be* number chars
    never: DENIED .* least | least ((?!otherwise).)* DENIED
    says: &shortest ADDING whose {field} is shorter than {number} characters, the system rejects it TELLING
  - all: (RULE|shorter|number|chars)*
    needs: shorter number chars & DENIED|error
    never: not .* DENIED | not be* (show|say)
    says: *shortest
  - all: (RULE|invalid|kind|numeric)*
    needs: invalid & DENIED|error
    never: not .* DENIED | not be* (show|say)
    says: ADDING whose {field} is invalid, the system rejects it TELLING
  - all: (RULE|valid|kind|numeric|need|only|before)*
    needs: (must|need|only|before) .* valid | field .* (must|need|only) .* numeric
    never: only (who|agent) | not be* (valid|numeric|show|say)
    says: ADDING whose {field} is invalid, the system rejects it TELLING[; ADDING without a {field}, the system rejects it{?need}]
  - all: (RULE|negative|numeric)*
    needs: negative & DENIED|error
    never: not be* (negative .* DENIED|show|say) | not .* not
    says: ADDING whose {field} is negative, the system rejects it TELLING
  - all: (who|agent|ent|make|save|enter|refuse|not|error|show|text|secret|repeat|differ|from)*
    needs: secret & differ
    never: not be* (differ|show) | not .* not | can be* (make|save|differ)
    says: ADDING with mismatched passwords, the system rejects it TELLING
  - all: (RULE|most|number|need)*
    needs: most (field|ent)* be* number
    never: DENIED .* most | most ((?!otherwise).)* DENIED
    says: &highest ADDING whose {field} is greater than {number}, the system rejects it TELLING
  - all: (RULE|longer|number)*
    needs: longer number & DENIED|error
    never: not .* DENIED | not be* (show|say)
    says: *highest
  - all: (RULE|least|number|need)*
    needs: least (field|ent)* be* number
    never: DENIED .* least | least ((?!otherwise).)* DENIED
    says: &lowest ADDING whose {field} is less than {number}, the system rejects it TELLING
  - all: (RULE|shorter|number)*
    needs: shorter number & DENIED|error
    never: not .* DENIED | not be* (show|say)
    says: *lowest
  - all: (RULE|earlier|column)*
    needs: field .* earlier .* column & DENIED|error
    never: not .* DENIED | not be* (show|say)
    says: ADDING whose {field} is earlier than its {column}, the system rejects it TELLING
  - all: (RULE|later|column)*
    needs: column .* later .* field & DENIED|error
    never: not .* DENIED | not be* (show|say) | must be* later
    says: ADDING whose {field} is earlier than its {column}, the system rejects it TELLING

  # Who may not, and who alone may
  - all: who+ DENIED from? make own? any? ent holder? | ent DENIED make agent+ | make ent DENIED (whom|agent)+
    each: who
    says: '{who|agent|whom} cannot add a {ent}[ in a {holder}]'
  - all: who+ DENIED from? edit (any? ent | field ent | ent field) | (ent field? | field ent) DENIED edit agent
    each: who
    says: '{who|agent} cannot change[ the {field} of] a {ent}'
  - all: who+ DENIED from? delete any? ent (from? list)? | ent DENIED delete agent | delete ent DENIED (whom|agent)
    each: who
    says: '{who|agent|whom} cannot delete a {ent}'
  - all: (not who)+ see? (place page?|list ent|ent list) | who+ DENIED from? see? (place page?|list ent|ent list) | (place page?|list ent|ent list) (DENIED see|gone) from? (whom|agent)
    each: who
    says: '{who|agent|whom} cannot see {place|=the list of} {ent|=}'
  - all: only who make ent | make ent only (whom|agent) | ent (only make|make only) agent | make ent whom only
    says: only {who|agent|whom} can add a {ent}
  - all: only who delete ent | delete ent only (whom|agent) | ent (only delete|delete only) agent | delete ent whom only
    says: only {who|agent|whom} can delete a {ent}
  - all: only who edit ent | edit ent only (whom|agent) | ent (only edit|edit only) agent | edit ent whom only
    says: only {who|agent|whom} can change a {ent}
  - all: only who see (place page?|list ent|ent list) | see? (place page?|list ent|ent list) (only see? (whom|agent) | see? only? (whom|agent) only | see only (whom|agent))
    says: only {who|agent|whom} can see {place|=the list of} {ent|=}

  # Writes, and where they show
  - all: >-
      (who? make own? ent | ent holder? who? make) (holder|agent|enter|field|save|list)* ((viewer|ent|holder)* (show|see) (whom|agent|ent|holder|list|place|page|from|column|show)*
      | (list|place|ent|holder|page)+ show (ent|column|whom)*)?
    never: can be* enter | ^ (?!.*field) .* enter | from (?!list) | see from | ^ (?!.*(list|place|viewer|whom|agent)) .* see | page .* column | column .* page .* ent | ^ ent be* make agent? $ | (list|show) .* field | not
    says: >-
      {who|agent|=someone} can add a {ent}[ in a {holder}][ with {field+}][, and it appears in the list{?show}][, and it appears on {place}][;
      the list shows its {column+}][; {viewer|whom} can see it]
  - all: (who? (edit|rename) own? (ent|field|list)+ | (ent|field)+ (edit|rename) (ent|field)*) (agent|enter|save|field)* ((ent|field|list|place|page|viewer|edit|show|see|keep|reload|old|gone|whom|from)*)
    needs: ent
    never: ^ (?!.*(gone old | old field? be* gone)) .* (gone|old) | ^ (?!.*(show|see|gone|edit .* edit)) .* (list|page|place) | field field | reload .* edit .* reload | not | list .* (list|page)
    says: >-
      {who|agent|=someone} can change[ the {field} of] a {ent}[, and the list shows the new value{?list}][, and the list no longer shows the old
      value{?old}][, and its page shows the new value{?page}][, and the new value is shown{?show}][, and {place} shows the new value][, and {viewer|whom} sees the new value]
  - all: (who? confirm? delete own? ent | (ask|confirm|viewer|whom)+ before delete ent | ent delete | before ent delete) (agent|who|viewer|ask|need|confirm|before|delete|only|from|list)* ((ent|list|place|page|gone|from|reload|whom)*)
    never: A_PAGE_ALONE | only (?!.*confirm) | ^ (?!.*gone) .* (place|page|reload) | viewer (?!(AUX|be)* (ask|need|confirm|before))
    says: when {who|agent|viewer|=someone} deletes a {ent}, [the system asks for confirmation, and then {?confirm}]it is no longer listed[ on {place}]
  - all: (who|agent|ent|field|mark|edit|state|becomes|own)+ (ent|list|place|page|tab|filter|from|gone)*
    needs: gone & ent & becomes | (^|be) state | field state
    never: A_PAGE_ALONE | state gone $ | gone state? ent (?!list) | edit (?!.*becomes) | gone .* (state|becomes)
    says: when {who|agent|=someone} marks a {ent} as {state|becomes}[{?field}], it is no longer listed[ on {place}][ under the {filter} filter]
  - all: (who|agent|ent|field|mark|edit|save|state|becomes|own)+ (ent|list|place|page|tab|filter|show|see)*
    needs: show|see & place|filter & ent & becomes | (^|be) state | field state
    never: A_PAGE_ALONE | edit (?!.*becomes) | (show|see) .* (state|becomes)
    says: when {who|agent|=someone} marks a {ent} as {state|becomes}[{?field}], it is listed[ on {place}][ under the {filter} filter]
  - all: who (mark|edit) (ent|field|own)+ becomes | who mark ent state | (ent|field)+ (mark|edit) becomes agent?
    needs: ent & can|want
    says: '{who|agent|=someone} can mark a {ent} as {state|becomes}[{?field}]'
  - all: (ent|field|every|make)+ default (field|ent)* (state|becomes) field? | (ent|every|make)+ (state|becomes) default | default field ent (state|becomes)
    says: a new {ent} starts out as {state|becomes}[{?field}]

  # Reading
  - all: (ent|every|list|show|see|column|page|viewer|whom)*
    needs: list & show|see|be list & column
    never: can be* show | page .* page
    says: the list of {ent} shows its {column+}[ for {viewer|whom}]
  - all: (ent|every|show|see|column|page|viewer|whom)*
    needs: page | (show|see) .* see & show|see & column
    never: can be* show
    says: when {viewer|whom|=someone} opens a {ent}, its page shows its {column+}
  - all: every? ent show column+
    needs: be show
    never: can
    says: the list of {ent} shows its {column+}
  - all: who see (ent column+ | column+ ent)
    says: when {who} opens a {ent}, its page shows its {column+}
  - all: (who|agent|ent|list|search|enter|field|show|match|only|from|OTHERS)*
    needs: search & ent
    never: only (who|agent) | field field | search .* enter .* search .* search
    says: '{who|agent|=someone} can search the {ent} list[ by {field}]'
  - all: (who|agent|ent|list|search|enter|part|field|show|match|only|from|holder|OTHERS)*
    needs: search & part & field
    never: only (who|agent)
    says: '{who|agent|=someone} can search the {ent} list for a word from the {field}'
  - all: (who|ent|list|search|match|not|show|say|error|text|part|nothing)*
    needs: search & (nothing | not (ent|match)) .* text
    says: when a search[ of {ent}] finds nothing, the system shows {text}[{?who}]
  - all: (who|agent|ent|list|sort|heading|field|rising|from)*
    needs: sort & field & can|want|heading
    each: field
    says: '{who|agent|=someone} can sort the list of {ent} by {field}[ in ascending order{?rising}]'
  - all: (ent|list|show|sort|field|rising|default)*
    needs: sort|rising & field
    never: can|want
    says: the list of {ent} is sorted by {field}
  - all: (who|agent|ent|list|narrow|field|tab|enter)*
    needs: narrow .* field
    each: field
    says: '{who|agent|=someone} can filter the list of {ent} by {field}'
  - all: (who|agent|ent|list|narrow|field|tab|enter|state|becomes|filter|show|see|only)*
    needs: narrow|tab & state|becomes
    never: only (who|agent)
    says: '{who|agent|=someone} can filter the list of {ent} by {state|becomes}[{?field}]'
  - all: (who|agent|ent|make|show|see|list|from|holder)*
    needs: ent .* make .* can be see & list
    never: see .* (who|agent)
    says: when {who|agent|=someone} adds a {ent}[ in a {holder}], it appears in the list, and they can open it
  - all: (who|agent|ent|list|export|every|format|file|save|from|holder|show)*
    needs: export
    says: '{who|agent|=someone} can export the list of {ent}[ as {format}]'
  - all: (who|agent|ent|field|edit|every|history|show|note|author|page)*
    needs: edit & history & show|note
    says: when {who|agent|=someone} changes[ the {field} of] a {ent}, the change is recorded in its history[ with who made the change{?author}]
  - all: who? see (place page?|list ent|ent list) | (place page?|list ent|ent list) see (agent|whom)
    needs: can|want|whom
    says: '{who|agent|whom|=someone} can see {place|=the list of} {ent|=}'
