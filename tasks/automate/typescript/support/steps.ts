// What a step is for, and so what its trouble means. Each of these wraps the body of a `test.step`.

import { test } from "@playwright/test";

import { Browsing } from "./browsing";
import type { Tab } from "./tab";
import { Blocked, CAPTCHA, Challenged, Denied, InDoubt, Unreachable } from "./trouble";

type Body = () => Promise<void>;
type Role = "arrange" | "act" | "attempt" | "check" | "checkKnownDefect";
/** The steps on which the verdict rests. */
const DECISIVE: Role[] = ["attempt", "check", "checkKnownDefect"];

export abstract class Steps extends Browsing {
  /** The tabs that outlive the step that opened them. */
  protected readonly lasting = new Set<Tab>();
  protected doubts: string[] = [];
  #seen = "";
  #expectsDefect = false;

  /** Sets the scene. */
  arrange(body: Body): Body {
    return () => this.#run("arrange", body);
  }

  /** Does what the requirement is about. If the application refuses, the check that follows weighs that. */
  act(body: Body): Body {
    return () => this.#run("act", body);
  }

  /** Does something that the application is expected to refuse. A crash is no refusal. */
  attempt(body: Body): Body {
    return () => this.#run("attempt", body);
  }

  /** Shows that a check could have come out the other way. */
  control(body: Body): Body {
    return () => this.#run("arrange", body);
  }

  check(body: Body): Body {
    return () => this.#run("check", body);
  }

  /** The test is expected to fail at an assertion in this step. Failing in any other way, or passing, is a failure. */
  checkKnownDefect(body: Body): Body {
    this.#expectsDefect = true;
    return () => this.#run("checkKnownDefect", body);
  }

  override note(seen: string): void {
    this.#seen = seen;
  }

  override doubt(cause: string): void {
    this.doubts.push(cause);
  }

  override async close(): Promise<void> {
    await super.close();
    if (this.#expectsDefect && test.info().status === "passed") {
      throw new Error("The known defect is gone. Run `surveyor verify` to prove the test and have this spec renewed.");
    }
  }

  /** After a decisive step. `answered` counts each tab's writes before it. It may find that the step shows nothing. */
  protected abstract observed(failed: boolean, answered: Map<Tab, number>): Promise<Error | undefined>;

  async #run(role: Role, body: Body): Promise<void> {
    const answered = new Map([...this.tabs].map((tab) => [tab, tab.traffic.writeStatuses.length]));
    [this.#seen, this.lastUsed] = ["", undefined];
    const thrown = await body().then(
      () => undefined,
      (error) => (error instanceof Error ? error : Error(`${error}`)),
    );
    let problem = (await this.#challenge(thrown)) ?? this.#meaning(role, thrown, answered);
    if (DECISIVE.includes(role) && (!problem || isAssertion(problem)))
      problem = this.#missing() ?? (await this.observed(!!problem, answered)) ?? problem;
    if (role !== "act") this.doubts = [];
    for (const tab of this.tabs) if (!this.lasting.has(tab)) await this.closeTab(tab);
    if (!problem) return;
    problem.stack = this.secrets.scrub(problem.stack ?? "");
    problem.message = this.secrets.scrub(problem.message);
    if (role === "checkKnownDefect" && isAssertion(problem)) test.info().fail(true, "The requirement is not met.");
    throw problem;
  }

  /** What stands before the application is neither its refusal nor its defect. */
  async #challenge(error?: Error): Promise<Challenged | undefined> {
    const tab = this.lastUsed;
    if (!tab || error instanceof Challenged) return undefined;
    if (tab.traffic.status === 429) return new Challenged("the application answered 429, too many requests");
    return (await tab.probe(error ? "captcha" : "wall").catch(() => false)) ? new Challenged(CAPTCHA) : undefined;
  }

  #missing(): Unreachable | undefined {
    const [missed] = this.lastUsed?.traffic.missed ?? [];
    if (!missed) return undefined;
    const [url, cause] = missed;
    return new Unreachable(`${url.split("?")[0]} could not be loaded (${cause}), so the page shows less than there is`);
  }

  /** What a step's error, or the lack of one, amounts to. */
  #meaning(role: Role, error: Error | undefined, answered: Map<Tab, number>): Error | undefined {
    const [unanswered] = [...this.tabs].flatMap((tab) => tab.traffic.unanswered);
    if (unanswered) return new InDoubt(`a write to ${unanswered.url()} got no answer, so its outcome is unknown`);
    const worst = Math.max(...[...this.tabs].flatMap((tab) => tab.traffic.writeStatuses.slice(answered.get(tab))));
    if (role === "attempt" && worst >= 500) return new Blocked(`the application answered ${worst}, which is a crash`);
    if (!error || (role === "act" && error instanceof Denied)) return undefined;
    if (!isAssertion(error)) return this.doubts.length ? headed(error, `After ${this.doubts[0]}: `) : error;
    if (this.doubts.length) return new Blocked(`the check failed, but ${this.doubts[0]}`);
    return this.#seen ? headed(error, `Seen: ${this.#seen}\n\n`) : error;
  }
}

function isAssertion(error: Error): boolean {
  return "matcherResult" in error;
}

/** Reporters print the message from the stack. */
function headed(error: Error, heading: string): Error {
  const message = heading + error.message;
  error.stack = error.stack?.replace(error.message, () => message);
  error.message = message;
  return error;
}
