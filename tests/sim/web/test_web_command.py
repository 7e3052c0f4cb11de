"""`tallyho web`, and what its page is made of."""

import base64
import gzip
import io
import json
import os
import re
import socket

import pytest

from sim.commands import web
from sim.compile.compiler import MICROPYTHON
from sim.compile.firmware import shipped_files
from sim.web import runtime
from visiting import built_site

SITE = {"index.html": b"page", "kits/jets.pdf": b"kit"}


@pytest.fixture
def no_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(runtime, "user_cache_path", lambda name: tmp_path / "cache")
    monkeypatch.setenv("PATH", str(tmp_path))


@pytest.fixture
def small_site(monkeypatch):
    for name in ("runtime_files", "kit_files"):
        monkeypatch.setattr(web, name, dict)
    monkeypatch.setattr(web, "site_files", SITE.copy)


@pytest.mark.usefixtures("no_cache")
def test_without_node_it_says_so_and_writes_nothing(tallyho, tmp_path):
    status, _, errors = tallyho("web", "-o", tmp_path / "site")
    assert (status, "needs Node.js" in errors, (tmp_path / "site").exists()) == (2, True, False)


@pytest.mark.skipif(os.name != "posix", reason="its npm is a shell script")
@pytest.mark.usefixtures("no_cache")
def test_a_package_with_another_checksum_is_refused_and_not_kept(tallyho, tmp_path):
    (tmp_path / "npm").write_text("#!/bin/sh\necho other > package.tgz\n")
    (tmp_path / "npm").chmod(0o755)
    status, _, errors = tallyho("web", "-o", tmp_path / "site")
    assert (status, "wrong checksum" in errors, list(tmp_path.rglob("*.tgz"))) == (2, True, [])


@pytest.mark.usefixtures("small_site")
def test_it_writes_beside_other_files_and_refuses_a_file_for_its_folder(tallyho, tmp_path):
    (tmp_path / "CNAME").write_text("mine")
    assert tallyho("web", "-o", tmp_path)[0] == 0
    assert {name: (tmp_path / name).read_bytes() for name in SITE} == SITE
    status, _, errors = tallyho("web", "-o", tmp_path / "CNAME")
    assert (status, "not a folder" in errors, (tmp_path / "CNAME").read_text()) == (2, True, "mine")


@pytest.mark.usefixtures("small_site")
def test_a_port_in_use_is_named(tallyho):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, errors = tallyho("web", "--no-open", "--port", port := taken.getsockname()[1])
    assert (status, f"port {port}" in errors) == (2, True)


@pytest.mark.slow
def test_the_page_is_small_and_holds_the_files_that_ship_and_the_licences():
    page = built_site()["index.html"]
    assert len(page) < 1_200_000
    pack = io.BytesIO(gzip.decompress(base64.b64decode(re.search(rb'id="pack">([^<]+)', page)[1])))
    packed = {name: pack.read(size) for name, size in json.loads(pack.readline())}
    compiled = {name: content for name, content in packed.items() if name.endswith(".mpy")}
    shipped = {f"handheld/{path}": content for path, content in shipped_files(MICROPYTHON).items()}
    assert "handheld/engine/dice.mpy" in compiled and compiled.items() <= shipped.items()
    for holder in (b"Damien P. George", b"Emscripten authors", b"Adafruit"):
        assert holder in page and holder in built_site()["licences.txt"]
