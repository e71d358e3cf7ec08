# How each call of a scenario is written in a test, as a Jinja template.
#   tab, pages, it    the call's actor, their page object for the entity, and the record
#   afresh            that page object in a new browser context
#   actor(), record() the variable for another of the scenario's actors or records
#   | py              a Python literal: the only way in for text that came from a person or a page

# People
arrive: "{{ tab }} = scene.visitor()"
signed_in: "{{ tab }} = scene.actor({{ call.actor | py }})"
account_signed_in: "{{ tab }} = scene.signed_in(scene.credentials_of({{ it }}, {{ username | py }}, {{ password | py }}))"
sign_in: >-
  scene.door({{ tab }}).sign_in({{ "scene.mistyped(" if wrong }}{% if call.record -%}
  scene.credentials_of({{ it }}, {{ username | py }}, {{ password | py }}){% else -%}
  scene.credentials({{ name | py }}){% endif %}{{ ", " ~ wrong | py ~ ")" if wrong }})
sign_out: "scene.door({{ tab }}).sign_out()"
stand_in: "{{ tab }} = scene.stand_in({{ actor(refused) }}, permitted={{ actor(permitted) }})"
send_held: "scene.send({{ tab }}, held)"
doubt: "scene.doubt({{ cause | py }})"

# Values
sample: "{{ it }} = scene.sample({{ module | py }})"
named: "{{ it }} = scene.named({{ name | py }})"
fill_too: "scene.fill_in({{ it }}, {{ key | py }})"
put: "{{ it }}.values[{{ key | py }}] = {{ value | py }}"
put_option: "{{ it }}.values[{{ key | py }}] = Option({{ option | py }}, chosen={{ chosen | py }})"
among_words: '{{ it }}.values[{{ key | py }}] = f"a {{ "{" }}{{ it }}[{{ key | py | replace(''"'', "''") }}]} sample"'
resize: "{{ it }}.values[{{ key | py }}] = scene.resized({{ it }}, {{ key | py }}, {{ length }})"
change: "{{ it }} = scene.changed({{ record(old) }}, {{ key | py }})"
emptied: '{{ it }} = {{ record(old) }}.but({ {{- key | py }}: ""})'
pad: "{{ it }} = scene.padded({{ it }}, {{ key | py }})"
spoil_value: "{{ it }} = scene.spoiled({{ it }}, { {{- key | py }}: {{ value | py }}})"
spoil_choice: '{{ it }} = scene.spoiled({{ it }}, { {{- key | py }}: Option("", chosen=False)})'
spoil_length: "{{ it }} = scene.spoiled({{ it }}, { {{- key | py }}: scene.resized({{ it }}, {{ key | py }}, {{ length }})})"
spoil_copy: "{{ it }} = scene.spoiled({{ it }}, { {{- key | py }}: {{ record(old) }}[{{ key | py }}]})"
spoil_repeat: '{{ it }} = scene.spoiled({{ it }}, { {{- key | py }}: scene.sampler.value("{password}")})'
spoil_format: '{{ it }} = scene.spoiled({{ it }}, { {{- key | py }}: scene.sampler.value("{marker} !")})'

