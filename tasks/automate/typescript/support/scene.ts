// One test's world: its actors, its sample records and its attempts.

import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import path from "node:path";

import type { Browser } from "@playwright/test";

import { FIND_MS } from "./browsing";
import { Item } from "./items";
import { HeldWrite } from "./replay";
import { memo, SavedSession, type Session } from "./sessions";
import type { Credentials, Settings } from "./settings";
import type { Door, SignInPage } from "./signing";
import { Steps } from "./steps";
import type { Tab } from "./tab";
import { REFUSALS } from "./traffic";
import { Blocked, Denied, firstLine, isFromPlaywright, Lost } from "./trouble";
import { View } from "./views";

const GLANCE_MS = 400; // For a control that is expected to be missing, on a page that is already at rest.

/** What the tests of one worker share. */
export interface Suite {
  settings: Settings;
  door?: Door;
  /** Each actor's signed-in state. Only a saved session is written to disk. */
  sessions: Map<string, { state: Session; tokens: Record<string, string> }>;
}

export class Scene extends Steps {
  readonly #actors = new Map<string, Tab>();
  /** The usernames of those who met something that an ended session would explain. */
  readonly #turnedAway = new Set<string>();

  constructor(
    browser: Browser,
    private readonly suite: Suite,
  ) {
    super(browser, suite.settings);
  }

  // Actors

  visitor(): Promise<Tab> {
    return this.#lastingTab();
  }

