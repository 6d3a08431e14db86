"""Who may call: whoever has the workspace's token, or a fresh signature made with it."""

import hmac
import time

REFUSAL = "The runtime refused the token; use the one in this workspace's secrets folder."


def admits(token: str, authorization: str, method: str = "", body: bytes = b"") -> bool:
    """`Bearer TOKEN`, or the plugin's `Signature EXPIRES.HMAC` over this method and body."""
    scheme, _, proof = authorization.partition(" ")
    expected = token
    if scheme == "Signature" and method:
        expires, _, proof = proof.partition(".")
        if not (expires.isascii() and expires.isdigit() and float(expires) > time.time()):
            return False
        signed = f"{expires}\n{method}\n".encode() + body
        expected = hmac.new(token.encode(), signed, "sha256").hexdigest()
    elif scheme.lower() != "bearer":
        return False
    return hmac.compare_digest(proof.encode(), expected.encode())
