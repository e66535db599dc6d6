name: voevoda

x-voevoda: &voevoda
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  env_file: .env
  environment:
    DATABASE_URL: postgres://voevoda:${POSTGRES_PASSWORD:?Set it in deploy/.env}@postgres/voevoda
    REDIS_URL: redis://redis:6379/0
  volumes:
    - data:/data
  restart: unless-stopped
  depends_on:
    prepare:
      condition: service_completed_successfully
    redis:
      condition: service_started

services:
  prepare:
    <<: *voevoda
    command: voevoda prepare
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: *voevoda
    command: gunicorn campaign.wsgi --bind=0.0.0.0:8000 --workers=2 --threads=4
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request; urllib.request.urlopen("http://127.0.0.1:8000/healthz")
      interval: 30s
      timeout: 15s
      start_period: 30s

  worker:
    <<: *voevoda
    command: celery --app=campaign.celery worker --concurrency=6 --without-gossip --without-mingle

  beat:
    <<: *voevoda
    command: celery --app=campaign.celery beat

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: voevoda
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host=127.0.0.1 --username=voevoda
      interval: 5s
      start_period: 60s
    restart: unless-stopped

  # Nothing in Redis needs to survive: the database is the to-do list.
  redis:
    image: redis:7
    command: [redis-server, --save, ""]
    restart: unless-stopped

  proxy:
    image: caddy:2
    # Caddy reads a closing slash as a path, and would serve that one page only.
    command:
      - sh
      - -c
      - SITE_URL=$$(echo "$$SITE_URL" | sed 's,/*$$,,') exec caddy run --config /etc/caddy/Caddyfile
    environment:
      SITE_URL: ${SITE_URL:?Set it in deploy/.env}
    ports:
      - 80:80
      - 443:443
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped

volumes:
  certificates:
  data:
  postgres:
