// What one page has sent, and what it is still waiting for.

import type { Page, Request, Response } from "@playwright/test";

import { isWrite } from "./bounds";
import { origin, type Settings } from "./settings";

export const GATEWAY_TROUBLE = [502, 503, 504];
/** How an application may answer somebody whose session has ended. */
export const REFUSALS = [401, 403, 404, 419, 440];
const NO_CONTENT = 204; // The page stays.
const READ_WAIT_MS = 5000; // Where there are long polls, a read that is still open after this is taken for one.
const BODY_WAIT_MS = 1000; // An answer whose body the page never reads is never reported as finished.
const BROKE_OFF = /ERR_(?:CONNECTION_\w+|EMPTY_RESPONSE|TIMED_OUT|CONTENT_LENGTH_MISMATCH|INCOMPLETE_CHUNKED\w+)/;
const DATA = ["document", "xhr", "fetch"];
/** The origins that have left a read open for as long as a page is waited for. */
const polling = new Set<string>();

export class Traffic {
  /** Of the page that is showing. */
  status: number = 0;
  /** Whether it came with a challenge for HTTP authentication. */
  wantsPassword = false;
  /** Whether it is the very answer to a form. */
  posted = false;
  /** Whether it, or data that it asked for, was refused. */
  refused = false;
  /** What it asked of the application in vain, and why: it shows less than there is. */
  readonly missed = new Map<string, string>();
  authorization = "";
  readonly writes: Request[] = [];
  readonly writeStatuses: number[] = [];
  readonly unanswered: Request[] = [];
  /** Each request under way, and until when it is worth waiting for. */
  readonly #open = new Map<Request, number>();

  constructor(
    private readonly page: Page,
    private readonly settings: Settings,
  ) {
    page.on("request", (request) => this.#sent(request));
    page.on("response", (response) => this.#answered(response));
    page.on("requestfinished", (request) => this.#open.delete(request));
    page.on("requestfailed", (request) => this.#failed(request));
  }

  get waiting(): boolean {
    return [...this.#open.values()].some((until) => performance.now() < until);
  }

  giveUp(): void {
    for (const [request, until] of this.#open) {
      if (until !== Infinity) continue;
      if (isWrite(request)) this.unanswered.push(request);
      if (isVital(request)) this.#miss(request, "no answer came");
      else polling.add(origin(request.url()));
    }
    this.#open.clear();
  }

  #isOwn(request: Request): boolean {
    return this.settings.isTarget(request.url()) || this.settings.mayWrite(request.url());
  }

  #miss(request: Request, cause: string): void {
    if (this.#isOwn(request) && [...DATA, "script"].includes(request.resourceType()))
      this.missed.set(request.url(), cause);
  }

  #sent(request: Request): void {
    if (!DATA.includes(request.resourceType()) || !this.settings.mayRead(request.url())) return;
    const mayBePoll = !isVital(request) && (polling.has(origin(request.url())) || !this.#isOwn(request));
    this.#open.set(request, mayBePoll ? performance.now() + READ_WAIT_MS : Infinity);
    this.authorization = request.headers().authorization ?? this.authorization;
    if (isWrite(request)) this.writes.push(request);
  }

  #answered(response: Response): void {
    const request = response.request();
    if (this.writes.includes(request)) {
      this.writeStatuses.push(response.status());
      if (GATEWAY_TROUBLE.includes(response.status())) this.unanswered.push(request);
    }
    if (request.isNavigationRequest() && request.frame() === this.page.mainFrame()) {
      [this.status, this.posted] = [response.status(), isWrite(request)];
      this.wantsPassword = this.status === 401 && /basic|digest/i.test(response.headers()["www-authenticate"] ?? "");
      if (this.status !== NO_CONTENT) {
        this.missed.clear();
        this.refused = false;
      }
      this.#open.clear(); // Leaving a page ends its requests, and no event says so.
      this.#open.set(request, performance.now() + READ_WAIT_MS);
    } else if (response.headers()["content-type"]?.startsWith("text/event-stream")) {
      this.#open.delete(request);
    } else if (this.#open.has(request)) {
      this.#open.set(request, performance.now() + BODY_WAIT_MS);
    }
    this.refused ||= REFUSALS.includes(response.status()) && DATA.includes(request.resourceType());
    this.missed.delete(request.url());
    if (GATEWAY_TROUBLE.includes(response.status())) this.#miss(request, `status ${response.status()}`);
  }

  #failed(request: Request): void {
    this.#open.delete(request);
    const failure = request.failure()?.errorText ?? "";
    const [cause] = BROKE_OFF.exec(failure) ?? [];
    if (cause && !isWrite(request)) this.#miss(request, cause);
    if (this.writes.includes(request) && !/ABORTED|BLOCKED/.test(failure)) this.unanswered.push(request);
  }
}

function isVital(request: Request): boolean {
  return isWrite(request) || request.isNavigationRequest();
}
