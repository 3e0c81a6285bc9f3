"""What answers when no model is set. It is a few fixed rules, and understands nothing."""

import asyncio
import json
import re
from collections.abc import AsyncIterator

from pydantic_ai import ModelMessage, ToolReturnPart
from pydantic_ai.models.function import AgentInfo, DeltaToolCall, FunctionModel

ABOUT = "No model is set. A script answers: it reads out its block, and proposes changes that you type."
PAUSE = 0.1  # Seconds for each word, so that there is time to see the avatar talk.


async def _stream(messages: list[ModelMessage], request: AgentInfo) -> AsyncIterator[str | dict]:
    await asyncio.sleep(8 * PAUSE)
    last = messages[-1].parts[-1]
    if isinstance(last, ToolReturnPart):
        reply = last.content
    elif re.match(r"\s*[a-z_.]+:", last.content):
        arguments = json.dumps({"changes": last.content, "reason": "You asked."})
        yield {0: DeltaToolCall("propose_appearance", arguments)}
        return
    else:
        lines = re.findall(r"^(?:appearance|body|hair|outfit|notice).*", request.instructions, re.MULTILINE)
        reply = "\n".join(["<intent emotion=happy>I am a script, not a model. My block says:", *lines])
    for word in re.findall(r"\S+\s*", reply):
        yield word
        await asyncio.sleep(PAUSE)


MODEL = FunctionModel(stream_function=_stream)
