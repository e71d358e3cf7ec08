"""What a record's history tells of a change."""

import re

from ....core.requirements import Claim
from ....core.scenarios import Argument
from ....core.words import article
from . import staging
from .outcomes import changed_field
from .script import Sample, Script, Slots, handles
from .vocabulary import NoPath


@handles("history", "then")
def history(script: Script, claim: Claim, slots: Slots) -> None:
    sample, wanted = script.latest(slots.take("entity")), slots.take("tells")
    known, who = sample.entity.history, script.actor if "who" in wanted else ""
    if script.did == "create" and known and who in script.words.actors and not re.search("field|what|new", wanted):
        _names_its_maker(script, sample)
        return
    field = changed_field(script, sample, "") if script.did in ("update", "assign", "set_state") else None
    values = re.search(r"and (?:the |its )?new (\w+)", wanted)
    if not (field and (known or sample.entity.listing.link)) or (who and known and "who" not in known.tells):
        raise NoPath(f"Exploration found no history of {article(sample.entity.name)} that tells this", wanted)
    if values and not changed_field(script, sample, values[1]):
        raise NoPath(f"The sentence doesn't change the {values[1]} first", wanted, "partial")
    args: dict[str, Argument] = {"label": field.label, "who": who}
    if not known:  # There, the field's name alone proves nothing, but no form has both values in a line.
        args["on_page"] = True
        script.doubt("Surveyor took the record's own page for its history")
    if values or not known:
        state = sample.states.get(field.key)
        args |= {"options": [state.rival, state.name]} if state else {"key": field.key, "old": sample.original.name}
        script.doubt("its history may tell the values in other words")
    told = f"{'who changed ' * bool(who)}the {'old and the new ' * bool(values or not known)}{field.label}"
    call = sample.call("history_tells", manner="afresh").model_copy(update={"args": args})
    script.check(f"one line of its history names {told}", [call])


def _names_its_maker(script: Script, sample: Sample) -> None:
    """To its maker, any page may show their name."""
    reader = script.present(staging.another_maker(script, sample.entity, sample.owner))
    staging.addressed(script, sample)
    script.doubt("a history may begin with the first change")
    call = sample.call("history_tells", reader, "afresh", label=script.words.actors[sample.owner].username, who="")
    script.check_shown(f"its history, as {reader} sees it, names {sample.owner}", [call])
