# The calls of written steps. `method` names one of `acting.Play`, and `options` are the call's other arguments.
begin: "play = acting.Play(scene, {{ data | py }}{{ ', written=True' if written }})"
act: "play.{{ method | name }}({{ tab }}{{ options }})"
try: "play.attempt({{ tab }}, play.{{ method | name }}{{ options }})"
check: "assert play.{{ method | name }}({{ tab }}{{ options }})"
lend: "play.lend({{ it }}, {{ name | py }}, {{ key | py }})"
signed_in_alone: "{{ tab }} = scene.signed_in(scene.credentials({{ call.actor | py }}))"
