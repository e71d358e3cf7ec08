"""What a new record has without being given it."""

from ....core.requirements import Claim
from ....core.words import article
from . import staging
from .deeds import listed
from .script import Script, Slots, handles
from .vocabulary import NoPath, bare


@handles("starts_with", "then")
def starts_with(script: Script, claim: Claim, slots: Slots) -> None:
    sample, name, value = script.latest(slots.take("entity")), slots.take("field"), bare(slots.take("state"))
    entity = sample.entity
    field = script.words.field(entity, name) if name else None
    state = script.words.value(entity, field, value.lower()) if value else None
    key = state.key if state else field.key if field else ""
    typed = entity.create.field(key)
    if script.did != "create" or key in sample.states or (typed and typed.filled):
        raise NoPath(f"The form for a new {entity.name} was not saved without that value", name or value)
    if state:
        script.check(f"{sample} has {state}", [*listed(sample), *staging.observing(sample, state)])
        return
    if not (field and field.kind == "text" and (form := entity.edit_form(key))):
        raise NoPath(f"Exploration found no form that shows the {name} of {article(entity.name)}", name)
    script.check(f"the list has {sample}", listed(sample))
    filled = sample.call("form_is_filled", manner="afresh", form=form.name, key=key)
    script.check_shown(f"{sample} has {article(field.label)}", [filled])
