export function render({ model }) {
  const root = document.createElement("div");

  // Morphing keeps the focus, and a tap that is under way, while the figures change.
  const draw = () =>
    morphdom(root, `<div>${model.html}</div>`, {
      onBeforeElUpdated(shown, next) {
        if (shown.tagName === "DETAILS") next.open = shown.open;
        return true;
      },
    });

  root.addEventListener("click", ({ target }) => {
    // A tap anywhere on a row presses the row's button.
    const button = target.closest("button") ?? target.closest("tr")?.querySelector("button");
    if (button) model.send_msg({ name: button.name, value: button.value });
  });
  root.addEventListener("change", ({ target: { name, type, checked, value } }) => {
    document.dispatchEvent(new Event("cardprob:edit"));
    model.send_msg({ name, value: type === "checkbox" ? String(Number(checked)) : value });
  });

  model.on("html", draw);
  draw();
  return root;
}
