# From the repository's root: docker build -f deploy/Dockerfile -t pii-streamer:0.2.0 .
FROM python:3.11-bookworm AS build

# By default llama.cpp is compiled for the CPU that builds it, and crashes on a lesser one.
# These flags need AVX2 on x86-64. For older CPUs, add -DGGML_AVX2=OFF -DGGML_BMI2=OFF -DGGML_FMA=OFF
# -DGGML_F16C=OFF -DGGML_AVX=OFF.
ARG CMAKE_ARGS="-DGGML_NATIVE=OFF -DGGML_OPENMP=OFF"

COPY . /source
WORKDIR /source
RUN python -m venv /opt/venv && /opt/venv/bin/pip install --no-cache-dir --constraint constraints.txt ".[hybrid]"

# The models are part of the image, so a worker needs no way out to the internet.
RUN /opt/venv/bin/streamer models --mode hybrid --models /opt/models && chmod -R a+rX /opt/models


FROM python:3.11-slim-bookworm

COPY --from=build /opt/models /opt/models
COPY --from=build /opt/venv /opt/venv
COPY deploy/sample_producer.py /opt/sample_producer.py

ENV PATH=/opt/venv/bin:$PATH \
    STREAMER_MODELS=/opt/models \
    STREAMER_HTTP_PORT=9464
USER 10001:10001
EXPOSE 9464
HEALTHCHECK --interval=10s --timeout=10s --start-period=120s \
    CMD ["python", "-c", "import os, urllib.request as web; web.urlopen('http://127.0.0.1:%s/ready' % os.environ['STREAMER_HTTP_PORT'])"]
ENTRYPOINT ["streamer"]
CMD ["worker"]
