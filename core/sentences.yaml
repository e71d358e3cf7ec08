# The sentences of usecases.yaml. Unlike a requirement, a step has one fixed shape, so that it never needs interpreting.
shape: >-
  (?:(?:an?|the)\ )?(?P<actor>\S+)
  \ (?:(?P<denied>cannot|can't|can\ not|can\ never|may\ not|must\ not|never)\ |can\ )?
  (?P<verb>[^\W\d_]+)
  (?:\ (?:the\ )?(?P<member>\S+)\ (?:to|into|from|on))?
  \ (?P<record>(?:an?|the|any|every)\ .+?)
  (?:\ (?:in|to|on)\ (?P<parent>the\ .+?))?
  (?P<http>\ (?:over|by|via)\ HTTP)?\.?

# What a verb does, with a member named and without. Any other verb is declared under `actions`, or names a switch.
with_member:
  grant: [grant, invite, add, admit]
  revoke: [revoke, remove, expel]
alone:
  create: [create, add, make]
  update: [update, change, edit, rename]
  delete: [delete, remove]
  view: [see, view, read, open]
