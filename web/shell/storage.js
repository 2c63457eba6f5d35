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

let unwritten; // What was stored before the changes that the browser has refused.

/**
 * Stores a change from `before` to `text`, and returns what is stored now.
 * It returns null if storage is denied or full. Python still has the text while the page is open.
 */
export function store(text, before) {
  unwritten ??= before;
  try {
    const whole = withOtherTabs(text, unwritten);
    localStorage.setItem(KEY, whole);
    unwritten = undefined;
    return whole;
  } catch {
    return null;
  }
}

// Another tab may have stored files that this one has not heard of yet.
function withOtherTabs(text, before) {
  const [own, base, theirs] = [text, before, stored()].map(filesIn);
  const news = Object.entries(theirs).filter(([name, file]) => file !== base[name] && file !== own[name]);
  if (!news.length) return text;
  for (const [name, file] of news) {
    if (own[name] === base[name]) own[name] = file;
    else if (name.startsWith("evening.")) own[`${name}-${Date.now()}`] = file; // Both versions are kept.
  }
  return JSON.stringify({ ...JSON.parse(text), files: own });
}

function filesIn(text) {
  try {
    return { ...JSON.parse(text).files };
  } catch {
    return {};
  }
}

/** `changed` is told what another tab has stored. */
export function followStorage(changed) {
  addEventListener("storage", ({ key }) => (key === KEY || key === null) && changed(stored()));
}
