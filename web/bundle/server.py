"""A plain static server for this machine. It sets no header that a club's host would not."""

import sys
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


class _Handler(SimpleHTTPRequestHandler):
    # Not left to the system's table: on some, a module would go out as plain text.
    extensions_map = {".js": "text/javascript"}  # noqa: RUF012

    def handle(self) -> None:
        with suppress(ConnectionError):  # A tab closed in mid-download.
            super().handle()

    def log_message(self, *_: object) -> None:
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, folder: Path, port: int = 0) -> None:
        super().__init__(("127.0.0.1", port), partial(_Handler, directory=str(folder)))

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.server_port}/"


def serve(folder: Path, port: int) -> None:
    try:
        server = Server(folder, port)
    except (OSError, OverflowError):
        sys.exit(f"Port {port} is not free; choose another with --port.")
    print(f"Open {server.url} (Ctrl-C stops the server).", flush=True)
    with server, suppress(KeyboardInterrupt):
        server.serve_forever()
