# The Bones server, run as a user other than root. See docs/hosts.md.
FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/bones && /opt/bones/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home bones && install -d -o bones -g bones -m 700 /data
COPY --from=build /opt/bones /opt/bones
ENV PATH=/opt/bones/bin:$PATH \
    BONES_HOST=0.0.0.0 \
    BONES_BROWSER=off \
    BONES_DATA=/data \
    BONES_CACHE_DIR=/data/cache
USER bones
WORKDIR /data
VOLUME /data
EXPOSE 8150
HEALTHCHECK --start-period=60s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8150/healthz', timeout=5)"]
ENTRYPOINT ["bones"]
