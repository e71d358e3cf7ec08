// All that the console does is to ask the API, whose pipeline plans, permits and audits it.
const toast = document.querySelector(".toast");
const say = (text, tone = "") =>
  Object.assign(toast, { role: tone === "failed" ? "alert" : "status", textContent: text, className: `toast ${tone}`, hidden: false });
toast.addEventListener("click", () => (toast.hidden = true));

async function call(method, path, body, key = remembered("key")) {
  const headers = { authorization: `Bearer ${key}`, "content-type": "application/json" };
  const answer = await fetch(path, { method, headers, body: body && JSON.stringify(body) });
  const said = await answer.json();
  if (answer.status === 401) throw new Error("That key or token is wrong, or its session has ended. Sign in anew.");
  if (!answer.ok) throw new Error(said.error.message);
  return said;
}

// Whatever succeeds ends in a fresh page, which says what happened.
async function attempt(work) {
  try {
    sessionStorage.setItem("said", (await work()) ?? "");
    location.reload();
  } catch (error) {
    say(error.message, "failed");
  }
}
if (sessionStorage.getItem("said")) say(sessionStorage.getItem("said"));
sessionStorage.removeItem("said");

const signIn = async (secret) => void remembered("key", (await call("POST", "session", undefined, secret)).key);

async function execute(id) {
  say("Starting…");
  await call("POST", `/v1/requests/${id}/execute`);
  let progress = { state: "running", after: 0 };
  while (progress.state === "running") {
    progress = await call("GET", `/v1/requests/${id}/progress?after=${progress.after}&wait=20`);
    if (progress.lines.length) say(progress.lines.at(-1));
  }
  if (!progress.result || progress.result.error) throw new Error(progress.result?.error.message ?? "Its process was lost.");
  return progress.status ? "It has run, and not everything held." : "Done.";
}

async function submit(form, button) {
  const fields = Object.fromEntries([...new FormData(form, button)].filter(([, value]) => value));
  if ("signIn" in form.dataset) return signIn(fields.key.trim());
  if ("order" in form.dataset) {
    const { id, state } = await call("POST", "/v1/requests", { ...fields, ...(fields.undo && { undo: true }) });
    return state === "held" ? `Request ${id} is held. Once somebody else has approved it, start it under Approvals.` : execute(id);
  }
  if (button.value === "execute") return execute(form.dataset.request);
  return `The request is ${(await call("POST", `/v1/requests/${form.dataset.request}/${button.value}`, fields)).state}.`;
}

document.addEventListener("submit", async (event) => {
  const { target: form, submitter: button } = event;
  if (!form.matches("[data-sign-in], [data-order], [data-request]")) return;
  event.preventDefault();
  if (form.ariaBusy || (button.dataset.confirm && !confirm(button.dataset.confirm))) return;
  form.ariaBusy = "true";
  await attempt(() => submit(form, button));
  form.ariaBusy = null;
});

// A decision is made with its button, never by Enter in the field for its reason.
document.addEventListener("keydown", (event) => event.key === "Enter" && event.target.name === "reason" && event.preventDefault());

document.querySelector("[data-sign-out]")?.addEventListener("click", () => attempt(async () => {
  await call("DELETE", "session");
  localStorage.removeItem("key");
}));

if (location.hash.startsWith("#key=")) {
  const invitation = location.hash.slice("#key=".length);
  history.replaceState(null, "", location.pathname);
  if (document.querySelector("[data-sign-in]")) attempt(() => signIn(invitation));
}
