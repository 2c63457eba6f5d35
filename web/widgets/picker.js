export function render({ model }) {
  const root = document.createElement("div");
  const find = (selector) => root.querySelector(selector);
  let held = new Set();
  let edits = 0;
  let wasWhole = false;

  // Deleting a tool's only hand counts as pressing Clear. Deleting a mistyped first card does not.
  function send(edit, clear = false) {
    clear ||= model.hand.alone && wasWhole && !(edit.cards ?? edit.text.trim()).length;
    if (clear) wasWhole = false;
    document.dispatchEvent(new Event("cardprob:edit"));
    model.send_msg({ edit: ++edits, ...edit, clear });
  }

  function pick(cards, clear) {
    held = cards;
    paint({});
    send({ cards: [...held] }, clear);
  }

  function paint(marks) {
    const [count, field] = [find("output"), find("textarea")];
    for (const button of find(".pack").children) {
      button.setAttribute("aria-pressed", held.has(button.value));
      button.dataset.mark = marks[button.value] ?? "";
    }
    wasWhole ||= held.size >= model.hand.wanted;
    count.value = `${held.size} / ${model.hand.wanted}`;
    count.classList.toggle("over", held.size > model.hand.wanted);
    find(".clear").disabled = model.hand.alone && !held.size && !field.value;
    field.rows = Math.min(field.value.split("\n").length, 4);
  }

  function deal() {
    if (!model.html) return;
    root.innerHTML = model.html;
    paint(model.marks);
    receive();
  }

  function receive() {
    const { edit, cards, text, fault } = model.hand;
    if (edit !== edits || !root.hasChildNodes()) return;
    held = new Set(cards);
    if (find("textarea").value !== text) find("textarea").value = text;
    find("textarea").setAttribute("aria-invalid", Boolean(fault));
    find("#fault").textContent = fault;
    paint(model.marks);
  }

  root.addEventListener("click", ({ target }) => {
    if (target.closest(".clear")) return pick(new Set(), true);
    const card = target.closest(".card")?.value;
    if (!card) return;
    const cards = new Set(held);
    if (!cards.delete(card)) cards.add(card);
    pick(cards);
  });
  // The pack is one stop for Tab, and arrows move within it.
  root.addEventListener("keydown", (event) => {
    const cards = [...find(".pack").children];
    const row = Number(find(".pack").dataset.ranks);
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -row, ArrowDown: row }[event.key];
    const next = step && cards.includes(event.target) && cards[cards.indexOf(event.target) + step];
    if (!next) return;
    event.preventDefault();
    for (const card of cards) card.tabIndex = card === next ? 0 : -1;
    next.focus();
  });
  root.addEventListener("input", ({ target }) => send({ text: target.value }));

  model.on("html", deal);
  model.on(["hand", "marks"], receive);
  deal();
  return root;
}
