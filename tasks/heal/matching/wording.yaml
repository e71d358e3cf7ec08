# Everyday English of controls. Nothing here may come from one particular application.

# Phrases that ask for the same thing. One may stand in several groups.
actions:
  save: [save, submit, apply, update, ok, done, confirm]
  create: [add, new, create]
  edit: [edit, change, modify, update]
  delete: [delete, remove, erase, trash, destroy]
  clear: [clear, reset]
  tidy: [clear, remove]
  agree: ["yes", ok, confirm, accept, agree]
  cancel: [cancel, dismiss, close]
  refuse: ["no", reject, decline, deny]
  discard: [discard]
  sign_in: [log in, login, sign in, signin, log on]
  sign_out: [log out, logout, sign out, signout, log off]
  sign_up: [sign up, signup, register]
  search: [search, find]
  next: [next, continue, proceed]
  back: [back, previous]
  show: [show, view, open]
  hide: [hide]
  send: [send, submit]
  copy: [copy, duplicate, clone]
  import: [import, upload]
  export: [export, download]
  enable: [enable, activate]
  disable: [disable, deactivate]
  publish: [publish]
  approve: [approve]
  archive: [archive]
  restore: [restore, undo]
  preview: [preview]
  pay: [pay, buy, purchase]

# Other words that mean the same.
synonyms:
  - [email, e mail]
  - [username, user name]
  - [settings, preferences]
  - [cart, basket]
  - [phone, telephone]
  - [again, confirmation, repeat]
  - [confirm, confirmation]

# With or without one of these, it is another control: “Delete” is not “Delete all”.
qualifiers: [all, another, again, selected, draft, not, never, without, old, forgot, forgotten, permanently, first, last,
             from, min, max, start, end]

# With or without one of these, it is the same control.
fillers: [a, an, the, your, my, this, please, now, here, changes, enter, required, optional]

# Before other words, these add nothing: “View details” is “Details”.
openers: [view, show]

# Words of ids and classes that say nothing of which element it is.
markup: [id, js, btn, button, input, field, link, test, el, txt]

# What turns a word into its opposite: “follow”, “unfollow”.
negations: [un, de, dis, in, non]

# Roles that a redesign may swap without changing what the element is for.
roles:
  pressed: [button, link, menuitem, tab]
  typed: [textbox, searchbox, spinbutton, combobox, listbox]
  ticked: [checkbox, switch, radio, menuitemcheckbox, menuitemradio]
  cell: [cell, gridcell, rowheader, columnheader]
  dialog: [dialog, alertdialog]
controls: [pressed, typed, ticked]
