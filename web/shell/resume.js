// What the player has entered beyond the question in the address, so that a reload does not lose it.

import { toolOf } from "./history.js";

const { resumed = false, links = [] } = history.state ?? {};
const tabs = new Map();
let ownText = false;

/** Whether this page replaces one that was running, or whose reader has asked for that. */
export { resumed };

/** The link of the open tab. The links of all tabs outlive a reload that the page makes. */
export function noteLink(link) {
  tabs.delete(toolOf(link));
  tabs.set(toolOf(link), link);
}

/** In the order in which they were last used. */
export const otherTabs = () => [...tabs.values()].filter((link) => toolOf(link) !== toolOf(location.search));

/** A file, or a text of several lines such as an evening's deals, may not fit into any link. */
export const holdsOwnText = () => ownText;

/** `running` tells whether Python is. */
export function followReloads(running) {
  document.addEventListener("cardprob:reload", (event) => {
    if (event.cancelable && ownText) return event.preventDefault();
    history.replaceState({ resumed: !event.cancelable || running(), links: otherTabs() }, "");
  });
}

document.addEventListener("input", (event) => {
  const [{ type, value }] = event.composedPath();
  ownText ||= type === "file" || value.includes("\n");
});

links.forEach(noteLink);
if (resumed || links.length) history.replaceState(null, "");
