# Needs SOUNDALIKE_SECRET_KEY and POSTGRES_PASSWORD in a file named .env: see docs/server.md.

x-soundalike: &soundalike
  build: .
  environment:
    DATABASE_URL: postgresql://soundalike:${POSTGRES_PASSWORD:?set it in .env}@db/soundalike
    REDIS_URL: redis://redis:6379/0
    SOUNDALIKE_SECRET_KEY: ${SOUNDALIKE_SECRET_KEY:?set it in .env}
    SOUNDALIKE_URL: ${SOUNDALIKE_URL:-http://127.0.0.1:${SOUNDALIKE_PORT:-8000}}

x-after-migrate: &after-migrate
  restart: unless-stopped
  depends_on:
    migrate: {condition: service_completed_successfully}

services:
  db:
    image: pgvector/pgvector:0.8.6-pg18
    command: postgres -c shared_buffers=2GB -c max_wal_size=4GB -c random_page_cost=1.1
    shm_size: 2gb
    restart: unless-stopped
    environment:
      POSTGRES_USER: soundalike
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - database:/var/lib/postgresql
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username soundalike
      interval: 2s
      retries: 30

  redis:
    image: redis:8
    command: [redis-server, --save, ""]
    restart: unless-stopped
    healthcheck:
      test: redis-cli ping
      interval: 2s
      retries: 30

  migrate:
    <<: *soundalike
    command: prepare
    depends_on:
      db: {condition: service_healthy}
      redis: {condition: service_healthy}

  web:
    <<: [*soundalike, *after-migrate]
    command: web --host 0.0.0.0
    ports:
      - 127.0.0.1:${SOUNDALIKE_PORT:-8000}:8000

  worker:
    <<: [*soundalike, *after-migrate]
    command: worker

volumes:
  database:
