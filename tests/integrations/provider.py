"""A provider on loopback, and each framework's real client for it, in each way that it can run."""

import asyncio
import json
import threading
from contextlib import aclosing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import MappingProxyType

import agents
import httpx2
import openai
import pydantic_ai
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.tools import tool
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.memory import InMemorySaver
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.providers.openai import OpenAIProvider

from selfperception.integrations import langchain, openai_agents
from selfperception.integrations import pydantic_ai as for_pydantic_ai

FAILURE = "a failure"


class Calls(int):
    """A step in which the model calls its tool so many times at once."""

    function = MappingProxyType({"name": "look_up", "arguments": "{}"})


class CallOf(Calls):
    """A step in which the model calls one other tool."""

    def __new__(cls, name, **arguments):
        step = super().__new__(cls, 1)
        step.function = {"name": name, "arguments": json.dumps(arguments)}
        return step


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.bodies.append(body)
        step = self.server.scripts[
            next(one["content"] for one in body["messages"] if one["role"] == "user")
        ].pop(0)
        self.send_response(400 if step == FAILURE else 200)
        self.send_header("Content-Type", "text/event-stream" if body.get("stream") else "application/json")
        self.end_headers()
        try:
            if step != FAILURE:
                (self._stream if body.get("stream") else self._answer)(step)
        except ConnectionError:
            pass

    def _deltas(self, step):
        if isinstance(step, Calls):
            call = {"type": "function", "function": dict(step.function)}
            yield {"tool_calls": [call | {"index": at, "id": f"call{at}"} for at in range(step)]}
            return
        for piece in step:  # Text, or a function that holds up the rest.
            yield {"content": (piece() or "") if callable(piece) else piece}

    def _with(self, kind, **choice):
        head = {"id": f"reply{len(self.server.bodies)}", "object": kind, "created": 1, "model": "stub"}
        return json.dumps(head | {"choices": [{"index": 0, **choice}]}).encode()

    def _answer(self, step):
        deltas = list(self._deltas(step))
        message = (
            deltas[0] if isinstance(step, Calls) else {"content": "".join(one["content"] for one in deltas)}
        )
        self.wfile.write(
            self._with("chat.completion", message=message | {"role": "assistant"}, finish_reason="stop")
        )

    def _stream(self, step):
        for delta in self._deltas(step):
            data = self._with("chat.completion.chunk", delta=delta | {"role": "assistant"})
            self.wfile.write(b"data: %s\n\n" % data)
        data = self._with("chat.completion.chunk", delta={}, finish_reason="stop")
        self.wfile.write(b"data: %s\n\ndata: [DONE]\n\n" % data)

    def log_message(self, *arguments):
        pass


class Provider(ThreadingHTTPServer):
    """`scripts` has the steps that answer each first user message."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url, self.scripts, self.bodies = f"http://127.0.0.1:{self.server_port}/v1", {}, []
        threading.Thread(target=self.serve_forever, args=(0.005,)).start()

    def server_close(self):
        self.shutdown()
        super().server_close()


class Framework:
    """A way is a method that runs the agent for a customer, and gives or yields the text that it gets."""

    def __init__(self, provider, member, look_up=lambda: None, needs_approval=False, **options):
        def look_up_tool() -> str:
            """Look it up."""
            look_up()
            return "Found."

        look_up_tool.__name__ = "look_up"
        # With no certificates to load, a client is made at once.
        self.url, self.http = provider.url, httpx2.AsyncClient(verify=False, trust_env=False)
        self.client = openai.AsyncOpenAI(base_url=self.url, api_key="none", http_client=self.http)
        self.set_up(member, look_up_tool, needs_approval, {"conversation": self.customer_of} | options)

    async def texts(self, way, customer):
        if not way.startswith("stream"):
            call = getattr(self, way)
            return [await (asyncio.to_thread(call, customer) if "sync" in way else call(customer))]
        if "sync" in way:
            return await asyncio.to_thread(lambda: list(getattr(self, way)(customer)))
        async with aclosing(getattr(self, way)(customer)) as stream:
            return [text async for text in stream]

    def say(self, way, customer):
        return "".join(asyncio.run(self.texts(way, customer)))


class LangChain(Framework):
    ways = ("run", "run_sync", "stream", "stream_sync", "stream_events", "stream_v3", "stream_v3_sync")
    ways += ("stream_tokens_sync",)

    @staticmethod
    def customer_of(runtime):
        return runtime.execution_info.thread_id

    def set_up(self, member, look_up, needs_approval, options):
        blocking = httpx2.Client(verify=False, trust_env=False)
        self.model = ChatOpenAI(
            model="stub", base_url=self.url, api_key="none", http_client=blocking, http_async_client=self.http
        )
        middleware = [HumanInTheLoopMiddleware({"look_up": True})] * needs_approval + options.pop(
            "others", []
        )
        middleware.append(langchain.SelfPerception(member, propose=False, **options))
        saver = InMemorySaver() if needs_approval else None
        self.agent = create_agent(self.model, [tool(look_up)], middleware=middleware, checkpointer=saver)

    def given(self, customer, **config):
        return {"messages": customer}, {"configurable": {"thread_id": customer}, **config}

    async def run(self, customer):
        return (await self.agent.ainvoke(*self.given(customer)))["messages"][-1].text

    def run_sync(self, customer):
        return self.agent.invoke(*self.given(customer))["messages"][-1].text

    async def stream(self, customer):
        async with aclosing(self.agent.astream(*self.given(customer), stream_mode="messages")) as stream:
            async for message, _ in stream:
                if message.type != "tool":
                    yield message.text

    def stream_sync(self, customer):
        stream = self.agent.stream(*self.given(customer), stream_mode="messages")
        return (message.text for message, _ in stream if message.type != "tool")

    async def stream_events(self, customer):
        async for event in self.agent.astream_events(*self.given(customer), version="v2"):
            if event["event"] == "on_chat_model_stream":
                yield event["data"]["chunk"].text

    async def stream_v3(self, customer):
        async for message in (await self.agent.astream_events(*self.given(customer), version="v3")).messages:
            async for text in message.text:
                yield text

    def stream_v3_sync(self, customer):
        for message in self.agent.stream_events(*self.given(customer), version="v3").messages:
            yield from message.text

    def stream_tokens_sync(self, customer):
        class Tokens(BaseCallbackHandler):
            def on_llm_new_token(self, token, **rest):
                tokens.append(token)

        tokens, self.model.streaming = [], True
        self.agent.invoke(*self.given(customer, callbacks=[Tokens()]))
        return tokens


class PydanticAI(Framework):
    ways = ("run", "run_sync", "stream", "stream_output", "stream_events", "stream_nodes")

    @staticmethod
    def customer_of(context):
        return context.deps

    def set_up(self, member, look_up, needs_approval, options):
        self.agent = pydantic_ai.Agent(
            OpenAIChatModel("stub", provider=OpenAIProvider(openai_client=self.client)),
            tools=[pydantic_ai.Tool(look_up, requires_approval=needs_approval)],
            output_type=[str, pydantic_ai.DeferredToolRequests] if needs_approval else str,
            capabilities=[for_pydantic_ai.SelfPerception(member, propose=False, **options)],
        )

    async def run(self, customer):
        return str((await self.agent.run(customer, deps=customer)).output)

    def run_sync(self, customer):
        with asyncio.Runner():
            return str(self.agent.run_sync(customer, deps=customer).output)

    async def stream(self, customer):
        async with self.agent.run_stream(customer, deps=customer) as result:
            if isinstance(self.agent.output_type, list):
                await result.get_output()
                return
            async for text in result.stream_text(delta=True, debounce_by=None):
                yield text

    async def stream_output(self, customer):
        before = ""
        async with self.agent.run_stream(customer, deps=customer) as result:
            async for text in result.stream_output(debounce_by=None):
                assert text.startswith(before)
                yield text.removeprefix(before)
                before = text

    async def stream_events(self, customer):
        async with self.agent.run_stream_events(customer, deps=customer) as events:
            async for event in events:
                yield self.text_in(event)

    async def stream_nodes(self, customer):
        async with self.agent.iter(customer, deps=customer) as run:
            async for node in run:
                if self.agent.is_model_request_node(node):
                    async with node.stream(run.ctx) as events:
                        async for event in events:
                            yield self.text_in(event)

    def text_in(self, event):
        if event.event_kind == "part_start":
            return getattr(event.part, "content", "")
        return getattr(event.delta, "content_delta", "") if event.event_kind == "part_delta" else ""


class OpenAIAgents(Framework):
    ways = ("run", "run_sync", "stream", "stream_items")

    @staticmethod
    def customer_of(wrapper):
        return wrapper.context

    def set_up(self, member, look_up, needs_approval, options):
        model = agents.OpenAIChatCompletionsModel("stub", self.client)
        self.config = agents.RunConfig(model=model, tracing_disabled=True)
        self.agent = agents.Agent("A", tools=[agents.function_tool(look_up, needs_approval=needs_approval)])
        openai_agents.add_self_perception(self.agent, member, propose=False, **options)

    def start(self, run, customer):
        return run(self.agent, customer, context=customer, run_config=self.config)

    async def run(self, customer):
        return (await self.start(agents.Runner.run, customer)).final_output or ""

    def run_sync(self, customer):
        with asyncio.Runner():
            return self.start(agents.Runner.run_sync, customer).final_output or ""

    async def stream(self, customer):
        result, self.events = self.start(agents.Runner.run_streamed, customer), []
        try:
            async for event in result.stream_events():
                if event.type == "raw_response_event":
                    self.events.append(event.data.model_dump_json())
                    yield event.data.delta if event.data.type == "response.output_text.delta" else ""
        finally:
            result.cancel()

    async def stream_items(self, customer):
        async for event in self.start(agents.Runner.run_streamed, customer).stream_events():
            if getattr(event, "name", "") == "message_output_created":
                yield agents.ItemHelpers.text_message_output(event.item)
