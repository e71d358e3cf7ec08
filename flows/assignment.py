"""What `assess run` was asked to do, checked before anything starts, and what the other stages know for it."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from ..core.appmap import AppMap
from ..core.assessments.deltas import Grade
from ..core.assessments.events import SURVEYOR
from ..core.assessments.ledger import Ledger
from ..core.assessments.lens import Lens
from ..core.assets import Assets
from ..core.config import CONFIG_FILE, load_config
from ..core.errors import InputError
from ..core.history import History
from ..core.workspace import Workspace
from ..sensors.http import status_of
from ..sensors.support.secrecy import Secrets
from ..tasks.assess import measuring
from ..tasks.assess.book import Book, open_ledger, start_of
from ..tasks.assess.conducting import Conductor
from ..tasks.assess.known import Known, listed, screen_units, screens_of
from ..tasks.assess.reviewer import Reviewer
from ..tasks.assess.rubrics import choose_lens
from ..tasks.explore.assessing import audit_screens
from ..tasks.ingest.assessing import all_files, holds_tests, loaded_by
from ..tasks.propose import Meter
from ..tasks.review import current_review
from ..tasks.trace import trace
from .governing import present_grant
from .mission import LOG, Mission
from .proposing import connect, kept_from_a_model


class Assignment:
    """Making one only reads."""

    def __init__(
        self,
        project: str | Path,
        name: str | None = None,
        *,
        lens: str = "",
        rubric: str | None = None,
        min_passes: int | None = None,
        max_passes: int | None = None,
        screens: bool = False,
        ask_model: bool = False,
        env: str | None = None,
    ) -> None:
        self.workspace = workspace = Workspace(Path(project).resolve())
        self._env, self._audits, self._start = env, screens, None
        self._config = load_config(workspace.project, env) if (workspace.project / CONFIG_FILE).exists() else None
        if lens or rubric or min_passes is not None or max_passes is not None:
            self._start = start_of(choose_lens(lens, Path(rubric) if rubric else None), min_passes, max_passes)
            self._ledger = Ledger.new(workspace, self._start.lens.name if name is None else name)
            chosen = self._start.lens
        else:
            self._ledger = open_ledger(workspace, name)
            (assessment := self._ledger.played()).require(str(assessment.owed))
            chosen = assessment.lens
        self._model = self._config.model if self._config and ask_model else None
        if ask_model and not self._model:
            message = f"No model is configured. Give its name and url under `model` in {CONFIG_FILE}."
            raise InputError("model_missing", message, then="surveyor assess run --help")
        if screens and chosen.lists != "screens":
            raise InputError("bad_usage", "--screens is for a lens that lists screens.", then="surveyor assess list")
        if screens:
            Mission(workspace.project, env=env).require_access()
        self.known = self._known_for(chosen)
        if self._start and chosen.lists and not self.known.units:
            raise InputError("empty_inventory", f"Surveyor finds no {chosen.lists} here.", then="surveyor status")
        self.meter = Meter(self._model, workspace) if self._model else None

    @property
    def name(self) -> str:
        return self._ledger.name

    def begin(self) -> Conductor:
        secrets = present_grant().secrets
        book = Book(self._ledger, secrets.scrub)
        if self._start:
            book.record(self._start, SURVEYOR)
        return Conductor(book, self.known, self._reviewer(book, secrets))

    def _reviewer(self, book: Book, ours: Secrets) -> Reviewer | None:
        if not (self._config and (settings := self._model) and (meter := self.meter)):
            return None
        secrets = kept_from_a_model(self._config)

        def ask(subject: str, instructions: str, question: str) -> str:
            LOG.debug("assess: asking the model (%s)", subject)
            return secrets.scrub(meter.ask(connect(settings, secrets), f"assess {subject}", instructions, question))

        def scrub(text: str) -> str:
            return ours.scrub(secrets.scrub(text))

        return Reviewer(book, self.known, ask, f"the model {settings.name}", scrub, settings.answer_tokens)

    def _known_for(self, lens: Lens) -> Known:
        if lens.lists == "screens":
            return self._screens()
        if lens.lists == "requirements":
            return self._requirements()
        project = self.workspace.project
        files = all_files(project, self._config.ingest.exclude if self._config else ())
        known, names = Known(files={file.name: file.path for file in files}), list[str]()
        if lens.lists == "modules":
            code = [file for file in files if file.kind == "code"]
            names = [file.name for file in code]
            known.measures["dependencies"] = lambda: measuring.dependencies(loaded_by(code))
        elif lens.lists == "documents":
            names = [file.name for file in files if file.kind == "document"]
            known.measures["links"] = partial(measuring.links, project, names)
        elif lens.lists == "tests":
            assets = (self.workspace.load(Assets) or Assets()).assets
            names = sorted({*(file.name for file in files if holds_tests(file)), *map(measuring.file_of, assets)})
            known.measures["honesty"] = partial(measuring.honesty, project, assets)
            known.measures["isolation"] = lambda: measuring.isolation(History.read(self.workspace), assets)
        known.units = [listed(name, path=name) for name in names]
        return known

    def _screens(self) -> Known:
        app = self.workspace.require(AppMap)
        # Of the screen for signing in, no tree is kept: its address may be that of the first page.
        trees = {
            name: self.workspace.tree_of(one.address) for name, one in screens_of(app).items() if one in app.screens
        }
        measures = {"accessibility": partial(self._audit, app)} if self._audits else {}
        return Known(list(screen_units(app)), dict(measures), trees)

    def _audit(self, app: AppMap) -> Iterator[Grade]:
        mission = Mission(self.workspace.project, env=self._env)
        with mission.application(reset=False):
            status_of(mission.config)
            audited, gaps = audit_screens(mission.config, screens_of(app), mission.progress("assess"))
        for gap in gaps:
            LOG.warning("%s", gap)
        return measuring.accessibility(audited)

    def _requirements(self) -> Known:
        review = current_review(self.workspace, self._config or load_config(self.workspace.project))
        units = {one.id: listed(one.id, one.text) for one in review.requirements}
        texts = {units[one.id].id: one.text for one in review.requirements}
        measure = {"completion": lambda: measuring.completion(trace(self.workspace, review).requirements)}
        return Known(list(units.values()), dict(measure), texts)
