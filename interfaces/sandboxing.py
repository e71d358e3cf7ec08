"""The replies of `surveyor sandbox`. Each command can be repeated, and then changes nothing."""

import os
import re
import time
from collections.abc import Iterator

from ..core.config import Config, load_config
from ..core.errors import InputError
from ..core.files import write_text
from ..core.generated import GeneratedFiles
from ..core.naming import secret_variables
from ..core.starters import filled
from ..core.words import counted
from ..core.workspace import Workspace
from ..flows.governing.planning import of_components
from ..sandbox.bubblewrap import Bubblewrap
from ..sandbox.container import Container
from ..sandbox.exchange import given_of
from ..sandbox.github import GitHub
from ..sandbox.keeper import stop_in
from ..sandbox.provider import TEMPLATES, Provider, Status, home_of
from ..sandbox.spec import USUAL_SERVER, ProviderName, file_of, load_sandbox
from ..sensors import git
from ..sensors.support.settings import Settings, origin
from .output import Reply
from .workflows import action_named

_PROVIDERS: dict[ProviderName, type[Provider]] = {"bubblewrap": Bubblewrap, "container": Container, "github": GitHub}
_KEYS = ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY")


def _provider(workspace: Workspace, name: str, instead: ProviderName | None = None) -> Provider:
    project = workspace.project.resolve()
    config, sandbox = load_config(project), load_sandbox(project, name)
    sandbox.provider = instead or sandbox.provider
    return _PROVIDERS[sandbox.provider](
        sandbox, config, given_of(project, git.visible(project)), (git.top(project) or project).resolve()
    )


def _write_files(workspace: Workspace, provider: Provider) -> list[str]:
    files = provider.written()
    kept = GeneratedFiles(workspace).sync(files, lambda _: False) if files else []
    return [f"warning {path} has been edited, and no longer follows the sandbox's own file." for path in kept]


def init(workspace: Workspace, name: str, kind: ProviderName, action: str | None) -> Reply:
    config, path = load_config(workspace.project), workspace.project / file_of(name)
    if is_new := not os.path.lexists(path):
        if kind == "github" and not action:
            raise InputError(
                "bad_usage", "On GitHub it needs --action OWNER/REPO@REF.", then="surveyor sandbox init --help"
            )
        server = os.environ.get("PREFECT_API_URL") or USUAL_SERVER
        services = kind == "container" and not os.environ.get("PREFECT_API_URL")
        store = config.team.store
        has_keys = services or (store and (store.url or "").startswith("s3://"))
        secrets = [*secret_variables(config), *_KEYS * bool(has_keys)]
        secrets += [one for one in ("PREFECT_API_KEY", "PREFECT_API_AUTH_STRING") if os.environ.get(one)]
        allow = sorted({*_origins(config), *["http://127.0.0.1:8333"] * services})
        values = {
            "server": re.sub("(?<=//)[^/]*@", "", server),
            "allow": allow,
            "secrets": secrets,
            "services": services,
        }
        write_text(
            path,
            filled(TEMPLATES / "sandbox.yaml.jinja", provider=kind, action=action and action_named(action), **values),
        )
    provider = _provider(workspace, name)
    lines = [
        f"Created {file_of(name)}. Read it, and commit it."
        if is_new
        else f"Kept {file_of(name)}, which was already there"
    ]
    lines += _write_files(workspace, provider) or [f"Wrote {path}" for path in provider.written()]
    fields = {"file": file_of(name), "created": is_new, "files": list(provider.written())}
    return Reply(f"surveyor sandbox launch {name}", fields, lines)


def _origins(config: Config) -> Iterator[str]:
    """An application that `target.start` starts is inside, and needs its port for itself."""
    inside = {origin(config.target.address)} if config.target.start else set()
    parts = of_components(config, Settings.of(config.model_dump()))
    yield from (one for part in parts for one in part.readable - inside if "*" not in one)
    if config.model:
        yield origin(config.model.url)
    if (store := config.team.store) and store.endpoint:
        yield origin(store.endpoint)


def launch(workspace: Workspace, name: str, instead: ProviderName | None, *, go: bool, wait: bool) -> Reply:
    provider = _provider(workspace, name, instead)
    provider.written()
    provider.require()
    sandbox, limits = provider.sandbox, provider.sandbox.limits
    lines = [
        f"Provider: {sandbox.provider}, for the pool {provider.pool}",
        f"Sees:     a copy of {counted(len(provider.files), 'file')} of the project",
        f"Reaches:  {', '.join([sandbox.server, *sandbox.allow])}",
        f"Ranges:   {', '.join(map(str, sandbox.ranges)) or 'no further private or link-local one'}",
        f"Secrets:  {', '.join(sandbox.secrets) or 'none'}",
        f"Limits:   {sandbox.lifetime_minutes:g} minutes, {limits.cpus} CPUs, {limits.memory_mb:,} MB of memory, "
        f"{limits.processes} processes, {limits.disk_mb:,} MB of disk",
    ]
    plan = {"plan": sandbox.model_dump(mode="json") | {"pool": provider.pool, "files": provider.files}}
    if not go:
        return Reply(
            f"surveyor sandbox launch {name} --go", plan | {"launched": False}, [*lines, "Nothing was started."]
        )
    if launched := provider.status().state != "running":
        with workspace.exclusive():
            lines += _write_files(workspace, provider)
            provider.sync()
            provider.start()
    while wait and provider.status().state == "running":
        time.sleep(2)
    reply = _told(provider, [*lines, *["It was running already, and was left alone."] * (not launched)])
    reply.fields |= plan | {"launched": launched}
    return reply


def status(workspace: Workspace, name: str) -> Reply:
    return _told(_provider(workspace, name), [])


def sync(workspace: Workspace, name: str) -> Reply:
    (provider := _provider(workspace, name)).require()
    with workspace.exclusive():
        warnings, runs = _write_files(workspace, provider), provider.sync()
    reply = _told(provider, [*warnings, f"Its copy is up to date, and {counted(len(runs), 'run')} came out."])
    reply.fields["runs"] = runs
    return reply


def stop(workspace: Workspace, name: str, *, remove: bool) -> Reply:
    """Its results are fetched first, so that removing it loses none."""
    file_of(name)
    stop_in(home_of(workspace.project.resolve(), name))  # Also while a file of the project cannot be read.
    provider, runs = _provider(workspace, name), []
    if provider.status().state != "new":
        provider.stop()
        with workspace.exclusive():
            runs = provider.sync()
    if remove and (provider.home.exists() or runs):
        provider.remove()
    reply = _told(provider, [f"{counted(len(runs), 'run')} came out."] * bool(runs))
    reply.fields["runs"] = runs
    return reply


def export(workspace: Workspace, name: str) -> Reply:
    provider = _provider(workspace, name)
    server, found = provider.sandbox.server, provider.status()
    endpoints = {"prefect_api": server, "prefect_ui": server.removesuffix("/api"), "allowed": provider.sandbox.allow}
    fields = {"endpoints": endpoints, "labels": provider.labels, "status": found.model_dump(mode="json")}
    lines = [
        f"{group}.{key}={' '.join(value) if isinstance(value, list) else value or ''}"
        for group, its in fields.items()
        for key, value in its.items()
    ]
    return Reply(f"surveyor sandbox status {name}", {"name": name, **fields}, lines)


def _told(provider: Provider, lines: list[str]) -> Reply:
    name, found = provider.sandbox.name, provider.status()
    lines = [*lines, f"The sandbox {name} {_state(found)}.", *[f"Its log: {found.log}"] * bool(found.log)]
    then = f"surveyor sandbox {'sync' if found.state == 'running' else 'launch'} {name}"
    return Reply(then, {"name": name, "status": found.model_dump(mode="json")}, lines)


def _state(found: Status) -> str:
    if found.state == "running":
        return f"is running until {found.ends:%Y-%m-%d %H:%M} UTC" if found.ends else "is starting"
    return f"has stopped: {found.reason}" if found.state == "stopped" else "has not been launched"
