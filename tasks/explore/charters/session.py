"""One session of a charter, live or recorded: from observations to anomalies, coverage and ideas."""

from collections.abc import Iterable

from ....core.charters import Charter
from ....core.files import write_text
from ....core.findings import Finding
from ....core.ideas import Ideas
from ....core.observations import Anomaly, Session
from ....core.record import Progress
from ....core.workspace import Workspace, new_id
from ....reports.sessions import SUMMARY_FILE, session_markdown
from ....sensors.recordings import Recording
from .anomalies import classify
from .coverage import contradictions, cover
from .deeds import find_deeds
from .ideation import Ideation
from .scope import Background, Scope, route
from .voyage import sail


def run_live(
    workspace: Workspace, charter: Charter, background: Background, progress: Progress, *, headed: bool = False
) -> Session:
    scope, name = Scope(charter, background), new_id()
    voyage = sail(scope, workspace.run_folder(name) / "evidence", progress, headed=headed)
    session = Session(
        id=name,
        charter=charter.name,
        mission=charter.mission,
        source=background.config.target.url,
        live=True,
        complete=voyage.complete,
        gaps=voyage.gaps,
        observations=voyage.observations,
    )
    return _conclude(workspace, session, scope, voyage.findings)


def run_recorded(
    workspace: Workspace, charter: Charter, background: Background, recording: Recording, actor: str = ""
) -> Session:
    """A recording doesn't say who was browsing, so the user may."""
    session = Session(
        id=new_id(),
        charter=charter.name,
        mission=charter.mission,
        source=recording.name,
        live=False,
        gaps=recording.gaps,
        observations=[seen.model_copy(update={"actor": actor}) for seen in recording.observations],
    )
    return _conclude(workspace, session, Scope(charter, background))


def _conclude(workspace: Workspace, session: Session, scope: Scope, findings: Iterable[Finding] = ()) -> Session:
    observations, charter = session.observations, scope.charter
    private = {scope.url_of(screen.address) for screen in scope.background.app.screens if screen.private}
    deeds = find_deeds(observations, scope)
    reasoned = [_lost(finding) for finding in findings if finding.kind == "lost_write"]
    reasoned += [anomaly for criterion in charter.criteria for anomaly in contradictions(criterion, deeds, scope)]
    session.anomalies = classify(observations, slow_after_ms=charter.slow_after_ms, private=private, also=reasoned)
    session.coverage = [cover(criterion, deeds, scope) for criterion in charter.criteria]
    in_area = any(deed.thing in scope.things or scope.holds(deed.url, deed.seen.text) for deed in deeds)
    session.reached = in_area or any(one.shown_by for one in session.coverage)
    if not session.reached:
        session.gaps = [*session.gaps, "Nothing in the charter's area was seen. Name its pages or paths under covers."]
    ideas, store = Ideation(scope).ideas(deeds, session.anomalies, session.coverage, observations), Ideas(workspace)
    session.ideas, session.kept = [idea.id for idea in ideas], store.add(ideas)
    workspace.save(session, session.id)
    write_text(workspace.run_folder(session.id) / SUMMARY_FILE, session_markdown(session, ideas))
    return session


def _lost(finding: Finding) -> Anomaly:
    """No single observation shows this. It took an experiment."""
    key = f"the form at {route(finding.url)}"
    return Anomaly(key=key, category="unexpected-state", severity="medium", url=finding.url, message=finding.message)
