#!/usr/bin/env bash
# What can be checked of the container and the service without running them.
set -euo pipefail
cd "$(dirname "$0")/../.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

npx --yes dockerfile-utils@0.16.3 lint Dockerfile
.venv/bin/check-jsonschema --builtin-schema vendor.compose-spec compose.yaml
# It wants the program to exist, and only warns of a misspelt key.
sed 's|/opt/tablee/bin/tablee|/bin/true|' deploy/tablee.service >"$work/tablee.service"
said=$(systemd-analyze verify "$work/tablee.service" 2>&1) || { echo "$said"; exit 1; }
if grep tablee.service <<<"$said"; then
  exit 1
fi
