"""Reviews of requirements that are given in place."""

from surveyor.core.record import Source
from surveyor.core.requirements import Requirement, ReviewConfig
from surveyor.tasks.review.claims import read_claims
from surveyor.tasks.review.critique import critique


def requirement(text, name="R-1", *, criteria=(), read=False, path="r.md", **fields):
    """With `read`, it has its claims, which takes far longer than to review it."""
    text = " ".join([text, *criteria])
    claims, leftover = read_claims(text) if read else ([], [])
    fields |= {"criteria": list(criteria), "claims": claims, "leftover": leftover}
    return Requirement(id=name, text=text, source=Source(path=path, line=1), **fields)


def reviewed(*items, read=False, **config):
    made = [
        requirement(item, f"R-{number}", read=read) if isinstance(item, str) else item
        for number, item in enumerate(items, 1)
    ]
    critique(made, {}, ReviewConfig.model_validate(config))
    return made


def raised(one, *rules):
    """The words of each finding with one of these rules; without any, the rule and the words of all that stand."""
    if rules:
        return [found.words for found in one.findings if found.rule in rules]
    return [(found.rule, found.words) for found in one.findings if found.stands]
