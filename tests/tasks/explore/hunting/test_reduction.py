from surveyor.core.findings import Act, Step, Trail
from surveyor.tasks.explore.hunting.reduction import reduce


def trail_of(*names, holder=""):
    steps = [Step(meaning=name, acts=[Act(do="open" if name == "open" else "press", args=[name])]) for name in names]
    holders = [Step(meaning=holder, acts=[Act(do="open", args=[holder])], prepares=holder)] * bool(holder)
    return Trail(actor="ann", steps=[*holders, *steps])


def reduced(trail, shows):
    played = []

    def play(candidate):
        played.append(candidate.model_dump_json())
        return candidate if shows([act.args[0] for act in candidate.acts]) else None

    best = [trail, *reduce(trail, play)][-1]
    assert len(played) == len(set(played))
    return [act.args[0] for act in best.acts], len(played)


def test_only_the_steps_that_the_fault_needs_are_left():
    trail = trail_of("open", *"abcdef", "sort", *"ghijkl", "hide")
    steps, plays = reduced(trail, lambda done: "sort" in done and "hide" in done)
    assert steps == ["open", "sort", "hide"]
    assert plays < 20


def test_a_trail_that_needs_every_step_stays_whole():
    assert reduced(trail_of("open", "a", "b", "c"), lambda done: len(done) == 4)[0] == ["open", "a", "b", "c"]


def test_a_record_that_holds_another_is_still_made_though_this_system_has_one():
    assert reduced(trail_of("open", "a", "b", holder="shelf"), lambda done: "b" in done)[0] == ["shelf", "b"]


def test_the_one_field_and_the_one_kind_of_input_to_blame_are_found():
    def typed(field):
        plain, *kinds = (Act(do="enter", args=[f"{field}{extra}"]) for extra in ("", "'", "é"))
        each = [kind.model_copy(update={"simpler": [plain]}) for kind in kinds]
        return Act(do="enter", args=[f"{field}'é"], simpler=[None if field == "note" else plain, *each])

    acts = [Act(do="open", args=["form"]), *map(typed, ("name", "city", "note"))]
    trail = Trail(actor="ann", steps=[Step(meaning="add", acts=acts)])
    steps, _ = reduced(trail, lambda done: any(value.startswith("city") and "é" in value for value in done))
    assert steps == ["form", "name", "cityé"]
