// One actor's browser: a context with one page. Every act waits, within bounds, until the page is at rest.

import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual as same } from "node:util";

import type { BrowserContext, Dialog, Locator, Page, Request, Route } from "@playwright/test";

import { isWrite } from "./bounds";
import type { Browsing, State } from "./browsing";
import { GATEWAY_TROUBLE, Traffic } from "./traffic";
import { Blocked, Denied, firstLine, Lost, Unreachable } from "./trouble";
import { sounds } from "./words";

const LOAD_MS = 20_000;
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
  /** The forgery tokens of the sign-in form. They often last as long as the session. */
  tokens: Record<string, string> = {};
  /** Whether a field took less than was typed in it, since a page was last opened. */
  cutShort: boolean = false;
  username: string = "";
  #alerts: string[] = [];
  #acceptsDialogs = true;
  #before: ReturnType<Probe["wording"]> = { lines: [], objections: [] };

  constructor(readonly browsing: Browsing) {}

  async start(state?: State): Promise<void> {
    this.context = await this.browsing.newContext(state);
    this.page = await this.context.newPage();
    this.page.on("dialog", (dialog) => this.#answer(dialog));
    this.traffic = new Traffic(this.page, this.browsing.settings);
  }

  state(): Promise<State> {
    return this.context.storageState({ indexedDB: true });
  }

  /** The same actor in a new context. It has the cookies and storage, and nothing that a page merely displays. */
  async afresh(): Promise<Tab> {
    return this.browsing.newTab(this.username, await this.state());
  }

  /** Call a function of probe.js. */
  async probe<K extends keyof Probe>(name: K, ...rest: Parameters<Probe[K]>): Promise<ReturnType<Probe[K]>> {
    const call = () => this.page.evaluate(`__probe.${name}(...${JSON.stringify(rest)})`) as Promise<ReturnType<Probe[K]>>;
    try {
      return await call();
    } catch {
      await this.settle(); // The page went elsewhere of its own accord.
      return call();
    }
  }

  /** Load a page anew, and return its status. Reading is safe to repeat, so passing trouble is retried. */
  async tryOpen(address: string): Promise<number> {
    const url = this.browsing.settings.absolute(address.replaceAll("{username}", encodeURIComponent(this.username)));
    let problem = this.browsing.settings.mayRead(url) ? "" : "BLOCKED: surveyor.yaml does not name its origin";
    this.cutShort = false;
    for (let attempt = 0; attempt < READ_ATTEMPTS && !/BLOCKED|Download|Timeout|CERT/.test(problem); attempt++) {
      await sleep(300 * attempt);
      if ((problem = await this.#load(url))) continue;
      await this.settle();
      this.diverted = !same(route(this.page.url()), route(url));
      return this.traffic.status;
    }
    throw new Unreachable(`${url} could not be loaded (${problem})`);
  }

  async open(address: string): Promise<void> {
    const status = await this.tryOpen(address);
    const answer = `${address || "the first page"} answered ${status}`;
    if (status === 401 || status === 403) throw new Denied(answer);
    if (status >= 400) throw status >= 500 ? new Unreachable(answer) : new Lost(answer);
  }

  async reload(): Promise<void> {
    await this.page.reload({ timeout: LOAD_MS });
    await this.settle();
  }

  click(control: Locator): Promise<void> {
    return this.#act(control, () => control.click({ noWaitAfter: true }));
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
      throw expired ? new Blocked(`${this.username} was asked to sign in again`) : new Lost(`the page has no ${control}`);
    }
  }

  async decliningDialogs(body: () => Promise<void>): Promise<void> {
    this.#acceptsDialogs = false;
    await body().finally(() => (this.#acceptsDialogs = true));
  }

  /** Error messages that the last act brought up. */
  async objections(): Promise<string[]> {
    return [...(await this.#new("objections")), ...this.#alerts.filter((said) => sounds("complaint", said))];
  }

  newLines(): Promise<string[]> {
    return this.#new("lines");
  }

  async settle(): Promise<void> {
    const began = performance.now();
    for (let now = began, quietSince = began; now - began < LOAD_MS; now = performance.now()) {
      const busy = await this.page.evaluate("window.__probe?.busy()").catch((error) => {
        if (this.page.isClosed()) throw error;
        return true; // The page was replaced meanwhile.
      });
      if (this.traffic.waiting) quietSince = now;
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
      await this.context.close();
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
      if (!problem.includes("ERR_HTTP_RESPONSE_CODE_FAILURE")) return problem;
    }
    return GATEWAY_TROUBLE.includes(this.traffic.status) ? `status ${this.traffic.status}` : "";
  }

  async #act(control: Locator | null, act: () => Promise<void>): Promise<void> {
    if (control) await this.find(control);
    [this.dialogs, this.#alerts] = [[], []];
    this.#before = await this.probe("wording");
    await act();
    await this.settle();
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
