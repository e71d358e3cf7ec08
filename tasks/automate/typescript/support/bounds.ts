// Where a browser may read and where it may write.

import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";

import type { BrowserContext, Request, Route } from "@playwright/test";

import { spellings } from "./secrecy";
import { basicHeader, type Credentials, type Settings } from "./settings";
import { sounds } from "./words";

// How OAuth, OpenID Connect and SAML hand over and renew a session, which may happen at any load.
const SIGN_ON = /(^|&)(grant_type=(authorization_code|refresh_token)(&|$)|SAML(Request|Response)=|id_token=)/;

export function isWrite(request: Request): boolean {
  return !["GET", "HEAD", "OPTIONS"].includes(request.method()) && !onlyQueries(request);
}

/** GraphQL sends its reads by POST. A document that so much as mentions a mutation is taken for one. */
function onlyQueries(request: Request): boolean {
  const isQuery = (one: Record<string, string>) =>
    Object.keys(one).every((key) => ["query", "variables", "operationName", "extensions"].includes(key)) &&
    /^\s*(?:(?:query|fragment)\b[^{]*)?\{\s*[A-Za-z_.]/.test(one.query) &&
    !one.query.includes("mutation");
  try {
    const sent = [JSON.parse(request.postData() ?? "")].flat();
    return request.method() === "POST" && sent.length > 0 && sent.every(isQuery);
  } catch {
    return false;
  }
}

/**
 * Two fences. A proxy that hangs up stands before every origin that the configuration doesn't name; unlike request
 * interception, it also stops redirects, sockets and workers. Interception then holds back writes to origins that may
 * only be read.
 */
export class Bounds {
  readonly #deadEnd = createServer((connection) => connection.destroy()).listen(0, "127.0.0.1");
  #exempt?: (request: Request) => boolean;

  constructor(private readonly settings: Settings) {}

  close(): void {
    this.#deadEnd.close();
  }

  async proxy() {
    if (!this.#deadEnd.listening) await once(this.#deadEnd, "listening");
    const hosts = this.settings.readable.map((allowed) => allowed.split("://")[1]);
    const { port } = this.#deadEnd.address() as AddressInfo;
    return { server: `http://127.0.0.1:${port}`, bypass: ["<-loopback>", ...hosts].join(",") };
  }

  async guard(context: BrowserContext, basic?: Credentials): Promise<void> {
    // Interception turns the browser's cache off, so it is used only where the proxy is not enough.
    if (this.settings.readable.every((allowed) => this.settings.mayWrite(allowed))) return;
    await context.addInitScript("delete window.SharedWorker"); // Its requests cannot be intercepted.
    await context.route("**/*", (route) => this.#filter(context, route, basic));
    await context.routeWebSocket(
      (url) => !this.settings.mayWrite(url.href),
      () => {},
    );
  }

  /** Signing in is not a write: let through the form itself, and requests that carry what was typed in it. */
  signingIn(body: () => Promise<unknown>, credentials: Credentials, code: string): Promise<void> {
    const typed = [credentials.username, credentials.password, code].filter(Boolean).flatMap(spellings);
    const belongs = (request: Request) =>
      request.isNavigationRequest() ||
      request.headers().authorization === basicHeader(credentials) ||
      typed.some((spelling) => request.postData()?.includes(spelling));
    return this.#exempting(body, belongs);
  }

  signingOut(body: () => Promise<unknown>): Promise<void> {
    return this.#exempting(body, (request) => sounds("sign_out", request.url()));
  }

  async #exempting(body: () => Promise<unknown>, exempt: (request: Request) => boolean): Promise<void> {
    this.#exempt = exempt;
    await body().finally(() => (this.#exempt = undefined));
  }

  #filter(context: BrowserContext, route: Route, basic?: Credentials): Promise<void> {
    const request = route.request();
    const renewsSession = this.settings.actors.size > 0 && SIGN_ON.test(request.postData() ?? "");
    if (!isWrite(request) || renewsSession || this.#exempt?.(request)) return route.fallback();
    // A route cannot be ended once its page has been closed, and then nobody waits for it.
    const giveUp = () => route.abort("connectionfailed").catch(() => {});
    return this.#sendWithoutDetour(context, route, basic).catch(giveUp);
  }

  /** A 307 or 308 repeats the write at another address, and interception would not be asked again. */
  async #sendWithoutDetour(context: BrowserContext, route: Route, basic?: Credentials): Promise<void> {
    const request = route.request();
    let url = request.url();
    for (let hops = 0; hops < 5 && this.settings.mayWrite(url); hops++) {
      // Node's own `fetch`: Playwright's would put the session's cookie into the report if it failed.
      const cookie = (await context.cookies(url)).map(({ name, value }) => `${name}=${value}`).join("; ");
      const gate = basic && this.settings.isTarget(url) && { authorization: basicHeader(basic) };
      const headers = { ...gate, ...request.headers(), ...this.settings.headersFor(url), cookie };
      const body = request.postDataBuffer() as BodyInit | null;
      const response = await fetch(url, { method: request.method(), headers, body, redirect: "manual" });
      if (![307, 308].includes(response.status)) {
        const kept = [...response.headers].filter(([name]) => !/^content-(encoding|length)$|^set-cookie$/.test(name));
        const cookies = response.headers.getSetCookie().join("\n");
        return route.fulfill({
          status: response.status,
          headers: Object.fromEntries(cookies ? [...kept, ["set-cookie", cookies]] : kept),
          body: Buffer.from(await response.arrayBuffer()),
        });
      }
      url = new URL(response.headers.get("location") ?? "", url).href;
    }
    await route.abort("blockedbyclient");
  }
}
