// Playwright's global set-up: `target.start` unless the application answers, and then `target.reset`.

import { type ChildProcess, spawn } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";

import { basicHeader, PROJECT, Settings } from "./settings";
import { GATEWAY_TROUBLE } from "./traffic";
import { Blocked } from "./trouble";

/** Returns what stops all that it started. */
export default async function prepare(): Promise<() => void> {
  const settings = new Settings();
  const { start, reset, command_timeout: seconds = 120 } = settings.target;
  const started: ChildProcess[] = [];
  const stop = () => started.splice(0).forEach(stopGroup);

  async function run(key: string, line: string, mustEnd: boolean): Promise<void> {
    // In a process group of its own, so that its children stop with it. What it prints may hold secrets.
    const command = spawn(line, { shell: true, cwd: PROJECT, detached: true, stdio: "ignore" });
    started.push(command);
    const deadline = Date.now() + seconds * 1000;
    while ((mustEnd && command.exitCode !== 0) || !(await answers(settings))) {
      if (command.exitCode) throw new Blocked(`target.${key} ended with status ${command.exitCode}`);
      if (Date.now() > deadline) throw new Blocked(`target.${key} took longer than command_timeout (${seconds} s)`);
      await sleep(100);
    }
  }

  if (process.env.SURVEYOR_PREPARED) return stop; // Surveyor has done this for its own run.
  process.once("exit", stop);
  if (start && !(await answers(settings))) await run("start", start, false);
  if (reset) await run("reset", reset, true);
  return stop;
}

async function answers(settings: Settings): Promise<boolean> {
  const { target, gate } = settings;
  const headers = { ...settings.headersFor(target.url), ...(gate && { authorization: basicHeader(gate) }) };
  return fetch(target.url, { headers, redirect: "manual", signal: AbortSignal.timeout(5000) }).then(
    (response) => !GATEWAY_TROUBLE.includes(response.status),
    (error) => /CERT|SIGNATURE/.test(error.cause?.code ?? ""), // It is up, and the tests will say what is wrong.
  );
}

function stopGroup({ pid }: ChildProcess): void {
  try {
    if (pid) process.kill(-pid, "SIGTERM");
  } catch {
    // The group is empty.
  }
}
