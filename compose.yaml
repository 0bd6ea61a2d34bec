services:
  yokohama-duel:
    build: .
    restart: unless-stopped
    ports:
      - "8080:8080"
    environment:
      YOKOHAMA_PASSPHRASE: ${YOKOHAMA_PASSPHRASE:-}
    volumes:
      - games:/data
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local # It rotates, which Docker's default does not.

volumes:
  games:
