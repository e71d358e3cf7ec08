"""A diagnosis needs two independent sensors that failed in this run, on one component, and agree on the class.

Each component is weighed by itself, so that doubt about one hides nothing about another.
"""

from collections.abc import Iterator, Mapping, Sequence
from graphlib import TopologicalSorter
from urllib.parse import urlsplit

from ...core.findings import Finding
from ...core.readings import Calibration, Diagnosis, Evidence, Propagation, Reading, RootCause, Suppression, Symptom
from ...core.target import MAIN
from ...core.words import counted, some_of
from .classification import table, weighed


def root_cause(
    readings: Sequence[Reading], findings: Sequence[Finding], dependencies: Mapping[str, Sequence[str]]
) -> RootCause:
    """`findings` are those that stand from exploring the target, which may have been long before this run."""
    cause, standing = RootCause(), [one for one in findings if one.severity != "low" and one.kind in table("findings")]
    order = [*TopologicalSorter(dependencies).static_order(), *(one.component for one in readings)]
    for component in dict.fromkeys(order):  # What the others depend on comes first.
        if failed := [one for one in readings if one.component == component and one.has_failed]:
            found = _weigh(component, failed, standing if component == MAIN else [])
            if isinstance(found, Diagnosis):
                cause.diagnoses.append(found)
            else:
                cause.symptoms.append(found)
    cause.propagation = [*_propagation([one.component for one in cause.diagnoses], dependencies)]
    return cause


def _weigh(component: str, failed: list[Reading], findings: list[Finding]) -> Diagnosis | Symptom:
    evidence = [*map(weighed, failed)]
    classed = [one for one in evidence if one.failure_class]
    sensors = _sensors(classed or evidence)
    counts = {"signals": len(classed or evidence), "sensors": len(sensors), "findings": len(findings)}
    counts["findings"] += sum(bool(one.fault) for one in failed)
    if obstacle := _obstacle(classed, failed, findings):
        level = "medium" if len(classed) > 1 or (classed and findings) else "low"
        calibration = Calibration(level=level, basis=obstacle[1], **counts)
        return Symptom(component=component, suppressed_by=obstacle[0], calibration=calibration, evidence=evidence)
    name = classed[0].failure_class
    assert name
    seen, next_step = table("classes")[name]
    basis = f"{counted(len(classed), 'failed observation')} from {len(sensors)} independent sensors agree"
    basis += f", and {len(evidence) - len(classed)} more could not be classed" * (len(evidence) > len(classed))
    return Diagnosis(
        component=component,
        failure_class=name,
        statement=f"On {component}, the {some_of(sensors, 5)} sensors each saw that {seen}.",
        next_step=next_step,
        calibration=Calibration(level="high", basis=f"{basis}.", **counts),
        evidence=evidence,
    )


def _sensors(evidence: list[Evidence]) -> list[str]:
    """One name for each instrument."""
    return sorted({table("instruments").get(one.sensor, one.sensor): one.sensor for one in evidence}.values())


def _obstacle(
    classed: list[Evidence], failed: list[Reading], findings: list[Finding]
) -> tuple[Suppression, str] | None:
    classes = sorted({str(one.failure_class) for one in classed})
    if not classes:
        return "unclassified", "Nothing in how it ended tells why."
    if len(classes) > 1:
        return "mixed_classes", f"The observations disagree on the class: {some_of(classes, 5)}."
    observed = {_place(one.url) for one in failed if one.url}
    places = {one.id or one.url: {*map(_place, (one.url, *one.also))} for one in findings}
    if other := next((one for one in findings if table("findings")[one.kind] != classes[0]), None):
        return "conflicting_finding", f"The finding {other.id or other.url} ({other.kind}) points to another class."
    if len(sensors := _sensors(classed)) < 2:
        if unseen := [name for name, its in places.items() if not its & observed]:
            return (
                "unobserved_finding",
                f"Only {sensors[0]} saw it. Nothing failed in this run behind {some_of(unseen)}.",
            )
        return "one_sensor", f"Only {sensors[0]} saw it, and one sensor does not earn a diagnosis."
    if partly := [name for name, its in places.items() if its & observed and its - observed]:
        return "partly_observed", f"Only a part of {some_of(partly)} was seen in this run."
    return None


def _place(url: str) -> str:
    return urlsplit(url).path.rstrip("/")


def _propagation(diagnosed: list[str], dependencies: Mapping[str, Sequence[str]]) -> Iterator[Propagation]:
    def upstream_of(component: str) -> Iterator[str]:
        """The nearest that have a diagnosis. There are no circles."""
        for name in dependencies.get(component, ()):
            yield from [name] if name in diagnosed else upstream_of(name)

    for downstream in diagnosed:
        for upstream in dict.fromkeys(upstream_of(downstream)):
            statement = f"Both {upstream} and {downstream} failed in this run, and {downstream} depends on {upstream}. "
            statement += f"The failure of {upstream} may have spread; nothing observed shows that it did."
            yield Propagation(upstream=upstream, downstream=downstream, statement=statement)
