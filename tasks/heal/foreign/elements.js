// Describes elements of one document, through open shadow roots. It needs nothing else in the page, and changes
// nothing there.
(chosen, testId) => {
  const tidy = (text, most = 200) => (text || "").replace(/\s+/g, " ").trim().slice(0, most);
  const up = (node) => node.parentElement || node.getRootNode().host || null;
  const shown = (one) => (one.closest("select") || one).checkVisibility({ visibilityProperty: true });

  const ROLES = {
    article: "article", aside: "complementary", button: "button", dialog: "dialog", fieldset: "group", form: "form",
    h1: "heading", h2: "heading", h3: "heading", h4: "heading", h5: "heading", h6: "heading", img: "img", li: "listitem",
    main: "main", nav: "navigation", ol: "list", option: "option", p: "paragraph", progress: "progressbar",
    table: "table", td: "cell", textarea: "textbox", tr: "row", ul: "list",
  };
  const INPUTS = {
    button: "button", checkbox: "checkbox", file: "button", image: "button", number: "spinbutton", radio: "radio",
    range: "slider", reset: "button", search: "searchbox", submit: "button",
  };
  const NAMED_BY_CONTENT = /^(button|cell|checkbox|(column|row)header|heading|link|menuitem\w*|option|radio|row|switch|tab|treeitem)$/;
  const role = (one) => {
    if (one.getAttribute("role")) return one.getAttribute("role").trim().split(/\s+/)[0];
    switch (one.localName) {
      case "a": return one.hasAttribute("href") ? "link" : "";
      case "input": return one.list ? "combobox" : INPUTS[one.type] || "textbox";
      case "select": return one.multiple || one.size > 1 ? "listbox" : "combobox";
      case "th": return one.scope === "row" || (!one.scope && one.parentElement?.querySelector("td")) ? "rowheader" : "columnheader";
      default: return ROLES[one.localName] || "";
    }
  };

  // As it was written, not as a style sheet capitalizes it. What was typed is never read: it may be a password.
  const content = (node, most = 200) => {
    if (node.nodeType === Node.TEXT_NODE) return node.data;
    if (node.nodeType !== Node.ELEMENT_NODE || node.matches("script, style, template, noscript, textarea, select")) return "";
    if (node.localName === "img") return node.alt;
    const { display } = getComputedStyle(node);
    const assigned = node.assignedNodes?.({ flatten: true });
    let text = "";
    for (const part of assigned?.length ? assigned : (node.shadowRoot || node).childNodes) {
      if (tidy(text, most).length >= most) break;
      if (part.nodeType !== Node.ELEMENT_NODE || getComputedStyle(part).display !== "none") text += content(part, most);
    }
    return display.startsWith("inline") || display === "contents" ? text : ` ${text} `;
  };
  const caption = (one) => one.matches("input:is([type=submit], [type=button], [type=reset])") ? one.value : "";
  const name = (one) => {
    const labelledBy = (one.getAttribute("aria-labelledby") || "").split(/\s+/).map((id) => one.getRootNode().getElementById(id));
    return [
      labelledBy.filter(Boolean).map((label) => content(label)).join(" "),
      one.getAttribute("aria-label"),
      [...one.labels || []].map((label) => content(label)).join(" "),
      caption(one),
      one.getAttribute("alt"),
      NAMED_BY_CONTENT.test(role(one)) ? content(one) : "",
      role(one) ? one.getAttribute("title") || one.getAttribute("placeholder") : "",
    ].map((text) => tidy(text)).find(Boolean) || "";
  };

  const path = (one, fromId) => {
    if (fromId && one.getAttribute("id")) return `//*[@id='${one.getAttribute("id")}']`;
    let position = 1;
    for (let before = one.previousElementSibling; before; before = before.previousElementSibling) position += before.localName === one.localName;
    return `${up(one) ? path(up(one), fromId) : ""}/${one.localName}[${position}]`;
  };
  // The nearest ancestor that says more than the element does: its row, its field's line, its toolbar.
  const neighbours = (one) => {
    const own = tidy(content(one));
    for (let around = up(one); around; around = up(around)) {
      const rest = tidy(tidy(content(around, 400), 400).replace(own, " "));
      if (rest) return rest;
    }
    return "";
  };

  const describe = (one) => {
    const box = one.getBoundingClientRect(), attribute = (key) => one.getAttribute(key) || "";
    return {
      tag: one.localName, role: role(one), name: name(one), text: tidy(caption(one) || (one.localName === "img" ? "" : content(one))),
      id: attribute("id"), field_name: attribute("name"), type: one.matches("input, button") ? one.type : "",
      placeholder: tidy(attribute("placeholder")), test_id: attribute(testId), alt: tidy(attribute("alt")), title: tidy(attribute("title")),
      href: one.matches("a[href]") && typeof one.href === "string" ? (attribute("href").startsWith("#") ? attribute("href") : one.href) : "",
      classes: [...one.classList], xpath: path(one, false), id_xpath: path(one, true), neighbours: neighbours(one), hidden: !shown(one),
      box: { x: Math.round(box.x + scrollX), y: Math.round(box.y + scrollY), width: Math.round(box.width), height: Math.round(box.height) },
    };
  };
  return chosen.map(describe);
}
