"""A chat page with the live portrait, for one person on their own machine. You are the Captain.

python examples/chat/app.py [MODEL], with a pydantic-ai model such as openai:gpt-5, or none for a stand-in.
"""

import asyncio
import io
import sys
from pathlib import Path
from typing import Annotated, Literal

import uvicorn
from fastapi import Body, FastAPI, HTTPException, Response
from fastapi.responses import FileResponse
from pydantic_ai import Agent, ModelMessage, ModelResponse, TextPart, ToolCallPart, ToolReturnPart
from pydantic_ai.exceptions import AgentRunError
from pydantic_ai.models.function import AgentInfo, FunctionModel

from selfperception import Crew, RefusedError, parse_profile
from selfperception.integrations.pydantic_ai import SelfPerception

LOOK = "hair { style: long  color: #3b2a20 }  outfit.primary_color: teal  expression_resting: gentle_smile"


async def stand_in(messages: list[ModelMessage], request: AgentInfo) -> ModelResponse:
    """Not a model. It reads its block aloud, and proposes any message that looks like `hair.style: bun`."""
    await asyncio.sleep(0.8)
    last = messages[-1].parts[-1]
    if isinstance(last, ToolReturnPart):
        return ModelResponse([TextPart(last.content)])
    if ":" in last.content:
        return ModelResponse(
            [ToolCallPart("propose_appearance", {"changes": last.content, "reason": "You asked."})]
        )
    lines = [
        line for line in request.instructions.splitlines() if line.startswith(("hair", "outfit", "notice"))
    ]
    return ModelResponse([TextPart("\n".join(["My block says:", *lines]))])


def chat_app(model: str | None = None) -> FastAPI:
    crew = Crew.open(":memory:", stale_after=float("inf"))
    crew.add("counselor", role="counselor", profile=parse_profile(LOOK))
    agent = Agent(
        model or FunctionModel(stand_in),
        instructions="You are the ship's Counselor. Be brief.",
        capabilities=[SelfPerception(crew.member("counselor"))],
    )
    app, history = FastAPI(docs_url=None, redoc_url=None), []

    def report(state: str) -> None:
        crew.ingest({"agent_id": "counselor", "working_state": state, "mouth_active": state == "responding"})

    @app.get("/")
    def page() -> Response:
        return FileResponse(Path(__file__).with_name("page.html"))

    @app.get("/portrait.png")
    def portrait() -> Response:
        crew.portrait("counselor", frame="bust").save(png := io.BytesIO(), "PNG")
        return Response(png.getvalue(), media_type="image/png", headers={"Cache-Control": "no-store"})

    @app.get("/state")
    def state() -> dict:
        return {"block": crew.member("counselor").self_block(), "proposals": crew.proposals()}

    @app.post("/say")
    async def say(text: Annotated[str, Body(embed=True, min_length=1, max_length=4000)]) -> str:
        report("responding")
        try:
            result = await agent.run(text, message_history=history)
        except AgentRunError as error:
            report("blocked")
            raise HTTPException(502, str(error)) from None
        history.extend(result.new_messages())
        report("idle")
        return result.output

    @app.post("/decide")
    def decide(
        number: Annotated[int, Body()], decision: Annotated[Literal["approve", "reject"], Body()]
    ) -> None:
        try:
            (crew.approve if decision == "approve" else crew.reject)(number)
        except RefusedError as error:
            raise HTTPException(409, str(error)) from None

    report("idle")
    return app


if __name__ == "__main__":
    print("Open http://127.0.0.1:8728")
    uvicorn.run(chat_app(*sys.argv[1:2]), port=8728, log_level="warning")
