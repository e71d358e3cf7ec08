// Sample files to upload, and the text of files that were downloaded.

import { readFile, stat } from "node:fs/promises";

import type { Download } from "@playwright/test";
import { unzipSync } from "fflate";

import type { Item } from "./items";
import type { Tab } from "./tab";
import { Blocked } from "./trouble";

const MAX_BYTES = 50_000_000;
const DOWNLOAD_MS = 5000;
const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
const TYPES: Record<string, string> = { png: "image/png", pdf: "application/pdf", csv: "text/csv" };

/** A small file of the kind that its name ends in. */
export function sampleFile(name: string) {
  const kind = name.slice(name.lastIndexOf(".") + 1);
  const text = `${kind === "pdf" ? "%PDF-1.4 " : ""}${name}\n`;
  return {
    name,
    mimeType: TYPES[kind] ?? "text/plain",
    buffer: kind === "png" ? Buffer.from(PIXEL, "base64") : Buffer.from(text),
  };
}

/** Takes the file that the next act in a tab makes the browser save. */
export class Downloads {
  #started?: Download;

  constructor(private readonly tab: Tab) {
    tab.page.once("download", (download) => (this.#started = download));
  }

  async name(): Promise<string> {
    this.#started ??= await this.tab.page.waitForEvent("download", { timeout: DOWNLOAD_MS }).catch(() => undefined);
    return this.#started?.suggestedFilename() ?? "";
  }

  /** Whether a file came, and names the record. */
  async holds(item: Item): Promise<boolean> {
    const name = await this.name();
    const text = this.#started ? (await textOf(await this.#started.path())).toLowerCase() : "";
    const held = item.markers().some((marker) => text.includes(marker));
    this.tab.browsing.note(name ? `The file “${name}” ${held ? "holds" : "lacks"} the record.` : "No file came.");
    return held;
  }
}

/** Spreadsheets and documents are archives of XML. */
async function textOf(file: string): Promise<string> {
  if ((await stat(file)).size > MAX_BYTES) throw new Blocked(`the file is over ${MAX_BYTES} bytes`);
  let data = await readFile(file);
  const start = data.toString("latin1", 0, 4);
  if (start === "PK\x03\x04") {
    let size = 0;
    const parts = unzipSync(data, { filter: (part) => (size += part.originalSize) <= MAX_BYTES });
    if (size > MAX_BYTES) throw new Blocked(`the file unpacks to over ${MAX_BYTES} bytes`);
    data = Buffer.concat(Object.values(parts));
  } else if (/^(%PDF|\x1f\x8b|\xd0\xcf)/.test(start)) {
    throw new Blocked("the file is of a kind whose text cannot be read here");
  }
  return data.toString("latin1").replaceAll("\0", ""); // Markers are ASCII, in UTF-16 too.
}
