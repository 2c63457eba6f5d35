// Light or dark, and a club's own colour.

const page = document.documentElement;
const [BLACK, WHITE] = [0, 255].map((level) => [level, level, level]);
const READABLE = 5; // A little over the 4.5 that WCAG asks of text, as it also lies on tints.

/** Returns a function that tells the colours of charts. `changed` gets them when they change. */
export function followTheme(link, changed) {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const accent = /^#?([0-9a-f]{6})$/i.exec(link.get("accent"))?.[1];

  function apply() {
    const theme = link.get("theme");
    const dark = theme === "dark" || (theme !== "light" && system.matches);
    page.dataset.theme = dark ? "dark" : "light";
    if (accent) setAccent(channels(accent), dark);
  }

  apply();
  // Paper counts as light, but the charts cannot be repainted in time for it.
  system.addEventListener("change", () => matchMedia("print").matches || (apply(), changed(palette())));
  return palette;
}

const colour = (name) => getComputedStyle(page).getPropertyValue(`--${name}`);

const palette = () => ({
  text: colour("ink"),
  line: colour("line"),
  bar: colour("bar"),
  stressed: colour("accent"),
  loss: colour("red"),
});

function setAccent(wanted, dark) {
  const paper = channels(colour("paper").slice(1));
  const accent = readable(wanted, paper, dark ? WHITE : BLACK, READABLE + 1.5 * dark);
  const colours = {
    accent,
    bar: mix(accent, paper, 0.62),
    felt: readable(wanted, WHITE, BLACK, dark ? 11 : 8),
  };
  for (const [name, rgb] of Object.entries(colours)) {
    page.style.setProperty(`--${name}`, `rgb(${rgb.join(", ")})`);
  }
}

/** The colour, moved towards `away` just as far as its contrast with the ground requires. */
function readable(rgb, ground, away, contrast) {
  for (let share = 0; share < 1; share += 0.02) {
    const moved = mix(rgb, away, share);
    const [one, other] = [moved, ground].map((each) => luminance(each) + 0.05);
    if (Math.max(one / other, other / one) >= contrast) return moved;
  }
  return away;
}

const channels = (hex) => hex.match(/../g).map((pair) => parseInt(pair, 16));

const mix = (from, to, share) => from.map((level, n) => Math.round(level + share * (to[n] - level)));

function luminance(rgb) {
  const [red, green, blue] = rgb
    .map((level) => level / 255)
    .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}
