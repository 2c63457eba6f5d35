const SKELETON = `
  <div class="felt">
    <div class="pack" role="group"></div>
    <div class="under"><output></output><button class="clear"></button></div>
  </div>
  <textarea rows="1" autocapitalize="off" autocomplete="off" autocorrect="off" spellcheck="false"
    aria-describedby="problem"></textarea>
  <p id="problem" role="alert"></p>`;

export function render({ model }) {
  const root = document.createElement("div");
  root.innerHTML = SKELETON;
  const [pack, count, clear, field, problem] = [".pack", "output", ".clear", "textarea", "p"].map(
    (selector) => root.querySelector(selector),
  );
  let held = new Set();
  let edits = 0;

  function send(edit) {
    document.dispatchEvent(new Event("cardprob:edit"));
    model.send_msg({ edit: ++edits, ...edit });
  }

  function pick(cards) {
    held = cards;
    paint({});
    send({ cards: [...held] });
  }

  function paint(marks) {
    for (const button of pack.children) {
      button.setAttribute("aria-pressed", held.has(button.value));
      button.dataset.mark = marks[button.value] ?? "";
    }
    count.value = `${held.size} / ${model.hand.wanted}`;
    count.classList.toggle("over", held.size > model.hand.wanted);
    clear.disabled = !held.size && !field.value;
    field.rows = Math.min(field.value.split("\n").length, 4);
  }

  function deal() {
    const { cards, text, hint, clear: clearLabel, discard } = model.labels;
    pack.replaceChildren(...model.faces.map((face) => cardButton(face, discard)));
    for (const button of pack.children) button.tabIndex = button.previousSibling ? -1 : 0;
    pack.setAttribute("aria-label", cards);
    field.setAttribute("aria-label", text);
    field.placeholder = hint;
    clear.textContent = clearLabel;
    paint(model.marks);
  }

  function receive() {
    if (model.hand.edit !== edits) return;
    held = new Set(model.hand.cards);
    if (field.value !== model.hand.text) field.value = model.hand.text;
    problem.textContent = model.hand.problem;
    field.setAttribute("aria-invalid", Boolean(model.hand.problem));
    paint(model.marks);
  }

  pack.addEventListener("click", ({ target }) => {
    const card = target.closest("button")?.value;
    if (!card) return;
    const cards = new Set(held);
    if (!cards.delete(card)) cards.add(card);
    pick(cards);
  });
  // The pack is one stop for Tab, and arrows move within it.
  pack.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -8, ArrowDown: 8 }[event.key];
    const next = step && pack.children[[...pack.children].indexOf(event.target) + step];
    if (!next) return;
    event.preventDefault();
    [event.target.tabIndex, next.tabIndex] = [-1, 0];
    next.focus();
  });
  clear.addEventListener("click", () => pick(new Set()));
  field.addEventListener("input", () => send({ text: field.value }));

  model.on(["faces", "labels"], deal);
  model.on(["hand", "marks"], receive);
  deal();
  receive();
  return root;
}

function cardButton({ card, rank, suit }, discardLabel) {
  const button = document.createElement("button");
  button.value = card;
  button.className = "♦♥".includes(suit) ? "card red" : "card";
  button.dataset.discard = discardLabel;
  for (const text of [rank, suit]) {
    button.appendChild(document.createElement("span")).textContent = text;
  }
  return button;
}
