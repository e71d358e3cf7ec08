weights:
  same_words: 2
  like_words: 2
  meaning: 2
  tag: 1.5
  role: 1.5
  type: 1
  id: 2
  field_name: 2
  test_id: 4
  placeholder: 1
  like_handle: 2
  classes: 1
  href: 2
  xpath: 1
  id_xpath: 1
  place: 1
  neighbours: 2
