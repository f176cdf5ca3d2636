"""The built site, on a plain file server, in a subfolder."""

import base64
import json
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from companion.play.presenter import Keeping
from companion.play.record import Record
from companion.play.session import Session
from companion.play.viewer import Viewer
from companion.play.wire import read_intent
from companion.storage.preferences import Preferences
from companion.table import SavedGames, digest
from tests.companion.play.taps import next_tap

BUILD = Path(__file__).resolve().parents[4] / "packaging" / "web" / "build.py"
FOLDER = "some school/play"
LINK = """import(new URL("state.js", document.querySelector("script[src$='main.js']").src).href)
    .then(({ state }) => state.link)"""


def build(root):
    subprocess.run([sys.executable, BUILD, root / FOLDER], check=True, stdout=subprocess.DEVNULL)
    return root


class _Files(SimpleHTTPRequestHandler):
    def log_request(self, code="-", size="-"):
        self.server.asked.append((self.path, int(code)))

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    def __init__(self, root):
        super().__init__(("127.0.0.1", 0), partial(_Files, directory=root))
        self.asked = []
        self.url = f"http://127.0.0.1:{self.server_port}/{FOLDER.replace(' ', '%20')}/"

    def handle_error(self, *_):
        """A page that is closed hangs up."""

    def stop(self):
        self.shutdown()
        self.server_close()


@contextmanager
def served(root):
    server = Server(root)
    threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
    try:
        yield server
    finally:
        server.stop()


def exported(tab, path):
    """The open game, as the page would save it."""
    path.write_bytes(base64.b64decode(json.loads(tab.js(f"{LINK}.then((link) => link.ask('export'))"))["base64"]))
    return path


def opened(file, folder):
    games = SavedGames(folder)
    return games.open(games.import_file(file))


class Twin:
    """The page's game in ordinary Python, which is sent every intent that the page is, and so knows the bot's move."""

    def __init__(self, tab, folder):
        self.tab, self._folder = tab, folder
        folder.mkdir(parents=True, exist_ok=True)
        keeping = Keeping(Preferences(folder / "preferences.json"), Record(folder / "record.json"))
        self._session = Session(SavedGames(folder), keeping, lambda seconds, work: None)
        self._session.seat("twin", Viewer())
        self.table = opened(exported(tab, folder / "game.databox"), folder)
        self._session.open(self.table)
        tab.js(f"""{LINK}.then((link) => {{
            const send = Object.getPrototypeOf(link).send.bind(link);
            window.sent = [];
            link.send = (intent, at) => (sent.push(intent), send(intent, at));
        }})""")

    @property
    def ended(self):
        return self.table.game.ending(self.table.state) is not None

    def play(self):
        """Taps the bot's next command in."""
        command, view = self.table.game.bot(self.table.state), self.tab.view()
        at = view["at"]
        for _ in range(100):
            self.tab.tap(next_tap(view, command))
            if (view := self.tab.view())["at"] != at:
                return self.follow()
        raise AssertionError(f"taps did not play {command}")

    def follow(self):
        for intent in json.loads(self.tab.js("JSON.stringify(sent.splice(0))")):
            self._session.send("twin", read_intent(intent))

    def agrees(self):
        theirs = opened(exported(self.tab, self._folder / "game.databox"), self._folder)
        try:
            return digest(theirs.state) == digest(self.table.state)
        finally:
            theirs.close()
