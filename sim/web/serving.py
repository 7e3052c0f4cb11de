"""Serves the site from memory, to this computer alone."""

import mimetypes
from collections.abc import Mapping
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

LOOPBACK = "127.0.0.1"
_TYPES = mimetypes.MimeTypes()  # Python's own table: Windows' may call a script plain text


def site_server(files: Mapping[str, bytes], port: int = 0) -> ThreadingHTTPServer:
    """Return a server that is listening. With no port, it takes a free one."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            name = unquote(urlsplit(self.path).path)
            name = (name + "index.html" * name.endswith("/")).lstrip("/")
            if name not in files:
                self.send_error(HTTPStatus.NOT_FOUND)
                return
            self.send_response(HTTPStatus.OK)
            kind = _TYPES.guess_type(name)[0] or "application/octet-stream"
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", str(len(files[name])))
            self.end_headers()
            self.wfile.write(files[name])

        def log_message(self, *_: object) -> None:
            pass

    return ThreadingHTTPServer((LOOPBACK, port), Handler)
