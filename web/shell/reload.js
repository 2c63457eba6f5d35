// Loads the page anew: to try again, or to take a new release. It runs inline and is old JavaScript,
// so that it works even if nothing else of this build does.
(function () {
  var page = document.documentElement;
  var notice = document.getElementById("notice");
  var offer = document.getElementById("update");

  /** A reload that the player has not asked for may be declined; see resume.js. */
  function reload(asked) {
    if (document.dispatchEvent(new Event("cardprob:reload", { cancelable: !asked }))) location.reload();
  }

  // With no connection, a reload would put the browser's error page in place of this one.
  document.addEventListener("click", function (event) {
    var path = event.composedPath ? event.composedPath() : [];
    var retry = path.filter(function (node) {
      return node.hasAttribute && node.hasAttribute("data-retry");
    })[0];
    if (!retry) return;
    event.preventDefault();
    var probe = new XMLHttpRequest();
    probe.open("GET", "index.html?" + Date.now());
    probe.timeout = 10000;
    probe.onloadend = function () {
      if (probe.status) return reload(true);
      document.getElementById("hints").hidden = document.getElementById("still-offline").hidden = false;
    };
    probe.send();
  });

  var workers, registration, looked, accepted, outdated;

  function isOurs(worker) {
    return Boolean(worker) && worker.scriptURL === new URL("sw.js", location.href).href;
  }

  /** A release is looked for, and offered, once the start has either succeeded or failed. */
  function showOffer() {
    var failure = notice.querySelector("[role=alert]:not([hidden])");
    var settled = failure || (notice.hidden && page.getAttribute("data-state") !== "idle");
    if (settled && !looked) looked = registration.update().catch(function () {}); // It fails offline.
    var place = failure || document.body;
    var wanted = settled && (registration.waiting || outdated);
    if (wanted && offer.parentNode !== place) place.appendChild(offer);
    if (offer.hidden !== !wanted) offer.hidden = !wanted;
  }

  function watchRelease() {
    if (registration.installing) registration.installing.addEventListener("statechange", showOffer);
    showOffer();
  }

  function follow(found) {
    if (registration || !found || !isOurs(found.active)) return;
    registration = found;
    registration.addEventListener("updatefound", watchRelease);
    new MutationObserver(showOffer).observe(notice, { subtree: true, attributeFilter: ["hidden"] });
    watchRelease();
  }

  function findRegistration() {
    workers.getRegistration().then(follow, function () {});
  }

  offer.querySelector("button").onclick = function () {
    accepted = true;
    if (registration.waiting) registration.waiting.postMessage("take over");
    else reload(true);
  };

  try {
    workers = navigator.serviceWorker;
    var controlled = isOurs(workers.controller);
    workers.addEventListener("controllerchange", function () {
      // The files of the build in this tab go when another takes over.
      outdated = controlled || accepted;
      controlled = isOurs(workers.controller);
      if (outdated) reload(accepted);
      findRegistration();
    });
    findRegistration();
  } catch (denied) {
    // Without a service worker, every visit gets the host's latest build.
  }
})();
