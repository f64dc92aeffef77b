# Needs SOUNDALIKE_SECRET_KEY and POSTGRES_PASSWORD in a file named .env: see docs/server.md.

x-logging: &logging
  driver: local  # which rotates

x-soundalike: &soundalike
  build: .
  logging: *logging
  volumes:
    # With no folder given, an empty volume stands in for it, and nothing looks there.
    - ${SOUNDALIKE_DATASETS:-no-datasets}:/datasets:ro
  environment:
    DATABASE_URL: postgresql://soundalike:${POSTGRES_PASSWORD:?set it in .env}@db/soundalike
    REDIS_URL: redis://redis:6379/0
    SOUNDALIKE_SECRET_KEY: ${SOUNDALIKE_SECRET_KEY:?set it in .env}
    SOUNDALIKE_URL: ${SOUNDALIKE_URL:-http://127.0.0.1:${SOUNDALIKE_PORT:-8000}}
    SOUNDALIKE_PROXIES: ${SOUNDALIKE_PROXIES:-}
    SOUNDALIKE_RATE_LIMIT: ${SOUNDALIKE_RATE_LIMIT:-}
    SOUNDALIKE_PROCESSES: ${SOUNDALIKE_PROCESSES:-}
    SOUNDALIKE_FIRST_POEMS: ${SOUNDALIKE_FIRST_POEMS:-}
    SOUNDALIKE_DATASETS: ${SOUNDALIKE_DATASETS:+/datasets}

x-after-migrate: &after-migrate
  restart: unless-stopped
  depends_on:
    migrate: {condition: service_completed_successfully}

services:
  db:
    image: pgvector/pgvector:0.8.6-pg18
    # Its buffers take a quarter of the memory, at most 2 GB. Its log quotes no failed statement.
    command:
      - sh
      - -c
      - >-
        quarter=$$(awk '/^MemTotal/ { print int($$2 / 4096) }' /proc/meminfo);
        exec docker-entrypoint.sh postgres
        -c shared_buffers=$$((quarter < 2048 ? quarter : 2048))MB
        -c max_wal_size=4GB -c random_page_cost=1.1
        -c log_min_messages=log -c log_min_error_statement=panic -c log_error_verbosity=terse
    logging: *logging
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
    logging: *logging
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
  no-datasets:
