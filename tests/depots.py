"""A small product of real processes, in a folder of its own: a database, an API with one page, and a command line."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from rig import Project, quiet

from surveyor.core.appmap import AppMap
from surveyor.core.assets import Assets
from surveyor.core.config import load_config
from surveyor.core.knowledge import Knowledge
from surveyor.core.scenarios import Scenarios
from surveyor.tasks.automate import automate
from surveyor.tasks.bdd import Probing, write_scenarios
from surveyor.tasks.diagnose import root_cause
from surveyor.tasks.engine.steps import read_written
from surveyor.tasks.ingest import load_contracts
from surveyor.tasks.probe import Sensing
from surveyor.tasks.review import current_review
from surveyor.tasks.review.claims import read_claims
from surveyor.tasks.run import run_suite

TOKENS = {"DEPOT_TOKEN": "ann-4f1c9e7d22", "DEPOT_BOB": "bob-90b3a6c5e1", "DEPOT_EVE": "eve-7d25f0b8c4"}
USERS = {"DEPOT_TOKEN": "ann", "DEPOT_BOB": "bob", "DEPOT_EVE": "outsider"}
os.environ.update(TOKENS)


class Sensed(Project):
    """The stages as plain functions, for a project that has sensors."""

    @classmethod
    def of(cls, root, target, requirements=None, **keys):
        root.mkdir(parents=True, exist_ok=True)
        (root / "surveyor.yaml").write_text(json.dumps({"version": 1, "target": target} | keys))
        if requirements:
            (root / "requirements.md").write_text("".join(f"- {name}: {text}\n" for name, text in requirements.items()))
        return cls(root)

    def review(self):
        return current_review(self.workspace, load_config(self.root))

    def plan(self):
        config, app, review = load_config(self.root), self.workspace.load(AppMap) or AppMap(), self.review()
        probing = Probing(config, load_contracts(config, live=True))
        written = read_written(self.workspace, [one.id for one in review.requirements])
        return write_scenarios(
            review, Knowledge(), app, config.actors, written=written, reader=read_claims, probing=probing
        )

    def prove(self):
        self.workspace.save(scenarios := self.plan())
        app = self.workspace.load(AppMap) or AppMap()
        self.workspace.save(assets := automate(self.workspace, load_config(self.root), scenarios, app, quiet))
        return {asset.requirement: asset for asset in assets.assets}

    def observe(self, *only):
        config, workspace = load_config(self.root), self.workspace
        records = workspace.load(Scenarios) or Scenarios(scenarios=[]), workspace.load(Assets) or Assets()
        sensing = Sensing(config, load_contracts(config, live=True), quiet)
        run = run_suite(workspace, config, self.review(), *records, quiet, only=only, observe=sensing.observe)
        run.root_cause = root_cause(run.observations, workspace.standing_findings(), config.dependencies)
        return run


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


class Depot:
    def __init__(self, home):
        self.home, self.processes = home, {}
        self.ports = {"store": free_port(), "service": free_port()}
        self.url = f"http://127.0.0.1:{self.ports['service']}"
        shutil.copytree(Path(__file__).parent / "apps/depot", home)
        (home / "bin").mkdir()
        self.tool = home / "bin/depot"
        self.tool.write_text(f"#!{sys.executable} -S\n{(home / 'tool.py').read_text()}")
        self.tool.chmod(0o755)
        (home / "depot.ini").write_text(f"[depot]\napi = {self.url}/api\nstore = {self.ports['store']}\n")
        self.issue_tokens(expires=time.time() + 3600)

    def issue_tokens(self, expires):
        tokens = {TOKENS[name]: {"user": user, "expires": expires} for name, user in USERS.items()}
        (self.home / "tokens.json").write_text(json.dumps(tokens))

    def start(self, name):
        ports = [self.ports[name], self.ports["store"]]
        self.processes[name] = subprocess.Popen(
            [sys.executable, "-S", self.home / f"{name}.py", *map(str, ports)], stderr=subprocess.DEVNULL
        )
        await_port(self.ports[name])

    def stop(self, name):
        if process := self.processes.pop(name, None):
            process.kill()
            process.wait()

    def edit(self, file, old, new):
        """A server is started again, so that the change takes."""
        text = (self.home / file).read_text()
        assert old in text
        (self.home / file).write_text(text.replace(old, new))
        if (name := file.removesuffix(".py")) in self.processes:
            self.stop(name)
            self.start(name)

    @property
    def requests(self):
        return (self.home / "requests.log").read_text().splitlines()

    def api(self, *, writes=True, **options):
        """The keys of a component for its API."""
        tokens = {user: name for name, user in USERS.items()}
        api = {"url": f"{self.url}/api", "contract": f"{self.url}/openapi.json", "tokens": tokens, "cases": 2}
        return {"api": api | options, "allow_writes": [self.url] * writes}


def await_port(port):
    for _ in range(3000):
        with socket.socket() as line:
            if not line.connect_ex(("127.0.0.1", port)):
                return
        time.sleep(0.01)
    raise TimeoutError(port)


@contextmanager
def depot_in(folder):
    depot = Depot(folder / "depot")
    try:
        depot.start("store")
        depot.start("service")
        yield depot
    finally:
        for name in list(depot.processes):
            depot.stop(name)
