import random
import sys
from textwrap import dedent

import pytest

from surveyor.tasks.impact.python import places_of

OLD = dedent('''\
    LIMIT = 3
    def price(kind, count):
        """Of an order."""
        total = count
        if kind == "gift":
            total = 0
            note = "free"
        elif count > LIMIT:
            total -= 1
        match kind:
            case "bulk":
                total *= 2
            case "odd":
                total += LIMIT
        for _ in range(count):
            if kind == "odd":
                break
            total += 1
        try:
            total //= count
        except ZeroDivisionError:
            total = -1
        return total
    ''')


@pytest.mark.parametrize(
    ("old", "new", "lines"),
    [
        ("total = 0", "total = 5", [6]),
        ("total = 0", "total   =  0  # Nothing.", []),
        ("Of an order", "Of a sale", []),
        ('        note = "free"\n', '        note = "free"\n        total = 9\n', [7]),
        ("        total -= 1\n", "        total -= 1\n    else:\n        total = 7\n", [8]),
        ('case "odd"', 'case "even"', [13]),
        ("total = -1", "total = -2", [22]),
        ("LIMIT = 3", "LIMIT = 4", [1]),
        ("kind, count)", "kind, count=1)", [2]),
        ("total *= 2", "LIMIT = 2", [4, 12]),
        ("total *= 2", "yield total", [4, 12]),
        ("LIMIT = 3\n", "LIMIT = 3\ndef helper():\n    return 1\n", []),
        ("LIMIT = 3\n", "LIMIT = 3\ndef range(n):\n    return []\n", [2]),
        ("LIMIT = 3\n", "LIMIT = 3\n@route\ndef helper():\n    return 1\n", [2]),
    ],
)
def test_the_line_that_a_run_must_reach(old, new, lines):
    assert [place.ways_in[0] for place in places_of(OLD, OLD.replace(old, new))] == lines


def test_what_is_not_python_has_no_places():
    assert places_of(OLD, OLD + "def (") is None


def outcome(source, arguments):
    lines = set()

    def trace(frame, event, _):
        lines.add(frame.f_lineno)
        return trace

    code, names, usual = compile(source, "shop", "exec"), {}, sys.gettrace()
    sys.settrace(trace)
    try:
        exec(code, names)
        return repr(names["price"](*arguments)), lines
    except Exception as error:
        return type(error).__name__, lines
    finally:
        sys.settrace(usual)


def test_a_call_that_reaches_no_place_gives_what_it_gave_before():
    chance, calls = random.Random(1), [(kind, count) for kind in ("gift", "bulk", "odd", "x") for count in (0, 2, 5)]
    before, spared, differing = {call: outcome(OLD, call) for call in calls}, 0, 0
    for _ in range(1500):
        lines = OLD.splitlines()
        for _ in range(chance.randint(1, 2)):
            at, other = chance.randrange(3, len(lines)), chance.choice([*lines, "LIMIT = 1", "return 8"]).strip()
            lead = lines[at][: len(lines[at]) - len(lines[at].lstrip())]
            edits = [[], [lines[at][4:]], [f"    {lines[at]}"], [lead + other], [lines[at], lead + other]]
            lines[at : at + 1] = chance.choice(edits)
        new = "\n".join(lines)
        try:
            compile(new, "shop", "exec")
        except SyntaxError:
            continue
        reached = {place.ways_in[0] for place in places_of(OLD, new)}
        for call, (result, ran) in before.items():
            is_same = outcome(new, call)[0] == result
            assert is_same or reached & ran, (call, new)
            spared, differing = spared + (not reached & ran), differing + (not is_same)
    assert min(spared, differing) > 500
