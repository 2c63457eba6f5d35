// One text in the browser's storage, which may be denied. Its format belongs to web/memory.py.

const KEY = "cardprob";

export function stored() {
  try {
    return localStorage.getItem(KEY) ?? "";
  } catch {
    return "";
  }
}

/** The rules that the player has chosen, as link parameters. */
export function storedRules() {
  try {
    return { ...JSON.parse(stored()).rules };
  } catch {
    return {};
  }
}

/** Returns false if storage is denied or full. Python still remembers the text while the page is open. */
export function store(text) {
  try {
    localStorage.setItem(KEY, text);
    return true;
  } catch {
    return false;
  }
}

/** `changed` is told what another tab has stored. */
export function followStorage(changed) {
  addEventListener("storage", ({ key }) => (key === KEY || key === null) && changed(stored()));
}
