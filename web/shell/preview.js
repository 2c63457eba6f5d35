// The page before Python has started: the markup of the example, bent to fit the link.
//
// It computes nothing. What the player does is shown, put into the address, and passed on.

import { setLink } from "./history.js";
import { placeNotice } from "./notice.js";
import { render as renderPicker } from "./picker.js";
import { listen } from "./view.js";

const SUITS = "scdh";
const RANKS = "AKQJT987";
const DEAL = ["declarer", "left", "right"];

export class Preview {
  #root = document.getElementById("preview");
  #tools = Object.fromEntries(JSON.parse(this.#root.dataset.tools));
  #link;
  #act;

  constructor(link, act) {
    [this.#link, this.#act] = [new URLSearchParams(link), act];
    this.answered = this.#root.hasChildNodes();
    listen(this.#root, (name, value) => this.#use(name, value));
    this.#draw();
  }

  /** Gives way to the live page, which gets the open sections and the focus. */
  handOver(app) {
    const live = [...everything(app)];
    const twin = (element) => live.find((other) => sameControl(element, other));
    for (const details of this.#root.querySelectorAll("details[open]")) {
      twin(details)?.setAttribute("open", "");
    }
    const focused = this.#root.querySelector(":focus");
    const next = focused?.matches("summary") ? twin(focused.parentNode)?.firstElementChild : twin(focused);
    placeNotice(null);
    this.#root.remove();
    next?.focus({ preventScroll: true });
    if (next?.matches("textarea")) next.setSelectionRange(focused.selectionStart, focused.selectionEnd);
  }

  #use(name, value) {
    if (!name) return; // The picker's controls, which report by themselves.
    this.answered = false;
    this.#act(name, value);
    if (name === "lang") document.documentElement.lang = value;
    const field = this.#root.querySelector(`:is(input, select, textarea)[name="${name}"]`);
    if (name === "ask") new URLSearchParams(value).forEach((text, key) => this.#keep(key, text));
    else if (["lang", "tool"].includes(name) || (field && !name.includes("."))) this.#keep(name, value);
    if (["ask", "lang", "tool"].includes(name)) this.#draw();
    else this.#dropAnswer();
  }

  #keep(name, value) {
    this.#link.set(name, value);
    setLink(`?${this.#link}`);
  }

  #draw() {
    const [root, link] = [this.#root, this.#link];
    const template = document.getElementById(`preview-${document.documentElement.lang}`);
    placeNotice(null);
    root.replaceChildren(template.content.cloneNode(true));

    const offered = link.get("tools")?.split(",").filter((name) => Object.hasOwn(this.#tools, name));
    const tools = offered?.length ? offered : Object.keys(this.#tools);
    const tool = Object.hasOwn(this.#tools, link.get("tool")) ? link.get("tool") : tools[0];
    const tab = root.querySelector(`nav [value=${tool}]`);
    const title = `${root.querySelector(`[data-door=${tab.dataset.game}]`).textContent}: ${tab.textContent}`;
    this.#head([...new Set([...tools, tool])], tool);

    const { hand, wanted } = this.#tools[tool];
    const picker = root.querySelector(".with-picker");
    const dealt = tool === "deal" ? this.#dealt(picker) : [];
    // With neither cards nor tabs to show, a frame must still say what it is.
    const lines = hand || dealt.length || !root.querySelector("nav").hidden ? dealt : [title];
    if (lines.length) picker.before(diagram(lines));
    if (hand) this.#wire(picker, link.get("hand") ?? hand, wanted);
    else picker.remove();

    if (this.answered) return;
    this.#dropAnswer();
    // Only Python can word the rules and the conditions of a link.
    for (const details of root.querySelectorAll("details")) details.remove();
    if (tool !== Object.keys(this.#tools)[0]) root.querySelector("#fields").remove();
    for (const field of root.querySelectorAll("[name=seat], [name=bid]")) {
      const value = link.get(field.name);
      if (value && field.type === "radio") field.checked = field.value === value;
      else if (value) field.value = value;
    }
  }

  #head(tools, tool) {
    const [nav, games] = ["nav", "#games"].map((selector) => this.#root.querySelector(selector));
    const tabs = tools.map((name) => nav.querySelector(`[value=${name}]`));
    const { game } = tabs[tools.indexOf(tool)].dataset;
    for (const tab of tabs) tab.setAttribute("aria-current", tab.value === tool && "page");
    nav.replaceChildren(...tabs);
    nav.hidden = tabs.filter((tab) => tab.dataset.game === game).length < 2;
    for (const part of this.#root.querySelectorAll("[data-game]")) part.hidden = part.dataset.game !== game;
    for (const door of [...games.children]) {
      const first = tabs.find((tab) => tab.dataset.game === door.dataset.door);
      door.setAttribute("aria-pressed", door.dataset.door === game);
      if (first) door.value = first.value;
      else door.remove();
    }
    games.hidden = games.children.length < 2;
  }

  #dropAnswer() {
    this.answered = false;
    for (const card of this.#root.querySelectorAll("[data-mark]")) card.dataset.mark = "";
    placeNotice(this.#root.querySelector(".answer"));
  }

  #wire(picker, text, wanted) {
    const cards = dotted(text);
    const marked = this.answered ? [...picker.querySelectorAll("[data-mark=discard]")] : [];
    const model = {
      html: picker.firstElementChild.innerHTML,
      hand: { edit: 0, cards: cards ?? [], wanted, text: cards ? spell(picker, cards) : text, problem: "" },
      marks: Object.fromEntries(marked.map(({ value }) => [value, "discard"])),
      on() {},
      send_msg: (edit) => {
        const text = edit.text ?? spell(picker, edit.cards);
        picker.querySelector("textarea").value = text;
        picker.querySelector(".pack").inert = Boolean(edit.text);
        this.#keep("hand", edit.text ?? dots(edit.cards));
        this.#dropAnswer();
        this.#act("hand", text);
      },
    };
    picker.replaceChildren(renderPicker({ model }));
    // A tap would replace a text that only Python can read.
    picker.querySelector(".pack").inert = !cards;
  }

  #dealt(picker) {
    const texts = DEAL.map((name) => this.#link.get(name)).filter(Boolean);
    return texts.map((text) => (dotted(text) ? spell(picker, dotted(text)) : text));
  }
}

function diagram(lines) {
  const list = Object.assign(document.createElement("div"), { className: "diagram" });
  for (const line of lines) list.appendChild(document.createElement("p")).textContent = line;
  return list;
}

/** The cards of a hand in the spelling that the page itself puts into links, or null. */
function dotted(text) {
  if (!/^([AKQJT987]*\.){3}[AKQJT987]*$|^$/.test(text)) return null;
  return text.split(".").flatMap((ranks, suit) => [...ranks].map((rank) => rank + SUITS[suit]));
}

const holdings = (cards) =>
  [...SUITS].map((suit) => [...RANKS].filter((rank) => cards.includes(rank + suit)));

const dots = (cards) => (cards.length ? holdings(cards).map((ranks) => ranks.join("")).join(".") : "");

function spell(picker, cards) {
  const face = (card) => picker.querySelector(`[value="${card}"]`).children;
  const suits = holdings(cards).map((ranks, suit) => {
    const names = ranks.map((rank) => face(rank + SUITS[suit])[0].textContent);
    return face(`A${SUITS[suit]}`)[1].textContent + (names.join("") || "—");
  });
  return cards.length ? suits.join(" ") : "";
}

function* everything(root) {
  for (const element of root.querySelectorAll("*")) {
    yield element;
    if (element.shadowRoot) yield* everything(element.shadowRoot);
  }
}

const sameControl = (one, other) =>
  one?.tagName === other.tagName &&
  ["id", "name", "value"].every((name) => one.getAttribute(name) === other.getAttribute(name));
