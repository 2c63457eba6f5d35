"""A failure ends in a message, never in an endless wait."""

import os

import pytest
from playwright.sync_api import expect

from tests.browser.table import QUICK


@pytest.mark.parametrize(
    "file", ["page.js", "app-worker.js", "python.js", "bokeh.js", "wasm.bin", "compute-worker.js"]
)
def test_a_failed_download(visit, host, file):
    host.broken.add(file)
    visit.page.goto(visit.site + QUICK)
    visit.wait("error")
    expect(visit.page.get_by_text("The page could not be downloaded.")).to_be_visible()


def test_a_download_cut_short_then_a_retry_and_then_no_compute_worker(visit, host):
    (pack,) = host.folder.glob("assets-*/app.bin")
    whole = pack.read_bytes()
    pack.write_bytes(whole[:1000])
    os.utime(pack, (1e9, 1e9))  # The browser keeps so old a file, and does not ask for it again.
    visit.page.goto(visit.site + "?hand=AKQJT987.AK.8.&bid=10s&lang=en")
    visit.wait("error")
    visit.tap("7d")

    pack.write_bytes(whole)
    (script,) = host.folder.glob("assets-*/compute-worker.js")
    script.write_text("throw new RangeError('out of memory')")
    visit.page.get_by_role("button", name="Try again").tap()
    expect(visit.page.get_by_text("The search stopped.")).to_be_visible()
    expect(visit.page.get_by_text("The device has run out of memory.")).to_be_visible()
    expect(visit.field).to_have_value("♠AKQJ10987 ♣AK ♦87 ♥—")

    (app,) = [worker for worker in visit.page.workers if "app-worker" in worker.url]
    app.evaluate("setTimeout(() => { throw new RangeError('out of memory'); })")
    expect(visit.page.get_by_text("The page has run out of memory.")).to_be_visible()


def test_no_other_failure_is_blamed_on_memory(visit, host):
    (script,) = host.folder.glob("assets-*/compute-worker.js")
    script.write_text("throw new TypeError('a slip')")
    visit.page.goto(visit.site + QUICK)
    expect(visit.page.get_by_text("This is an error of the page itself.")).to_be_visible()

    (app,) = [worker for worker in visit.page.workers if "app-worker" in worker.url]
    app.evaluate("setTimeout(() => { throw new TypeError('a slip'); })")
    expect(visit.page.get_by_text("stopped because of an error of its own.")).to_be_visible()


def test_a_first_visit_fetches_every_script_before_python_has_started(visit, host):
    (runtime,) = host.folder.glob("assets-*/pyodide/pyodide.asm.js")
    runtime.write_text("export default () => new Promise(() => {})")
    with visit.page.context.expect_event("request", lambda asked: "compute-worker" in asked.url):
        visit.page.goto(visit.site + QUICK)


def test_trying_again_with_no_connection_keeps_the_page(visit, host):
    host.broken.add("wasm.bin")
    visit.page.goto(visit.site + QUICK)
    visit.wait("error")
    host.stop()
    visit.page.get_by_role("button", name="Try again").tap()
    expect(visit.page.get_by_text("There is still no connection.")).to_be_visible()
    expect(visit.field).to_have_value("♠AKQJ10987 ♣AK ♦87 ♥—")


@pytest.mark.parametrize("file", ["page.js", "app-worker.js"])
def test_a_stalled_script(visit, host, file):
    host.hold(file)
    visit.page.clock.install()
    visit.page.goto(visit.site + QUICK, wait_until="commit")
    visit.until(lambda: visit.page.evaluate("window.cardprobStall") and file in str(host.requests))
    visit.page.clock.fast_forward(31_000)
    expect(visit.page.get_by_text("The start is taking too long.")).to_be_visible()


