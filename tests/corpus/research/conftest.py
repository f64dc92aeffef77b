import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec

import pytest

from corpus.formats.poems import Poem, Stanza
from corpus.poems import chicago_corpus
from corpus.research.experiments.couplets import Line
from phonetics.lexicon import Lexicon
from phonetics.pronouncer import Pronouncer
from tests.needs import missing


class ChatServer(ThreadingHTTPServer):
    """Speaks OpenAI's protocol. `answer(prompt)` gives a reply's text, or (status, body)."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), ChatHandler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests, self.keys = [], []
        self.closing = threading.Event()
        self.answer = lambda prompt: "A line of verse"

    def script(self, *answers):
        waiting = iter(answers)
        self.answer = lambda prompt: next(waiting)


class ChatHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        self.server.keys.append(self.headers["Authorization"])
        answer = self.server.answer(request["messages"][-1]["content"])
        if answer is TimeoutError:
            self.server.closing.wait()
            return
        status, body = answer if isinstance(answer, tuple) else (200, completion(answer))
        self.send_response(status if self.path == "/v1/chat/completions" else 404)
        self.send_header("Content-Type", "text/html" if body[0] == "<" else "application/json")
        self.send_header("Retry-After-Ms", "1")
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *arguments):
        pass


def completion(text, finish_reason="stop"):
    message = {"role": "assistant", "content": text}
    return json.dumps({"choices": [{"message": message, "finish_reason": finish_reason}]})


@pytest.fixture
def server():
    if not find_spec("openai"):
        missing("needs openai")
    with ChatServer() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.closing.set()
        server.shutdown()


@pytest.fixture
def torch():
    if not find_spec("torch"):
        missing("needs torch")


@pytest.fixture(scope="session")
def line(pronouncer):
    return lambda text: Line(text, pronouncer.read(text).words)


@pytest.fixture(scope="session")
def small_dictionary(dictionary):
    words = """the a in of and at long all night knight light bright sight day way say play
        sea tree free be p cat hat sat mat moon soon noon tune hill still will fill orange"""
    return {word: dictionary[word] for word in words.split()}


@pytest.fixture(scope="session")
def small_lexicon(small_dictionary):
    return Lexicon(small_dictionary)


@pytest.fixture
def small_world(monkeypatch, small_dictionary):
    """The commands see a few words, and a corpus of one training poet and one test poet."""

    def poem(*lines):
        return Poem("", "", (Stanza(lines, ("a", "a", "b", "b")),))

    poems = [
        ("pope", poem("all the night", "in the light", "the long day", "all the way")),
        ("swift", poem("at the sea", "in a tree", "in the moon", "the long tune")),
    ]
    monkeypatch.setattr(chicago_corpus, "fetch", lambda cache: cache)
    monkeypatch.setattr(chicago_corpus, "read_corpus", lambda folder: poems)
    for command in ("lstm", "prompting"):
        name = f"corpus.management.commands.{command}.packaged_pronouncer"
        monkeypatch.setattr(name, lambda: Pronouncer(small_dictionary))
