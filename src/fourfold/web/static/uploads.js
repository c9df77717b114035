// The server keeps nothing, so every choice sends the whole form again. Doing that from here leaves the
// chosen file in its field, which loading a new page would empty.

import { isReachable, markStale, stopTrying } from "./connection.js";
import { recall, remember } from "./form-history.js";

const PAUSE = 400;
const form = document.querySelector("form.upload"), progress = document.getElementById("progress");
const results = document.getElementById("results"), pasted = form.elements.pasted;
const files = [...form.querySelectorAll("[type=file]")], dataFiles = files.filter(({ name }) => name !== "truth");
let request, waiting;
// Whether the paste has been replaced, and not just mended, since the answers were given.
let isNewPaste = false, pasteLength = pasted.value.length;

function swap(reply) {
  const { id, selectionStart, selectionEnd } = document.activeElement, wasOpen = form.querySelector("#more[open]");
  for (const old of form.querySelectorAll("[data-swap]")) {
    // Files that an earlier page carried are not sent back again.
    const kept = old.querySelectorAll("[name=kept]");
    old.replaceChildren(...kept, ...reply.getElementById(old.id).childNodes);
  }
  if (wasOpen) document.getElementById("more")?.setAttribute("open", "");
  const focused = document.getElementById(id);
  focused?.focus({ preventScroll: true });
  if (selectionStart != null) focused?.setSelectionRange(selectionStart, selectionEnd);
}

function fail(message) {
  const warning = Object.assign(document.createElement("p"), { className: "warning", role: "alert", textContent: message });
  results.replaceChildren(warning);
}

function interrupt() {
  clearTimeout(waiting);
  request?.abort();
  form.setAttribute("aria-busy", "true");
  progress.textContent = "Reading…";
}

async function post(body, charts, signal) {
  const headers = { "X-Keeps-Data": "1", "X-Charts": charts };
  const response = await fetch(form.action, { method: "POST", body, signal, headers });
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

async function addCharts(signal) {
  const gap = results.querySelector("[data-follows]");
  if (!gap) return;
  const reply = await post(new FormData(form), "now", signal).catch(() => null);
  if (!signal.aborted) gap.replaceWith(reply?.querySelector(".pictures") ?? "The charts did not arrive.");
}

async function send(body = new FormData(form), submitter = null) {
  interrupt();
  const { signal } = (request = new AbortController());
  const size = files.flatMap((input) => [...input.files]).reduce((sum, file) => sum + file.size, 0);
  let isAway = false;
  try {
    if (size > form.dataset.limit) fail(form.dataset.tooLarge);
    else {
      remember(body);
      swap(await post(body, "later", signal));
      isNewPaste = false;
      remember(new FormData(form));
      addCharts(signal);
    }
  } catch {
    if (signal.aborted) return;
    isAway = !(await isReachable(form, () => send(body, submitter)));
    if (signal.aborted) return;
    if (!isAway) fail("The data could not be sent. If the file has changed, choose it again.");
  }
  if (!isAway) stopTrying(form);
  markStale(results, isAway);
  form.removeAttribute("aria-busy");
  progress.textContent = "";
  if (submitter) results.focus();
}

function put(input, chosen) {
  const transfer = new DataTransfer();
  for (const file of chosen) transfer.items.add(file);
  input.files = transfer.files;
}

function showChosenFiles() {
  for (const input of files) {
    form.querySelector(`[data-removes=${input.id}]`).hidden = !input.files.length;
    if (input.files.length) input.closest("details")?.setAttribute("open", "");
  }
}

function dropCarried(inputs) {
  for (const { name } of inputs) form.querySelectorAll(`[name=kept][value^="${name}:"]`).forEach((each) => each.remove());
}

// The server forgets the answers when the data change. Mending a paste by hand is spared that.
function notePaste({ inputType = "", data }) {
  const isKeystroke = /^(delete|insertLineBreak)/.test(inputType) || (inputType === "insertText" && !(data?.length > 1));
  isNewPaste ||= !isKeystroke || pasted.value.length <= pasteLength / 2;
  pasteLength = pasted.value.length;
  if (form.elements.answered_for) form.elements.answered_for.disabled = !isNewPaste;
}

function changeSource(event) {
  const { target } = event;
  if (target === pasted) {
    isNewPaste ||= dataFiles.some((input) => input.files.length);
    for (const input of dataFiles) input.value = "";
    notePaste(event);
  } else {
    if (dataFiles.includes(target) && target.files.length) pasted.value = "";
    if (form.elements.answered_for) form.elements.answered_for.disabled = false;
  }
  dropCarried(target === pasted ? dataFiles : [target]);
  showChosenFiles();
  document.querySelector("#examples [aria-current]")?.removeAttribute("aria-current");
}

function restore({ body, lost }) {
  for (const input of files) put(input, body.getAll(input.name));
  pasted.value = body.get("pasted");
  pasteLength = pasted.value.length;
  showChosenFiles();
  if (!lost.length) return send(body);
  const answers = [...body].filter(([name]) => !form.querySelector(`.source [name=${name}]`));
  const fields = answers.map(([name, value]) => Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  document.getElementById("choices").replaceChildren(...fields);
  fail(`Choose ${lost.join(" and ")} again, and your choices will come back.`);
}

form.addEventListener("input", (event) => {
  if (event.target.closest(".source")) changeSource(event);
  interrupt();
  waiting = setTimeout(send, event.target.matches("select, [type=file], [type=checkbox]") ? 0 : PAUSE);
});

form.addEventListener("submit", (event) => {
  if (event.submitter?.name === "format") return; // A download leaves the page as it is.
  event.preventDefault();
  send(new FormData(form, event.submitter), event.submitter);
});

form.addEventListener("click", ({ target }) => {
  const input = document.getElementById(target.closest("[data-removes]")?.dataset.removes);
  if (!input) return;
  input.value = "";
  input.focus();
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    form.classList.toggle("dragging", type === "dragover");
    if (type !== "drop") return;
    // Files go to the field they are dropped on. Any that it cannot take go to the next.
    const dropped = [...event.dataTransfer.files];
    const aim = event.target.closest?.(".slot, #truth-file")?.querySelector("[type=file]") ?? files[0];
    put(aim, dropped.splice(0, aim.multiple ? Infinity : 1));
    const next = dataFiles[files.indexOf(aim) + 1];
    if (next && dropped.length) put(next, dropped);
    aim.dispatchEvent(new Event("input", { bubbles: true }));
  });
}

const earlier = recall();
if (earlier) restore(earlier);
