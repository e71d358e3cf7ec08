// What a written step's words mean on a page. Called in each frame as (name of a function below, its request).
// A request has `within` (a kind of place) and `holding` (the text that picks one), and what the function itself takes.
([call, request]) => {
  const { all, visible, tidy } = window.__probe;
  const MARK = "data-surveyor-bound";
  const ROLES = {
    button: "button, summary, input:is([type=submit], [type=button], [type=reset], [type=image]), [role=button], a[class*=button], a[class*=btn]",
    link: "a, [role=link]",
    tab: "[role=tab], a",
    menuitem: "[role^=menuitem], a, button",
    option: "option, [role=option]",
    checkbox: "input[type=checkbox], [role=checkbox], [role=switch], [role=menuitemcheckbox]",
    radio: "input[type=radio], [role=radio]",
    heading: "h1, h2, h3, h4, h5, h6, [role=heading]",
    text: "textarea, [contenteditable]:not([contenteditable=false]), [role=textbox], input:not([type=hidden], [type=checkbox], [type=radio], [type=submit], [type=button], [type=reset], [type=image], [type=file])",
    list: "select, [role=combobox], [role=listbox]",
    file: "input[type=file]",
  };
  const any = (...roles) => roles.map((role) => ROLES[role]).join(", ");
  ROLES.box = any("checkbox", "radio");
  ROLES.field = any("text", "list", "box", "file");
  ROLES.control = `${any("button", "link", "box")}, [role=tab], [role^=menu], [role=option], [role=combobox], [aria-haspopup], [onclick]`;
  ROLES.any = any("control", "field");
  ROLES.submit = "form button:not([type=button], [type=reset]), form input[type=submit]";
  const PLACES = {
    dialog: "dialog[open], [role=dialog], [role=alertdialog], [aria-modal=true], .modal",
    menu: "[role=menu], [role=listbox], menu, [popover], [class*=menu], [class*=dropdown]",
    navigation: "nav, header, [role=navigation], [role=banner]",
    sidebar: "aside, [role=complementary], [class*=sidebar]:not(body), [id*=sidebar]",
    footer: "footer, [role=contentinfo]",
    main: "main, [role=main], #main, #content",
  };
  const MESSAGES = "[role=alert], [role=status], :is([class*=flash], [class*=toast], [class*=snack], [class*=alert], [class*=message], [class*=notice]):not(body, html, main)";
  const MARGINS = `${PLACES.navigation}, footer, aside, thead, [role^=menu], [role=tablist], .menu, [class*=breadcrumb], [class*=pagina], [id*=filter]`;

  const up = (element) => element.parentElement || element.getRootNode().host || null;
  const closest = (element, test) => !element || test(element) ? element : closest(up(element), test);
  const inside = (element, root) => !!closest(element, (one) => one === root);
  const innermost = (elements) => elements.filter((one) => !elements.some((other) => other !== one && inside(other, one)));
  const outermost = (elements) => elements.filter((one) => !elements.some((other) => other !== one && inside(one, other)));
  const under = (roots, selector) => [...new Set(roots.flatMap((root) => [...root.matches(selector) ? [root] : [],
    ...all(selector, root), ...root.shadowRoot ? all(selector, root.shadowRoot) : []]))];
  const plain = (text) => tidy(text).toLowerCase().replace(/\s*\((required|optional)\)|^\*\s*|[\s:*….]+$/g, "");
  // "Star" is not in "Unstar", nor "1 item" in "11 items". A marker is unique, so it counts wherever it stands.
  const has = (text, sought) => {
    const [words, part] = [text, sought].map((one) => tidy(one).toLowerCase());
    if (/svq[a-z]{8}/.test(part)) return words.includes(part);
    const edge = (letter, guard) => /\w/.test(letter) ? guard : "";
    return new RegExp(edge(part[0], "(?<![a-z0-9])") + part.replace(/[^\w\s]/g, "\\$&") + edge(part.at(-1), "(?![a-z0-9])")).test(words);
  };
  const shown = (element) => visible(element) || getComputedStyle(element).display === "contents";
  // What can be read. What is typed in a field has not been stored, so it is left out.
  const read = (root) => tidy([root.innerText, ...[root, ...all("*", root)].flatMap((element) => [
    ...[...element.shadowRoot?.children || []].filter(shown).map((part) => part.innerText),
    element.matches("input[type=submit], input[type=button]") && visible(element) ? element.value : "",
  ])].join(" "));
  const holders = (roots, text) => innermost(under(roots, ":not(script, style, option, textarea)")
    .filter((element) => has(element.matches("input[type=submit]") ? element.value : element.innerText, text) && visible(element)));

  // Places

  const isMessage = (element) => !!closest(element, (one) => one.matches(MESSAGES) && !one.querySelector("form, table"));
  const isRow = (element) => element.matches("tr, li, article, [role=row], [role=listitem], [role=article]")
    || (!element.matches("a, button, span, td") && [...element.classList].some((name) => /(^|[-_])(item|row|card|entry)$/i.test(name)));
  const repeats = (element) => element.children.length > 1 && [...element.parentElement?.children || []]
    .some((other) => other !== element && other.tagName === element.tagName && other.className === element.className);
  const rowOf = (element) => closest(element, isRow) || closest(element, repeats);
  const rowsIn = (roots) => under(roots, "*").filter((one) => isRow(one) && shown(one) && read(one) && !isMessage(one)
    && !closest(one, (around) => !roots.includes(around) && around.matches(MARGINS)) && !one.matches(":has(> th):not(:has(> td, a))"));
  const rowsHolding = (text) => {
    const typed = all(ROLES.text).filter((field) => visible(field) && field.value === text);
    const found = [...holders([document.body], text), ...typed].filter((one) => !isMessage(one) && rowOf(one));
    const central = found.filter((one) => !closest(one, (around) => around.matches(MARGINS)));
    const exact = central.filter((one) => plain(one.innerText) === plain(text));
    return [...new Set([exact, central, found].find((some) => some.length)?.map(rowOf))];
  };
  const sections = (title) => {
    const labelled = all("[aria-label], [aria-labelledby], form[name], form[id]").filter((one) => !one.matches(ROLES.field)
      && [...names(one).slice(0, 2), one.getAttribute("name"), one.getAttribute("id")].some((name) => plain(name) === plain(title)));
    const heads = all(`${ROLES.heading}, legend, caption, summary`).filter((head) => visible(head) && has(head.innerText, title));
    const exact = heads.filter((head) => plain(head.innerText) === plain(title));
    return [...labelled, ...(exact.length ? exact : heads).flatMap((head) => {
      const first = closest(head, (one) => one.nextElementSibling) || head, parts = [first];
      while (parts.at(-1).nextElementSibling?.matches(`:not(${head.tagName})`)) parts.push(parts.at(-1).nextElementSibling);
      return parts;
    })].filter(shown);
  };
  // The parts of the page that a request is kept to, or null if there is no such place.
  const place = ({ within, holding }) => {
    if (!within) return [document.body];
    if (within === "list") return holding && !sections(holding).length ? null : outermost(rowsIn(holding ? sections(holding) : [document.body]));
    const frame = [document.title, window.name, window.frameElement?.title];
    const found = within === "frame" ? [document.body].filter(() => window !== top && (!holding || frame.some((name) => has(name, holding))))
      : within === "row" ? holding ? rowsHolding(holding) : rowsIn([document.body])
      : within === "section" ? holding ? sections(holding) : all("form, section, fieldset").filter(shown)
      : all(PLACES[within]).filter((one) => shown(one) && (!holding || within === "menu" || has(`${read(one)} ${one.ariaLabel}`, holding)));
    return found.length ? outermost(found) : null;
  };

  // Controls

  const labelText = (label) => [...label.childNodes].filter((node) => !node.matches?.("select, textarea")).map((node) => node.textContent).join(" ");
  const names = (element) => [
    element.ariaLabel,
    (element.getAttribute("aria-labelledby") || "").split(" ").map((id) => element.getRootNode().getElementById(id)?.textContent).join(" "),
    ...[...element.labels || []].map(labelText),
    ...["placeholder", "title", "alt", "data-tooltip-content"].map((name) => element.getAttribute(name)),
    ...element.matches(any("text", "list")) ? [] : [element.innerText || element.getRootNode().host?.textContent,
      element.matches("input") && element.matches(ROLES.button) ? element.value : "", element.querySelector("img[alt]")?.alt],
  ];
  // For a control that has no such name: the words beside it, and what the page's source calls it.
  const hints = (element, group) => {
    const found = [element.getAttribute("name"), element.getAttribute("id"), element.dataset.testid, element.type === "search" ? "search" : ""];
    if (!element.matches(ROLES.field) || (request.sort === "control" && !request.role)) return [...found, ...tidy(element.innerText) ? [] : element.classList];
    for (let around = up(element), step = 0; around && step < 4; around = up(around), step++) {
      if (all(ROLES.field, around).some((other) => !group.includes(other) && visible(other) && (group.length < 2 || other.type === element.type))) break;
      found.push(...around.innerText.split(/[\n\t]/), ...all("label, legend", around).map(labelText));
    }
    return found;
  };
  // Radio buttons of one name are one field, and so are two lists between which entries are moved.
  const groupOf = (element) => {
    if (element.type === "radio") return all("input[type=radio]", element.form || element.getRootNode()).filter((one) => one.name === element.name);
    const pair = element.multiple && [up(element), up(up(element))].map((around) => all("select[multiple]", around || element)).find((some) => some.length === 2);
    return pair && pair.some((one) => !one.name || !one.labels.length) ? pair : [element];
  };
  const options = (group) => group.flatMap((one) => one.options ? [...one.options].map((option) => tidy(option.text))
    : one.type === "radio" ? [tidy([...one.labels].at(-1)?.textContent || one.value)] : []);
  const optionIn = (group, value) => options(group).find((label) => plain(label) === plain(value)) ?? options(group).find((label) => has(label, value));
  // A styled checkbox or file field hides behind its label.
  const usable = (element) => visible(element) || (element.matches(`${any("box", "file")}, select`) && visible(up(element)));
  const rank = (group, name) => {
    const [own, near] = [group.flatMap(names), group.flatMap((one) => hints(one, group))].map((some) => some.map(plain).filter(Boolean));
    return [own.includes(plain(name)), own.some((one) => one.length < name.length + 60 && has(one, name)), near.includes(plain(name))]
      .map((fits, index) => fits ? [0, 2, 1][index] : Infinity).reduce((best, one) => Math.min(best, one));
  };
  const describe = (element) => {
    const around = rowOf(element), name = names(element).map(tidy).find(Boolean) || element.getAttribute("name") || element.getAttribute("class") || "";
    const head = all(`${ROLES.heading}, legend`).findLast((one) => visible(one) && one.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING);
    const where = around && isRow(around) && read(around) !== name ? ` in the row “${read(around).slice(0, 40)}”` : head ? ` under “${read(head).slice(0, 40)}”` : "";
    return `${["button", "link", "box", "field"].find((role) => element.matches(ROLES[role])) || "text"} “${name.slice(0, 40)}”${where}`;
  };
  // Two that do the same are one choice, such as "Save" above and below a form.
  const effect = ([element]) => element.href && !/#$|^javascript:/.test(element.href) ? element.href
    : element.form && element.type === "submit" ? [[...document.forms].indexOf(element.form), element.name, element.value, element.innerText].join() : element;
  const candidates = ({ role, sort, name, option }, roots) => {
    const elements = under(roots, ROLES[role] || ROLES[sort]).filter(usable);
    let groups = elements.map((one) => sort === "field" ? groupOf(one) : [one])
      .filter((group, index, every) => every.findIndex((other) => other[0] === group[0]) === index);
    if (option !== undefined) groups = groups.filter((group) => optionIn(group, option) !== undefined);
    const ranked = groups.map((group) => ({ group, rank: name ? rank(group, name) : 0 })).filter((one) => one.rank < Infinity);
    if (name && sort === "control" && !ROLES[role] && !ranked.some((one) => one.rank < 2))
      for (const text of holders(roots, name).filter((one) => !isMessage(one)))
        ranked.push({ group: [text], rank: plain(text.innerText) === plain(name) ? 1.5 : 3 });
    return { ranked, groups };
  };

  const calls = {
    // The controls that fit best, each marked with its number, and some that do not fit.
    find() {
      const roots = place(request);
      if (!roots) return null;
      const modal = request.within ? [] : all(PLACES.dialog).filter((one) => visible(one) && one.matches(":modal, [aria-modal=true], .modal"));
      const above = candidates(request, modal), { ranked, groups } = above.ranked.length ? above : candidates(request, roots);
      const best = Math.min(...ranked.map((one) => one.rank));
      let found = ranked.filter((one) => one.rank === best).map((one) => one.group);
      const prefer = (test) => { if (!request.nth && found.some(([one]) => test(one))) found = found.filter(([one]) => test(one)); };
      const inner = innermost(found.map(([one]) => one));
      found = found.filter(([one]) => inner.includes(one));
      if (request.prefer) prefer((one) => one.matches(ROLES[request.prefer]));
      if (!request.name) prefer((one) => one.matches(":focus") && one.matches(ROLES.text));
      prefer((one) => one.form && one.form === window.__filled?.form);
      if (!request.nth) found = found.filter((group, index) => found.findIndex((other) => effect(other) === effect(group)) === index);
      for (const marked of all(`[${MARK}]`)) marked.removeAttribute(MARK);
      found.forEach((group, index) => group.forEach((one) => one.setAttribute(MARK, index)));
      return {
        rank: found.length ? best : 9,
        found: found.map((group) => ({
          said: describe(group[0]), words: [...names(group[0]), group[0].pathname].join(" "), option: optionIn(group, request.option ?? ""),
          // What it is called, as a sign of whether it changes something. A link to another page does not.
          purpose: typeof effect(group) === "string" && group[0].href ? "" : names(group[0]).join(" ").trim() || String(group[0].className),
        })),
        others: groups.flatMap((group) => names(group[0]).map(tidy).find(Boolean) || []).filter((name) => name.length < 60),
      };
    },
    // Where a text stands. `quiet` leaves out passing messages.
    look() {
      const roots = place(request), { text, quiet, exactly } = request;
      if (!roots) return null;
      const found = holders(roots, text).filter((one) => !(quiet && isMessage(one)));
      if (exactly) return found.filter((one) => [...one.childNodes].some((node) => node.data === text)).length;
      return found.length || Number(!quiet && roots.some((root) => has(read(root), text)));
    },
    // The text of each row of the list: the one that holds a value of the test's own, or else the longest.
    rows() {
      const roots = request.within === "list" && !request.holding ? [document.body] : place({ ...request, within: request.within === "list" ? "section" : request.within });
      if (!roots) return null;
      const lists = [...Map.groupBy(rowsIn(roots), up).values()].map((rows) => rows.map(read));
      const own = (rows) => rows.filter((row) => request.typed.some((text) => has(row, text))).length;
      const rows = lists.sort((one, other) => own(other) - own(one) || other.length - one.length)[0] || [];
      return request.text ? rows.filter((row) => has(row, request.text)) : rows;
    },
    page: () => [read(document.body), ...all("[aria-label], [title]").filter(visible).map((one) => one.ariaLabel || one.title)].join(" "),
    row() {
      const [row] = place(request) || [];
      for (const marked of all(`[${MARK}]`)) marked.removeAttribute(MARK);
      row?.setAttribute(MARK, 0);
      return !!row;
    },
    // Sabotage: take a text off the page, or put there one that must be missing.
    conceal() {
      for (const one of holders([document.body], request.text)) one.matches("input") ? one.remove() : one.replaceChildren();
    },
    plant() {
      const [root] = place(request) || [], planted = Object.assign(document.createElement("button"), { className: request.style || "" });
      const row = Object.assign(document.createElement("li"), { className: planted.className, textContent: request.role ? "" : request.text });
      if (request.role) row.append(Object.assign(planted, { textContent: request.text, role: request.role }));
      (root || document.body).append(row);
    },
  };
  return document.body ? calls[call]() : null;
}
