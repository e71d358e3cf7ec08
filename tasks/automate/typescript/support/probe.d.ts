// What probe.js gives every page. It exists only in functions that are evaluated there.

interface Probe {
  asksToSignIn(): boolean;
  beside(controls: Element[], name: string): number;
  busy(): Promise<boolean>;
  denies(): boolean;
  holding(root: Element, marker: string): Text | undefined;
  lines(): string[];
  nextPage(number: number): string | null;
  offersToSignIn(): boolean;
  options(controls: Element[]): { label: string; index: number; chosen: boolean }[];
  page(): string;
  pager(which: string): HTMLElement | null;
  selected(control: Element): boolean;
  struck(row: Element, marker: string): boolean;
  text(root: Element): string;
  ticked(box: Element): boolean;
  tokens(): Record<string, string>;
  value(field: Element): string;
  visible(element: Element): boolean;
  widget(field: Element): string;
  wording(): { lines: string[]; objections: string[] };
}

declare var __probe: Probe;
