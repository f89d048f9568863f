# docs/hosting.md says how to use this. Both variables go in a .env file beside it.
name: baton

services:
  server:
    build: .
    command:
      - serve
      - --host=0.0.0.0
      - --public-url=${BATON_PUBLIC_URL:?set it in .env to the address that devices reach, like https://baton.example.com:7420}
    environment:
      DATABASE_URL: postgres://baton@postgres/baton
      # Apart from the URL, so that any character will do.
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env to a long random password}
      BATON_METRICS_TOKEN: ${BATON_METRICS_TOKEN:-}
    ports:
      - 7420:7420
    depends_on:
      postgres:
        condition: service_healthy
    healthcheck:
      test: [CMD, baton, admin, status]
      interval: 15s
      start_period: 60s
    restart: unless-stopped
    init: true
    cap_drop: [ALL]
    security_opt: [no-new-privileges:true]
    ulimits:
      nofile: 65536

  postgres:
    image: postgres:18
    # Postgres 17 kept its data at the volume's root. Never initialize an empty database beside it.
    entrypoint:
      - sh
      - -ec
      - |
        if [ -s /var/lib/postgresql/PG_VERSION ] && [ ! -s "$$PGDATA/PG_VERSION" ]; then
          echo 'The volume holds Postgres 17 data, which is unchanged. To upgrade it, see "From Postgres 17" in docs/hosting.md.' >&2
          exit 1
        fi
        exec docker-entrypoint.sh "$$@"
      - sh
    command: [postgres]
    environment:
      POSTGRES_USER: baton
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env to a long random password}
    volumes:
      - postgres:/var/lib/postgresql
    healthcheck:
      # Over TCP, which the temporary server of the first start does not listen on.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=baton]
      interval: 5s
      retries: 20
    restart: unless-stopped

volumes:
  postgres:
