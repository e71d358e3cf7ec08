# Templates for the values that go into forms. sensors/support/items.py fills them.
by_type:
  checkbox: "{checked}"
  password: "{password}"
  email: "{marker}@example.com"
  url: "https://example.com/{marker}"
  number: "{number}"
  tel: "202555014{number}"
  date: "{date}"
  datetime-local: "{date}T10:00"
  time: "10:0{number}"
  month: "2031-0{number}"
# A number that may be looked for in a row needs more digits than the ids and counts beside it.
measures: {words: '^(\w+ )?(price|amount|cost|quantity|stock|salary|budget|fee|total)\b(?! (type|name|code|unit))', sample: "{number:101..997}"}
by_words:
  - {words: "slash|slashes", sample: "/{marker}/"}
  - {words: "email|e mail", sample: "{marker}@example.com"}
  - {words: "url|website|link|homepage", sample: "https://example.com/{marker}"}
  - {words: "path|url", sample: "/{marker}/"}
  - {words: "domain|host|hostname", sample: "{marker}.example.com"}
  - {words: "date|deadline|birthday", sample: "{date}"}
  - {words: "time", sample: "10:0{number}"}
  - {words: "phone|telephone|mobile", sample: "202555014{number}"}
  - {words: "color|colour", sample: "#3366c{number}"}
  - {words: "number|integer|numeric|amount|price|quantity|age|count", sample: "{number}"}
otherwise: ["{marker}", "{marker} and a few more words of text", "{number}"]
files: {'text|txt': "{marker}.txt", 'image|png': "{marker}.png", pdf: "{marker}.pdf", csv: "{marker}.csv", '': "{marker}.txt"}
shortest: '(?:at least|minimum(?: is| of)?|no fewer than) (\d+) (?:char|letter)'
