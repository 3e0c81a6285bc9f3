# On a projection path: a model client or call, or an image.
rules:
  - id: model-or-image-library
    languages: [python]
    severity: ERROR
    message: "`$API` brings a model or an image onto a projection path."
    metadata: {rule: 4}
    patterns:
      - pattern-either:
          - pattern: import $MODULE
          - pattern: from google import $MODULE
          - pattern: __import__($MODULE, ...)
          - pattern: importlib.import_module($MODULE, ...)
      - metavariable-regex: &library
          metavariable: $MODULE
          regex: |-
            (?x) ["']? (?P<API>
              @?anthropic | @?openai | @ai-sdk | cohere | groq | litellm | llama_cpp | mistralai | ollama
              | @?langchain\w* | llama_?index | pydantic_ai | ai(?=["'/]|$) | @?(?:google[./])?(?:genai|generative-?ai)
              | transformers | vertexai | vllm | PIL | cv2 | imageio | skimage | jimp | sharp
            ) (?!\w)

  - id: model-or-image
    languages: [python, javascript, typescript]
    severity: ERROR
    message: "`$API` brings a model or an image onto a projection path."
    metadata: {rule: 4}
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern: $API(...)
              - patterns:
                  - pattern-inside: "$ALIAS = $API\n..."
                  - pattern: $ALIAS.$METHOD(...)
          - metavariable-regex:
              metavariable: $API
              regex: |-
                (?x) (?:[\w.()]*\.)? (?:
                  (?:completions|messages|responses)\.(?:create|stream|parse)
                  | generate_?[cC]ontent\w* | a?completion | LLMRequest
                  | (?:generate|stream)(?:Text|Object) | init_chat_model | .*\.invoke_model\w*
                  | (?:\w*_)? (?:llm|vlm|vision) (?: _?(?i:client|model) )? (?:\.\w+)?
                  | (?:model|model_?[cC]lient) \. a?(?:ask|chat|complete|generate|invoke|predict)\w*
                  | (?:describe|analy[sz]e|caption|load|read|encode)_?(?i:image|screenshot|portrait|png)\w*
                  | Image\.(?:open|new|from\w+) | imread
                ) $
      - patterns:
          - pattern-inside: '"..."'
          - pattern-regex: |-
              (?x) (?|
                (?<=["'`]) (?P<API> image_url | input_image | data:image | image/(?:png|jpeg|webp) ) (?=[/"'`])
                | (?P<API> /chat/completions | /v1/messages ) (?=["'`])
              )

  - id: model-or-image-parameter
    languages: [python]
    severity: ERROR
    message: The parameter `$API` brings an image onto a projection path.
    metadata: {rule: 4}
    patterns:
      - pattern: "def $F(..., $API, ...): ..."
      - focus-metavariable: $API
      - &is-image
        metavariable-regex:
          metavariable: $API
          regex: (?i)(?:\w+_)?(?:images?|img|screenshot|pixels|png)(?:_?(?:b64|base64|bytes|data|path|url))?$

  - id: model-or-image-javascript
    languages: [javascript, typescript]
    severity: ERROR
    message: "`$API` brings a model or an image onto a projection path."
    metadata: {rule: 4}
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern: function (..., $API, ...) { ... }
              - pattern: function $F(..., $API, ...) { ... }
          - focus-metavariable: $API
          - *is-image
      - patterns:
          - pattern-either:
              - pattern: import $X from "$MODULE"
              - pattern: import {$X} from "$MODULE"
              - pattern: import * as $X from "$MODULE"
              - pattern: require("$MODULE")
              - pattern: import("$MODULE")
          - metavariable-regex: *library
