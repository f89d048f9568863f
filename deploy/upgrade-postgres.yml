# Overrides docker-compose.yml to upgrade a Postgres 17 volume. docs/hosting.md has the commands.
services:
  # The same service name, so that Compose never runs two servers on the old data directory.
  postgres:
    image: postgres:17
    # The image's entrypoint would initialize an empty volume, and its upgrade would then succeed.
    entrypoint: [postgres]
    command: []
    user: postgres
    volumes: !override
      - postgres:/var/lib/postgresql/data
    restart: "no"

  upgrade:
    image: postgres:18
    user: postgres
    environment:
      PGUSER: baton
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env to the password of the existing database}
    volumes:
      - postgres:/var/lib/postgresql
    depends_on:
      postgres:
        condition: service_healthy
    entrypoint:
      - bash
      - -euo
      - pipefail
      - -c
      - |
        if [ -s "$$PGDATA/PG_VERSION" ]; then
          echo "$$PGDATA already holds a Postgres 18 cluster. Nothing was changed."
          exit 0
        fi
        # The cluster is renamed to PGDATA only when complete, so a failure leaves nothing to serve.
        staging="$$PGDATA.partial"
        rm -rf "$$staging"
        initdb --pgdata "$$staging" --username "$$PGUSER" --auth trust --no-instructions
        pg_ctl start --pgdata "$$staging" --options "-c listen_addresses= -k $$staging"
        # initdb has created this role. The ALTER ROLE that follows in the dump sets its password.
        pg_dumpall --host postgres --no-password |
          sed "0,/^CREATE ROLE $$PGUSER;/{//d}" |
          psql --host "$$staging" --dbname postgres --set ON_ERROR_STOP=1 --quiet --output /dev/null
        vacuumdb --host "$$staging" --all --analyze-only --quiet
        pg_ctl stop --pgdata "$$staging" --timeout 3600
        cp /var/lib/postgresql/pg_hba.conf "$$staging"
        sync --file-system "$$staging"
        mv --no-target-directory "$$staging" "$$PGDATA"
        sync "$$PGDATA/.."
        echo "Upgraded to Postgres 18. Run: docker compose up --detach --build"
