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
    # Each of these is passed on if .env sets it.
    STUDIO_SECRET_KEY:
    STUDIO_BEHIND_TLS:
    STUDIO_FETCH_ALLOWED_HOSTS:
    STUDIO_ACTIONS:
    STUDIO_ENCODER:
    STUDIO_LOG_REQUESTS:
    STUDIO_TRAINING_MINUTES:
    STUDIO_DOCUMENTS_MINUTES:
    STUDIO_JOB_MEMORY_MB:
    STUDIO_CACHE_MB:
    STUDIO_DISK_RESERVE_MB:
    STUDIO_SILENCE_SECONDS:
    STUDIO_S3_BUCKET:
    STUDIO_S3_PREFIX:
    STUDIO_S3_ENDPOINT:
    AWS_ACCESS_KEY_ID:
    AWS_SECRET_ACCESS_KEY:
    AWS_DEFAULT_REGION:
    EMAIL_URL:
    EMAIL_FROM:
  volumes:
    - data:/data
  depends_on:
    setup:
      condition: service_completed_successfully

x-check: &check
  interval: 60s
  timeout: 30s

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
    command: gunicorn studio.wsgi --workers=2 --threads=8 --timeout=120 --no-control-socket
    ports:
      - ${STUDIO_LISTEN:-127.0.0.1:8000}:8000
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 15s

  training-worker:
    <<: *studio
    command: intent-studio worker training
    healthcheck:
      <<: *check
      test: [CMD, intent-studio, alive, training]

  documents-worker:
    <<: *studio
    command: intent-studio worker documents
    healthcheck:
      <<: *check
      test: [CMD, intent-studio, alive, documents]

  sweep:
    <<: *studio
    command: intent-studio sweep
    healthcheck:
      <<: *check
      test: [CMD, intent-studio, alive, sweep]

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
