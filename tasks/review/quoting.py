"""Names and texts of the application, which are read as one word whatever they hold."""

import re

from .english import english, function_words

_GLUE = "␣"
_QUOTED = re.compile(r'"[^"]*"')
_CAPITALIZED = re.compile(r'"[^"]*"|(?<=[^.;:!?] )[A-Z][a-z]+(?: [A-Z][a-z]+)*(?P<field> field\b)?')


def glued(text: str) -> str:
    """In "under Show All" and "its To field", the capitals say that these are no words of the sentence's own."""

    def quote(found: re.Match[str]) -> str:
        name = found[0].removesuffix(found["field"] or "")
        words = name.lower().split()
        leads = words[0] in english("leads") or words[0] in ("and", "but", "then", "the", "a", "an")
        is_name = not name.startswith('"') and (found["field"] or words[1:]) and not leads
        return f'"{name}"{found["field"] or ""}' if is_name and function_words() & set(words) else found[0]

    return _QUOTED.sub(lambda found: found[0].replace(" ", _GLUE), _CAPITALIZED.sub(quote, text))


def unglued(text: str) -> str:
    return text.replace(_GLUE, " ")
