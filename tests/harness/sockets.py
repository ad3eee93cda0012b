import json
import socket
import ssl
from urllib.parse import urlencode

from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect
from wsproto.connection import CLIENT, Connection


class Live:
    """A live socket, opened as a Client's caller: `with Live(stranger, "table:epl") as live`."""

    def __init__(self, client, *topics, headers=None, **options):
        query = urlencode({"topic": topics}, doseq=True)
        self._url = f"{client.next_url().replace('http', 'ws', 1)}/api/v1/live?{query}"
        credentials = {"Authorization": f"Bearer {client.token}"} if client.token else {}
        self._options = {"additional_headers": credentials | (headers or {}), **options}
        if self._url.startswith("wss"):
            # This client reads on a second thread, and with TLS 1.3 a handshake now and then hangs.
            tls = self._options["ssl"] = ssl.create_default_context()
            tls.maximum_version = ssl.TLSVersion.TLSv1_2
        # The last state received of each topic.
        self.latest = {}

    def __enter__(self):
        self._opened = connect(self._url, proxy=None, open_timeout=30, **self._options)
        self.socket = self._opened.__enter__()
        return self

    def __exit__(self, *failure):
        self._opened.__exit__(*failure)

    def receive(self, seconds=30):
        """The next `{topic, data}`."""
        message = json.loads(self.socket.recv(seconds))
        self.latest[message["topic"]] = message["data"]
        return message

    def until(self, topic, check, seconds=30):
        """Receive until the topic's state passes `check`, and return that state."""
        while topic not in self.latest or not check(self.latest[topic]):
            self.receive(seconds)
        return self.latest[topic]

    def is_quiet(self, seconds=0.5):
        try:
            self.receive(seconds)
        except TimeoutError:
            return True
        return False

    def closed(self, seconds=30):
        """Wait for the server to close. Gives its code, and the messages that came first."""
        messages = []
        try:
            while True:
                messages.append(self.receive(seconds))
        except ConnectionClosed as closing:
            return closing.rcvd and closing.rcvd.code, messages


def handshake_status(client, *topics, **options):
    """101 if the socket opens, or else the status that refused it."""
    try:
        with Live(client, *topics, **options):
            return 101
    except InvalidStatus as refusal:
        return refusal.response.status_code


class RawSocket:
    """A client that does only what the test tells it: it answers no ping and no close."""

    def __init__(self, port, topic, **changed_headers):
        """A header given as None is left out."""
        headers = {
            "Host": "127.0.0.1",
            "Connection": "Upgrade",
            "Upgrade": "websocket",
            "Sec_WebSocket_Version": "13",
            "Sec_WebSocket_Key": "dGhlIHNhbXBsZSBub25jZQ==",
        } | changed_headers
        lines = [f"{n.replace('_', '-')}: {v}\r\n" for n, v in headers.items() if v is not None]
        self.tcp = socket.create_connection(("127.0.0.1", port), timeout=60)
        self.tcp.sendall(
            f"GET /api/v1/live?topic={topic} HTTP/1.1\r\n{''.join(lines)}\r\n".encode()
        )
        self._incoming, self._protocol = self.tcp.makefile("rb"), Connection(CLIENT)

    def __enter__(self):
        self.status = int(self._incoming.readline().split()[1])
        while self._incoming.readline().strip():
            pass
        return self

    def __exit__(self, *_):
        self._incoming.close()
        self.tcp.close()

    def send(self, *events):
        self.tcp.sendall(b"".join(map(self._protocol.send, events)))

    def events(self):
        """What the server sends, as wsproto's events, until it hangs up."""
        while data := self._incoming.read1():
            self._protocol.receive_data(data)
            yield from self._protocol.events()
