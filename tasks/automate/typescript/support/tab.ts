// One actor's browser: a context with one page. Every act waits, within bounds, until the page is at rest.

import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual as same } from "node:util";

import type { BrowserContext, Dialog, Locator, Page, Request, Route } from "@playwright/test";

import { isWrite } from "./bounds";
import type { Browsing } from "./browsing";
import type { Session } from "./sessions";
import { GATEWAY_TROUBLE, Traffic } from "./traffic";
import { Avoided, Blocked, Denied, firstLine, Lost, Unreachable } from "./trouble";
import { sounds } from "./words";

const LOAD_MS = 20_000;
const READY_MS = 10_000;
const RESTLESS_MS = 1500; // A page that never stops changing is read as it is.
const READ_ATTEMPTS = 3;

export class Tab {
  context!: BrowserContext;
  page!: Page;
  traffic!: Traffic;
  /** What the browser's own dialogs asked during the last act. */
  dialogs: string[] = [];
  /** Whether the last page to be opened sent the browser elsewhere. */
  diverted: boolean = false;
  /** The list that was last opened here, and its address. */
  showing: string[] = [];
  /** The address and the caption of the page on which the last write was done or given up. */
  actedOn: string[] = [];
  /** The forgery tokens of the sign-in form. They often last as long as the session. */
  tokens: Record<string, string> = {};
  /** Whether a field took less than was typed in it, since a page was last opened. */
  cutShort: boolean = false;
  username: string = "";
  /** The actor's own HTTP basic authentication. */
  basic: Session["basic"];
  #carried: Record<string, string> = {};
  #alerts: string[] = [];
  #acceptsDialogs = true;
  #atDoor = false;
  #before: ReturnType<Probe["wording"]> = { lines: [], objections: [] };

  constructor(readonly browsing: Browsing) {}

