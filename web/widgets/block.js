const DOUBLE_TAP = 250; // Milliseconds.
const EDITED = ":is(textarea, .number, [type=range]):focus";

export function render({ model }) {
  const root = document.createElement("div");

  // Morphing keeps the focus, and a tap that is under way, while the figures change.
  function draw() {
    const focused = root.querySelector(":is(button, [data-focus]):focus");
    morphdom(root, `<div>${model.html}</div>`, {
      onBeforeElUpdated(shown, next) {
        if (shown.tagName === "DETAILS") next.open = shown.open;
        // The player may have typed on since Python drew this.
        if (shown.matches(":is(textarea[name], .number, [type=range]):focus")) next.value = shown.value;
        return true;
      },
    });
    // A card that has been played takes its button with it; the keyboard goes on from the next.
    if (focused && !root.querySelector(":enabled:focus")) {
      const usable = ':enabled:not([aria-disabled="true"], [data-aside])';
      const places = [`[data-focus] ${usable}`, "[data-focus] :enabled:not([data-aside])", "[data-focus][tabindex]"];
      places.push(`[name="${focused.name}"]:enabled`, ":enabled");
      places.map((selector) => root.querySelector(selector)).find(Boolean)?.focus({ preventScroll: true });
    }
    for (const step of root.querySelectorAll('[aria-current="step"]')) {
      step.parentNode.scrollLeft = step.offsetLeft - step.parentNode.offsetWidth * 0.6;
    }
  }

  listen(root, (name, value) => model.send_msg({ name, value }));
  model.on("html", draw);
  draw();
  return root;
}

/** Calls `act(name, value)` when a named control is used. */
export function listen(root, act) {
  let last;
  root.addEventListener("click", (event) => {
    const { target } = event;
    // A tap anywhere on a choice presses its button.
    const button = target.closest("button") ?? target.closest(".choice")?.querySelector("button");
    if (!button) return;
    // The second half of a double tap would land on whatever has taken the button's place.
    if (button.closest("[data-once]") && isRepeat(last, (last = event))) return;
    if (button.hasAttribute("data-to-top")) scrollTo({ top: 0, behavior: "smooth" });
    root.querySelector(EDITED)?.blur();
    if (button.hasAttribute("data-print")) document.dispatchEvent(new Event("cardprob:print"));
    else if (button.hasAttribute("data-copy")) copy(button);
    else act(button.name, button.value);
  });
  root.addEventListener(
    "toggle",
    ({ target }) => target.open && target.id === "embed" && act("frame_height", String(stackedHeight(target))),
    { capture: true },
  );
  root.addEventListener("pointerdown", (event) => {
    if (event.button || !event.isPrimary || !event.target.matches("[data-strokes] > button")) return;
    root.querySelector(EDITED)?.blur();
    stroke(event, act);
  });
  // A grid is one stop for Tab, and arrows move within it.
  root.addEventListener("keydown", (event) => {
    const grid = event.target.closest("[data-columns]");
    if (!grid) return;
    const [cells, row] = [[...grid.children], Number(grid.dataset.columns)];
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -row, ArrowDown: row }[event.key];
    if (!step) return;
    event.preventDefault();
    cells[cells.indexOf(event.target) + step]?.focus();
  });
  root.addEventListener("input", ({ target }) => {
    const { name, type, checked, value } = target;
    if (type === "file") return upload(target, act);
    if (type === "range") target.focus({ preventScroll: true }); // A finger does not focus it.
    if (!target.closest("[data-draft]")) document.dispatchEvent(new Event("cardprob:edit"));
    act(name, type === "checkbox" ? String(Number(checked)) : value);
    if (target.hasAttribute("data-menu")) target.selectedIndex = 0;
  });
}

function isRepeat(first, second) {
  if (!first || !second.detail) return false; // The keyboard's clicks have no count.
  const apart = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  return second.timeStamp - first.timeStamp < DOUBLE_TAP && apart < 20;
}

/** How tall the page would be in one column, without this section of it. */
function stackedHeight(section) {
  let app = section;
  while (!app.matches(".app")) app = app.getRootNode().host;
  const parts = [...app.shadowRoot.children].map((part) => part.offsetHeight);
  return parts.reduce((sum, height) => sum + height) - section.offsetHeight;
}

/** Follows a drag over a grid, and sends the values of the cells crossed. A tap is left to "click". */
function stroke(start, act) {
  const [first, grid] = [start.target, start.target.parentNode];
  const kind = first.ariaPressed === "true" ? "wipes" : "paints";
  const boxes = [...grid.children].map((cell) => [cell, cell.getBoundingClientRect()]);
  const [crossed, ended] = [new Set([first]), new AbortController()];
  const on = (type, handler) => addEventListener(type, handler, { signal: ended.signal });
  let [x, y] = [start.clientX, start.clientY];

  // Only the diamond within a cell counts, so that a diagonal leaves its neighbours alone.
  function cross(atX, atY) {
    for (const [cell, { left, top, width, height }] of boxes) {
      const off = Math.abs((atX - left) / width - 0.5) + Math.abs((atY - top) / height - 0.5);
      if (off <= 0.5) crossed.add(cell);
    }
  }
  function end() {
    ended.abort();
    for (const cell of crossed) delete cell.dataset.stroke;
  }
  on("pointermove", ({ clientX, clientY, pointerId }) => {
    if (pointerId !== start.pointerId) return;
    const steps = Math.ceil(Math.hypot(clientX - x, clientY - y));
    for (let n = 1; n <= steps; n++) cross(x + ((clientX - x) * n) / steps, y + ((clientY - y) * n) / steps);
    [x, y] = [clientX, clientY];
    if (crossed.size < 2) return;
    grid.setPointerCapture(pointerId); // Or a stroke that ends where it began would be a tap too.
    for (const cell of crossed) cell.dataset.stroke = kind;
  });
  on("pointercancel", end);
  on("pointerup", () => {
    end();
    if (crossed.size > 1) act(first.name, [...crossed].map((cell) => cell.value).join(" "));
  });
}

/** Sends each file's name and, on a new line, its bytes in base64; or "!" if there are too many. */
async function upload(input, act) {
  const files = [...input.files];
  if (!files.length) return;
  document.dispatchEvent(new Event("cardprob:edit"));
  const fits = files.reduce((sum, file) => sum + file.size, 0) <= input.dataset.most;
  const sent = await Promise.all(files.map(async (file) => `${file.name}\n${fits ? await base64(file) : "!"}`));
  input.value = ""; // The same file may be mended and opened again.
  act(input.name, sent.join("\0"));
}

function base64(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.result?.split("base64,")[1] ?? "");
    reader.readAsDataURL(file);
  });
}

async function copy(button) {
  const { copy: text, done, refused } = button.dataset;
  const label = button.textContent;
  let copied = true;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A page on plain http, or a frame without leave to use the clipboard.
    const fill = (event) => (event.clipboardData.setData("text/plain", text), event.preventDefault());
    document.addEventListener("copy", fill);
    copied = document.execCommand("copy");
    document.removeEventListener("copy", fill);
  }
  if (label === done || label === refused) return;
  const said = (button.textContent = copied ? done : refused);
  setTimeout(() => button.textContent === said && (button.textContent = label), 1500);
}
