# The server at https://DOMAIN/, behind Caddy, which gets and renews the certificate. Point the domain at
# this machine, open ports 80 and 443, write these lines in `.env`, and run `docker compose up -d`:
#   COMPOSE_FILE=compose.https.yaml
#   DOMAIN=games.example.com
services:
  yokohama-duel:
    extends: { file: compose.yaml, service: yokohama-duel }
    depends_on: !reset {}
    ports: !reset []
    environment:
      YOKOHAMA_PUBLIC_URL: https://${DOMAIN:?write DOMAIN=your.domain in the file .env}/
      # It publishes no port, so only Caddy reaches it.
      YOKOHAMA_TRUSTED_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16

  caddy:
    image: caddy:2
    command: [caddy, reverse-proxy, --from, "${DOMAIN}", --to, "yokohama-duel:8080"]
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    networks: [default, public]
    volumes:
      - certificates:/data
    logging:
      driver: local

networks:
  # To a network without IPv6, Docker relays every IPv6 visitor from one address of its own.
  public:
    enable_ipv6: ${IPV6:-true}
    ipam:
      config: [{ subnet: "fd6b:1859:d0e1:1::/64" }] # Private. Docker picks one itself only from version 27.

volumes:
  games:
  certificates:
