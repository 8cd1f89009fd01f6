# Built from the checkout's root: docker build -f deploy/Dockerfile .
FROM python:3.11-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY bot bot
COPY cogs cogs
COPY tables tables
RUN python -m venv /opt/lairkeeper \
    && /opt/lairkeeper/bin/pip install --no-cache-dir --constraint constraints.txt .
# A copy that has been through Windows may have CRLF line endings, which sh cannot run.
COPY deploy/entrypoint.sh ./
RUN tr -d '\r' < entrypoint.sh > /opt/lairkeeper/entrypoint.sh

FROM python:3.11-slim
COPY --from=build /opt/lairkeeper /opt/lairkeeper
RUN useradd --uid 10001 --no-create-home lairkeeper \
    && install --directory --owner lairkeeper --mode 700 /data
# The data folder is then /data/lairkeeper. SQLite's scratch files go on the volume too.
ENV PATH=/opt/lairkeeper/bin:$PATH XDG_DATA_HOME=/data SQLITE_TMPDIR=/data
USER 10001
WORKDIR /data
VOLUME /data
ENTRYPOINT ["sh", "/opt/lairkeeper/entrypoint.sh"]
CMD ["run"]
