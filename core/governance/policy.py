"""`surveyor.policy.yaml`: the roles, who has them, and what each may do. What it does not grant is refused."""

import os
import pwd
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal, Self, get_args

from pydantic import BeforeValidator, Field, model_validator

from ..editable import from_yaml
from ..errors import InputError, RefusedError
from ..record import Record
from ..values import MayBeEmpty, Texts, Variable, as_list

POLICY_FILE = "surveyor.policy.yaml"
API_TOKEN_VARIABLE = "SURVEYOR_API_TOKEN"

Level = Literal["read-only", "safe-write", "code-write", "execute-tests", "external-network", "destructive", "admin"]
LEVELS: tuple[Level, ...] = get_args(Level)
Levels = Annotated[list[Level], BeforeValidator(as_list)]

MODES: tuple[Level, ...] = ("safe-write", "execute-tests", "code-write", "external-network")
"""The continuous loop's mode N approves the first N of these. No mode approves `destructive` or `admin`."""

Channel = Literal["command", "console", "flow", "deployment", "http", "mcp", "prefect-ui", "continuous"]


class Caller(Record):
    """As the front end has established it. There is no field for a role: only the policy gives one."""

    channel: Channel
    name: str

    @classmethod
    def at_this_machine(cls, channel: Channel) -> "Caller":
        """By the account that runs the process, and not by $USER, which anybody can set."""
        try:
            return cls(channel=channel, name=pwd.getpwuid(os.getuid()).pw_name)
        except KeyError:
            return cls(channel=channel, name=str(os.getuid()))

    @property
    def is_in_person(self) -> bool:
        """At the command line, or in the console that they started from it."""
        return self.channel in ("command", "console")

    @property
    def is_remote(self) -> bool:
        return self.channel in ("http", "mcp")

    def __str__(self) -> str:
        return f"{self.name} ({self.channel})"


class Role(Record):
    """Levels are not a ladder: each is granted by name. Every role may read."""

    may: Levels = []
    asks: Levels = []
    """What it may do once somebody else has approved."""
    approves: Levels = []

    @model_validator(mode="after")
    def _says_one_thing(self) -> Self:
        if both := [level for level in self.may if level in self.asks]:
            raise ValueError(f"has {both[0]} under both may and asks")
        return self


class Token(Record):
    role: str
    env: Variable


class Policy(Record):
    version: int = 1
    roles: Annotated[dict[str, Annotated[Role, MayBeEmpty]], MayBeEmpty] = {}
    users: Annotated[dict[str, str], MayBeEmpty] = {}
    """By the name of an account on the machine. `*` stands for every other."""
    tokens: Annotated[dict[str, Token], MayBeEmpty] = {}
    agent: str = ""
    deployments: str = ""
    prefect_ui: str = ""
    """The role of whoever can resume a flow run. Prefect does not say who that was."""
    approval_minutes: float = Field(default=60, gt=0, le=7 * 24 * 60)
    action_minutes: float = Field(default=120, gt=0, le=24 * 60)
    may_change: Texts = []
    """Further files that tests may write, as patterns of a .gitignore."""

    @model_validator(mode="after")
    def _roles_exist(self) -> Self:
        for key, role in self._given():
            if role not in self.roles:
                raise ValueError(f"{key} has the role {role}, which is not under roles")
        if self.agent and self.roles[self.agent].approves:
            raise ValueError(f"agent has the role {self.agent}, which approves, and an agent never does")
        if len({token.env for token in self.tokens.values()}) < len(self.tokens):
            raise ValueError("two tokens are read from one variable")
        return self

    def _given(self) -> Iterator[tuple[str, str]]:
        yield from ((f"users.{name}", role) for name, role in self.users.items())
        yield from ((f"tokens.{name}", token.role) for name, token in self.tokens.items())
        yield from ((key, getattr(self, key)) for key in ("agent", "deployments", "prefect_ui") if getattr(self, key))

    def role_of(self, caller: Caller) -> str:
        match caller.channel:
            case "command" | "console" | "flow" | "continuous":
                return self.users.get(caller.name, self.users.get("*", ""))
            case "http":
                return token.role if (token := self.tokens.get(caller.name)) else ""
            case "mcp":
                return self.agent
            case "deployment":
                return self.deployments
            case "prefect-ui":
                return self.prefect_ui

    def rights_of(self, caller: Caller) -> Role:
        if not (role := self.role_of(caller)):
            message = f"{POLICY_FILE} gives {caller} no role."
            raise RefusedError("not_permitted", message, then="surveyor policy")
        return self.roles[role]

    def is_own_approval(self, caller: Caller) -> bool:
        return False

    def tests_may_change(self, caller: Caller) -> list[str]:
        return self.may_change


class NoPolicy(Policy):
    """Without a file, whoever is at the machine may do all, and approves what comes from an agent or over HTTP."""

    @classmethod
    def make(cls) -> "NoPolicy":
        roles = {"owner": Role(may=list(LEVELS), approves=list(LEVELS)), "guest": Role(asks=list(LEVELS[1:-1]))}
        tokens = {"the API's caller": Token(role="guest", env=API_TOKEN_VARIABLE)}
        return cls(roles=roles, users={"*": "owner"}, tokens=tokens, agent="guest", deployments="owner")

    def is_own_approval(self, caller: Caller) -> bool:
        return not (caller.is_remote or caller.channel == "continuous")

    def tests_may_change(self, caller: Caller) -> list[str]:
        """The reports that pytest's plugins leave."""
        return [f"/e2e/**/*.{suffix}" for suffix in ("xml", "html", "log")] * (not caller.is_remote)


def load_policy(project: Path) -> Policy:
    """A file that is there and cannot be used is an error. It never counts as no file."""
    if os.path.lexists(path := project / POLICY_FILE):
        return from_yaml(Policy, path, project)
    if near := next(project.glob("surveyor?[Pp]olicy.y*ml*"), None):
        message = f"{near.name} is not read. Name it {POLICY_FILE}, or move it out of the project."
        raise InputError("policy_invalid", message, then="surveyor policy", path=near.name)
    return NoPolicy.make()
