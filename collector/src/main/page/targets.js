// The files, sockets and loggers that the calls went to.
function targetsPart(data) {
  const rows = data.targets
    .filter(row => passesFilter(row.target, row.kind, row.direction))
    .map(row => ({...row, key: `${row.kind} ${row.direction} ${row.target}`}));
  return part('targets', 'Targets',
    small(null, 'Reads and writes that succeeded. ', span({class: 'line'}, 'Small ones'), ' carry 1 KiB or less.'),
    div({class: 'card'}, listTable('targets', [
      textColumn('Target', row => row.target || '(unnamed)'),
      textColumn('Kind', row => `${row.kind} ${row.direction}s`, {class: 'words dim'}),
      numberColumn('Calls', row => row.calls, number, {first: true}),
      numberColumn('Bytes', row => row.bytes, bytes, {class: 'n dim minor'}),
      numberColumn('Per call', row => row.bytes / Math.max(1, row.calls), bytes, {class: 'n figure'}),
      {name: 'Sizes', class: 'sizes', heading: sizeAxis(data.size_bounds), cell: row => sizeHistogram(data.size_bounds, row.sizes)},
    ], rows, MOST_ROWS)));
}

function loggersPart(data) {
  if (!data.has_loggers) return null;
  const rows = data.appenders
    .filter(row => passesFilter(row.framework, row.appender))
    .map(row => ({...row, key: `${row.framework} ${row.appender}`}));
  return part('loggers', 'Loggers', null,
    div({class: 'card'}, listTable('loggers', [
      textColumn('Appender', row => row.key),
      numberColumn('Events', row => row.events),
      numberColumn('Writes', row => row.writes, number, {first: true}),
      numberColumn('Bytes', row => row.bytes, bytes, {class: 'n dim'}),
      numberColumn('Events per write', row => row.writes > 0 ? row.events / row.writes : null, number, {class: 'n wide figure'}),
    ], rows, MOST_ROWS)));
}
