# From the checkout's root: docker compose -f deploy/compose.yaml up --detach --build
name: lairkeeper

services:
  bot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: ../.env
    volumes:
      - data:/data
    # This brings it back after a reboot. After a failure, entrypoint.sh decides.
    restart: unless-stopped
    stop_grace_period: 2m
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    logging:
      driver: local

volumes:
  data:
