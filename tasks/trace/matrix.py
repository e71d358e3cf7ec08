"""The rows of all requirements, and what is left over when they have taken their links."""

from collections.abc import Collection, Iterator

from ...core.assets import Assets
from ...core.knowledge import Knowledge
from ...core.matrix import LINK_KINDS, Link, Matrix, Orphan, Row
from ...core.record import digest
from ...core.requirements import Review
from ...core.workspace import Workspace
from ..engine.steps import feature_paths
from ..engine.suite import SUITE
from .chain import Chain, asset_link, declared_link, idea_link, result_link, scenario_link
from .records import NOBODY, Dossier, dossiers
from .surroundings import Surroundings, disagreements


def trace(workspace: Workspace, review: Review, roles: Collection[str] = ()) -> Matrix:
    """`review` holds the requirements as they stand now."""
    ids = {requirement.id for requirement in review.requirements}
    held = dossiers(workspace, ids)
    generated = {asset.test.partition("::")[0] for asset in (workspace.load(Assets) or Assets()).assets}
    around = Surroundings(workspace.load(Knowledge) or Knowledge(), {*generated, *feature_paths(workspace)})
    order, rows, read = list(LINK_KINDS), [], {}
    for requirement in review.requirements:
        row = Chain(requirement, held[requirement.id], workspace, roles, read).row()
        row.links = sorted([*row.links, *around.links(requirement)], key=lambda link: order.index(link.kind))
        row.gaps += disagreements(row.links)
        rows.append(row)

    loose = [(name, link) for name in held if name not in ids for link in _links(held[name], workspace)]
    loose += _untied(rows, around, ids)
    known = generated | {link.path for _, link in around.everything()}
    loose += [(NOBODY, Link(kind="test", name=path, path=path)) for path in _test_files(workspace) if path not in known]
    by_wording = {digest(requirement.text): requirement.id for requirement in review.requirements}
    orphans = [_orphan(name, link, by_wording.get(_wording(held.get(name)), "")) for name, link in loose]
    return Matrix(requirements=rows, orphans=sorted(orphans, key=lambda one: (not one.requirement, one.requirement)))


def _links(dossier: Dossier, workspace: Workspace) -> Iterator[Link]:
    yield from (idea_link(idea, workspace) for idea in dossier.ideas if idea.status != "rejected")
    yield from (scenario_link(scenario, planned=True) for scenario in dossier.generated)
    yield from (scenario_link(scenario, planned=False) for scenario in dossier.written.scenarios)
    yield from [asset_link(dossier.asset)] if dossier.asset else []
    yield from [result_link(*dossier.last, workspace)] if dossier.last else []
    yield from map(declared_link, dossier.declared)


def _untied(rows: list[Row], around: Surroundings, ids: Collection[str]) -> Iterator[tuple[str, Link]]:
    tied = {(link.name, link.place) for row in rows for link in row.links}
    for name, link in around.everything():
        if name not in ids and (name or (link.name, link.place) not in tied):
            yield name, link


def _test_files(workspace: Workspace) -> list[str]:
    return sorted(f"{SUITE}/{file.name}" for file in (workspace.project / SUITE).glob("test_*.py"))


def _wording(dossier: Dossier | None) -> str:
    return digest(dossier.planned.text) if dossier and dossier.planned else ""


def _orphan(name: str, link: Link, renamed: str) -> Orphan:
    """It has no state: a test that verifies nothing must not look as if it did."""
    reason = f"No requirement has the id {name}." if name else "It is tied to no requirement."
    reason += f" That sentence now has the id {renamed}." * bool(renamed)
    return Orphan(**link.model_dump(exclude={"state"}), requirement=name, reason=reason)
