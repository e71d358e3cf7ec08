"""What must be so: in the domain's words, over HTTP or by SQL. Each check gets a way to come out otherwise."""

from ....core.scenarios import Call
from ....core.sentences import Sentence, read_sentence
from ....core.usecases import PLACEHOLDER, HttpCheck, Line, SqlCheck
from ..planning.script import INTRUDER, Draft, Sample, standing_in
from ..planning.vocabulary import NoPath, Thing
from .play import Binding, Play


def subjects(play: Play, line: Line) -> list[Thing]:
    """The kinds of record that a check speaks of."""
    if isinstance(line, str):
        return [play.thing(read_sentence(line).record)]
    names = dict.fromkeys(name for name, _ in PLACEHOLDER.findall(line.model_dump_json()) if not play.is_person(name))
    return [play.thing(name.replace("_", " ")) for name in names]


def expect(play: Play, line: Line, cause: Draft | None, subject: Sample | None = None, about: str = "") -> None:
    """With a `cause`, the check must notice when that step is sabotaged. `about` is the id of an invariant."""
    with play.standing_for(about) as checks:
        if isinstance(line, str):
            sentence = read_sentence(line)
            _sight(play, sentence, subject or play.record(sentence.record), cause)
        elif isinstance(line, HttpCheck):
            _http(play, line, Binding(play, subject), cause)
        else:
            _sql(play, line, Binding(play, subject), cause)
    if about:
        checks[0].text += f" (invariant {about})"


def _sight(play: Play, sentence: Sentence, sample: Sample, cause: Draft | None) -> None:
    actor = play.actor(sentence.actor)
    text = f"{play.script.title(actor)} {'cannot' if sentence.denied else 'can'} see {sample}"
    if cause := cause or _deletion(play, [sample]):
        play.check(text, play.sight(actor, sample, sees=not sentence.denied, manner="afresh"), cause)
    elif not sentence.denied:
        play.check(text, play.sight(actor, sample, sees=True, manner="afresh"), "conceal")
    else:
        play.check(text, play.shut_out(actor, sample), "permit")
    if sentence.denied and not sample.deleted and actor != sample.owner:
        play.show_presence(sample.owner, sample)


def _deletion(play: Play, samples: list[Sample]) -> Draft | None:
    gone = (sample.original for sample in samples if sample.deleted)
    return next((play.script.done[sample][0] for sample in gone if sample in play.script.done), None)


def _http(play: Play, check: HttpCheck, bind: Binding, cause: Draft | None) -> None:
    actor, title = play.actor(check.actor), play.script.title
    address, status = bind(check.get), list(map(str, check.status))
    shows, lacks = list(map(bind, check.shows)), list(map(bind, check.lacks))

    def asking(who: str, status: list[str], shows: list[str], lacks: list[str]) -> tuple[str, Call]:
        parts = [
            *[f"gets {' or '.join(status)}"] * bool(status),
            *(f"shows “{text}”" for text in shows),
            *(f"lacks “{text}”" for text in lacks),
        ]
        args = {"address": address, "status": status, "shows": shows, "lacks": lacks, "known": bind.known}
        text = f"GET {address} as {title(who)} {' and '.join(parts) or 'is answered'}"
        return text, Call.model_validate({"do": "http_answers", "actor": who, "args": args})

    text, call = asking(actor, status, shows, lacks)
    cause = cause or _deletion(play, bind.records)
    if shows and not lacks:
        play.check(text, [call], cause or "conceal")
        return
    owners = [sample.owner for sample in bind.records if not sample.deleted]
    permitted = play.actor(check.permitted) if check.permitted else next(iter(owners), actor)
    if cause:
        play.check(text, [call], cause)
    elif permitted != actor:
        play.check(text, [standing_in(actor, permitted), call.model_copy(update={"actor": INTRUDER})], "permit")
    else:
        raise NoPath(f"“{text}” needs `permitted`: another actor, who gets the opposite answer", basis="no_actor")
    if permitted != actor:
        contrast, call = asking(permitted, [], lacks, [])
        play.script.add("control", contrast, [call])


def _sql(play: Play, check: SqlCheck, bind: Binding, cause: Draft | None) -> None:
    assert play.declared.database
    if any(name == "actor" or part == "token" for name, part in PLACEHOLDER.findall(check.sql + check.witness)):
        raise NoPath("A query is nobody's request, so it has no actor and no token", basis="partial")
    queries = {"query": bind(check.sql), "witness": bind(check.witness)}
    args = {**queries, **play.declared.database.model_dump(), "rows": check.rows, "known": bind.known}
    text = f"“{' '.join(check.sql.split())}” finds {check.rows} row{'s' * (check.rows != 1)}"
    play.check(text, [Call(do="sql_finds", args=args)], cause or "substitute")
