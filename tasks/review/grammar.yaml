# The clauses that Surveyor can read. docs/requirements.md shows them by example.
#
# A frame is a regular expression, in any case, over the gist of a clause (see syntax.py): in the active voice, without
# auxiliaries, and without its subject where that is the system. One with no main verb matches the clause as written.
#   ~verb         the main verb, of a class in english.yaml; ~verb=slot keeps it, ~one|other allows two classes
#   not ~verb     the clause is denied; likewise `must`, and `can`, which is optional
#   @verb         any form of a verb of that class; @one+other allows two classes
#   <term>        an entry of terms.yaml
#   <slot:term>   also keeps the words, under that slot's name; <slot> is short for <slot:noun>
# After a frame may stand the phrases that its kind `takes`, in any order. Where two frames match, the first wins.

phrases:
  # These may follow anything, and change nothing that is checked.
  idle:
    - '(?:successfully|afterwards?|any ?more|any longer|as well|too|at all|from then on|thereafter|correctly|properly|as expected|either|now)'
    - '(?:at any time|at will|(?:if|when|as) (?:needed|necessary|required))'
    - '(?:in|of|from|through|via|using|within|to|into) (?:the|our) (?:system|application|app|website|UI|web interface|user interface)'
  once_more: ['(?:again|once more|later|later on|back)']
  unaided: ['(?:automatically|straight|directly|back|instead|right away|first)', '<at_once:at_once>']
  manner:
    - '(?:under|in|while|with|from|on) <the_filter>(?:(?: is)? (?:selected|active|chosen|applied|on))?'
    - 'by @enter (?:its |a |the |some )?<fields:words>(?: in(?:to)? <the_input>)? and (?:then )?@press <the_key>'
    - '(?:by @press|with|using) <the_key>'
    - '(?:by|with) <gesture:double_clicking>(?: on)?(?: it)?(?:(?:,| and) (?:@enter (?:a|the) new|@update (?:its|the)) <field:words>(?:,? and (?:@press <the_key>|@save(?: it)?))?)?'
    - '(?:with|using|via|through|by (?:click|press|us)(?:e?s|e|ing)?(?: on)?) <a_control>'
    - 'by <gesture:hovers> over it and click(?:s|ing)?(?: on)? <a_control>'
    - '(?:with|using|via) <control:a_label>'
    - 'by click(?:s|ing)?(?: on)? <control:filter_word>'
    - '(?:with|using|via|through|by @click) <the_form_button>'
    - '(?:for good|permanently|entirely|completely|again|later)'
    - '(?:not )?even (?:by|with|through|via|using) (?:its|the|a direct) (?:address|URL|link)'
  by_button: ['(?:with|using|via|through|by @click) <any_button>']
  on_form: ['(?:on|in|from|at the (?:bottom|top|end) of) <a_form_of>', '(?:while|when|during|after)(?: the)? <in_the_act>']
  from_narrowed: ['(?:(?:opened|reached|picked|chosen|found) )?(?:from|in|on) <narrowed_list>']
  means: ['by <means:state_verb> (?:it|its (?:checkbox|box))', '(?:by clicking|with|using) (?:its|the) <means:a_checkbox>']
  editing: ['(?:while|when|after|during) (?:editing(?: it)?|an edit)']
  confirmed: ['(?:after|by|upon|with|once (?:they|I) have) <confirmed:confirming>']
  fields:
    - '(?:with|by (?:@enter|giving it)|giving(?: it| each)?|entering|providing|specifying|supplying|that has|consisting of|containing) <fields:nouns>'
    - 'by <fields:naming> it'
    - '<enough:merely> by (?:<fields:naming> it|(?:@enter|giving it) <fields:nouns>)'
    - 'from <fields:thing> to <fields:thing>'
    - 'by <fields:a_naming_field>'
    - 'by @fill <fields:nouns>'
  inside: ['(?:in|inside|within|from) <parent:not_a_list>', '<parent:there>']
  onto: ['(?:to|on|into|onto|under|for|against) <parent:not_a_list>', '(?:to|on|onto|in|into) (?:the|their|my) (?:main )?list']
  in_place: ['(?:under|on|at|via|through|from|using) (?!any time)<place:not_a_list>']
  from_list: ['(?:from|off) (?:the|their|my) list']
  searching:
    - '(?:by|for|using|with|on|by (?:searching (?:for|by|on)|@enter)) (?!the search\b)(?:<part_of> )?(?:one )?<fields:by_fields>'
    - '(?:with|using|via|through|in|from) the search(?: box| field| bar| function| feature)?'
    - 'in the list'
  level:
    - '(?:with|giving them|granting them) <level:words> (?:access|permissions?|rights)'
    - 'as an? (?:member|collaborator|participant)'
  format: ['(?:as|to|in|into) (?:an? )?<format:word>(?: file| format| document)?']
  together: ['<all_together>']
  same_control: ['(?:with|using|by clicking) (?:the same|that) (?:control|button|checkbox|toggle)', '(?:in )?the same way']
  ordering: ['by <field:thing>', 'in <direction:direction> order', '<direction:direction>', '(?:with the )?<direction:age>(?: ones?)? first']
  credentials:
    - '(?:with|using|by @enter) <credentials>'
    - '(?:on|from|at|via|through) the (?:login|sign-in) <a_page>'
    - '(?:with|using|via|through) <method:a_label>'
  account: ['(?:to|into|of|from) (?:the (?:site|admin|admin site)|(?:their|his|her|my) account)']
  scope: ['(?:on|in|within|of|per|for|under) (?:(?:one and )?the same |one |each |a single |any one )<scope:words>', '(?:on|in|within|per) <scope:thing>']
  for_record:
    - '(?:(?:when|while|for|on|upon) (?:<making>|creation of)|(?:in order )?to @create+save|(?:when|if) (?:someone|a user) @create) <entity:thing>'
    - '(?:when|whenever) <entity:thing> <be> @create+save'
    - '(?:for|on|in) (?:<every> <entity:words>|<entity:a_thing>)'
  viewer: ['(?:to|for) (?!good)<someone:who>']
  again: ['<again:again>']
  in_list: ['(?:in|on|within|from|to|into|among|off|out of|of) <list>', '(?:on|in|from) the <listed:plural> (?:page|screen|section)', 'among <listed:thing>']
  in_parent: ['(?:on|in|under|from) <parent:thing>''s page', '(?:on|under|in|from|beneath|below) <parent>', '<parent:there>']
  at_end: ['(?:at|to|on) the <end:end>(?: of <list>)?', 'as the <end:last> (?:item|entry|one|row)']
  under_filters: ['(?:under|in|from) (?:both )?(?:the )?<filters:labels> (?:filters?|tabs?|views?)', 'under (?:both )?<filters:labels>']
  on_page: ['(?:on|in) <page_of>', '(?:when|whenever) <entity:known> is opened', '(?:on|in) <entity:not_a_list>']
  in_results: ['(?:in|among|from) (?:<results>|the list)']
  in_view: ['(?:in|under|by|with) <the_filter>(?: selected| applied)?', 'in (?:the list|it)']
  saying: ['(?:saying|stating|explaining|that says|which says|indicating|telling them|that reads|reading)(?: that)? <saying:anything>', '<saying:quoted>', 'that <saying:anything>', '(?:on|in) the <a_page>']
  any_page: ['before (?:it shows |showing |(?:seeing|opening|accessing) |(?:they|the user) can (?:see|open|access) )?any (?:(?:<screen:words> )?<everywhere:page>|<listed:plural>)(?: (?:is|are|can be) (?:shown|displayed|opened|accessed))?']
  directly: ['(?:directly|by (?:its|the) (?:address|URL))', '(?:not )?even (?:by|with|through|via|using) (?:its|the|a direct) (?:address|URL|link)']
  before_deleting: ['before (?:@delete it|it @delete it|it is @delete|doing so|proceeding|the deletion)']
  others_hidden: ['(?:and|but) (?:@hide <the_others>|no others?|nothing else|not <the_others>)']
  replacing: ['<replacing:in_place>']
  promptly: ['<at_once>']
  when_saved: ['(?:when|before) (?:it is|they are|being) (?:saved|stored|added)', '(?:on|before|when) (?:save|saving)']
  for_good: ['(?:for good|permanently)']
  examples: ['(?:as in|such as|for example,?|like|as) <examples:quotes>']
  in_margin: ['(?:in|at|on) <margin:a_margin>']
  by_default:
    - '(?:by default|automatically|on creation|when (?:it is|they are) (?:saved|created|added))'
    - '<at_once>'
  with_author: ['(?:(?:together |along )?with|and) <author:authorship>']
  on_one: ['(?:to|on|into|under|for|against) (?=<det> |<filter_word>)<parent:not_a_list>']

