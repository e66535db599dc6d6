"""Telegram, Discord and a push service on loopback, answering as their documentation says."""

import json
import os
from dataclasses import dataclass
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Condition, Event, Thread

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_encode

BOT_TOKEN = "123456:the-bots-secret"
HOOK_TOKEN = "the-webhooks-secret"
WEBHOOK = f"https://discord.com/api/webhooks/42/{HOOK_TOKEN}"
HANG = object()


@dataclass
class Request:
    path: str
    headers: object
    content: bytes

    @property
    def fields(self):
        kind = self.headers.get("Content-Type", "")
        if not kind.startswith("multipart/"):
            return json.loads(self.content or "{}")
        head = f"Content-Type: {kind}\r\n\r\n".encode()
        parts = message_from_bytes(head + self.content, policy=policy.HTTP).iter_parts()
        return {
            part.get_param("name", header="Content-Disposition"): part.get_payload(decode=True)
            for part in parts
        }


class Service:
    """`trouble` holds the next answers: a status with a body and headers, or HANG."""

    def __init__(self):
        self.requests, self.taken, self.trouble = [], [], []
        self.closing = Event()
        service = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                content = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                request = Request(self.path, self.headers, content)
                service.requests.append(request)
                answer = service.trouble.pop(0) if service.trouble else service.answer(request)
                if answer is HANG:
                    service.closing.wait()
                    return
                status, body, *headers = answer
                content = json.dumps(body).encode()
                self.send_response(status)
                for name, value in (*headers, ("Content-Length", len(content))):
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(content)

            def log_message(self, *arguments):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server.server_port}"

    def __enter__(self):
        Thread(target=self.server.serve_forever, args=[0.005], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.closing.set()
        self.server.shutdown()
        self.server.server_close()


def refusal(status, description, **parameters):
    body = {"ok": False, "error_code": status, "description": description}
    return status, body | ({"parameters": parameters} if parameters else {})


class Telegram(Service):
    def __init__(self):
        super().__init__()
        self.updates, self.count, self.news = [], 0, Condition()
        self.polls_long = False

    def hear(self, text, chat=77, kind="private"):
        name = {"first_name": "Anna"} if kind == "private" else {"title": "The <b>Club</b>"}
        with self.news:
            self.count += 1
            message = {"text": text, "chat": {"id": chat, "type": kind, **name}}
            self.updates.append({"update_id": self.count, "message": message})
            self.news.notify_all()

    def answer(self, request):
        bot, _, method = request.path.rpartition("/")
        fields = request.fields
        if bot != f"/bot{BOT_TOKEN}":
            return refusal(401, "Unauthorized")
        if method == "getMe":
            return 200, {"ok": True, "result": {"id": 123456, "username": "club_bot"}}
        if method == "getUpdates":
            with self.news:
                self.updates = [
                    u for u in self.updates if u["update_id"] >= fields.get("offset", 0)
                ]
                self.news.wait_for(lambda: self.updates, fields["timeout"] * self.polls_long)
                return 200, {"ok": True, "result": self.updates[: fields["limit"]]}
        if len(fields.get("text", "").encode("utf-16-le")) > 2 * 4096:
            return refusal(400, "Bad Request: message is too long")
        self.taken.append(fields)
        return 200, {"ok": True, "result": {"message_id": len(self.taken)}}

    @property
    def texts(self):
        return [fields["text"] for fields in self.taken if "text" in fields]


class Discord(Service):
    def answer(self, request):
        if request.path != f"/webhooks/42/{HOOK_TOKEN}?wait=true":
            return 404, {"message": "Unknown Webhook", "code": 10015}
        fields = request.fields
        fields |= json.loads(fields.pop("payload_json", "{}"))
        if len(fields["content"]) > 2000:
            return 400, {"message": "Invalid Form Body", "code": 50035}
        self.taken.append(fields)
        return 200, {"id": str(len(self.taken))}

    @property
    def texts(self):
        return [fields["content"] for fields in self.taken]


class Push(Service):
    """The service, and a browser that has subscribed to it."""

    def __init__(self):
        super().__init__()
        self.key, self.secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.subscription = {
            "endpoint": f"{self.url}/send/the-endpoints-secret",
            "p256dh": urlsafe_base64_encode(point),
            "auth": urlsafe_base64_encode(self.secret),
        }

    def answer(self, request):
        if "TTL" not in request.headers or request.headers["Content-Encoding"] != "aes128gcm":
            return 400, {}
        if len(request.content) > 4096:
            return 413, {}
        plain = http_ece.decrypt(request.content, private_key=self.key, auth_secret=self.secret)
        self.taken.append(json.loads(plain))
        return 201, {}

    @property
    def texts(self):
        return [f"{fields['title']}\n{fields['body']}" for fields in self.taken]
