"""The one client for a model, on any OpenAI-compatible endpoint. It has no default endpoint.

The `openai` client would replace only a POST and a retry loop, and is large and slow to load.
"""

from __future__ import annotations

import json
import logging
import re
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from typing import Any, Self

from avatar_dsl.errors import InputError, SelfPerceptionError, printable, quoted
from selfperception.models import extra
from selfperception.models.redaction import Redacted, Redactor
from selfperception.settings import ModelSettings

TIMEOUT = 120  # Seconds for each try, unless the settings give another.
MAX_TIMEOUT = 86_400
ATTEMPTS = 3
MAX_WAIT = 60
MAX_BYTES = 4 << 20

# Some models put their reasoning before </think>. A JSON answer may also contain that tag.
_THOUGHT = re.compile(r".*</think>(?=\s*(?:\{|```))|.*</think>", re.DOTALL)
_TRANSIENT = re.compile(r"408|429|5\d\d|server_error|rate_limit_exceeded")
# The parts of a request that we can do without, and how an endpoint names each when it refuses it.
_OPTIONAL = {
    "response_format": r"response[_ ]?(?:format|schema|mime)|json[_ ]schema|structured.output|text\.format",
    "temperature": r"temperature",
    "max_tokens": r"max_(?:completion_|output_)?tokens",
}
# No common tokenizer makes one token of two of these: words, numbers, and signs that stand alone.
_AT_LEAST_A_TOKEN = re.compile(r"[^\W\d_]+(?:'[a-z]+)?|\d+|(?<!\S)[^\w\s]+(?!\S)")
_PROMPT_TOKENS = ("prompt_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")

_log = logging.getLogger("selfperception")


class ModelError(SelfPerceptionError):
    """The model gave no answer that can be used."""


class TransientError(ModelError):
    """A failure that may not happen on the next try."""

    wait: float | None = None  # The seconds that the endpoint asks us to wait.


class _OptionRefused(ModelError):
    """The endpoint or the model does not take a JSON schema, a temperature or a token limit."""

    def __init__(self, message: str, option: str) -> None:
        super().__init__(message)
        self.option = option


@dataclass(frozen=True)
class _Response:
    status: int
    text: str
    wait: float | None  # The seconds that the endpoint asks us to wait.

    @property
    def is_success(self) -> bool:
        return 200 <= self.status < 300


@dataclass(frozen=True)
class Reply:
    text: str  # As it came.
    model: str  # As the endpoint names it.
    is_cut_off: bool = False
    citations: tuple[tuple[str, str], ...] = ()  # The title and URL of each page that a search gave.
    prompt_tokens: int = 0  # 0 if the endpoint does not say.
    warning: str = ""  # That the model read only a part of the prompt.
    has_reasoned: bool = False

    def as_text(self) -> str:
        if self.is_cut_off:
            raise ModelError("the model's reply was cut off at its token limit")
        text = self.text.strip()
        if not text.startswith(("{", "```")):
            thought = _THOUGHT.match(text)
            if thought:
                text = text[thought.end() :].strip()
        if not text:
            raise ModelError("the model's reply is empty")
        return text

    def as_object(self) -> dict[str, Any]:
        text = self.as_text()
        # Some models put words or a fence around the object.
        start = re.search(r'\{\s*"', text) or re.search(r"\{\s*\}", text)
        if start:
            with suppress(ValueError, RecursionError):
                answer, _ = json.JSONDecoder(strict=False).raw_decode(text, start.start())
                return dict(answer)
        raise ModelError(f"the model's reply is not a valid JSON object: {printable(text[:300])}")


