"""`tallyho web`: build the browser's Tallyho, and serve it or write it."""

import argparse
import sys
import webbrowser
from contextlib import suppress
from pathlib import Path

from sim.compile.firmware import BUILDING
from sim.errors import BadInput
from sim.output import replacing
from sim.web.kits.files import kit_files
from sim.web.runtime import runtime_files
from sim.web.serving import LOOPBACK, site_server
from sim.web.site import site_files

USUAL_PORT = 8128  # always the same, as a browser keeps saves by the address


def configure(parser: argparse.ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group()
    what.add_argument(
        "-o", "--output", type=_folder, metavar="DIR", help="write the site here, and serve nothing"
    )
    what.add_argument(
        "--bench", action="store_true", help="time its start and its keys in Chromium"
    )
    parser.add_argument(
        "--port", type=_port, default=USUAL_PORT, metavar="N", help="serve on this port"
    )
    parser.add_argument("--no-open", action="store_true", help="serve, but open no browser")


def run(args: argparse.Namespace) -> None:
    if args.output and args.output.exists() and not args.output.is_dir():
        raise BadInput(f"{args.output}: not a folder")
    runtime_files()  # a lack of Node is told before the long build
    print(BUILDING, file=sys.stderr)
    files = site_files()
    if args.output:
        _write(files | _kits(), args.output)
    elif args.bench:
        from sim.web.bench import report  # the simulator would slow every other start

        for line in report(files):
            print(line, flush=True)
    else:
        _serve(files | _kits(), args.port, opens=not args.no_open)


def _kits() -> dict[str, bytes]:
    print("Making the print kits and the boards' drives, which can take as long.", file=sys.stderr)
    return kit_files()


def _folder(word: str) -> Path:
    if not word:  # an unset shell variable must not stand for the working folder
        raise argparse.ArgumentTypeError("it needs a folder's name")
    return Path(word)


def _port(word: str) -> int:
    if not (word.isdecimal() and int(word) < 1 << 16):
        raise argparse.ArgumentTypeError(f"{word} is not a port, from 0 to 65535")
    return int(word)


def _write(files: dict[str, bytes], folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with replacing(folder / name) as draft:
            draft.write_bytes(content)
    print(f"Wrote the site to {folder}. Put it on any static host, or open its index.html.")


def _serve(files: dict[str, bytes], port: int, opens: bool) -> None:
    try:
        server = site_server(files, port)
    except OSError as error:
        raise BadInput(f"port {port}: {error.strerror}; name another with --port") from error
    with server, suppress(KeyboardInterrupt):
        address = f"http://{LOOPBACK}:{server.server_port}/"
        print(f"Tallyho is at {address}  (Ctrl-C stops serving it)", flush=True)
        if opens:
            webbrowser.open(address)
        server.serve_forever()
