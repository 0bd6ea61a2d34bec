# For RAILWAY_DOCKERFILE_PATH: the project's Dockerfile less the one line that Railway refuses.
# A test keeps the two in step.
FROM rust:1.95-slim-bookworm AS build
WORKDIR /src
# The dependencies first, in a layer that lasts until they change.
COPY Cargo.toml Cargo.lock ./
COPY .cargo .cargo
COPY benches benches
COPY src/build.rs src/
RUN echo 'fn main() {}' > src/main.rs && cargo build --profile dist --locked
COPY . .
RUN touch src/main.rs && cargo build --profile dist --locked

FROM debian:bookworm-slim
RUN install -d -o 10001 -g 10001 /data
COPY --from=build /src/target/dist/yokohama-duel /usr/local/bin/
USER 10001:10001
WORKDIR /data
ENV YOKOHAMA_LISTEN=0.0.0.0 YOKOHAMA_DATABASE=/data/yokohama-duel.db
EXPOSE 8080
HEALTHCHECK --interval=30s --timeout=10s --start-period=10s CMD ["yokohama-duel", "health", "--no-wake"]
ENTRYPOINT ["yokohama-duel"]
