// What the specs and the page objects stand on. Each file mirrors the one of its name in e2e/support, less the
// sabotage and the evidence. It acts and observes; the specs hold the assertions.

export type { FrameLocator, Locator, Page } from "@playwright/test";
export { Arrival } from "./arrivals";
export { Downloads } from "./files";
export { testWithScene } from "./fixtures";
export { Item, Option, type Value } from "./items";
export { Listing } from "./listing";
export { Form, Pages, Switch } from "./pages";
export { HeldWrite } from "./replay";
export { Scene } from "./scene";
export type { Credentials } from "./settings";
export { SignInPage } from "./signing";
export { Tab } from "./tab";
export { View } from "./views";
