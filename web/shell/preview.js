// The page before Python has started: the markup of the example, bent to fit the link.
//
// It computes nothing. What the player does is shown, put into the address, and passed on.

import { diagram } from "./diagram.js";
import { setLink } from "./history.js";
import { placeNotice } from "./notice.js";
import { Pack } from "./pack.js";
import { render as renderPicker } from "./picker.js";
import { Questions } from "./questions.js";
import { storedRules } from "./storage.js";
import { listen } from "./block.js";

export class Preview {
  #root = document.getElementById("preview");
  #questions;
  #act;

  constructor(link, act) {
    this.#questions = new Questions(JSON.parse(this.#root.dataset.app), link, storedRules());
    this.#act = act;
    this.answered = this.#root.hasChildNodes();
    listen(this.#root, (name, value) => this.#use(name, value));
    this.#draw();
  }

  /** Python's first answer to the link, which comes before it can draw the live page. */
  showAnswer(markup) {
    if (this.answered) return;
    placeNotice(null);
    this.#root.querySelector(".answer").innerHTML = markup;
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
    if (name === "ask") new URLSearchParams(value).forEach((text, key) => this.#questions.set(key, text));
    else if (name === "tool") this.#questions.open(value);
    else if (name === "lang" || (field && !name.includes("."))) this.#questions.set(name, value);
    setLink(this.#questions.link);
    if (["ask", "lang", "tool"].includes(name)) this.#draw();
    else this.#dropAnswer();
  }

  #draw() {
    const [root, { tool, tools, about }] = [this.#root, this.#questions];
    const template = document.getElementById(`preview-${document.documentElement.lang}`);
    placeNotice(null);
    root.replaceChildren(template.content.cloneNode(true));

    const tab = root.querySelector(`nav [value=${tool}]`);
    const title = `${root.querySelector(`[data-door=${tab.dataset.game}]`).textContent}: ${tab.textContent}`;
    document.documentElement.dataset.tool = tool;
    this.#head([...new Set([...tools, tool])], tool);

    const hand = this.#questions.value("hand");
    const picker = root.querySelector(".with-picker");
    const pack = new Pack(picker);
    const spoken = about.spoken[document.documentElement.lang];
    const lines = diagram(spoken, (name) => this.#questions.text(name, spoken.example));
    // With neither a picker nor tabs to show, a frame must still say what it is.
    if (!about.hands.hand && !root.querySelector(":is(nav, #groups):not([hidden])") && !lines.querySelector(".question")) {
      picker.before(Object.assign(document.createElement("h2"), { className: "subject", textContent: title }));
    }
    if (lines.hasChildNodes()) picker.after(lines);
    if (about.hands.hand) this.#wire(picker, pack, hand, about.wanted);
    else picker.remove();

    if (this.answered) return;
    this.#dropAnswer();
    // Only Python can word the rules and the conditions of a link.
    for (const details of root.querySelectorAll("details")) details.remove();
    if (tool !== this.#questions.defaultTool) root.querySelector("#fields").remove();
    this.#fillFields();
  }

  #fillFields() {
    for (const field of this.#root.querySelectorAll("#fields [name]:not([data-menu])")) {
      const value = this.#questions.values[field.name];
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
    for (const part of this.#root.querySelectorAll("[data-game]")) part.hidden = part.dataset.game !== game;
    this.#group(tabs.filter((tab) => !tab.hidden), tool);
    nav.hidden = tabs.filter((tab) => !tab.hidden).length < 2;
    for (const door of [...games.children]) {
      const behind = tabs.filter((tab) => tab.dataset.game === door.dataset.door);
      const first = behind.find((tab) => tab.value === this.#questions.unnamed) ?? behind[0];
      door.setAttribute("aria-pressed", door.dataset.door === game);
      if (first) door.value = first.value;
      else door.remove();
    }
    games.hidden = games.children.length < 2;
  }

  /** A game with many tabs shows only the open tool's group. */
  #group(tabs, tool) {
    const groups = this.#root.querySelector("#groups");
    const { group } = tabs.find((tab) => tab.value === tool).dataset;
    for (const door of [...groups.children]) {
      const behind = tabs.filter((tab) => tab.dataset.group === door.dataset.group);
      door.setAttribute("aria-pressed", door.dataset.group === group);
      if (!behind.length) door.remove();
      else if (door.dataset.group === group) door.value = tool;
      else if (!behind.some((tab) => tab.value === door.value)) door.value = behind[0].value;
    }
    groups.hidden = tabs.length <= groups.dataset.most || groups.children.length < 2;
    for (const tab of tabs) tab.hidden = !groups.hidden && tab.dataset.group !== group;
  }

  #dropAnswer() {
    this.answered = false;
    for (const card of this.#root.querySelectorAll("[data-mark]")) card.dataset.mark = "";
    placeNotice(this.#root.querySelector(".answer"));
  }

  #wire(picker, pack, text, wanted) {
    const cards = pack.read(text);
    const marked = this.answered ? [...picker.querySelectorAll("[data-mark]")] : [];
    const model = {
      html: picker.firstElementChild.innerHTML,
      hand: { edit: 0, cards: cards ?? [], wanted, alone: true, text: pack.respell(text), fault: "" },
      marks: Object.fromEntries(marked.map(({ value, dataset }) => [value, dataset.mark])),
      on() {},
      send_msg: (edit) => {
        const text = edit.text ?? pack.spell(edit.cards);
        picker.querySelector("textarea").value = text;
        picker.querySelector(".pack").inert = Boolean(edit.text);
        this.#questions.set("hand", edit.text ?? pack.write(edit.cards));
        if (edit.clear) this.#clear();
        setLink(this.#questions.link);
        this.#dropAnswer();
        this.#act(edit.clear ? "clear" : "hand", text);
      },
    };
    picker.replaceChildren(renderPicker({ model }));
    // A tap would replace a text that only Python can read.
    picker.querySelector(".pack").inert = !cards;
  }

  #clear() {
    this.#questions.clear();
    this.#root.querySelector(".diagram")?.remove();
    this.#fillFields();
    for (const text of this.#root.querySelectorAll("textarea[name]")) {
      text.value = this.#questions.values[text.name] ?? "";
    }
  }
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
