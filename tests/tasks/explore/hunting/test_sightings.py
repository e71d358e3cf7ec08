import pytest

from surveyor.core.findings import Act, Finding, Findings, Manifest, Step, Trail
from surveyor.sensors.samples import Entry, how_lost
from surveyor.sensors.support import Option
from surveyor.sensors.support.secrecy import Secrets
from surveyor.sensors.support.settings import Settings
from surveyor.sensors.watch import answer_faults, script_faults
from surveyor.tasks.explore.hunting.sightings import EDITED, Sighting

SITE = "http://shop.test/"


def crash(address, quirk="", method="GET", site=SITE):
    (fault,) = answer_faults(Settings.of({"target": {"url": site}}), method, site + address, 500, 0)
    steps = [Step(meaning="look", acts=[Act(do="press", quirk=quirk)])]
    return Sighting(fault, Trail(actor="ann", steps=steps, writes=method != "GET"))


@pytest.mark.parametrize(
    ("known", "other", "same"),
    [
        (crash("parts/7"), crash("parts/8"), True),
        (crash("parts?q=a"), crash("parts?q=b"), True),
        (crash("parts?sort=a&hide=a"), crash("parts?page=2&sort=a&hide=a"), True),
        (crash("parts?q='", "a quote"), crash("shelves?q='", "a quote"), True),
        (crash("parts?page=2"), crash("shelves?page=2"), False),
        (crash("parts?sort=a"), crash("parts?sort=b&hide=b"), False),
        (crash("parts?sort=-1", EDITED), crash("parts?sort=name"), False),
        (crash("index?view=parts"), crash("index?view=shelves"), False),
        (crash("parts/new", "quotes", "POST"), crash("parts/new", "a second time", "POST"), False),
        (crash("parts"), crash("parts", method="POST"), False),
    ],
)
def test_the_same_defect_is_merged_and_another_is_not(known, other, same):
    assert known.explains(other) == same


def test_an_id_is_the_same_on_another_deployment_and_for_another_record():
    assert crash("parts/7?q=a").id == crash("parts/9?q=b", site="https://staging.test/shop/").id


@pytest.mark.parametrize(
    ("sighting", "status", "severity"),
    [
        (crash("parts"), "confirmed", "high"),
        (crash("parts"), "seen", "medium"),
        (crash("parts"), "unconfirmed", "low"),
        (crash("parts?page=-1", EDITED), "confirmed", "medium"),
    ],
)
def test_severity_is_earned(sighting, status, severity):
    assert sighting.finding(Secrets(), status).severity == severity


def test_a_finding_holds_no_secret():
    token = "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2lnbmVk"
    (fault,) = script_faults(f"{SITE}?session=4f1d9a77", f"Cannot use hunter-two-2 or {token}")
    written = Sighting(fault, crash("").trail).finding(Secrets(["hunter-two-2"])).model_dump_json()
    assert "Cannot use" in written
    assert not [secret for secret in ("4f1d9a77", "hunter-two-2", "eyJzdWIi") if secret in written]


def test_a_later_exploration_drops_no_finding_and_revives_one_that_was_gone():
    def finding(name, status="seen"):
        return Finding(id=name, kind="broken_link", severity="low", status=status, url=name, steps=[], message="")

    kept = [
        Manifest.model_construct(finding=finding(*one)) for one in (("a", "confirmed"), ("b", "gone"), ("c", "gone"))
    ]
    standing = Findings(manifests=kept).with_those_of([finding("a"), finding("c")])
    assert [(one.id, one.status) for one in standing] == [("a", "confirmed"), ("c", "seen")]


def test_a_finding_from_before_there_were_ids_still_loads():
    old = {"kind": "server_error", "severity": "high", "url": SITE, "steps": ["open it"], "message": "Status 500."}
    assert Finding.model_validate(old).is_serious


NEW, OLD = "svqaaaaaaaa", "svqbbbbbbbb"


@pytest.mark.parametrize(
    ("saved", "former", "found", "page", "loss"),
    [
        (NEW, OLD, NEW.upper(), "", ""),
        (f"{NEW} O'Neil é", "", f"{NEW}-o-neil-e", "", ""),
        (NEW, "", "", f"ann wrote {NEW}", ""),
        ("-1", "", "0", "", ""),
        (NEW, OLD, OLD, "", "reverted"),
        ("", OLD, OLD, "", "reverted"),
        (NEW, "", "", "", "missing"),
        (True, "", False, "", "missing"),
        (Option("Red"), "", Option("Red", chosen=False), "", "missing"),
        (f"{NEW} O'Neil", "", f"{NEW} O&#39;Neil", "", "altered"),
        (f"{NEW} é", "", f"{NEW} Ã©", "", "altered"),
        (NEW + "x" * 300, "", NEW + "x" * 244, "", "altered"),
    ],
)
def test_a_tidied_value_is_not_a_lost_one(saved, former, found, page, loss):
    assert how_lost(Entry(saved, former, ""), found, page) == loss
