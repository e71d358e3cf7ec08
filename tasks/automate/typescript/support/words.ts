// The word lists, which are the Python suite's own file, and small things to do with text.

import WORDS from "./words.json";

export function sounds(like: keyof typeof WORDS, text: string): boolean {
  return new RegExp(WORDS[like], "i").test(text);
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
