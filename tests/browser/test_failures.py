"""A failure ends in a message, never in an endless wait."""

from playwright.sync_api import expect

QUICK = "?hand=AKQJT987.AK.87.&bid=10s&lang=en"


def test_a_failed_download(visit):
    visit.context.route("**/app.tar.gz", lambda route: route.fulfill(status=503))
    visit.page.goto(visit.site + QUICK)
    visit.wait("error")
    expect(visit.page.get_by_text("The page could not start.")).to_be_visible()


def test_no_compute_worker_at_all(visit):
    def misdirect(route):
        route.fulfill(response=(pool := route.fetch()), body=pool.text().replace("compute-", "no-"))

    visit.context.route("**/pool.js", misdirect)
    visit.open(QUICK).wait("error")
    expect(visit.page.get_by_text("The search stopped.")).to_be_visible()


def test_the_part_of_a_worker_that_dies_goes_to_another(visit):
    visit.page.goto(visit.site + QUICK)
    module = visit.page.locator("script[type=module]").get_attribute("src").replace("page", "pool")
    results = visit.page.evaluate(
        """async (module) => {
            Object.defineProperty(navigator, "hardwareConcurrency", { value: 2 });
            Object.defineProperty(navigator, "deviceMemory", { value: 8 });
            let hired = 0;
            window.Worker = class {
                dies = ++hired === 1;
                constructor() { this.reply({ ready: true }); }
                postMessage(n) { this.reply(this.dies ? { error: "dead" } : { result: 2 * n }); }
                reply(data) { setTimeout(() => this.onmessage({ data })); }
                terminate() {}
            };
            const { Pool } = await import(`./${module}`);
            return new Pool().run([1, 2, 3].map((n) => ({ toJs: () => n, destroy() {} })));
        }""",
        module,
    )
    assert results == [2, 4, 6]
