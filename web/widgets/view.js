export function render({ model }) {
  const root = document.createElement("div");

  // Morphing keeps the focus, and a tap that is under way, while the figures change.
  const draw = () =>
    morphdom(root, `<div>${model.html}</div>`, {
      onBeforeElUpdated(shown, next) {
        if (shown.tagName === "DETAILS") next.open = shown.open;
        // The player may have typed on since Python drew this.
        if (shown.matches("textarea:focus")) next.value = shown.value;
        return true;
      },
    });

  root.addEventListener("click", ({ target }) => {
    // A tap anywhere on a choice presses its button.
    const button = target.closest("button") ?? target.closest(".choice")?.querySelector("button");
    if (!button) return;
    root.querySelector("textarea:focus")?.blur();
    if (button.hasAttribute("data-print")) print(root);
    else model.send_msg({ name: button.name, value: button.value });
  });
  root.addEventListener("input", ({ target }) => {
    const { name, type, checked, value } = target;
    if (!target.closest("[data-draft]")) document.dispatchEvent(new Event("cardprob:edit"));
    model.send_msg({ name, value: type === "checkbox" ? String(Number(checked)) : value });
    if (target.hasAttribute("data-menu")) target.selectedIndex = 0;
  });

  model.on("html", draw);
  draw();
  return root;
}

function print(root) {
  for (const details of root.querySelectorAll("details")) details.open = true;
  window.print();
}
