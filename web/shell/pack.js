// The cards of the preview's picker, and the two spellings of a hand that the preview needs.

export class Pack {
  #suits = [];

  /** A card's value is its rank and its suit, such as "Ts". Its face shows both. */
  constructor(picker) {
    const cards = [...picker.querySelectorAll(".card")].map(({ value, children: [rank, suit] }) => ({
      value,
      rank: rank.textContent,
      suit: suit.textContent,
    }));
    const ranks = Number(picker.querySelector(".pack").dataset.ranks);
    while (cards.length) this.#suits.push(cards.splice(0, ranks));
  }

  /** The cards of a hand written as the page writes it in links ("AK.Q..7"), or null. */
  read(text) {
    if (!text) return [];
    const holdings = text.split(".");
    if (holdings.length !== this.#suits.length) return null;
    const cards = holdings.flatMap((ranks, suit) =>
      [...ranks].map((rank) => this.#suits[suit].find(({ value }) => value[0] === rank)?.value),
    );
    return cards.every(Boolean) && new Set(cards).size === cards.length ? cards : null;
  }

  write(cards) {
    const holdings = this.#holdings(cards).map((held) => held.map(({ value }) => value[0]).join(""));
    return cards.length ? holdings.join(".") : "";
  }

  /** In the page's language. */
  spell(cards) {
    const holdings = this.#holdings(cards).map(
      (held, suit) => this.#suits[suit][0].suit + (held.map(({ rank }) => rank).join("") || "—"),
    );
    return cards.length ? holdings.join(" ") : "";
  }

  respell(text) {
    const cards = this.read(text);
    return cards ? this.spell(cards) : text;
  }

  #holdings(cards) {
    return this.#suits.map((suit) => suit.filter(({ value }) => cards.includes(value)));
  }
}