# What an actor does. The subject and the auxiliaries are read apart.
actions:
  - kind: same
    frames: ['~same']
  - kind: wrong_password
    takes: [account, credentials]
    frames:
      - '~sign_in(?: to the <word>)? (?:with|using) <wrong_one>'
      - '~enter <wrong_one>(?: (?:at|on|during) <login>(?: <a_page>)?| (?:when|while) @sign_in)?'
      - '~receive (?:the|their) password wrong'
      - '~mistype (?:the|their|my|a) password'
  - kind: sign_in
    takes: [credentials, account, once_more]
    frames:
      - '~sign_in (?:with|using) (?:the|their|his|her) <password:new_or_old> (?:password|one)'
      - '~sign_in (?:with|using) <password:that_password>'
      - '~sign_in(?: as <someone:thing>)?'
      - '~sign_into (?:<system>|the admin(?: site)?|(?:their|his|her|my) account)'
      - '~enter (?=.*(?:valid|correct|right) )<credentials>'
  - kind: sign_out
    takes: [account, manner]
    frames:
      - '~sign_out'
      - '~end (?:their|his|her|my) session'
      - '~choose (?:the )?"?(?:log|sign)[- ␣]?(?:out|off)"?(?: button| link)?'
  - kind: reload
    frames: ['~reload(?: the (?:page|list|browser|app|application))?(?<!reopen\))']
  - kind: page_opens
    frames: ['~load(?: the (?:page|application|app))?(?: first| for the first time)?(?<!open\))(?<!visit\))(?<!start\))']
  - kind: press
    takes: [on_form, from_narrowed]
    frames:
      - '~click <the_form_button>(?: (?:on|for) <entity:not_a_form>)?'
      - '~click <any_button> (?:on|in|from) (?=.*(?:<adding>|<changing>|<removing>|"delete|form))<a_form_of>'
      - '~click <any_button> (?:while|when|after) <in_the_act>'
      - '~click (?=(?:the )?"?@delete+copy)<any_button> (?:on|for|in) (?:<a_form_of>|<entity:not_a_form>)'
  - kind: cancel
    takes: [by_button, from_narrowed]
    frames: ['~cancel (?:the |an? )?<in_the_act>', '~cancel <a_form_of>(?<!page)']
  - kind: copy
    frames: ['~copy <entity> (?:with|using|via|through|by @click) <any_button>']
  - kind: choose_filter
    frames: ['~choose <the_filter>', '~choose <filter:filter_word>(?<!Enter)(?<!Escape)', '~choose <any_filter:a_filter>', '~filter (?:the list )?(?:by|on|to) <filter:filter_word>']
  - kind: filter_by
    frames:
      - '~filter (?:the list of <entity:not_a_list>|the <entity:words> list|the list|the <entity:plural>)'
      - '~filter (?:(?:the list of )?<entity:not_a_list> |the <entity:words> list |the list )?(?:by|on|according to) <field>'
      - '~choose the <field:words> filter (?:to|on) (?:(?:the list of )?<entity:not_a_list>|the <entity:words> list)'
  - kind: sorted
    takes: [ordering, inside]
    frames:
      - '~sort (?:<list>|<listed:thing>) (?:<direction:direction> )?by <field:thing>'
      - '~sort (?:<list>|<listed:thing>) by <each:several_fields>'
  - kind: search_in_vain
    frames: ['~search (?:(?:the list of )?<entity:not_a_list> for )?(?:a (?:word|term|name|title|text)|something) (?:that|which) (?:matches nothing|does not (?:exist|occur|match anything)|occurs nowhere|no <word> (?:has|contains))']
  - kind: search
    takes: [searching, inside, in_place]
    frames:
      - '~search (?:by )?<entity:thing>''s <fields:words>'
      - '~search <part_of> (?:<entity:thing>''s <fields:words>|the <fields:words> of <entity>|(?:a|its|one) <fields:word>)'
      - '~search the <fields:words> of <entity:a_thing>'
      - '~search (?:the list of <entity>|the <entity:words> list|<entity:not_a_list>)(?<!find\) it)'
      - '~search (?:the list )?by <fields:by_fields>'
      - '~enter (?:<part_of> )?(?:<entity:thing>''s <fields:words>|the <fields:words> of <entity>|<fields:thing>) in(?:to)? (?:the )?(?:quick ?)?search(?: box| field| bar)?'
      - '~search (?:for )?<fields:quoted>'
  - kind: set_all
    takes: [together, same_control, once_more]
    frames:
      - '~mark (?:<every> <entity:words>|them all|all of them|everything) (?:as |back to |to )?<state:word>'
      - '~state=state (?:<every> <entity:words>|them all|all of them|everything)'
  - kind: bulk
    takes: [together, from_list]
    frames:
      - '~select <several> <entity:words>(?: in the list)? and (?:<deleting:deleting> them(?: all)?|<state:state_verb> them(?: all)?|@mark them(?: all)? as <state:word>)'
      - '~delete=deleting (?:<several>|(?:the )?selected)(?: selected)? <entity:words> <all_together>'
      - '~state=state (?:<several>|(?:the )?selected)(?: selected)? <entity:words> <all_together>'
      - '~mark <several> <entity:words> as <state:word> <all_together>'
      - '~select <several> <entity:words> and <deleting:deleting> <all_together>'
  - kind: abandon_edit
    frames:
      - '~press <the_key> (?:while|when|during) (?:editing|renaming|an edit(?: of)?|the edit(?:ing)? of|(?:they are|I am) editing)(?: <entity>)?'
      - '~press <the_key> (?:while|when) <entity> is being (?:edited|renamed)'
      - '~discard (?:an edit|editing|the edit(?:ing)?)(?: of)?(?: <entity>)? (?:by @press|with) <the_key>'
  - kind: erase
    takes: [editing]
    frames:
      - '~save <entity> with (?:its|the) (?!.* left )<field:words> (?:erased|emptied|cleared|deleted|removed|empty|blank)'
      - '~save <entity> after @clear its <field:words>'
      - '~save <entity> with an <maybe_new:empty> <field:words>'
      - '~clear <unit>(?: while editing(?: it)?)? and (?:@save+confirm(?: it| the change)?|@press (?:Enter|Return))'
      - '~clear(?<!reset\))(?<!delete\))(?<!remove\)) <unit>(?: while editing(?: it)?)?'
      - '~update <entity> (?:so that its <field:words> (?:is|becomes) (?:empty|blank)|to (?:have )?an? (?:empty|blank) <field:words>|and (?:@clear its <field:words>|leaves? its <field:words> (?:empty|blank)))'
      - '~update <unit> to (?:an? )?(?:empty|blank|nothing)(?: string| text| value)?'
  - kind: create_flawed
    takes: [scope]
    frames:
      - '~fill the (?:new )?<entity:words> form <flaw>'
      - '~create|save|open|originate <flawed>'
      - '~enter|choose <bad_value> (?:for|when <making>) <entity:thing>'
      - '~enter an? (?:<negative:negative>|<malformed:invalid>) (?!.*password)<entity_field:words>'
      - '~give <entity:thing> <bad_value>'
      - '~leave <unit> <empty>'
      - '~leave the <field:words> <empty> (?:when|while) <making> <entity:thing>'
  - kind: grant
    takes: [level, once_more]
    frames:
      - '~grant (?:<member>|<member:thing> as an? (?:member|collaborator|participant)) (?:to|into|in) <entity:not_a_list>'
      - '~share <entity> with <member>'
      - '~give <member> <level:a_level> access to <entity>'
      - '~give <member> (?:<level:word> )?access to <entity>'
      - '~give|assign <member> the <entity:words> role'
      - '~give|assign the <entity:words> role to <member>'
      - '~give (?:<level:word> )?access to <entity> to <member>'
      - '~mark <member> an? (?:member|collaborator|participant) (?:of|on|in) <entity>'
      - '~grant <member:thing> as an? (?:member|collaborator|participant)'
  - kind: revoke
    takes: [once_more]
    frames:
      - '~expel <member> (?:from|out of|off) (?!<narrowed_list>)<entity:not_a_list>'
      - '~revoke (?:<member:thing>''s|their) access(?: to <entity>)?'
      - '~revoke access to <entity> from <member>'
  - kind: set_state
    takes: [means, manner, inside]
    frames:
      - '~mark <entity> (?:back )?as <state:state_phrase>'
      - '~save <entity:known> as (?:a )?<state:a_state>'
      - '~state=state <entity> as <reason:word>'
      - '~mark <entity> (?:back to |to )?<state:a_state>'
      - '~state=state (?:the (?:checkbox|box) (?:of|for|next to|beside) <entity>|<entity:thing>''s (?:checkbox|box))'
      - '~state=state(?: <entity>)?'
      - '~give <entity:an_actor_first> <state:a_status>'
      - '~mark <entity:an_actor_first> an? <state:word>'
  - kind: assign
    takes: [inside]
    frames:
      - '~set|update|move|adjust <unit> (?:from <was:a_value> )?to <value:a_value>'
      - '~assign <entity> to <value>'
      - '~update|move|adjust <entity> from <was:a_value> to <value:a_value>'
  - kind: update
    takes: [manner, from_narrowed, inside, in_place]
    frames:
      - '~update (?:<unit>|<units>)'
      - '~set|enter a new <field:words> (?:for|on|to) <entity>'
      - '~give|set <entity> (?:a new|a different|another) <field:words>'
      - '~set (?:<entity:thing>''s <field:password>|the <field:password> (?:of|for) <entity>)'
      - '~update(?: <entity>)?'
      - '~rename=renaming(?: <entity>)?'
      - '~double_click=gesture <entity>(?:,|,? and) @enter a new <field:words>,? and (?:@save+confirm(?: it)?|@press <the_key>)'
      - '~double_click=gesture <entity> (?:to|and) (?:@update (?:it|its <field:words>)|<renaming:renaming> it)'
      - '~adjust(?<!switch\)) <unit>'
      - '~give <entity> an? (?!new |different )<field:words>'
      - '~save (?:(?:the |their |my |a )?<a_change> (?:to|of) <entity>|(?:an?|the) (?:edited|changed|modified|updated) <entity:words>)'
      - '~save (?:the (?:edit|change) <entity:words> form|<entity:thing>(?:''s|(?<!''s)) (?:edit|change) form|the (?:edit|change) form (?:of|for) <entity>)'
  - kind: download
    takes: [format, inside]
    frames: ['~download (?:<list>|<all> <entity:words>|<entity>)', '~download an? <format:word> (?:file |export )?of (?:<list>|<entity>)']
  - kind: upload
    takes: [fields]
    frames: ['~upload <field:thing>(?: (?:to|for|on) <entity>)?']
  - kind: create
    takes: [manner, fields, onto, inside]
    frames:
      - '~create(?: <entity>)?(?<!make\))'
      - '~save|open|originate <entity:a_new_one>'
      - '~open <entity:openable> with <fields:nouns>'
      - '~originate <entity> with <fields:nouns>'
      - '~originate <entity:originated>'
      - '~leave <entity:a_remark>'
      - '~respond=entity <parent>'
      - '~fill|save (?:the <adding>[- ]<entity:words> form|the form for a new <entity:words>|the <entity:words> <adding> form)'
      - '~fill the (?:new )?<entity:words> form'
      - '~enter (?:its |a |the |some )?<fields:words>(?: in(?:to)? <the_input>)? and (?:then )?@press <the_key>'
  - kind: save
    takes: [from_narrowed]
    frames: ['~save <entity> (?:with|using|via|through|by @click) <any_button>']
  - kind: open
    takes: [inside]
    frames: ['~open <entity:openable>']
  - kind: delete
    takes: [confirmed, manner, from_list, from_narrowed, inside]
    frames: ['~delete(?: <entity>)?', '~confirm=confirmed (?:the deletion of|deleting) <entity>', '~move <entity> (?:to|into|in) (?:the )?<control:a_bin>']
  - kind: restore
    takes: [inside, once_more, onto]
    frames:
      - '~restore=verb <entity>'
  - kind: view
    takes: [inside, in_place, from_list, once_more, directly]
    frames:
      - '~view <entity:proper> (?:in|on) <list>'
      - '~view <list>'
      - '~view|list <anybodys:all> (?:of )?(?:the )?<listed:words>'
      - '~list (?:the )?<listed:words>'
      - '~view <listed:a_thing> in the list'
      - '~view (?:the (?:details?|(?:details? )?page|contents?) of <entity>|<entity:thing>''s (?:details|page))'
      - '~view(?: <entity>)?'
      - '~have|receive access'
  - kind: manage
    frames: ['~manage=guess <entity>']
  - kind: act
    takes: [inside, manner, on_one, fields]
    frames: ['~other=verb <entity>']

