"""Downloads, against a server of our own on loopback."""

import dataclasses
import hashlib
import http.server
import io
import threading
import time
import zipfile
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

import mnc
from mnc.cli import main
from mnc.core.notices import collect_notices
from mnc.datasets import _catalogue, _download

CONTENT = b"a,b\nb,c\n"
FILE = _catalogue.File(
    "owner/repo/commit/edges.csv", hashlib.sha256(CONTENT).hexdigest(), len(CONTENT)
)
PACK = "/mnc-data.zip"


class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        status, body, length = self.server.reply
        if self.server.refusals:
            status, body, length = self.server.refusals.pop(), b"", 0
        elif self.path == PACK:
            body = self.server.pack
            status, length = 200 if body else 404, len(body)
        self.send_response(status)
        self.send_header("Retry-After", self.server.retry_after)
        self.send_header("Content-Length", str(length))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("MNC_DATA_DIR", str(tmp_path / "cache"))
    monkeypatch.delenv("MNC_DATA_MIRROR", raising=False)
    source = _catalogue.Source("Toy", "", "", "", {"edges": FILE})
    dataset = _catalogue.Dataset(
        "Toy", "toy", lambda p: mnc.read_graph(p["edges"]), lambda: {"edges": "x,y"}
    )
    monkeypatch.setitem(_catalogue.sources(), "toy", source)
    monkeypatch.setitem(_catalogue.datasets(), "toy", dataset)
    return tmp_path / "cache"


@pytest.fixture
def server(cache, monkeypatch):
    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.reply = [], (200, CONTENT, len(CONTENT))
        server.refusals, server.retry_after, server.pack = [], "7", b""
        monkeypatch.setattr(_download, "_busy", {})
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("MNC_DATA_MIRROR", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("MNC_OFFLINE")
        yield server
        server.shutdown()


def test_a_file_is_downloaded_once_and_repaired_when_damaged(server, cache):
    assert not mnc.datasets.available("toy")
    assert mnc.datasets.load("toy").ecount() == mnc.datasets.load("toy").ecount() == 2
    assert server.requests == [PACK, f"/{FILE.path}"]
    (cache / FILE.path).write_bytes(CONTENT[:4])
    assert mnc.datasets.files("toy")["edges"].read_bytes() == CONTENT


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        ((404, b"", 0), "answered 404"),
        ((200, CONTENT[:4], len(CONTENT)), "broke off"),
        ((200, b"x,y\ny,z\n", len(CONTENT)), "hash"),
        ((200, CONTENT * 9, 9 * len(CONTENT)), "hash"),
    ],
)
def test_a_broken_download_leaves_nothing(server, cache, reply, words):
    server.reply = reply
    with pytest.raises(mnc.datasets.DataUnavailable, match=words):
        mnc.datasets.load("toy")
    assert list(cache.rglob("*")) == []


@pytest.fixture
def waits(monkeypatch):
    waits = []
    monkeypatch.setattr(
        "urllib3.util.retry.time", SimpleNamespace(sleep=waits.append, time=time.time)
    )
    return waits


@pytest.mark.parametrize("status", [429, 503])
@pytest.mark.parametrize(("asked", "waited"), [("7", 7), ("86400", 30)])
def test_a_busy_server_is_asked_again_when_it_says(server, waits, status, asked, waited):
    server.refusals, server.retry_after = [status], asked
    assert not mnc.datasets.load("toy", stand_in=True)["stand_in"]
    assert waits == [waited]


def test_a_server_that_stays_busy_is_left_alone(server, waits):
    server.refusals = [429] * 1000
    assert "answered 429" in CliRunner().invoke(main, ["fetch"]).output
    assert (len(server.requests), waits) == (3, [7, 7])


def test_a_stand_in_names_its_cause_and_stays(server):
    good, server.reply = server.reply, (500, b"", 0)
    with collect_notices() as said:
        assert mnc.datasets.load("toy", stand_in=True)["stand_in"]
        server.reply = good
        assert not mnc.datasets.load("toy")["stand_in"]
        assert mnc.datasets.load("toy", stand_in=True)["stand_in"]
    assert ["the server answered 500" in text for text in said] == [True, True]


def test_a_pack_brings_every_file_in_one_request(server, cache, monkeypatch, tmp_path):
    files = {str(i): dataclasses.replace(FILE, path=f"o/r/c/{i}.csv") for i in range(9)}
    monkeypatch.setitem(_catalogue.sources(), "toy", _catalogue.Source("Toy", "", "", "", files))
    assert CliRunner().invoke(main, ["fetch", "toy", "--pack"]).exit_code == 0
    server.requests, server.pack = [], (cache / "mnc-data.zip").read_bytes()
    monkeypatch.setenv("MNC_DATA_DIR", str(tmp_path / "student"))
    assert [path.read_bytes() for path in mnc.datasets.files("toy").values()] == [CONTENT] * 9
    assert server.requests == [PACK]


@pytest.mark.parametrize("members", [None, {}, {FILE.path: "x,y"}])
def test_a_bad_pack_gives_way_to_the_file(server, members):
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        for name, text in (members or {}).items():
            archive.writestr(name, text)
    server.pack = b"<html>" if members is None else stream.getvalue()
    assert mnc.datasets.files("toy")["edges"].read_bytes() == CONTENT


def test_an_interrupted_download_leaves_nothing(server, cache, monkeypatch):
    def interrupted(chunks, *_, **__):
        yield next(chunks)
        raise KeyboardInterrupt

    monkeypatch.setattr(_download, "progress", interrupted)
    with pytest.raises(KeyboardInterrupt):
        mnc.datasets.load("toy")
    assert list(cache.rglob("*")) == []


def test_a_download_is_as_readable_as_any_new_file(server, tmp_path):
    (ordinary := tmp_path / "ordinary").touch()
    assert mnc.datasets.files("toy")["edges"].stat().st_mode == ordinary.stat().st_mode


def test_offline_mode_asks_no_server(server, monkeypatch):
    monkeypatch.setenv("MNC_OFFLINE", "1")
    with pytest.raises(mnc.InputError, match="mnc fetch"):
        mnc.datasets.load("toy")
    assert server.requests == []


def test_one_cache_serves_as_anothers_mirror(server, cache, monkeypatch, tmp_path):
    assert CliRunner().invoke(main, ["fetch", "toy"]).exit_code == 0
    monkeypatch.setenv("MNC_DATA_MIRROR", str(cache))
    monkeypatch.setenv("MNC_DATA_DIR", str(tmp_path / "student"))
    monkeypatch.setenv("MNC_OFFLINE", "1")
    assert mnc.datasets.load("toy").ecount() == 2
    assert (tmp_path / "student" / FILE.path).read_bytes() == CONTENT


def test_fetch_fails_with_the_remedy(cache):
    result = CliRunner().invoke(main, ["fetch", "toy"])
    assert result.exit_code == 1
    assert "MNC_DATA_MIRROR" in result.output


def test_a_stand_in_is_announced_and_never_cached(cache):
    with collect_notices() as said:
        g = mnc.datasets.load("toy", stand_in=True)
    assert (g["name"], g["stand_in"], g.ecount()) == ("Stand-in for Toy", True, 1)
    assert "describes the real data" in said[0]
    assert list(cache.rglob("*")) == []
    with pytest.raises(mnc.datasets.DataUnavailable):
        mnc.datasets.load("toy")
