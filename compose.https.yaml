# The server at https://DOMAIN/, behind Caddy, which gets and renews the certificate. Point the
# domain at this machine and open ports 80 and 443, then:
#   DOMAIN=games.example.com docker compose -f compose.https.yaml up -d
services:
  yokohama-duel:
    extends: { file: compose.yaml, service: yokohama-duel }
    ports: !reset []
    environment:
      YOKOHAMA_PUBLIC_URL: https://${DOMAIN:?set DOMAIN to the name that points at this machine}/
      # It publishes no port, so only Caddy reaches it.
      YOKOHAMA_TRUSTED_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16

  caddy:
    image: caddy:2
    command: [caddy, reverse-proxy, --from, "${DOMAIN}", --to, "yokohama-duel:8080"]
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    volumes:
      - certificates:/data
    logging:
      driver: local

volumes:
  games:
  certificates:
