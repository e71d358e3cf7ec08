"""The cases with which the rules were made."""

import resource
import signal

import psutil

from . import case

CRASH = "def answer(method, path, user, sent):\n"
LISTING = "def titles():\n"


def crash_on(world, condition):
    world.depot.edit("service.py", CRASH, f"{CRASH}    if {condition}:\n        raise RuntimeError\n")


def link_to_crashes(world, *paths):
    links = "".join(f'<a href="{path}">Report {number}</a> ' for number, path in enumerate(paths))
    world.depot.edit("service.py", "<h1>Depot</h1>", f"<h1>Depot</h1>{links}")
    crash_on(world, f"path in {paths!r}")


# One class on one component


@case()
def nothing_is_broken(world):
    return world.observe(cli=world.cli(), db=world.db(), api=world.api())


@case(cli="command_resolution")
def remove_the_executable(world):
    world.depot.tool.unlink()
    return world.observe(cli=world.cli())


@case(cli="command_resolution")
def remove_what_the_launcher_starts(world):
    world.depot.tool.unlink()
    return world.observe(cli=world.cli(world.wrapped(":")))


@case(cli="auth_or_permission")
def take_away_the_right_to_execute(world):
    world.depot.tool.chmod(0o644)
    return world.observe(cli=world.cli())


@case(api="auth_or_permission")
def expire_the_token_of_the_api(world):
    world.depot.issue_tokens(expires=0)
    return world.observe(api=world.api("/api/me"))


@case(api="network_connectivity")
def stop_the_service(world):
    world.depot.stop("service")
    return world.observe(api=world.api())


@case(db="timeout_or_latency")
def freeze_the_database(world):
    world.depot.processes["store"].send_signal(signal.SIGSTOP)
    return world.observe(db=world.db(patience=2))


@case(api="timeout_or_latency")
def freeze_the_service(world):
    world.depot.processes["service"].send_signal(signal.SIGSTOP)
    return world.observe(api=world.api(patience=0.3))


@case(cli="resource_exhaustion")
def exhaust_the_file_descriptors_of_the_tool(world):
    world.depot.edit("bin/depot", LISTING, f"{LISTING}    leak = [open(os.devnull) for _ in range(99)]\n")
    return world.observe(cli=world.cli(world.wrapped("ulimit -n 32")))


@case(api="resource_exhaustion")
def exhaust_the_file_descriptors_of_the_service(world):
    world.depot.edit("service.py", "DEBUG = False", "DEBUG = True")
    world.depot.edit("service.py", CRASH, f"{CRASH}    leak = [open(__file__) for _ in range(99)]\n")
    psutil.Process(world.depot.processes["service"].pid).rlimit(resource.RLIMIT_NOFILE, (32, 32))
    return world.observe(api=world.api())


@case(cli="resource_exhaustion")
def fill_the_disk(world):
    (world.depot.home / "history").symlink_to("/dev/full")
    return world.observe(cli=world.cli())


@case(cli="configuration_error")
def remove_the_configuration(world):
    (world.depot.home / "depot.ini").unlink()
    return world.observe(cli=world.cli())


@case(cli="configuration_error")
def garble_the_configuration(world):
    world.depot.edit("depot.ini", "[depot]", "depot")
    return world.observe(cli=world.cli())


@case(cli="configuration_error")
def unset_a_variable(world):
    return world.observe(cli=world.cli(world.wrapped("unset DEPOT_TOKEN")))


@case(cli="component_failure_surface")
def read_a_null_pointer(world):
    world.depot.edit("bin/depot", LISTING, f"{LISTING}    __import__('ctypes').string_at(0)\n")
    return world.observe(cli=world.cli(world.wrapped("ulimit -c 0")))


@case(cli="component_failure_surface")
def raise_an_exception_that_sounds_like_a_contract(world):
    raising = "    raise type('SchemaValidationError', (Exception,), {})('required property timed out')\n"
    world.depot.edit("bin/depot", LISTING, LISTING + raising)
    return world.observe(cli=world.cli())


@case(api="component_failure_surface")
def make_the_service_raise(world):
    crash_on(world, "True")
    return world.observe(api=world.api())


@case(api="property_violation")
def lose_every_write(world):
    world.depot.edit("store.py", 'if do in ("add", "put"):', 'if do == "put":')
    return world.observe(api=world.api(writes=True, command=[str(world.depot.tool), "selftest"]))


@case(target="contract_mismatch")
def drop_a_field(world):
    project = world.with_a_page_test(**world.depot.api(writes=False))
    world.depot.edit("service.py", '"status": "ok", ', "")
    return project.observe()


@case(target="selector_or_dom_drift")
def rename_a_control(world):
    project = world.with_a_page_test(controls=["Refresh"])
    world.depot.edit("service.py", ">Refresh<", ">Fetch again<")
    return project.observe()


@case(target="browser_coverage_gap")
def put_a_captcha_before_the_pages(world):
    project = world.with_a_page_test(controls=["Refresh"])
    wall = '<title>Just a moment...</title><h1>Verify you are human</h1><div class="g-recaptcha">I am not a robot</div>'
    world.depot.edit("service.py", '"text/html", PAGE', f'"text/html", {wall!r}')
    return project.observe()


# Several components


@case(
    db="network_connectivity",
    api="component_failure_surface",
    cli="component_failure_surface",
    notes=[("db", "api"), ("api", "cli")],
)
def stop_the_database(world):
    world.depot.stop("store")
    return world.observe(db=world.db(), api=world.api(depends_on=["db"]), cli=world.cli(depends_on=["api"]))


@case(api="auth_or_permission", cli="auth_or_permission")
def expire_the_token_with_no_dependency_declared(world):
    world.depot.issue_tokens(expires=0)
    return world.observe(api=world.api("/api/me"), cli=world.cli(depends_on=["db"]), db=world.db())


@case(db="network_connectivity", api="mixed_classes")
def ambiguity_in_one_component_hides_nothing_in_another(world):
    world.depot.stop("store")
    return world.observe(db=world.db(), api=world.api(command=[str(world.depot.tool), "ping"], depends_on=["db"]))


# No diagnosis is earned


@case(cli="one_sensor")
def only_the_command_misses_the_executable(world):
    world.depot.tool.unlink()
    return world.observe(cli={"command": [str(world.depot.tool), "status"]})


@case(api="one_sensor")
def one_sensor_finds_many_faults(world):
    world.depot.edit("store.py", '"id": 1, "title": "Opening hours", "owner": "ann"', '"id": "1", "owner": "ann"')
    return world.observe(api=world.api())


@case(app="mixed_classes")
def two_sensors_against_one(world):
    world.depot.edit("store.py", '"title": "Opening hours", ', "")
    return world.observe(app=world.api() | world.cli())


@case(cli="unclassified")
def exit_without_a_word(world):
    world.depot.edit("bin/depot", LISTING, f"{LISTING}    sys.exit(3)\n")
    return world.observe(cli=world.cli())


@case()
def a_finding_stands_and_the_sensors_pass(world):
    link_to_crashes(world, "/report")
    return world.explored(**world.cli()).observe()


@case(target="unobserved_finding")
def a_finding_from_before_is_no_second_sensor(world):
    link_to_crashes(world, "/report")
    project = world.explored(command=[str(world.depot.tool), "status"])
    world.depot.edit("bin/depot", LISTING, f"{LISTING}    1 / 0\n")
    return project.observe()


@case(target="conflicting_finding")
def a_finding_points_to_another_class(world):
    link_to_crashes(world, "/report")
    project = world.explored(**world.cli())
    world.depot.tool.unlink()
    return project.observe()


@case(target="partly_observed")
def only_a_part_of_a_finding_is_seen_again(world):
    link_to_crashes(world, "/api/notes/1", "/api/notes/2")
    project = world.explored(
        **world.depot.api(writes=False, parameters={"id": 1}), command=[str(world.depot.tool), "status"]
    )
    world.depot.edit("bin/depot", LISTING, f"{LISTING}    1 / 0\n")
    return project.observe()
