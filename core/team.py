"""The key `team` of `surveyor.yaml`: schedules, workers, the store, the forge and the continuous loop."""

import re
from datetime import UTC, datetime
from typing import Annotated, Literal, Self
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from cronsim import CronSim, CronSimError
from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from .record import Record
from .target import check_url
from .values import MayBeEmpty, Variable, as_list

MAX_SHARES = 64
GITHUB_API = "https://api.github.com"

Stages = Literal["verify", "run"]
Over = Literal["here", "pool", "dask", "ray"]
Watched = Literal["requirements", "git", "application"]
ForgeKind = Literal["github", "gitea"]


def _shaped(pattern: str, complaint: str) -> AfterValidator:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(complaint)
        return text

    return AfterValidator(check)


def _check_service(url: str) -> str:
    if (parts := urlsplit(url)).username or parts.password or parts.query:
        raise ValueError("must not hold a password, a key or a query")
    return check_url(url).rstrip("/")


def _check_place(place: str) -> str:
    if "://" in place and not re.fullmatch(r"s3://[a-z0-9][a-z0-9.-]{1,62}(/[\w./-]*)?", place, re.ASCII):
        raise ValueError("must be s3://BUCKET, s3://BUCKET/PREFIX or a folder")
    return place


def _check_schedule(schedule: str | int) -> str | int:
    if isinstance(schedule, str) and not schedule.strip().isdecimal():
        try:
            CronSim(schedule, datetime.now(UTC))
        except CronSimError:
            raise ValueError('must be a number of seconds, or a line of cron such as "0 3 * * *"') from None
        return schedule
    if int(schedule) < 5:
        raise ValueError("must be 5 seconds or more")
    return int(schedule)


def _check_zone(name: str) -> str:
    try:
        return ZoneInfo(name).key
    except (LookupError, ValueError, OSError):
        raise ValueError("must be a time zone such as Europe/Paris") from None


Name = Annotated[str, _shaped(r"[a-z0-9][a-z0-9-]{0,59}", "must be lower-case letters, digits and hyphens")]
Slug = Annotated[str, _shaped(r"[a-z0-9-]+/[a-z0-9-]+", "must name a block as TYPE/NAME, such as slack-webhook/qa")]
Service = Annotated[str, AfterValidator(_check_service)]
Place = Annotated[str, Field(min_length=1), AfterValidator(_check_place)]
Repository = Annotated[str, _shaped(r"(?!\.+/)[\w.-]+/(?!\.+$)[\w.-]+", "must be OWNER/NAME")]
LinkHours = Annotated[float, Field(gt=0, le=7 * 24)]  # S3 signs for no longer.


class _BlockOrKeys(Record):
    block: Name | None = None
    """A block that is saved in Prefect, in place of the other keys."""

    @model_validator(mode="after")
    def _says_one_thing(self) -> Self:
        if self.block and (others := self.model_dump(exclude_defaults=True, exclude={"block"})):
            raise ValueError(f"takes block or {next(iter(others))}, and not both")
        return self


class StoreConfig(_BlockOrKeys):
    url: Place | None = None
    endpoint: Service | None = None
    region: str | None = None
    link_hours: LinkHours = 24

    @model_validator(mode="after")
    def _is_somewhere(self) -> Self:
        if not (self.url or self.block):
            raise ValueError("needs url or block")
        return self


class ForgeConfig(_BlockOrKeys):
    """In GitHub Actions, the address and the repository are the job's own unless they are given."""

    kind: ForgeKind = "github"
    url: Service | None = None
    repository: Repository | None = None
    token_env: Variable = "GITHUB_TOKEN"


class WatchConfig(Record):
    seconds: int = Field(default=60, ge=5, le=86_400)
    changes: list[Watched] = Field(default=["requirements", "git", "application"], min_length=1)
    address: Annotated[str, _shaped(r"(?!//)[^\s:]*", "must be an address relative to target.url")] = ""
    """One that tells the deployed version, in place of the first page."""


class CoverageConfig(Record):
    """Two lines of shell."""

    start: str = Field(min_length=1)
    """In place of `target.start`: starts the application under a coverage tool."""
    report: str = Field(min_length=1)
    """Once it has been stopped: writes LCOV to the file that $SURVEYOR_LCOV names."""


class ContinuousConfig(Record):
    mode: int = Field(default=0, ge=0, le=4, strict=True)
    label: Annotated[str, _shaped(r"[^\x00-\x1f,]{1,50}", "must be 1 to 50 characters, with no comma")] = "surveyor"
    previews: bool = False
    """Says that the application on another machine is deployed from the change before the loop runs."""
    coverage: CoverageConfig | None = None


class TeamConfig(Record):
    name: Name | None = None
    pool: Name | None = None
    repository: (
        Annotated[str, _shaped(r"(?!https?://[^/]*@)[^\s{}-][^\s{}]*", "must be a git address, with no password")]
        | None
    ) = None
    """For workers that have no checkout: they clone it for each run."""
    schedule: Annotated[int | str, AfterValidator(_check_schedule)] | None = None
    timezone: Annotated[str, AfterValidator(_check_zone)] = "UTC"
    stages: Stages = "verify"
    at_once: int = Field(default=1, ge=1, le=100)
    target: Name | None = None
    """A saved `Target` block."""
    notify: Annotated[list[Slug], BeforeValidator(as_list)] = []
    watch: Annotated[WatchConfig, BeforeValidator(lambda given: {} if given is True else given)] | None = None

    shares: int = Field(default=1, ge=1, le=MAX_SHARES)
    over: Over | None = None
    """By default the pool, for a run that a worker has taken, and otherwise this machine."""
    cluster: str | None = None
    wait_seconds: float = Field(default=600, gt=0, le=86_400)
    """For a worker to take a share."""
    lost_seconds: float = Field(default=60, ge=2, le=3600)
    """Of silence, after which its worker counts as lost."""

    store: StoreConfig | None = None
    forge: Annotated[ForgeConfig, MayBeEmpty] = ForgeConfig()
    continuous: Annotated[ContinuousConfig, MayBeEmpty] = ContinuousConfig()