@dataclass(frozen=True)
class Model:
    url: str = field(repr=False)
    name: str
    key: str = field(default="", repr=False)
    timeout: float = TIMEOUT
    _warnings: list[str] = field(default_factory=list, init=False, repr=False, compare=False)
    _unusable_options: set[str] = field(default_factory=set, init=False, repr=False, compare=False)

    @classmethod
    def from_environment(cls, hint: str = "", default_timeout: float = TIMEOUT) -> Self:
        _require_extra()
        settings = ModelSettings()
        url = settings.model_url
        name = settings.model
        if not url or not name:
            needed = "give SELFPERCEPTION_MODEL_URL (such as …/v1) and SELFPERCEPTION_MODEL"
            raise ModelError(f"no model is set: {needed}{hint}")
        if not re.match(r"https?://[^\s/]+\S*$", url):
            raise ModelError("SELFPERCEPTION_MODEL_URL must start with http:// or https://")
        timeout = parse_timeout(settings.model_timeout, default_timeout)
        return cls.checked(url, name, settings.model_key, "SELFPERCEPTION_MODEL_KEY", timeout)

    @classmethod
    def checked(cls, url: str, name: str, key: str, key_variable: str, timeout: float) -> Self:
        _require_extra()
        if not re.fullmatch(r"[!-~]*", key):
            raise ModelError(f"{key_variable} holds a space or a character that no key has")
        return cls(url, printable(name), key, timeout)

    @property
    def host(self) -> str:
        after_scheme = self.url.partition("://")[2]
        authority = re.split("[/?#]", after_scheme)[0]
        return authority.rpartition("@")[2]

    def ask(self, content: list[dict[str, Any]], schema: dict[str, Any]) -> dict[str, Any]:
        """The model's JSON answer to one message. Not every endpoint holds it to the schema."""
        return self.send(self.request([{"role": "user", "content": content}], schema)).as_object()

    def chat(self, system: str, message: str) -> str:
        messages = [{"role": "system", "content": system}, {"role": "user", "content": message}]
        reply = self.send(self.request(messages))
        if reply.warning and not self._warnings:  # Once, although a caller asks many times.
            self._warnings.append(reply.warning)
            _log.warning("%s", reply.warning)
        return reply.as_text()

    def send_briefly(self, messages: list[dict[str, Any]], max_tokens: int) -> Reply:
        """At temperature 0 and with a token limit, as far as the model can answer with those."""
        options = {"temperature": 0, "max_tokens": max_tokens}
        usable = {name: value for name, value in options.items() if name not in self._unusable_options}
        reply = self.send(self.request(messages) | usable)
        if "max_tokens" in usable and reply.is_cut_off and reply.has_reasoned:  # Its reasoning used them up.
            self._unusable_options.add("max_tokens")
            return self.send_briefly(messages, max_tokens)
        return reply

    def request(
        self,
        messages: list[dict[str, Any]],
        schema: dict[str, Any] | None = None,
        tools: Sequence[object] = (),
    ) -> dict[str, Any]:
        """The body to send, with the secrets taken out of all its text."""
        # No temperature or token limit: models differ in which they accept, and under which name.
        body: dict[str, Any] = {"model": self.name, "messages": _redact_messages(messages)}
        if schema:
            form = {"name": "answer", "strict": True, "schema": schema}
            body["response_format"] = {"type": "json_schema", "json_schema": form}
        if tools:
            body["tools"] = list(tools)
        return body

    def send(self, request: dict[str, Any]) -> Reply:
        try:
            completion = self._complete_with_retries(request)
        except _OptionRefused as refusal:  # A prompt with a schema describes its answer too.
            self._unusable_options.add(refusal.option)
            return self.send({key: value for key, value in request.items() if key != refusal.option})
        return self._read_reply(request, completion)

    def _complete_with_retries(self, body: dict[str, Any]) -> dict[str, Any]:
        for attempt in range(ATTEMPTS - 1):
            try:
                return self._complete(body)
            except TransientError as error:
                time.sleep(2**attempt if error.wait is None else error.wait)
        return self._complete(body)

    def _complete(self, body: dict[str, Any]) -> dict[str, Any]:
        response = self._post(body)
        try:
            data = json.loads(response.text)
        except (ValueError, RecursionError):
            data = None
        choice = _dig(data, "choices", 0)
        # OpenRouter reports a provider's failure inside a 200, at the top or in the choice.
        error = _dig(data, "error") or _dig(choice, "error")
        if not response.is_success or error or _dig(choice, "finish_reason") == "error":
            explanation = _explain_error(error) or str(data or response.text)
            raise self._classify_failure(body, response, error, explanation)
        if not isinstance(choice, dict):
            raise ModelError("the endpoint's reply is not a chat completion. Does the URL end in /v1?")
        return dict(data)

    def _classify_failure(
        self, body: dict[str, Any], response: _Response, error: Any, explanation: str
    ) -> ModelError:
        status = response.status
        if response.is_success:
            status = _dig(error, "code") or 502
        message = f"the model's endpoint answered {self._quote(status)}: {self._quote(explanation)}"
        for option, names in _OPTIONAL.items():
            if status in (400, 422) and option in body and re.search(names, f"{explanation} {error}", re.I):
                return _OptionRefused(message, option)
        # OpenAI answers 429 for an empty account too, and retrying does not help then.
        if not _TRANSIENT.fullmatch(str(status)) or _dig(error, "code") == "insufficient_quota":
            return ModelError(message)
        wait = response.wait
        if wait is not None and wait > MAX_WAIT:
            return ModelError(f"{message} It asks for a wait of {wait:.0f} s.")
        failure = TransientError(message)
        failure.wait = wait
        return failure

    def _post(self, body: dict[str, Any]) -> _Response:
        import httpx  # A dry run sends nothing.

        from selfperception import outbound

        headers = {}
        if self.key:
            headers["Authorization"] = f"Bearer {self.key}"
        data = bytearray()
        try:
            url = httpx.URL(self.url)
            path = url.path.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
            # A connection for each request, so threads and forked children share none.
            with (
                closing(outbound.Client(self.timeout)) as http,
                http.stream("POST", url.copy_with(path=path), json=body, headers=headers) as response,
            ):
                for chunk in response.iter_bytes():
                    data += chunk
                    if len(data) > MAX_BYTES:
                        raise ModelError(f"the model's reply is over {MAX_BYTES >> 20} MiB")
        except InputError as error:
            raise ModelError(str(error)) from None
        except httpx.TimeoutException:
            hint = "SELFPERCEPTION_MODEL_TIMEOUT can give it longer."
            raise ModelError(f"the model did not answer in {self.timeout:g} s. {hint}") from None
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            raise TransientError(f"cannot reach the model's endpoint: {self._quote(error)}") from None
        except (OSError, ValueError, OverflowError) as error:
            raise ModelError(f"check the URL, the proxy and the certificates: {self._quote(error)}") from None
        return _Response(response.status_code, data.decode(errors="replace"), outbound.retry_after(response))

    def _read_reply(self, request: dict[str, Any], completion: dict[str, Any]) -> Reply:
        choice = completion["choices"][0]
        message = choice.get("message")
        finish_reason = choice.get("finish_reason")
        refusal = _dig(message, "refusal")
        if refusal:
            raise ModelError(f"the model refused: {self._quote(refusal)}")
        if finish_reason == "content_filter":
            raise ModelError("the model refused: its content filter stopped the reply")
        model_name = self._hide_key(str(completion.get("model") or self.name))
        counts = [_dig(completion, "usage", key) for key in _PROMPT_TOKENS]
        prompt_tokens = sum(count for count in counts if isinstance(count, int))
        return Reply(
            text=self._hide_key(_read_content(message)),
            model=printable(model_name[:200]),
            is_cut_off=finish_reason == "length",
            citations=_read_citations(message),
            prompt_tokens=prompt_tokens,
            warning=_truncation_warning(request, prompt_tokens),
            has_reasoned=_has_reasoned(completion, message),
        )

    def _hide_key(self, text: str) -> str:
        """Some endpoints repeat the key that they were given."""
        if len(self.key) < 12:  # A local server's key may be an ordinary word.
            return text
        return text.replace(self.key, "[key]")

    def _quote(self, value: object) -> str:
        """What an endpoint said, on one short line and without the key."""
        text = str(value)
        if self.key:
            text = text.replace(self.key, "[key]")
        return printable(text.strip()[:300])


