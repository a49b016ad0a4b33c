"""One picture as a web page that needs no kernel, no other file and no network."""

import base64
import hashlib
import html
from pathlib import Path

from mnc.explore.kit import bundle

PAGE = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>body {{ max-width: max(960px, 140vh); margin: 12px auto; padding: 0 12px; }}
{style}</style>
</head>
<body style="font-family: sans-serif">
<main data-packet="{packet}"><img src="data:image/png;base64,{still}" alt="{title}"></main>
<script>{script}</script>
</body>
</html>
"""
START = 'const main = document.querySelector("main");\nmnc.{}(main, main.dataset.packet);'


def policy(script: str) -> str:
    """Return a Content Security Policy under which only `script` runs, and nothing is fetched."""
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return (
        "default-src 'none'; img-src data: blob:; style-src 'unsafe-inline'; "
        f"script-src 'sha256-{digest}'"
    )


def page(title: str, packet: bytes, still: bytes, module: Path, function: str, style: str) -> bytes:
    """Return a page that gives a packet to a module's function. Base64 keeps names from HTML."""
    script = bundle.script(module, "mnc") + START.format(function)
    data, png = (base64.b64encode(part).decode() for part in (packet, still))
    parts = {"policy": policy(script), "script": script, "style": style, "packet": data}
    return PAGE.format(title=html.escape(title), still=png, **parts).encode(errors="replace")
