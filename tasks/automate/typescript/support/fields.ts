// Putting a value into any kind of field, and reading it back.

import type { Locator } from "@playwright/test";

import { sampleFile } from "./files";
import { MARKER, Option, type Value } from "./items";
import type { Tab } from "./tab";
import { Blocked, Lost } from "./trouble";
import { escaped, sounds, tidy } from "./words";

/** Returns the value as entered: the first option then has a label. */
export async function enter(tab: Tab, control: Locator, value: Value): Promise<Value> {
  const widget = await widgetOf(tab, control);
  if (value instanceof Option) return widget === "popup" ? pick(tab, control, value) : choose(control, value);
  if (typeof value === "boolean") await tick(control, value);
  else if (widget === "file") await control.setInputFiles(value ? [sampleFile(value)] : []);
  else await type(tab, control, value, widget);
  return value;
}

/** What the field holds, in the terms of `like`. */
export async function read(tab: Tab, control: Locator, like: Value): Promise<Value> {
  const widget = await widgetOf(tab, control);
  if (typeof like === "boolean") return control.evaluate((box) => __probe.ticked(box));
  if (like instanceof Option && widget !== "popup") {
    const options = await control.evaluateAll((controls) => __probe.options(controls));
    return new Option(like.label, { chosen: options.some((one) => one.chosen && one.label === like.label) });
  }
  const text = await control.evaluate((field) => __probe.value(field));
  if (!(like instanceof Option)) return text;
  return new Option(like.label, { chosen: text.split("\n").some((line) => line.trim() === like.label) });
}

async function widgetOf(tab: Tab, control: Locator): Promise<string> {
  await tab.find(control, { hiddenToo: true });
  return control.first().evaluate((field) => __probe.widget(field));
}

async function type(tab: Tab, control: Locator, text: string, widget: string): Promise<void> {
  if (widget === "editor") {
    await control.press("ControlOrMeta+a"); // Its own field holds only the last keystrokes.
    await control.press("Delete");
    await tab.page.keyboard.insertText(text);
  } else if (tab.browsing.secrets.has(text)) {
    // Playwright's reports quote what `fill` was given, and never the argument of a script.
    await control.clear();
    await control.focus();
    const typed = await control.evaluate(
      (field, secret) => field.ownerDocument.execCommand("insertText", false, secret),
      text,
    );
    if (!typed) throw new Lost("a field could not be typed in");
  } else {
    await tab.find(control);
    await control.fill(text);
  }
  const limit = await control.evaluate((field: HTMLInputElement) => field.maxLength);
  tab.cutShort ||= limit >= 0 && limit < text.length;
}

async function tick(control: Locator, ticked: boolean): Promise<void> {
  // A styled checkbox hides the real one behind its label.
  await control.evaluate((box: HTMLElement, wanted) => __probe.ticked(box) === wanted || box.click(), ticked);
}

function best(labels: string[], wanted: Option): string {
  // Records of the application's own come before samples, which another test may be about to delete.
  // A sample account is given an administrator's rights only if there is no other choice.
  const rank = (label: string) => 2 * Number(MARKER.test(label)) + Number(sounds("powerful", label));
  const ranked = labels.toSorted((one, other) => rank(one) - rank(other));
  const found =
    ranked.find((label) => ["", label].includes(wanted.label)) ??
    ranked.find((label) => label.split(/[\s()]/).includes(wanted.label));
  if (found !== undefined) return found;
  throw new Blocked(wanted.label ? `there is no option “${wanted.label}” to choose` : "a list has no options");
}

/** From a list that a script draws. */
async function pick(tab: Tab, control: Locator, wanted: Option): Promise<Option> {
  if (wanted.label && String(await read(tab, control, wanted)) === String(wanted)) return wanted;
  await control.click({ force: true });
  await tab.settle();
  const entries = tab.page.locator("[role=option]:not(option, [aria-disabled=true])").filter({ visible: true });
  const labels = (await entries.allInnerTexts()).map(tidy);
  const label = best(
    labels.filter((one) => !sounds("prompt", one)),
    wanted,
  );
  await entries.nth(labels.indexOf(label)).click();
  await tab.settle();
  if (await entries.count()) await tab.page.keyboard.press("Escape"); // A list that takes several choices stays open.
  return new Option(label, wanted);
}

async function choose(control: Locator, wanted: Option): Promise<Option> {
  const options = await control.evaluateAll((controls) => __probe.options(controls));
  const label = best(
    options.map((one) => one.label),
    wanted,
  );
  const option = options.find((one) => one.label === label)!;
  const holder = control.nth(option.index);
  if (option.chosen === wanted.chosen) return new Option(label, wanted);
  if ((await holder.getAttribute("type")) === "radio") {
    await tick(holder, wanted.chosen);
  } else if ((await control.count()) > 1) {
    await holder
      .locator("option")
      .filter({ hasText: new RegExp(`^\\s*${escaped(label)}\\s*$`) })
      .dblclick();
  } else {
    const several = (await holder.getAttribute("multiple")) !== null;
    const chosen = options.filter((one) => (one === option ? wanted.chosen : several && one.chosen));
    await holder.selectOption(
      chosen.map((one) => ({ label: one.label })),
      { force: true },
    );
  }
  return new Option(label, wanted);
}
