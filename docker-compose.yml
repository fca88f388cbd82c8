# See docs/deploy.md.
name: intent-studio

x-studio: &studio
  build: .
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://studio@postgres/studio
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    BROKER_URL: redis://redis:6379/0
    STUDIO_HOSTS: localhost,127.0.0.1,${STUDIO_HOSTS:-}
    STUDIO_BEHIND_TLS: ${STUDIO_BEHIND_TLS:-false}
    STUDIO_FETCH_ALLOWED_HOSTS: ${STUDIO_FETCH_ALLOWED_HOSTS:-}
  volumes:
    - data:/data
  depends_on:
    setup:
      condition: service_completed_successfully

services:
  setup:
    <<: *studio
    command: intent-studio setup
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy

  web:
    <<: *studio
    ports:
      - ${STUDIO_LISTEN:-127.0.0.1:8000}:8000
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 15s

  training-worker:
    <<: *studio
    command: intent-studio worker training

  documents-worker:
    <<: *studio
    command: intent-studio worker documents

  sweep:
    <<: *studio
    command: intent-studio sweep

  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: studio
      POSTGRES_PASSWORD: *password
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=studio]
      interval: 3s
      retries: 20

  # Holds only job ids, which the sweep sends again, so it needs no volume.
  redis:
    image: redis:7-alpine
    restart: unless-stopped
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 3s
      retries: 20

volumes:
  data:
  postgres:
