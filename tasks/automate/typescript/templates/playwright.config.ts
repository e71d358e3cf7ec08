// The address, the actors and the allowed origins are in ../surveyor.yaml. Your edits here are kept.

import { defineConfig } from "@playwright/test";

import { launchOptions } from "./support/launching";

// A failure's page snapshot, like a trace, would hold the passwords that were typed.
process.env.PLAYWRIGHT_NO_COPY_PROMPT = "1";

export default defineConfig({
  testDir: "tests",
  globalSetup: "./support/application.ts",
  forbidOnly: !!process.env.CI,
  workers: 1, // The tests share the actors' sessions, and some count the rows of a list.
  retries: 0, // A write is never sent twice.
  timeout: 300_000,
  reporter: [["list"], ["html", { open: "never" }]],
  use: { launchOptions: launchOptions(), trace: "off" },
});
