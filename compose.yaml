# `docker compose up -d` serves the local network on port 8000.
# For HTTPS or PostgreSQL, first copy deploy/compose.env to .env, beside this file. See docs/containers.md.
name: tablee

services:
  tablee:
    build: .
    hostname: tablee
    init: true
    restart: unless-stopped
    ports:
      - "${TABLEE_PUBLISH:-8000}:8000"
    volumes:
      - data:/data
    environment:
      DATABASE_URL: ${POSTGRES_PASSWORD:+postgres://tablee@postgres/tablee}
      PGPASSWORD: ${POSTGRES_PASSWORD:-}
    env_file:
      - path: .env
        required: false
    depends_on:
      postgres:
        condition: service_healthy
        required: false

  caddy:
    profiles: [caddy]
    image: caddy:2
    restart: unless-stopped
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    environment:
      TABLEE_URL: ${TABLEE_URL:-}
      TABLEE_UPSTREAM: tablee:8000

  postgres:
    profiles: [postgresql]
    image: postgres:17
    restart: unless-stopped
    volumes:
      - postgresql:/var/lib/postgresql/data
    environment:
      POSTGRES_USER: tablee
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, tablee]
      interval: 5s
      retries: 24

volumes:
  data:
  certificates:
  postgresql:
