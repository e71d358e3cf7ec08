// The part of surveyor.yaml that a browser needs. A key that this suite does not carry out is refused, never ignored.

import { readFileSync } from "node:fs";
import path from "node:path";

import { parseDocument } from "yaml";

import { Blocked } from "./trouble";

export const PROJECT = path.resolve(__dirname, "../..");

export interface Credentials {
  username: string;
  password: string;
}

interface Actor {
  username: string;
  password_env: string;
}

interface Target {
  url: string;
  allow_writes?: string | string[];
  allow_reads?: string | string[];
}

interface Config {
  target: Target;
  actors?: Record<string, Actor>;
  seed?: number;
}

const TARGET_KEYS = ["url", "allow_writes", "allow_reads", "avoid"];
const ACTOR_KEYS = ["role", "username", "password_env"];

/** Scheme, host and port, spelt one way. A socket has the origin of the page that would serve it. */
export function origin(address: string): string {
  if (!URL.canParse(address)) return "";
  const url = new URL(address);
  const scheme = url.protocol.replace(/^ws/, "http");
  return `${scheme}//${url.hostname}:${url.port || (scheme === "https:" ? 443 : 80)}`;
}

export class Settings {
  readonly url: string;
  readonly writable: string[];
  readonly readable: string[];
  readonly seed: number;
  readonly #actors: Map<string, Actor>;

  constructor({ target, actors, seed }: Config) {
    this.#actors = new Map(Object.entries(actors ?? {}));
    requireKnown("target", target, TARGET_KEYS);
    for (const [name, actor] of this.#actors) requireKnown(`actors.${name}`, actor, ACTOR_KEYS);
    this.url = target.url;
    this.seed = Number(seed ?? 0);
    this.writable = [target.allow_writes ?? []].flat().map(origin);
    this.readable = [...this.writable, ...[target.allow_reads ?? [], target.url].flat().map(origin)];
  }

  static read(): Settings {
    const document = parseDocument(decode(readFileSync(path.join(PROJECT, "surveyor.yaml"))), { merge: true });
    // The error's own text quotes the line, which may be one where somebody put a password.
    if (document.errors.length) throw new Blocked(`surveyor.yaml:${document.errors[0].linePos?.[0].line} is not valid YAML`);
    const config = document.toJS();
    if (!/^https?:/.test(origin(config?.target?.url))) throw new Blocked("surveyor.yaml gives no address in target.url");
    return new Settings(config);
  }

  get passwords(): string[] {
    return [...this.#actors.values()].map((actor) => process.env[actor.password_env] ?? "");
  }

  mayRead(url: string): boolean {
    return this.readable.includes(origin(url));
  }

  mayWrite(url: string): boolean {
    return this.writable.includes(origin(url));
  }

  requireWrites(): void {
    if (!this.mayWrite(this.url)) throw new Blocked("this needs a write, and allow_writes does not name the target");
  }

  credentials(name: string): Credentials {
    const actor = this.#actors.get(name);
    if (!actor) throw new Blocked(`surveyor.yaml has no actor named ${name}`);
    const password = process.env[actor.password_env];
    if (!password) throw new Blocked(`the variable ${actor.password_env}, which holds ${name}'s password, is not set`);
    return { username: String(actor.username), password };
  }

  /** Addresses start at the folder of `url`. A last segment without a dot is a folder, with or without its slash. */
  absolute(address: string): string {
    const base = new URL(this.url);
    base.pathname = base.pathname.replace(/\/[^/.]+$/, "$&/");
    return new URL(address || this.url, base).href;
  }

  isAt(url: string, address: string): boolean {
    return url.replace(/\??#?$/, "") === this.absolute(address);
  }
}

function requireKnown(where: string, settings: object, known: string[]): void {
  const other = Object.keys(settings).find((key) => !known.includes(key));
  if (other) throw new Blocked(`surveyor.yaml sets ${where}.${other}, which the TypeScript suite does not carry out`);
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
  return text.replace(/\r+\n|\r/g, "\n").replace(/[\ufeff\u200b\u00ad\x1a]/g, "").replaceAll("\u00a0", " ");
}
