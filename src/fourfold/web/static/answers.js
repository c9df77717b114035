// Keeps the answers inside the element marked data-keep, under that name, for as long as the tab is open:
// the next pupil at a shared computer starts clean. Marks are not kept, since the server gives them again.

const questions = document.querySelector("[data-keep]");
const fields = [...(questions?.querySelectorAll("input:not([type=hidden]), [name=unchecked]") ?? [])];
// Names the answers that have changed since their Check button was pressed, where there is such a button.
const unchecked = fields.find((field) => field.name === "unchecked");

function save() {
  const given = fields.filter((field) => field.type !== "radio" || field.checked);
  const answers = Object.fromEntries(given.map((field) => [field.name, field.value]));
  try {
    sessionStorage.setItem(questions.dataset.keep, JSON.stringify(answers));
  } catch {
    // A browser may refuse storage. The page still marks.
  }
}

function saved() {
  try {
    return JSON.parse(sessionStorage.getItem(questions.dataset.keep));
  } catch {
    return null;
  }
}

function fillIn(answers) {
  for (const field of fields) {
    if (field.type === "radio") field.checked = field.value === answers[field.name];
    else field.value = answers[field.name] ?? "";
  }
  fields[0].dispatchEvent(new Event("input", { bubbles: true }));
}

function changeUnchecked(change) {
  if (unchecked) unchecked.value = [...new Set(change(unchecked.value.split(" ")))].join(" ").trim();
  save();
}

// These hear each event before it reaches the document, where the request is made.
questions?.addEventListener("input", ({ target }) => {
  changeUnchecked((names) => (target === unchecked ? names : [...names, target.name]));
});
questions?.addEventListener("submit", ({ target }) => {
  changeUnchecked((names) => names.filter((name) => !target.elements.namedItem(name)));
});
questions?.querySelector("[data-forget]")?.addEventListener("click", () => fillIn({}));

const answers = questions && saved();
if (answers) fillIn(answers);
