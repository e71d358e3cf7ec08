// The part of Playwright that page objects may use. The translator reads this file; it is not copied into a suite.

declare class Scope {
  locator(selector: string, { has, hasText, hasNot, hasNotText }): Locator;
  frameLocator(selector: string): FrameLocator;
  getByRole(role: string, { name, exact, checked, disabled, expanded, level, pressed, selected }): Locator;
  getByLabel(text: string, { exact }): Locator;
  getByPlaceholder(text: string, { exact }): Locator;
  getByText(text: string, { exact }): Locator;
  getByTitle(text: string, { exact }): Locator;
  getByAltText(text: string, { exact }): Locator;
  getByTestId(testId: string): Locator;
}

declare class Page extends Scope {
  url(): string;
}

declare class FrameLocator extends Scope {
}

declare class Locator extends Scope {
  first(): Locator;
  last(): Locator;
  nth(index: number): Locator;
  contentFrame(): FrameLocator;
  filter({ has, hasText, hasNot, hasNotText, visible }): Locator;
  or(locator: Locator): Locator;
  and(locator: Locator): Locator;
}
