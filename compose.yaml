# The server on port 8080. Settings go in a file `.env` beside this one: see docs/hosting.md.
# Volumes are named after the folder. Giving the project or a volume another name strands hosts' games.
services:
  yokohama-duel:
    build: .
    pull_policy: build # Or `up` would keep the old image after `git pull`.
    restart: unless-stopped
    depends_on:
      settings-check: { condition: service_completed_successfully }
    ports:
      - "${HOST_PORT:-8080}:8080"
    env_file: &settings
      - { path: .env, required: false }
    environment:
      # With no default, so that Compose warns a host who typed it last time and has now left it out.
      YOKOHAMA_PASSPHRASE: ${YOKOHAMA_PASSPHRASE}
    volumes:
      - games:/data
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local # It rotates, which Docker's default does not.

  # Compose falls back on this file when none is named, which must not open a server that is meant for HTTPS.
  settings-check:
    image: debian:bookworm-slim
    network_mode: none
    env_file: *settings
    volumes:
      - certificates:/certificates:ro
    command:
      - sh
      - -c
      - |
        [ -n "$$COMPOSE_FILE" ] && exit 0
        [ -z "$$DOMAIN" ] && [ ! -e /certificates/caddy ] && exit 0
        echo "This folder is set up for HTTPS, so the server was not started on an open port. Its games are safe."
        echo "Write these lines in the file .env, with YOKOHAMA_PASSPHRASE if you use one:"
        echo "  COMPOSE_FILE=compose.https.yaml"
        echo "  DOMAIN=$${DOMAIN:-games.example.com}"
        echo "or COMPOSE_FILE=compose.yaml for plain HTTP. Then: docker compose up -d --remove-orphans"
        exit 1

volumes:
  games:
  certificates:
