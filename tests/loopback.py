"""Servers on loopback for the tests: a scripted web server, and `tiltmeter up`."""

import json
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import httpx

NO_WAITING = "host_pause_seconds: 0\nretry_pause_seconds: 0\n"


class Scripted(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, address):
        super().__init__((address, 0), _Handler)
        self.posted = []
        self.answers = {}
        self.requested = []
        self.answering = Event()  # cleared, it keeps requests waiting
        self.answering.set()

    def answer(self, path, body=b"", status=200, headers=None):
        """`body` is text, bytes, an iterable of chunks, or a function from the request's headers to an answer.

        Returns the address.
        """
        self.answers[path] = status, headers or {}, body
        return self.url(path)

    def url(self, path):
        return f"http://{self.server_address[0]}:{self.server_port}{path}"


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requested.append(self.path)
        self.server.answering.wait()
        status, headers, body = self.server.answers.get(self.path, (404, {}, b""))
        if callable(body):
            status, headers, body = body(self.headers)
        self._begin(status, headers)
        body = body.encode() if isinstance(body, str) else body
        with suppress(ConnectionError):
            for chunk in [body] if isinstance(body, bytes) else body:
                self.wfile.write(chunk)

    def do_HEAD(self):
        status, headers, _ = self.server.answers.get(self.path, (404, {}, b""))
        self._begin(status, headers)

    def _begin(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def do_POST(self):
        self.server.posted.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.send_response(204)
        self.end_headers()

    def log_message(self, *arguments):
        pass


@contextmanager
def serve(address="127.0.0.1"):
    with Scripted(address) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def wait_until(condition, seconds=480, pause=0.5):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(pause)
    return result


def graphql(url, query):
    return httpx.post(f"{url}/graphql", json={"query": query}, timeout=60).json()["data"]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def up(root, *options, program=(sys.executable, "-m", "tiltmeter_dagster")):
    port = free_port()
    command = [*program, "--home", str(root), "up", "--port", str(port), *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=root) as process:
        try:
            assert f"http://127.0.0.1:{port}" in process.stdout.readline()
            yield f"http://127.0.0.1:{port}"
        finally:
            process.send_signal(signal.SIGTERM)
            process.wait(90)
    assert process.returncode == 0
