"""Compiles grammar.yaml and paraphrases.yaml into regular expressions."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import count

from ...core.words import data_file

Rules = list[tuple[str, re.Pattern[str]]]


@dataclass(frozen=True)
class Rewrite:
    pattern: re.Pattern[str]
    replacement: str

    def __call__(self, text: str) -> str:
        def fill(found: re.Match[str]) -> str:
            slots = slots_of(found)
            return re.sub(r"{(\w+)\|?(.*?)}", lambda gap: slots.get(gap[1], gap[2]), self.replacement)

        return self.pattern.sub(fill, text)


@dataclass(frozen=True)
class Grammar:
    rewrites: list[Rewrite]
    paraphrases: list[Rewrite]
    joints: dict[str, str]
    leads: dict[str, str]
    modals: Rules
    manners: list[re.Pattern[str]]
    actions: Rules
    statements: Rules
    subject: re.Pattern[str]
    system: re.Pattern[str]
    shall: re.Pattern[str]
    again: re.Pattern[str]


def slots_of(found: re.Match[str]) -> dict[str, str]:
    slots: dict[str, str] = {}
    for group, words in found.groupdict().items():
        if words:
            name = group.rpartition("_")[0]
            slots[name] = f"{slots[name]}, {words}" if name in slots else words
    return slots


def _forms(verb: str, irregular: dict[str, list[str]]) -> list[str]:
    if verb.startswith("double"):
        return [verb + ending for ending in ("", "s", "ed", "ing")]
    head, space, particle = verb.partition(" ")
    bases = {head.removesuffix("e"), head + head[-1], re.sub("y$", "i", head)}
    forms = {head, head + "s", *irregular.get(head, ()), *(base + end for base in bases for end in ("es", "ed", "ing"))}
    return [form + space + particle for form in sorted(forms)]


@cache
def grammar() -> Grammar:
    source, plainer = data_file(__file__, "grammar.yaml"), data_file(__file__, "paraphrases.yaml")
    terms = source["terms"] | plainer["terms"] | {"function_word": "|".join(source["function_words"])}
    serial = count()  # One slot may stand several times in a pattern, and a group's name may not.

    def verb(found: re.Match[str]) -> str:
        return (
            "(?:" + "|".join(form for v in source["verbs"][found[1]] for form in _forms(v, source["irregular"])) + ")"
        )

    def term(found: re.Match[str]) -> str:
        name, kind = found[1], found[2]
        if not kind and name in terms:
            return f"(?:{expand(terms[name])})"
        return f"(?P<{name}_{next(serial)}>{expand(terms[kind or 'noun'])})"

    def expand(pattern: str) -> str:
        return re.sub(r"~(\w+)", verb, re.sub(r"<(\w+)(?::(\w+))?>", term, pattern))

    def compiled(pattern: str) -> re.Pattern[str]:
        return re.compile(expand(pattern), re.IGNORECASE)

    def rules(section: str) -> Rules:
        return [(kind, compiled(pattern)) for kind, patterns in source[section].items() for pattern in patterns]

    return Grammar(
        rewrites=[Rewrite(compiled(pattern), replacement) for pattern, replacement in plainer["always"]],
        paraphrases=[Rewrite(compiled(pattern), replacement) for pattern, replacement in plainer["if_needed"]],
        joints=source["joints"],
        leads=source["leads"],
        modals=[(mood, compiled(f"{pattern}(?: |$)")) for mood, pattern in source["modals"].items()],
        manners=[compiled(f"{pattern}$") for pattern in source["manners"]],
        actions=rules("actions"),
        statements=rules("statements"),
        subject=compiled("(?:only )?<whos>"),
        system=compiled("<system> "),
        again=compiled(" <again>$"),
        shall=compiled(r"(?<![\w-])<shall> "),
    )
