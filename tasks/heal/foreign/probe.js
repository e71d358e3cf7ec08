// Notes each use of a locator under Playwright Test, and what it found. `probe.py` does the same under pytest.
// Node loads it into every process of a run: in the runner it is the reporter, and in a worker it watches.
const { createHash, randomUUID } = require("node:crypto");
const fs = require("node:fs");
const { createRequire } = require("node:module");
const path = require("node:path");
const { fileURLToPath } = require("node:url");
const { stripVTControlCharacters } = require("node:util");

const PLAN = JSON.parse(fs.readFileSync(process.env.SURVEYOR_PROBE, "utf8"));
const camel = (name) => name.replace(/_(.?)/g, (_, letter) => letter.toUpperCase());
const among = (group, name) => PLAN[group].map(camel).includes(name);
const own = (file) => file.startsWith(PLAN.root + path.sep) && !file.includes("node_modules") ? path.relative(PLAN.root, file) : "";
const usesFile = (id, retry) => path.join(PLAN.outcomes, `${id}-${retry}.uses`);

module.exports = class Reporter {
  onTestEnd(test, result) {
    const [, , , ...titles] = test.titlePath(), file = usesFile(test.id, result.retry);
    let suite = test.parent;
    while (suite.type !== "file") suite = suite.parent;
    const outcome = {
      test: [own(suite.location.file), ...titles].join(" › "),
      status: test.expectedStatus !== "passed" ? "skipped" : result.status === "passed" ? "passed" : "failed",
      message: stripVTControlCharacters(result.errors.map((error) => error.message).join("\n")),
      uses: fs.existsSync(file) ? fs.readFileSync(file, "utf8").trim().split("\n").map(JSON.parse) : [],
      secrets: Object.entries(process.env).filter(([key]) => new RegExp(PLAN.secret_names).test(key)).map(([, value]) => value),
    };
    fs.writeFileSync(path.join(PLAN.outcomes, `${randomUUID()}.json`), JSON.stringify(outcome));
  }

  onError(error) {
    console.log(`E ${error.message.split("\n")[0]}`);
  }
};

const fromPlaywright = createRequire(PLAN.playwright);
const chains = new WeakMap(), sabotaged = new WeakSet(), originals = {};
const ignore = () => {};

function stack() {
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = 40;
  const lines = new Error().stack.split("\n");
  Error.stackTraceLimit = limit;
  return lines.map((line) => line.match(/(?:\(|at (?:async )?)((?:file:\/\/)?\/.*):(\d+):\d+\)?$/)).filter(Boolean)
    .map(([, file, line]) => [own(file.startsWith("file:") ? fileURLToPath(file) : file), Number(line)]).filter(([file]) => file);
}

function plain(value) {
  if (value instanceof RegExp) return { source: value.source, ignores_case: value.ignoreCase };
  return ["string", "boolean"].includes(typeof value) || Number.isInteger(value) ? value : null;
}

const linking = (method, original) => function (...args) {
  const made = original.apply(this, args), [subject, given] = method === "filter" ? [null, args[0]] : args;
  const options = Object.fromEntries(Object.entries(given || {}).filter(([, value]) => value !== undefined).map(([key, value]) => [key, plain(value)]));
  chains.set(made, [...chains.get(this) || [], { step: { method, subject: plain(subject), options, stack: stack() }, scope: this, made }]);
  return made;
};

