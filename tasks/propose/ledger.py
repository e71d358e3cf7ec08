"""The proposals on record, kept in step with their files. A file that a person has touched is theirs."""

import re
from collections.abc import Collection
from pathlib import Path

from ...core.errors import RefusedError
from ...core.files import read_text, write_text
from ...core.proposals import PROPOSED, Proposal, Proposals, State
from ...core.record import digest
from ...core.scenarios import Scenario, Scenarios
from ...core.words import identifier, unique
from ...core.workspace import Workspace

_STILL_PROPOSED = re.compile(r"^[ \t]*(@\S+[ \t]+)*@proposed\b", re.MULTILINE | re.IGNORECASE)


class Ledger:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.known = {one.requirement: one for one in (workspace.load(Proposals) or Proposals()).proposals}

    def settle(self, scenarios: Scenarios, *, anew: Collection[str] = ()) -> bool:
        """Take note of what people did, and withdraw untouched proposals that no longer serve. True if any was."""
        scenario_of = {scenario.requirement: scenario for scenario in scenarios.scenarios}
        withdrawn = False
        for name, proposal in list(self.known.items()):
            scenario, file = scenario_of.get(name), self._file(proposal)
            outdated = scenario is None or digest(scenario.text) != proposal.wording or name in anew
            if file and digest(text := read_text(file)) != proposal.content:
                approved = not _STILL_PROPOSED.search(text)
                proposal.state = "approved" if approved else "proposed"
                proposal.reason = f"A person has {'approved' if approved else 'edited'} {proposal.file}."
                continue
            if file and (outdated or not _is_in_use(scenario)):
                file.unlink()
                withdrawn = True
                _close(proposal, "rejected", "The model's proposal no longer fits, and was withdrawn.")
            elif proposal.file and not file:
                _close(proposal, "dismissed", "A person has deleted the model's proposal.")
            if outdated or (scenario and not scenario.gap and not file):
                del self.known[name]
        self._save()
        return withdrawn

    def replaceable_path(self, requirement: str) -> str:
        """That of the requirement's earlier proposal, if it has one, and nobody has touched it."""
        earlier = self.known.get(requirement)
        if not earlier or not (file := self._file(earlier)):
            return self.free_path(requirement)
        if digest(read_text(file)) != earlier.content:
            message = f"A person has edited or approved {earlier.file}, so it stays. Delete it to propose anew."
            raise RefusedError("file_in_use", message, then=f"edit {earlier.file}", path=earlier.file)
        return earlier.file

    def free_path(self, requirement: str) -> str:
        taken = {file.stem for file in (self._workspace.project / PROPOSED).glob("*")}
        return f"{PROPOSED}{unique(identifier(requirement, 'r'), taken)}.feature"

    def add(self, proposal: Proposal, text: str = "") -> None:
        if proposal.file:
            write_text(self._workspace.project / proposal.file, text)
            proposal.content = digest(read_text(self._workspace.project / proposal.file))
        self.known[proposal.requirement] = proposal
        self._save()

    def with_reasons(self, scenarios: Scenarios) -> Scenarios:
        """Where the model was of no help, the gap says so, and with it the verdict."""
        told = scenarios.model_copy(deep=True)
        for scenario in told.scenarios:
            if scenario.gap and (proposal := self.known.get(scenario.requirement)) and not proposal.file:
                scenario.gap.reason += f" {proposal.reason}"
        return told

    def _file(self, proposal: Proposal) -> Path | None:
        # The record is a committed file, so a path in it is not trusted to stay among the proposals.
        file = (self._workspace.project / proposal.file).resolve()
        return file if file.is_relative_to((self._workspace.project / PROPOSED).resolve()) and file.is_file() else None

    def _save(self) -> None:
        self._workspace.save(Proposals(proposals=[self.known[name] for name in sorted(self.known)]))


def _is_in_use(scenario: Scenario | None) -> bool:
    return bool(scenario and scenario.written and scenario.written.proposed and not scenario.gap)


def _close(proposal: Proposal, state: State, reason: str) -> None:
    proposal.state, proposal.reason, proposal.file, proposal.content = state, reason, "", ""
