// Signing in and out. Exploration learns the first form; a page for the password or a code is known when it comes.
// A password that was refused is not sent again, and a CAPTCHA is never attempted.

import type { Locator, Page } from "@playwright/test";

import { enter } from "./fields";
import { Item, Option } from "./items";
import type { Form } from "./pages";
import { memo, SavedSession, unusedCode } from "./sessions";
import type { Credentials, Settings } from "./settings";
import type { Tab } from "./tab";
import { Blocked, CAPTCHA, Challenged, Lost } from "./trouble";
import { View } from "./views";
import { escaped, pattern, sounds } from "./words";

export type Door = new (tab: Tab) => SignInPage;
type Further = Map<string, string | number | boolean>;

const PASSWORD = "input[type=password]:not([aria-hidden=true], [tabindex='-1']):visible";

export abstract class SignInPage {
  /** A page that asks an anonymous visitor to sign in, and doesn't ask a user. */
  abstract readonly home: string;
  /** Whether it asks by HTTP basic authentication. */
  readonly basic: boolean = false;
  readonly #settings: Settings;
  /** What the application objected to the last attempt. */
  #said: string[] = [];

  constructor(readonly tab: Tab) {
    this.#settings = tab.browsing.settings;
  }

  get page(): Page {
    return this.tab.page;
  }

  /** Without a `password` control, the password is asked for after this form has been sent. */
  async form(): Promise<Form> {
    throw new Blocked("no sign-in form is known");
  }

  async leave(): Promise<void> {
    throw new Blocked("no way to sign out is known");
  }

