"""The reviews and the plan, as `verify` makes them. They read files, take a moment, and decide no verdict."""

from ..core.errors import InputError
from ..core.requirements import Review
from ..tasks import vet as vetting
from .mission import LOG, Mission


def vet(mission: Mission) -> None:
    workspace, project = mission.workspace, mission.workspace.project
    known = vetting.Known.of(workspace, workspace.require(Review), mission.config.actors)
    try:
        reviews = vetting.review_features(project, known), vetting.review_automation(project, known)
        workspace.save(vetting.plan_automation(project, known, mission.config.plan))
    except InputError as error:
        LOG.warning("The suite was not reviewed. %s", error)
        return
    for review in reviews:
        workspace.save(review)
        if review.counts["error"] or review.counts["warning"]:
            LOG.warning("%s. See `surveyor %s`.", review.summary, review.made_by)
