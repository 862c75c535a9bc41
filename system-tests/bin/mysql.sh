# A private MySQL server for with-servers. Tests find it through MYSQL_PORT; root has no password.

mysql_pid=

start_mysql() {
  MYSQL_PORT="$(free_port)"
  export MYSQL_PORT
  local log="$scratch/mysql.log"
  local mysqld=("$tools/mysql/bin/mysqld" --no-defaults --user="$(id -un)" --datadir="$scratch/mysql"
    --log-error="$log")

  if "${mysqld[@]}" --initialize-insecure; then
    # Row-based binary logging, which Debezium reads, is the default.
    "${mysqld[@]}" --bind-address=127.0.0.1 --port="$MYSQL_PORT" --socket="$scratch/mysql.sock" --mysqlx=OFF \
      --default-time-zone=+00:00 &
    mysql_pid=$!
    local deadline=$((SECONDS + 120))
    while kill -0 "$mysql_pid" 2>/dev/null && ((SECONDS < deadline)); do
      if grep -q 'ready for connections' "$log"; then return; fi
      sleep 0.2
    done
  fi
  echo "Cannot start MySQL:" >&2
  cat "$log" >&2
  return 1
}

# Its data is about to be deleted, so there is nothing to shut down cleanly for.
stop_mysql() {
  if [[ -n "$mysql_pid" ]]; then
    kill -KILL "$mysql_pid"
    wait "$mysql_pid" 2>/dev/null
  fi
}
