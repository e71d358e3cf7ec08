# The calls of tests that need no browser. `method` names one of `commands.Commands` or `requesting.Requests`.
command_act: "probe.commands.{{ method | name }}({{ keywords[2:] }})"
command_check: "assert probe.commands.{{ method | name }}({{ keywords[2:] }})"
api_open: "api = probe.api({{ keywords[2:] }})"
api_act: "api.{{ method | name }}({{ keywords[2:] }})"
api_check: "assert api.{{ method | name }}({{ keywords[2:] }})"
