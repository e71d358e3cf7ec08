"""Written after the rules were fixed, and labelled by the true cause before they were first played.

Most use programs that the rules had not met: PostgreSQL, the SQLite shell, Node.js, curl, git and Perl.
"""

import signal
import subprocess

from apps.postgres import postgres

from . import case
from .development import CRASH, LISTING

PASSWORD = "right-password"
NODE = """\
const fs = require("fs");
async function work() { BODY }
if (process.argv[2] === "once") work().then(console.log);
else require("readline").createInterface({input: process.stdin, output: process.stdout})
  .on("line", () => work().then(console.log)).prompt();
"""


def psql(world, url, statement="select 6 * 7;", **more):
    steps = [{"expect": "=#"}, {"type": statement}, {"press": "Enter"}, {"expect": "42"}]
    start = ["psql", "-X", "-w", "-P", "pager=off", url.replace(f":{PASSWORD}", "")]
    start.insert(0, str(world.wrapped(f"export PGPASSWORD={PASSWORD}")))
    return {"command": [*start, "-c", statement], "terminal": {"command": start, "steps": steps}} | more


def sqlite(world, file, statement, *before):
    start = [*before, "sqlite3", file]
    return world.program([*start, statement], start, statement, "42", patience=5)


def node(world, body):
    (script := world.depot.home / "tool.js").write_text(NODE.replace("BODY", body))
    return world.program(["node", script, "once"], ["node", script], "go", "done")


@case(db="network_connectivity")
def stop_postgresql(world):
    with postgres(PASSWORD) as url:
        pass
    return world.observe(db=psql(world, url))


@case(db="auth_or_permission")
def change_the_password_of_postgresql(world):
    with postgres(PASSWORD) as url:
        subprocess.run(["psql", "-Xq", url, "-c", "alter user app password 'another'"], check=True)
        return world.observe(db=psql(world, url))


@case(db="timeout_or_latency")
def set_a_statement_timeout_in_postgresql(world):
    with postgres(PASSWORD) as url:
        subprocess.run(["psql", "-Xq", url, "-c", "alter user app set statement_timeout = 50"], check=True)
        return world.observe(db=psql(world, url, "select 6 * 7 from pg_sleep(2);"))


@case(db="resource_exhaustion")
def fill_a_sqlite_database(world):
    grow = "pragma max_page_count = 2; create table t as select zeroblob(99999); select 6 * 7 from t;"
    return world.observe(db=sqlite(world, world.depot.home / "full.db", grow))


@case(db="resource_exhaustion")
def limit_the_size_of_files(world):
    grow = "create table if not exists t as select zeroblob(999999); select 6 * 7 from t;"
    return world.observe(db=sqlite(world, world.depot.home / "big.db", grow, world.wrapped("ulimit -c 0; ulimit -f 8")))


@case(tool="network_connectivity")
def stop_the_service_that_node_calls(world):
    world.depot.stop("service")
    return world.observe(tool=node(world, f'await fetch("{world.depot.url}/api/health"); return "done";'))


@case(tool="resource_exhaustion")
def fill_the_disk_under_node(world):
    return world.observe(tool=node(world, 'fs.writeFileSync("/dev/full", "x"); return "done";'))


@case(tool="command_resolution")
def remove_what_node_spawns(world):
    world.depot.tool.unlink()
    return world.observe(
        tool=node(world, f'require("child_process").execFileSync("{world.depot.tool}"); return "done";')
    )


@case(tool="component_failure_surface")
def dereference_undefined_in_node(world):
    return world.observe(tool=node(world, "return globalThis.settings.timeout;"))


@case(api="auth_or_permission")
def revoke_the_token_that_curl_sends(world):
    (world.depot.home / "tokens.json").write_text("{}")
    curl = ["curl", "-fsS", "--noproxy", "*", "-H", "Authorization: Bearer old", f"{world.depot.url}/api/me"]
    return world.observe(api=world.api(command=curl))


@case(git="configuration_error")
def garble_the_configuration_of_git(world):
    subprocess.run(["git", "init", "-q", repository := world.depot.home / "repository"], check=True)
    (repository / ".git/config").write_text("[core\n")
    git = ["git", "-C", repository]
    return world.observe(git=world.program([*git, "status"], [*git, "add", "-i"], "q", "Bye"))


@case(cli="command_resolution")
def remove_the_interpreter(world):
    lines = world.depot.tool.read_text().splitlines()
    world.depot.tool.write_text("\n".join(["#!/usr/bin/env python-that-was-removed", *lines[1:]]))
    return world.observe(cli=world.cli())


@case(cli="resource_exhaustion")
def exhaust_the_memory(world):
    world.depot.edit("bin/depot", LISTING, f"{LISTING}    bytearray(2**31)\n")
    return world.observe(cli=world.cli(world.wrapped("ulimit -v 1000000")))


@case(api="resource_exhaustion", cli="resource_exhaustion", notes=[("api", "cli")])
def use_up_the_rate_limit(world):
    world.depot.edit("service.py", CRASH, f"{CRASH}    return 429, {{}}\n")
    return world.observe(api=world.api(), cli=world.cli(depends_on=["api"]))


@case(db="timeout_or_latency", api="timeout_or_latency", notes=[("db", "api")])
def freeze_the_database_under_the_service(world):
    world.depot.processes["store"].send_signal(signal.SIGSTOP)
    return world.observe(db=world.db(patience=2), api=world.api(patience=0.5, depends_on=["db"]))


@case(target="contract_mismatch")
def change_the_type_of_a_field(world):
    project = world.with_a_page_test(**world.depot.api(writes=False))
    world.depot.edit("service.py", 'len(store("all"))', '"many"')
    return project.observe()


@case(app="mixed_classes")
def remove_the_executable_while_the_token_has_expired(world):
    world.depot.tool.unlink()
    world.depot.issue_tokens(expires=0)
    return world.observe(app=world.api("/api/me") | world.cli())


@case(tool="one_sensor")
def break_only_the_interactive_mode_of_perl(world):
    (script := world.depot.home / "tool.pl").write_text(
        '$| = 1; print "> "; -t STDIN and kill "SEGV", $$; print "done\\n";'
    )
    return world.observe(
        tool=world.program(["perl", script], [world.wrapped("ulimit -c 0"), "perl", script], "go", "done")
    )