# What is so when something happens: after "when", "while", "given" and the like.
conditions:
  - kind: wrong_password
    frames: ['(?:the|a|their) (?:entered |supplied |given )?(?:password|credentials)(?: entered| given| supplied| provided| typed)? (?:is|are) (?:<wrong>|not correct)', '(?:the|a) <stranger:a_username> (?:is unknown|does not exist)']
  - kind: signed_in
    frames:
      - 'an? (?:<in_or_on>|authenticated) <someone:words>'
      - '(?:(?:I am|they are|the user is|a user is) )?<in_or_on> as <someone:thing>'
      - '(?:<someone:thing> (?:who )?|they )(?:is|are) <in_or_on>'
      - '(?:I am|the user is) <someone:an_actor>'
  - kind: page_opens
    frames: ['the (?:page|application|app) (?:first )?(?:opens|loads|starts|has loaded|is (?:first )?(?:opened|loaded))']
  - kind: reload
    frames: ['the page (?:reloads|refreshes)']
  - kind: none
    frames:
      - 'there (?:are|is) no <entity:words>(?: in the list| yet| left)?'
      - 'the (?:<entity:words> )?list (?:is empty|(?:has|contains|holds) no (?:items|entries))'
      - '(?:the list (?:has|contains|holds) no <entity:words>|no <entity:words> (?:exists?|remains?|(?:is|are) (?:left|in the list)))'
      - '(?:an empty list|no <entity:words>(?: in the list)?)'
  - kind: choose_filter
    frames: ['<the_filter>(?: is)? (?:selected|active|chosen|applied|on)']
  - kind: create_flawed
    takes: [for_record, scope]
    frames:
      - '<subject_field>(?: entered| given| provided)? <fault>'
      - '<entity:a_thing> (?:has no <field:words>|has <bad_value>)'
      - '(?:another |a second )?<entity:thing> with (?:the same|that) <field:words> <taken:exists>'
      - 'no <entity_field:words> (?:is|was|has been) <given_one>'
      - 'the <mismatch:mismatch>'
  - kind: search_in_vain
    frames:
      - '(?:an?|the) (?:<entity:word> )?search(?: (?:for|of) <entity:thing>)? (?:(?:matches|finds|returns|yields|has|gives) (?:nothing|no (?:results?|match(?:es)?|hits))|does not (?:match|find) anything|(?:matches|finds) no <entity:words>)'
      - '(?:nothing|no <entity:words>) match(?:es)? (?:the|a) (?:search(?: term)?|query)'
  - kind: feature
    frames: ['(?:the )?<feature:words>(?: feature)? (?:is|are) (?:enabled|supported|available|included|provided|switched on|turned on)']
  - kind: exists
    frames:
      - '(?:<entity:a_thing> (?:already )?exists?|there (?:is|are) <entity:a_thing>|(?:I|they) have <entity:a_thing>)(?: in the list)?'
      - '<entity:an_actor>(?: in the list| is in the list)?'
      - '<entity:a_thing> (?:is|are) <state:a_state>'
      - '(?:there are )?(?:several|some|multiple|two) <entity:plural>(?: exist| in the list)?'

