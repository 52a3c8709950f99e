"""openai/privacy-filter, the detector of the paper, as int8 ONNX graphs."""
