"""How `surveyor review` grows: processor time and peak memory for two sizes, and their ratio.

    python scripts/measure_review.py [SMALL LARGE]

The requirements are put together at random from sentence forms and invented nouns, so few are alike and no cache helps.
Some contradict, repeat or refer to others, as real ones do.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

ROLES = ["clerk", "manager", "editor", "auditor", "customer", "guest", "operator", "reviewer"]
VERBS = ["add", "change", "delete", "view", "archive", "approve", "export", "publish"]
FIELDS = ["title", "name", "code", "note", "summary", "address", "label"]
FORMS = [
    "The {role} can {verb} the {thing}.",
    "The {role} must not be able to {verb} the {thing}.",
    "Only the {role} can {verb} the {thing}.",
    "As the {role}, I want to {verb} the {thing}, so that I can plan the {other}.",
    "The {role} can add a {thing} with a {field}, and it appears in the list of {thing}s.",
    "The {field} of a {thing} must not be longer than {number} characters.",
    "When the {role} deletes a {thing}, the system shall ask for confirmation and remove it from the list.",
    "The system shall reject a {thing} that has no {field}.",
    "The {thing} should be sent to the {other} quickly, if possible, as in REQ-{reference}.",
    "While the {other} is offline, the system shall keep each {thing} for {number} days.",
    "Given a {thing} exists, when the {role} searches for its {field}, then the {other} is shown.",
    "The {thing} report shall be easy to read, and shall show the {field}, the {other}, etc.",
]


def requirements(count: int) -> str:
    chance = random.Random(count)
    syllables = [first + second for first in "bdfklmnptv" for second in "aiou"]
    things = ["".join(chance.choices(syllables, k=3)) + "t" for _ in range(count // 5)]
    lines = []
    for number in range(1, count + 1):
        words = {"role": chance.choice(ROLES), "verb": chance.choice(VERBS), "field": chance.choice(FIELDS)}
        words |= {"thing": chance.choice(things), "other": chance.choice(things)}
        figures = {"number": chance.randrange(2, 300), "reference": chance.randrange(1, count + count // 10)}
        lines.append(f"- REQ-{number}: {chance.choice(FORMS).format(**words, **figures)}")
    return "\n".join(lines) + "\n"


def measure(count: int) -> float:
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as output:
        Path(folder, "requirements.md").write_text(requirements(count), encoding="utf-8")
        command = [Path(sys.executable).with_name("surveyor"), "review", "requirements.md", "--json"]
        _, status, usage = os.wait4(subprocess.Popen(command, cwd=folder, stdout=output).pid, 0)
        output.seek(0)
        reply = json.load(output)
    if status or len(reply["requirements"]) != count:
        sys.exit(f"The review did not read {count} requirements: {reply.get('error')}")
    rules = Counter(finding["rule"] for one in reply["requirements"] for finding in one["findings"])
    seconds, megabytes = usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    across = ", ".join(f"{rules[rule]} {rule}" for rule in ("contradiction", "near-duplicate", "unknown-reference"))
    print(
        f"{count:>6} requirements: {seconds:.1f} s, {megabytes:.0f} MB, {rules.total()} findings ({across})", flush=True
    )
    return seconds


if __name__ == "__main__":
    small, large = map(int, sys.argv[1:] or (1_000, 10_000))
    first = measure(small)
    print(f"{large / small:g} times the requirements take {measure(large) / first:.1f} times as long")
