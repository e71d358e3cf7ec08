# When a match is refused.
limits:
  least_agreement: 0.6 # Of words: one may be added to one, or two to two.
  least_score: 0.55 # Where the element's place is known too.
  least_lead: 1.0 # In weight. By the fit, a lead of 1 is odds of e to 1.

# What each measure in likeness.py counts for. The data for fitting lacks these properties, so they are estimates.
set:
  test_id: 5
  type: 1.5
  placeholder: 1.5

# Written by scripts/measure_matching.py, from the Similo pairs.
fitted:
  same_words: 1.23
  like_spelling: 0.75
  shared_words: 1.31
  meaning: 2.56
  length: 0.75
  tag: 0.75
  role: 1.74
  id: 0.75
  field_name: 1.82
  like_handle: 0.96
  classes: 1.64
  href: 0.75
  like_href: 2.43
  ancestry: 1.34
  last_steps: 1.52
  last_tags: 0.94
  anchor: 1.25
  place: 0.81
  level: 2.34
  column: 1.69
  width: 2.50
  height: 0.75
  neighbours: 2.33