# What is so afterwards, or always.
outcomes:
  - kind: signed_in
    frames: ['~sign_in <someone:who>', '~give (?:<someone:who> )??access', '<login> ~succeed']
  - kind: greets
    takes: [in_margin, viewer]
    frames:
      - '~show (?:<someone:who> )??<identity>'
      - '(?:(?:<margin:a_margin>|the page) )?~say|tell (?:them |me |the user )?<identity>'
      - '~greet <someone:who> (?:by name|(?:by|with) <identity>)'
  - kind: refuse_sign_in
    takes: [viewer]
    frames:
      - '~reject (?:<login>(?: attempt| request)?|to @sign_in|to (?:log|sign) (?:them|the user) in|the credentials)'
      - 'not ~sign_in (?:them|me|the user|anyone|someone)'
      - 'not ~create|give (?:a|any) session'
      - '~show no (?:login|session)'
  - kind: asks_sign_in
    takes: [any_page, once_more, unaided]
    frames:
      - '~ask (?:<someone:who> )??(?:for (?:<login>|(?:their )?credentials)|to @sign_in)'
      - '<someone:who> must ~sign_in again'
      - '~send (?:<someone:who> )??(?:back |straight )?to <login_page>'
      - '~show (?:<someone:who> )??(?:with )?<login_page>(?: (?:to|for) <someone:who>)?'
      - '<someone:who> ~arrive (?:back )?(?:at|on) <login_page>'
      - '~keep <someone:who> on <login_page>'
      - '(?:(?:<every>|any|the next|the) )?(?:<screen:words> )?<everywhere:page>s? ~require|ask (?:for )?<login>'
      - 'not ~view (?:(?:the|any|an?) )?(?:<screen:words> )?<everywhere:page>s? (?:without @sign_in|until they @sign_in)'
      - 'not ~show (?:any|an?) (?:<screen:words> )?<everywhere:page> (?:without @sign_in|until they @sign_in)'
      - '~require|ask (?:for )?<login>(?: (?:for|on|to (?:see|open|access|view)) (?:any|every|all) (?:<screen:words> )?<everywhere:page>s?)?'
      - '~end (?:the|their|my|<someone:thing>''s) session'
      - '(?:the|their|my) session ~end'
      - '~sign_out (?:them|me|the user)'
      - '<someone:who> ~be|stay (?:still )?on <login_page>'
  - kind: asks_confirmation
    takes: [unaided, before_deleting]
    frames:
      - '~show (?:<someone:who> )??a confirmation (?:prompt|dialog|page|question|screen|step|box)(?: (?:to|for) <someone:who>)?'
      - '~ask (?:<someone:who> )??(?:for (?:an? |their )?confirmation|to confirm(?: it| this| the (?:deletion|action|removal))?|(?:whether|if) they are sure)'
      - '~require|ask (?:an? )?confirmation(?: step)?'
      - '<someone:who> must ~confirm(?: it| this| the (?:deletion|action|removal))?'
      - 'must ~confirm (?:it|this|the (?:deletion|action|removal))'
  - kind: reassures
    takes: [viewer, unaided]
    frames:
      - '~show (?:<someone:who> )??(?:with )?(?:a|the) (?:success|confirmation) (?:message|notice|notification|banner)'
      - '~show (?:<someone:who> )??a (?:message|notice) (?:confirming|that confirms) (?:it|this|the (?:change|deletion|creation|save|update))'
      - '(?:an?|the) (?:message|notice) ~confirm(?: (?:it|this|the (?:change|deletion)|that (?:it|<known>) (?:was|has been) (?:added|created|saved|changed|updated|deleted|removed)))'
  - kind: error
    takes: [saying, viewer, unaided]
    frames:
      - '~show (?:<someone:who> )??(?:with )?<message>'
      - '~show (?:<someone:who> )??(?:an?|the) message(?: (?:to|for) <someone:who>)? (?:saying|stating|that says|explaining|indicating|telling them|that)(?: that)? <saying:anything>'
      - '(?:(?:the|an?) (?:error |error message |message ))?~say(?: that)? <saying:anything>'
      - '~tell <someone:who>(?: that)? <saying:anything>'
  - kind: denied
    takes: [viewer]
    frames:
      - '~reject (?:<someone:who> )??(?:access|permission)'
      - '~reject (?:the|their|my) (?:request|attempt|action|operation|submission)'
      - '~reject(?: (?:them|me|the user|this))?'
      - 'not ~give (?:<someone:who> )??access'
  - kind: still_narrowed
    takes: [unaided]
    frames:
      - '(?:<list>|it) ~be (?:still )?<by:narrowed>(?: by <a_narrowing>| as before| in the same way)?'
      - '~filter (?:<list>|it)(?: by <a_narrowing>| as before| in the same way)?'
      - '~keep|restore <a_narrowing>(?: applied| in place| active)?(?: (?:in|on) <list>)?'
      - '<list> ~keep <a_narrowing>'
      - '<a_narrowing> ~be (?:still )?(?:<applied>|in place|active)(?: (?:in|on|to) <list>)?'
      - 'not ~clear|lose <a_narrowing>'
      - '~send (?:<someone:who> )??(?:back )?to <list_as_left>'
      - '<someone:who> ~arrive|come_back (?:back )?(?:at|on|to) <list_as_left>'
      - '~show <list_as_left>(?: again)?'
  - kind: no_error_page
    takes: [viewer]
    frames:
      - 'not ~show <an_error_page>'
      - '~show no <an_error_page>'
      - '<someone:who> not ~arrive (?:at|on) <an_error_page>'
      - 'not ~send <someone:who> to <an_error_page>'
  - kind: lands_after_writing
    takes: [unaided, once_more, viewer]
    frames:
      - '~send (?:<someone:who> )??(?:back |straight )?to <where_next>'
      - '<someone:who> ~arrive|come_back (?:back |still )?(?:at|on|in|to) <where_next>'
      - '(?:<someone:who> )?~stay (?:on|in|at) <where_next>'
      - '~keep <someone:who> (?:on|in|at) <where_next>'
      - '~show|load|reopen|give (?:<someone:who> )??(?:with )?<where_next>'
      - '<where_next> ~load|reopen'
      - '<where_next> ~be (?:still )?open'
      - '~keep <where_next> open'
      - '~keep <entity> open (?:for|in) <form:being_edited>'
      - '<entity> ~be (?:still )?(?:open )?(?:for|in) <form:being_edited>'
      - '~load|reopen <entity>(?: again)? (?:for|in) <form:being_edited>'
      - '~show|load|reopen (?:<its_form>|the <form:form_only>)(?: again)?<with_its_values>'
      - '(?:<its_form> )?~reopen=form<with_its_values>'
      - 'not ~leave (?:<its_form>|<same_page>|the <same:page>)'
      - '~clear the <blank:form_only>(?: for (?:a new|another|the next)(?: one| <entity:few_words>)?)?'
      - 'the <blank:form_only> ~be (?:empty|blank)(?: again)?(?: for (?:a new|another|the next)(?: one| <entity:few_words>)?)?'
      - '~send (?:back )?to (?:<page_of>|<list>)'
      - '(?:<someone:who> )?~come_back (?:back )?to (?:<page_of>|<list>)'
      - '<someone:who> ~stay on (?:<page_of>|<list>)'
      - '~send <someone:who> (?:back |straight )?to (?:<page_of>|the new <entity:words>(?:''s)? <page:page>|<list>)'
      - '<someone:who> ~arrive (?:back )?(?:at|on) (?:<page_of>|<list>)'
  - kind: offered
    takes: [again]
    frames:
      - '(?:<someone:who> )?can ~choose <entity:known>(?: (?:on|in) <form:a_form>| (?:for|when <making>) <form:thing>)'
      - '~give <entity:known> (?:as an? (?:option|choice) )?(?:(?:on|in) <form:a_form>|when <making> <form:thing>)'
      - '(?:<entity:known>|<entity:new_one>) ~be (?:available|selectable) (?:as an? (?:option|choice) |for selection )?(?:(?:on|in) <form:a_form>|(?:for|when <making>) <form:thing>)'
      - '~show <entity:known> as an? (?:option|choice) (?:(?:on|in) <form:a_form>|(?:for|when <making>) <form:thing>)'
  - kind: nothing_found
    frames: ['(?:<results>|the list) ~be empty', '~show (?:no (?:results?|<entity:words>)|nothing|an empty list)(?: in the list)?', 'not ~show (?:a results|any results)']
  - kind: lands
    takes: [unaided]
    frames:
      - '<someone:who> ~arrive (?:at|on) <screen:not_a_list>'
      - '~send <someone:who> (?:straight |directly )?to <screen:not_a_list>'
      - '~send to <screen:not_a_list>'
      - '~show <someone:who> (?:with )?<screen:a_screen>'
      - '~show|load <screen:a_screen>(?: (?:to|for) <someone:who>)?'
  - kind: history
    frames:
      - '~show|record <tells:history_parts> in <history>'
      - '<history> ~show|record <tells:history_parts>'
      - '~record|show|keep <the_change> in <history>(?:,? (?:together |along )?with <tells:history_parts>)?'
  - kind: counts
    takes: [examples]
    frames:
      - '~show <quantity> (?:in|by|on) <counter>'
      - '<counter> ~count|show|tell (?:the user |me |users )?<quantity>'
      - '~show (?:a (?:counter|count) (?:of|with|showing) )?<quantity>'
      - '<counter> ~count (?:the )?<entity:words>'
  - kind: only_matching
    takes: [in_results, viewer, others_hidden]
    frames:
      - '~show|find (?:only )?<matching>(?: only)?'
      - '~show|find (?:<entity:known> and (?:no others?|nothing else)|only <entity:that_one>)'
      - '~show <entity:known> (?:in|among) <results>'
      - '(?:<someone:who> )?can ~find <entity:known>'
      - 'not ~show <the_others>'
      - '~filter the list (?:down )?to <matching>'
      - '(?:only )?<matching> ~stay(?: in the list)?'
      - '~show|find (?:<alone:alone> )?(?!")<entity:proper>'
      - '~show|find <alone:alone> <entity:quoted>'
      - '~filter (?:<list>|<listed:thing>) (?:down )?<alone:down_to> <entity:proper>'
  - kind: only
    takes: [in_view, viewer]
    frames:
      - '~show only <in_a_state>'
      - '~show <in_a_state> only'
      - '~show <in_a_state> (?:in|under|by) <the_filter> only'
      - '~filter the list (?:down )?to <in_a_state>'
      - 'only <in_a_state> ~stay(?: in the list)?'
  - kind: filter_selected
    takes: [unaided]
    frames:
      - '(?:(?:that|the|this)(?: same| selected| chosen)? filter|it) ~be (?:still )?(?:selected|active|chosen|highlighted)(?: and (?:still )?<applied:applied>)?'
      - '(?:(?:that|the|this)(?: same| selected| chosen)? filter|it) ~be (?:still )?<applied:applied>'
      - '~keep|restore (?:that|the|this)(?: same| selected| chosen| <applied:active>)? filter(?: selected)?'
      - '(?:the (?:filter|view|list) )?~switch (?:back )?to (?:<the_filter>|<filter:filter_word>)'
      - '~switch the (?:filter|view) (?:back )?to <filter:label>'
      - '<the_filter> ~be (?:selected|active|highlighted)(?: and (?:still )?<applied:applied>)?'
      - '<the_filter> ~be <applied:applied>'
      - '~keep <the_filter>(?: selected)?(?: and <applied:applied>)?'
      - 'not ~clear|lose (?:<the_filter>|the filter)'
  - kind: field_emptied
    takes: [unaided, once_more]
    frames: ['~clear <input>', '<input> ~be (?:empty|blank)', '~leave <input> (?:empty|blank)', '<input> ~clear']
  - kind: focus
    takes: [unaided]
    frames:
      - '(?:the )?(?:cursor|focus|keyboard focus|caret) ~be (?:already )?(?:in|on|inside) <input>'
      - '<input> ~have|receive (?:the )?(?:(?:keyboard |input )?focus|cursor(?: in it)?)'
      - '~focus <input>'
      - '~move|set (?:the )?(?:cursor|focus) (?:in|on|into|to) <input>'
  - kind: says
    takes: [again, viewer]
    frames: ['~show (?:<someone:who> )??(?:(?:the|an?) (?:text|heading|words|(?:success |confirmation )?message|notice)(?: saying)? )?<text:quoted>(?: (?:followed by|and|with) <own_name:own_name>)?(?: (?:in|on) (?:the page|<screen:thing>))?', '~say <text:quoted>']
  - kind: shows_new
    takes: [in_list, on_page, viewer, again, replacing, unaided]
    frames:
      - '~show (?:<renewed>|<the_change>|the new value) (?:(?:in|on) <list>|(?:on|in) <page_of>|(?:on|in) <entity:not_a_list>|when <entity:known> is opened)'
      - '~list <renewed>'
      - '~show (?=<anywhere:an_article>)<renewed>'
      - '~show (?=<anywhere:an_article>)<the_change>'
      - '~show <renewed> <replacing:in_place> (?:in|on) <list>'
      - '~show <renewed> (?:to|for) <someone:who> (?:in|on) <list>'
      - '~show <entity:known> (?:(?:in|on) <list> )?(?:with|under) <renewed>'
      - '<list> ~have <renewed>'
      - '~replace the <replacing:old> <field:words> (?:with|by) the new (?:one|<word>) in <list>'
      - '<renewed> ~replace the <replacing:old> (?:one|<word>) in <list>'
      - '<entity:known> ~have <renewed>'
      - '~update (?:the|its) <field:few_words>(?: shown| displayed)? in <list>'
      - '~update <list>(?: accordingly| with <renewed>| to match)?'
      - '~show (?:that|the) <chosen:few_words> as (?:its|the) <field:word>(?: (?:on|in) (?:<page_of>|<entity:known>))?'
      - '~update (?:the|its) <field:few_words>(?: shown| displayed)? (?:in|on) <entity:not_a_list>'
  - kind: old_gone
    takes: [in_list, again]
    frames: ['not ~show the <old> <field:words>']
  - kind: list_tells
    takes: [viewer]
    frames:
      - '~show (?:<every> <entity:words>''s <fields:names>|the <fields:names> (?:of|for) <every> <entity:words>|<every> <entity:words> with (?:its|their) <fields:names>) in <list>'
      - '~show the <fields:names> (?:of|for) <every> <entity:words> in the <listed:plural> (?:page|screen|section|collection)'
      - '~show (?:its|the) <fields:names> in <every> <entity:words> in the list'
      - '~show (?:its|the (?:chosen|selected)) <fields:names> in <list>'
      - '~show <entity:known> (?:in <list> with its <fields:names>|with its <fields:names> in <list>)'
      - '~show (?:their|the <entity:plural>'') <fields:names> in <list>'
      - '~show the <fields:names> in <list> for <every> <entity:words>'
  - kind: page_tells
    takes: [viewer]
    frames:
      - '~show (?:its|the|that) (?!<words>''s )<fields:names> (?:in|on) <page_of>'
      - '~show (?:the <fields:names> of <entity>|<entity:thing>''s <fields:names>) on its (?:own |details? )?<page:page>'
      - '~show (?:<whose:thing>''s <fields:names>|the <fields:names> of <whose:thing>) (?:in|on) <page_of>'
      - '~show (?:the|its) (?:chosen|selected) <fields:names> (?:in|on) <page_of>'
      - '~show its <fields:names>'
  - kind: struck
    takes: [again]
    frames:
      - '~strike (?:its <field:words>|<entity>)'
      - '~show <entity> with its <field:words> (?:struck through|crossed out)'
      - '~show (?:its <field:words>|<entity>) (?:as )?(?:struck through|crossed out|with (?:a )?(?:strike-?through|line through it))'
  - kind: moved
    frames: ['~move <entity> (?:down |up )?(?:to|at) the <end:end>(?: of the list)?', '<entity> ~move (?:down |up )?to the <end:end>(?: of the list)?']
  - kind: starts_with
    takes: [by_default]
    frames:
      - '~give|assign (?:<every> )?<entity:new_one> (?:an?|its own) <field:words>'
      - '(?:<every> )?<entity:new_one> ~receive|begin|have (?:with |in )?(?:an? <field:words>|the <field:word> <state:a_value>|the <state:word> (?:status|state))'
      - '~give|assign (?:(?:<every> )?<entity:new_one>|<entity:a_pronoun>) the <field:word> <state:a_value>'
      - '(?:<every> )?<entity:thing> ~begin (?:out |off )?(?:as |in )?(?:<state:state_phrase>|the <state:a_value> (?:status|state))'
      - '(?:<every> )?<entity> ~be <state:state_phrase> by default'
      - '~state=state (?:<every> )?<entity> by default'
      - '(?:<unit>|the <field:words>) ~default <state:a_value>'
      - '<unit> ~be <state:a_value> by default'
      - 'the default <field:words>(?: (?:of|for) <entity>)? ~be <state:a_value>'
  - kind: in_state
    takes: [once_more, again, unaided, in_list]
    frames:
      - '~mark|show <entity:known> as <state:state_phrase>'
      - '<entity:known> ~regard as <state:state_phrase>'
      - '~mark <entity:known> (?:back to |to )?<state:a_state>'
      - '<entity> ~be <state:a_state>'
      - '<entity:known> ~have|receive the (?:status|state) <state:a_value>'
      - '(?:its|the) (?:status|state) ~be|switch (?:to )?<state:a_value>'
      - '<entity:known> ~switch (?:back )?to (?:being |the |an? )?<state:a_state>(?: state| status)?'
      - '~switch|mark|move|restore <entity:known> (?:back )?(?:to|into|in) (?:being |the |an? )?<state:a_state>(?: state| status)?'
      - '(?:its|the) (?:state|status) ~be|switch (?:to )?<state:a_state>'
      - '~mark|switch (?:its|the) (?:state|status) to <state:a_state>'
      - '~state=state(?<!hide\))(?<!reject\))(?<!block\))(?<!cancel\)) <entity:known>'
  - kind: leaves_view
    takes: [promptly]
    frames: ['not ~show <entity> in (?:that|the|this) (?:current |filtered )?view']
  - kind: listed_under
    takes: [under_filters, unaided]
    frames: ['~show <entity> (?:(?:under|in) (?:both )?(?:the )?<filters:labels> (?:filters?|tabs?|views?)|under (?:both )?(?!the |its |my )<filters:labels>)']
  - kind: listed
    takes: [in_list, at_end, in_parent, viewer, again, once_more, unaided, with_author]
    frames:
      - '~show <entity> (?:(?:in|on) <list> )?(?:next to|beside|alongside|as well as|in addition to) the <original:original>(?: one)?'
      - '~show|move|list <entity:lazy_noun> <end:last> (?:in|on) <list>'
      - '~list <entity:known> (?:(?:together |along )?with|alongside) (?:(?:the|my|our) other |(?=the |my |our ))<peers:thing>(?<=s)'
      - '~list <entity>'
      - '~show <entity> (?:(?:to|for) <someone:who> )?(?:<at_once:at_once> |again |later )?(?:(?:in|on|within|among) <list>|(?:on|in) the <listed:plural> (?:page|screen|section)|among <listed:thing>|(?:at|on) the <end:end> of <list>|(?:on|in|under) <parent:thing>''s page|(?:on|under|in|beneath|below) <parent>)'
      - '~create|move <entity:known> (?:to|at|in|into|on) (?:the <end:end> of )?<list>'
      - '~create <entity:a_thing> (?:to|at) (?:the <end:end> of )?<list>'
      - '~create <entity:known> to <parent>'
      - '<entity:known> ~be one of <listed:thing>'
  - kind: was_created
    takes: [again, in_list]
    frames: ['~create(?<!make\)) <entity:not_the_change>']
  - kind: clears
    takes: [together, from_list]
    frames:
      - '(?:the |(?:clicking|pressing|using|choosing|selecting)(?: on)?(?: the)? )?<control:label>(?: button| link| control| action)? ~delete (?:<every> <entity:words>|(?:only )?(?:the )?<entity:plural>(?: only)?|<every> <entity:words> (?:that|which) (?:is|are) <state:word>)'
  - kind: trims
    takes: [unaided, when_saved]
    frames:
      - '~trim (?:any )?(?:(?:the )?<white> <around>|(?:leading (?:and|or) trailing|surrounding) <white> (?:in|of|from|around)|<white> from) <subject_field>'
      - '~trim(?<!remove\))(?<!drop\))(?<!discard\)) <subject_field>(?: of (?:leading and trailing|surrounding) <white>)?'
      - '~save <entity> without (?:the |any )?(?:<white> <around>|(?:leading (?:and|or) trailing|surrounding) <white> in) its <field:words>'
      - '~save <subject_field> without (?:any )?(?:leading (?:and|or) trailing|surrounding) <white>'
  - kind: discards
    frames:
      - '~discard (?:<the_change>|(?:the )?editing|any changes?|what was typed)'
      - '(?:<entity:known> )?~keep|restore (?:the|its) <old> <field:words>'
      - '~keep (?:<unit>|the <field:words>) (?:unchanged|as it was)'
      - '(?:the|its) <field:words> ~be (?:unchanged|the same|as it was)'
      - 'the <old> <field:words> ~stay'
      - 'not ~save <the_change>'
      - '<entity:known> ~be (?:unchanged|untouched|the same|as it was)'
      - '~keep <entity:known> (?:unchanged|untouched|as it was)'
      - 'not ~update <entity:known>'
  - kind: persists
    takes: [again, viewer]
    frames:
      - '(?:<the_change>|<renewed>|<entity:known>) ~be (?:still )?there <reopened:reopening>'
      - '~keep|save|show (?:<the_change>|<renewed>) <reopened:reopening>'
      - '(?:<a_reload> )?~show the same <entity:words>(?: with the same <fields:names>)?(?: in (?:the list|<a_reload>))?'
      - '~keep|save (?:<the_change>|<renewed>|<entity:known>)'
      - '~keep|save (?:<every> )?<entity:thing>(?: (?:and|with) their <fields:names>)? <again:again>'
      - '(?:<the_change>|(?:<every> )?<entity>) ~survive(?: <a_reload>)?'
      - '(?:<the_change>|(?:<every> )?<entity>) ~be (?:still )?there'
      - '(?:<every> )?<entity> ~stay(?: in the list)? <again:again>'
      - 'not ~lose (?:<the_change>|<entity>) <again:again>'
  - kind: keeps
    frames:
      - '~keep (?:the |all )?<entity:words>(?: (?:in the list|in place|alone|untouched|as they are|unchanged))?'
      - '(?:the )?<entity:words> ~stay(?: in the list| in place)?'
      - '(?:the )?<entity:words> ~be (?:untouched|unaffected)'
      - 'not ~delete (?:the )?<entity:plural>'
      - 'not ~delete <entity:known>'
  - kind: hidden_from
    frames:
      - 'not ~show <entity:not_a_list>(?: <unshared>)? to <actors:whos>'
      - 'not ~show (?=.* (?:link|button|menu|tab|option) )<entity> for <actors:whos>'
  - kind: hidden
    frames: ['not ~show (?=.*(?:counter|filters|footer))<parts:parts>']
  - kind: unlisted
    takes: [in_list, under_filters, in_parent, viewer, again, unaided, for_good]
    frames:
      - 'not ~show <entity>'
      - '~delete <entity>'
      - '<entity:known> not ~exist'
  - kind: loses_access
    takes: [promptly]
    frames:
      - '<actors:who> ~lose (?:their |all |his |her )?access(?: to <entity>)?'
      - '(?:<actors:thing>''s|their) access(?: to <entity>)? ~end'
  - kind: sorted
    takes: [ordering, unaided]
    frames:
      - '~sort (?:<list>|<listed:thing>) (?:(?:<direction:direction> |in <direction:direction> order )?by <field:thing>|in <direction:direction> order of <field:thing>|(?:with the )?<direction:age> first)'
      - '~show (?:the )?<direction:age> <listed:words> first(?: in the list)?'
      - '~show <listed:thing> <direction:age> first'
      - '(?:the )?<direction:age> <listed:words> ~come (?:first|at the top)(?: (?:in|of) the list)?'
      - '~show (?:the )?<direction:age> <listed:words> at the top(?: of the list)?'
  - kind: optional
    takes: [for_record]
    frames: ['<subject_field> ~be optional', 'not ~require <subject_field>', '<subject_field> not ~be mandatory', '<entity:thing> not ~require an? <field:words>']
  - kind: rejects
    takes: [scope, for_record]
    frames:
      - 'not ~create|save|originate (?:the same |an? )<entity:words> <taken:twice>'
      - '~reject (?:an? )?<entity:words> (?:that|which) <taken:exists>'
      - 'not ~create|save (?:an? )?<entity:words> (?:that|which) <taken:exists>'
      - 'not ~use the <taken:same> <field:words> (?:for|by|on|in) (?:two|more than one|several|different|another) <entity:words>'
      - '(?:two|different) <entity:words> not ~use <taken:one_and_the_same> <field:words>'
      - '~reject (?:to @create+save |(?:the )?creation of |<making> |(?:any |an? )?attempts? to @create+save )?<flawed>'
      - 'not ~create|save|originate <flawed>'
      - '(?:entering |submitting )?<bad_value> not ~create <entity:a_thing>'
      - '<subject_field> not ~be (?:<faulty>|duplicated)'
      - '<subject_field> not ~have (?:<too_long_or_short>|only <blank:white>)'
      - '<subject_field> not ~exceed <over:number> <chars>'
      - 'not ~leave <subject_field> <empty>'
      - '<subject_field> ~be (?:mandatory|compulsory|obligatory|a (?:required|mandatory) field(?: (?:of|for|in) <entity:a_thing>)?|non-empty|<malformed:valid>|<taken:unique>)'
      - '<subject_field> can ~be|have (?:<at_most> <over:number> <chars>|<over:number> <chars> (?:at most|or (?:fewer|less)))'
      - '<subject_field> ~be|have <within_limit>'
      - '~limit <subject_field> (?:to|at) (?:<at_most> )?<over:number> <chars>(?: or (?:fewer|less)| at most)?'
      - '<scope:a_thing> not ~have (?:two|more than one) <entity:words> with <taken:duplicate> <field:words>'
      - '~require <subject_field> (?:of|to (?:be|have|contain)) (?:<within_limit>|<taken:unique>|<malformed:valid>)'
      - '(?:<every> )?<entity:thing> ~require <good_value>'
      - '(?:<every> )?<entity:thing> must ~have <good_value>'
      - '~require <good_value> (?:for|on) (?:<every> <entity:words>|<entity:thing>)'
      - '~require (?!.* or |.* to )(?:<units>|<subject_field>)'
      - 'must ~enter|fill <subject_field>'
      - '~reject (?:<bad_sort> <entity_field:words>|<subject_field> (?:(?:that |which |if it |when it )?<fault>|(?:of )?<faulty>))'
      - '(?:two )?<entity:thing>(?: (?:on|in|of|within) (?:the same|one) <scope:words>)? not ~have <bad_value>'
      - '(?:two )?<entity:thing>(?: (?:on|in|of|within) (?:the same|one) <scope:words>)? not ~share <taken:one_and_the_same> <field:words>'
      - '(?:<every> )?<entity:thing> ~have an? <taken:unique> <field:words>'
      - '<subject_field> must ~be (?:a )?<zero:positive>(?: number)?'
  - kind: rejects_it
    frames:
      - 'not ~create|save (?:an?|any) (?:new )?<absent:words>'
      - '~create|save no (?:new )?<absent:words>'
      - '~reject (?:to @create+save )?<entity>'
      - 'not ~create|save <entity>'
  # These come last, since most that is shown is no place.
  - kind: lands_after_writing
    takes: [unaided, once_more]
    frames: ['~show|load|reopen (?:<page_of>|<list>)']
