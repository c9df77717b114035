// Each calculator tab keeps its figures for as long as the browser's tab is open: a link marked
// data-resumes leads to the address last seen under that name.

const ANY_TAB = "calculator";

export function remember(address) {
  const form = document.querySelector("form[data-live=link]");
  try {
    if (form && address.search) {
      const path = form.getAttribute("action");
      for (const name of [path, ANY_TAB]) sessionStorage.setItem(`resume ${name}`, path + address.search);
    }
    for (const link of document.querySelectorAll("a[data-resumes]")) {
      link.href = sessionStorage.getItem(`resume ${link.dataset.resumes}`) ?? link.href;
    }
  } catch {
    // A browser may refuse storage. The links then open the examples.
  }
}

// Back may restore a page whole, with links that are out of date.
addEventListener("pageshow", ({ persisted }) => persisted && remember(location));
remember(location);
