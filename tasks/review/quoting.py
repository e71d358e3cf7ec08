"""Names and texts of the application, which are read as one word whatever they hold."""

import re

from .english import english, function_words

_GLUE = "␣"
_QUOTED = re.compile(r'"[^"]*"')
_DOTTED = re.compile(r'"[^"]*"|\b[a-z][\w-]*(?:[.@][a-z][\w-]+)+')
_CAPITALIZED = re.compile(r'"[^"]*"|(?<=[^.;:!?] )[A-Z][a-z]+(?: [A-Z][a-z]+)*(?P<field> field\b)?')


def _quoted(found: re.Match[str]) -> str:
    return found[0] if found[0].startswith('"') else f'"{found[0]}"'


def glued(text: str) -> str:
    """In "under Show All" and "its To field", the capitals say that these are no words of the sentence's own."""

    def quote(found: re.Match[str]) -> str:
        name = found[0].removesuffix(found["field"] or "")
        words = name.lower().split()
        leads = words[0] in english("leads") or words[0] in ("and", "but", "then", "the", "a", "an")
        is_name = not name.startswith('"') and (found["field"] or words[1:]) and not leads
        return f'"{name}"{found["field"] or ""}' if is_name and function_words() & set(words) else found[0]

    return _QUOTED.sub(lambda found: found[0].replace(" ", _GLUE), _CAPITALIZED.sub(quote, _DOTTED.sub(_quoted, text)))


def unglued(text: str) -> str:
    return text.replace(_GLUE, " ")
