// A link's question as labelled lines, for a tool whose controls only Python can draw.

const SUITS = { s: "♠", c: "♣", d: "♦", h: "♥" };
const RANKS = /^[AKQJT2-9x]*$/;

/** `captions` come from a game's captions.py, and `rank` spells a rank's letter as the game does. */
export function diagram(captions, value, rank) {
  const list = Object.assign(document.createElement("dl"), { className: "diagram" });
  for (const { name, label, kind, when, names } of captions) {
    const applies = Object.entries(when ?? {}).every(([setting, values]) => values.includes(value(setting)));
    const text = value(name);
    if (!applies || !text) continue;
    const [term, content] = ["dt", "dd"].map((tag) => document.createElement(tag));
    term.textContent = label;
    content.append(...coloured(names && Object.hasOwn(names, text) ? names[text] : spelled(text, kind, rank)));
    list.appendChild(document.createElement("div")).append(term, content);
  }
  return list;
}

// Only the spellings that the page itself puts into links. Any other text is shown as it is.
function spelled(text, kind, rank) {
  const ranks = (letters) => [...letters].map(rank).join("") || "—";
  if (kind === "text") return text;
  if (kind === "ranks") return RANKS.test(text) ? ranks(text) : text;
  if (kind === "cards") {
    if (!/^([AKQJT2-9][scdh][ .]?)+$/.test(text)) return text;
    const cards = text.match(/\w\w/g);
    return cards.map(([letter, suit]) => rank(letter) + SUITS[suit]).join(" ");
  }
  const holdings = text.split(".");
  if (holdings.length !== kind.length || !holdings.every((holding) => RANKS.test(holding))) return text;
  return holdings.map((holding, suit) => kind[suit] + ranks(holding)).join(" ");
}

const coloured = (text) =>
  text.split(/( )/).map((word) => {
    return Object.assign(document.createElement("span"), { textContent: word, className: /[♦♥]/.test(word) ? "red" : "" });
  });
