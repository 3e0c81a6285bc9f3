"""An OpenAI-compatible endpoint that gives the replies that a test lines up."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "sk-stub-0123456789"


def completion(content, ending="stop", **message):
    text = json.dumps(content) if isinstance(content, dict) else content
    return 200, {}, {"choices": [{"finish_reason": ending, "message": {"content": text, **message}}]}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        stub = self.server
        stub.bodies.append(json.loads(self.rfile.read(int(self.headers["Content-Length"] or 0)) or "null"))
        stub.seen = self.path, self.headers["Authorization"]
        reply = stub.replies.pop(0) if len(stub.replies) > 1 else stub.replies[0]
        if reply is None:  # Never answers.
            stub.ending.wait()
            return
        status, headers, body = reply
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

    do_GET = do_POST

    def log_message(self, *arguments):
        pass


class StubModel(ThreadingHTTPServer):
    """The last of `replies` is repeated."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.replies, self.bodies, self.ending = [completion({"hair.style": "shaved"})], [], threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,)).start()

    def server_close(self):
        self.ending.set()
        self.shutdown()
        super().server_close()
