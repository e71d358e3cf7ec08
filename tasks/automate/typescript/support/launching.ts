// Which Chromium is started, and how. chromium.json is written from the Python suite's own lists.

import { accessSync, constants } from "node:fs";
import path from "node:path";

import type { LaunchOptions } from "@playwright/test";

import chromium from "./chromium.json";

/** `SURVEYOR_CHROMIUM`, else a Chromium on PATH, else Playwright's own. The headless shell opens contexts faster. */
export function launchOptions(): LaunchOptions {
  // Workers inherit the environment, and not the command line.
  if (process.argv.some((flag) => ["--headed", "--debug", "--ui"].includes(flag))) process.env.SURVEYOR_HEADED = "1";
  const names = process.env.SURVEYOR_HEADED ? chromium.browsers : [...chromium.shells, ...chromium.browsers];
  const folders = (process.env.PATH ?? "").split(path.delimiter).filter(Boolean);
  const found = names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(isExecutable);
  // On Linux, Chromium trusts the certificate authorities that its home folder holds.
  const home = process.env.SURVEYOR_CHROMIUM_HOME;
  const env = home ? { ...process.env, HOME: home } : undefined;
  return { args: chromium.args, executablePath: process.env.SURVEYOR_CHROMIUM || found, env };
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