  /** Go on in a new context. */
  async start(state?: Session): Promise<void> {
    await this.context?.close();
    this.context = await this.browsing.newContext(state);
    this.page = await this.context.newPage();
    [this.basic, this.#carried] = [state?.basic, state?.session ?? {}];
    if (Object.keys(this.#carried).length) await this.#fillSessionStorage();
    this.page.on("dialog", (dialog) => this.#answer(dialog));
    this.traffic = new Traffic(this.page, this.browsing.settings);
  }

  async state(): Promise<Session> {
    if (this.username) this.#carried = (await this.storedCredentials("sessionStorage")) ?? this.#carried;
    return { ...(await this.context.storageState({ indexedDB: true })), session: this.#carried, basic: this.basic };
  }

  /** The entries of the target's storage that look like a session. Nothing while the page is elsewhere. */
  async storedCredentials(storage: string): Promise<Record<string, string> | undefined> {
    if (!this.browsing.settings.isTarget(this.page.url())) return undefined;
    return this.page.evaluate((name) => __probe.credentialsIn(name), storage).catch(() => undefined);
  }

  /** The same actor in a new context. It has the cookies and storage, and nothing that a page merely displays. */
  async afresh(): Promise<Tab> {
    return this.browsing.newTab(this.username, await this.state());
  }

  /** Call a function of probe.js or door.js. */
  async probe<K extends keyof Probe>(name: K, ...rest: Parameters<Probe[K]>): Promise<ReturnType<Probe[K]>> {
    this.browsing.lastUsed = this;
    // The browser itself asks, which no script can see.
    if (name === "asksToSignIn" && this.traffic.wantsPassword) return true as ReturnType<Probe[K]>;
    const call = () =>
      this.page.evaluate(`__probe.${name}(...${JSON.stringify(rest)})`) as Promise<ReturnType<Probe[K]>>;
    try {
      return await call();
    } catch {
      await this.settle(); // The page went elsewhere of its own accord.
      return call();
    }
  }

  /** Load a page anew, and return its status. Passing trouble is retried, unless the load has written. */
  async tryOpen(address: string): Promise<number> {
    const url = this.browsing.settings.absolute(address.replaceAll("{username}", encodeURIComponent(this.username)));
    let problem = this.browsing.settings.mayRead(url) ? "" : "BLOCKED: surveyor.yaml does not name its origin";
    [this.cutShort, this.browsing.lastUsed] = [false, this];
    const { written } = this.browsing.bounds;
    for (let attempt = 0; attempt < READ_ATTEMPTS && !/BLOCKED|Download|Timeout|CERT/.test(problem); attempt++) {
      if (this.browsing.bounds.written > written) break;
      await sleep(300 * attempt);
      if ((problem = await this.#load(url))) continue;
      await this.settle();
      await this.#requireReady();
      this.diverted = !same(route(this.page.url()), route(url));
      return this.traffic.status;
    }
    const untrusted = problem.includes("CERT") && this.browsing.settings.target.ca_file;
    const advice = untrusted ? ". Trust target.ca_file on this machine, or run `surveyor typescript --check`" : "";
    throw new Unreachable(`${url} could not be loaded (${problem})${advice}`);
  }

  /** On the way to a sign-in form, a page may answer with a refusal and still show the way. */
  atTheDoor<T>(body: () => Promise<T>): Promise<T> {
    this.#atDoor = true;
    return body().finally(() => (this.#atDoor = false));
  }

  async open(address: string): Promise<void> {
    const status = await this.tryOpen(address);
    if (this.#atDoor && status >= 400 && status < 500) return;
    const answer = `${address || "the first page"} answered ${status}`;
    if (status === 401 || status === 403) throw new Denied(answer);
    if (status >= 400) throw status >= 500 ? new Unreachable(answer) : new Lost(answer);
  }

  async reload(): Promise<void> {
    if (this.traffic.posted) return this.open(this.page.url()); // The browser's own reload would send the form again.
    await this.page.reload({ timeout: LOAD_MS });
    await this.settle();
    await this.#requireReady();
  }

  /** A notice may lie over the control for some seconds. */
  click(control: Locator): Promise<void> {
    return this.#act(control, async () => {
      await this.#requireNotAvoided(control);
      await control.click({ noWaitAfter: true, timeout: 3 * this.browsing.findMs });
    });
  }

  /** A test may be older than the word to leave its control alone. */
  async #requireNotAvoided(control: Locator): Promise<void> {
    const { avoid } = this.browsing.settings;
    if (!avoid.length) return;
    const spaced = (words: string) => ["", ...(words.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []), ""].join(" ");
    const called = spaced(await control.evaluate((one) => __probe.called(one)));
    const avoided = avoid.find((phrase) => spaced(phrase).trim() && called.includes(spaced(phrase)));
    if (avoided && !(await this.probe("asksToSignIn")))
      throw new Avoided(`the control speaks of “${avoided}”, and is left alone`);
  }

  doubleClick(control: Locator): Promise<void> {
    return this.#act(control, () => control.dblclick());
  }

  hover(control: Locator): Promise<void> {
    return this.#act(control, () => control.hover());
  }

  press(key: string): Promise<void> {
    return this.#act(null, () => this.page.keyboard.press(key));
  }

  async search(box: Locator, text: string): Promise<void> {
    await this.#act(box, () => box.fill(text));
    await this.press("Enter");
  }

  async find(control: Locator, { hiddenToo = false } = {}): Promise<Locator> {
    try {
      await control.first().waitFor({ state: hiddenToo ? "attached" : "visible", timeout: this.browsing.findMs });
      return control;
    } catch {
      const { status } = this.traffic;
      if (status === 401 || status === 403) throw new Denied(`${this.page.url()} answered ${status}`);
      const expired = this.username && (await this.probe("asksToSignIn"));
      throw expired
        ? new Blocked(`${this.username} was asked to sign in again`)
        : new Lost(`the page has no ${control}`);
    }
  }

  async decliningDialogs(body: () => Promise<void>): Promise<void> {
    this.#acceptsDialogs = false;
    await body().finally(() => (this.#acceptsDialogs = true));
  }

  /** Error messages that the last act brought up. */
  async objections(): Promise<string[]> {
    if (this.basic && this.traffic.wantsPassword) throw new Blocked("the browser's own dialog asks for the password");
    return [...(await this.#new("objections")), ...this.#alerts.filter((said) => sounds("complaint", said))];
  }

  newLines(): Promise<string[]> {
    return this.#new("lines");
  }

  async settle(): Promise<void> {
    const began = performance.now();
    for (let now = began, quietSince = began; now - began < LOAD_MS; now = performance.now()) {
      const waited = this.traffic.waiting; // An answer that comes during the look may set off what the look has missed.
      const busy = await this.page.evaluate("window.__probe?.busy()").catch((error) => {
        if (this.page.isClosed()) throw error;
        return true; // The page was replaced meanwhile.
      });
      if (waited || this.traffic.waiting) quietSince = now;
      else if (!busy || now - quietSince > RESTLESS_MS) return;
    }
    this.traffic.giveUp();
  }

  /** Writes get a successful answer and never reach the application. What was stored in the browser is undone. */
  async holdingWrites(body: () => Promise<unknown>): Promise<Request[]> {
    const [held, before] = [[] as Request[], await this.state()];
    const hold = (route: Route) => {
      if (!isWrite(route.request())) return route.fallback();
      held.push(route.request());
      const back = { status: 303, headers: { location: this.page.url() } };
      return route.fulfill(route.request().isNavigationRequest() ? back : { json: {} });
    };
    await this.context.route("**/*", hold);
    await body().finally(() => this.context.unroute("**/*", hold));
    if (!held.length && !same((await this.state()).origins, before.origins)) {
      const url = this.page.url();
      await this.start(before);
      await this.tryOpen(url);
    }
    return held;
  }

  /** Returns what went wrong, if anything. */
  async #load(url: string): Promise<string> {
    try {
      const [here, there] = [this.page.url(), url].map((one) => one.split("#"));
      // Otherwise only the fragment would change.
      if (here.length + there.length > 2 && here[0] === there[0]) await this.page.goto("about:blank");
      await this.page.goto(url, { waitUntil: "domcontentloaded", timeout: LOAD_MS });
    } catch (error) {
      const problem = firstLine(error).replace("page.goto: ", "").split(" at ")[0];
      if (!/ERR_HTTP_RESPONSE_CODE_FAILURE|ERR_INVALID_AUTH/.test(problem)) return problem; // Those have a status.
    }
    return GATEWAY_TROUBLE.includes(this.traffic.status) ? `status ${this.traffic.status}` : "";
  }

  async #act(control: Locator | null, act: () => Promise<void>): Promise<void> {
    if (control) await this.find(control);
    [this.dialogs, this.#alerts] = [[], []];
    this.#before = await this.probe("wording");
    await act();
    await this.settle();
    await this.#becomesReady(); // The act has been done either way, and what follows it will find out how it went.
  }

  /** `target.ready` is the application's sign. Its sign-in and error pages need not show it. */
  async #becomesReady(): Promise<boolean> {
    const [{ ready }, deadline] = [this.browsing.settings.target, performance.now() + READY_MS];
    while (ready && !(await this.page.locator(ready).filter({ visible: true }).count())) {
      if (await this.#isOutside()) return true;
      if (performance.now() > deadline) return false;
      await sleep(50);
    }
    if (ready) await this.settle();
    return true;
  }

  async #requireReady(): Promise<void> {
    if (!(await this.#becomesReady())) throw new Unreachable(`${this.page.url()} did not show target.ready`);
  }

  async #isOutside(): Promise<boolean> {
    if (this.traffic.status >= 400 || !this.browsing.settings.isTarget(this.page.url())) return true;
    if (!this.username && (await this.probe("offersToSignIn"))) return true;
    const signs = [this.probe("asksToSignIn"), this.probe("wall"), this.probe("notice", "throttled")];
    const errors = ["crashed", "not_found"].map((kind) => this.probe("announces", kind));
    return (await Promise.all([...signs, ...errors])).some(Boolean);
  }

  /** Once, on a blank page that no server sees. A script run at every load would undo signing out. */
  async #fillSessionStorage(): Promise<void> {
    await this.page.route("**/*", (route) => route.fulfill({ contentType: "text/html", body: "" }));
    await this.page.goto(new URL(this.browsing.settings.target.url).origin);
    await this.page.evaluate((entries) => void Object.assign(sessionStorage, entries), this.#carried);
    await this.page.goto("about:blank");
    await this.page.unroute("**/*");
  }

  async #new(kind: "lines" | "objections"): Promise<string[]> {
    return (await this.probe("wording"))[kind].filter((text) => !this.#before[kind].includes(text));
  }

  async #answer(dialog: Dialog): Promise<void> {
    (dialog.type() === "alert" ? this.#alerts : this.dialogs).push(dialog.message());
    const accepted = this.#acceptsDialogs || dialog.type() === "beforeunload";
    await (accepted ? dialog.accept() : dialog.dismiss()).catch(() => {}); // Its page may be gone.
  }
}

function route(address: string): string[] {
  const url = new URL(address);
  return [url.pathname.replace(/\/+$/, ""), url.hash.replace(/^[#!/]+|[!/]+$/g, "")];
}
