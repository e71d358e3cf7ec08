// What the tabs of one test share.

import { readFileSync } from "node:fs";
import path from "node:path";

import type { Browser, BrowserContext } from "@playwright/test";

import { Bounds } from "./bounds";
import { Sampler } from "./items";
import { Secrets } from "./secrecy";
import type { Settings } from "./settings";
import { Tab } from "./tab";
import WORDS from "./words.json";

export type State = Awaited<ReturnType<BrowserContext["storageState"]>>;

export const FIND_MS = 3000;
const PROBE = `(${readFileSync(path.join(__dirname, "probe.js"), "utf8")})(${JSON.stringify(WORDS)})`;

export abstract class Browsing {
  readonly bounds: Bounds;
  readonly secrets = new Secrets();
  readonly sampler: Sampler;
  readonly tabs = new Set<Tab>();
  findMs = FIND_MS;

  constructor(private readonly browser: Browser, readonly settings: Settings) {
    this.bounds = new Bounds(settings);
    this.sampler = new Sampler((secret) => this.secrets.add(secret), settings.seed);
    this.secrets.add(...settings.passwords);
  }

  /** Takes an observation, in words. */
  abstract note(seen: string): void;

  /** Takes a sign that an action did not go as it was learned. */
  abstract doubt(cause: string): void;

  async newTab(username = "", state?: State): Promise<Tab> {
    const tab = new Tab(this);
    tab.username = username;
    await tab.start(state);
    this.tabs.add(tab);
    return tab;
  }

  async newContext(storageState?: State): Promise<BrowserContext> {
    const proxy = await this.bounds.proxy();
    const context = await this.browser.newContext({ storageState, proxy, serviceWorkers: "block", locale: "en-US" });
    context.setDefaultTimeout(FIND_MS);
    await context.addInitScript(PROBE);
    await this.bounds.guard(context);
    return context;
  }

  async closeTab(tab: Tab): Promise<void> {
    this.tabs.delete(tab);
    await tab.context.close();
  }

  async close(): Promise<void> {
    this.bounds.close();
    for (const tab of this.tabs) await this.closeTab(tab);
  }
}