# Actions
create: "{{ pages }}.new().fill({{ it }}).submit{{ '_with(' ~ button | py if button is defined else '(' }})"
confirm: "{{ pages }}.confirm({{ it }})"
update: "{{ pages }}.{{ form | name }}({{ record(old) }}).fill({{ it }}, {{ key | py }}).submit{{ '_with(' ~ button | py if button is defined else '(' }})"
abandon: '{{ pages }}.{{ form | name }}({{ record(old) }}).fill({{ it }}, {{ key | py }}).abandon("Escape")'
delete: "{{ pages }}.delete({{ it }})"
command: "{{ pages }}.{{ commands[index] }}({{ it }})"
ask_to_delete: "{{ pages }}.ask_to_delete({{ it }})"
switch: "{{ pages }}.switch_{{ key | name }}({{ it }}).set({{ on | py }})"
grant: "{{ pages }}.grant({{ it }}, {{ actor(member) }})"
revoke: "{{ pages }}.revoke({{ it }}, {{ actor(member) }})"
search: "{{ pages }}.search({{ it }}.markers({{ key | py }})[0])"
search_for: "{{ pages }}.search({{ text | py }})"
use_in_row: "{{ pages }}.on_screen().use({{ it }}, {{ name | py }})"
narrow: "{{ pages }}.narrow({{ pages }}.{{ filters[filter] }})"
bulk: "{{ pages }}.{{ bulks[index] }}()"
select: "{{ pages }}.select({% for name in records %}{{ record(name) }}{{ ', ' if not loop.last }}{% endfor %})"
use_selection: "{{ pages }}.{{ selections[index] }}()"
export: "download = {{ pages }}.{{ exports[index] }}()"
sort: "{{ pages }}.{{ sorts[index] }}()"
find_subpage: "subpage = {{ pages }}.{{ subpages[index] }}({{ it }})"
open: "{{ tab }}.open({{ address | py }})"
reload: "{{ tab }}.reload()"

# Looking
look_at_list: "seen = {{ pages }}.listing()"
try_list: "seen = {{ pages }}.try_list()"
look_here: "seen = {{ pages }}.on_screen()"
look_under: |-
  fresh = {{ pages }}
  seen = fresh.narrow(fresh.{{ filters[filter] }})
look_at: "seen = scene.view_record({{ tab }}, {{ it }})"
look_at_page: "seen = scene.view({{ tab }})"
look_at_screen: "seen = scene.view({{ tab }}, {{ address | py }})"
look_at_subpage: "seen = scene.view({{ tab }}, subpage)"
look_on: "seen = {{ pages }}.anywhere_on({{ address | py }})"
count_before: "rows_before = {{ pages }}.listing().count()"
still_shows: "seen.still_shows({{ it }})"

# Oracles
shows: "assert seen.shows({{ it }}{% for key in keys %}, {{ key | py }}{% endfor %})"
lacks: "assert seen.lacks({{ it }}{% for key in keys %}, {{ key | py }}{% endfor %})"
reveals: "assert seen.reveals({{ it }})"
reveals_nothing: "assert not seen.reveals({{ it }})"
refuses: "seen.require_refusal()"
admits: "assert not seen.refuses()"
is_screen: "assert seen.is_screen({{ signs | map('py') | join(', ') }})"
is_not_screen: "assert not seen.is_screen({{ signs | map('py') | join(', ') }})"
count_is: "assert seen.count() == rows_before{{ ' - 1' if change }}"
one_row: "assert seen.count({{ it }}, {{ record(other) }}) == 1"
is_alone: "seen.require_one_row()"
is_empty: "assert seen.count() == 0"
is_at_end: "assert seen.position({{ it }}, {{ end | py }})"
is_not_at_end: "assert not seen.position({{ it }}, {{ end | py }})"
in_order: "assert seen.in_order({% for name in records %}{{ record(name) }}{{ ', ' if not loop.last }}{% endfor %}{{ ', either_way=True' if either_way }})"
downloaded: "assert download.holds({{ it }})"
is_refused: "assert seen.refuses()"
is_struck: "assert seen.strikes({{ it }})"
same_padding: "assert seen.padding({{ it }}, {{ key | py }}) == seen.padding({{ record(other) }}, {{ key | py }})"
displays: "assert seen.displays({{ pages }}.{{ 'counter' if part < 0 else filters[part] }})"
hides: "assert seen.hides({{ pages }}.{{ 'counter' if part < 0 else filters[part] }})"
stored_in_full: "assert {{ pages }}.stores_in_full({{ it }}, {{ key | py }})"
not_stored_in_full: "assert not {{ pages }}.stores_in_full({{ it }}, {{ key | py }})"
page_shows: "assert {{ pages }}.visit({{ it }}).shows({{ it }}, {{ key | py }})"
page_lacks: "assert not {{ pages }}.visit({{ it }}).shows({{ it }}, {{ key | py }})"
form_holds: "assert {{ pages }}.{{ form | name }}({{ it }}).holds({{ it }}, {{ key | py }})"
form_lacks: "assert not {{ pages }}.{{ form | name }}({{ record(old) }}).holds({{ it }}, {{ key | py }})"
form_is_filled: |-
  fresh = {{ pages }}
  assert scene.view(fresh.tab).is_filled(fresh.{{ form | name }}({{ it }}).controls[{{ key | py }}])
