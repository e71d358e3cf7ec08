# Awkward, but ordinary: what people type by habit, by accident or because it is their name. Nothing here is an attack.
# {x40} stands for forty letters.

# For a search box or a filter. The first few are also tried in every sorted, filtered or paged view.
queries:
  - ["a letter", "a"]
  - ["nothing", ""]
  - ["a number", "1"]
  - ["an open quote", "\"two words"]
  - ["an apostrophe first", "'tis"]
  - ["an apostrophe", "O'Brien"]
  - ["a quoted phrase", "\"two words\" more"]
  - ["accents", "café Ærø"]
  - ["another script", "東京 🙂"]
  - ["a space", " "]
  - ["a negative number", "-1"]
  - ["zero", "0"]
  - ["a huge number", "99999999999999999999"]
  - ["a fraction", "1.5"]
  - ["a percent sign", "100% sure_"]
  - ["a backslash", "either\\"]
  - ["open brackets", "(see [1"]
  - ["a star and a plus", "*c++"]
  - ["punctuation", "a/b, c: d & e #1?"]
  - ["angle brackets", "<b> {c}"]
  - ["a bare conjunction", "this AND"]
  - ["no such day", "2031-02-30"]
  - ["a long text", "{x300}"]
in_every_view: 4

# For one parameter of an address, as after a stale bookmark or a slip of the finger.
parameters: ["", "-1", "0", "99999999999999999999", "é'"]

# Put after the marker in a record's text.
texts:
  quotes: " O'Neil \"so"
  accents: "éßø東"
  punctuation: " 5% a/b & c?#d+e\\"
  angle brackets: " <b> 🙂"
lengths: {256 characters: "{x245}", 5000 characters: "{x4989}"}
numbers: {a negative number: "-1", zero: "0", a huge number: "99999999999999999999", a fraction: "0.125"}
dates: {the first day there is: "0001-01-01", the last day there is: "9999-12-31"}
blank: "   "

# Fields that ask for something to happen, or that hold what is not shown again.
passing: [delete, remove, clear, notify, notification, minor, comment, note, notes, reply, reason, summary, message,
          confirm, confirmation, again, captcha, preview, subscribe, watch, draft, archive, archived, hidden]
# Pages that are commonly open to all, even where the rest is closed.
public: [about, help, faq, terms, privacy, legal, imprint, contact, docs, doc, documentation, license, status, health,
         register, signup, sign up, login, log in, sign in, forgot, password, api, explore, search, home, welcome]
