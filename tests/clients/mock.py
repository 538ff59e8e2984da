"""A model server on loopback that plays a script."""

import json
import re
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.clients.actions import Fail, Request, Say
from tests.clients.dialects import Anthropic, OpenAI

_DIALECTS = {r"/messages(\?|$)": Anthropic, r"/responses$": OpenAI}


class MockModel:
    """`script` is a list of actions, or a function from a Request to one.

    Each request gets the action that follows those whose results it holds, so the server keeps no state and any number
    of clients can share it. A script that runs out says "Done.".
    """

    def __init__(self, script=()):
        self.script = script
        self.requests = []
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.model = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def next_action(self, request):
        self.requests.append(request)
        actions = self.script(request) if callable(self.script) else self.script
        return [*actions, Say("Done.")][min(len(request.results), len(actions))]

    def answer(self, path, headers, data):
        """The status and body for a POST."""
        dialect = next((dialect for pattern, dialect in _DIALECTS.items() if re.search(pattern, path)), None)
        if dialect is None:
            return 404, "{}"
        body = json.loads(data)
        if dialect is Anthropic and not body.get("tools"):
            # A side request, such as for a title.
            return 200, dialect.reply(Say("Untitled"), body)
        key = headers["x-api-key"] or headers.get("authorization", "").removeprefix("Bearer ")
        action = self.next_action(Request(*dialect.split(body), body["model"], key, body))
        if isinstance(action, Fail):
            kind = {401: "authentication_error", 429: "rate_limit_error"}.get(action.status, "api_error")
            return action.status, json.dumps({"type": "error", "error": {"type": kind, "message": action.message}})
        return 200, dialect.reply(action, body)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        data = self.rfile.read(int(self.headers.get("content-length", 0)))
        status, text = self.server.model.answer(self.path, self.headers, data)
        self.send_response(status)
        self.send_header("content-type", "application/json" if text.startswith("{") else "text/event-stream")
        self.send_header("content-length", str(len(text.encode())))
        self.end_headers()
        self.wfile.write(text.encode())

    def do_GET(self):
        self.send_error(404)

    def handle(self):
        # A client that is stopped hangs up in the middle of a request.
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, *_):
        pass
