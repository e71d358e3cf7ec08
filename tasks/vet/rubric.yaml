# The words that the reviews and the plan go by. Phrases are lower case, with one space between words.

# Steps
vague: [correctly, properly, appropriately, appropriate, as expected, as usual, as needed, gracefully, normally, nicely,
        reasonable, reasonably, suitable, sufficient, acceptable, intuitive, user friendly, easy, easily, seamless,
        seamlessly, somehow, something, somewhere, stuff, things, etc, and so on, maybe, perhaps, probably, usually]
# A figure in the same step excuses these.
unmeasured: [fast, quick, quickly, slow, slowly, soon, promptly, eventually, a while, several, many, a few, a lot of,
             some, large, small]
# An outcome that names nothing to observe.
empty_outcome: '^(it|this|that|everything|all|the (page|system|app|application|feature)) (should |must |shall |will )?(works?|succeeds?|(is|be|looks?) (ok|okay|fine|good|right|correct|successful))$'
# These speak of the interface as verbs only: "bob clicks Save", and not "the number of clicks".
ui_verbs: [click, tap, hover, scroll, drag, press, swipe]
# These speak of it as the head of a noun phrase only: "the Save button", and not "a button order".
ui_nouns: [button, dropdown, drop down, checkbox, textbox, text box, modal, css class, selector, xpath, div, url]
determiners: [a, an, the, its, their, his, her, my, our, this, that, each, every, another, any, "no", of, some, one, two]
prepositions: [in, "on", at, of, to, for, from, with, without, by, under, beside, into, named, called, labelled, labeled]
# Where one of these comes, what follows belongs to the noun before it.
relatives: [who, whose, which, that, where]
auxiliaries: [is, are, was, were, am, has, have, had, does, do, did, can, cannot, must, shall, should, will, may]
verbs: [accept, add, appear, approve, archive, ask, assign, attach, book, buy, cancel, change, check, choose, clear,
        click, close, complete, confirm, contain, copy, create, delete, disappear, download, edit, enter, export, fill,
        filter, find, get, give, go, import, invite, join, keep, leave, list, log, lose, make, mark, move, navigate,
        open, order, pay, pick, place, post, press, publish, put, read, receive, refuse, register, reject, reload,
        remove, rename, return, revoke, save, search, see, select, send, set, share, show, sign, sort, start, stay, stop,
        submit, take, tick, try, turn, type, update, upload, use, view, visit, wait, write]

# The plan: findings of the requirements' review in these dimensions leave two testers free to disagree.
undecidable: [clarity, measurability, testability, completeness, ambiguity, nfrs]

# Tests: Playwright's methods.
enters: [fill, type, press_sequentially, insert_text, select_option, set_input_files]
enters_by_keyword: [value, text, label, files]
locates: [locator, frame_locator, query_selector, query_selector_all, wait_for_selector, eval_on_selector,
          eval_on_selector_all]
# On a page or a frame, these take a selector first.
acts: [click, dblclick, tap, hover, focus, check, uncheck, set_checked, press, fill, type, select_option,
       set_input_files, text_content, inner_text, inner_html, input_value, get_attribute, is_visible, is_hidden,
       is_checked, is_enabled, is_disabled, is_editable, drag_and_drop, dispatch_event]
sleeps: [time.sleep, asyncio.sleep, anyio.sleep, trio.sleep]
fails: [pytest.raises, pytest.fail, pytest.warns]
# Selectors that go by what a user perceives, or by a name given for testing.
sturdy_selector: '^(text|role|data-testid|data-test-id|data-test|internal:\w+|visible)\s*=|^["'']|^\w*\[(data-(test|testid|test-id|qa|cy)|aria-label)\s*=[^\]]+\](:visible)?$|^(html|body|:root|:scope)$'

# Explaining
reads_list: [look_at_list, try_list, confirm, count_before]
sabotages:
  swallow: the writes of step {step} never arrive
  skip: step {step} is left out
  permit: a permitted actor takes step {step}
  substitute: step {step} is given input that must be accepted
  conceal: what is looked for is taken off the page at step {step}
  divert: the browser is sent to another page at step {step}
  plant: a wrong result is planted at step {step}
ways_on:
  - name: reword
    advice: >-
      In {source}, say who can do what to which record, and what is then seen, in the words that the
      application shows.
    command: surveyor explain {id}
  - name: write the steps
    advice: Write a scenario tagged @req:{tag} in e2e/features. Its steps are bound, checked and proved like any other.
    command: surveyor verify --only {id}
  - name: ask a model
    advice: Let the model under `model` in surveyor.yaml propose a reading or the steps, and approve what it proposes.
    command: surveyor propose --only {id}
  - name: ask a coding agent
    advice: >-
      Connect it to `surveyor mcp`, or give it this explanation. The steps that it proposes for @req:{tag} verify
      nothing until you vouch for them.
    command: surveyor explain {id} --json
