#!/usr/bin/env bash
# Measures what Systally costs and saves, beside its peers, and prints Markdown tables. Run it on an idle Linux
# machine. `samples/benchmark.sh --help` lists the sections and options; --no-build, given first, skips Maven.
set -euo pipefail
cd "$(dirname "$0")/.."

if [[ ${1:-} == --no-build ]]; then
  shift
else
  echo "Building..." >&2
  mvn -B -q -Dquick -DskipTests -Pbenchmark -pl agent/benchmarks -am pre-integration-test >&2
fi

cd agent/benchmarks
if [[ ! -d target/jmh/classes ]]; then
  echo "The benchmarks are not built. Leave out --no-build." >&2
  exit 1
fi
rm -rf target/forks
# This JVM only makes load and keeps score. Without C2 it has no long compilations to disturb a round with.
"${JAVA_HOME:+$JAVA_HOME/bin/}java" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmn256m -Dfile.encoding=UTF-8 \
  -cp "$PWD/target/jmh/classes:$(cat target/classpath.txt)" dev.systally.benchmark.Benchmarks "$@"
# After a failure, the output of each JVM stays there to be read.
rm -rf target/forks
