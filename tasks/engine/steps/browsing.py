"""Browser steps as calls. Which control a name means is settled on the page, each time the test runs."""

import re
from urllib.parse import urlsplit

from ....core.appmap import VISITOR
from ....core.scenarios import Argument, Call, SabotageKind, Sense
from ....core.words import has_phrase, mentions, split
from ....core.written import WrittenStep
from ..planning.script import Draft, Role, Script
from ..planning.vocabulary import NoPath
from .phrasing import Phrase, sounds_like
from .placeholders import Placeholders, has_placeholder

_OPEN_TO: dict[str, list[SabotageKind]] = {"move": [], "entry": ["substitute", "skip"], "stroke": ["swallow", "skip"]}
_SESSIONS = ("be", "sign_in", "sign_out", "is_signed_in")
_HOME = ("", "home", "homepage", "start", "main", "front", "first", "application", "app", "site")
_REMEMBERED = ("it", "that", "this", "same", "remembered")
_UNSCOPED = (*_SESSIONS, "go", "reload", "back", "remember", "is_at", "is_titled", "is_refused", "asks", "downloads")


class Browser:
    """Adds the browser steps of one scenario to its script."""

    def __init__(self, script: Script, avoid: list[str]) -> None:
        self._script = script
        self._avoid = avoid
        self._me = ""
        self._guests: set[str] = set()
        self.placeholders = Placeholders(script)
        self.open_to: dict[Draft, list[SabotageKind]] = {}
        self.senses: dict[Draft, Sense] = {}

    def knows(self, who: str) -> bool:
        return who in ("", "i", "we", "he", "she", "they", "user", *self._guests) or bool(self._named(who))

    def brings_in(self, phrase: Phrase) -> bool:
        """Whether the step gives a name to somebody who is not a configured actor."""
        as_visitor = phrase.negated or self._named(str(phrase.args.get("actor", ""))) == VISITOR
        return not self.knows(phrase.who) and ("username" in phrase.args or (phrase.do == "be" and as_visitor))

    def add(self, step: WrittenStep, phrase: Phrase) -> None:
        if "within" in phrase.args and phrase.do in _UNSCOPED:
            raise NoPath("This step is about the whole page, and cannot be kept to a part of it")
        if phrase.do == "be":
            return self._introduce(phrase)
        if phrase.do in _SESSIONS:
            return self._session(step, phrase)
        actor, args = self._actor(phrase.who), self._place(phrase.args)
        if avoided := next((w for w in self._avoid if not phrase.is_check and has_phrase(_aim(phrase, args), [w])), ""):
            raise NoPath(f"Controls and pages that speak of “{avoided}” are left alone")
        if phrase.do == "remember":
            args["name"] = _remembered_as(str(args.get("name", "it")))
            self.placeholders.pages.add(str(args["name"]))
        lent = self.placeholders.take(args.values(), entered=phrase.do in ("fill", "upload"))
        if phrase.is_check:
            return self._check(step, phrase, actor, args, lent)
        if phrase.do != "go" and phrase.negated:
            args["negated"] = True
        tried = phrase.tries and phrase.do != "go"
        role: Role = "attempt" if phrase.tries else "given" if step.mood == "given" else "when"
        text = (
            f"{actor} goes to {args['address'] or 'the first page'}" if phrase.can and phrase.do == "go" else step.text
        )
        call = Call(do="try" if tried else "act", actor=actor, args={"method": phrase.do} | args)
        self.open_to[draft := self._script.add(role, text, [*lent, call])] = _OPEN_TO[phrase.kind]
        if phrase.kind == "stroke":
            self._script.act = draft
        if phrase.can and phrase.do == "go":
            self._check(step, Phrase("is_refused", "refusal", True, negated=not phrase.negated), actor, {}, [])
        return None

    def _check(
        self, step: WrittenStep, phrase: Phrase, actor: str, args: dict[str, Argument], lent: list[Call]
    ) -> None:
        method, kind, text = phrase.do, phrase.kind, str(args.get("text", ""))
        if "text" in args and not text.strip():
            raise NoPath("Every page shows an empty text, so this checks nothing")
        if method == "sees" and not phrase.negated and "within" not in args and (sound := self._sound(text)):
            method, kind = "tells", sound
        if phrase.negated:
            args["negated"] = True
            kind = {"presence": "absence", "refusal": "presence", "error": "message"}.get(kind, kind)
        self._add_check(step, kind, [*lent, Call(do="check", actor=actor, args={"method": method} | args)])

    def _sound(self, text: str) -> str:
        calls = (call for draft in self._script.drafts for call in draft.calls)
        return "" if any(call.args.get("value") == text for call in calls) else sounds_like(re.sub("{.*?}", "", text))

    def _add_check(self, step: WrittenStep, sense: str, calls: list[Call]) -> None:
        draft = self._script.add("then" if step.mood == "then" else "control", step.text, calls)
        if draft.role == "then":
            self.senses[draft] = sense  # pyright: ignore[reportArgumentType]

    def _place(self, args: dict[str, Argument]) -> dict[str, Argument]:
        """A page is named by its address, by the name it was remembered under, or as exploration saw it."""
        args = dict(args)
        if "address" in args and _remembered_as(str(args["address"])) in self.placeholders.pages:
            args["page"] = args.pop("address")
        if "page" in args:
            name = _page_name(str(args.pop("page")))
            remembered = _remembered_as(name)
            screens = {screen.address for screen in self._script.words.screens(name)} if name else set()
            if remembered in self.placeholders.pages:
                args["address"] = f"{{{remembered}}}"
            elif name in _HOME or len(screens) == 1:
                args["address"] = "" if name in _HOME else screens.pop()
            elif self._script.app.sign_in and mentions(name, "sign_in") and not screens:
                args["address"] = self._script.app.sign_in.home
            else:
                found = (
                    f"is at {' and at '.join(sorted(screens))}" if screens else "was neither remembered nor explored"
                )
                raise NoPath(f"The page “{name}” {found}. Give its address in quotes")
        if re.match(r"\s*(?!https?:)[a-z][a-z0-9+.-]*:", str(args.get("address", "")), re.IGNORECASE):
            raise NoPath("Only a page of the application can be opened")
        return args

    # People

    def _named(self, who: str) -> str | None:
        words = self._script.words
        return (
            VISITOR if words.among(who, "anonymous") or who == "anonymous" else words.configured(who) if who else None
        )

    def _actor(self, who: str, *, signed_in: bool = True) -> str:
        script = self._script
        if who in ("i", "we", "user") and not self._named(who):
            actor = self._me = self._me or VISITOR
        elif who in ("", "he", "she", "they"):
            actor = script.actor or VISITOR
        else:
            actor = self._named(who) or who
        new = not any(call.actor == actor for draft in script.drafts for call in draft.calls)
        if new and (not signed_in or actor in self._guests):
            script.set_up(f"{actor} has a browser open", [Call(do="arrive", actor=actor)])
            script.mark_present(actor)
        script.actor = script.present(actor)
        return actor

    def _introduce(self, phrase: Phrase) -> None:
        said = str(phrase.args.get("actor", ""))
        if self.brings_in(phrase):
            self._guests.add(phrase.who)
            self._actor(phrase.who)
            return
        actor = VISITOR if phrase.negated else self._named(said or phrase.who)
        if not (actor or said) and self.knows(phrase.who) and len(self._script.words.actors) == 1:
            (actor,) = self._script.words.actors
        if actor is None or (phrase.negated and self._named(phrase.who) not in (None, VISITOR)):
            known = ", ".join([*self._script.words.actors, "a visitor"])
            raise NoPath(f"Say who that is, by name or role: {known}", basis="no_actor")
        if phrase.who in ("i", "we", "user", ""):
            self._me = actor
        elif self._named(phrase.who) != actor:
            raise NoPath(f"“{phrase.who}” cannot be another name for {actor}. Write {actor}", basis="no_actor")
        self._actor(actor)

    def _session(self, step: WrittenStep, phrase: Phrase) -> None:
        if not self._script.app.sign_in:
            raise NoPath("Exploration found no way to sign in")
        if self._script.app.sign_in.is_by_key and phrase.args.get("wrong") == "username":
            raise NoPath("The sign-in form asks for no username")
        if not self.knows(phrase.who):
            self._guests.add(phrase.who)
        actor = self._actor(phrase.who, signed_in=phrase.do != "sign_in")
        args = {"method": phrase.do} | phrase.args | ({"negated": True} if phrase.negated else {})
        if phrase.is_check:
            return self._add_check(step, "state", [Call(do="check", actor=actor, args=args)])
        if phrase.do == "sign_in" and "username" not in args:
            name = self._named(str(args.pop("actor", ""))) or actor
            if name not in self._script.words.actors:
                raise NoPath(
                    "Say as whom: a configured actor, or a username and a password in quotes", basis="no_actor"
                )
            args["actor"] = name
        elif phrase.do == "sign_in" and not has_placeholder(args["password"]) and self._named(str(args["username"])):
            raise NoPath("A feature file is no place for a password. Write “signs in”, or “with a wrong password”")
        self.placeholders.take(phrase.args.values(), entered=True)
        role: Role = "given" if step.mood == "given" else "when"
        self._script.act = self._script.add(role, step.text, [Call(do="act", actor=actor, args=args)])
        self.open_to[self._script.act] = ["substitute" if "wrong" in args else "skip"]
        return None


def _page_name(name: str) -> str:
    return re.sub(r"^the | page$", "", name.strip().lower())


def _remembered_as(name: str) -> str:
    """The placeholder of a remembered page. It ends in "page", which keeps it apart from the value of that name."""
    words = " ".join(split(_page_name(name)))
    return "remembered page" if words in _REMEMBERED else f"{words} page"


def _aim(phrase: Phrase, args: dict[str, Argument]) -> str:
    """The words by which an action names its control or its page."""
    chosen = args.get("value", "") if phrase.do == "choose" else ""
    return f"{args.get('name', '')} {chosen} {urlsplit(re.sub('{.*?}', '', str(args.get('address', '')))).path}"
