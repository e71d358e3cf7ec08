"""Noticing that a requirement is not in English."""

import re

from ...core.words import data_file
from .english import function_words, is_verbal


def other_language(text: str) -> str:
    """The language's name, or "another language"; nothing for English. Quoted labels may be in any language."""
    words = re.findall(r"[^\W\d_]+", re.sub(r'"[^"]*"|“[^”]*”', "", text).lower())
    familiar = sum(word in function_words() or is_verbal(word) for word in words)
    counts = {
        language: sum(word in common and word not in function_words() for word in words)
        for language, common in data_file(__file__, "languages.yaml").items()
    }
    language = max(counts, key=counts.__getitem__)
    if counts[language] >= 2 and counts[language] > familiar:
        return language
    foreign = sum(len(word) for word in words if not word.isascii())
    return "another language" if foreign * 2 > sum(map(len, words)) and familiar < 2 else ""
