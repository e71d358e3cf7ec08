"""What a browser step needs to know about the steps around it."""

from ....core.scenarios import Call, Step
from ....core.words import mentions
from .placeholders import has_placeholder


def link(steps: list[Step]) -> None:
    """Completes the calls of one scenario, in place."""
    _start_at_home(steps)
    _keep_sessions_apart(steps)
    played = [(step, call) for step in steps for call in step.calls if call.do in ("act", "try", "check")]
    for index, (step, call) in enumerate(played):
        following = played[index + 1][1] if index + 1 < len(played) else None
        if call.do == "try":
            last = not (following and following.do == "try" and following.actor == call.actor)
            step.calls += [Call(do="act", actor=call.actor, args={"method": "insist"})] * last
            step.open_to = [*step.open_to, "permit"] if last else step.open_to
        elif call.args["method"] == "go":
            # A written address that answers 404 is a slip, unless a refusal is expected or a test's record is there.
            refusable = following and (following.do == "try" or following.args["method"] == "is_refused")
            if refusable or step.role == "attempt" or has_placeholder(call.args["address"]):
                call.args["anyhow"] = True
        elif call.do == "check":
            _link_check(step, call, played[:index], played[index + 1 :])


def _start_at_home(steps: list[Step]) -> None:
    """An actor who has been nowhere starts on the application's first page."""
    placed: set[str] = set()
    for step in steps:
        for call in list(step.calls):
            if call.actor in placed or call.do in ("arrive", "signed_in", "signed_in_alone", "account_signed_in"):
                continue
            placed.add(call.actor)
            if call.args.get("method") not in (None, "go", "sign_in", "sign_out", "is_signed_in"):
                step.calls.insert(0, Call(do="act", actor=call.actor, args={"method": "go", "address": ""}))


def _keep_sessions_apart(steps: list[Step]) -> None:
    """Tests share each actor's session, so one who signs out, or in again, gets a session of their own."""
    calls = [call for step in steps for call in step.calls]
    acts = [call for call in calls if call.do in ("act", "try")]
    said = [(call.actor, " ".join(map(str, call.args.values()))) for call in acts]
    leaving = {actor for actor, words in said if mentions(words, "sign_out") or mentions(words, "sign_in")}
    for call in calls:
        if call.do == "signed_in" and call.actor in leaving:
            call.do = "signed_in_alone"


def _link_check(step: Step, call: Call, before: list[tuple[Step, Call]], after: list[tuple[Step, Call]]) -> None:
    if step.sense == "refusal":
        step.open_to = ["permit"]
    elif step.sense != "absence":
        step.open_to = ["conceal"] if step.sense else []
    if not (call.args.get("negated") and call.args["method"] in ("sees", "offers")):
        return
    sought = str(call.args.get("text") or call.args.get("name"))

    def shows(other: Call) -> bool:
        return other.args["method"] in ("sees", "offers", "counts") and not other.args.get("negated")

    later = any(shows(other) and sought in str(other.args.get("text") or other.args.get("name")) for _, other in after)
    neighbours = [*_run(before[::-1]), *_run(after)]
    witness = any(shows(one) and one.actor == call.actor and _scope(one) == _scope(call) for one in neighbours)
    # What this actor has just typed, or another has tried to, may never have been anywhere to be seen.
    typed = any(
        sought in str(other.args.get("value", "")) and (other.do == "try" or other.actor == call.actor)
        for earlier, other in before
        if earlier.role != "given" and other.do != "check"
    )
    if later or typed:
        call.args["known"] = True
    if step.sense:
        step.open_to = ["permit", "conceal"] if later or witness else ["permit"]


def _run(played: list[tuple[Step, Call]]) -> list[Call]:
    """The checks up to the first action."""
    end = next((index for index, (_, call) in enumerate(played) if call.do != "check"), len(played))
    return [call for _, call in played[:end]]


def _scope(call: Call) -> tuple[object, object]:
    return call.args.get("within"), call.args.get("holding")
