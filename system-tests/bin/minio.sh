# A private MinIO server for with-servers. Tests find it through MINIO_ENDPOINT, MINIO_ROOT_USER and
# MINIO_ROOT_PASSWORD. Its one KMS key is named staging.

minio_pid=

start_minio() {
  unset "${!MINIO_@}"
  local address log="$scratch/minio.log"
  address="127.0.0.1:$(free_port)"
  MINIO_ROOT_PASSWORD="$(head -c 18 /dev/urandom | base64 | tr '+/' 'ab')"
  export MINIO_ENDPOINT="http://$address" MINIO_ROOT_USER=tester MINIO_ROOT_PASSWORD

  # With no console and no check for updates, it listens on one port and calls nobody.
  MINIO_BROWSER=off MINIO_UPDATE=off MINIO_CALLHOME_ENABLE=off \
    MINIO_KMS_SECRET_KEY="staging:$(head -c 32 /dev/urandom | base64)" \
    "$tools/minio/bin/minio" server --address "$address" --certs-dir "$scratch/minio-certs" "$scratch/minio" \
    >"$log" 2>&1 &
  minio_pid=$!
  local deadline=$((SECONDS + 120))
  while kill -0 "$minio_pid" 2>/dev/null && ((SECONDS < deadline)); do
    if grep -qs '^API: ' "$log"; then return; fi
    sleep 0.2
  done
  echo "Cannot start MinIO:" >&2
  cat "$log" >&2
  return 1
}

stop_minio() {
  if [[ -n "$minio_pid" ]]; then
    kill -KILL "$minio_pid"
    wait "$minio_pid" 2>/dev/null
  fi
}
