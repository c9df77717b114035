// The server keeps nothing, so every choice sends the whole form again. Doing that from here leaves the
// chosen file in its field, which loading a new page would empty.

import { isReachable, markStale, stopTrying } from "./connection.js";

const PAUSE = 400;
const form = document.querySelector("form.upload"), progress = document.getElementById("progress");
const results = document.getElementById("results");
const files = [...form.querySelectorAll("[type=file]")];
let request, waiting;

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

async function send(submitter) {
  interrupt();
  const { signal } = (request = new AbortController());
  const size = files.flatMap((input) => [...input.files]).reduce((sum, file) => sum + file.size, 0);
  let isAway = false;
  try {
    if (size > form.dataset.limit) fail(form.dataset.tooLarge);
    else {
      const body = new FormData(form, submitter);
      const response = await fetch(form.action, { method: "POST", body, signal, headers: { "X-Keeps-Data": "1" } });
      swap(new DOMParser().parseFromString(await response.text(), "text/html"));
    }
  } catch {
    if (signal.aborted) return;
    isAway = !(await isReachable(form, () => send(submitter)));
    if (signal.aborted) return;
    if (!isAway) fail("The data could not be sent. If the file has changed, choose it again.");
  }
  if (!isAway) stopTrying(form);
  markStale(results, isAway);
  form.removeAttribute("aria-busy");
  progress.textContent = "";
  if (submitter) results.focus();
}

form.addEventListener("input", ({ target }) => {
  if (target.closest(".source")) {
    for (const other of target.type === "file" ? [form.elements.pasted] : files) other.value = "";
    // Choices about one file say nothing of the next, but mending a paste keeps them.
    const stale = target.type === "file" ? "#choices > *" : "[name=kept]";
    for (const element of form.querySelectorAll(stale)) element.remove();
    document.querySelector("#examples [aria-current]")?.removeAttribute("aria-current");
  }
  interrupt();
  waiting = setTimeout(send, target.matches("select, [type=file], [type=checkbox]") ? 0 : PAUSE);
});

form.addEventListener("submit", (event) => {
  if (event.submitter?.name === "format") return; // A download leaves the page as it is.
  event.preventDefault();
  send(event.submitter);
});

for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    form.classList.toggle("dragging", type === "dragover");
    if (type !== "drop") return;
    const dropped = [...event.dataTransfer.files], first = Math.max(files.indexOf(event.target), 0);
    files.slice(first, first + dropped.length).forEach((input, place) => {
      const chosen = new DataTransfer();
      for (const file of input.multiple ? dropped : [dropped[place]]) chosen.items.add(file);
      input.files = chosen.files;
    });
    files[first].dispatchEvent(new Event("input", { bubbles: true }));
  });
}
