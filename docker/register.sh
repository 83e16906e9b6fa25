#!/bin/sh
# Creates or updates one connector for each NAME.json in a folder.
set -eu

if [ $# -ne 2 ]; then
  echo "Usage: register.sh WORKER_URL FOLDER" >&2
  exit 2
fi

for file in "$2"/*.json; do
  if [ ! -f "$file" ]; then
    echo "$2 has no NAME.json file." >&2
    exit 1
  fi
  name=$(basename "$file" .json)
  # A worker refuses requests while it rebalances. Its answer repeats the config, so it shows only on failure.
  if ! answer=$(curl -sS --fail-with-body --retry 3 --retry-all-errors -X PUT -H 'Content-Type: application/json' \
    --data-binary "@$file" "$1/connectors/$name/config" 2>&1); then
    printf '%s was not registered: %s\n' "$file" "$answer" >&2
    exit 1
  fi
  echo "Registered $name."
done
