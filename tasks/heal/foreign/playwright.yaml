# Playwright's methods, by their Python names. The probes are given these lists too.

# Each finds elements by its first argument. For those with words, the property of an element that is searched.
finders:
  get_by_role: name
  get_by_label: name
  get_by_text: text
  get_by_placeholder: placeholder
  get_by_alt_text: alt
  get_by_title: title
  get_by_test_id: test_id
  locator: ""

# The other links of a chain. Those that pick among several come first.
pickers: [filter, first, last, nth, visible, and_]
links: [or_, describe, frame_locator, content_frame, owner]

# What a test does with a locator.
presses: [click, dblclick, tap, press, drag_to, dispatch_event]
enters: [fill, type, press_sequentially, clear, check, uncheck, set_checked, select_option, set_input_files, hover,
         focus, scroll_into_view_if_needed]
reads: [inner_text, inner_html, text_content, input_value, get_attribute, is_checked, is_enabled, is_disabled,
        is_editable]
waits: [wait_for, wait_for_selector]
# These answer at once, and take no timeout.
asks: [count, all, all_inner_texts, all_text_contents, is_visible, is_hidden]

types: [fill, type, press_sequentially]
ticks: [check, uncheck, set_checked]
# On a page, these take a selector and then data. On a locator they take the data alone.
with_data: [fill, type, press, dispatch_event, set_checked, select_option, set_input_files, get_attribute]
# What a page is called, where a method of its own takes a selector.
pages: [page, _page, frame]

# Assertions that say no more than that something is there. The locator is then all that they assert.
presence: [to_be_visible, to_be_hidden, to_be_attached, to_be_detached, to_be_in_viewport, to_have_count]

# The roles that a label or a placeholder can belong to.
fields: [textbox, searchbox, combobox, listbox, spinbutton, slider, checkbox, radio, switch]

# Environment variables whose values are kept out of messages and records.
secret_names: "PASS|._PWD|SECRET|TOKEN|KEY|CREDENTIAL|OTP|_PIN$"
