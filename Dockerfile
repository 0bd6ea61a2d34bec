FROM rust:1.95-slim-bookworm AS build
WORKDIR /src
COPY . .
RUN cargo build --release --locked && strip target/release/yokohama-duel

FROM debian:bookworm-slim
RUN install -d -o 10001 -g 10001 /data
COPY --from=build /src/target/release/yokohama-duel /usr/local/bin/
USER 10001:10001
WORKDIR /data
VOLUME /data
ENV YOKOHAMA_LISTEN=0.0.0.0:8080 YOKOHAMA_DATABASE=/data/yokohama-duel.db
EXPOSE 8080
HEALTHCHECK --interval=30s --timeout=10s --start-period=10s CMD ["yokohama-duel", "health"]
ENTRYPOINT ["yokohama-duel"]
