// Observations of a list of records.

import { isDeepStrictEqual as same } from "node:util";

import type { FrameLocator, Locator, Page } from "@playwright/test";

import { type Item, MARKER } from "./items";
import type { Tab } from "./tab";
import { Blocked, Lost } from "./trouble";
import { called, soon, View } from "./views";
import { quoted } from "./words";

const MAX_PAGES = 25;

/** A list of records, over all its pages. Only its rows count: a success message is no evidence. */
export class Listing extends View {
  readonly #firstPage: string;
  #turned = false;
  #clicked = 0;

  constructor(
    tab: Tab,
    private readonly selector: string,
    private readonly title: string,
  ) {
    super(tab);
    this.#firstPage = tab.page.url();
  }

  /** In the selector, `>>>` steps into the frame that stands before it. */
  get rows(): Locator {
    const parts = (this.selector || "body").split(" >>> ");
    let scope: Page | FrameLocator = this.tab.page;
    for (const frame of parts.slice(0, -1)) scope = scope.locator(frame).contentFrame();
    return scope.locator(parts[parts.length - 1]);
  }

  /** The text of each row. With `until`, it stops at the page that has that record. */
  async texts(until?: Item): Promise<string[]> {
    await this.#rewind();
    const found: string[] = [];
    let last: string[] = [];
    for (let number = 2; number < MAX_PAGES + 2; number++) {
      const here = await this.rows.evaluateAll((rows) => rows.filter(__probe.visible).map(__probe.text));
      if (number > 2 && same(here, last)) return found;
      found.push(...(same(here.slice(0, last.length), last) ? here.slice(last.length) : here)); // A list may grow.
      last = here;
      if (until && here.some(belongsTo(until))) return found;
      if (await this.turn(number)) continue;
      const total = await this.tab.probe("lengthBeyond", found.length);
      if (!total) return found;
      throw new Blocked(`the list shows ${found.length} of its ${total} rows, and no way to the rest was found`);
    }
    throw new Blocked(`the list has more than ${MAX_PAGES} pages`);
  }

  /** Go on to the page of this number: by a link, by a button, or by scrolling to the end. */
  async turn(number: number): Promise<boolean> {
    const following = await this.tab.probe("nextPage", number);
    if (following) {
      this.#turned = true;
      await this.tab.open(following);
    } else if (await this.#press("next_button")) {
      this.#clicked++;
    } else {
      return this.#scroll();
    }
    return true;
  }

  row(item: Item): Locator {
    return this.rows.filter({ hasText: item.pattern() }).first();
  }

  /** A look without waiting or reporting. Leaves the page with the record showing. */
  async has(item: Item): Promise<boolean> {
    return (await this.texts(item)).some(belongsTo(item));
  }

  /** Whether a row is this record's, and shows these fields of it. */
  override async shows(item: Item, ...keys: string[]): Promise<boolean> {
    const wanted = keys.length ? item.markers(...keys) : [];
    const whole = (row: string) => wanted.every((marker) => row.toLowerCase().includes(marker));
    const found = await soon(this.tab, async () => (await this.texts(item)).filter(belongsTo(item)).find(whole));
    if (found) return this.report(true, `A row reads ${quoted(found)}.`, "");
    const texts = await this.texts();
    const other = texts.find(belongsTo(item));
    if (other) return this.report(false, "", `Its row reads ${quoted(other)}, without ${quoted(...wanted)}.`);
    await this.#requireRows(texts, item);
    return this.report(false, "", `None of the ${texts.length} rows shows ${quoted(...item.markers().slice(0, 1))}.`);
  }

  /** Whether no row shows the record, or these fields of it. */
  async lacks(item: Item, ...keys: string[]): Promise<boolean> {
    if (!item.markers(...keys).length) throw new Blocked("the record has no marker by which it could be missed");
    let row: string | undefined;
    const absent = await soon(this.tab, async () => !(row = (await this.texts()).find(belongsTo(item, ...keys))));
    return this.report(absent, "No row shows it.", `A row reads ${quoted(row ?? "")}.`);
  }

  /** Before an absence is believed: a list that cannot show another record either says nothing. */
  async stillShows(witness: Item): Promise<void> {
    if (!(await this.shows(witness))) throw new Blocked("the list does not show the record that should be there");
  }

