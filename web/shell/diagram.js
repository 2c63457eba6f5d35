// A link's question as labelled lines, for a tool whose controls only Python can draw.

const SUITS = { s: "♠", c: "♣", d: "♦", h: "♥" };
const CARDS = /^([AKQJT2-9][scdh][ .]?)+$/;
const RANKS = /^[AKQJT2-9x]*$/;

/** The first argument is written by web/bundle/preview.py. `value` gives a text of the link. */
export function diagram({ captions, ...spelling }, value) {
  const list = Object.assign(document.createElement("dl"), { className: "diagram" });
  for (const { name, label, kind, when, names, beside, key } of captions) {
    const applies = Object.entries(when ?? {}).every(([setting, values]) => values.includes(value(setting)));
    const text = key ? linesOf(value(name), key) : value(name);
    if (/^[? ]*$/.test(text) || !applies || (beside && !value(beside))) continue;
    if (kind === "question") {
      const textContent = names?.[text] ?? label ?? "";
      list.append(Object.assign(document.createElement("dt"), { className: "question", textContent }));
      continue;
    }
    const [term, content] = ["dt", "dd"].map((tag) => document.createElement(tag));
    term.textContent = label ?? "";
    content.append(...coloured(names ? named(text, names) : spelled(text, kind, spelling)));
    list.appendChild(document.createElement("div")).append(term, content);
  }
  return list;
}

function linesOf(text, key) {
  const lines = text.split("\n").filter((line) => line.startsWith(`${key}:`));
  return lines.map((line) => line.slice(key.length + 1).split(" #")[0].trim()).join(" ");
}

function named(text, names) {
  const words = text.split(/[ .]/);
  return words.every((word) => Object.hasOwn(names, word)) ? words.map((word) => names[word]).join(", ") : text;
}

// Only the spellings that the page itself puts into links. Any other text is shown as it is.
function spelled(text, kind, { ranks: letters, suitFirst }) {
  const ranks = (holding) => [...holding].map((rank) => letters[rank] ?? rank).join("") || "—";
  const card = ([rank, suit]) => (suitFirst ? SUITS[suit] + ranks(rank) : ranks(rank) + SUITS[suit]);
  if (kind === "text") return text;
  if (kind === "ranks") return RANKS.test(text) ? ranks(text) : text;
  if (CARDS.test(text)) return text.match(/\w\w/g).map(card).join(" ");
  const holdings = text.split(".");
  if (kind === "cards" || holdings.length !== 4 || !holdings.every((holding) => RANKS.test(holding))) return text;
  const suits = holdings.map((holding, suit) => kind[suit] + ranks(holding));
  // A talon or a discard has no voids to speak of.
  return suits.filter((_, suit) => holdings[suit] || holdings.join("").length > 4).join(" ");
}

function coloured(text) {
  return text.split(/( )/).map((word) => {
    const className = /[♦♥]/.test(word) ? "red" : "";
    return Object.assign(document.createElement("span"), { textContent: word, className });
  });
}
