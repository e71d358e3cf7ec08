"""One real run of `propose` on a Playwright Test suite that a redesign has broken."""

import json
import sys
from pathlib import Path

import pytest
from apps.pantry import pantry
from apps.server import serve
from rig import PASSWORD

from surveyor.sensors.support.launching import launch_options
from surveyor.tasks.heal.edits import applied
from surveyor.tasks.heal.foreign import propose

DOOR = """\
import type { Locator, Page } from '@playwright/test';

// Señora's page object.
export class Door {
  readonly send: Locator;
  constructor(private page: Page) {
    this.send = page
      .getByRole('link', { name: 'Log in' });
  }
  async enter() {
    await this.page.goto('/');
    await this.page.getByLabel('Password').fill(process.env.TEST_PASSWORD!);
    await this.send.click({ timeout: 2000 });
  }
}
"""
SPEC = """\
import { expect, test } from "@playwright/test";
import { Door } from "./door";

test.describe("the shelf (new)", () => {
  test("is behind a door", async ({ page }) => {
    await new Door(page).enter();
    await expect(page).toHaveURL(/shelf/, { timeout: 3000 });
  });

  test("lists its stock", async ({ page }) => {
    await page.goto("/shelf");
    await expect(page.locator("ul.stock > li")).toHaveText([/Rice/, /Salt/], { timeout: 2000 });
  });

  test("has two ways to remove", async ({ page }) => {
    await page.goto("/shelf");
    await page.getByRole("button", { name: "Delete" }).click({ timeout: 100 });
  });
});
"""


@pytest.mark.sweep
def test_locators_are_repaired_in_a_page_object_and_a_spec(tmp_path):
    (tmp_path / "node_modules").symlink_to(Path(sys.prefix, "typescript", "node_modules"))
    (tmp_path / "e2e").mkdir()
    files = {"e2e/door.ts": DOOR, "e2e/shelf.spec.ts": SPEC}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    with serve(pantry) as server:
        launch = {"executablePath": launch_options().get("executable_path"), "args": launch_options()["args"]}
        use = {"baseURL": server.url, "launchOptions": {key: value for key, value in launch.items() if value}}
        (tmp_path / "playwright.config.ts").write_text(f"export default {json.dumps({'use': use})};")
        repairs, unrepaired = propose(tmp_path, [Path("e2e")], print)

    edits = [edit for repair in repairs for edit in repair.edits]
    assert {name: applied(text, [one for one in edits if one.path == name]) for name, text in files.items()} == {
        "e2e/door.ts": DOOR.replace("'link', { name: 'Log in' }", "'button', { name: 'Sign in' }"),
        "e2e/shelf.spec.ts": SPEC.replace("ul.stock", "ul.stock-list"),
    }, unrepaired
    assert repairs[0].tests == ["e2e/shelf.spec.ts › the shelf (new) › is behind a door"]
    assert "goes red when the element is removed" in repairs[1].proof
    assert [(one.test.rpartition(" › ")[2], one.obstacle) for one in unrepaired] == [
        ("has two ways to remove", "ambiguous")
    ]
    assert PASSWORD not in (tmp_path / ".surveyor/cache/locators/found.json").read_text()
