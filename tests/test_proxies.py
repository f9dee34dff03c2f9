"""Fetching through a proxy on loopback that alone knows the fictional host. It connects only to the test's server."""

import os
import select
import socket
import ssl
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from socketserver import StreamRequestHandler, ThreadingTCPServer
from threading import Thread

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from feeds import one_outlet
from loopback import Scripted

from tiltmeter_dagster.ingest.collect.fetching import FetchFailed
from tiltmeter_dagster.ingest.collect.web import WebClient

HOST = "news.gull.example"


class Proxy(StreamRequestHandler):
    """Speaks SOCKS5, CONNECT and plain HTTP."""

    rbufsize = 0

    def handle(self):
        with socket.create_connection(self.server.upstream) as upstream:
            if (first := self.rfile.read(1)) == b"\5":
                self.rfile.read(2)
                self.wfile.write(b"\5\0")
                self.server.asked.append(self.request.recv(300)[5:-2].decode())
                self.wfile.write(self.server.socks_reply)
            else:
                method, target, _ = (first + self.rfile.readline()).decode().split()
                headers = b"".join(iter(self.rfile.readline, b"\r\n"))
                host, _, path = target.removeprefix("http://").partition("/")
                self.server.asked.append(host.partition(":")[0])
                if method == "CONNECT":
                    self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
                else:
                    upstream.sendall(f"GET /{path} HTTP/1.1\r\n".encode() + headers + b"\r\n")
            other = {self.request: upstream, upstream: self.request}
            while data := (ready := select.select(list(other), [], [])[0][0]).recv(65536):
                other[ready].sendall(data)


@contextmanager
def running(server):
    server.daemon_threads = True
    with server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def lookups(monkeypatch):
    """No proxy is set, and no name resolves but one, to loopback. Gives the names that were looked up."""
    real, names = socket.getaddrinfo, []

    def without_dns(host, port, *arguments, **options):
        names.append(host)
        return real("127.0.0.1" if host == "inside.gull.example" else host, port, flags=socket.AI_NUMERICHOST)

    monkeypatch.setattr(socket, "getaddrinfo", without_dns)
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    return names


@pytest.fixture
def proxy(server, lookups):
    with running(ThreadingTCPServer(("127.0.0.1", 0), Proxy)) as proxy:
        proxy.upstream, proxy.asked, proxy.socks_reply = server.server_address, [], b"\5\0\0\1" + bytes(6)
        proxy.address = f"127.0.0.1:{proxy.server_address[1]}"
        yield proxy


def certificate_file(path):
    key, name, now = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=x"), datetime.now(UTC)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName(HOST)]), critical=False)
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(secret + builder.sign(key, hashes.SHA256()).public_bytes(pem))
    return path


def get(home, url):
    with closing(WebClient(home.settings)) as web:
        return web.get(url).content


@pytest.mark.parametrize("kind", ["http", "socks5"])
def test_a_host_that_only_the_proxy_knows_is_fetched(empty, server, proxy, lookups, monkeypatch, tmp_path, kind):
    monkeypatch.setenv("ALL_PROXY", f"{kind}://{proxy.address}")
    server.answer("/x", "plain")
    assert get(empty, f"http://{HOST}/x") == b"plain"
    assert lookups.count(HOST) == 1  # a lookup that nobody answers can take many seconds

    monkeypatch.setenv("SSL_CERT_FILE", str(certificate := certificate_file(tmp_path / "host.pem")))
    context, secure = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), Scripted("127.0.0.1")
    context.load_cert_chain(certificate)
    secure.socket, proxy.upstream = context.wrap_socket(secure.socket, server_side=True), secure.server_address
    secure.answer("/x", "secure", headers={"Content-Length": 6})
    with running(secure):
        assert get(empty, f"https://{HOST}/x") == b"secure"
    assert set(proxy.asked) == {HOST}


@pytest.mark.parametrize(
    "host",
    ["127.0.0.1", "[::1]", "2130706433", "127.0.0.1.", "inside.gull.example", "localhost", "gull", "gull.internal."],
)
def test_a_private_host_is_not_handed_to_the_proxy(empty, server, proxy, monkeypatch, host):
    monkeypatch.setenv("HTTP_PROXY", proxy.address)
    server.answer("/start", status=302, headers={"Location": f"http://{host}:{server.server_port}/x"})
    server.answer("/x", "secret")
    with pytest.raises(FetchFailed, match="private"):
        get(empty, f"http://{HOST}/start")
    assert set(proxy.asked) == {HOST}


def test_a_host_that_bypasses_the_proxy_is_still_checked_once_connected(empty, server, proxy, monkeypatch):
    def fails_at_first(host):
        raise socket.gaierror

    monkeypatch.setattr("tiltmeter_dagster.ingest.collect.fetching.resolve", fails_at_first)
    monkeypatch.setenv("HTTP_PROXY", proxy.address)
    monkeypatch.setenv("NO_PROXY", "gull.example")
    with pytest.raises(FetchFailed, match="private"):
        get(empty, f"http://inside.gull.example:{server.server_port}/x")
    assert server.requested == []


@pytest.mark.parametrize("reply", [b"nonsense", b"\5\2\0\1" + bytes(6)])
def test_a_socks_proxy_that_fails_is_named_as_the_way_taken(empty, proxy, monkeypatch, reply):
    monkeypatch.setenv("ALL_PROXY", f"socks5://{proxy.address}")
    proxy.socks_reply = reply
    with pytest.raises(FetchFailed, match="through the proxy"):
        get(empty, f"http://{HOST}/x")


@pytest.mark.parametrize("setting", ["socks4://me:hush@127.0.0.1:{}", "http://me:hush@127.0.0.1:{}x"])
@pytest.mark.parametrize("command", [["doctor"], ["collect", "feeds"]])
def test_an_unusable_proxy_is_a_clear_error_without_its_password(cli, empty, server, monkeypatch, setting, command):
    home = one_outlet(empty, server)
    home.settings_file.write_text(f"govinfo_url: {server.url('')}\nvoteview_url: {server.url('')}\n")
    monkeypatch.setenv("ALL_PROXY", setting.format(server.server_port))
    printed = cli(home, *command, code=1).err
    assert "ALL_PROXY" in printed and "socks5://" in printed and "hush" not in printed
