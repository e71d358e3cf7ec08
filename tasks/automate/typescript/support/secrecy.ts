// Keeping passwords out of everything that is written down.

import { percentEncoded } from "./words";

/** The secret as it may stand in an address, a form body, JSON or HTML. */
export function spellings(secret: string): string[] {
  const strictly = percentEncoded(secret);
  const inJson = JSON.stringify(secret).slice(1, -1);
  return [
    secret,
    strictly,
    strictly.replaceAll("%20", "+"),
    encodeURI(secret),
    encodeURIComponent(secret),
    new URLSearchParams({ secret }).toString().slice("secret=".length),
    secret.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll('"', "&quot;"),
    inJson,
    inJson.replace(/[^\0-\x7f]/g, (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`),
    Buffer.from(secret).toString("base64").replace(/=+$/, ""),
  ];
}

export class Secrets {
  readonly #spellings = new Set<string>();

  add(...secrets: string[]): void {
    for (const spelling of secrets.filter(Boolean).flatMap(spellings)) this.#spellings.add(spelling);
  }

  has(text: string): boolean {
    return this.#spellings.has(text.trim()) || this.#spellings.has(text);
  }

  scrub(text: string): string {
    const longestFirst = [...this.#spellings].sort((one, other) => other.length - one.length);
    return longestFirst.reduce((clean, spelling) => clean.replaceAll(spelling, "[secret]"), text);
  }
}
