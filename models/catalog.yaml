# The models that streamer downloads. Their weights are not part of this project.
default: # the base of our own tagger
  repository: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
  revision: e8f8c211226b894fcb81acc59f3b34ba3efd5f42
  files: [model.safetensors, sentencepiece.bpe.model]
  licence: Apache-2.0
privacy-filter:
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
teacher: # of the default detector, in training only
  repository: FacebookAI/xlm-roberta-base
  revision: e73636d4f797dec63c3081bb6ed5c7b0bb3f2089
  licence: MIT
