// Sample records. Every text in one carries a marker that no other record has, so it can be found again.

import { randomInt } from "node:crypto";

import { Blocked } from "./trouble";
import { escaped } from "./words";

export const MARKER = /svq[a-z]{8}/i;
// The third record sorts between the first two, so an alphabetical list is not mistaken for one in order of arrival.
const RECORD_LETTERS = "dwmhrbypfktaexnisczqgluojv";
const LETTERS = "abcdefghijklmnopqrstuvwxyz";

/** An entry in a list of choices, to be chosen or given up. One with no label is the first. */
export class Option {
  readonly chosen: boolean;

  constructor(
    readonly label: string,
    { chosen = true } = {},
  ) {
    this.chosen = chosen;
  }

  toString(): string {
    return this.chosen ? this.label : `not ${this.label}`;
  }
}

export type Value = string | boolean | Option;

export class Item {
  /** Its own page, once that has been seen. */
  address: string = "";
  /** What a record goes by that was there before the test, and so has no marker. */
  readonly name: string;
  readonly values: Record<string, Value>;

  constructor(
    values: Record<string, Value>,
    readonly templates: Record<string, string> = {},
    { name = "" } = {},
  ) {
    this.name = name;
    this.values = Object.assign(Object.create(null), values); // A field may be called "constructor".
  }

  text(key: string): string {
    if (!(key in this.values)) throw new Blocked(`the sample record has no ${key}`);
    return String(this.values[key]);
  }

  /** The markers in these fields, or in all. */
  markers(...keys: string[]): string[] {
    if (this.name) return [this.name.toLowerCase()];
    const values = keys.length ? keys.map((key) => this.values[key]) : Object.values(this.values);
    return values.flatMap((value) => (typeof value === "string" && value.match(new RegExp(MARKER, "gi"))) || []);
  }

  /** Finds those markers in a text. A name must stand whole: "shop" is not "workshop" or "shop.example". */
  pattern(...keys: string[]): RegExp {
    const whole = `(?<![\\w.-])${escaped(this.name)}(?![\\w-]|\\.\\w)`;
    return new RegExp(this.name ? whole : this.markers(...keys).join("|") || "(?!)", "i");
  }

  but(values: Record<string, Value>): Item {
    const other = new Item({ ...this.values, ...values }, this.templates);
    if (!this.markers(...Object.keys(values)).some((marker) => this.address.includes(marker))) {
      other.address = this.address;
    }
    return other;
  }

  /** A field's value at an exact length, keeping its shape: the marker grows or shrinks. */
  resized(key: string, length: number): string {
    const value = this.text(key);
    const found = MARKER.exec(value);
    const end = found ? found.index + found[0].length : value.length;
    if (length >= value.length) return value.slice(0, end) + "x".repeat(length - value.length) + value.slice(end);
    const start = found ? found.index : length;
    return value.slice(0, start) + value.slice(Math.min(start + value.length - length, end)); // Its random end is kept.
  }
}

/** Fills templates. The seed decides numbers and dates; an application remembers the markers of earlier runs. */
export class Sampler {
  #records = 0;
  #values = 0;
  #prefix = "";

  constructor(
    private readonly keepSecret: (secret: string) => void,
    private readonly seed: number,
  ) {}

  item(templates: Record<string, string>, filled: string[]): Item {
    if (this.#records++ % RECORD_LETTERS.length === 0) this.#prefix = `svq${drawn(LETTERS, 5)}`;
    return new Item(Object.fromEntries(filled.map((key) => [key, this.value(templates[key])])), templates);
  }

  value(template: string): Value {
    if (template === "{option}") return new Option("");
    if (template === "{checked}" || template === "{unchecked}") return template === "{checked}";
    if (template === "{password}") {
      const password = `Zq7-${drawn(`${LETTERS}${LETTERS.toUpperCase()}0123456789`, 14)}`;
      this.keepSecret(password);
      return password;
    }
    const count = ++this.#values;
    const serial = LETTERS[Math.floor(count / 26) % 26] + LETTERS[count % 26];
    const turn = (span: number) => (((this.seed + count) % span) + span) % span;
    const day = new Date(Date.now() + (30 + turn(300)) * 86_400_000);
    return template
      .replace(/\{number:(-?\d+)\.\.(-?\d+)\}/g, (_, low, high) => String(+low + turn(high - low + 1)))
      .replaceAll("{marker}", this.#prefix + RECORD_LETTERS.at((this.#records - 1) % 26) + serial)
      .replaceAll("{number}", String(1 + turn(9)))
      .replaceAll("{date}", day.toISOString().slice(0, 10));
  }
}

/** No letter comes twice, since some rules for passwords forbid a repeat. */
function drawn(alphabet: string, length: number): string {
  const left = [...alphabet];
  return Array.from({ length }, () => left.splice(randomInt(left.length), 1)[0]).join("");
}
