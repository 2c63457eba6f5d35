// Runs inline, before anything is painted. It is old JavaScript, so that any browser can at least
// be told why the rest will not run.
(function () {
  var page = document.documentElement;
  var preview = document.getElementById("preview");

  function refuse(reason) {
    [].forEach.call(document.getElementById("notice").children, function (part) {
      part.hidden = part.id !== reason;
    });
    document.getElementById("notice").hidden = false;
    page.setAttribute("data-state", "error");
  }

  function remembered() {
    try {
      return JSON.parse(localStorage.getItem("cardprob")) || {};
    } catch (denied) {
      return {};
    }
  }

  function asked(name) {
    return (new RegExp("[?&]" + name + "=([^&]*)").exec(location.search) || [])[1];
  }

  function isLanguage(code) {
    return code === "ru" || code === "en";
  }

  document.getElementById("no-script").hidden = true;
  var memory = remembered();
  var spoken = /\bru\b/.test(navigator.languages || navigator.language) ? "ru" : "en";
  page.lang = [asked("lang"), memory.lang, spoken].filter(isLanguage)[0];

  var dark = matchMedia("(prefers-color-scheme: dark)").matches;
  if (asked("theme") === "dark" || (dark && asked("theme") !== "light")) {
    page.setAttribute("data-theme", "dark");
  }
  if (window !== parent) page.setAttribute("data-embedded", "");

  // The answer that was worked out at build time is shown only for its own question.
  var question = location.search.replace(/^\?/, "&").replace(/&(lang|theme|accent|start)=[^&]*/g, "");
  var usualRules = !Object.keys(memory.rules || {}).length;
  if (question ? question === "&" + preview.getAttribute("data-example") : usualRules) {
    preview.innerHTML = document.getElementById("preview-" + page.lang).innerHTML;
  }

  if (location.protocol === "file:") return refuse("from-disk");
  // Pyodide needs WebAssembly's exceptions; the rest is what our own scripts and styles use.
  var able = window.WebAssembly && WebAssembly.Tag && window.Worker && window.DecompressionStream;
  if (!able || !CSS.supports("selector(&)") || !CSS.supports("selector(:has(a))")) return refuse("unsupported");
  if (window.origin === "null") return refuse("forbidden"); // A sandbox, in which no worker starts.

  window.cardprobStall = setTimeout(refuse, 30000, "stalled"); // Until page.js takes over.
  var script = document.createElement("script");
  script.type = "module";
  script.src = document.currentScript.getAttribute("data-page");
  script.onload = function () {
    clearTimeout(window.cardprobStall);
    if (!window.cardprobBegun) refuse("stopped"); // The script threw before its last line.
  };
  script.onerror = function () {
    clearTimeout(window.cardprobStall);
    refuse("no-download");
  };
  document.head.appendChild(script);
})();