def parse_timeout(setting: str, default: float) -> float:
    if not setting:
        return default
    with suppress(ValueError):
        seconds = float(setting)
        if 0 < seconds <= MAX_TIMEOUT:
            return seconds
    raise ModelError(
        f"SELFPERCEPTION_MODEL_TIMEOUT is a number of seconds, over 0 and at most {MAX_TIMEOUT:,}, "
        f"not {quoted(setting)}"
    )


def _require_extra() -> None:
    if not extra.is_installed():
        raise ModelError(extra.MISSING)


def _read_content(message: Any) -> str:
    content = _dig(message, "content")
    if isinstance(content, list):
        content = "".join(str(_dig(part, "text") or "") for part in content)
    if not isinstance(content, str):
        return ""
    return content.encode(errors="replace").decode()


def _has_reasoned(completion: dict[str, Any], message: Any) -> bool:
    if _dig(completion, "usage", "completion_tokens_details", "reasoning_tokens"):
        return True
    if _dig(message, "reasoning_content") or _dig(message, "reasoning"):
        return True
    content = _read_content(message).strip()
    # An endpoint that hides the reasoning gives no text at all.
    return not content or bool(re.match(r"<think>(?!\s*</think>)", content))


def _read_citations(message: Any) -> tuple[tuple[str, str], ...]:
    annotations = _dig(message, "annotations")
    if not isinstance(annotations, list):
        return ()
    pages = [_dig(annotation, "url_citation") for annotation in annotations]
    return tuple((str(_dig(page, "title") or ""), str(_dig(page, "url"))) for page in pages)


def _explain_error(error: Any) -> str:
    """OpenRouter says only "Provider returned error", and keeps the provider's own answer in `metadata`."""
    message = str(_dig(error, "message") or error or "")
    raw = _dig(error, "metadata", "raw")
    with suppress(TypeError, ValueError, RecursionError):
        raw = json.loads(raw)
    if not raw:
        return message
    provider = _dig(error, "metadata", "provider_name") or "the provider"
    cause = _dig(raw, "error", "message") or _dig(raw, 0, "error", "message") or _dig(raw, "message") or raw
    return f"{message}: {provider} said: {cause}"


def _truncation_warning(request: dict[str, Any], tokens_read: int) -> str:
    """Ollama drops what does not fit in its context, and only the count of tokens shows it."""
    texts = [message["content"] for message in request["messages"] if isinstance(message["content"], str)]
    least = sum(len(_AT_LEAST_A_TOKEN.findall(text)) for text in texts)
    if not 0 < tokens_read < 0.9 * least:
        return ""
    return (
        f"the model saw only a part of what was sent: it read {tokens_read:,} tokens of at least {least:,}. "
        "Raise its context length (in Ollama, OLLAMA_CONTEXT_LENGTH)."
    )


def _redact_messages(messages: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """A message's content is text, or a list of parts, some of which are text."""
    copies = [dict(message) for message in messages]
    places = []  # Each dictionary that holds a text, with the text's key.
    for message in copies:
        if isinstance(message["content"], str):
            places.append((message, "content"))
        else:
            message["content"] = [dict(part) for part in message["content"]]
            places += [(part, "text") for part in message["content"] if "text" in part]
    places = [(holder, key) for holder, key in places if not isinstance(holder[key], Redacted)]
    texts = Redactor().all(holder[key] for holder, key in places)
    for (holder, key), text in zip(places, texts, strict=True):
        holder[key] = text
    return copies


def _dig(value: Any, *path: str | int) -> Any:
    """The value at this path in parsed JSON, or None if there is none."""
    try:
        for step in path:
            value = value[step]
    except (LookupError, TypeError):
        return None
    return value
