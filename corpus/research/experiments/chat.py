"""Ask a model behind an OpenAI-compatible endpoint for replies."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from http import HTTPStatus
from json import JSONDecodeError

import openai
from openai.types.chat import ChatCompletion, ChatCompletionMessageParam

from corpus.research.experiments.prompts import Turns
from phonetics.errors import InputError

_MOST_FAILURES_IN_A_ROW = 5


@dataclass(frozen=True)
class Reply:
    text: str = ""
    cut_short: bool = False  # by the limit on tokens
    failure: str = ""  # why there is none


@dataclass(frozen=True)
class Chat:
    url: str
    model: str
    key: str = field(repr=False)
    timeout: float
    retries: int
    temperature: float
    max_tokens: int
    parallel: int

    def replies(self, conversations: Sequence[Turns], seed: int) -> Iterator[Reply]:
        """One reply to each, in order. The client retries time-outs, 429s and server errors."""
        # With no key at all, the client would send OPENAI_API_KEY to whoever is at this URL.
        client = openai.OpenAI(
            base_url=self.url,
            api_key=self.key or "none",
            timeout=self.timeout,
            max_retries=self.retries,
        )
        pool = ThreadPoolExecutor(self.parallel)
        try:
            failures = 0
            seeds = range(seed * len(conversations), (seed + 1) * len(conversations))
            for reply in pool.map(partial(self._ask, client), conversations, seeds):
                failures = failures + 1 if reply.failure else 0
                if failures == min(_MOST_FAILURES_IN_A_ROW, len(conversations)):
                    raise InputError(f"Gave up on {self.url}: {reply.failure}.")
                yield reply
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            client.close()

    def _ask(self, client: openai.OpenAI, turns: Turns, seed: int) -> Reply:
        messages: list[ChatCompletionMessageParam] = [
            {"role": "assistant", "content": turn} if i % 2 else {"role": "user", "content": turn}
            for i, turn in enumerate(turns)
        ]
        try:
            completion = self._complete(client, messages, seed)
        except openai.APITimeoutError:
            return Reply(failure=f"no answer in {self.timeout:g} s")
        except openai.APIConnectionError:
            return Reply(failure="no connection")
        except openai.APIStatusError as error:
            status = error.status_code
            if status == HTTPStatus.TOO_MANY_REQUESTS or status >= HTTPStatus.INTERNAL_SERVER_ERROR:
                return Reply(failure=f"HTTP {status}")
            raise InputError(f"{self.url} refused the request. {error.message[:300]}") from error
        except JSONDecodeError:
            return Reply(failure="its answer is not JSON")
        # The client checks nothing, and hands over a web page as a string.
        try:
            choice = completion.choices[0]
            return Reply((choice.message.content or "").strip(), choice.finish_reason == "length")
        except (AttributeError, IndexError, TypeError):
            return Reply(failure="its answer is not a chat completion")

    def _complete(
        self, client: openai.OpenAI, messages: list[ChatCompletionMessageParam], seed: int
    ) -> ChatCompletion:
        """Ollama ignores the limit's newer name, and OpenAI's newer models refuse the older."""
        create = partial(
            client.chat.completions.create,
            model=self.model,
            messages=messages,
            temperature=self.temperature,
            seed=seed,
        )
        try:
            return create(max_tokens=self.max_tokens)
        except openai.BadRequestError as error:
            if "max_completion_tokens" not in error.message:
                raise
        return create(max_completion_tokens=self.max_tokens)
