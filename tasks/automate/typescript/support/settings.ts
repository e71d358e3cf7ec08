// The part of surveyor.yaml that a browser needs. A key that this suite does not know is refused, never ignored.

import { existsSync, readFileSync } from "node:fs";
import path from "node:path";

import type { HTTPCredentials } from "@playwright/test";
import { parseDocument } from "yaml";

import { Blocked } from "./trouble";

export const PROJECT = path.resolve(__dirname, "../..");

export interface Credentials {
  username: string;
  password: string;
  totp?: string;
  /** What else the form asks for, by label. */
  fields?: Actor["fields"];
  basic?: boolean;
  /** The configured actor whose account this is, if any. */
  actor?: string;
  mistyped?: boolean;
}

interface Actor {
  username: string;
  sign_in?: "form" | "basic" | "saved";
  password_env?: string;
  totp_env?: string;
  fields?: Record<string, string | number | boolean>;
}

interface Target {
  url: string;
  allow_writes?: string | string[];
  allow_reads?: string | string[];
  headers?: Record<string, string | { env?: string; value?: string }>;
  basic_auth?: Actor;
  ca_file?: string;
  ready?: string;
  avoid?: string | string[];
  start?: string;
  reset?: string;
  command_timeout?: number;
}

interface Config {
  target: Target;
  actors?: Record<string, Actor>;
  environments?: Record<string, Target & Pick<Config, "actors">>;
  seed?: number;
}

const TARGET_KEYS =
  "url allow_writes allow_reads avoid headers basic_auth ca_file ready sign_in_url start reset command_timeout command silent terminal api controls sensors depends_on";
const ACTOR_KEYS = "role tenant username sign_in password_env totp_env fields";

/** Scheme, host and port, spelt one way. A socket has the origin of the page that would serve it. */
export function origin(address: string): string {
  if (!URL.canParse(address)) return "";
  const url = new URL(address);
  const scheme = url.protocol.replace(/^ws/, "http");
  return `${scheme}//${url.hostname}:${url.port || (scheme === "https:" ? 443 : 80)}`;
}

export function basicHeader({ username, password }: Credentials): string {
  return `Basic ${Buffer.from(`${username}:${password}`).toString("base64")}`;
}

export class Settings {
  readonly environment = process.env.SURVEYOR_ENV ?? "";
  readonly target: Target;
  readonly writable: string[];
  /** Origins, of which some may be patterns: ask `mayRead`. */
  readonly readable: string[];
  readonly actors: Map<string, Actor>;
  readonly seed: number;
  readonly avoid: string[];

  constructor(config = readConfig()) {
    const chosen = this.environment ? config.environments?.[this.environment] : config.target;
    if (!chosen)
      throw new Blocked(`surveyor.yaml has no ${this.environment ? `environment ${this.environment}` : "target"}`);
    // An environment inherits no permission, secret or command.
    const inherited = { ready: config.target?.ready, avoid: config.target?.avoid, actors: {}, components: {} };
    const { actors, components: _, ...target } = { ...inherited, ...chosen };
    if (!origin(target.url).startsWith("http")) throw new Blocked("surveyor.yaml gives the target no address");
    this.target = target;
    this.actors = new Map(Object.entries({ ...config.actors, ...actors }));
    requireKnown("the target", target, TARGET_KEYS);
    for (const [name, actor] of this.actors) requireKnown(name, actor, ACTOR_KEYS);
    this.seed = Number(config.seed ?? 0);
    this.avoid = [target.avoid ?? [], learnedToAvoid()].flat().map(String);
    this.writable = [target.allow_writes ?? []].flat().map(origin).filter(Boolean);
    this.readable = [...this.writable, ...[target.allow_reads ?? [], target.url].flat().map(origin).filter(Boolean)];
  }

  /** Every secret that the configuration names. */
  get passwords(): string[] {
    const holders = [...this.actors.values(), this.target.basic_auth];
    const headers = Object.values(this.target.headers ?? {}).map((one) => (typeof one === "object" ? one.env : ""));
    const names = [...holders.flatMap((one) => [one?.password_env, one?.totp_env]), ...headers];
    return names.map((name) => (name && process.env[name]) || "").flatMap((one) => [one, one.replace("Bearer ", "")]);
  }

