#!/usr/bin/env bash
# usage: samples/soak.sh [MINUTES [io|all]]
# Keeps a service under mixed load with batch=all, for 20 minutes by default, then meets each fault. It fails if heap,
# native memory, descriptors or threads grow, or if a byte or a count is lost. "all" adds what loads native code:
# count=all and batch=datagrams.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

minutes=${1:-20}
count=${2:-io}
if (($# > 2)) || [[ ! $minutes =~ ^[1-9][0-9]{0,3}$ || ! $count =~ ^(io|all)$ ]]; then
  echo "usage: samples/soak.sh [MINUTES [io|all]]" >&2
  exit 2
fi
exec mvn --batch-mode --no-transfer-progress -Dquick -pl agent/tests -am \
  -Dtest=none -Dit.test=SoakIT,FaultsIT,PlantedBugIT -Dsoak.minutes="$minutes" -Dsoak.count="$count" verify