  /** The rows of these records, or all rows. */
  async count(...items: Item[]): Promise<number> {
    const rows = (await this.texts()).filter((row) => !items.length || items.some((item) => belongsTo(item)(row)));
    this.tab.browsing.note(`The list has ${rows.length} ${items.length ? "such " : ""}row(s).`);
    return rows.length;
  }

  /** A row that is no sample may be a heading or a total, so it is not held against a search. */
  async requireOneRow(): Promise<void> {
    if ((await this.count()) === 1) return;
    throw new Blocked("the results hold further rows, and a person must judge whether they match");
  }

  /** Click what goes by this name in the record's own row. */
  async use(item: Item, name: string): Promise<void> {
    if (!(await this.has(item))) throw new Blocked("the record is not in the list");
    await this.tab.hover(this.row(item));
    await this.tab.click(called(this.row(item), name).first());
  }

  async position(item: Item, end: "first" | "last"): Promise<boolean> {
    const texts = await this.texts();
    await this.#requireRows(texts, item);
    const place = texts.findIndex(belongsTo(item)) + 1;
    this.tab.browsing.note(place ? `It is row ${place} of ${texts.length}.` : "It is not in the list.");
    return belongsTo(item)(texts.at(end === "first" ? 0 : -1) ?? "");
  }

  async inOrder(items: Item[], { eitherWay = false } = {}): Promise<boolean> {
    const texts = await this.texts();
    const places = items.map((item) => texts.findIndex(belongsTo(item)) + 1);
    this.tab.browsing.note(`They are rows ${places.join(", ")} of ${texts.length}.`);
    if (places.includes(0)) throw new Blocked("the list does not show all the records that are to be compared");
    const rising = places.toSorted((one, other) => one - other);
    return same(places, rising) || (eitherWay && same(places, rising.toReversed()));
  }

  /** An action on all rows is safe only if they are all the suite's own. */
  async requireOnlySamples(): Promise<void> {
    if ((await this.texts()).every((row) => MARKER.test(row))) return;
    throw new Blocked("the list holds records that the suite did not make, and this would change them");
  }

  async strikes(item: Item): Promise<boolean> {
    const row = await this.tab.find(this.row(item));
    const struck = () => row.evaluate((one, markers) => markers.some((m) => __probe.struck(one, m)), item.markers());
    return this.report(await soon(this.tab, struck), "It is struck through.", "It is not struck through.");
  }

  /** What stands before and after a value in the page's source, where the eye would see no spaces. */
  async padding(item: Item, key: string): Promise<string[]> {
    await this.has(item);
    const row = await this.tab.find(this.row(item));
    const raw = await row.evaluate((one, marker) => __probe.holding(one, marker)?.data ?? "", item.markers(key)[0]);
    this.tab.browsing.note(`The text is ${JSON.stringify(raw)}.`);
    return raw.split(MARKER);
  }

  async #press(pager: string): Promise<boolean> {
    const pressed = await this.tab.page.evaluate((which) => {
      const button = __probe.pager(which);
      button?.click();
      return !!button;
    }, pager);
    if (pressed) await this.tab.settle();
    return pressed;
  }

  async #scroll(): Promise<boolean> {
    const before = await this.rows.count();
    const scrolled = await this.rows.evaluateAll(async (rows) => {
      const last = rows.at(-1);
      if (!last || last.getBoundingClientRect().bottom <= innerHeight) return false;
      last.scrollIntoView();
      await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
      return true;
    });
    if (scrolled) await this.tab.settle();
    return (await this.rows.count()) > before;
  }

  /** Loading it anew would lose a search that only the page's script knows of. */
  async #rewind(): Promise<void> {
    if (this.#turned) await this.tab.open(this.#firstPage);
    else while (this.#clicked && (await this.#press("previous_button"))) this.#clicked--;
    [this.#turned, this.#clicked] = [false, 0];
  }

  async #requireRows(texts: string[], item: Item): Promise<void> {
    if (await this.tab.probe("asksToSignIn")) throw new Blocked("the list asks to sign in");
    if (texts.length) return;
    const searching = belongsTo(item)(this.tab.page.url());
    if (!searching && (await this.tab.probe("lines")).some(belongsTo(item))) {
      throw new Lost("the record is on the page, but the list's rows are not where they were");
    }
    if (!new RegExp(`^(?:${this.title})$`).test(await this.tab.page.title())) {
      throw new Lost("the page has no rows, and its title is not the list's");
    }
  }
}

function belongsTo(item: Item, ...keys: string[]): (text: string) => boolean {
  return (text) => item.pattern(...keys).test(text);
}
