"""Reviews the suite, plans its automation, and explains one requirement. It reads, and runs nothing."""

from collections.abc import Sequence
from pathlib import Path

from ...core.vetting import AutomationReview, FeatureReview, Plan, PlanConfig
from . import automation, bdd
from .explanation import explain
from .features import read_features
from .plan import make_plan
from .sources import Known, files_in

__all__ = ["Known", "explain", "plan_automation", "review_automation", "review_features"]

_SUITE = "e2e"


def review_features(project: Path, known: Known, paths: Sequence[Path] = ()) -> FeatureReview:
    files = files_in(paths or [project / _SUITE / "features"], ".feature")
    return bdd.review_features(read_features(files, project), known)


def plan_automation(project: Path, known: Known, config: PlanConfig, paths: Sequence[Path] = ()) -> Plan:
    files = files_in(paths or [project / _SUITE / "features"], ".feature")
    return make_plan(read_features(files, project), known, config)


def review_automation(project: Path, known: Known, paths: Sequence[Path] = ()) -> AutomationReview:
    """Surveyor's own support package is left out. A file that is named alone may call the code around it."""
    paths = paths or [project / _SUITE]
    found = files_in(paths, ".py")
    around = files_in(list(dict.fromkeys(path.parent for path in paths if path.is_file())), ".py", strict=False)
    files = [file for file in found if not (file.parent.name == "support" and file.with_name("probe.js").exists())]
    return automation.review_automation(files, [*found, *around], project, known)
