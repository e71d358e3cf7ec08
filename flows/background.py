"""What a charter draws on, gathered from the stages' records. It needs no Prefect."""

from ..core.appmap import AppMap
from ..core.errors import InputError
from ..core.knowledge import Knowledge
from ..tasks.explore.charters import Background
from ..tasks.review import current_review
from .mission import Mission


def background_of(mission: Mission) -> Background:
    """The requirements as they stand now. Exploring needs none, and no map either."""
    workspace, config = mission.workspace, mission.config
    try:
        requirements = current_review(workspace, config).requirements
    except InputError as error:
        if error.code not in ("requirements_missing", "no_requirements"):
            raise
        requirements = []
    return Background(
        config, workspace.load(AppMap) or AppMap(), workspace.load(Knowledge) or Knowledge(), requirements
    )
