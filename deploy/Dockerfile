FROM python:3.13-slim AS build
RUN pip install --no-cache-dir uv && uv venv /app
COPY requirements/cluster.txt .
RUN uv pip install --python /app --compile-bytecode --require-hashes -r cluster.txt
COPY . /source
RUN uv pip install --python /app --compile-bytecode --no-deps /source

FROM python:3.13-slim
RUN useradd --uid 10001 hearts && install -d -o hearts -m 700 /data
COPY --from=build /app /app
COPY deploy/make-password.sh /usr/local/bin/
ENV PATH=/app/bin:$PATH HEARTS_DATA_DIR=/data PYTHONUNBUFFERED=1
USER hearts
WORKDIR /data
ENTRYPOINT ["moonshot-hearts"]
