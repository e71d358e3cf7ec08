"""`surveyor receipts`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict

from ..core.config import Config, load_config
from ..core.errors import InputError, SurveyorError
from ..core.versions import require_known_file
from ..core.workspace import Workspace
from ..sensors.support.receipts import VERSION, Receipt, Receipts
from ..sensors.support.secrecy import Secrets
from ..sensors.support.settings import Settings
from .output import Reply

_LATEST = 50
"""How many of those that are not in doubt a listing has."""
_MAX_REASON = 1000


def listing(workspace: Workspace) -> Reply:
    with _opened(workspace) as (config, receipts):
        return _reply(config, receipts.all())


def tally(workspace: Workspace) -> tuple[str, int]:
    """A line that counts the receipts, and how many are in doubt."""
    with _opened(workspace) as (_, receipts):
        counts = _counts(receipts.all())
    return _summary(counts), counts["in_doubt"]


def check(workspace: Workspace) -> Reply:
    from ..sensors.deployment import application, require_saved_sessions, require_settings
    from ..sensors.http import status_of
    from ..tasks.explore.doubts import check_receipts

    with _opened(workspace) as (config, receipts):
        doubts = receipts.in_doubt()
    settled: list[Receipt] = []
    if any(one.is_checkable_at(_settings(config).site) for one in doubts):
        require_settings(config)
        require_saved_sessions(config)
        with workspace.exclusive(), application(config, reset=False):  # A reset would wipe what is looked for.
            status_of(config)
            settled = check_receipts(config, lambda _: None)
    reply = _reply(config, receipts.all(), looked=True)
    reply.fields["settled"] = [one.id for one in settled]
    reply.lines[:0] = [f"done {one.id}: “{one.act}” was applied, since {one.detail}." for one in settled]
    reply.status = int(bool(reply.fields["in_doubt"]))
    return reply


def supersede(workspace: Workspace, name: str, reason: str) -> Reply:
    if not reason.strip() or len(reason) > _MAX_REASON:
        message = f"--reason must say what you found, in at most {_MAX_REASON} characters."
        raise InputError("bad_usage", message, then="surveyor receipts --help")
    with _opened(workspace) as (config, receipts):
        try:
            decision = receipts.supersede(name, Secrets(_settings(config).passwords).scrub(reason.strip()))
        except LookupError:
            message = f"No receipt named {name} is in doubt."
            raise InputError("unknown_receipt", message, then="surveyor receipts", receipt=name) from None
        reply = _reply(config, receipts.all())
    reply.fields |= {"superseded": name, "by": decision.id}
    reply.lines.insert(0, f"done {decision.id} supersedes {name}, so “{decision.act}” may be done again.")
    return reply


def _settings(config: Config) -> Settings:
    return Settings.of(config.model_dump())


@contextmanager
def _opened(workspace: Workspace) -> Iterator[tuple[Config, Receipts]]:
    config = load_config(workspace.project)
    receipts = Receipts(_settings(config))
    try:
        for file in receipts.folder.glob("*.json"):  # A test takes such a one for a write in doubt, and leads here.
            require_known_file(file, workspace.project, VERSION)
        yield config, receipts
    except OSError as error:
        message = f"The receipts in {receipts.folder} cannot be used: {error.strerror}."
        raise SurveyorError("receipts_unusable", message, path=str(receipts.folder)) from None


def _counts(receipts: Sequence[Receipt]) -> Counter[str]:
    """An unknown outcome that raises no doubt is that of a beacon, or of a request that its page gave up."""
    return Counter(
        "in_doubt" if one.in_doubt else "superseded" if one.superseded else one.state
        for one in receipts
        if not one.supersedes
    )


def _summary(counts: Counter[str]) -> str:
    words = {"attempting": "under way", "unknown": "not awaited", "superseded": "superseded"}
    others = [f"{counts[state]} {words.get(state, state)}" for state in ("applied", "failed", *words) if counts[state]]
    return ", ".join([f"{counts['in_doubt'] or 'none'} in doubt", *others])


def _reply(config: Config, receipts: list[Receipt], *, looked: bool = False) -> Reply:
    doubts, counts = [one for one in receipts if one.in_doubt], _counts(receipts)
    lines = [f"indeterminate {one.id}: “{one.act}”{_where(one)}: {one.detail}." for one in doubts]
    following = "surveyor verify"
    if doubts:
        site = _settings(config).site
        can_check = not looked and any(one.is_checkable_at(site) and not one.checked for one in doubts)
        following = "surveyor receipts --check" if can_check else doubts[0].command
    if doubts and looked:
        lines.append("No page showed their effect, and that settles nothing. Look in the application yourself.")
    fields = {
        "counts": dict(counts),
        "in_doubt": [asdict(one) | {"command": one.command} for one in doubts],
        "receipts": [asdict(one) for one in receipts if not one.in_doubt][-_LATEST:],
    }
    return Reply(following, fields, [*lines, f"Receipts: {_summary(counts)}."])


def _where(receipt: Receipt) -> str:
    sample = f" with the sample {receipt.markers[0]}" if receipt.markers else ""
    return sample + (f" from {receipt.page}" if receipt.page else "")
