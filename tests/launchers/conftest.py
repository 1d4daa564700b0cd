import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from sandbox import PACKAGE_MANAGER, Sandbox


class ReleaseHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        self.send_response(self.server.status)
        self.send_header("Content-Length", str(len(self.server.body) + self.server.missing_bytes))
        self.end_headers()
        self.wfile.write(self.server.body)

    def log_message(self, *_):
        pass


@pytest.fixture
def release_server():
    """Serves the stand-in micromamba on the loopback interface."""
    with HTTPServer(("127.0.0.1", 0), ReleaseHandler) as server:
        server.status, server.body, server.missing_bytes = 200, PACKAGE_MANAGER, 0
        server.requests = []
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def bare_machine(tmp_path, release_server):
    return Sandbox(tmp_path, f"http://127.0.0.1:{release_server.server_port}")


@pytest.fixture
def machine(bare_machine):
    bare_machine.install_package_manager("micromamba")
    return bare_machine
