# The models that streamer downloads. Their weights are not part of this project.
detector:
  repository: openai/privacy-filter
  revision: 7ffa9a043d54d1be65afb281eddf0ffbe629385b
  files: [model.safetensors, tokenizer.json]
  licence: Apache-2.0
language_model:
  repository: prism-ml/Bonsai-1.7B-gguf
  revision: 210a9e99f79cb184909d49595906526eb2b3dd9a
  files: [Bonsai-1.7B-Q1_0.gguf]
  licence: Apache-2.0
judge: # of perplexity, in `streamer eval`
  repository: facebook/xglm-564M
  stand_in: FacebookAI/xlm-roberta-base
  licence: MIT
