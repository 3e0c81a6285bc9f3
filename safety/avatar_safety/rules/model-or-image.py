# ruleid: model-or-image-library
import openai
# ruleid: model-or-image-library
from PIL import Image as Picture
# ruleid: model-or-image-library
from google import genai


async def asks(runtime, client, self_id):
    # ruleid: model-or-image
    client.chat.completions.create(model="any", messages=[])
    # ruleid: model-or-image
    await runtime.llm_client.complete(request)
    # ruleid: model-or-image
    describe_image(portrait)
    # ruleid: model-or-image
    boto3.client("bedrock-runtime").invoke_model(body=body)
    # ruleid: model-or-image
    httpx.post(base + "/chat/completions")
    # ruleid: model-or-image
    return {"type": "image_url"}


# ruleid: model-or-image-parameter
def project(self_id, profile, screenshot: bytes | None = None): ...


def near_misses(model, snapshot, revision, image_count):
    """No call to openai, and no image_url."""
    values = model.model_dump()
    revision.update(values)
    messages.append(values)
    log.info("no vision model is called")
    return snapshot.model_copy()


# ruleid: model-or-image-library
from langchain.chat_models import init_chat_model
import aiohttp
