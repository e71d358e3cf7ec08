"""From claims about an API to steps. A test changes only samples that it has made, and a refusal needs a control."""

import json
import re
from dataclasses import dataclass
from typing import Literal

from ...core.appmap import VISITOR
from ...core.config import Config
from ...core.requirements import Claim
from ...core.scenarios import Call, SabotageKind, Step
from ...sensors.support.requesting import FRESH, UNIQUE
from ...sensors.support.settings import Settings, first_named, origin
from ..engine.planning.vocabulary import NoPath, Vocabulary
from .drafting import Draft
from .routes import Routes, is_parameter

_READS = ("GET", "HEAD")


@dataclass(frozen=True)
class Asking:
    method: str
    path: str
    body: str = ""

    def __str__(self) -> str:
        return f"{self.method} {self.path}"

    @property
    def is_on_one(self) -> bool:
        return is_parameter(self.path.partition("?")[0].rstrip("/").rpartition("/")[2])


class Requesting:
    def __init__(self, config: Config, routes: Routes, words: Vocabulary) -> None:
        self._routes, self._words, self.draft = routes, words, Draft("api")
        part = config.parts[name := routes.contract.component]
        assert part.api
        settings = Settings.of(config.model_dump()).of_component(name)
        self._may_write = origin(part.api.url or part.url) in settings.writable
        self._avoid = settings.avoid
        self._parameters, self.actors = part.api.parameters, list(config.api_actors(part))
        self.usual = config.usual_caller(part)
        self._collections: set[str] = set()
        """Those in which a sample has been made."""
        self._actor, self._asked = self.usual, 0
        self._is_listed = False
        self._write: int | None = None
        self._written: Asking | None = None
        self._was_visitor = self._is_staged = False
        """Whether a clause has set a scene, which later ones then speak of. Otherwise each has samples of its own."""

    def steps(self) -> list[Step]:
        contract, steps = self._routes.contract, self.draft.steps
        steps[0].calls.insert(0, Call(do="api_open", args={"component": contract.component, "base": contract.base}))
        return steps

    def take(self, claim: Claim, asking: Asking | None) -> None:
        if asking is None:
            self._check(claim)
        elif claim.mood == "when":
            self._actor = self.actor(claim) if claim.actor else self._actor
            if not claim.actor and self._was_visitor:
                raise NoPath(
                    f"It is not clear who sends {asking}. Say “as NAME”, or “without credentials”",
                    claim.words,
                    "partial",
                )
            self._was_visitor = self._actor == VISITOR != self.usual
            self._is_staged = True
            self._prepare(asking, [self.usual])
            self._send("when", self._actor, asking)
        elif claim.mood == "cannot":
            self.cannot(self.actor(claim), asking)
        else:
            self._can(actor := self.actor(claim), asking)
            for other in self._all_but(actor) if "only" in claim.slots else ():
                self.cannot(other, asking, permitted=actor)

    def actor(self, claim: Claim) -> str:
        said = claim.actor.lower()
        names = {word.lower() for name, one in self._words.actors.items() for word in (name, one.role)}
        is_whoever = re.fullmatch(r"i|(?:an?|the) (?:api )?client", said) and "client" not in names
        if not said or (claim.mood != "cannot" and is_whoever):
            return self.usual
        if re.fullmatch(r"(?:an?|the) (?:anonymous|unauthenticated) (?:api )?(?:client|caller)", said):
            return VISITOR
        anyone = VISITOR if claim.mood == "can" else self.usual  # “Anyone can” is not shown by a member who can.
        return self._words.actor(said, denied=claim.mood == "cannot") or anyone

    def _all_but(self, actor: str) -> list[str]:
        roles = {name: self._words.actors[name].role or name for name in self.actors}
        if not (others := [name for name in self.actors if roles[name] != roles.get(actor)]):
            raise NoPath("“Only” needs an actor with another role in surveyor.yaml", basis="no_actor")
        return [*others, VISITOR]

    def _prepare(self, asking: Asking, makers: list[str]) -> bool:
        """Makes the samples that its path names. Gives whether it is about one."""
        if not self._is_staged:
            self._collections.clear()
        is_write, parts = asking.method not in _READS, asking.path.partition("?")[0].split("/")
        is_own = UNIQUE in asking.path
        for index in (index for index, part in enumerate(parts) if is_parameter(part)):
            collection, is_given = "/".join(parts[:index]), parts[index][1:-1] in self._parameters
            route, is_last = self._routes.find("POST", collection), not any(map(is_parameter, parts[index + 1 :]))
            if collection not in self._collections and route and (not is_given or (is_write and is_last)):
                making = Asking("POST", collection + "/" * route.path.endswith("/"), self._routes.body_for(route))
                self._require_writes(making)
                text = f"{' or else '.join(makers)} has made a sample with {making}"
                self.draft.add("given", text, "make", actors=makers, request=str(making), body=making.body)
                self._collections.add(collection)
            elif collection not in self._collections and not is_given:
                reason = f"The contract shows no way to make the record that {parts[index]} names"
                raise NoPath(f"{reason}, and api.parameters gives it no value", parts[index])
            is_own = is_own or collection in self._collections
        if is_write:
            self._require_writes(asking)
        if is_write and not is_own and not self._makes_a_record(asking):
            raise NoPath(
                f"{asking} would change a record that no test has made. Write {{id}} for a sample", str(asking)
            )
        return is_own

    def _makes_a_record(self, asking: Asking) -> bool:
        """Within a record that is no sample, a POST may as well close it or pay from it, unless it is known to add."""
        if asking.method != "POST":
            return False
        route, path = self._routes.find("POST", asking.path), asking.path.partition("?")[0].rstrip("/")
        is_within = "{" in route.path if route else re.search(r"\{|/\d+(/|$)", path)
        return not is_within or bool(
            route and not is_parameter(route.path.rpartition("/")[2]) and self._routes.find("GET", f"{path}/{{id}}")
        )

    def _require_writes(self, asking: Asking) -> None:
        if avoided := first_named(asking.path, self._avoid):
            raise NoPath(f"{asking} speaks of “{avoided}”, which is to be avoided", str(asking))
        if not self._may_write:
            raise NoPath(f"{asking} is a write, and allow_writes does not name the API", basis="no_writes")

    def _send(self, role: Literal["when", "attempt"], actor: str, asking: Asking) -> int:
        text, method = f"{actor} {'sends' if role == 'when' else 'tries'} {asking}", role.replace("when", "send")
        self._is_listed = bool(self._routes.find(asking.method, asking.path))
        self._asked = self.draft.add(role, text, method, actor=actor, request=str(asking), body=asking.body)
        if asking.method == "POST" and role == "when":
            self._collections.add(asking.path.rstrip("/"))
        if asking.method not in _READS:
            self._write, self._written = self._asked, asking
        return self._asked

    def _with_body(self, asking: Asking) -> Asking:
        if asking.body or asking.method in (*_READS, "DELETE"):
            return asking
        if not (route := self._routes.find(asking.method, asking.path)):
            raise NoPath(f"The contract does not list {asking}, so nothing says what to send", str(asking))
        return Asking(asking.method, asking.path, self._routes.body_for(route))

    def _check(self, claim: Claim) -> None:
        slots, draft = claim.slots, self.draft
        value = slots.get("value", slots.get("text"))
        # What an earlier write has put there must go missing when that write is held back.
        was_written = value is not None and (UNIQUE in value or bool(self._written and value in self._written.body))
        is_readback = self._write not in (None, self._asked) and was_written
        unseen: tuple[SabotageKind, int | None] = ("swallow", self._write) if is_readback else ("conceal", None)
        if claim.kind == "api_status":
            draft.check(
                f"it answers {slots['status']}",
                "answers",
                ("plant", None),
                status=int(slots["status"]),
                listed=self._is_listed or None,
            )
            if slots["status"] == "403" and self._actor in self.actors:
                self._known(self._actor)
            return
        if "not" in slots and "value" in slots:
            raise NoPath("It is not clear whether the field or its value is denied", claim.words, "partial")
        if "not" in slots and claim.kind == "api_field":
            draft.check(f"it has no field {slots['field']}", "lacks_field", ("plant", None), name=slots["field"])
        elif "not" in slots:
            # What a change or a deletion takes away must be seen to stay when that is held back.
            was_there = is_readback and bool(self._written and self._written.method != "POST")
            draft.check(f"it does not hold “{value}”", "lacks", unseen if was_there else ("plant", None), text=value)
        elif claim.kind == "api_field":
            text = f"it has the field {slots['field']}" + f", which is “{value}”" * (value is not None)
            draft.check(text, "has_field", unseen, name=slots["field"], value=value)
        else:
            draft.check(f"it holds “{value}”", "contains", unseen, text=value)
        if not any(step.calls[-1].args["method"] in ("answers", "succeeds") for step in draft.steps[self._asked :]):
            draft.add("control", "that is a success, since the sentence does not say otherwise", "succeeds")

    def _can(self, actor: str, given: Asking) -> None:
        asking, draft = self._with_body(given), self.draft
        may_be_anothers = asking.method in _READS or actor not in self.actors
        makers = [actor] * (actor in self.actors) + (self.actors or [self.usual]) * may_be_anothers
        is_own = self._prepare(asking, list(dict.fromkeys(makers)))
        item = f"{asking.path.rstrip('/')}/{{id}}" if asking.method == "POST" else asking.path
        is_marked = asking.method == "DELETE" or UNIQUE in asking.body or FRESH in asking.body
        if asking.method not in _READS and not (is_marked and self._routes.find("GET", item)):
            reason = f"A success message is no evidence, and no way is known to read back what {asking} writes"
            raise NoPath(f"{reason}. Say which request then shows it", str(asking))
        if asking.method == "DELETE" and not asking.is_on_one:
            raise NoPath(f"Nothing says what {asking} removes. Say which request then shows it", str(asking))
        sent = self._send("when", actor, asking)
        draft.check(
            "it answers with a status from 200 to 299", "succeeds", ("plant", None), guessed=asking != given or None
        )
        if asking.method == "DELETE":
            draft.check("the record is gone", "is_gone", ("swallow", sent))
        elif asking.method not in _READS:
            draft.check("a fresh read shows what was written", "has_kept", ("swallow", sent))
        elif is_own and asking.is_on_one and asking.method == "GET":
            draft.check("it shows the sample", "shows_sample", ("conceal", None))

    def cannot(self, actor: str, given: Asking, permitted: str = "") -> None:
        asking, draft = self._with_body(given), self.draft
        others = [permitted] if permitted else [name for name in self.actors or [self.usual] if name != actor]
        if not others:
            raise NoPath(f"A refusal needs somebody else in surveyor.yaml who can call {asking}", basis="no_actor")
        is_own, what = self._prepare(asking, others), {"request": str(asking), "body": asking.body}
        changes = is_own and asking.method not in (*_READS, "POST")
        if actor != VISITOR:
            self._known(actor)
        control = f"somebody else can call {asking}"
        if not changes:  # Otherwise it comes last, since it changes the sample.
            draft.add("control", control, "someone_can", actors=others, **what)
        tried = self._send("attempt", actor, asking)
        draft.check(f"{actor} is refused", "refuses", ("permit", tried))
        if changes and asking.is_on_one:
            draft.check("the record is as it was", "is_as_it_was", ("permit", tried))
        elif asking.method == "POST" and UNIQUE in asking.body and self._routes.find("GET", asking.path):
            draft.check("nothing was added", "has_not_listed", ("permit", tried))
        if changes:
            draft.add("control", control, "someone_can", actors=others, **what)

    def _known(self, actor: str) -> None:
        self.draft.add("control", f"the API knows {actor}", "knows", actor=actor, guarded=self._routes.guarded)


def asked_by(claim: Claim, routes: Routes) -> list[Asking]:
    """The requests that a claim may mean at this API."""
    if "verb" in claim.slots:
        return [Asking(one.method, one.path) for one in routes.for_deed(claim.slots["verb"], claim.slots["entity"])]
    method, path = claim.slots["request"].split()
    if unknown := re.search(r"\{(?!unique\})[^}]*\}", path.partition("?")[2]):
        raise NoPath(f"Nothing gives {unknown[0]} a value. In a query, write the value itself", unknown[0], "partial")
    try:
        json.loads(body := claim.slots.get("body", "") or "0")
    except (ValueError, RecursionError):
        raise NoPath("A request's body must be JSON", claim.slots["body"], "partial") from None
    return [Asking(method, routes.without_base(path), body * ("body" in claim.slots))]
