ARG BASE=debian:13-slim

FROM ${BASE} AS python
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates python3 tzdata \
    && rm -rf /var/lib/apt/lists/*

FROM python AS build
RUN apt-get update \
    && apt-get install --yes --no-install-recommends python3-venv \
    && rm -rf /var/lib/apt/lists/*
COPY . /usr/src/tablee
RUN python3 -m venv /opt/tablee \
    && /opt/tablee/bin/pip install --no-cache-dir --constraint /usr/src/tablee/constraints.txt /usr/src/tablee

FROM python
RUN useradd --uid 1000 --no-create-home --home-dir /data tablee \
    && install --directory --owner tablee --group tablee --mode 700 /data
COPY --from=build /opt/tablee /opt/tablee
ENV PATH=/opt/tablee/bin:$PATH LANG=C.UTF-8 TABLEE_DATA=/data TABLEE_IN_CONTAINER=on
USER 1000:1000
WORKDIR /data
VOLUME /data
EXPOSE 8000
# A first start, or an upgrade, prepares the data before it answers.
HEALTHCHECK --start-period=5m --timeout=10s CMD ["python3", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); assert c.getresponse().status == 200"]
CMD ["tablee", "serve", "--host", "0.0.0.0", "--port", "8000"]
