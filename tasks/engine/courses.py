"""Which job runs when, and whose result stands.

Tests that keep to their own records run side by side first. What went as expected there stands. All else is done
again with nothing beside it, so that no test is blocked or thrown away for another's doing. A red check in a run is the
exception: it stands, and its second try is alone, since no second try may turn a red test into a verified one.
"""

from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field, replace
from pathlib import Path
from queue import SimpleQueue

from ...core.results import Outcome
from ...sensors.support.steps import Job
from .lanes import Answer, Lane


@dataclass
class Course:
    """One test's jobs, and how far they have got."""

    test: str
    jobs: list[Job]
    on_trouble: bool
    """Whether the later jobs are only there to confirm a first that was red or lost."""
    _answers: list[Answer] = field(default_factory=list)

    @property
    def in_company(self) -> list[Job]:
        return self.jobs[:1] if self.on_trouble else self.jobs

    @property
    def has_begun(self) -> bool:
        return bool(self._answers)

    def try_in_company(self, lane: Lane, turns: Path) -> list[Outcome]:
        """Gives the outcomes that stand."""
        for number, job in enumerate(self.in_company):
            self._answers.append(answer := lane.do(self.test, number, replace(job, turns=str(turns))))
            if _is_as_expected(job, answer.outcome):
                continue
            statuses = {one.status for one in (answer.outcome, *answer.outcome.steps)}
            is_final = "in_doubt" in statuses or (self.on_trouble and answer.outcome.status == "red")
            if not is_final and all(one.may_repeat for one in self._answers):
                self._answers.clear()
            break
        return [answer.outcome for answer in self._answers]

    def finish(self, lane: Lane) -> Iterator[Outcome]:
        for number, job in list(enumerate(self.jobs))[len(self._answers) :]:
            if why := self._needless(job):
                answer = Answer(Outcome(test=self.test, job=number, status="skipped", message=why))
            else:
                answer = lane.do(self.test, number, job)
            self._answers.append(answer)
            yield answer.outcome

    def _needless(self, job: Job) -> str:
        """Only a green test is sabotaged, and only one that reached a verdict is tried a second time."""
        trials = [
            answer.outcome.status for answer, its in zip(self._answers, self.jobs, strict=False) if not its.sabotage
        ]
        worst = next((status for status in trials if status != "passed"), None)
        if not (self.on_trouble and trials):
            return "an earlier trial was not green" * bool(worst and (worst != "red" or job.sabotage))
        if worst not in ("red", "lost"):
            return "there is nothing to confirm"
        return "it has changed something that is no sample" * (not self._answers[0].may_repeat)


def _is_as_expected(job: Job, outcome: Outcome) -> bool:
    is_noticed = bool(outcome.last and outcome.last.status == "red")
    return outcome.status == "passed" and (is_noticed or not job.sabotage)


def run_courses(
    lanes: Sequence[Lane], courses: Sequence[Course], together: Sequence[Course], turns: Path
) -> Generator[Outcome, None, None]:
    """Those that are `together` start on all the lanes. The first lane then does the rest, and ends what they left."""
    waiting, news = iter(together), SimpleQueue[Outcome | Future[None]]()

    def keep_company(lane: Lane) -> None:
        while course := next(waiting, None):
            for outcome in course.try_in_company(lane, turns):
                news.put(outcome)

    with ThreadPoolExecutor(len(lanes)) as threads:
        try:
            busy = {threads.submit(keep_company, lane): lane for lane in lanes}
            for future in busy:
                future.add_done_callback(news.put)
            closing: list[Future[None]] = []
            while busy:
                if isinstance(new := news.get(), Outcome):
                    yield new
                    continue
                new.result()
                if (lane := busy.pop(new)) is not lanes[0]:
                    closing.append(threads.submit(lane.close))
            if any(not course.has_begun for course in together):
                lanes[0].close()  # Another lane's sign-in may have ended this one's sessions.
            for course in courses:
                yield from course.finish(lanes[0])
            lanes[0].close()
            wait(closing)
        finally:
            for lane in lanes:
                lane.abort()
            threads.shutdown()
            for lane in lanes:
                lane.close()
