// The suite's fixtures. `browser` is Playwright's own, so `--headed` and `--debug` work as usual.

import { test } from "@playwright/test";

import { sendHeaders } from "./browsing";
import { Scene, type Suite } from "./scene";
import { Settings } from "./settings";
import type { Door } from "./signing";

export function testWithScene(door?: Door) {
  return test.extend<{ scene: Scene }, { suite: Suite }>({
    suite: [
      async ({ browser }, use) => {
        const settings = new Settings();
        await sendHeaders(browser, settings);
        await use({ settings, door, sessions: new Map() });
      },
      { scope: "worker" },
    ],
    scene: async ({ browser, suite }, use) => {
      const scene = new Scene(browser, suite);
      await use(scene);
      await scene.close();
    },
  });
}