@pytest.mark.parametrize(
    ("policy", "message"),
    [
        ("script-src 'self'", "This page needs JavaScript."),
        ("script-src 'self' 'unsafe-inline' blob:", "security settings do not let"),
        ("script-src 'self' 'unsafe-inline' 'wasm-unsafe-eval' blob:", "security settings do not"),
        ("connect-src 'self'", "security settings do not let"),
        ("worker-src 'none'", "security settings do not let"),
        ("sandbox allow-scripts", "security settings do not let"),
    ],
)
def test_a_policy_that_forbids_the_start(visit, host, policy, message):
    host.policy = policy
    visit.page.goto(visit.site + QUICK)
    expect(visit.page.get_by_text(message)).to_be_visible()


def test_no_memory_for_webassembly(visit, host):
    (script,) = host.folder.glob("assets-*/app-worker.js")
    words = "WebAssembly.instantiate(): Out of memory: Cannot allocate Wasm memory for new instance"
    refusal = f"WebAssembly.instantiate = async () => {{ throw new RangeError('{words}'); }};"
    script.write_text(refusal + script.read_text(encoding="utf-8"), encoding="utf-8")
    visit.page.goto(visit.site + QUICK)
    expect(visit.page.get_by_text("The page has run out of memory.")).to_be_visible()


def test_a_browser_without_webassembly(visit):
    visit.page.add_init_script("delete window.WebAssembly")
    visit.page.goto(visit.site + QUICK)
    expect(visit.page.get_by_text("This browser cannot run the page.")).to_be_visible()


def test_a_file_on_disk(visit, host):
    visit.page.goto((host.folder / "index.html").as_uri())
    expect(visit.page.get_by_text("python -m http.server")).to_be_visible()


@pytest.fixture
def in_the_pool(visit, host):
    """Runs a function of pool.js's exports, with no Python."""
    visit.page.goto(visit.site + "?start=tap")
    module = f"./{next(host.folder.glob('assets-*')).name}/pool.js"
    return lambda function: visit.page.evaluate(f"import('{module}').then({function})")


def test_the_part_of_a_worker_that_dies_goes_to_another(in_the_pool):
    results = in_the_pool(
        """({ Pool }) => {
            let hired = 0;
            function Worker(hear) {
                const dies = ++hired === 1;
                this.start = () => setTimeout(hear, 0, {});
                this.give = (parts) => {
                    const results = parts.map((n) => 2 * n);
                    setTimeout(hear, 0, dies ? { error: "dead" } : { results });
                };
                this.end = () => {};
            }
            const parts = [1, 2, 3].map((n) => ({ toJs: () => n, destroy() {} }));
            return new Pool(Worker, {}, {}).run(parts);
        }"""
    )
    assert results == [2, 4, 6]


@pytest.mark.parametrize(
    ("cores", "parts", "workers"),
    [(2, 2, [1, 1, 2, 2]), (3, 2, [2, 2, 2, 2]), (3, 1, [1, 1, 1, 1])],
)
def test_a_second_worker_needs_a_part_and_a_spare_core_or_work_that_lasts(
    in_the_pool, cores, parts, workers
):
    hired = in_the_pool(
        """async ({ Pool }) => {
            let [hired, now] = [0, 0];
            performance.now = () => now;
            function Worker(hear) {
                hired++;
                this.start = () => setTimeout(hear, 0, {});
                this.give = (parts) => {
                    now += parts[0];
                    setTimeout(hear, 0, { results: parts });
                };
            }
            const [pool, counts] = [new Pool(Worker, {}, { cores: CORES }), []];
            for (const milliseconds of [1000, 1000, 600, 5000]) {
                const part = { toJs: () => milliseconds / PARTS, destroy() {} };
                await pool.run(Array(PARTS).fill(part));
                counts.push(hired);
            }
            return counts;
        }""".replace("CORES", str(cores)).replace("PARTS", str(parts))
    )
    assert hired == workers


def test_a_small_memory_gets_one_worker_and_a_small_table(in_the_pool):
    allowed = in_the_pool(
        """({ allowance }) => [
            { gigabytes: 2 }, { touch: true }, { touch: true, gigabytes: 8 }, {}, { gigabytes: 8 },
        ].map((device) => Object.values(allowance({ cores: 8, ...device })))"""
    )
    assert allowed == [[1, True], [1, True], [2, False], [2, False], [4, False]]
