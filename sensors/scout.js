// What the hunt asks of a page. It builds on support/probe.js, and on the controls that page.js has last read.
(() => {
  const { all, visible, tidy } = window.__probe;
  const PLAIN = /^[A-Za-z][A-Za-z_-]*$/;

  // Asks for addresses from inside the page, so with its cookies and within its fences, and reads only the answer's head.
  const ask = async (urls, sought, seconds) => {
    const answers = [], until = performance.now() + seconds * 1000;
    let next = 0;
    const work = async () => {
      for (let turn; performance.now() < until && (turn = next++) < urls.length;) {
        const began = performance.now(), answer = answers[turn] = { asked: urls[turn], url: urls[turn], status: 0, seconds: 0, holds: false };
        try {
          const response = await fetch(urls[turn], { headers: { accept: "text/html,*/*" }, signal: AbortSignal.timeout(10000) });
          Object.assign(answer, { url: response.url, status: response.status, seconds: (performance.now() - began) / 1000 });
          const type = response.headers.get("content-type") || "";
          if (!type.includes("html")) await response.body?.cancel();
          else await response.text().then((text) => { answer.holds = sought.some((one) => text.toLowerCase().includes(one)); });
          if (response.status === 429) next = urls.length;
        } catch { answer.seconds = (performance.now() - began) / 1000; }
      }
    };
    await Promise.all([work(), work()]);
    return answers;
  };

  // Where a form would go with each set of values. The page hears of none of them.
  const destinations = (submit, variants) => variants.map((values) => {
    const fields = values.map(([ref]) => window.__controls[ref]), form = fields[0].form;
    if (!form || form.method !== "get") return "";
    const state = [...form.elements].map((field) => [field, field.value, field.checked]);
    values.forEach(([, value], n) => {
      const field = fields[n];
      if (typeof value === "boolean") field.checked = value;
      else if (field.options) field.selectedIndex = [...field.options].findIndex((option) => tidy(option.text) === value);
      else field.value = field.maxLength >= 0 ? value.slice(0, field.maxLength) : value;
    });
    const button = window.__controls[submit]?.form === form && window.__controls[submit].type === "submit" ? window.__controls[submit] : null;
    const url = new URL(button?.getAttribute("formaction") || form.getAttribute("action") || location.href, document.baseURI);
    url.search = new URLSearchParams(new FormData(form, button));
    const valid = form.noValidate || [...form.elements].every((field) => !field.willValidate || field.validity.valid);
    for (const [field, value, checked] of state) {
      if (fields.includes(field)) Object.assign(field, ["checkbox", "radio"].includes(field.type) ? { checked } : { value });
    }
    return valid && !/post/i.test(button?.getAttribute("formmethod") || "") ? url.href : "";
  });

  const readsByGet = (ref) => window.__controls[ref].form?.method === "get" && !!window.__controls[ref].name;

  // Small things that invite a click and are no control by their markup, such as the icon that opens a column's menu.
  const icons = () => [...document.querySelectorAll("svg, i, img, span, div, th")].filter((part) => {
    const invites = (one) => getComputedStyle(one).cursor === "pointer";
    if (part.closest("a, button, label, summary, select, tbody td, [role=button], [role=tab]") || !visible(part) || !invites(part) || invites(part.parentElement)) return false;
    const { width, height } = part.getBoundingClientRect();
    return width > 3 && width < 300 && height > 3 && height < 70 && !part.querySelector("input:not([type=hidden]), select, button");
  }).map((part) => {
    const selector = [part.localName, ...[...part.classList].filter((name) => PLAIN.test(name)).slice(0, 2)].join(".");
    const around = part.closest("th, li, h1, h2, h3, h4") || part;
    return { selector, nth: [...document.querySelectorAll(selector)].indexOf(part), in_heading_cell: !!part.closest("th"),
      name: tidy(part.ariaLabel || part.getAttribute("title") || around.innerText).slice(0, 60) };
  });

  return { ask, destinations, readsByGet, icons };
})()
