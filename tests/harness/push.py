"""A browser's push service on loopback, over HTTPS. It is the only one that a stack may call.

It checks signatures (RFC 8292) and decrypts messages (RFC 8291) without the product's libraries.
"""

import atexit
import base64
import json
import secrets
import ssl
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import trustme
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.harness.waiting import eventually


def _encode(raw):
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


def _decode(text):
    return base64.urlsafe_b64decode(text + "==")


def _point(raw):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), raw)


@dataclass
class Pushed:
    shown: dict
    ttl: int
    claims: dict


class Device:
    """One browser's subscription. `answers` are statuses to give, once each, in place of 201."""

    def __init__(self, service):
        self.origin, self.path = f"https://{service.host}", f"/send/{secrets.token_urlsafe()}"
        self.endpoint = self.origin + self.path
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        public = self._key.public_key()
        self._public = public.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": _encode(self._public), "auth": _encode(self._auth)}
        self.subscription = {"endpoint": self.endpoint, "keys": keys}
        self.site_key, self.answers, self.tries, self.got = None, [], 0, []
        self.answering = threading.Event()
        self.answering.set()

    def subscribe(self, player, **more):
        self.site_key = player.get("/me/push")["key"]
        player.put("/me/push", self.subscription | more)
        return self

    def wait(self):
        """Takes the next message."""
        eventually(lambda: self.got)
        return self.got.pop(0)

    def take(self, headers, body):
        self.tries += 1
        self.answering.wait()
        if self.answers:
            return self.answers.pop(0)
        scheme, _, fields = headers["Authorization"].partition(" ")
        given = dict(field.strip().split("=", 1) for field in fields.split(","))
        if (scheme, given["k"]) != ("vapid", self.site_key):
            return 403
        assert headers["Content-Encoding"] == "aes128gcm"
        assert len(body) <= 4096
        claims = self._verify(given["t"])
        self.got.append(Pushed(json.loads(self._decrypt(body)), int(headers["TTL"]), claims))
        return 201

    def _verify(self, token):
        signed, _, signature = token.rpartition(".")
        raw = _decode(signature)
        pair = encode_dss_signature(int.from_bytes(raw[:32]), int.from_bytes(raw[32:]))
        _point(_decode(self.site_key)).verify(pair, signed.encode(), ec.ECDSA(SHA256()))
        claims = json.loads(_decode(signed.partition(".")[2]))
        assert claims["aud"] == self.origin
        assert 0 < claims["exp"] - time.time() <= 86400
        return claims

    def _decrypt(self, body):
        salt, theirs, sealed = body[:16], body[21:86], body[86:]
        shared = self._key.exchange(ec.ECDH(), _point(theirs))
        info = b"WebPush: info\0" + self._public + theirs
        secret = HKDF(SHA256(), 32, self._auth, info).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        return AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0").removesuffix(b"\2")


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def handle(self):
        # A caller that does not trust the certificate, or that has been stopped.
        with suppress(ssl.SSLError, ConnectionError):
            super().handle()

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        device = self.server.devices.get(self.path)
        self.send_response(device.take(self.headers, body) if device else 404)
        self.send_header("Location", self.path)
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *_):
        pass


class PushService(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.host, self.devices = f"127.0.0.1:{self.server_port}", {}
        self._authority = trustme.CA()
        tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        self._authority.issue_cert("127.0.0.1").configure_cert(tls)
        self.socket = tls.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)
        threading.Thread(target=self.serve_forever, daemon=True).start()
        atexit.register(self.server_close)

    def variables(self, folder):
        """For a service that is to call this one, trust it, and call no other."""
        folder.mkdir(parents=True, exist_ok=True)
        self._authority.cert_pem.write_to_path(folder / "push-authority.pem")
        trusted = str(folder / "push-authority.pem")
        return {"SCORELINE_PUSH_HOSTS": self.host, "SSL_CERT_FILE": trusted}

    def device(self):
        device = Device(self)
        self.devices[device.path] = device
        return device


@cache
def push_service():
    return PushService()


def new_device():
    return push_service().device()
