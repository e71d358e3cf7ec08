// Adds to probe.js what stands between a person and the application: the steps of signing in, CAPTCHAs and locks.
// `words` is words.json and door.json together.
(words) => {
  const probe = window.__probe, { all, visible, tidy, lines, asksToSignIn, offersToSignIn } = probe;
  const says = (name, text) => new RegExp(words[name], "i").test(text || "");
  const shown = (selector) => all(selector).filter(visible);
  const TYPED = "input:not([type]), input[type=text], input[type=email], input[type=tel], input[type=number], input[type=password]";
  const called = (field) => [field.name, field.id, field.placeholder, field.ariaLabel, ...[...field.labels || []].map((label) => label.innerText)].join(" ");
  const label = (control) => tidy(control.textContent || control.value);
  const headings = () => shown("h1, h2, h3, legend").map((heading) => tidy(heading.innerText));
  const controls = () => shown("a, button, input[type=submit]");
  const hasWayOut = () => all("a, button, input[type=submit]").some((control) => says("sign_out", label(control)));
  const isSparse = () => lines().length < 12;
  const inFront = () => shown("dialog:modal, [aria-modal=true]").at(-1) || document;
  const typed = () => all(TYPED, inFront()).filter((field) => visible(field) && !field.readOnly && !field.closest("[role=search]"));

  // One field, or a box for each digit.
  const codeFields = () => {
    const fields = typed(), boxes = fields.filter((field) => field.maxLength === 1);
    if (boxes.length >= 4) return boxes;
    const marked = fields.filter((field) => field.autocomplete === "one-time-code" || says("code", called(field)));
    const alone = fields.length === 1 && /code|token|pin/i.test(called(fields[0])) && lines().slice(0, 20).some((line) => says("code", line));
    return marked.length ? marked.slice(0, 1) : alone ? fields : [];
  };
  // The first of two steps. A field for an address is everywhere, so the page must also say what it is for.
  const asksForName = () => {
    const fields = typed(), field = fields.find((one) => one.type === "email" || says("name", `${one.autocomplete} ${called(one)}`));
    if (!field || fields.length > 2 || field.closest("footer, aside, nav") || hasWayOut()) return false;
    const buttons = all("button, input[type=submit]", field.form || inFront()).filter(visible).map(label), [heading] = headings();
    if (!buttons.some((name) => says("go_on", name)) || (says("not_signing_in", heading) && !says("heading", heading))) return false;
    return /username/.test(field.autocomplete) || [document.title, ...headings(), ...buttons].some((text) => says("heading", text));
  };
  // The widget's own script usually comes from an origin that is fenced off, so its empty holder counts.
  const captcha = () => shown("iframe, img, canvas, div[class], div[id], input[type=text], input:not([type])").some((part) =>
    says("captcha", ["src", "class", "id", "name", "alt", "title"].map((name) => (part.getAttribute(name) || "").slice(0, 200)).join(" "))
    && !part.closest("[data-size=invisible], .grecaptcha-badge") && !/size=invisible/.test(part.src || "")
    && (part.localName !== "div" || part.matches("[data-sitekey], .g-recaptcha, .h-captcha, .cf-turnstile")))
    || (!hasWayOut() && (isSparse() || probe.asksToSignIn()) && lines().some((line) => line.length < 160 && says("human", line)));
  // The line, among these, that says that an account is locked or has been tried too often.
  const notice = (kind, among = lines()) => (!hasWayOut() && (isSparse() || probe.asksToSignIn())
    && among.find((line) => line.length < 300 && says(kind, line) && !says("hedged", line))) || "";
  const announces = (kind) => lines().length < 25 && [document.title.split(/\s[|·–—-]\s/)[0], headings()[0], isSparse() && lines()[0]].some((text) => says(kind, text));
  const isCredential = ([key, value]) => says("credential", key) || says("signed_in_as", key) || /^"?eyJ|token"\s*:/i.test(value);

  Object.assign(probe, {
    codeFields, captcha, notice, announces, hasWayOut,
    namesAccount: (name) => says("account_menu", name),
    goesOn: (name) => says("go_on", name),
    asksForCode: () => codeFields().length > 0 && typed().length === codeFields().length,
    asksToSignIn: () => asksToSignIn() || asksForName() || (probe.asksForCode() && !hasWayOut()),
    offersToSignIn: () => offersToSignIn() || (!hasWayOut() && controls().some((control) => says("elsewhere", label(control)))),
    // A CAPTCHA in place of the page, and not one in a form of the page.
    wall: () => lines().length < 25 && !hasWayOut() && captcha() && !shown("textarea").length
      && typed().every((field) => says("captcha", called(field))),
    credentialsIn: (storage) => Object.fromEntries(Object.entries(window[storage]).filter(isCredential)),
    secretValues: () => [...all("input, textarea").filter((field) => field.type === "password"
      || (field.type !== "hidden" && (/password/i.test(called(field)) || says("credential", called(field))))), ...codeFields()]
      .filter((field) => !["checkbox", "radio", "submit"].includes(field.type)).map((field) => field.value).filter(Boolean),
  });
}