async function look(chain, withScene) {
  const locator = chain.at(-1).made, attribute = locator.page().getByTestId("x")._selector.match(/testid=\[([\w-]+)/)[1];
  const script = new Function("found", "most", `return (\n${PLAN.script})(found.slice(0, most), ${JSON.stringify(attribute)})`);
  const seen = { reached: chain.length, scene: [], test_id_attribute: attribute, found: await locator.evaluateAll(script, PLAN.most_found) };
  for (const { made } of seen.found.length ? [] : [...chain].reverse()) {
    if (await originals.count.call(made.owner ? made.owner() : made)) break;
    seen.reached -= 1;
  }
  if (withScene && seen.reached < chain.length) {
    seen.scene = await chain[seen.reached].scope.locator("*").evaluateAll(script, PLAN.most_in_scene);
    for (const frame of locator.page().frames().slice(1).filter((one) => one.url())) {
      const inside = await frame.locator("*").evaluateAll(script, PLAN.most_in_scene).catch(() => []);
      seen.scene.push(...inside.map((one) => ({ ...one, frames: [frame.url()] })));
    }
  }
  return seen;
}

function isTarget(test, chain) {
  const [file, ...titles] = test.titlePath, aim = PLAN.sabotage[[own(path.resolve(test.config.rootDir, file)), ...titles].join(" › ")];
  return !!aim && chain.some(({ step }) => `${step.stack[0]}` === `${aim.place}`
    && aim.values.every((value) => [step.subject, ...Object.values(step.options)].includes(value)));
}

async function watch(test, verb, chain, data, call, timeout) {
  const locator = chain.at(-1).made, began = Date.now(), acts = among("acts", verb), asks = among("asks", verb);
  const use = { verb: verb.replace(/\.array$/, ""), steps: chain.map(({ step }) => step), reached: chain.length };
  use.takes_many = asks || /\.(count|array)$/.test(verb);
  use.typed = among("types", verb) && typeof data === "string" ? data : "";
  const note = (withScene) => look(chain, withScene).then((seen) => Object.assign(use, seen), ignore);
  const attached = (most) => originals.waitFor.call(locator.first(), { state: "attached", timeout: most }).catch(ignore);
  const seenLost = path.join(PLAN.lost, createHash("sha256").update(`${locator} ${locator.page().url()}`).digest("hex"));
  let patience = sabotaged.has(test) || fs.existsSync(seenLost) ? PLAN.patience : 0, waiting;
  const failed = async (said) => {
    use.error = stripVTControlCharacters(said).split("\n")[0];
    await note(true);
    if (use.reached < chain.length) fs.writeFileSync(seenLost, "");
  };
  try {
    if (isTarget(test, chain) || (sabotaged.has(test) && acts)) {
      use.sabotaged = !!sabotaged.add(test);
      locator.page().setDefaultTimeout(patience = PLAN.patience);
      if (acts) return;
      await attached(patience).then(() => locator.evaluateAll((found) => found.forEach((one) => one.remove()))).catch(ignore);
    }
    if (acts) await attached(Math.min(timeout || 500, 500)).then(() => note(false)); // Afterwards, the element may be gone.
    // An action waits until the whole test times out, and by then its page is closed.
    if (!asks) waiting = setInterval(note, 1000, true);
    const result = await call(patience && !asks ? Math.min(timeout || patience, patience) : timeout)
      .catch(async (error) => { await failed(error.message); throw error; })
      .finally(() => clearInterval(waiting));
    if (verb.startsWith("to.") && result.matches === !!data.isNot) await failed(`${locator}`);
    else {
      Object.assign(use, { seconds: (Date.now() - began) / 1000, reached: chain.length, scene: [] });
      if (!acts) await note(PLAN.is_trial);
    }
    return result;
  } finally {
    fs.appendFileSync(usesFile(test.testId, test.retry), `${JSON.stringify(use)}\n`);
  }
}

// A method's options follow its data, so they stand where its last parameter is, with or without a default.
const watching = (name, original, isLocator) => function (...args) {
  let test;
  try { test = fromPlaywright("playwright/test").test.info(); } catch { return original.apply(this, args); }
  const chain = chains.get(isLocator ? this : this.locator(args[0])), isAssertion = name === "_expect";
  if (!chain) return original.apply(this, args);
  const start = isLocator ? 0 : 1, at = start + (isAssertion || among("with_data", name) || name === "dragTo") + (name === "dispatchEvent");
  const call = (timeout) => original.apply(this, timeout === args[at]?.timeout ? args : Object.assign([...args], { [at]: { ...args[at], timeout } }));
  return watch(test, isAssertion ? args[0] : name, chain, args[isAssertion ? 1 : start], call, args[at]?.timeout);
};

function patch(page) {
  if (originals.count) return;
  const locator = page.locator("*");
  Object.assign(originals, { count: locator.count, waitFor: locator.waitFor });
  for (const sample of [page, page.mainFrame(), page.frameLocator("*"), locator]) {
    const owner = Object.getPrototypeOf(sample), isUsed = sample === page || sample === locator;
    for (const name of Object.getOwnPropertyNames(owner)) {
      if (among("links", name)) owner[name] = linking(name, owner[name]);
      else if (isUsed && (among("verbs", name) || (name === "_expect" && sample === locator))) owner[name] = watching(name, owner[name], sample === locator);
    }
  }
}

// Playwright exports none of its classes, so they are reached through the first page that it opens.
function follow(sample) {
  const owner = Object.getPrototypeOf(sample);
  if (sample.pages) return sample.pages().forEach(patch), sample.on("page", patch);
  for (const name of ["launch", "launchPersistentContext", "connect", "connectOverCDP", "newContext"]) {
    const original = owner[name];
    if (!original || original.isFollowed) continue;
    owner[name] = Object.assign(async function (...args) {
      const made = await original.apply(this, args);
      follow(made);
      return made;
    }, { isFollowed: true });
  }
}

// A web server that the configuration starts inherits NODE_OPTIONS too, and is left alone.
if (process.send && /node_modules.playwright/.test(process.argv[1] || "")) {
  follow(createRequire(fromPlaywright.resolve("playwright/test"))("playwright-core").chromium);
}
