// Observations. Each says what it saw; one that cannot see throws, so that blindness is never taken for absence.

import { setTimeout as sleep } from "node:timers/promises";

import type { Locator, Page } from "@playwright/test";

import type { Item } from "./items";
import type { Tab } from "./tab";
import { Blocked, Lost, Unreachable } from "./trouble";
import { escaped, pattern, quoted, sounds, tidy } from "./words";

const PATIENCE_MS = 1200;

/** Look again for a moment, since a page may draw late. The last look is at a page at rest, however slow it is. */
export async function soon<T>(tab: Tab, look: () => Promise<T>): Promise<T> {
  const deadline = performance.now() + PATIENCE_MS;
  let result = await look();
  for (let last = false; !result && !last; result = await look()) {
    last = performance.now() > deadline;
    await (last ? tab.settle() : sleep(100));
  }
  return result;
}

/** The page that a tab is showing. */
export class View {
  constructor(readonly tab: Tab) {}

  report(seen: boolean, ifSo: string, ifNot: string): boolean {
    if (seen) this.#status(); // Nothing holds on a page that has crashed.
    this.tab.browsing.note(seen ? ifSo : ifNot);
    return seen;
  }

  async says(...texts: string[]): Promise<boolean> {
    const seen = await soon(this.tab, () => this.#has(texts));
    return this.report(seen, `The page shows ${quoted(...texts)}.`, `The page does not show ${quoted(...texts)}.`);
  }

  shows(item: Item, ...keys: string[]): Promise<boolean> {
    return this.says(...item.markers(...keys));
  }

  async saysInOneLine(...texts: string[]): Promise<boolean> {
    const fits = (line: string) => texts.every((text) => occurrences(text, line));
    const line = await soon(this.tab, async () => (await this.tab.probe("lines")).find(fits));
    return this.report(!!line, `A line reads ${quoted(line ?? "")}.`, `No line holds ${quoted(...texts)}.`);
  }

  /** Whether these whole words are shown. A list to choose from holds all its options, so it does not count. */
  async saysWord(text: string, within?: Locator): Promise<boolean> {
    const place = await this.tab.find(within ?? this.tab.page.locator("body"));
    const seen = await soon(this.tab, async () => {
      const offered = (await place.locator("select:visible").allInnerTexts()).join(" ");
      return occurrences(text, await place.innerText()) > occurrences(text, offered);
    });
    return this.report(seen, `It shows ${quoted(text)}.`, `It does not show ${quoted(text)}.`);
  }

  /** Whether the page says who is signed in. A name that it shows to a stranger too is part of its content. */
  async greets(name: string, margin: string, stranger: Tab): Promise<boolean> {
    await stranger.tryOpen(this.tab.page.url());
    const usual = await stranger.probe("mentions", name, margin);
    const seen = await soon(this.tab, async () => (await this.tab.probe("mentions", name, margin)) > usual);
    return this.report(seen, `The page greets ${quoted(name)}.`, `The page does not greet ${quoted(name)}.`);
  }

  /** Whether a link, a button, a tab or an entry of a menu goes by this name. */
  async hasControl(name: string): Promise<boolean> {
    this.#status();
    const seen = (await soon(this.tab, () => called(this.tab.page, name).count())) > 0;
    return this.report(seen, `The page offers ${quoted(name)}.`, `The page does not offer ${quoted(name)}.`);
  }

  /** Whether the last act brought up a notice that it went well. */
  async reassures(): Promise<boolean> {
    const said = await soon(this.tab, async () => (await this.newNotices()).find((line) => sounds("success", line)));
    return this.report(!!said, `A notice reads ${quoted(said ?? "")}.`, "No notice of success appeared.");
  }

  private async newNotices(): Promise<string[]> {
    const notices = (await this.tab.probe("notices")).join(" ");
    return (await this.tab.newLines()).filter((line) => notices.includes(line));
  }

  /** Whether a list to choose from has this record. */
  async offers(control: Locator, item: Item): Promise<boolean> {
    const options = await control.evaluateAll((controls) => __probe.options(controls));
    const found = options.some(({ label }) => item.markers().some((marker) => label.toLowerCase().includes(marker)));
    return this.report(found, "It is offered.", `None of ${options.length} options is it.`);
  }

  /** Whether this is the record's own page. A query may carry a message, unless it is what names the record. */
  async isOn(item: Item): Promise<boolean> {
    if (!item.address) throw new Blocked("the record has no address of its own");
    const [here, own] = [new URL(this.tab.page.url()), new URL(item.address)];
    this.tab.browsing.note(`The browser is at ${here}.`);
    const samePath = here.pathname.replace(/\/+$/, "") === own.pathname.replace(/\/+$/, "");
    const named = [...own.searchParams].every(([name, value]) => !value || here.searchParams.has(name, value));
    return samePath && named && here.hash.startsWith(own.hash) && this.reveals(item);
  }

  /** Whether anything of the record is on the page. An error page that repeats the address reveals nothing. */
  async reveals(item: Item): Promise<boolean> {
    const status = this.#status();
    const url = this.tab.page.url().toLowerCase();
    const telling = item.markers().filter((marker) => status < 400 || !url.includes(marker));
    const look = async () => {
      const page = await this.#text();
      return telling.some((marker) => page.includes(marker.toLowerCase()));
    };
    const seen = await (status >= 400 ? look() : soon(this.tab, look));
    return this.report(seen, `The page (status ${status}) shows the record.`, `The page (status ${status}) lacks it.`);
  }

  /** Whether the application turned the actor away: by status, by sending them elsewhere, or in words. */
  async refuses(): Promise<boolean> {
    const status = this.#status();
    const refused =
      status >= 400 || this.tab.diverted || (await this.tab.probe("asksToSignIn")) || (await this.tab.probe("denies"));
    return this.report(refused, `The page (status ${status}) is a refusal.`, "The page opens.");
  }

  async requireRefusal(): Promise<void> {
    if (await this.refuses()) return;
    throw new Blocked("the list opens for this actor, without the record; a person must judge whether that is allowed");
  }

  /** Whether this is the screen with these texts. If it is neither that nor a refusal, nobody can say. */
  async isScreen(...signs: string[]): Promise<boolean> {
    const shut = this.#status() >= 400 || (await this.tab.probe("asksToSignIn"));
    if (!shut && (await this.says(...signs))) return true;
    if (await this.refuses()) return false;
    throw new Lost(`the page opens, but does not show ${quoted(...signs)}`);
  }

  async isAt(address: string): Promise<boolean> {
    this.tab.browsing.note(`The browser is at ${this.tab.page.url()}.`);
    const wanted = address.replaceAll("{username}", () => this.tab.username);
    const there = this.tab.page.url().replace(/\??#?$/, "") === this.tab.browsing.settings.absolute(wanted);
    return there && this.tab.traffic.status < 400 && !(await this.tab.probe("asksToSignIn"));
  }

  async asksToSignIn(): Promise<boolean> {
    const [status, url] = [this.#status(), this.tab.page.url()];
    // A page that is not found asks for nothing, whatever it links to.
    const asks = (await this.tab.probe("asksToSignIn")) || (status !== 404 && (await this.tab.probe("offersToSignIn")));
    if (!asks && status >= 400) throw new Lost(`${url} answered ${status}`);
    return this.report(asks, `${url} asks to sign in.`, `${url} opens without asking to sign in.`);
  }

  async showsSignInForm(): Promise<boolean> {
    const status = this.#status();
    const shown = await soon(this.tab, () => this.tab.probe("asksToSignIn"));
    return this.report(shown, "The sign-in form is shown.", `The page (status ${status}) is not the sign-in form.`);
  }

  /** Whether the last act brought up an error message. One in other words than expected settles nothing. */
  async objects(...words: string[]): Promise<boolean> {
    const said = await soon(this.tab, async () => (await this.tab.objections()).join(" "));
    if (!said && this.tab.cutShort) {
      throw new Blocked("the field does not take so long a value, so the application had nothing to object to");
    }
    const notice = said ? "" : (await this.newNotices()).join(" ");
    if (notice && !sounds("success", notice)) {
      this.tab.browsing.doubt(`a notice reads ${quoted(notice)}, and a person must judge whether it objects`);
    }
    if (said && !words.every((word) => isSaid(word, said))) {
      throw new Blocked(`the message is ${quoted(said)}, and a person must judge whether that says the same`);
    }
    return this.report(!!said, `The page objects: ${quoted(said)}.`, "No error message appeared.");
  }

  async asksForConfirmation(): Promise<boolean> {
    const asked = [...this.tab.dialogs, ...(await this.tab.newLines()).filter((line) => sounds("question", line))];
    return this.report(asked.length > 0, `It asks: ${quoted(...asked.slice(0, 1))}.`, "It asks nothing.");
  }

  async hasFocus(control: Locator): Promise<boolean> {
    await this.tab.find(control);
    const seen = await soon(this.tab, () => control.evaluate((field) => field.matches(":focus")));
    return this.report(seen, "The field has the focus.", "The field does not have the focus.");
  }

  async isEmpty(control: Locator): Promise<boolean> {
    await this.tab.find(control);
    const seen = await soon(this.tab, async () => !(await control.inputValue()));
    return this.report(seen, "The field is empty.", "The field holds text.");
  }

  async isFilled(control: Locator): Promise<boolean> {
    await this.tab.find(control);
    const value = await soon(this.tab, async () => (await control.inputValue()).trim());
    return this.report(!!value, `The field holds ${quoted(value)}.`, "The field is empty.");
  }

  async isSelected(control: Locator): Promise<boolean> {
    await this.tab.find(control, { hiddenToo: true });
    const seen = await soon(this.tab, () => control.evaluate((one) => __probe.selected(one)));
    return this.report(seen, "It is marked as selected.", "It is not marked as selected.");
  }

  async displays(control: Locator): Promise<boolean> {
    return this.report(await soon(this.tab, () => control.first().isVisible()), "It is visible.", "It is hidden.");
  }

  async hides(control: Locator): Promise<boolean> {
    return this.report(await soon(this.tab, () => control.first().isHidden()), "It is hidden.", "It is visible.");
  }

  async reads(control: Locator, pattern: string): Promise<boolean> {
    await this.tab.find(control, { hiddenToo: true });
    let text = "";
    const fits = async () => new RegExp(pattern, "i").test((text = tidy(await control.innerText())));
    const seen = await soon(this.tab, fits);
    this.tab.browsing.note(`It reads ${quoted(text)}.`);
    return seen;
  }

  async #text(): Promise<string> {
    return (await this.tab.probe("page")).toLowerCase();
  }

  async #has(texts: string[]): Promise<boolean> {
    const page = await this.#text();
    return texts.length > 0 && texts.every((text) => page.includes(text.toLowerCase()));
  }

  /** A crash is no answer. */
  #status(): number {
    const { status } = this.tab.traffic;
    if (status >= 500) throw new Unreachable(`${this.tab.page.url()} answered ${status}`);
    return status;
  }
}

/** The visible controls of this name, which may have a sign before it and a count after it. */
export function called(within: Page | Locator, name: string): Locator {
  const spelt = escaped(name).replace(/ (and|&) /g, " (and|&) ").replace(/['’]/g, "['’]");
  const words = new RegExp(`^\\W*${spelt}[\\W\\d]*$`, "i");
  const controls = within.locator("a, summary, [role=link], [role=menuitem], [role=tab], [role=treeitem]");
  const buttons = within.getByRole("button", { name: words });
  return controls.filter({ hasText: words }).or(buttons).filter({ visible: true });
}

/** In that word, or in another for the same fault. */
function isSaid(word: string, message: string): boolean {
  const alike = (["said_wrong", "said_needed", "said_taken", "said_credentials"] as const).map(pattern);
  const means = (one: RegExp) => word === word.toLowerCase() && one.exec(word)?.[0] === word && one.test(message);
  return message.toLowerCase().includes(word.toLowerCase()) || alike.some(means);
}

function occurrences(words: string, text: string): number {
  return text.match(new RegExp(`(?<![\\p{L}\\p{N}_])${escaped(words)}(?![\\p{L}\\p{N}_])`, "giu"))?.length ?? 0;
}
