"""A club's static host on this machine, and a Chromium that can reach nothing else."""

import gzip
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Event, Thread

from web.bundle import chromium

_ARGUMENTS = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    "--no-proxy-server",
    # This replaces Playwright's own list, which turns storage partitioning off.
    "--disable-features=HttpsUpgrades,MediaRouter,OptimizationHints,PaintHolding,Translate",
]
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}


def launch(playwright, profile=None, **options):
    """A browser; or with a profile, a context that can be started again from it."""
    options = {"executable_path": chromium.find(), "args": _ARGUMENTS, **options}
    if profile:
        return playwright.chromium.launch_persistent_context(profile, **options)
    return playwright.chromium.launch(**options)


@cache
def gzipped(path):
    return gzip.compress(Path(path).read_bytes(), 6)


class _Handler(SimpleHTTPRequestHandler):
    def guess_type(self, path):
        return self.server.types.get(Path(path).suffix, "application/octet-stream")

    def end_headers(self):
        if self.server.policy:
            self.send_header("Content-Security-Policy", self.server.policy)
        super().end_headers()

    def do_GET(self):
        host, path = self.server, Path(self.translate_path(self.path))
        if host.stopped:  # The browser may have opened a spare connection before the stop.
            return None
        host.requests.append(self.path)
        if path.name in host.broken:
            return self.send_error(503)
        if path.name in host.held:
            host.held[path.name].wait()
        if not host.compress or not path.is_file():
            return super().do_GET()
        body = gzipped(path)
        host.sent[path] = len(body)
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Cache-Control", "max-age=3600")
        self.end_headers()
        return self.wfile.write(body)

    def log_message(self, *_):
        pass


class Host(ThreadingHTTPServer):
    """By default it compresses nothing and knows three media types."""

    request_queue_size = 64

    def __init__(self, folder, *, compress=False, types=()):
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=str(folder)))
        self.compress, self.types = compress, {**_TYPES, **dict(types)}
        self.requests, self.sent, self.broken, self.held = [], {}, set(), {}
        self.policy, self.stopped = "", False
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.other_site = f"http://localhost:{self.server_port}/"
        Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def handle_error(self, *_):
        """A tab was closed in mid-download."""

    def hold(self, name):
        """Keeps a file back until the event that this returns is set."""
        return self.held.setdefault(name, Event())

    def stop(self):
        self.stopped = True
        for gate in self.held.values():
            gate.set()
        self.shutdown()
        self.server_close()

    def __exit__(self, *_):
        self.stop()