  /** A configured actor, signed in. The session is shared between tests, so it must not be ended. */
  async actor(name: string): Promise<Tab> {
    const [{ username }, session] = [this.settings.actor(name), this.suite.sessions.get(name)];
    const tab = await (session ? this.#lastingTab(username, session.state) : this.#signInOnce(name));
    if (session) tab.tokens = session.tokens;
    else this.suite.sessions.set(name, { state: await tab.state(), tokens: tab.tokens });
    this.#actors.set(name, tab);
    return tab;
  }

  /** A session of its own. */
  async signedIn(credentials: Credentials): Promise<Tab> {
    const door = this.door(await this.visitor());
    await door.signIn(credentials);
    if (!(await door.signedIn())) throw new Denied(`${credentials.username} could not sign in`);
    return door.tab;
  }

  door(tab: Tab): SignInPage {
    if (!this.suite.door) throw new Blocked("no way to sign in is known");
    return new this.suite.door(tab);
  }

  credentials(actor: string): Credentials {
    return this.settings.credentials(actor);
  }

  credentialsOf(account: Item, username: string, password: string): Credentials {
    this.secrets.add(account.text(password));
    // It answers the form's further fields as the first actor who has some does.
    const fields = [...this.settings.actors.values()].find((actor) => actor.fields)?.fields;
    return { username: account.text(username), password: account.text(password), fields };
  }

  mistyped(credentials: Credentials, part: "username" | "password"): Credentials {
    const wrong = { ...credentials, password: String(this.sampler.value("{password}")), mistyped: true };
    const { actor, username } = wrong;
    if (part === "username")
      return { ...wrong, username: `nobody${randomBytes(4).toString("hex")}${username}`, actor: "" };
    if (actor && memo("warned", actor)) throw new Blocked(`another wrong password could lock ${actor}'s account`);
    return wrong;
  }

  override async close(): Promise<void> {
    const ended = await this.#endedSession();
    for (const [name, tab] of this.#actors) await this.#handOn(name, tab).catch(() => this.suite.sessions.delete(name));
    await super.close().finally(() => ended && Promise.reject(ended));
  }

  /** A failed check ends the test, so the sessions are looked at before it can count as a known defect. */
  protected override async observed(failed: boolean, answered: Map<Tab, number>): Promise<Error | undefined> {
    for (const tab of this.tabs) {
      const answers = tab.traffic.writeStatuses.slice(answered.get(tab));
      if (failed || (await this.#metRefusal(tab, answers).catch(() => false))) this.#turnedAway.add(tab.username);
    }
    return failed ? this.#endedSession() : undefined;
  }

  // Records

  sample(entity: string): Item {
    const data = JSON.parse(readFileSync(path.join(__dirname, "../data", `${entity}.json`), "utf8").trim());
    return this.sampler.item(data.templates, data.filled);
  }

  /** A record that is there already. It is looked at, and never changed. */
  named(name: string): Item {
    return new Item({}, {}, { name });
  }

  /** Give a value to a field that new records usually leave alone. */
  fillIn(item: Item, key: string): void {
    item.values[key] ??= this.sampler.value(item.templates[key]);
  }

  changed(item: Item, key: string): Item {
    for (let tries = 0; tries < 20; tries++) {
      const value = this.sampler.value(item.templates[key]);
      if (String(value) !== String(item.values[key])) return item.but({ [key]: value });
    }
    throw new Blocked(`the sample for ${key} has only one value`);
  }

  resized(item: Item, key: string, length: number): string {
    const value = item.resized(key, length);
    if (item.templates[key] === "{password}" && length >= 6) this.secrets.add(value);
    return value;
  }

  /** The record with spaces around a value. */
  padded(item: Item, key: string): Item {
    return item.but({ [key]: `   ${item.text(key)}   ` });
  }

  // Attempts

  /** The page that is showing, or whatever answers at an address. */
  async view(tab: Tab, address?: string): Promise<View> {
    if (address !== undefined) await tab.tryOpen(address);
    return new View(tab);
  }

  async viewRecord(tab: Tab, item: Item): Promise<View> {
    if (!item.address) throw new Blocked("the record has no address of its own");
    return this.view(tab, item.address);
  }

  /** What an action would send, without letting it arrive. */
  async hold(tab: Tab, act: () => Promise<unknown>): Promise<HeldWrite[]> {
    const doubts = [...this.doubts];
    const held = await tab.holdingWrites(act);
    this.doubts = doubts;
    return held.map((request) => new HeldWrite(request));
  }

  /** Go as far through an action as the pages allow. */
  async tryTo(act: () => Promise<unknown>): Promise<void> {
    this.findMs = GLANCE_MS;
    try {
      await act();
    } catch (stop) {
      if (!(stop instanceof Blocked || stop instanceof Lost || isFromPlaywright(stop))) throw stop;
      this.note(`In the browser it went no further: ${firstLine(stop)}.`);
    } finally {
      this.findMs = FIND_MS;
    }
  }

  async send(tab: Tab, writes: HeldWrite[]): Promise<void> {
    for (const write of writes) await write.sendAs(tab, this.suite.door ? this.door(tab).home : "");
  }

  async #lastingTab(username?: string, state?: Session): Promise<Tab> {
    const tab = await this.newTab(username, state);
    this.lasting.add(tab);
    return tab;
  }

  async #metRefusal(tab: Tab, answers: number[]): Promise<boolean> {
    if (answers.some((status) => REFUSALS.includes(status) || (status >= 300 && status < 400))) return true;
    if (tab !== this.lastUsed) return false;
    return tab.diverted || tab.traffic.refused || (await tab.probe("asksToSignIn")) || tab.probe("offersToSignIn");
  }

  /** Anybody whose session has expired is refused everything, and sees nothing. */
  async #endedSession(): Promise<Error | undefined> {
    try {
      for (const [name, tab] of this.#actors) {
        if (this.#turnedAway.delete(tab.username) && !tab.basic && !(await this.door(tab).signedIn()))
          return new Blocked(`the session of ${name} ended during the test, so what was seen shows nothing`);
      }
    } catch (error) {
      return new Blocked(this.secrets.scrub(firstLine(error)));
    }
    return undefined;
  }

  /** A second try could lock the account. */
  async #signInOnce(name: string): Promise<Tab> {
    if (this.settings.actor(name).sign_in === "saved") {
      const door = this.door(await this.visitor());
      await door.resume(name);
      return door.tab;
    }
    return this.signedIn(this.credentials(name)).catch((error) => {
      if (error instanceof Denied) memo("barred", name, `${error.message} earlier in this run`);
      throw error;
    });
  }

  /** Keep an actor's cookies and tokens, which may have been renewed, and no other data that has come since. */
  async #handOn(name: string, tab: Tab): Promise<void> {
    const session = this.suite.sessions.get(name);
    if (!session || (await tab.probe("asksToSignIn"))) return void this.suite.sessions.delete(name);
    const [{ origins }, tokens] = [
      session.state,
      new Map(Object.entries((await tab.storedCredentials("localStorage")) ?? {})),
    ];
    for (const { localStorage } of origins.filter((one) => this.settings.isTarget(one.origin))) {
      for (const entry of localStorage) entry.value = tokens.get(entry.name) ?? entry.value;
    }
    session.state = { ...(await tab.state()), origins };
    if (this.settings.actor(name).sign_in === "saved") new SavedSession(this.settings, name).save(session.state);
  }
}