  /** Go through the steps. Whether that worked is for `signedIn` to say. */
  async signIn(credentials: Credentials): Promise<void> {
    const { actor, username } = credentials;
    if (actor && memo("barred", actor)) throw new Challenged(memo("barred", actor));
    try {
      await (this.basic || credentials.basic ? this.#byBasic(credentials) : this.#byForm(credentials));
      await this.#heedAnswer(credentials);
    } catch (error) {
      if (!(error instanceof Challenged)) throw error;
      const reason = this.tab.browsing.secrets.scrub(`${username} cannot sign in: ${error.message}`);
      throw new Challenged(actor ? memo("barred", actor, reason) : reason);
    }
    this.tab.username = username;
  }

  /** Take up the session that `surveyor login` saved, and save what the application has renewed of it. */
  async resume(actor: string): Promise<void> {
    const saved = new SavedSession(this.#settings, actor);
    await this.tab.start(saved.load());
    this.tab.username = this.#settings.actor(actor).username;
    if (!(await this.signedIn())) throw saved.unusable("has expired");
    saved.save(await this.tab.state());
  }

  async signOut(): Promise<void> {
    const saved = [...this.#settings.actors.values()].filter((actor) => actor.sign_in === "saved");
    if (saved.some((actor) => String(actor.username) === this.tab.username)) {
      throw new Blocked(`signing out would end the saved session of ${this.tab.username}, which all tests share`);
    }
    await this.tab.browsing.bounds.signingOut(() => this.leave());
  }

  async signedIn(): Promise<boolean> {
    const { tab } = this;
    if (tab.basic && tab.traffic.wantsPassword) return false; // Each further load would send the password again.
    const status = await tab.tryOpen(this.home);
    if (await tab.probe("wall")) throw new Challenged(CAPTCHA);
    if (status === 401 || status === 403 || (await tab.probe("asksForCode"))) return false;
    // A sign-on service may ask in any words, or in none.
    const away = !this.#settings.isTarget(this.page.url()) && !this.#settings.mayWrite(this.page.url());
    return !(away && !(await tab.probe("hasWayOut"))) && !(await new View(tab).asksToSignIn());
  }

  async #byBasic(credentials: Credentials): Promise<void> {
    await this.tab.start({ cookies: [], origins: [], basic: this.#settings.forBrowser(credentials) });
    await this.tab.tryOpen(this.home);
  }

  async #byForm(credentials: Credentials): Promise<void> {
    const { username, password, totp } = credentials;
    // A CAPTCHA may also be why the form was not reached.
    const form = await this.tab.atTheDoor(() => this.form()).finally(() => this.#requireNoCaptcha());
    const further = new Map(Object.entries(credentials.fields ?? {}));
    await form.fill(new Item({ username, password }));
    let send = form.send;
    if (!("password" in form.controls)) {
      await this.#fillFurther(further);
      await this.#send(credentials, send);
      const field = this.page.locator(PASSWORD).first();
      if (!this.#said.length) await field.waitFor().catch(() => {});
      if (!(await field.isVisible())) return;
      await this.#requireNoCaptcha();
      await enter(this.tab, field, password);
      send = () => this.#goOn(field);
    }
    await this.#fillFurther(further);
    for (const name of further.keys()) throw new Lost(`the sign-in form has no field called “${name}”`);
    this.tab.tokens = await this.tab.probe("tokens");
    const beside = totp && (await this.#codeField());
    if (beside) await this.#typeCode(beside, await unusedCode(totp, this.#settings, username));
    await this.#send(credentials, send);
    await this.#answerCode(credentials);
  }

  /** Fill, and strike off, the actor's `fields` that this step has. Tick what must be ticked. */
  async #fillFurther(further: Further): Promise<void> {
    for (const [name, value] of further) {
      const called = new RegExp(`^\\W*${escaped(name)}`, "i");
      const any = this.page.getByLabel(called).or(this.page.getByPlaceholder(called));
      const field = (typeof value === "boolean" ? any : any.filter({ visible: true })).first();
      if (!(await field.count())) continue;
      const isList = await field.evaluate((one) => "options" in one);
      await enter(this.tab, field, isList ? new Option(`${value}`) : typeof value === "boolean" ? value : `${value}`);
      further.delete(name);
    }
    const boxes = this.page.locator("form:has(input:focus, input[type=password]) input[type=checkbox]:required");
    for (const box of await boxes.all()) await enter(this.tab, box, true);
  }

  async #answerCode(credentials: Credentials): Promise<void> {
    // Twice, since somebody else may just have used the first code.
    for (let tries = 0; tries < 2; tries++) {
      const field = (await this.tab.probe("asksForCode")) && (await this.#codeField());
      if (!field) return;
      if (!credentials.totp) throw new Challenged("a one-time code is asked for. Name its secret in totp_env");
      const sent = this.tab.traffic.writes.length;
      const code = await unusedCode(credentials.totp, this.#settings, credentials.username);
      const answer = async () => {
        await this.#typeCode(field, code);
        if (this.tab.traffic.writes.length === sent) await this.#goOn(field); // Some forms send themselves.
      };
      await this.#send(credentials, answer, code);
    }
  }

  async #codeField(): Promise<Locator | undefined> {
    const inputs = this.page.locator("input");
    const index = await inputs.evaluateAll((all: Element[]) => all.indexOf(__probe.codeFields()[0]));
    return index < 0 ? undefined : inputs.nth(index);
  }

  /** Key by key, so that a row of boxes moves on, and past Playwright's keyboard, whose keys its reports quote. */
  async #typeCode(field: Locator, code: string): Promise<void> {
    this.tab.browsing.secrets.add(code);
    await this.page.evaluate(() => __probe.codeFields().forEach((one) => (one.value = "")));
    await field.focus();
    const keyboard = await this.tab.context.newCDPSession(this.page);
    for (const key of code) {
      const named = { key, code: `Digit${key}`, windowsVirtualKeyCode: key.charCodeAt(0) };
      await keyboard.send("Input.dispatchKeyEvent", { type: "keyDown", text: key, ...named });
      await keyboard.send("Input.dispatchKeyEvent", { type: "keyUp", ...named });
    }
    await this.tab.settle();
  }

  async #goOn(field: Locator): Promise<void> {
    const around = field.locator("xpath=ancestor::*[self::form or self::dialog or self::body][1]");
    const buttons = around.getByRole("button", { name: pattern("go_on") });
    await ((await buttons.count()) ? this.tab.click(buttons.last()) : this.tab.press("Enter"));
  }

  async #send(credentials: Credentials, send: () => Promise<unknown>, code = ""): Promise<void> {
    await this.tab.browsing.bounds.signingIn(send, credentials, code);
    this.#said = await this.tab.objections();
  }

  async #requireNoCaptcha(): Promise<void> {
    const said = this.#said.some((line) => sounds("captcha", line));
    if (said || (await this.tab.probe("captcha"))) throw new Challenged(CAPTCHA);
  }

  async #heedAnswer({ actor, username, mistyped }: Credentials): Promise<void> {
    const { tab } = this;
    const [lines, statuses] = [await tab.newLines(), [tab.traffic.status, tab.traffic.writeStatuses.at(-1)]];
    if (statuses.includes(429) || (await tab.probe("notice", "throttled", lines))) {
      throw new Challenged("there have been too many attempts. Wait, or lift the limit");
    }
    // A throwaway account may have been locked on purpose, and then that is the very thing to see.
    if (actor && (statuses.includes(423) || (await tab.probe("notice", "locked", lines)))) {
      throw new Challenged("the account is locked. Unlock it, or configure another");
    }
    const isWrong = (tab.basic && tab.traffic.wantsPassword) || this.#said.some((line) => sounds("wrong", line));
    if (mistyped) {
      if (actor) memo("warned", actor, lines.some((line) => sounds("last_tries", line)) ? "yes" : "");
    } else if (isWrong) {
      const refused = `the password of ${username} was refused, and is not sent again`;
      if (actor && (await tab.probe("asksToSignIn"))) memo("barred", actor, refused);
    } else if ((await tab.probe("wall")) || (await tab.probe("asksToSignIn"))) {
      await this.#requireNoCaptcha();
    }
  }
}
