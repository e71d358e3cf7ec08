// The word lists, which are the Python suite's own files, and small things to do with text.

import DOOR_WORDS from "./door.json";
import PAGE_WORDS from "./words.json";

export const WORDS = { ...PAGE_WORDS, ...DOOR_WORDS };

export function pattern(name: keyof typeof WORDS): RegExp {
  return new RegExp(WORDS[name], "i");
}

export function sounds(like: keyof typeof WORDS, text: string): boolean {
  return pattern(like).test(text);
}

export function percentEncoded(text: string): string {
  return encodeURIComponent(text).replace(/[!'()*]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`);
}

export function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
}

export function tidy(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

export function quoted(...texts: string[]): string {
  return texts.map((text) => `“${text.slice(0, 200)}”`).join(" and ");
}
