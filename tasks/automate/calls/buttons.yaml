# A form's other buttons, and where they lead. The templates are written as in records.yaml.

# Actions
copy: >-
  {{ pages }}.{{ form | name }}({{ record(old) }}).fill({{ it }}{% for key in keys %}, {{ key | py }}{% endfor -%}
  ).submit_as_copy({{ button | py }})
cancel_create: "{{ pages }}.new().fill({{ it }}).leave_by({{ button | py }})"
cancel_update: "{{ pages }}.{{ form | name }}({{ record(old) }}).fill({{ it }}, {{ key | py }}).leave_by({{ button | py }})"
cancel_delete: "{{ pages }}.spare({{ it }}{{ ', ' ~ button | py if button }})"

# Oracles
arrives: "assert {{ pages }}.arrival().is_sound()"
is_on_its_form: |-
  fresh = {{ afresh }}.{{ form | name }}({{ it }})
  assert {{ pages }}.arrival().is_form({{ pages }}.{{ form | name }}_form({{ it }}).controls, fresh, {{ it }})
is_on_new_form: |-
  fresh = {{ afresh }}.new()
  assert {{ pages }}.arrival().is_form({{ pages }}.new_form().controls, fresh, {{ it }})
is_on_list: "assert {{ pages }}.arrival().is_list({{ afresh }}.listing(){{ ', narrowed=True' if narrowed }})"
is_on_screen: "assert {{ pages }}.arrival().is_at_screen({{ address | py }}{% for sign in signs %}, {{ sign | py }}{% endfor %})"
is_unmoved: "assert {{ pages }}.arrival().is_unmoved()"
is_narrowed: >-
  assert {{ pages }}.arrival().is_narrowed({{ afresh }}.listing(), {{ it }}{% if key is defined -%}
  , {{ record(sought) }}.markers({{ key | py }})[0]{% endif %})