  /** The basic authentication that stands before the whole site. */
  get gate(): Credentials | undefined {
    const gate = this.target.basic_auth;
    return gate ? { username: String(gate.username), password: variable(gate.password_env) } : undefined;
  }

  isTarget(url: string): boolean {
    return origin(url) === origin(this.target.url);
  }

  mayRead(url: string): boolean {
    const asked = origin(url);
    const fits = ([head, tail]: string[]) => (tail ? asked.startsWith(head) && asked.endsWith(tail) : asked === head);
    return this.readable.some((allowed) => fits(allowed.split(/\*|%2A/)));
  }

  mayWrite(url: string): boolean {
    return this.writable.includes(origin(url));
  }

  requireWrites(): void {
    if (this.mayWrite(this.target.url)) return;
    throw new Blocked("this needs a write, and allow_writes does not name the target");
  }

  actor(name: string): Actor {
    const actor = this.actors.get(name);
    if (!actor) throw new Blocked(`surveyor.yaml has no actor named ${name}`);
    return { ...actor, username: String(actor.username) };
  }

  credentials(actor: string): Credentials {
    const { username, sign_in, password_env, totp_env, fields } = this.actor(actor);
    if (sign_in === "saved") throw new Blocked(`this needs a password, and ${actor} signs in from a saved session`);
    const [password, totp] = [variable(password_env), totp_env && variable(totp_env)];
    return { username, password, totp, fields, basic: sign_in === "basic", actor };
  }

  /** Basic authentication that answers the target's challenge, and nobody else's. */
  forBrowser({ username, password }: Credentials): HTTPCredentials {
    return { username, password, origin: new URL(this.target.url).origin };
  }

  /** The configured headers go to the target's origin alone. */
  headersFor(url: string): Record<string, string> {
    const entries = Object.entries((this.isTarget(url) && this.target.headers) || {}).map(([name, given]) => {
      const value = String(typeof given !== "object" ? given : given.env ? variable(given.env).trim() : given.value);
      if (!/^[ -~]*$/.test(value)) throw new Blocked(`the value of the header ${name} is not one line of ASCII`);
      return [name.toLowerCase(), value];
    });
    return Object.fromEntries(entries);
  }

  /** Addresses start at the folder of `url`. A last segment without a dot is a folder, with or without its slash. */
  absolute(address: string): string {
    const base = new URL(this.target.url);
    base.pathname = base.pathname.replace(/\/[^/.]+$/, "$&/");
    return new URL(address || this.target.url, base).href;
  }
}

function variable(name = ""): string {
  const value = process.env[name];
  if (!value) throw new Blocked(`the variable ${name}, which surveyor.yaml names, is not set`);
  return value;
}

function requireKnown(whose: string, settings: object, known: string): void {
  const other = Object.keys(settings).find((key) => !known.split(" ").includes(key));
  if (other) throw new Blocked(`surveyor.yaml gives ${whose} the key ${other}, which this suite does not know`);
}

function readConfig(): Config {
  const document = parseDocument(decode(readFileSync(path.join(PROJECT, "surveyor.yaml"))), { version: "1.1" });
  // The error's own text quotes the line, which may be one where somebody put a password.
  const [error] = document.errors;
  if (error) throw new Blocked(`surveyor.yaml:${error.linePos?.[0].line} is not valid YAML`);
  return document.toJS() ?? {};
}

function learnedToAvoid(): string[] {
  const file = path.join(PROJECT, ".surveyor", "learned.yaml");
  const learned = existsSync(file) ? parseDocument(decode(readFileSync(file))).toJS() : undefined;
  return Object.values<{ avoid?: string }>(learned?.lessons ?? {}).flatMap((lesson) => lesson.avoid || []);
}

/** As people save files: UTF-8, marked UTF-16, or Windows-1252. */
function decode(data: Buffer): string {
  const marked = { fffe: "utf-16le", feff: "utf-16be" }[data.toString("hex", 0, 2)];
  let text: string;
  try {
    text = new TextDecoder(marked ?? "utf-8", { fatal: true }).decode(data);
  } catch {
    text = new TextDecoder("windows-1252").decode(data);
  }
  return text
    .replace(/\r+\n|\r/g, "\n")
    .replace(/[\ufeff\u200b\u00ad\x1a]/g, "")
    .replaceAll("\u00a0", " ");
}
