# From the project's root: docker build -f server/deploy/Dockerfile -t tickproof .

# The package is built here, since macOS and Windows cannot build it.
FROM debian:12-slim AS build
COPY . /src
RUN bash /src/run package

FROM debian:12-slim
RUN --mount=from=build,source=/src/build/package,target=/package \
    apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
        ca-certificates /package/*.deb \
    && rm -rf /var/lib/apt/lists/*
USER tickproof
WORKDIR /var/lib/tickproof
VOLUME /var/lib/tickproof
ENV TICKPROOF_CONFIG=/etc/tickproof/tickproof.conf TICKPROOF_HOST=0.0.0.0
EXPOSE 8080
ENTRYPOINT ["tickproof"]
CMD ["serve"]
