# The browser steps. Each entry is a method of `Play` (sensors/support/acting.py), with the ways to say it.
#
# Before matching, a step loses its subject, its articles, words such as "should" and "still", one negation, and a scope
# at either end. "Is", "am" and "was" become "be", and "has" becomes "have". The first entry that matches is taken.
#   <name>   text in quotes          $name   a part, below          ~   a verb's ending
#   kind     move, entry or stroke for an action; for a check, what it can show (see `Sense` in core/scenarios.py)
#   with     arguments that the phrasing itself gives; `negated: true` turns the step's own negation round

parts:
  control: '(?P<role>button|link|tab|menu ?item|checkbox|check box|radio button|radio|option|icon|heading)'
  field: '(?:field|box|text ?box|input|input field|text ?area|editor|drop-? ?down|drop-? ?down list|select|select box|list box)'
  box: '(?:checkbox|check box|box|switch|toggle|option|radio button)'
  nth: '(?:(?P<nth>first|second|third|fourth|fifth|last|\d+(?:st|nd|rd|th)) )?'
  target: '$nth(?:<name>(?: $control)?|$control(?: (?:named |labell?ed |called )?<name>)?|(?P<name>[\w -]+?) $control|(?:row|item|text) <name>)'
  input: '$nth(?:<name>(?: $field)?|$field(?: (?:named |labell?ed |called )?<name>)?|(?P<name>[\w -]+?) $field)'
  ticked: '$nth(?:<name>(?: $box)?|$box(?: (?:named |labell?ed |called )?<name>)?|(?P<name>[\w -]+?) $box)'
  place: '(?:<address>|(?:page|url|address|path) (?:at )?<address>|<page> page|(?P<page>[\w'' -]*?) ?page|(?P<page>homepage|application|app|site|it))'
  key: '(?P<key>(?:(?:ctrl|control|shift|alt|meta|cmd)\+)*(?:enter|return|escape|esc|tab|space|backspace|delete|home|end|(?:arrow ?)?(?:up|down|left|right))|(?:(?:ctrl|control|shift|alt|meta|cmd)\+)+\w)'
  sign: '(?:sign~|log|logs|logged)'
  see: '(?:see~|saw|find~|be shown|be told|get~|receive~)'
  shows: '(?:show~|contain~|display~|say~|include~|list~|have|read~)'
  shown: '(?:be (?:shown|displayed|visible|present|listed|there)|appear~|exist~)'
  count: '(?:exactly |only |just )?(?P<count>\d+|zero|one|two|three|four|five|six|seven|eight|nine|ten)'
  rows: '(?:rows?|items?|entry|entries|results?|records?)'
  error: '(?:error|error message|validation error|validation message|warning)'
  message: '(?:(?:success |confirmation |flash )?message|notice|notification|alert|toast)'
  saying: (?:saying |that says |reading |containing |with text )?
  account: '(?:as|with(?: username)?) <username> (?:with|and|using)(?: password)? <password>'

scope:
  kinds:
    row: [row, item, entry, line, card]
    list: [list, table, results]
    dialog: [dialog, modal, popup, pop-up, confirmation dialog]
    menu: [menu]
    section: [section, form, panel, fieldset, group, area, region]
    frame: [frame, iframe]
    navigation: [navigation, navigation bar, nav, header]
    sidebar: [sidebar]
    footer: [footer]
    main: [main content, content, main area]
  say:
    - '(?:in|within|inside|on|from|of|under) <holding> (?P<within>$kinds)'
    - '(?:in|within|inside|on|from|of|under) (?P<within>$kinds)(?: (?:of|for|with|containing|named|titled|called|that contains))? <holding>'
    - '(?:in|within|inside|from|of|among) (?P<within>$kinds)'
    - '(?:next to|beside|for) <holding>'
    - 'within <holding>'

actions:
  - do: be
    kind: move
    example: I am signed in as the editor
    say: ['(?:be )?$sign (?:in|on) as (?P<actor>(?!.* (?:with|and|using) )\S.*)', 'be (?P<actor>(?!on |at |sign|logg)[\w" -]+)']
  - do: be
    kind: move
    example: bob is signed in
    say: ['be $sign (?:in|on)']
  - do: sign_in
    kind: stroke
    example: Erin signs in as "{user}" with the password "{password}"
    say: ['(?:be )?$sign (?:in|on)(?: again)?(?: $account)?', '$sign (?:in|on)(?: as (?P<actor>.+))? with (?:wrong|incorrect|invalid|bad) (?P<wrong>password|username)']
  - do: sign_out
    kind: stroke
    example: I sign out
    say: ['$sign (?:out|off)']
  - do: reload
    kind: move
    example: I reload the page
    say: ['(?:reload~|refresh~)(?: (?:this |current )?page)?']
  - do: back
    kind: move
    example: I go back
    say: ['(?:go~|went|move~|navigate~) back(?:ward)?(?: one page)?']
  - do: remember
    kind: move
    example: bob remembers this page as "the report"
    say: ['(?:remember~|note~|bookmark~) (?:this |current )?(?:page|address|url)(?: as <name>)?']
  - do: go
    kind: move
    example: I go to "/reports"
    say: ['(?:(?:go~|went|navigate~|browse~|return~)(?: straight| directly| back)? to|visit~|open~|access~|load~|be (?:on|at)) $place(?: again| directly)?']
  - do: press
    kind: stroke
    example: I press Enter
    say: ['(?:press~|hit~) $key(?: key)?(?: in <name>(?: $field)?)?', '(?:press~|hit~) (?:<key> key|key <key>)(?: in <name>(?: $field)?)?']
  - do: fill
    kind: entry
    example: I fill in "Title" with "{title}"
    say:
      - '(?:fill~(?: in| out)?|set~|change~) $input (?:with|to) <value>'
      - '(?:type~|enter~|write~|wrote|put~|input~|fill~ in) <value>(?: (?:in|into|for|as) $input)?'
  - do: fill
    kind: entry
    with: {value: ""}
    example: I leave "Title" empty
    say: ['(?:clear~|empty|empties|erase~) (?:<name>(?: $field)?|$field|(?P<name>[\w -]+?) $field)', '(?:leave~|left) $input (?:empty|blank)']
  - do: upload
    kind: stroke
    example: I attach the file "logo.png" to "Picture"
    say: ['(?:attach~|upload~)(?: file)? <file>(?: (?:to|in|into|as) $input)?']
  - do: tick
    kind: stroke
    example: I tick "Active"
    say: ['(?:tick~|check~|turn~ on|switch~ on|enable~) $ticked']
  - do: tick
    kind: stroke
    with: {negated: true}
    example: I untick the checkbox in the row "{title}"
    say: ['(?:untick~|uncheck~|turn~ off|switch~ off|disable~) $ticked']
  - do: click
    kind: stroke
    example: I choose "Archive" from the "Actions" menu
    say: ['(?:select~|choose~|chose|pick~) <name> (?:from|in)(?: <holding>)? (?P<within>menu)']
  - do: choose
    kind: stroke
    example: I select "High" from "Priority"
    say: ['(?:additionally )?(?:select~|choose~|chose|pick~)(?: option)? <value>(?: option| radio button)?(?: (?:from|in|for|as) (?:$input|<name> list))?']
  - do: choose
    kind: stroke
    with: {negated: true}
    example: I deselect "Editors" from "Groups"
    say: ['(?:deselect~|unselect~) <value>(?: (?:from|in) (?:$input|<name> list))?']
  - do: double_click
    kind: stroke
    example: I double-click "{title}"
    say: ['double[- ]?click~(?: on)? $target']
  - do: hover
    kind: stroke
    example: I hover over "{title}"
    say: ['(?:hover~(?: over| on)?|(?:move~ )?(?:mouse|pointer) (?:over|to)|point~ at) $target']
  - do: click
    kind: stroke
    with: {prefer: link}
    example: I follow "History"
    say: ['follow~ $target']
  - do: click
    kind: stroke
    with: {prefer: button}
    example: I press "Save"
    say: ['(?:press~|push~|hit~|submit~(?: form)? with) $target']
  - do: click
    kind: stroke
    example: I click the "Delete" button in the row "{title}"
    say: ['(?:click~|tap|taps|tapped)(?: on)? $target', '(?:open~|expand~) <name> (?:menu|drop-? ?down|tab|section)']
  - do: submit
    kind: stroke
    example: I submit the form
    say: ['submit~(?: form| it)?']

