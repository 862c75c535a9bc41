# A private PostgreSQL cluster for with-servers. Tests find it through PGPORT, and pgbench on PATH.

postgres_bin="$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -n 1)"

# PostgreSQL refuses to run as root.
as_owner() {
  if [[ $EUID == 0 ]]; then (cd / && runuser -u postgres -- "$@"); else "$@"; fi
}

start_postgres() {
  unset "${!PG@}"
  PGPORT="$(free_port)"
  export PGPORT PGHOST=127.0.0.1 PGUSER=postgres PGDATABASE=postgres PATH="$postgres_bin:$PATH"

  mkdir "$scratch/postgres"
  if [[ $EUID == 0 ]]; then chown postgres "$scratch/postgres"; fi
  as_owner "$postgres_bin/initdb" -D "$scratch/postgres" -U postgres -A trust -E UTF8 --locale=C --no-sync >/dev/null
  cat >>"$scratch/postgres/postgresql.conf" <<CONF
listen_addresses = '127.0.0.1'
port = $PGPORT
unix_socket_directories = ''
wal_level = logical
fsync = off
CONF
  if ! as_owner "$postgres_bin/pg_ctl" -D "$scratch/postgres" -l "$scratch/postgres/log" -s -w start; then
    cat "$scratch/postgres/log" >&2
    return 1
  fi
}

stop_postgres() {
  if [[ -f "$scratch/postgres/postmaster.pid" ]]; then
    as_owner "$postgres_bin/pg_ctl" -D "$scratch/postgres" -m immediate -s -w stop
  fi
}
