// What each tool has been asked while Python loads. It follows the rules of web/app.py, so that the
// preview, the address and the live page agree.

const PAGE = ["lang", "tools", "theme", "accent", "start"];

const only = (values, names) => Object.fromEntries(Object.entries(values).filter(([name]) => names.includes(name)));

export class Questions {
  #about;
  #ruleNames;
  #page;
  #rules;
  #values = {};
  #shared = {};

  /** The first argument is written by web/bundle/preview.py. */
  constructor({ tools, formerTools, defaultTool, rules }, query, storedRules) {
    const link = Object.fromEntries(new URLSearchParams(query));
    const known = (name) => Object.hasOwn(this.#about, name);
    [this.#about, this.#ruleNames] = [Object.fromEntries(tools), rules.names];
    this.defaultTool = defaultTool;
    const current = (name) => (Object.hasOwn(formerTools, name) ? formerTools[name] : name);
    const asked = link.tool ?? link.tools?.split(",")[0];
    if (current(asked) !== asked) link.former = asked;
    const offered = link.tools && [...new Set(link.tools.split(",").map(current).filter(known))];
    this.tools = offered?.length ? offered : Object.keys(this.#about);
    this.unnamed = offered?.[0] ?? defaultTool; // The tool of a link that names none.
    this.tool = known(current(link.tool)) ? current(link.tool) : this.unnamed;

    const [named, remembered] = [link, storedRules].map((values) => only(values, rules.names));
    const any = (values) => Object.keys(values).length > 0;
    // The address names the rules in force, so that a reload finds the same ones.
    if (any(named) || !any(remembered)) this.#rules = named;
    else this.#rules = this.about.takesRules && ["hand", "deal", "match"].some((name) => name in link) ? rules.usual : remembered;
    this.#page = only(link, PAGE);
    for (const name of ["tool", ...PAGE, ...rules.names]) delete link[name];
    this.#values[this.tool] = link;
  }

  get about() {
    return this.#about[this.tool];
  }

  get values() {
    return this.#values[this.tool];
  }

  get link() {
    const tool = this.tool === this.unnamed ? {} : { tool: this.tool };
    return `?${new URLSearchParams({ ...tool, ...this.values, ...this.#rules, ...this.#page })}`;
  }

  /** What the link or the player has given, or else the tool's example. */
  value(name) {
    return this.values[name] ?? this.about.hands[name] ?? "";
  }

  /** Any text of the question. A link with a question of its own is not filled up from `example`. */
  text(name, example) {
    const own = this.about.subjects.some((subject) => subject in this.values);
    return this.values[name] ?? (own ? this.about.usual : example)[name] ?? "";
  }

  set(name, value) {
    if (PAGE.includes(name)) this.#page[name] = value;
    else if (this.#ruleNames.includes(name)) this.#rules = { ...this.#rules, [name]: value };
    else this.values[name] = value;
  }

  open(tool) {
    for (const name of this.about.shared) this.#shared[name] = this.value(name);
    this.tool = tool;
    this.#values[tool] = { ...this.values, ...only(this.#shared, this.about.shared) };
  }

  clear() {
    const sharesHand = (tool) => this.#about[tool].shared.includes("hand");
    for (const [tool, values] of Object.entries(this.#values)) {
      if (tool === this.tool || (sharesHand(tool) && sharesHand(this.tool))) {
        Object.assign(values, this.#about[tool].cleared);
      }
    }
  }
}
