# Regular expressions, matched without regard to case.

# Searched for in a sentence.
sentences:
  need: '\b(shall|must|should|can|cannot|can.t|may(?! \d)|will|wants?|needs? to|ha(s|ve) to|(is|are) (able|allowed|required)|would like|make sure)\b|^given\b.*\bthen\b|^when\b.*,|^as an? .{1,80}\bI\b'
  obligation: '\b(shall|must)\b|^given\b.*\bthen\b'
  advice: '\b(should|make sure)\b'
  story: '^(#\w+# )?as (an?|the)?\b.{1,120}?\b(I|we)\b'
  about_the_document: '^(this|the( following| present)?|the \w+ of this) (document|section|subsection|chapter|specification|srs|appendix|paragraph)\b|^the (key ?words?|words?|phrases?|terms?) ["“]|^the following (table|figure|documents)\b|^(figure|table) \d|^(shall|must|should|may)( not)?\s*[:–-]'
  withdrawn: '^[\[(<]?(\w+ly |requirement )?(deleted|removed|withdrawn|reserved|left blank|not used|void|obsolete)[\])>]?\.?$'
  story_goes_on: '^(I|so that|in order to)\b'
  ability: '^(an?|the|each|every|only|\w+s)\b[\w -]{0,30} (can|cannot|may|should)\b'
  leads_in: ':\s*(\(\w{1,3}\))?$'
  goes_on: '(,|\(|\b(an?|the|and|or|of|in|to|by|on|per|see|with|from|than|as|that|if|when|section))$'

# The whole name of a column, a key or a label, in lower case and without punctuation. The first role that fits is
# taken, and within a role an earlier pattern is preferred.
fields:
  alias:
    - issue id
    - internal id
  id:
    - (requirements?|reqt?|rqmt|(user )?story|us|fr|nfr|use case|uc) ?(paragraph )?(id|identifier|key|no|nr|num|number|ref|reference|code|#)
    - (issue|item|ticket) key|work item id|key|foreign id|puid|uid
    - (object |item |unique |formatted |global )?(id|identifier)
    - (ref|reference)( no| id)?|code
    - no|nr|num|number|#|s ?no|sr no|sl no|absolute number|item( no)?
  text:
    - ((functional|non functional|business|system|software|user|detailed) )?(requirements?|reqt?) ?(text|description|statement|details?|definition|wording)
    - ((functional|non functional|business|system|software|user) )?(requirements?|reqt?)|anforderung|exigence|requisito
    - (user )?story( text| description)?|(shall )?statement|(object |primary )?text|.* txt
    - (detailed |long |full |feature |functional )?description|desc|details?|specification|body|content|beschreibung
  title:
    - (requirement |story |short |feature )?(summary|title|name)( \d)?|subject|header|short description
    - chapter name|object heading|long name
  criteria:
    - .*acceptance (criteria|criterion|tests?|scenarios?|conditions?)( [\w ]{0,20})?|ac|acs|(fit |success )?criteri(a|on)|conditions of satisfaction|acceptance
  role:
    - as an?( .{0,15})?
  wish:
    - i (want|need|would like)( .{0,20})?
  benefit:
    - so that( .{0,15})?
  priority:
    - (business )?priority|prio|moscow|importance|criticality
  status:
    - (foreign )?(status|state)
    - resolution
  active:
    - active|normative
  type:
    - (issue|work item|item|object|artifact) ?type
    - type|kind|requirement type
  parent:
    - parent key|epic link
    - parent( id| requirement| work item)?
  area:
    - area( path)?|section|module|category|feature|(functional|feature) area
    - components?|component s|theme|group|epic( name)?|parent summary
  tags:
    - labels?|tags?|keywords
  references:
    - (links?|references|depends on|dependenc(y|ies)|related( to| requirements?)?|traces?( to)?|derived from|refines|satisfies|blocked by|linked issues|relations|outward issue link.*)
  notes:
    - rationale|requirement rationale|justification|why( this priority)?|independent test|verification( method)?
    - notes?|comments?|remarks?
  detail:
    - source|origin|owner|author|assignee|created|updated|date|estimate|effort|story points?|size|sprint|release|milestone
  # Columns that show a table to be about something else.
  other:
    - version|revision|rev
    - (change|revision) .*|reason for changes?|term|acronym|abbreviation|risk|mitigation|expected results?|test steps?|test case.*

# The whole of a field's value.
values:
  not_a_requirement: bugs?|defect|incident|impediment|sub ?task|spike|test( case| plan| suite| execution| set)?|shared steps
  filler: heading|folder|document|section|information|info|comment|note
  withdrawn: rejected|deleted|removed|obsolete|withdrawn|cancell?ed|duplicate|deprecated|won.?t (do|fix)
  "false": false|no|0

# The whole of a heading, without its number.
sections:
  # Nothing here is asked of the application.
  outside: (out of scope|not in scope|non-?goals|exclusions|(open|outstanding) (questions|issues)|clarifications|assumptions|(revision|document|version|change) history|change ?log|table of contents|key entities)
  # Only "shall" and "must" count here.
  background: (introduction|purpose|scope|(feature |document |product |system |project )?overview|background|context|(overall|general) description|glossary|(definitions|acronyms|abbreviations|terms|terminology)([, ].*)?|references|(applicable|related|referenced) documents|(document )?conventions|intended audience.*|risks( and .*)?|(dependencies|assumptions)( and .*)?)
  # Every item of a list counts here.
  requirements: (?!.*\b(document|specification|apportioning)\b)(.*\brequirements|(user )?stories|(acceptance )?criteria|business rules)

# Words that name an id's number, as in "Requirement 4", with what stands for them in the id.
id_words:
  user story: US
  use case: UC
  requirement: Requirement-
  story: Story-
  req: Req-

# Names that look like ids.
not_ids: (utf|iso|iec|ieee|rfc|sha|aes|rsa|tls|ipv|html|http|oauth|wcag|covid|mil-std|v|fig|step|phase|sprint|level|table|figure)[-.]?\d.*
