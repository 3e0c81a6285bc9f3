"""The names that we need of LangChain and LangGraph, and that are not public. Each use is guarded."""

# The methods of a chat model that lie between its provider and its callbacks.
GENERATE = "_generate_with_cache"
GENERATE_ASYNC = "_agenerate_with_cache"

# The method with which a configurable model from `init_chat_model` builds the model that a run has chosen.
BUILD_MODEL = "_model"

# The property that names the kind of a chat model.
MODEL_TYPE = "_llm_type"

# The cached property in which a chat model describes itself to its callbacks.
DESCRIPTION = "_serialized"

# A key in the metadata of a graph's step, with a different value for each step.
STEP = "langgraph_checkpoint_ns"
