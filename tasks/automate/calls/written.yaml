# The calls of written steps. `method` names one of `acting.Play`, and `keywords` are the call's other arguments.
begin: "play = acting.Play(scene, {{ data | py }}{{ ', written=True' if written }})"
act: "play.{{ method | name }}({{ tab }}{{ keywords }})"
try: "play.attempt({{ tab }}, play.{{ method | name }}{{ keywords }})"
check: "assert play.{{ method | name }}({{ tab }}{{ keywords }})"
lend: "play.lend({{ it }}, {{ name | py }}, {{ key | py }})"
signed_in_alone: "{{ tab }} = scene.signed_in(scene.credentials({{ call.actor | py }}))"
