// Sending one actor's request again as another. A missing button proves nothing; the server must refuse.

import { unescape as decoded } from "node:querystring";

import type { Request } from "@playwright/test";

import type { Tab } from "./tab";
import { Blocked } from "./trouble";
import { sounds } from "./words";

const CARRIED = ["content-type", "accept", "x-requested-with", "x-http-method-override"];
// A named value in a query or a form body, in a multipart body, and in JSON. The value ends each match.
const IN_FORM = /(?<![^?&])([\w.%@$:-]+)=([^&]*)/g;
const IN_PART = /name="([^"]+)"\r\n\r\n([^\r]*)/g;
const IN_JSON = /"([\w.@$:-]+)":\s*"([^"]*)(?=")/g;

export class HeldWrite {
  readonly #request: Request;
  /** The address of the page that made it. */
  readonly #page: string;

  constructor(request: Request) {
    this.#request = request;
    this.#page = request.headers().referer || request.frame().url();
  }

  /** With this tab's own session and its own forgery token, and nothing of the first actor's. */
  async sendAs(tab: Tab, home: string): Promise<void> {
    tab.browsing.settings.requireWrites();
    const tokens = await tokensOf(tab, this.#page, home);
    const signedIn = tab.username && !(await tab.probe("asksToSignIn")) && !(await tab.probe("offersToSignIn"));

    const token = (name: string): string => {
      const [first] = Object.values(tokens);
      // Without a token the request would be refused whatever the actor's rights, and that would show nothing.
      if (first === undefined && signedIn) throw new Blocked(`no page gave ${tab.username} a forgery token to send`);
      return tokens[decoded(name)] || first || "";
    };
    const swap = (encode: (value: string) => string) => (whole: string, name: string, value: string) =>
      sounds("token", name) ? whole.slice(0, whole.length - value.length) + encode(token(name)) : whole;
    const swapped = (text: string) =>
      text.replace(IN_FORM, swap(encodeURIComponent)).replace(IN_PART, swap(String)).replace(IN_JSON, swap(String));

    const headers: Record<string, string> = {};
    for (const [name, value] of Object.entries(this.#request.headers())) {
      if (sounds("token", name)) headers[name] = token(name);
      else if (CARRIED.includes(name)) headers[name] = value;
      else if (name === "authorization" && tab.traffic.authorization) headers[name] = tab.traffic.authorization;
    }
    const [url, method] = [swapped(this.#request.url()), this.#request.method()];
    const body = swapped(this.#request.postDataBuffer()?.toString("latin1") ?? "");
    const answer = await tab.page.evaluate(send, { url, method, headers, body });
    await tab.settle();
    tab.browsing.note(`Sent as ${tab.username || "a visitor"}, the ${method} request got ${answer}.`);
  }
}

/** Runs in the page. */
async function send(write: { url: string; method: string; headers: Record<string, string>; body: string }) {
  const body = Uint8Array.from(write.body, (letter) => letter.charCodeAt(0));
  const response = await fetch(write.url, { ...write, body, credentials: "include" }).catch(() => null);
  await response?.blob();
  return !response ? "no answer that a page may read" : response.redirected ? "a redirect" : response.status;
}

/** From the first of these pages that has any, or else from cookies that no page can read, or the sign-in form. */
async function tokensOf(tab: Tab, ...addresses: string[]): Promise<Record<string, string>> {
  for (const address of addresses) {
    const tokens = (await tab.tryOpen(address)) < 400 ? await tab.probe("tokens") : {};
    if (Object.keys(tokens).length) return tokens;
  }
  const cookies = (await tab.context.cookies(tab.page.url())).filter((cookie) => sounds("token", cookie.name));
  return cookies.length ? Object.fromEntries(cookies.map(({ name, value }) => [name, decoded(value)])) : tab.tokens;
}
