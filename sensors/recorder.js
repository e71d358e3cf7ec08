// Tells the recorder which control was clicked or typed in. It never reads what a field holds.
(() => {
  const tidy = (text) => (text || "").replace(/\s+/g, " ").trim().slice(0, 80);
  const isButton = (control) => control.matches("input[type=submit], input[type=button]");
  const labelOf = (field) => {
    const label = field.labels?.[0]?.cloneNode(true);
    for (const part of label?.querySelectorAll("select, textarea") || []) part.remove();
    return label?.textContent;
  };
  const nameOf = (control) => [
    control.ariaLabel,
    isButton(control) ? control.value : control.matches("input, textarea, select") || control.isContentEditable ? labelOf(control) : control.textContent,
    control.title, control.placeholder, control.name, control.id, control.getAttribute("class"),
  ].map((name) => typeof name === "string" && tidy(name)).find((name) => /\p{L}/u.test(name || "")) || "";
  const stored = () => {
    try { return JSON.stringify(localStorage); } catch { return ""; }
  };
  let before = null;
  const tell = (type, control) => {
    before = stored();
    window.__noted(type, nameOf(control), Date.now());
  };
  addEventListener("click", (event) => {
    const control = event.composedPath().find((part) => part.matches?.("a, button, summary, input, [role], [onclick]"));
    if (control) tell("click", control);
  }, true);
  addEventListener("input", (event) => {
    const [field] = event.composedPath();
    if (!["checkbox", "radio"].includes(field.type)) tell("fill", field);
  }, true);

  const { all, visible, complaints } = window.__probe;
  Object.defineProperty(window, "__recorder", { value: {
    wrote: () => before !== null && before !== stored(),
    look: () => ({
      heading: tidy(["main h1, [role=main] h1, #content h1", "h1"].map((where) => all(where).find(visible)).find(Boolean)?.innerText) || tidy(document.title),
      links: all("a[href]").slice(0, 2000).map((link) => String(link.href)),
      objection: complaints(document).slice(0, 3).join(" "),
      asks: window.__probe.asksToSignIn(),
      blank: document.contentType === "text/html" && !window.__probe.page()
        && !all("img, svg, canvas, video, iframe, frame, object, embed, input, button").some(visible),
    }),
  } });
})();
