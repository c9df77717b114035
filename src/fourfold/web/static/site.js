// A <form data-live method="get"> asks the server again on every input, and each element marked data-swap,
// in that form or outside any live form, takes on the content of its namesake in the reply.
// With data-live="link" the address follows too. The server does all the arithmetic.

const PAUSE = 200;
const requests = new WeakMap(), pictures = new Map();
let settling, lastEdited, shown = location.search;

const keyOf = (node) => [node.nodeName, node.id, node.dataset?.metric].join();

// Changes the nodes that are there, rather than replacing them, so that focus and the caret stay put.
function morph(old, fresh) {
  if (keyOf(old) !== keyOf(fresh)) return old.replaceWith(fresh);
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" && !fresh.hasAttribute("data-insists")) continue;
    if (value === null) old.removeAttribute(name);
    else if (name === "src") pictures.set(old, value); // Charts wait for a pause in the typing.
    else if (value !== old.getAttribute(name)) old.setAttribute(name, value);
  }
  if (old.type === "range" && old !== document.activeElement && fresh.defaultValue) old.value = fresh.value;
  if (fresh.hasAttribute("data-stale")) return; // The last answer stays, dimmed, so that nothing jumps.
  const before = [...old.childNodes], after = [...fresh.childNodes];
  after.forEach((node, place) => (before[place] ? morph(before[place], node) : old.append(node)));
  before.slice(after.length).forEach((node) => node.remove());
}

function settle(form, address, source) {
  for (const [image, next] of pictures) if (image.getAttribute("src") !== next) image.src = next;
  pictures.clear();
  if (form.dataset.live !== "link" || address.search === location.search) return;
  // Back undoes the edits to one field, not one keystroke.
  history[source === lastEdited ? "replaceState" : "pushState"](null, "", address);
  [lastEdited, shown] = [source, address.search];
}

async function refresh(form, source, submitter) {
  requests.get(form)?.abort();
  const request = new AbortController();
  requests.set(form, request);
  clearTimeout(settling);
  const address = new URL(form.getAttribute("action") ?? "", location);
  address.search = new URLSearchParams([...new FormData(form, submitter)].filter(([, text]) => text !== ""));
  form.setAttribute("aria-busy", "true");
  try {
    const response = await fetch(address, { signal: request.signal });
    if (response.status > 400) throw new Error(response.statusText);
    const reply = new DOMParser().parseFromString(await response.text(), "text/html");
    for (const old of document.querySelectorAll("[data-swap]")) {
      const fresh = reply.getElementById(old.id);
      if (fresh && (old.closest("form[data-live]") ?? form) === form) morph(old, fresh.cloneNode(true));
    }
    settling = setTimeout(settle, PAUSE, form, address, source);
    form.removeAttribute("aria-busy");
  } catch {
    // Old figures must not stand beside new input, so let the browser show what went wrong.
    if (!request.signal.aborted) location.assign(address);
  }
}

document.addEventListener("input", ({ target }) => {
  if (target.dataset.slides) document.getElementById(target.dataset.slides).value = target.value;
  if (target.form?.matches("[data-live]")) refresh(target.form, target);
});

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-live]")) return;
  event.preventDefault();
  refresh(event.target, event.target, event.submitter);
});

// The open metric is part of the link, and the pictures light its cells.
document.addEventListener("toggle", ({ target }) => {
  const form = target.closest("form[data-live]"), field = form?.querySelector("input[name=metric]");
  const picked = form?.querySelector(".metric[open]")?.dataset.metric ?? "";
  if (!field || !target.matches(".metric") || field.value === picked) return;
  field.value = picked;
  refresh(form, field);
}, true);

document.addEventListener("click", async (event) => {
  if (event.target.closest("[data-print]")) print();
  // Browsers offer the clipboard only on HTTPS and loopback. Elsewhere the link opens the text.
  const link = navigator.clipboard && event.target.closest("a[data-copy]");
  if (!link) return;
  event.preventDefault();
  try {
    await navigator.clipboard.writeText(await (await fetch(link.href)).text());
    link.classList.add("copied");
    setTimeout(() => link.classList.remove("copied"), 10 * PAUSE);
  } catch {
    location.assign(link.href);
  }
});

addEventListener("popstate", () => location.search !== shown && location.reload());
