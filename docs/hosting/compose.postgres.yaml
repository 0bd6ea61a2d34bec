# Two nodes on one PostgreSQL, behind nginx on port 8080. Write these lines in `.env` in the
# project's folder, and run `docker compose up -d` there:
#   COMPOSE_FILE=docs/hosting/compose.postgres.yaml
#   POSTGRES_PASSWORD=…
# The host's commands run on either node: `docker compose exec one yokohama-duel games`.
name: yokohama-duel-postgres

x-node: &node
  build: ../..
  pull_policy: build # Or `up` would keep the old image after `git pull`.
  restart: unless-stopped
  env_file:
    - { path: ../../.env, required: false }
  environment:
    YOKOHAMA_DATABASE: postgres://yokohama@postgres/yokohama
    PGPASSWORD: ${POSTGRES_PASSWORD:?write POSTGRES_PASSWORD=… in the file .env}
    # With no default, so that Compose warns a host who typed it last time and has now left it out.
    YOKOHAMA_PASSPHRASE: ${YOKOHAMA_PASSPHRASE}
    # The nodes publish no port, so only the balancer reaches them.
    YOKOHAMA_TRUSTED_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
  depends_on:
    postgres:
      condition: service_healthy
  logging: &rotating
    driver: local

services:
  one: *node
  two: *node

  balancer:
    image: nginx:stable-alpine
    restart: unless-stopped
    ports:
      - "${HOST_PORT:-8080}:8080"
    networks: [default, public]
    volumes:
      - ./balancer.conf:/etc/nginx/conf.d/default.conf:ro
    depends_on:
      one:
        condition: service_started
        restart: true
      two:
        condition: service_started
        restart: true
    logging: *rotating

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: yokohama
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?write POSTGRES_PASSWORD=… in the file .env}
    volumes:
      - games:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, yokohama]
      interval: 5s
      start_period: 2m # A slow machine takes a while to make the database.
    logging: *rotating

networks:
  # To a network without IPv6, Docker relays every IPv6 visitor from one address of its own.
  public:
    enable_ipv6: ${IPV6:-true}
    ipam:
      config: [{ subnet: "fd6b:1859:d0e1:2::/64" }] # Private. Docker picks one itself only from version 27.

volumes:
  games:
