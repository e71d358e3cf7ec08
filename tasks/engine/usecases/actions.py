"""A sentence's action as steps, by the way that exploration learned or by a declared one."""

import json
from dataclasses import replace

from ....core.requirements import Claim
from ....core.scenarios import Call, SabotageKind
from ....core.sentences import Sentence
from ....core.usecases import USE_CASES_FILE, Realizations
from ....core.words import article
from ..planning.script import HANDLERS, Draft, Sample, Slots, sabotage_for
from ..planning.vocabulary import NoPath
from .play import Binding, Play, plain

_WRITES = ("create", "update", "delete", "switch", "grant", "revoke")


def act(play: Play, sentence: Sentence) -> Draft | None:
    """Returns the step, if it has no check of its own and a later expectation must show that it took effect."""
    entity, action = play.thing(sentence.record).entity, sentence.action
    ways = play.realizations(entity, action)
    if sentence.over_http and not (ways and ways.http):
        raise NoPath(f"{USE_CASES_FILE} declares no request for “{sentence.text}”")
    actor = play.actor(sentence.actor)
    member = play.actor(sentence.member) if sentence.member else ""
    sample = None if action == "create" else _live(play, sentence.record)
    learned = action in entity.actions or (not ways and play.words.find_state(entity, action))
    if not (learned or ways):
        raise NoPath(
            f"Exploration found no way to do “{sentence.text}”. Declare one under actions in {USE_CASES_FILE}", action
        )
    if sample and not sentence.denied and (member or not learned):
        call, sabotage = realized(play, sample, action, actor, member, over_http=sentence.over_http)
        sample.deleted = action == "delete"
        return play.script.do(action, sentence.text, [call], sabotage)
    if not learned:
        raise NoPath(f"Surveyor cannot tell whether “{action}” has happened to {article(entity.name)}", action)
    if sample and member:  # That nothing changed says something only if the member did not stand so before.
        sees = action == "revoke"
        text = f"so far {member} {'can' if sees else 'cannot'} see {sample}"
        play.script.add("control", text, play.sight(member, sample, sees=sees))
    _as_claim(play, sentence, sample, actor, member, ways if ways and (ways.browser or sentence.over_http) else None)
    return None


def realized(
    play: Play, sample: Sample, action: str, actor: str, member: str = "", *, over_http: bool = False
) -> tuple[Call, SabotageKind]:
    """Declared moves come first, then learned ones, then a declared request."""
    ways, sharing = play.realizations(sample.entity, action), sample.entity.sharing
    learned = sharing and {"grant": sharing.grant, "revoke": sharing.revoke}.get(action)
    if ways and (ways.browser or over_http or not learned):
        return _declared(play, ways, sample, actor, member, over_http=over_http), "swallow"
    if not learned:
        raise NoPath(f"Exploration found no way to {action} access to {article(sample.entity.name)}")
    return sample.call(action, actor, member=member), sabotage_for(learned.effect)


def _live(play: Play, phrase: str) -> Sample:
    if (sample := play.record(phrase)).deleted:
        reason = f"“{phrase}” is gone by then. A refused deletion ends with the owner's, so put it last"
        raise NoPath(reason, phrase, "partial")
    return sample


def _declared(play: Play, ways: Realizations, sample: Sample, actor: str, member: str, *, over_http: bool) -> Call:
    bind = Binding(play, sample, member)
    if ways.http and (over_http or not ways.browser):
        request = bind(ways.http.request)
        headers, form = (
            [text for name, value in pairs.items() for text in (name, bind(value))]
            for pairs in (ways.http.headers, ways.http.form or {})
        )
        document = "" if ways.http.body is None else bind(json.dumps(ways.http.body, ensure_ascii=False))
        return sample.call(
            "send_request", actor, request=request, headers=headers, form=form, document=document, known=bind.known
        )
    moves = [
        text
        for move in ways.browser
        for do, what in (("open", move.open), ("click", move.click), ("fill", move.fill))
        if what
        for text in (do, bind(what), bind(move.value))
    ]
    return sample.call("follow_moves", actor, moves=moves, known=bind.known)


def _as_claim(
    play: Play, sentence: Sentence, sample: Sample | None, actor: str, member: str, ways: Realizations | None
) -> None:
    """Plans the action as a requirement's would be, with its own check. `ways` then replace the learned moves."""
    script, kind = play.script, sentence.action
    entity = play.thing(sentence.record).entity
    slots = {"entity": f"the {entity.name}" if sample else f"a {plain(sentence.record)}"}
    slots |= {"member": member} if member else {}
    if kind not in _WRITES:
        kind, slots["state"] = "set_state", kind
    parent = sample and sample.parent and play.current(sample.parent)
    if entity.parent and not sample:
        parent = _live(play, sentence.parent or f"the {entity.parent}")
    if sentence.parent and not (
        parent and parent is play.record(sentence.parent) and parent.entity.name == entity.parent
    ):
        raise NoPath(f"No such {entity.name} lies in {sentence.parent}", sentence.parent)
    for known in filter(None, (parent, sample)):
        script.mention(known)
    script.cause, script.affected, earlier = None, "", set(script.drafts)
    claim = Claim(words=sentence.text, kind=kind, mood="cannot" if sentence.denied else "can", actor=actor, slots=slots)
    HANDLERS[kind][0](script, claim, Slots(slots))

    written = next(draft for draft in script.drafts if draft not in earlier and draft.role in ("when", "attempt"))
    writes = [call for call in written.calls if call.do in _WRITES]
    if not sentence.denied:
        sample = script.samples[-1]
    elif sample and kind == "update":  # The control has made the change, to show that it can be made.
        sample = replace(sample, name=writes[0].record, previous=sample)
    if ways:
        subject = sample or Sample(writes[0].record, entity, actor, parent)
        for call in writes:
            other = _declared(play, ways, subject, call.actor, member, over_http=sentence.over_http)
            _require_carried(other, subject, call)
            written.calls[written.calls.index(call)] = other.model_copy(update={"manner": call.manner})
        if not sentence.denied:
            written.sabotage = "swallow"
            written.text += " over HTTP" * sentence.over_http
    if sample:
        play.keep(sample)
    if sample and kind in ("create", "update"):
        sample.original.made = script.add("control", f"the address of {sample} is known", [sample.call("confirm")])


def _require_carried(declared: Call, sample: Sample, learned: Call) -> None:
    """A declaration that leaves out what the check looks for would get the application blamed."""
    keys = {"update": [learned.args.get("key")], "create": list(sample.states)}.get(learned.do, [])
    if missing := [key for key in keys if f".{key}}}" not in declared.model_dump_json()]:
        raise NoPath(f"The declared way to {learned.do} {article(sample.entity.name)} must send its {missing[0]}")
