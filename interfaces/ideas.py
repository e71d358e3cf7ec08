"""The replies that list test ideas."""

from collections.abc import Collection

from ..core.config import load_config
from ..core.errors import InputError
from ..core.ideas import IDEA_TYPES, Idea, Ideas
from ..core.words import counted
from ..core.workspace import Workspace
from ..tasks.review import current_review
from ..tasks.trace import seed_ideas
from .output import Reply


def idea_line(idea: Idea) -> str:
    tied = f" [{', '.join(idea.requirements)}]" * bool(idea.requirements)
    return f"{idea.id:<21}  {idea.title}{tied}" + f" ({idea.status})" * (idea.status != "proposed")


def listing(store: Ideas, ideas: list[Idea], then: str) -> Reply:
    fields = {"ideas": [idea.model_dump() | {"path": store.path(idea.id)} for idea in ideas]}
    return Reply(then, fields, [*map(idea_line, ideas), counted(len(ideas), "test idea")])


def seed(workspace: Workspace, only: Collection[str]) -> Reply:
    config, store = load_config(workspace.project), Ideas(workspace)
    requirements = current_review(workspace, config).requirements
    place = {requirement.id: number for number, requirement in enumerate(requirements)}
    if unknown := [name for name in only if name not in place]:
        message = f"No requirement has the id {unknown[0]}. The ids start with {', '.join(list(place)[:5])}."
        raise InputError("unknown_requirement", message, then="surveyor review", ids=unknown)
    seeded = seed_ideas((one for one in requirements if not only or one.id in only), config.roles)
    with workspace.exclusive():
        done = store.reseed(seeded, only)
    ideas = [idea for idea in done.ideas if not only or set(only) & set(idea.requirements)]

    def order(idea: Idea) -> tuple[int, int]:
        first = min((place[name] for name in idea.requirements if name in place), default=len(place))
        return first, IDEA_TYPES.index(idea.type)

    reply = listing(store, sorted(ideas, key=order), "surveyor trace")
    reply.fields |= {"added": done.added, "removed": done.removed, "kept": done.kept}
    reply.lines[-1] += f": {len(done.added)} added, {len(done.removed)} removed, {len(done.kept)} edited and left alone"
    return reply
