"""A repository on GitHub or Gitea: comments, pull requests and workflow runs. Nothing here can merge."""

import os
from typing import Any, Self
from urllib.parse import quote

from prefect.blocks.core import Block
from pydantic import Field, SecretStr

from ..core.errors import InputError
from ..core.team import GITHUB_API, ForgeConfig, ForgeKind, Repository, Service
from .rest import Rest
from .saved import saved


class Forge(Block):
    """Where Surveyor keeps a comment on a pull request, and proposes tests.

    Example:
        ```python
        from surveyor.blocks import Forge

        Forge(repository="OWNER/NAME", token="TOKEN").save("shop")
        ```
    """

    _block_type_name = "Surveyor Forge"

    kind: ForgeKind = Field(default="github", description="Whose API it has.")
    url: Service = Field(default=GITHUB_API, description="The API's address. Gitea's ends in /api/v1.")
    repository: Repository = Field(description="OWNER/NAME.")
    token: SecretStr = Field(description="It needs to write pull requests, and contents to propose tests.")

    @classmethod
    def configured(cls, config: ForgeConfig) -> Self:
        if config.block:
            return saved(cls, config.block)
        url = config.url or os.environ.get("GITHUB_API_URL") or GITHUB_API
        if not (repository := config.repository or os.environ.get("GITHUB_REPOSITORY")):
            message = "No repository is named. Set team.forge.repository in surveyor.yaml."
            raise InputError("forge_missing", message, then="edit surveyor.yaml")
        token = os.environ.get(config.token_env, "").strip()
        if not (token and token.isascii() and token.isprintable()):
            message = f"The variable {config.token_env} does not hold the forge's token."
            raise InputError("forge_missing", message, then=f"export {config.token_env}=...")
        kind = "gitea" if url.endswith("/api/v1") else config.kind
        return cls(kind=kind, url=url, repository=repository, token=SecretStr(token))

    def keep_comment(self, number: int, marker: str, text: str) -> str:
        """One comment for each marker. Somebody else's is never taken for it. Gives its address."""
        rest, body = self._rest(), {"body": f"{marker}\n{text}"}
        me = rest.ask("GET", "user", may_give=(401, 403))  # A job's own token is nobody's.
        for comment in rest.pages(self._at("issues", number, "comments")):
            author = comment.get("user") or {}
            is_ours = author.get("login") == (me["login"] if me else "gitea-actions") or (
                not me and author.get("type") == "Bot"
            )
            if is_ours and (comment.get("body") or "").startswith(marker):
                if comment["body"].strip() != body["body"].strip():
                    rest.ask("PATCH", self._at("issues", "comments", comment["id"]), body)
                return comment["html_url"]
        return rest.ask("POST", self._at("issues", number, "comments"), body)["html_url"]

    def clone_url(self) -> str:
        return self._rest().ask("GET", self._at())["clone_url"]

    def tip_of(self, branch: str) -> str:
        """Empty if there is no such branch."""
        found = self._rest().ask("GET", f"{self._at('branches')}/{quote(branch)}", may_give=(404,))
        return found["commit"]["id" if self.kind == "gitea" else "sha"] if found else ""

    def pull_request_from(self, branch: str) -> dict[str, Any] | None:
        """Open or closed. A fork may have a branch of that name too."""
        head = {"head": f"{self.repository.partition('/')[0]}:{branch}"} if self.kind == "github" else {}
        for one in self._rest().pages(self._at("pulls"), state="all", **head):
            home = (one["head"].get("repo") or {}).get("full_name", "")
            if branch in (one["head"]["ref"], one["head"].get("label")) and home.lower() == self.repository.lower():
                return one
        return None

    def open_pull_request(self, branch: str, into: str, title: str, text: str) -> dict[str, Any]:
        return self._rest().ask("POST", self._at("pulls"), {"head": branch, "base": into, "title": title, "body": text})

    def label(self, number: int, name: str) -> None:
        rest = self._rest()
        found = next((one for one in rest.pages(self._at("labels")) if one["name"].lower() == name.lower()), None)
        found = found or rest.ask("POST", self._at("labels"), {"name": name, "color": "1d3a5f"})
        rest.ask(
            "POST", self._at("issues", number, "labels"), {"labels": [found["id" if self.kind == "gitea" else "name"]]}
        )

    def start_workflow(self, file: str) -> None:
        """On the default branch."""
        branch = self._rest().ask("GET", self._at())["default_branch"]
        self._rest().ask("POST", self._at("actions", "workflows", file, "dispatches"), {"ref": branch})

    def last_workflow_run(self, file: str) -> dict[str, Any] | None:
        found = self._rest().ask("GET", self._at("actions", "workflows", file, "runs"), may_give=(404,))
        return next(iter(found["workflow_runs"]), None) if found else None

    def cancel_workflow_run(self, number: int) -> None:
        self._rest().ask("POST", self._at("actions", "runs", number, "cancel"), may_give=(409,))

    def _rest(self) -> Rest:
        return Rest(self.url, self.token.get_secret_value())

    def _at(self, *steps: str | int) -> str:
        return "/".join(["repos", self.repository, *(quote(str(step), safe="") for step in steps)])
