import json

import pytest

from phonetics.errors import InputError
from tests.corpus.research.conftest import completion

BUSY = (429, '{"error": {"message": "Slow down"}}')


@pytest.fixture
def ask(server):
    from corpus.research.experiments.chat import Chat

    def ask(*conversations, key="", timeout=30, retries=0):
        chat = Chat(server.url, "tiny", key, timeout, retries, 0.7, 40, parallel=1)
        return list(chat.replies(conversations, seed=3))

    return ask


def test_sends_the_turns_and_a_seed_of_its_own_for_each_call(server, ask):
    replies = ask(["one", "two", "three"], ["four"], key="secret")
    assert [reply.text for reply in replies] == ["A line of verse"] * 2
    first, second = server.requests
    assert [each["role"] for each in first["messages"]] == ["user", "assistant", "user"]
    assert (first["model"], first["seed"], second["seed"]) == ("tiny", 6, 7)
    assert server.keys == ["Bearer secret"] * 2


def test_keeps_an_openai_key_from_other_endpoints(server, ask, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "private")
    ask(["one"])
    assert server.keys == ["Bearer none"]


def test_waits_out_a_rate_limit(server, ask):
    server.script(BUSY, BUSY, "At last")
    assert ask(["one"], retries=2)[0].text == "At last"


def test_a_call_that_times_out_is_a_miss(server, ask):
    server.script(TimeoutError, "In time")
    late, prompt = ask(["one"], ["two"], timeout=1)
    assert (late.failure, prompt.text) == ("no answer in 1 s", "In time")


@pytest.mark.parametrize(
    "answer",
    [BUSY, (503, "{}"), (200, "<p>Hello"), (200, "{broken"), (200, "{}"), (200, '{"choices": []}')],
)
def test_one_bad_answer_does_not_end_the_run(server, ask, answer):
    server.script(answer, "Better")
    bad, good = ask(["one"], ["two"])
    assert bad.failure and not bad.text
    assert good.text == "Better"


@pytest.mark.parametrize("text", ["", " \n", None])
def test_an_empty_reply_is_not_asked_again(server, ask, text):
    server.script(text)
    (reply,) = ask(["one"], retries=3)
    assert (reply.text, reply.failure, len(server.requests)) == ("", "", 1)


def test_tells_of_a_reply_that_was_cut_short(server, ask):
    server.script((200, completion("And all the", "length")))
    assert ask(["one"])[0].cut_short


def test_gives_up_on_an_endpoint_that_keeps_failing(server, ask):
    server.answer = lambda prompt: BUSY
    with pytest.raises(InputError, match=r"Gave up on .* HTTP 429"):
        ask(*[["one"]] * 500)
    assert len(server.requests) < 500


def test_a_refusal_ends_the_run_with_its_reason(server, ask):
    server.answer = lambda prompt: (401, '{"error": {"message": "Wrong key"}}')
    with pytest.raises(InputError, match="Wrong key"):
        ask(["one"], ["two"])


def test_says_when_the_endpoint_has_gone(server, ask):
    server.shutdown()
    server.server_close()
    with pytest.raises(InputError, match="no connection"):
        ask(["one"])


def test_limits_a_reply_by_the_name_that_ollama_knows(server, ask):
    ask(["one"])
    (request,) = server.requests
    assert (request["max_tokens"], request.get("max_completion_tokens")) == (40, None)


def test_limits_a_reply_by_the_newer_name_where_the_older_is_refused(server, ask):
    refusal = "'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."
    server.script((400, json.dumps({"error": {"message": refusal}})), "A line")
    assert ask(["one"])[0].text == "A line"
    request = server.requests[-1]
    assert (request.get("max_tokens"), request["max_completion_tokens"]) == (None, 40)
