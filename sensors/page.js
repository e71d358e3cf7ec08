// Reads a page as controls, for exploration. It builds on support/probe.js.
(() => {
  const { all, up, closest, holds, visible, tidy, textNodes, complaints, rejected, isChoice, ticked, widget, value, EDITOR } = window.__probe;
  const FIELDS = "input:not([type=hidden], [type=submit], [type=button], [type=reset], [type=image]), textarea, select, "
    + "[contenteditable]:not([contenteditable=false]), [role=combobox], [aria-haspopup=listbox], [role=checkbox], [role=switch]";
  const DIALOGS = "dialog, [role=dialog], [role=alertdialog]";
  const CHROME = "nav, [role=navigation], [role=banner], body > header, body > footer";
  const BUTTONS = "button, input[type=submit], input[type=button], input[type=image], [role=button], [role=tab], [role=menuitem], [role=link], a:not([href]), summary";
  const HEADINGS = "h1, h2, h3, h4, h5, legend, summary, caption";
  const STATE = /^(active|selected|current|focus|hover|show|open|hidden|disabled|loading|editing|completed|done|odd|even|unread|ng-|is-|has-)|error|valid/;
  const steady = (name) => /^[A-Za-z][\w-]*$/.test(name) && !/\d{2}|\d$|svq[a-z]{8}/i.test(name);
  const classes = (element) => [...element.classList].filter((name) => steady(name) && !STATE.test(name));
  const tag = (element) => element.localName;
  const attribute = (element, name) => `${tag(element)}[${name}=${JSON.stringify(element.getAttribute(name))}]`;
  // This script is run anew for each reading, so nothing that it remembers can go stale.
  const remembered = (compute, known = new Map()) => (key) => known.has(key) ? known.get(key) : known.set(key, compute(key)).get(key);
  const ownText = (element) => {
    const copy = element.cloneNode(true);
    for (const part of copy.querySelectorAll("select, textarea, script, style, [aria-hidden=true]")) part.remove();
    return tidy(copy.textContent);
  };

  const roleOf = (element) => element.getAttribute("role") || {
    a: "link", button: "button", summary: "button", textarea: "textbox",
    select: element.multiple || element.size > 1 ? "listbox" : "combobox",
    input: { submit: "button", button: "button", image: "button", checkbox: "checkbox", radio: "radio", search: "searchbox", number: "spinbutton" }[element.type],
  }[tag(element)] || "textbox";

  const nameOf = (element) => {
    const labelled = (element.getAttribute("aria-labelledby") || "").split(" ").map((id) => element.getRootNode().getElementById(id)?.textContent || "").join(" ");
    const content = element.matches(FIELDS) ? [...element.labels || []].map(ownText).join(" ")
      : (tag(element) === "input" ? element.value : ownText(element)) || element.querySelector("img[alt]")?.alt;
    return tidy(labelled) || tidy(element.getAttribute("aria-label")) || tidy(content) || tidy(element.title) || tidy(element.placeholder);
  };

  // A script may hide a select behind a drawing of one. The select still takes the value.
  const DRAWN = /select2|chosen|choices|selectize|ts-wrapper|bootstrap-select|multiselect|dropdown/;
  const drawing = (select) => tag(select) === "select" && (!visible(select) || select.ariaHidden === "true" || select.offsetWidth < 4)
    && [select.nextElementSibling, select.parentElement].find((part) => part && visible(part) && DRAWN.test(part.getAttribute("class")));

  // An editor that is a frame's whole body belongs to the form around the frame.
  const anchor = (element) => (tag(element) === "body" && element.ownerDocument.defaultView.frameElement) || element.closest(EDITOR) || element;

  // The words before a field that has no label.
  const leadIn = (around, field) => {
    const own = textNodes(around).find((node) => !holds(field, node) && !closest(node.parentElement || field, "option, button, a"))?.data;
    const before = around.previousElementSibling?.querySelector(FIELDS) || around.previousElementSibling?.matches(`${FIELDS}, ${HEADINGS}`) ? "" : around.previousElementSibling?.innerText;
    return [own, around.previousSibling?.data, before].map(tidy).find((words) => /\p{L}{2}/u.test(words) && words.length <= 40) || "";
  };

  // The largest ancestor that holds this field and no other: its label and its error message are in there.
  const cell = (field, kin = [field]) => {
    let around = anchor(field);
    while (around.parentElement && !around.parentElement.matches("form, body")
      && [...around.parentElement.querySelectorAll(FIELDS)].every((other) => kin.includes(other) || !visible(other) || holds(around, other))
      && !around.parentElement.querySelector("[type=submit]")) around = around.parentElement;
    return around;
  };

  // Two multiple selects that are the halves of one picker: what is on offer, and what is chosen.
  const picker = (select) => {
    const sounds = (half, words) => words.test(`${half.id} ${half.className} ${half.parentElement.className}`.replace(/[_-]/g, " "));
    for (let around = select.parentElement, height = 0; around && height < 3; around = around.parentElement, height++) {
      const pair = [...around.querySelectorAll("select[multiple]")].filter(visible);
      if (pair.length === 2 && sounds(pair[0], /\b(from|available|source|unselected|nonselected)\b/i)
        && sounds(pair[1], /\b(to|chosen|selected|target)\b/i) && pair.every((half) => steady(half.id))) return pair;
    }
    return null;
  };

  const holdsList = remembered((around) => around.matches("body") || !!around.querySelector("ul, ol, table, form"));
  const isForm = remembered((around) => all(FIELDS, around).length > 0 && all(BUTTONS, around).some((button) => !button.matches(FIELDS) && nameOf(button)));
  const formOf = (element) => {
    const form = element.form || closest(anchor(element), "form"), dialog = closest(anchor(element), DIALOGS);
    // A dialog's buttons often stand below its one form, and not in it.
    if (dialog && (!form || (holds(dialog, form) && all("form", dialog).length === 1))) return dialog;
    if (form) return form;
    // Without a form, fields belong together when a small ancestor holds them, a button and no list.
    for (let around = up(element), height = 0; around && height < 8; around = up(around), height++) {
      if (holdsList(around)) break;
      if (isForm(around)) return around;
    }
    return element;
  };

  // A text field that no person can see or reach is there to catch robots or to fool autofill.
  const decoy = (element) => {
    if (!element.matches(FIELDS)) return element.getBoundingClientRect().right + scrollX < 0; // Parked until it is hovered over.
    if (!element.matches("input") || ["checkbox", "radio", "file"].includes(element.type) || element.role === "combobox") return false;
    const box = element.getBoundingClientRect();
    return box.width < 4 || box.height < 4 || box.right + scrollX < 0 || !!element.closest("[aria-hidden=true]") || element.tabIndex < 0;
  };

  // A link to a spot on this page leads nowhere, though a script may make it unfold something.
  const isAnchor = (link) => /^#?$/.test(link.getAttribute("href")) || (link.href.startsWith(`${location.href.split("#")[0]}#`) && /^#[^/!]/.test(link.hash));

  // A page may show a password as it is typed.
  const isSecret = (field) => field.type === "text" && (/password/.test(field.autocomplete) || /^(new )?password\W*(\(.*\))?$/i.test(nameOf(field)));

  const step = (element) => tag(element) + classes(element).slice(0, 2).map((name) => `.${name}`).join("");
  const isUnique = remembered((selector) => all(selector).length === 1);
  const pathTo = (element) => {
    let path = "";
    for (let part = element, height = 0; part && tag(part) !== "html"; part = up(part), height++) {
      if (steady(part.id)) return `#${part.id}${path}`;
      path = ` > ${step(part)}${path}`;
      if (height >= 2 && classes(part).length && isUnique(path.slice(3))) break;
    }
    return path.slice(3);
  };
  const framesAround = (element) => {
    const frame = element.ownerDocument.defaultView.frameElement;
    return frame ? [...framesAround(frame), steady(frame.name) ? attribute(frame, "name") : pathTo(frame)] : [];
  };
  const selectors = (element) => [
    ...["data-testid", "name"].filter((name) => element.getAttribute(name) && !/\d{2}|svq/.test(element.getAttribute(name))).map((name) => attribute(element, name)),
    ...steady(element.id) ? [`#${element.id}`] : [],
    ...tag(element) === "a" && /^[?#]./.test(element.getAttribute("href") || "") ? [attribute(element, "href")] : [],
    ...classes(element).length ? [step(element)] : [],
    pathTo(element),
  ];

  const namesSite = (heading) => !!heading && /\s[|·•‹›«»/–—-]\s/.test(document.title) && document.title.endsWith(` ${tidy(heading.textContent)}`);

  const read = (rows) => {
    const found = all(`a[href], ${BUTTONS}, ${FIELDS}`), drawings = found.map(drawing).filter(Boolean);
    const isPart = (element) => (tag(element) !== "select" && drawings.some((whole) => whole.contains(element)))
      || (element.matches(FIELDS) && !element.matches("input") && widget(element) === "popup" && !!element.querySelector("input[role=combobox]"));
    const elements = window.__controls = found.filter((element) => !isPart(element));
    // While a modal dialog is open, what lies behind it is out of reach.
    const modal = all(":modal, [aria-modal=true]").filter(visible).at(-1);
    const behind = (element) => !!modal && !holds(modal, element) && !closest(element, `${DIALOGS}, [role=menu], [role=listbox]`);
    const headings = all(HEADINGS).filter(visible), forms = [], shownBefore = window.__shown;
    const rowText = remembered((row) => tidy(`${row.textContent} ${row.shadowRoot?.textContent || ""}`).slice(0, 2000));
    window.__shown = new WeakSet(elements.filter(visible));
    const controls = elements.map((element, ref) => {
      const isField = element.matches(FIELDS), form = formOf(element);
      if (!forms.includes(form)) forms.push(form);
      const kin = element.type === "radio" ? elements.filter((other) => other.type === "radio" && other.name === element.name)
        : (element.multiple && picker(element)) || [element];
      const around = isField ? cell(element, kin) : element, name = nameOf(element);
      const caption = isField ? tidy([...around.querySelectorAll("legend, label, th")].find(visible)?.textContent) || (name ? "" : leadIn(around, anchor(element))) : "";
      const standsFor = element.isContentEditable || element.closest(EDITOR) ? around.querySelector("textarea[name], input[type=hidden][name]") : null;
      const type = ["checkbox", "switch"].includes(element.role) ? "checkbox" : isSecret(element) ? "password" : element.getAttribute("type")?.toLowerCase() || "";
      const isPopup = isField && widget(element) === "popup", shown = isField && !element.options ? value(element) : element.value;
      const heading = headings.findLast((h) => h.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING && !h.contains(element));
      const options = kin.flatMap((part) => part.options ? [...part.options].filter(isChoice).map((option) => tidy(option.text))
        : part.type === "radio" ? [tidy([...part.labels].at(-1)?.textContent || part.value)] : []);
      const row = closest(element, rows.split(" >>> ").at(-1));
      return {
        ref, name, options, type, tag: tag(element), role: roleOf(element), is_popup: isPopup, frames: framesAround(element),
        limits: Object.fromEntries(["min", "max", "minlength", "maxlength", "accept"].filter((limit) => element.getAttribute(limit)).map((limit) => [limit, element.getAttribute(limit)])),
        is_field: isField && element === kin[0], kin: kin.map((part) => elements.indexOf(part)),
        label: (kin.length > 1 ? (element.type === "radio" && caption) || kin.at(-1).name : element.labels?.length > 1 ? [...element.labels].map(ownText).sort((a, b) => a.length - b.length)[0]
          : (element.labels?.length && name) || (element.ariaLabel && !standsFor) || element.hasAttribute("aria-labelledby") ? name : caption || name) || element.name || "",
        field_name: kin.at(-1).name || standsFor?.name || "", placeholder: element.placeholder || "",
        hint: [element.id, element.getAttribute("name"), element.getAttribute("class"), element.title].filter(Boolean).join(" "),
        href: tag(element) === "a" && /^https?:/.test(element.href) && !isAnchor(element) && !element.hasAttribute("download") ? element.href : "",
        visible: !behind(element) && ((visible(element) && !decoy(element)) || !!drawing(element)
          || (["checkbox", "radio", "file"].includes(element.type) && [...element.labels].some(visible))),
        appeared: !!shownBefore && !shownBefore.has(element) && visible(element), pops_up: ["true", "menu"].includes(element.ariaHasPopup),
        editable: !element.disabled && (!element.readOnly || isPopup), submits: element.type === "submit" && !!element.form,
        form: forms.indexOf(form), sends_post: element.form?.getAttribute("method")?.toLowerCase() === "post", sends_get: tag(form) === "form" && form.getAttribute("method")?.toLowerCase() === "get",
        value: type === "password" || kin.length > 1 || (element.options && ![...element.selectedOptions].some(isChoice)) ? "" : tidy(String(shown ?? "")).replace(/^\u200b$/, ""),
        checked: kin.some(ticked), required: !!element.required || element.ariaRequired === "true",
        row: row ? rowText(row) : "", row_classes: row ? [...row.classList] : [],
        group: tidy(heading?.textContent), in_heading_cell: !!element.closest("thead, tfoot"),
        in_menu: !!element.closest("[class*=menu], [class*=tab]:not(table, [class*=table]), [class*=nav], nav, [role=tablist]") || /\d\)?$/.test(name),
        in_prose: !!element.closest("p") && tidy(element.closest("p").textContent).length > name.length + 40,
        in_chrome: !!closest(element, CHROME),
        complaint: isField ? complaints(around)[0] || rejected(element) || (element.ariaInvalid === "true" ? "invalid" : "") : "",
        selectors: element.type === "radio" ? [attribute(element, "name")] : kin.length > 1 ? [kin.map((half) => `#${half.id}`).join(", ")] : selectors(element),
      };
    });
    const own = headings.filter((h) => tidy(h.textContent) && tidy(h.querySelector("a")?.textContent) !== tidy(h.textContent) && !h.closest("nav"));
    // The first heading of all may be the site's name.
    const inner = own.filter((h) => /h[12]/.test(tag(h)) && h.closest("main, [role=main], #main, #content"));
    const main = inner.find((h) => tag(h) === "h1") || (namesSite(own[0]) && inner[0]) || own.find((h) => tag(h) === "h1") || own.find((h) => /h[234]/.test(tag(h)));
    const columns = all("thead th").filter(visible).map((th) => tidy(th.innerText)).filter((text) => /^[^\d]+$/.test(text));
    const sealed = all("iframe, frame").filter((frame) => visible(frame) && frame.offsetHeight > 40 && !frame.contentDocument).map((frame) => frame.src.split(/[?#]/)[0]);
    return { sealed_frames: sealed, url: location.href, title: document.title, heading: tidy(main?.textContent), columns, controls };
  };

  // Two records side by side show what a row is: the children of their nearest common ancestor.
  const rows = (first, second) => {
    const holders = (markers) => textNodes(document.body).filter((node) => markers.some((marker) => node.data.toLowerCase().includes(marker)))
      .map(up).filter((element) => !closest(element, "option, nav, aside, [role=alert]"));
    const found = [];
    for (const one of holders(first)) for (const other of holders(second)) {
      let row = one;
      while (up(row) && !holds(up(row), other)) row = up(row);
      const twin = [...row.parentNode?.children || []].find((child) => holds(child, other));
      if (!twin || twin === row || tag(twin) !== tag(row) || holds(row, other)) continue;
      const shared = ["tr", "li"].includes(tag(row)) ? [] : classes(row).filter((name) => twin.classList.contains(name)).slice(0, 1);
      const headed = tag(row) === "tr" && !row.closest("table").tHead ? ":has(td)" : "";
      let depth = 0;
      for (let part = row; part; part = up(part)) depth++;
      const selector = `${row.parentElement ? `${pathTo(row.parentElement)} > ` : ""}${[tag(row), ...shared].join(".")}${headed}`;
      found.push({ depth, selector: [...framesAround(row), selector].join(" >>> ") });
    }
    return found.sort((a, b) => b.depth - a.depth)[0]?.selector || "";
  };

  // The row of a search's results that links to this address.
  const result = (address) => {
    const link = all("a[href]").find((one) => visible(one) && one.href.split("#")[0] === address);
    const row = link?.closest("tr, li, dt, article, [role=listitem], [class*=result]");
    return row && !row.querySelector("input[type=text], input[type=search]") ? `${pathTo(row.parentElement)} > ${tag(row)}` : "";
  };

  // A short text outside the list that states this number.
  const counter = (rowSelector, number) => {
    const states = (element) => new RegExp(`^\\D*\\b${number}\\b\\D*$`).test(element.innerText) && /\p{L}{2}/u.test(element.innerText) && tidy(element.innerText).length <= 40;
    const found = all("*", document.body).filter((element) => element.innerText && visible(element) && !element.closest(`${rowSelector.split(" >>> ").at(-1)}, a, button, nav`) && states(element));
    const inner = found.filter((element) => !found.some((other) => other !== element && element.contains(other)));
    return inner.length === 1 ? pathTo(inner[0]) : "";
  };

  // What to click to bring a hidden control into view: the nearest thing around it that can be seen.
  const menu = (ref) => {
    let around = window.__controls[ref];
    while (around.parentElement && !visible(around)) around = around.parentElement;
    const opener = [...around.querySelectorAll(`summary, ${BUTTONS}, a`)].find(visible) || around;
    // Another actor may have other menus, so this one is known by what it holds and not by its position.
    const holding = `${pathTo(around)}:has-text(${JSON.stringify(ownText(window.__controls[ref]))})`;
    return opener === around ? holding : `${holding} ${step(opener)}`;
  };

  const opener = (ref) => {
    let around = window.__controls[ref];
    while (around.parentElement && !visible(around)) around = around.parentElement;
    const inert = !around.closest("a, button, label") && ![...around.querySelectorAll(`a, ${BUTTONS}, ${FIELDS}`)].some(visible);
    const { width, height } = around.getBoundingClientRect();
    return inert && width > 0 && width < 200 && height > 0 && height < 60 ? menu(ref) : "";
  };

  return { read, rows, result, counter, menu, opener };
})()
