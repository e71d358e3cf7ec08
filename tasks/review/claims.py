"""From a requirement's text to claims. Every word ends up in a claim, in the motive, or is left over.

A text is cut at joints ("and", "so that", a comma), and after a subject that tells of an act ("Deleting a bill | asks
for confirmation"). Of all the ways to cut it, the one that leaves the fewest words unread wins, then the one that
guesses least, then the one with the fewest clauses.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice

from ...core.requirements import Claim
from .english import english, is_verbal
from .grammar import grammar
from .language import other_language
from .moods import Context, Piece, read_clause, read_subject, starts_with_a_lead
from .motives import without_motive
from .order import in_order, is_loose
from .quoting import glued, unglued

MAX_WORDS = 80
MAX_CHARACTERS = 5000
"""Of one text. Some checks take longer than in proportion to a sentence, and what is so long is flagged anyway."""
_MAX_COMMAS = 40
_MAX_WORDINGS = 12
_TOKEN = re.compile(r'"[^"]*"(?:\'s)?|[,;]|[.:](?= |$)|[^\s,;]+?(?=[,;]|[.:]?(?: |$))')
_Cost = tuple[int, ...]
"""Words unread, doubts and clauses."""
_Cut = tuple[_Cost, tuple[Piece, ...]]
_BEGINS_A_SUBJECT = ("a", "an", "the", "it", "its", "they", "i", "that", "only", "no")


def is_too_long(text: str) -> bool:
    """To be read. A clause may end at any comma, so those count too."""
    if len(text) > MAX_CHARACTERS or len(text.split()) > MAX_WORDS:
        return True
    return sum(token in (",", ";") for token in _TOKEN.findall(text)) > _MAX_COMMAS


def read_claims(text: str) -> tuple[list[Claim], list[str]]:
    """The claims in the order in which they happen, and the words left over."""
    if is_too_long(text) or other_language(text):
        return [], [text]
    need = without_motive(text)[0].rstrip(".!")
    attempts: list[tuple[_Cost, list[Claim], list[str]]] = []
    for wording in islice(_wordings(need), _MAX_WORDINGS):
        attempts.append(_read(wording, whole=bool(attempts)))
        if attempts[-1][0][:2] == (0, 0):
            break
    # What is left over is told in the author's words, and never in a paraphrase's.
    _, claims, leftover = min(attempts, key=lambda attempt: (bool(attempt[0][0]), not attempt[0][0] and attempt[0][1]))
    for claim in claims:
        claim.words, claim.actor = unglued(claim.words), unglued(claim.actor)
        claim.slots = {name: unglued(words) for name, words in claim.slots.items()}
    return claims, [*map(unglued, leftover)]


def _wordings(text: str) -> Iterator[str]:
    """The sentence, and then its paraphrases, those with the fewest changes first."""
    for pattern, replacement in grammar().rewrites:
        text = pattern.replaced(text, replacement)
    text = glued(" ".join(text.split()))
    found = [text]
    for wording in found:
        yield wording
        others = (pattern.replaced(wording, replacement) for pattern, replacement in grammar().paraphrases)
        found += [new for new in dict.fromkeys(others) if new not in found]


def _read(text: str, *, whole: bool) -> tuple[_Cost, list[Claim], list[str]]:
    (unread, doubt, size), pieces = _cut(_TOKEN.findall(text), whole) or ((1, 0, 0), ())
    leftover: list[str] = []
    for before, piece in zip([None, *pieces], pieces, strict=False):
        if piece.reading is None:
            joined = before is not None and before.reading is None
            leftover.append(_join([leftover.pop(), piece.joint, piece.words]) if joined else piece.words)
    claims = in_order([piece for piece in pieces if piece.reading])
    return (unread, doubt + is_loose(claims), size), claims, leftover


def _join(tokens: list[str]) -> str:
    return re.sub(r" ([,;.:])(?= |$)", r"\1", " ".join(filter(None, tokens)))


def _joints(tokens: list[str]) -> dict[int, list[tuple[int, str]]]:
    """For each place where a clause can end, the joint there and where the next one starts."""
    lowered = [token.lower() for token in tokens]
    found = {len(tokens): [(len(tokens), "")]}
    for joint in english("joints"):
        words = joint.split()
        for index in range(1, len(tokens) - len(words)):
            if lowered[index] == words[0] and lowered[index : index + len(words)] == words:
                found.setdefault(index, []).append((index + len(words), joint))
    return dict(sorted(found.items()))


def _cut(tokens: list[str], whole: bool) -> _Cut | None:
    joints = _joints(tokens)
    verbs = [index for index, token in enumerate(tokens) if is_verbal(token.lower())]

    @cache
    def best(start: int, joint: str, context: Context, whole: bool) -> _Cut | None:
        """With `whole`, only cuts that leave nothing unread count, and there are far fewer of those to try."""
        if start == len(tokens):
            return (0, 0, 0), ()
        found: _Cut | None = None
        for piece, end, after, following in firsts(start, joint, context):
            own = (0 if piece.reading else end - start + 1, piece.doubt, 1)
            for next_start, next_joint in following if piece.reading or not whole else ():
                if rest := best(next_start, next_joint, after, whole or after.wants_verb):
                    cost = tuple(map(sum, zip(own, rest[0], strict=True)))
                    found = found if found and found[0] <= cost else (cost, (piece, *rest[1]))
            if found and found[0] <= (0, 0, 2):  # The only cut into one clause was tried first.
                break
        return found

    def firsts(start: int, joint: str, context: Context) -> Iterator[tuple[Piece, int, Context, list[tuple[int, str]]]]:
        """Each piece that can begin here, with its end and the joints after it. The longest comes first."""
        for end in (end for end in reversed(joints) if end > start):
            piece, after = read_clause(_join(tokens[start:end]), joint, context)
            yield piece, end, after, joints[end]
        if starts_with_a_lead(_join(tokens[start : start + 4])):  # "When a clerk adds a bill it appears…"
            for end in range(start + 2, len(tokens)):
                if tokens[end].lower() in _BEGINS_A_SUBJECT and tokens[end - 1] != "," and end not in joints:
                    piece, after = read_clause(_join(tokens[start:end]), joint, context)
                    yield piece, end, after, [(end, ",")] * bool(piece.reading)
        for end in (end for end in verbs if end > start):
            for piece, after in read_subject(_join(tokens[start:end]), joint, context):
                yield piece, end, after, [(end, "")]

    return best(0, "", Context(), True) or best(0, "", Context(), whole)