form_has: "assert {{ pages }}.{{ form | name }}({{ it }}).has({{ key | py }}, {{ value | py }})"
form_has_option: "assert {{ pages }}.{{ form | name }}({{ it }}).has({{ key | py }}, Option({{ option | py }}, chosen={{ chosen | py }}))"
switch_stands: "assert {{ pages }}.switch_{{ key | name }}({{ it }}).stands({{ on | py }})"
history_tells: >-
  assert {{ pages }}.{{ "visit" if on_page is defined else "history" }}({{ it }}).says_in_one_line({{ actor(who) ~ '.username, ' if who }}{% if
  old is defined %}{{ record(old) }}[{{ key | py }}], {{ it }}[{{ key | py }}]{% elif
  options is defined %}{{ options | map('py') | join(', ') }}{% else %}{{ label | py }}{% endif %})
counter_reads: "assert {{ pages }}.counter_reads({{ pattern | py }})"
is_selected: "assert scene.view({{ tab }}).is_selected({{ pages }}.{{ filters[filter] }})"
has_focus: "assert scene.view({{ tab }}).has_focus({{ pages }}.new_form().controls[{{ key | py }}])"
field_is_empty: "assert scene.view({{ tab }}).is_empty({{ pages }}.new_form().controls[{{ key | py }}])"
asks_for_confirmation: "assert scene.view({{ tab }}).asks_for_confirmation()"
objects: "assert scene.view({{ tab }}).objects({{ words | map('py') | join(', ') }})"
says: "assert scene.view({{ tab }}).says({{ text | py }})"
greets: "assert scene.view({{ tab }}).greets({{ name | py }}, {{ margin | py }}, {{ actor(stranger) }})"
reassures: "assert scene.view({{ tab }}).reassures()"
has_control: "assert seen.has_control({{ name | py }})"
lacks_control: "assert not seen.has_control({{ name | py }})"
is_at: "assert scene.view({{ tab }}).is_at({{ address | py }})"
is_on: "assert scene.view({{ tab }}).is_on({{ it }})"
page_says: "assert {{ 'not ' if not holds }}{{ pages }}.visit({{ it }}).says_word({{ text | py }})"
row_says: |-
  fresh = {{ pages }}
  assert {{ 'not ' if not holds }}scene.view(fresh.tab).says_word({{ text | py }}, within=fresh.find_row({{ it }}))
page_has_value: "assert {{ pages }}.visit({{ it }}).says_word({{ it }}[{{ key | py }}])"
row_has_value: |-
  fresh = {{ pages }}
  assert scene.view(fresh.tab).says_word({{ it }}[{{ key | py }}], within=fresh.find_row({{ it }}))
offers: |-
  fresh = {{ pages }}
  assert scene.view(fresh.tab).offers(fresh.new().controls[{{ key | py }}], {{ record(choice) }})
is_signed_in: "assert scene.door({{ tab }}).signed_in()"
is_signed_out: "assert not scene.door({{ tab }}).signed_in()"
is_asked_to_sign_in: "assert seen.{{ 'shows_sign_in_form' if by_form else 'asks_to_sign_in' }}()"
asks_to_sign_in: "assert scene.view({{ tab }}, {{ address | py }}).asks_to_sign_in()"
