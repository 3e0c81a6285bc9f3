"""What only one of the two libraries can do."""

import pytest
from livekit.agents import Agent, AgentSession, function_tool
from pipecat.frames import frames
from pipecat.processors.aggregators.llm_context import LLMContext

from selfperception.integrations.pipecat import services
from selfperception.integrations.runs import Run
from tests.test_docs import examples
from tests.voice import pipecat_rig
from tests.voice.livekit_rig import LiveKit
from tests.voice.pipecat_rig import Pipecat
from tests.voice.stand_ins import Call, until
from tests.voice.test_sessions import HELLO, notices, reject_a_proposal, turn

pytestmark = pytest.mark.anyio


async def test_the_manuals_examples_run(ship, states):
    session, llm = AgentSession(vad=None, turn_handling={"turn_detection": "manual"}), Pipecat(None).model()
    for example in examples("python", ["docs/agent/voice.md"]):
        exec(example, {"me": ship.counselor, "session": session, "llm": llm})
    assert states == ["thinking", "idle"] * 2


async def test_livekit_keeps_the_block_and_the_tool_after_a_handoff(ship, states):
    class Orders(Agent):
        async def on_enter(self):
            self.session.generate_reply()

    @function_tool
    async def transfer():
        """Hand the caller over."""
        return Orders(instructions="Take orders.")

    rig = LiveKit(LiveKit.integration(ship.counselor, report=True), [Call("transfer", {})], HELLO)
    rig.agent = Agent(instructions="Greet.", tools=[transfer])
    async with rig:
        await rig.ask("Hi.")
        await until(lambda: rig.spoken)
    assert rig.requests[1][0]["content"].startswith("Take orders.\n\n[INTEROCEPTION]")
    assert rig.tools == ["propose_appearance"]


async def test_livekit_acknowledges_nothing_for_a_node_that_asks_no_model(ship, states):
    class Scripted(Agent):
        async def llm_node(self, chat_ctx, tools, model_settings):
            return "We are closed."

    reject_a_proposal(ship)
    rig = LiveKit(LiveKit.integration(ship.counselor, report=True))
    rig.agent = Scripted(instructions="")
    async with rig:
        await turn(rig, states)
    assert rig.spoken == ["We are closed."]
    assert notices(ship)


async def test_livekit_takes_nothing_from_a_reply_that_is_never_used(ship, states):
    ship.switch_on("emotions")
    reject_a_proposal(ship)
    async with LiveKit(
        LiveKit.integration(ship.counselor, report=True), ["<intent emotion=sad>Oh."], HELLO
    ) as rig:
        # As its preemptive generation does, before the user's turn has ended.
        early = rig.session._activity._generate_reply(schedule_speech=False)
        await until(lambda: rig.requests and not rig.answers[1:])
        await rig.user_speaks(True)
        await until(lambda: ship.counselor.projection().traits["working_state"] == "listening")
        early._cancel()
        await rig.user_speaks(False)
        await turn(rig, states)
    assert "rejected" in rig.requests[1][0]["content"]
    assert ship.counselor.projection().traits["expression"] != "sad"


async def test_livekit_reports_thinking_before_the_block_is_read(ship, states, monkeypatch):
    seen = []
    catch_up = Run.catch_up_async

    async def note_state(run, record):
        seen.append(states[-1])
        return await catch_up(run, record)

    monkeypatch.setattr(Run, "catch_up_async", note_state)
    async with LiveKit(LiveKit.integration(ship.counselor, report=True), HELLO) as rig:
        await turn(rig, states)
    assert seen == ["thinking"]


async def test_livekit_moves_no_mouth_without_audio(ship, states):
    async with LiveKit(LiveKit.integration(ship.counselor, report=True), HELLO) as rig:
        rig.session.output.set_audio_enabled(False)
        await turn(rig, states)
    assert states[-3:] == ["thinking", "responding", "idle"]


@pytest.mark.filterwarnings("ignore:.*system.*:DeprecationWarning")
@pytest.mark.parametrize("stored", [[], [{"role": "system", "content": "Be brief."}]])
async def test_pipecat_sends_one_system_message_without_a_system_instruction(ship, states, stored):
    rig = Pipecat(Pipecat.integration(ship.counselor, report=True), HELLO, instructions=None)
    rig.context = LLMContext(list(stored))
    async with rig:
        await turn(rig, states)
    assert [one["role"] for one in rig.requests[0]] == ["system", "user"]
    assert rig.requests[0][0]["content"].startswith("Be brief.\n\n" * len(stored) + "[INTEROCEPTION]")
    assert rig.context.get_messages()[: len(stored)] == stored


async def test_pipecat_gives_the_users_own_tool_the_stored_context(ship, states):
    contexts = []

    async def look_up(params):
        """Look the order up."""
        contexts.append(params.context)
        await params.result_callback("Shipped.")

    rig = Pipecat(Pipecat.integration(ship.counselor, report=True), [Call("look_up", {})], HELLO)
    rig.context = LLMContext(tools=[look_up])
    async with rig:
        await turn(rig, states)
    assert contexts == [rig.context]
    assert sorted(rig.tools) == ["look_up", "propose_appearance"]
    assert len(rig.context.tools.standard_tools) == 1


async def test_pipecat_moves_the_mouth_for_words_that_are_played_after_the_end_frame(ship, states):
    async with Pipecat(Pipecat.integration(ship.counselor, report=True)) as rig:
        await rig.worker.queue_frames([frames.TTSSpeakFrame("Goodbye."), frames.EndFrame()])
        await rig.running
    assert states[-2:] == ["responding+mouth", "idle"]


async def test_pipecat_comes_to_rest_when_a_text_gives_no_sound(ship, states, monkeypatch):
    async def silence(*_):
        yield None

    monkeypatch.setattr(services, "WAIT_SECONDS", 0.01)
    monkeypatch.setattr(pipecat_rig.Synthesizer, "run_tts", silence)
    async with Pipecat(Pipecat.integration(ship.counselor, report=True), HELLO) as rig:
        await turn(rig, states)
        assert states[-2:] == ["thinking", "idle"]


async def test_pipecat_gives_a_realtime_service_only_its_states(ship, states, monkeypatch, caplog):
    realtime = frames.LLMServiceMetadataFrame(service_name="realtime", is_realtime_service=True)
    rig = Pipecat(Pipecat.integration(ship.counselor, report=True), HELLO)
    model = rig.model()
    answers = iter([realtime])  # Only when attached: the aggregators would expect a real one's frames.
    own = model.service_metadata_frame
    monkeypatch.setattr(model, "service_metadata_frame", lambda: next(answers, None) or own())
    monkeypatch.setattr(rig, "model", lambda: model)
    async with rig:
        await turn(rig, states)
    assert ("INTEROCEPTION" in str(rig.requests), rig.tools) == (False, [])
    assert states[-3:] == ["thinking", "responding+mouth", "idle"]
    assert "a realtime model gets no block or stack" in caplog.text
