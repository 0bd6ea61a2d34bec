# Two nodes on one PostgreSQL, behind nginx on port 8080. From the project's folder:
#   POSTGRES_PASSWORD=… docker compose -f docs/hosting/compose.postgres.yaml up -d --build
name: yokohama-duel-postgres

x-node: &node
  build: ../..
  restart: unless-stopped
  environment:
    YOKOHAMA_DATABASE: postgres://yokohama@postgres/yokohama
    PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password}
    YOKOHAMA_PASSPHRASE: ${YOKOHAMA_PASSPHRASE:-}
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
      - "8080:8080"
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
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password}
    volumes:
      - games:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, yokohama]
      interval: 5s
    logging: *rotating

volumes:
  games:
