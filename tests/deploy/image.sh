#!/usr/bin/env bash
# Builds the Dockerfile with buildah, on a base made by debootstrap, and plays on the image. As root; takes minutes.
# With chroot and vfs it needs no container engine, no registry and no overlay file system.
set -euo pipefail
cd "$(dirname "$0")/../.."
work=$(mktemp -d)
trap 'rm -rf --one-file-system "$work"' EXIT
export BUILDAH_ISOLATION=chroot BUILDAH_FORMAT=docker
buildah=(buildah --root "$work/storage" --runroot "$work/run" --storage-driver vfs)

debootstrap --variant=minbase --include=ca-certificates trixie "$work/base" >"$work/log" || { tail "$work/log"; exit 1; }
base=$("${buildah[@]}" from scratch)
"${buildah[@]}" add --quiet "$base" "$work/base" /
"${buildah[@]}" commit --quiet --rm "$base" base

# The build trusts what this machine trusts, as behind a school's filter.
authorities=/etc/ssl/certs/ca-certificates.crt
printf '[global]\ncert = /run/authorities.crt\n' >"$work/pip.conf"
"${buildah[@]}" build --pull-never --build-arg BASE=base --tag tablee \
  --volume "$authorities:/run/authorities.crt:ro" --volume "$work/pip.conf:/etc/pip.conf:ro" .

install --directory --owner 1000 --group 1000 "$work/data"
"${buildah[@]}" inspect --type image tablee >"$work/image.json"
container=$("${buildah[@]}" from --pull-never tablee)
.venv/bin/python -m tests.deploy.image "$work/image.json" "${buildah[@]}" run --volume "$work/data:/data" "$container" --
