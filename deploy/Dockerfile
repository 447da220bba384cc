# From the root of the repository: docker build -f deploy/Dockerfile -t matchlock .
FROM node:22-bookworm-slim AS node

FROM rust:1.95-bookworm AS build
COPY --from=node /usr/local/bin/ /usr/local/bin/
COPY --from=node /usr/local/lib/node_modules/ /usr/local/lib/node_modules/
RUN rustup target add wasm32-unknown-unknown
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry --mount=type=cache,target=/source/target \
    cargo build --release --locked -p matchlock-cli && cp target/release/matchlock /matchlock

FROM debian:bookworm-slim
# The authorities that vouch for PostgreSQL, NATS, S3 and the mail server.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /matchlock /usr/local/bin/
RUN install -d -o 65532 -g 65532 /data
USER 65532:65532
ENV MATCHLOCK_LISTEN=0.0.0.0:8080 MATCHLOCK_DATA=/data
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["matchlock"]
CMD ["serve"]
