"""What each stage's record looks like in the Prefect UI and in a line of progress."""

from collections import Counter
from collections.abc import Sequence

from ..core.appmap import AppMap
from ..core.assets import Assets
from ..core.findings import Hunt, Replay
from ..core.knowledge import Knowledge
from ..core.lessons import Lessons
from ..core.record import Stored
from ..core.repairs import Healing
from ..core.requirements import Review
from ..core.results import Report, Run, tally
from ..core.scenarios import Scenarios
from ..core.words import counted
from ..reports.text import markdown_table

_MAX_ROWS = 500
Table = tuple[list[str], Sequence[Sequence[object]]]


def summary(record: Stored) -> str:
    return _describe(record)[0]


def markdown(record: Stored) -> str:
    line, (header, rows) = _describe(record)
    more = f"\n{len(rows) - _MAX_ROWS} more are in {record.file}.\n" * (len(rows) > _MAX_ROWS)
    return f"# {record.made_by}\n\n{line}\n\n{markdown_table(header, rows[:_MAX_ROWS]) if rows else ''}{more}"


def _describe(record: Stored) -> tuple[str, Table]:
    match record:
        case Review(requirements=found, skipped=skipped):
            read = sum(bool(one.claims) and not one.leftover for one in found)
            rows = [[r.id, r.text, len(r.claims), " ".join(f.message for f in r.findings if f.stands)] for r in found]
            left = f"; {counted(len(skipped), 'passage')} skipped, which `surveyor review` lists" * bool(skipped)
            return f"{counted(len(found), 'requirement')}, {read} read in full{left}", (
                ["Id", "Text", "Claims", "Findings"],
                rows,
            )
        case Knowledge(facts=facts):
            rows = [["disagreement", one.message, one.sides[-1].source] for one in record.disagreements]
            rows += [[fact.kind, fact.name, fact.source] for fact in facts]
            rows += [["route", route, route.source] for route in (*record.endpoints, *record.routes)]
            counts = Counter[str](fact.kind for fact in facts)
            for name in ("module", "schema", "endpoint", "route", "call", "permission", "test", "disagreement"):
                counts[name] = len(getattr(record, f"{name}s"))
            kinds = ", ".join(counted(n, kind) for kind, n in counts.items() if n)
            return kinds or "no terms, entities or roles", (["Kind", "Name", "Source"], rows)
        case AppMap():
            rows = [["record", e.name, ", ".join(e.makers)] for e in record.entities]
            rows += [["screen", s.address or "(entry)", ", ".join(s.actors)] for s in record.screens]
            rows += [["gap", gap, ""] for gap in record.gaps]
            line = f"{counted(len(record.screens), 'screen')}, {counted(len(record.entities), 'kind')} of record"
            return line, (["Kind", "Name", "Actors"], rows)
        case Hunt(findings=findings):
            rows = [[one.id, one.kind, one.severity, one.url, one.message] for one in findings]
            line = f"{counted(len(findings), 'finding')}, {sum(one.is_serious for one in findings)} serious"
            return line, (["Id", "Kind", "Severity", "Address", "Message"], rows)
        case Replay():
            rows = [[one.step, one.url, " ".join(one.seen)] for one in record.manifest.observations]
            return f"{record.of} {record.result}", (["Step", "Address", "Seen"], rows)
        case Scenarios(scenarios=scenarios):
            rows = [
                [s.requirement, s.gap.reason if s.gap else "; ".join(step.text for step in s.steps)] for s in scenarios
            ]
            planned = counted(sum(not scenario.gap for scenario in scenarios), "scenario")
            line = f"{planned} in {counted(len(record.features), 'feature')}"
            return line, (["Id", "Steps, or why there are none"], rows)
        case Assets(assets=assets):
            rows = [[a.requirement, a.state, ", ".join(p.sabotage for p in a.proofs) or a.reason] for a in assets]
            states = ", ".join(f"{n} {state}" for state, n in Counter(asset.state for asset in assets).items())
            return states or "no tests", (["Id", "Test", "Sabotage, or reason"], rows)
        case Run():
            rows = [[verdict.id, verdict.determination, verdict.reason] for verdict in record.verdicts]
            further = [f"{heading.lower()}: {tally(group)}" for heading, group in record.further.items()]
            return "; ".join([*[record.summary] * bool(record.requirements), *further]), (
                ["Id", "Determination", "Reason"],
                rows,
            )
        case Report():
            rows = [
                ["HTML", record.html],
                ["Markdown", record.markdown],
                ["JUnit", record.junit],
                ["CTRF", record.ctrf],
            ]
            return "HTML, Markdown, JUnit and CTRF", (["Format", "File"], rows)
        case Lessons(inbox=lessons):
            rows = [[lesson.title, ", ".join(lesson.requirements), lesson.proposal] for lesson in lessons]
            return f"{counted(len(lessons), 'lesson')} in the inbox", (["Lesson", "Requirements", "Proposal"], rows)
        case Healing(proposal=proposal):
            rows = [[name, ", ".join(one.tests), one.reason] for name, one in proposal.repairs.items()]
            rows += [[one.obstacle, one.test, one.reason] for one in proposal.unrepaired]
            return record.summary, (["Repair, or obstacle", "Tests", "Reason"], rows)
        case _:
            raise TypeError(f"no artifact for {type(record).__name__}")
