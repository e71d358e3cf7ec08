// What makes a browser somebody's, and what a run must remember about its actors.

import { createHash, randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { type BrowserContext, type HTTPCredentials, test } from "@playwright/test";
import { TOTP, URI } from "otpauth";

import { origin, PROJECT, type Settings } from "./settings";
import { Challenged } from "./trouble";
import { percentEncoded } from "./words";

export interface Session extends Awaited<ReturnType<BrowserContext["storageState"]>> {
  /** Tokens in the target's sessionStorage, which Playwright's own state leaves out. */
  session?: Record<string, string>;
  basic?: HTTPCredentials;
}

const FOLDER = path.join(PROJECT, ".surveyor", "sessions");

/** A note that lasts for one run. It is a file, since Playwright starts a new worker after each failure. */
export function memo(topic: "barred" | "warned", actor: string, text?: string): string {
  const file = path.join(test.info().project.outputDir, `${topic}-${encodeURIComponent(actor)}`);
  if (text) {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text);
  }
  return fs.existsSync(file) ? fs.readFileSync(file, "utf8") : "";
}

/** The file in which `surveyor login` saves a session. */
export class SavedSession {
  readonly #file: string;

  constructor(
    settings: Settings,
    private readonly actor: string,
  ) {
    this.#file = path.join(
      FOLDER,
      `${[actor, settings.environment].filter(Boolean).map(percentEncoded).join("@")}.json`,
    );
  }

  unusable(why: string): Challenged {
    return new Challenged(`${this.actor}'s saved session ${why}. Save it anew with \`surveyor login\``);
  }

  load(): Session {
    try {
      const { version = 1, cookies, origins, session } = JSON.parse(fs.readFileSync(this.#file, "utf8"));
      if (version === 1) return { cookies: [...cookies], origins: [...origins], session };
    } catch {
      // The error's own text would quote the file.
    }
    throw this.unusable(fs.existsSync(this.#file) ? "cannot be read" : "is missing");
  }

  save({ cookies, origins, session = {} }: Session): void {
    const draft = path.join(privateFolder(), randomUUID());
    fs.writeFileSync(draft, JSON.stringify({ version: 1, cookies, origins, session }), { mode: 0o600 });
    fs.renameSync(draft, this.#file);
  }
}

/** A server may refuse a code that it has seen. An empty file claims a period, for the Python suite to see too. */
export async function unusedCode(secret: string, settings: Settings, username: string): Promise<string> {
  const totp = readTotp(secret.trim());
  const account = createHash("sha256")
    .update(`${origin(settings.target.url)} ${username}`)
    .digest("hex");
  const [prefix, span] = [`code-${account.slice(0, 12)}-`, totp.period * 1000];
  for (let now = Date.now(); ; now = Date.now()) {
    const claims = fs.readdirSync(privateFolder()).filter((name) => name.startsWith(prefix));
    const claim = prefix + Math.floor(now / span);
    // Late in its period, a code would expire on its way.
    if (now % span < span * 0.9 && !claims.includes(claim)) {
      fs.writeFileSync(path.join(FOLDER, claim), "");
      for (const earlier of claims) fs.rmSync(path.join(FOLDER, earlier), { force: true });
      return totp.generate({ timestamp: now });
    }
    await sleep(span - (now % span));
  }
}

function readTotp(secret: string): TOTP {
  try {
    const totp = secret.startsWith("otpauth:") ? URI.parse(secret) : new TOTP({ secret: secret.replace(/\s/g, "") });
    if (totp instanceof TOTP) return totp;
  } catch {
    // The error's own text would quote the secret.
  }
  throw new Challenged("the TOTP secret is neither a base32 key nor an otpauth://totp address");
}

/** It ignores itself, so no edit to another .gitignore can expose it. */
function privateFolder(): string {
  fs.mkdirSync(FOLDER, { recursive: true, mode: 0o700 });
  fs.writeFileSync(path.join(FOLDER, ".gitignore"), "*\n");
  return FOLDER;
}
