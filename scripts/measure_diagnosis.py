"""Plays the root-cause corpus, and scores its two parts apart. Names on the command line choose cases."""

import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from breakages import CASES, development, held_out, said_by, score  # noqa: F401  Cases register as they are imported.


def main(names: list[str]) -> int:
    cases, causes = [CASES[name] for name in names or CASES], {}
    for case in cases:
        with tempfile.TemporaryDirectory() as folder:
            causes[case.name] = cause = case.play(Path(folder))
        said = said_by(cause)
        notes = [(one.upstream, one.downstream) for one in cause.propagation]
        is_right = said == case.labels and sorted(notes) == sorted(case.notes)
        print(f"{'ok' if is_right else 'DIFFERS':<8}{case.name}: {said} {notes or ''}", flush=True)
        for evidence in (
            () if is_right else (one for its in (*cause.diagnoses, *cause.symptoms) for one in its.evidence)
        ):
            print(f"{'':<10}{evidence.sensor}: {evidence.summary} [{evidence.failure_class}, {evidence.ground}]")
    any_wrong = False
    for title, is_held_out in (("development", False), ("held out", True)):
        part = [case for case in cases if case.is_held_out == is_held_out]
        wrong, due, missed = score(part, [causes[case.name] for case in part])
        given = f"{len(due) - len(missed)} of {len(due)} due diagnoses given"
        print(f"{title}: {len(part)} cases, {given}, {len(wrong)} wrong")
        any_wrong = any_wrong or bool(wrong)
    return int(any_wrong)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
