// The routes, and the work outside requests: a row for each, with its chart and its before and after.
const MOST_ROUTES = 20;
const NAMED_SYSCALLS = 3;

const hasCharts = data => !!data.live || data.history.start_millis.length > 1;

const hasBeforeAndAfter = data => data.routes.some(route => route.past?.before || route.past?.after);

function changeBadge(change, notable) {
  const size = percent(Math.abs(change), 1).replace('>', '');
  const text = change >= 1 ? `×${number(change + 1)}` : (change < 0 ? '−' : '+') + size;
  return span({class: classes('change', notable && (change < 0 ? 'better' : 'worse'))}, Math.abs(change) < 0.005 ? 'same' : text);
}

function beforeAndAfter(route) {
  const figure = period => period ? number(period.figure) : NOTHING;
  return [span(null, `${figure(route.before)} → ${figure(route.after)} `),
    route.change === null || route.unit === PER_SECOND ? span({class: 'change'}) : changeBadge(route.change, route.notable)];
}

function routeName(route) {
  const open = route.findings.filter(finding => finding.state === 'active').length;
  return [
    span({class: 'mono', title: route.label}, !!route.method && span({class: 'dim'}, `${route.method} `), route.route),
    open > 0 && span({class: 'flag', title: counted(open, 'active finding')}, open),
    !!route.about && small({title: route.about}, route.about),
  ];
}

/** A plus says that the route is known to make more calls than were counted. */
const routeFigure = route => route.figure === null ? NOTHING
  : [number(route.figure), !!route.left_out && span({class: 'line', title: route.left_out}, '+')];

function routeSplit(route, most) {
  if (route.figure === null || route.syscalls === 0) {
    return span({class: 'parts'}, route.syscalls > 0 ? 'no request finished' : route.requests > 0 ? '' : 'no traffic');
  }
  const exchanges = route.each(sum(route.peers, peer => peer.exchanges));
  const named = Object.entries(route.by_syscall).slice(0, NAMED_SYSCALLS - (exchanges > 0 ? 1 : 0))
    .map(([syscall, calls]) => `${number(route.each(calls))} ${syscall}`);
  const text = named.join(', ') + (exchanges > 0 ? ` · ${counted(exchanges, 'exchange')}` : '');
  return [splitBar(route, most), span({class: 'parts', title: text}, text)];
}

function routeColumns(data, served, routes) {
  const most = greatest(routes, route => route.figure ?? 0);
  const {start_millis: starts} = data.history;
  const change = data.history.changes.at(-1);
  return [
    {name: served ? 'Route' : 'Work', class: 'name', sort: route => `${route.route} ${route.method}`, cell: routeName},
    served
      ? numberColumn('Requests', route => route.requests, number, {class: 'n count'})
      : {name: data.baseline ? '' : 'In all', class: 'n count', cell: route => !data.baseline && number(route.syscalls)},
    numberColumn(routes[0]?.unit.heading ?? 'Syscalls', route => route.figure, number, {class: 'n figure', first: true,
      cell: routeFigure, hint: `Syscalls, without class loading. ${data.left_out}`}),
    data.counts_all && numberColumn('I/O', route => route.syscalls > 0 ? route.io_syscalls / route.syscalls : null,
      part => percent(part, 1), {class: 'n io', hint: 'The part on files, sockets and the like'}),
    hasCharts(data)
      ? {name: `Last ${duration(data.history.end_millis.at(-1) - starts[0])}`, class: 'trend',
        cell: route => timeChart(data.history, route)}
      : null,
    hasBeforeAndAfter(data) && {name: 'Before → after', class: 'n moved', cell: beforeAndAfter,
      sort: route => route.change === null ? null : Math.abs(route.after.figure - route.before.figure),
      hint: change && `Up to ${change.options} at ${moment(change.millis)}, and since`},
    {name: 'Mostly', class: 'split', cell: route => routeSplit(route, most)},
  ].filter(Boolean);
}

const outsideNote = data =>
  hasBeforeAndAfter(data) && !data.baseline ? 'Rates follow the traffic, and a before or after includes idle time.' : '';

function routesPart(data, served) {
  const list = served ? 'routes' : 'outside';
  const all = data.routes.filter(route => route.served === served);
  if (all.length === 0 && !data.live) return null;
  const columns = routeColumns(data, served, all);
  const matching = all.filter(route => passesFilter(route.label, ...Object.keys(route.by_syscall),
    ...route.peers.map(peer => peer.target),
    ...route.findings.map(finding => `${finding.finding} ${finding.target} ${finding.site}`)));
  const shown = inSteadyOrder(list, sortedBy(list, columns, matching), MOST_ROUTES);
  const has = name => columns.some(column => column.class.split(' ').includes(name)) && `with-${name}`;
  return part(list, served ? 'Routes' : 'Outside requests',
    [small(null, served ? `Syscalls in ${timeCovered(data)}. ${data.left_out}` : outsideNote(data)), sortAgain(shown)],
    div({class: classes('card routes', has('io'), has('trend'), has('moved'))},
      div({class: 'columns'}, columns.map(column => span({class: column.class}, columnHeading(list, columns, column)))),
      shown.rows.map(route => openingRow(route.key, classes('route', route.figure === null && 'idle'),
        columns.map(column => span({class: column.class, 'data-name': column.name}, column.cell(route))),
        () => routeInside(data, route))),
      matching.length === 0 && emptyList(served ? 'No request has finished.' : 'Nothing in this time.'),
      foldButton(list, shown, MOST_ROUTES)));
}
