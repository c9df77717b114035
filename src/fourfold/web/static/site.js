// A <form data-live method="get"> asks the server again on every input, and each element marked data-swap,
// in that form or outside any live form, takes on the content of its namesake in the reply.
// With data-live="link" the address follows too. Forms inside an element marked data-together act as one.
// The server does all the arithmetic.

import { isReachable, keepTrying, markStale, stopTrying } from "./connection.js";
import { remember } from "./tabs.js";

const PAUSE = 200;
const requests = new WeakMap(), pictures = new Map();
let settling, lastEdited, submitting;
// Back may have been pressed since the page was asked for.
let shown = new URL(performance.getEntriesByType("navigation")[0]?.name ?? location).search;

const keyOf = (node) => [node.nodeName, node.id, node.dataset?.metric].join();
const groupOf = (node) => node.closest("[data-together]") ?? node.closest("form[data-live]");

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
  follow(form, address, source);
}

function follow(form, address, source) {
  if (form.dataset.live !== "link" || address.search === location.search) return;
  // Back undoes the edits to one field, not one keystroke.
  history[source === lastEdited ? "replaceState" : "pushState"](null, "", address);
  [lastEdited, shown] = [source, address.search];
}

function fieldsOf(form, submitter) {
  const own = new FormData(form, submitter);
  const others = [...groupOf(form).querySelectorAll("form")].flatMap((other) => [...new FormData(other)]);
  const borrowed = new Map(others.filter(([name]) => !own.has(name)));
  return new URLSearchParams([...own, ...borrowed].filter(([, text]) => text !== ""));
}

function swap(group, html) {
  const reply = new DOMParser().parseFromString(html, "text/html");
  const parts = [...document.querySelectorAll("[data-swap]")].filter((part) => (groupOf(part) ?? group) === group);
  const answered = parts.filter((part) => reply.getElementById(part.id));
  if (!answered.length) throw new Error("The reply is some other page.");
  for (const part of answered) morph(part, reply.getElementById(part.id).cloneNode(true));
}

// Old figures must not pass for the answer to new input. The fields themselves stay in reach.
function dimResults(form) {
  groupOf(form).setAttribute("data-unanswered", "");
  for (const part of document.querySelectorAll("[data-swap]")) {
    const holdsFields = part.querySelector("input:not([type=checkbox]), select, textarea");
    if ((part.closest("form") ?? form) === form && !holdsFields) markStale(part, true);
  }
}

async function refresh(form, source, submitter) {
  const group = groupOf(form), request = new AbortController();
  requests.get(group)?.abort();
  requests.set(group, request);
  clearTimeout(settling);
  const address = new URL(form.getAttribute("action") ?? "", location);
  address.search = fieldsOf(form, submitter);
  remember(address);
  group.setAttribute("aria-busy", "true");
  try {
    const response = await fetch(address, { signal: request.signal });
    if (response.status > 400) throw new Error(response.statusText);
    swap(group, await response.text());
    group.removeAttribute("data-unanswered");
    stopTrying(group);
    settling = setTimeout(settle, PAUSE, form, address, source);
  } catch {
    if (request.signal.aborted) return;
    dimResults(form);
    follow(form, address, source);
    keepTrying(group, () => refresh(form, source, submitter));
  }
  group.removeAttribute("aria-busy");
}

// Loading a page from a server that is away would put the browser's error in place of this one.
async function submitIfReachable(form, submitter) {
  if (!(await isReachable(submitIfReachable))) return;
  submitting = form;
  form.requestSubmit(submitter);
  submitting = undefined;
}

async function reloadWhenReachable() {
  if (location.search === shown) return;
  if (await isReachable(reloadWhenReachable, reloadWhenReachable)) location.reload();
}

document.addEventListener("input", ({ target }) => {
  if (target.dataset.slides) document.getElementById(target.dataset.slides).value = target.value;
  if (target.form?.matches("[data-live]")) refresh(target.form, target);
});

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || form === submitting) return;
  event.preventDefault();
  if (form.matches("[data-live]")) refresh(form, form, submitter);
  else submitIfReachable(form, submitter);
});

// The open metric is part of the link, and the pictures light its cells.
document.addEventListener("toggle", ({ target }) => {
  const form = target.closest("form[data-live]"), field = form?.querySelector("input[name=metric]");
  const picked = form?.querySelector(".metric[open]")?.dataset.metric ?? "";
  if (!field || !target.matches(".metric") || field.value === picked) return;
  field.value = picked;
  refresh(form, field);
}, true);

// Hidden fields say which question the form asks, and clearing it keeps that.
document.addEventListener("click", ({ target }) => {
  if (!target.matches("a.clear")) return;
  const hidden = [...target.closest(".inputs").querySelectorAll("[type=hidden]")];
  target.search = new URLSearchParams(hidden.map((field) => [field.name, field.value]));
});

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
    if (await isReachable(link)) location.assign(link.href);
  }
});

addEventListener("popstate", reloadWhenReachable);
reloadWhenReachable();
