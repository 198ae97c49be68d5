# Two images: `--target service` for everything, and `--target training` for the train worker.
ARG PYTHON=python:3.12-slim
ARG NODE=node:22-slim

FROM ${NODE} AS web
WORKDIR /src/services/web
COPY services/web/package.json services/web/package-lock.json ./
RUN npm ci
COPY services/web ./
RUN npm run build

FROM ${PYTHON} AS build
ENV UV_NO_CACHE=1 UV_COMPILE_BYTECODE=1 VIRTUAL_ENV=/opt/goldnote/venv
RUN pip install --no-cache-dir uv && python -m venv --without-pip $VIRTUAL_ENV
WORKDIR /src
COPY requirements requirements
RUN uv pip install --no-deps -r requirements/service.txt
COPY . .
COPY --from=web /src/services/goldnote_gateway/static services/goldnote_gateway/static
RUN GOLDNOTE_WEB_IS_BUILT=1 uv pip install --no-deps .
ARG ENCODER=sentence-transformers/all-MiniLM-L6-v2
RUN $VIRTUAL_ENV/bin/python -c "import sys, shutil; from goldnote.encoder.folder import source; \
    shutil.copytree(source(sys.argv[1], '/tmp/cache'), '/opt/goldnote/encoder')" "$ENCODER"

FROM build AS build-training
RUN uv pip install --no-deps --torch-backend cpu -r requirements/torch.txt -r requirements/all.txt

FROM ${PYTHON} AS base
RUN useradd --uid 10001 --home-dir /tmp goldnote && install -d -o goldnote /run/goldnote
ENV PATH=/opt/goldnote/venv/bin:$PATH \
    GOLDNOTE_ENCODER=/opt/goldnote/encoder \
    GOLDNOTE_CACHE=/tmp/cache \
    HF_HUB_OFFLINE=1
USER 10001

FROM base AS training
COPY --from=build-training /opt/goldnote /opt/goldnote
CMD ["python", "-m", "goldnote_suggest", "worker", "train"]

FROM base AS service
COPY --from=build /opt/goldnote /opt/goldnote
EXPOSE 8000
CMD ["python", "-m", "goldnote_gateway"]