checks:
  - do: is_signed_in
    kind: state
    example: she is not signed in
    say: ['be $sign (?:in|on)']
  - do: is_signed_in
    kind: state
    with: {negated: true}
    example: I am signed out
    say: ['be $sign (?:out|off)']
  - do: is_refused
    kind: refusal
    example: dave is refused
    say:
      - '(?:(?:access|request|it|attempt) )?be (?:refused|denied|forbidden|turned away)(?: access)?'
      - be (?:asked|prompted|required) to $sign (?:in|on)
  - do: is_at
    kind: message
    example: I am on "/reports"
    say: ['(?:be (?:on|at|(?:taken|sent|redirected) to)|(?:arrive~|land~) (?:on|at)) $place', '(?:current )?(?:url|address|path) be <address>']
  - do: is_titled
    kind: message
    example: the page title contains "Reports"
    say: ['(?:page )?title (?:be|$shows) <text>']
  - do: objects
    kind: error
    example: I see the error "is required"
    say: ['(?:$see|page $shows) $error(?: $saying<text>)?', '$error(?: $saying<text>)? $shown']
  - do: tells
    kind: message
    example: I see the message "Saved"
    say: ['(?:$see|page $shows) $message $saying<text>', '$message $saying<text> $shown']
  - do: asks
    kind: message
    example: I am asked to confirm
    say: ['be (?:asked|prompted) (?:to confirm|for confirmation)']
  - do: downloads
    kind: state
    example: a file named "*.csv" is downloaded, containing "{title}"
    say:
      - '(?:file(?: (?:named|called))?(?: <file>)?|<file>) be downloaded(?: (?:containing|with|that contains) <text>)?'
      - '(?:get~|receive~) (?:download|file)(?: (?:named|called))?(?: <file>)?(?: (?:containing|with|that contains) <text>)?'
      - '(?:download|downloaded file) $shows <text>'
  - do: counts
    kind: count
    with: {rows: true}
    example: I see 2 rows in the list
    say:
      - '(?:$see|there be|(?:list|table) $shows) $count $rows(?: (?:with|containing|for) <text>)?'
  - do: counts
    kind: count
    example: I see "{title}" once in the list
    say:
      - '(?:$see <text>|<text> $shown) (?:$count times?|(?:exactly |only )?(?P<count>once|twice))'
  - do: counts
    kind: count
    with: {count: 0, rows: true}
    example: the list is empty
    say: ['(?:list|table) be empty']
  - do: orders
    kind: state
    example: '"{first}" comes before "{second}"'
    say: ['(?:$see <text>|<text> (?:$shown|come~|be)) (?:before|above) <other>', '(?:$see <other>|<other> (?:$shown|come~|be)) (?:after|below) <text>']
  - do: orders
    kind: state
    example: '"{title}" is last in the list'
    say: ['<text> (?:be|come~|$shown) (?P<end>first|last)(?: $rows)?']
  - do: holds
    kind: view
    with: {value: ""}
    example: the "Title" field is empty
    say: ['$input be (?:empty|blank)']
  - do: holds
    kind: state
    example: the "Title" field holds "{title}"
    say:
      - '(?:<name> $field|$field <name>) (?:hold~|contain~|show~|be|be set to|have(?: value)?|equal~) <value>'
      - '<name> (?:hold~|be set to|have value) <value>'
      - '$see <value> in (?:<name> $field|$field <name>)'
      - '<value> be (?:selected|chosen) (?:in|from|for) $input'
  - do: is_in_state
    kind: view
    with: {state: focused}
    example: the "Search" field has the focus
    say: ['$input (?:have focus|be focused)', '(?:cursor|focus) be (?:in|on) $input']
  - do: is_in_state
    kind: state
    with: {state: ticked}
    example: the checkbox in the row "{title}" is ticked
    say: ['$ticked be (?:ticked|checked|on)']
  - do: is_in_state
    kind: state
    with: {state: ticked, negated: true}
    example: '"Active" is unticked'
    say: ['$ticked be (?:unticked|unchecked|off)']
  - do: is_in_state
    kind: state
    example: the "Completed" link is selected
    say: ['$target be (?P<state>selected|disabled|enabled|struck)(?: through| out)?']
  - do: sees
    kind: presence
    with: {exactly: true}
    example: I see exactly "{title}"
    say: ['$see exactly <text>']
  - do: offers
    kind: presence
    example: I do not see the "Delete" button
    say:
      - '(?:$see|there be|page $shows) (?:<name> (?:$control|(?P<role>field))|(?:$control|(?P<role>field)) (?:named |labell?ed |called )?<name>)'
      - '<name> (?:$control|(?P<role>field)) $shown'
  - do: sees
    kind: presence
    example: I see "{title}" in the list
    say:
      - '(?:$see|(?:page|it|response) $shows)(?: text| content)? <text>(?: on page| listed)?'
      - '(?:text )?<text> (?:$shown(?: on page)?|be)'
      - '(?P<within>list|table|dialog|menu) $shows <text>'
      - '(?:(?P<within>row)(?: of| for| with)? <holding>|<holding> (?P<within>row)) $shows <text>'
  - do: sees
    kind: presence
    with: {negated: true}
    example: '"items left" is hidden'
    say: ['(?:text )?<text> (?:be (?:hidden|gone|absent)|disappear~)']

# A text that sounds like one of these is read on the page that the action left, and is no evidence of a write.
sounds:
  error: \b(error|invalid|incorrect|wrong|required|must|cannot|can't|already|too (short|long)|not valid|failed|please (enter|correct))\b
  message: \b(success(ful|fully)?|(has|have) been|(was|were) \w+ed|saved|thank you|thanks)\b
  view: \bare you sure\b
