// A page's place in the history holds its form, so that Back finds it as it was left.
// A history cannot hold a file, so a small one goes in as its bytes and a large one is left out.

const SMALL = 3e6;
let latest;

async function storable(value) {
  if (typeof value === "string") return value;
  return { name: value.name, bytes: value.size <= SMALL ? await value.arrayBuffer() : null };
}

export async function remember(body) {
  latest = body;
  const filled = [...body].filter(([, value]) => value.name !== "");
  try {
    const entries = await Promise.all(filled.map(async ([name, value]) => [name, await storable(value)]));
    if (body === latest) history.replaceState({ entries }, "");
  } catch {
    history.replaceState(null, ""); // The file has gone, or the paste is more than a browser will hold.
  }
}

// The form as it was, and the names of the files that it has lost. Null, unless Back or Forward led here.
export function recall() {
  if (performance.getEntriesByType("navigation")[0]?.type !== "back_forward" || !history.state?.entries) return null;
  const body = new FormData(), lost = [];
  for (const [name, value] of history.state.entries) {
    if (typeof value === "string") body.append(name, value);
    else if (value.bytes) body.append(name, new File([value.bytes], value.name));
    else lost.push(value.name);
  }
  return { body, lost };
}
