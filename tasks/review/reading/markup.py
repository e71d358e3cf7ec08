"""The markup that trackers leave in a field: HTML from Azure DevOps, wiki text from Jira, and Markdown."""

import re

# A requirement may speak of a tag, as in "shall escape <b>", so one tag inside a sentence is not enough.
_HTML = re.compile(r"^\s*<(?:p|div|ul|ol|span|b|strong|h\d|table)\b[^<>]*>|<br ?/?>|</(?:p|div|li)>", re.IGNORECASE)
_MARKDOWN = [
    (re.compile(r"\*\*(\S[^*\n]{0,300})\*\*"), r"\1"),
    (re.compile(r"^ *[#*]{1,6} +(?:\[[ x]\] )?", re.M), "- "),
]
_WIKI = [
    (re.compile(r"^h[1-6]\. +|^-{4,}$|\{(?:quote|noformat|code|panel|color)(?::[^{}]*)?\}", re.MULTILINE), ""),
    (re.compile(r"![^!\s][^!\n]{0,200}\.(?:png|jpe?g|gif|svg)(?:\|[^!\n]{0,200})?!", re.IGNORECASE), ""),
    (re.compile(r"\[([^|\[\]\n]+)\|[^\[\]\n]+\]"), r"\1"),
    (re.compile(r"\{\{([^{}\n]+)\}\}"), r"\1"),
    (re.compile(r"(?<![\w*])\*([^*\s](?:[^*\n]{0,300}[^*\s])?)\*(?![\w*])"), r"\1"),
    (re.compile(r"(?<!\w)_([^_\s](?:[^_\n]{0,300}[^_\s])?)_(?!\w)"), r"\1"),
]


def plain(text: str, *, wiki: bool) -> str:
    if _HTML.search(text):
        from ....core.formats.html import plain_lines

        return plain_lines(text)
    for pattern, replacement in _MARKDOWN + _WIKI * wiki:
        text = pattern.sub(replacement, text)
    return text.strip()
