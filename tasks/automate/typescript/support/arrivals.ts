// Observations of where an act has left the browser.
//
// A page is known by two signs, its address and what it holds, and both are compared with the same page as a new browser
// context gets it. So a locator that no longer fits is noticed there, and is never taken for having arrived elsewhere.

import type { Locator } from "@playwright/test";

import * as fields from "./fields";
import { type Item, MARKER } from "./items";
import type { Listing } from "./listing";
import type { Form } from "./pages";
import type { Tab } from "./tab";
import { Blocked } from "./trouble";
import { soon, View } from "./views";
import { quoted, sounds, tidy } from "./words";

export function isErrorPage(status: number): boolean {
  return status === 404 || status === 410 || status >= 500;
}

/** The title and the main heading, less what changes with the data. */
export async function caption(tab: Tab): Promise<string> {
  const text = await tab.probe("caption");
  return tidy(text.replace(new RegExp(`${MARKER.source}|\\d`, "gi"), ""));
}

function parts(address: string): [string, string[]] {
  const whole = new URL(address);
  const [route, more = ""] = whole.hash.slice(1).split("?");
  const query = [...whole.searchParams, ...new URLSearchParams(more)];
  const own = query.filter(([name, value]) => value && !/[/=]/.test(value) && !sounds("token", name));
  const inPage = route.includes("/") ? route.replace(/^[!/]+|[!/]+$/g, "") : "";
  return [`${whole.pathname.replace(/\/+$/, "")}#${inPage}`, own.map((pair) => pair.join("="))];
}

/** Whether an address is that page's. It may say more, and the way back and tokens are no part of a page's own. */
function leadsTo(url: string, page: string): boolean {
  const [[here, said], [there, needed]] = [parts(url), parts(page)];
  return here === there && needed.every((one) => said.includes(one));
}

export class Arrival extends View {
  readonly #listing: Listing;

  /** `listing` is the page as it is now, read as if it were the list. */
  constructor(listing: Listing) {
    super(listing.tab);
    this.#listing = listing;
  }

  /** Whether the application answered the act with something else than an error page. */
  isSound(): boolean {
    const { traffic, page } = this.tab;
    const status = Math.max(traffic.status, ...traffic.writeStatuses.slice(-1).filter((one) => one >= 500));
    const said = `The browser is at ${page.url()}, and the application answered ${status}.`;
    return this.report(!isErrorPage(status), said, said);
  }

  /** Whether this is that form, and holds what that one does in each field where the record has a marker. */
  async isForm(controls: Record<string, Locator>, expected: Form, item: Item): Promise<boolean> {
    const keys = Object.keys(expected.controls).filter((key) => item.markers(key).length);
    if (!keys.length) throw new Blocked("the form has no field by which one record could be told from another");
    const wanted = new Map<string, string>();
    for (const key of keys) wanted.set(key, String(await fields.read(expected.tab, expected.controls[key], "")));
    const difference = async () => {
      for (const [key, value] of wanted) {
        if (!(await controls[key].count())) return `It has no field ${quoted(key)}.`;
        const found = String(await fields.read(this.tab, controls[key], ""));
        if (found !== value) return `Its field ${quoted(key)} holds ${quoted(found)}, not ${quoted(value)}.`;
      }
      return "";
    };
    if (await soon(this.tab, async () => !(await difference())))
      return this.#verdict(leadsTo(this.tab.page.url(), expected.tab.page.url()), true);
    return this.report(false, "", `${await this.#where()} ${await difference()}`);
  }

  /** Whether this is that list. One that is `narrowed` may have no row left to be known by. */
  async isList(expected: Listing, { narrowed = false } = {}): Promise<boolean> {
    const [address, title] = [expected.tab.page.url(), await caption(expected.tab)];
    const rows = new Set(await expected.texts());
    const holds = await soon(this.tab, async () => {
      const shown = await this.#listing.rows.evaluateAll((all) => all.filter(__probe.visible).map(__probe.text));
      return shown.some((row) => rows.has(row)) || ((narrowed || !rows.size) && (await caption(this.tab)) === title);
    });
    const there = leadsTo(this.tab.page.url(), address);
    // Other pages list records too, or share a list's path.
    if (holds !== there && (await caption(this.tab)) !== title) return this.#verdict(false, false);
    return this.#verdict(there, holds);
  }

  async isAtScreen(address: string, ...signs: string[]): Promise<boolean> {
    const url = this.tab.browsing.settings.absolute(address.replaceAll("{username}", this.tab.username));
    const there = await soon(this.tab, async () => leadsTo(this.tab.page.url(), url));
    return this.#verdict(there, signs.length ? await this.says(...signs) : this.tab.page.url() === url);
  }

  /** Whether this is the page on which the act was done. */
  async isUnmoved(): Promise<boolean> {
    const [address, title] = this.tab.actedOn;
    return this.#verdict(leadsTo(this.tab.page.url(), address), (await caption(this.tab)) === title);
  }

  /** Whether the list leaves out a record that the whole list has. A search must also still be spelt out. */
  async isNarrowed(whole: Listing, outsider: Item, sought = ""): Promise<boolean> {
    await whole.stillShows(outsider);
    if (!(await this.#listing.lacks(outsider))) return false;
    if (sought && !(this.tab.page.url().includes(sought) || (await this.says(sought))))
      throw new Blocked("the list has fewer records, and nothing on the page says that the search is why");
    return true;
  }

  async #verdict(sameAddress: boolean, sameContent: boolean): Promise<boolean> {
    if (await this.tab.probe("asksToSignIn")) throw new Blocked("the application asks to sign in again");
    if (sameAddress !== sameContent) {
      const alike = sameAddress ? "address" : "content";
      throw new Blocked(`${this.tab.page.url()} is like that page only in its ${alike}, and a person must judge it`);
    }
    const where = await this.#where();
    return this.report(sameAddress, where, where);
  }

  async #where(): Promise<string> {
    return `The browser is at ${this.tab.page.url()}, titled ${quoted(await this.tab.page.title())}.`;
  }
}
