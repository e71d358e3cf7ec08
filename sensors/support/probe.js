// Runs in every page before the page's own scripts, and changes nothing that a page does, but for `clearWay`.
// `words` is words.json.
(words) => {
  const pattern = (name) => new RegExp(words[name], "i");
  const tidy = (text) => (text || "").replace(/\s+/g, " ").trim();
  const FIELDS = "input:not([type=hidden]), textarea, select";

  // Short timers are how pages put off work (a debounce, a transition). One set by another timer is a clock.
  const timers = new Set();
  const [schedule, cancel] = [window.setTimeout.bind(window), window.clearTimeout.bind(window)];
  let inTimer = false;
  window.setTimeout = (run, delay, ...rest) => {
    if (typeof run !== "function") return schedule(run, delay, ...rest);
    const id = schedule(() => {
      timers.delete(id);
      inTimer = true;
      try { run.apply(window, rest); } finally { inTimer = false; }
    }, delay);
    if (!inTimer && !(delay > 500)) timers.add(id);
    return id;
  };
  window.clearTimeout = (id) => { timers.delete(id); cancel(id); };
  // Playwright hears of a request a moment after the page has decided on it. These cover that moment.
  const starting = new Set();
  const start = (patience) => {
    const token = {}, end = () => starting.delete(token);
    starting.add(token);
    schedule(end, patience);
    return end;
  };
  const [fetch, send] = [window.fetch, XMLHttpRequest.prototype.send];
  window.fetch = (...rest) => fetch.apply(window, rest).finally(start(500));
  XMLHttpRequest.prototype.send = function (...rest) {
    this.addEventListener("loadend", start(500));
    return send.apply(this, rest);
  };
  addEventListener("beforeunload", () => { start(1000); });
  addEventListener("submit", (event) => { const end = start(1000); schedule(() => event.defaultPrevented && end()); }, true);
  let changed = 0;
  new MutationObserver(() => { changed = performance.now(); })
    .observe(document, { subtree: true, childList: true, characterData: true });

  // The page is one tree, through open shadow roots and the frames of its own origin.
  const visible = (element) => element.checkVisibility({ visibilityProperty: true });
  const inside = (element) => element.shadowRoot || (element.contentDocument?.body && visible(element) && element.contentDocument) || null;
  const up = (node) => node.parentElement || node.getRootNode().host || node.ownerDocument.defaultView?.frameElement || null;
  const closest = (element, selector) => {
    while (element && !element.matches(selector)) element = up(element);
    return element;
  };
  const holds = (outer, inner) => {
    while (inner && inner !== outer) inner = up(inner);
    return !!inner;
  };
  // Finding them takes a look at every element, so they are remembered until the running script ends.
  const treesIn = new Map();
  const subtrees = (root) => {
    if (!treesIn.size) queueMicrotask(() => treesIn.clear());
    if (!treesIn.has(root)) {
      const none = root !== document && root.getRootNode() === document && !subtrees(document).length;
      treesIn.set(root, none ? [] : [root, ...root.querySelectorAll("*")].map((element) => element.nodeType === 1 && inside(element)).filter(Boolean));
    }
    return treesIn.get(root);
  };
  const all = (selector, root = document) => [...root.querySelectorAll(selector), ...subtrees(root).flatMap((tree) => all(selector, tree))];
  const typed = (root) => all("input, textarea", root)
    .filter((field) => visible(field) && !["password", "checkbox", "radio", "submit", "button", "file"].includes(field.type));
  const printed = (root) => [
    root.innerText || "",
    ...subtrees(root).flatMap((tree) => tree.body ? printed(tree.body)
      : [...[...tree.children].filter(visible).map((part) => part.innerText), ...printed(tree)]),
  ];
  const text = (root) => tidy([...printed(root), ...typed(root).map((field) => field.value)].join(" "));
  const textNodes = (root) => {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), nodes = [];
    while (walker.nextNode()) if (walker.currentNode.data.trim() && visible(up(walker.currentNode))) nodes.push(walker.currentNode);
    return [...nodes, ...subtrees(root).flatMap((tree) => textNodes(tree.body || tree))];
  };
  const holding = (root, marker) => textNodes(root).find((node) => node.data.toLowerCase().includes(marker));
  const alarming = (element) => {
    const style = `${element.getAttribute("class")} ${element.id}`;
    if (/success|positive/i.test(style) || element.matches("a, button, label, body, html") || element.querySelector(`${FIELDS}, a[class], form`)) return false;
    return /error|invalid|danger|negative/i.test(style) || (element.role === "alert" && pattern("complaint").test(element.innerText));
  };
  const complaints = (root) => all("[class], [id], [role=alert]", root)
    .filter((element) => alarming(element) && visible(element)).map((element) => tidy(element.innerText)).filter(Boolean);
  const lines = () => (document.body ? printed(document.body) : []).join("\n").split("\n").map(tidy).filter(Boolean);
  // The lines that could be a message. On a full page, headings, controls and the data in a table are not.
  const remarks = () => {
    const found = lines();
    if (found.length < 12) return found;
    const fixed = all("h1, h2, h3, h4, summary, legend, label, a, button, option, table:has(thead) tr").map((part) => tidy(part.innerText));
    return found.filter((line) => !fixed.includes(line));
  };
  // A form in the margin of a page that has something else to show.
  const besideContent = (field) => {
    const margin = field.closest("nav, aside, header, [class*=sidebar]:not(body, html), [id*=sidebar]:not(body, html)");
    return !!margin && lines().length - margin.innerText.split("\n").filter(tidy).length > 3;
  };
  // Not the line that heads a list of choices, such as "- select -".
  const isChoice = (option) => !!option.value && !pattern("prompt").test(tidy(option.text));
  const rejected = (field) => field.matches(":user-invalid") && !field.form?.noValidate ? field.validationMessage : "";

  const ticked = (box) => box.checked ?? box.ariaChecked === "true";
  const working = () => document.readyState !== "complete" || timers.size + starting.size > 0 || performance.now() - changed < 30
    || document.getAnimations().some((animation) => animation.playState === "running" && animation.effect.getComputedTiming().endTime <= 600);
  const EDITOR = ".CodeMirror, .monaco-editor, .ace_editor";
  const usable = (control) => visible(control) && !control.closest(":disabled, .disabled, [aria-disabled=true]");
  const called = (control) => tidy(control.getAttribute("aria-label") || control.title || control.textContent);

  // A tour or a cookie notice that blocks the page is closed, as a person would close it.
  const closed = new WeakSet();
  const clearWay = () => {
    const dialog = [...document.querySelectorAll(":modal, [aria-modal=true], [role=dialog]")]
      .find((one) => visible(one) && !closed.has(one) && !typed(one).length && pattern("interruption").test(`${one.ariaLabel} ${one.innerText.slice(0, 300)}`));
    const button = dialog && all("button, [role=button]", dialog).find((one) => visible(one) && pattern("dismiss").test(called(one)));
    if (button) closed.add(dialog), button.click();
    return !!button;
  };

  Object.defineProperty(window, "__probe", { value: {
    all, up, closest, holds, visible, tidy, text, textNodes, holding, complaints, rejected, isChoice, ticked, working, EDITOR,
    // Answers as soon as the page is at rest, or else after a while: each question from outside costs more than a look.
    busy: async () => {
      const until = performance.now() + 200;
      do {
        await new Promise((resolve) => schedule(resolve, 12));
        const frames = [...document.querySelectorAll("iframe, frame")];
        if (!(clearWay() || working() || frames.some((frame) => inside(frame)?.defaultView.__probe?.working()))) return false;
      } while (performance.now() < until);
      return true;
    },
    // How a field takes its value.
    widget: (field) => field.type === "file" ? "file" : field.closest(EDITOR) ? "editor"
      : field.options || field.type === "radio" ? "native" : field.matches("[role=combobox], [aria-haspopup=listbox]") ? "popup" : "plain",
    // A custom list shows its choice as text, beside its input if it has one.
    value: (field) => field.closest(EDITOR)?.innerText ?? (field.isContentEditable || !field.matches("input, textarea") ? field.innerText
      : field.value || (field.role === "combobox" ? field.parentElement.parentElement.innerText : "")),
    // A choice is a select, a group of radio buttons, or two selects of which the second holds what is chosen.
    options: (controls) => controls.flatMap((control, index) => control.options
      ? [...control.options].filter((option) => isChoice(option) && !option.disabled)
        .map((option) => ({ label: tidy(option.text), index, chosen: controls.length > 1 ? index === 1 : option.selected }))
      : [{ label: tidy([...control.labels].at(-1)?.textContent || control.value), index, chosen: control.checked }]),
    // The button that turns a list's page by script: `next_button` or `previous_button`.
    pager: (which) => all("button, a, [role=button]").find((control) => usable(control) && !control.form?.querySelector("input[type=text], textarea")
      && !control.matches("a[href]:not([href='#'], [href=''], [href^=javascript])") && pattern(which).test(called(control))) || null,
    called: (control) => [text(control), control.getAttribute("aria-label"), control.title, control.matches("input") && control.value].filter(Boolean).join(" "),
    page: () => text(document.body),
    lines,
    caption: () => [document.title, ...all("h1, h2").filter(visible).slice(0, 2).map((part) => part.innerText)].join(" "),
    // How often a name stands whole in a margin of the page, or anywhere on it.
    mentions: (name, margin) => {
      const boxes = textNodes(document.body).map((node) => [node, up(node).getBoundingClientRect()]);
      const end = Math.max(...boxes.map(([, box]) => box.bottom));
      const within = { top: (box) => box.top + scrollY < 160, bottom: (box) => box.bottom > end - 100,
        side: (box) => box.right < innerWidth / 3 || box.left > innerWidth * 2 / 3 }[margin] || (() => true);
      const spaced = (said) => ` ${said.toLowerCase().split(/[^\p{L}\p{N}]+/u).join(" ")} `;
      return boxes.filter(([node, box]) => within(box) && spaced(node.data).includes(spaced(name))).length;
    },
    notices: () => all("[class], [id], [role=status], [role=alert]").filter((part) => visible(part) && !alarming(part) && part.innerText?.length < 300
      && /success|flash|toast|snackbar|notice|notif|message|alert|status$/i.test(`${part.getAttribute("class")} ${part.id} ${part.role}`)).map((part) => tidy(part.innerText)),
    // Objections are styled messages, the browser's own, and plain sentences that sound like one.
    wording: () => ({ lines: lines(), objections: [...new Set([
      ...complaints(document),
      ...all(FIELDS).filter(visible).map(rejected).filter(Boolean),
      ...remarks().filter((line) => line.length < 200 && pattern("complaint").test(line)),
    ])] }),
    // One password field is not enough: a signed-in user meets those too, but has a way out and no "Sign in" button.
    asksToSignIn: () => {
      const [password, ...more] = all("input[type=password]").filter(visible), form = password?.form || document;
      if (!password || more.length || typed(form).length > 3 || besideContent(password)) return false;
      return all("button, input[type=submit]", form).some((button) => pattern("sign_in").test(button.textContent || button.value))
        || !all("a, button").some((control) => pattern("sign_out").test(control.textContent));
    },
    denies: () => [...all("h1, h2, h3, [role=alert]").filter(visible).map((part) => part.innerText), ...complaints(document), ...lines().length < 12 ? lines() : []]
      .some((said) => said.length < 120 && pattern("denial").test(said)),
    offersToSignIn: () => all("a, button, input[type=submit]")
      .some((control) => visible(control) && pattern("sign_in").test(control.textContent || control.value)),
    selected: (control) => [control, control.parentElement].some((element) => element.checked || element.selected
      || ["current", "selected", "pressed"].some((state) => !["false", null].includes(element.getAttribute(`aria-${state}`)))
      || /(^|[\s_-])(selected|active|current)($|\s)/.test(element.getAttribute("class") || "")),
    struck: (row, marker) => {
      for (let element = holding(row, marker)?.parentElement; element; element = element.parentElement)
        if (getComputedStyle(element).textDecorationLine.includes("line-through")) return true;
      return false;
    },
    nextPage: (number) => {
      const links = all("a[href]").filter((link) => visible(link) && !link.matches(".disabled, [aria-disabled=true]")
        && link.href !== location.href && !link.getAttribute("href").match(/^(#$|javascript:)/));
      const name = (link) => tidy(link.getAttribute("aria-label") || link.textContent);
      const here = (link) => link.pathname === location.pathname || /page|offset|start|skip|cursor/i.test(link.href);
      return (links.find((link) => link.rel === "next")
        || links.find((link) => here(link) && name(link) && pattern("next_page").test(name(link)))
        || links.find((link) => here(link) && name(link) === String(number)))?.href || null;
    },
    // The length of a list whose page says that it goes on after this row, as in "1-50 of 56". Otherwise 0.
    lengthBeyond: (row) => Math.max(0, ...[...text(document.body).matchAll(/\d\s*(?:[-–—]|\.\.|to)\s*([\d,]+)(?: (?:out )?of (?:about )?([\d,]+)|\s*\/\s*([\d,]+)\))/g)]
      .map((found) => found.slice(1).filter(Boolean).map((number) => Number(number.replaceAll(",", ""))))
      .filter(([last, total]) => last === row && total > row).map(([, total]) => total)),
    // Among several like controls, the one whose own surroundings name somebody.
    beside: (controls, name) => controls.findIndex((control) => {
      for (let around = control, up = 0; around && up < 5; around = around.parentElement, up++) {
        if (controls.some((other) => other !== control && around.contains(other))) return false;
        if (around.innerText.toLowerCase().split(/[^\w.@+-]+/).includes(name.toLowerCase())) return true;
        if (around.matches("tr, li")) return false;
      }
      return false;
    }),
    tokens: () => Object.fromEntries([
      ...all("script:not([src])").flatMap((script) => [...script.text.matchAll(/(\w+)["']?\s*[:=]\s*["']([\w.:+\/=-]{16,})["']/g)]).map((found) => found.slice(1)),
      ...document.cookie.split("; ").map((cookie) => cookie.split("=")).map(([name, ...value]) => [name, decodeURIComponent(value.join("="))]),
      ...all("meta[name]").map((meta) => [meta.name, meta.content]),
      ...all("input[type=hidden]").map((field) => [field.name, field.value]),
    ].filter(([name]) => pattern("token").test(name) && !/param|header/i.test(name))),
    // Sabotage: take a shown value off the page.
    conceal: (value) => {
      const has = (shown) => tidy(shown).toLowerCase().includes(value.toLowerCase());
      const around = [document.body, ...all("*", document.body)].filter((element) => has(element.innerText));
      for (const element of around) if (!around.some((inner) => inner !== element && element.contains(inner))) element.textContent = "";
      for (const field of typed(document)) if (has(field.value)) field.value = "";
    },
  } });
}
