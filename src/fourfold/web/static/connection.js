// When the server cannot be reached, the page stays, says so, and tries again until it can.

const FIRST_WAIT = 1000, LONGEST_WAIT = 8000;
const notice = document.querySelector("#connection p");
const retries = new Map();
let wait = FIRST_WAIT, timer;

// `task` is any key. Each has one retry, the latest, which must end in keepTrying or stopTrying.
export function keepTrying(task, retry) {
  retries.set(task, retry);
  notice.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(retryAll, wait);
}

export function stopTrying(task) {
  if (!retries.delete(task) || retries.size) return;
  clearTimeout(timer);
  wait = FIRST_WAIT;
  notice.hidden = true;
  reloadBrokenPictures();
}

// For work that is too large or too final to try blind. If the answer is no, `whenBack` runs once it is yes.
export async function isReachable(task, whenBack) {
  const response = await fetch("/static/mark.svg", { method: "HEAD", cache: "no-store" }).catch(() => null);
  if (response?.ok) stopTrying(task);
  else keepTrying(task, async () => (await isReachable(task, whenBack)) && whenBack?.());
  return Boolean(response?.ok);
}

export function markStale(element, isStale) {
  for (const name of ["data-stale", "inert"]) element.toggleAttribute(name, isStale);
}

function retryAll() {
  clearTimeout(timer);
  wait = Math.min(2 * wait, LONGEST_WAIT);
  for (const retry of retries.values()) retry();
}

function reloadBrokenPictures() {
  for (const image of document.images) {
    if (image.complete && !image.naturalWidth) image.setAttribute("src", image.getAttribute("src"));
  }
}

notice.querySelector("button").addEventListener("click", retryAll);
addEventListener("online", retryAll);
addEventListener("online", reloadBrokenPictures);
