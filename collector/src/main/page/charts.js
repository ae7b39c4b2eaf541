// The small pictures: a route over time, its split by syscall, and a histogram of sizes.
const SHORTEST_CHART_STEPS = 6;
const SMALL_BYTES = 1024;

/** The class that gives a syscall its colour. */
function family(syscall) {
  const families = [['lookup', /stat|access|readlink|getdents/], ['read', /read|recv/], ['write', /write|send/],
    ['open', /open|close|accept|connect/], ['sync', /sync/], ['wait', /futex|yield|poll|sleep/]];
  return families.find(([, pattern]) => pattern.test(syscall))?.[0] ?? 'rest';
}

const swatch = syscall => i({class: `swatch ${family(syscall)}`});

/** The time that charts span: all of the history, and at first some room for it to grow into. */
function chartSpan({start_millis: starts, end_millis: ends}) {
  const longest = greatest(starts.map((start, step) => ends[step] - start));
  return {from: starts[0], to: Math.max(ends.at(-1), starts[0] + SHORTEST_CHART_STEPS * longest, starts[0] + 1)};
}

/** A level for each step, from zero. Steps with no traffic are gaps, and a change of options is a dashed line. */
function timeChart(history, route, withHints = false) {
  const {from, to} = chartSpan(history);
  const points = routeSteps(history, route);
  const top = greatest(points, point => point.value) || 1;
  const x = millis => +(100 * (millis - from) / (to - from)).toFixed(2);
  const y = value => +(100 - 92 * value / top).toFixed(1);
  const marks = history.changes.filter(change => change.millis >= from);
  const hint = point => `${moment(point.start)}: ${number(point.value)} ${route.unit.name}` +
    (route.served ? `, over ${counted(point.requests, 'request')}` : '');
  return svg({class: 'chart', viewBox: '0 0 100 100', preserveAspectRatio: 'none', role: 'img',
    'aria-label': `Syscalls ${route.unit.name} over the last ${duration(history.end_millis.at(-1) - from)}`},
    path({class: 'area', d: points.map(at => `M${x(at.start)} 100V${y(at.value)}H${x(at.end)}V100Z`).join('')}),
    path({class: 'level', d: points.map(at => `M${x(at.start)} ${y(at.value)}H${x(at.end)}`).join('')}),
    path({class: 'mark', d: marks.map(change => `M${x(change.millis)} 0V100`).join('')}),
    withHints && points.map(at =>
      rect({key: at.start, x: x(at.start), width: x(at.end) - x(at.start), y: 0, height: 100}, title(null, hint(at)))));
}

function labelledTimeChart(history, route) {
  const {from, to} = chartSpan(history);
  const latest = history.changes.findLast(change => change.millis >= from);
  const late = latest && latest.millis - from > (to - from) / 2;
  return div({class: 'timeline'},
    div({class: 'plot'},
      timeChart(history, route, true),
      latest && span({class: 'option', style: late
        ? {right: share(to - latest.millis, to - from)} : {left: share(latest.millis - from, to - from)}}, latest.options)),
    div({class: 'axis'},
      span(null, moment(from)),
      span(null, `0 to ${number(greatest(routeSteps(history, route), point => point.value))} ${route.unit.name}`),
      span(null, moment(to))));
}

function splitBar(route, most) {
  return span({class: 'bar'}, span({style: {width: share(route.figure, most)}},
    Object.keys(route.by_syscall).sort().map(syscall =>
      i({class: family(syscall), style: {flexGrow: route.by_syscall[syscall]}, title: syscall}))));
}

function sizeHistogram(bounds, sizes) {
  const most = greatest(Object.values(sizes));
  return div({class: 'histogram'}, [...bounds, '+Inf'].map(bound => {
    const calls = sizes[bound] ?? 0;
    const size = bound === '+Inf' ? `more than ${bytes(bounds.at(-1))}` : `up to ${bytes(bound)}`;
    return i({class: calls > 0 && (bound <= SMALL_BYTES ? 'small' : 'large'), style: {height: share(calls, most)},
      title: `${counted(calls, 'call')} of ${size}`});
  }));
}

const sizeAxis = bounds => div({class: 'axis'},
  [...bounds.map(bound => bound < 1024 ? bound : `${bound / 1024}K`), 'more'].map(label => span(null, label)));
