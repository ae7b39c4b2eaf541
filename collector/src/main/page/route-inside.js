// An open route: from its figure to its syscalls, targets, lines and stacks.
const MOST_DETAILS = 8;
const MOST_SYSCALLS = 16;

function routeInside(data, route) {
  const flows = data.flows[route.label];
  const block = (name, note, ...content) => div({class: 'block steady'}, h3(null, name, small(null, note)), ...content);
  return [
    div({class: 'actions'},
      route.findings.toSorted((one, other) => one.key.localeCompare(other.key)).map(finding =>
        a({key: finding.key, href: linkTo(finding.key), title: finding.target},
          finding.finding, ' ', small(null, finding.target.split('/').at(-1)), ' ', stateBadge(data, finding))),
      copyButton('Copy link', linkTo(route.key))),
    p({class: 'dim'}, routeNotes(data, route)),
    hasCharts(data) && route.past?.requests && labelledTimeChart(data.history, route),
    div({class: 'pair'},
      block('Syscalls', '', syscallTable(data, route)),
      block('Targets', '', flows ? targetTable(route, flows) : p({class: 'empty'}, 'Waiting for the JVM.'))),
    route.peers.length > 0 && block('Exchanges', 'round trips to each peer: queries, commands and HTTP calls', peerTable(route)),
    flows && block('Lines', `estimated from ${counted(sum(flows.flatMap(flow => flow.sites), site => site.samples), 'sample')}`, lineTable(data, route, flows)),
    flows?.length > 0 && block('Stacks', 'callers above, width by syscalls', flameGraph(route, flows, data.frames)),
  ];
}

function routeNotes(data, route) {
  const requests = route.served ? `${counted(route.requests, 'request')} and ` : '';
  return [
    route.about,
    `${requests}${counted(route.syscalls, 'syscall')} in ${timeCovered(data)}.`,
    data.counts_all && route.syscalls > 0 && `Of them, ${percent(route.io_syscalls, route.syscalls)} were I/O.`,
    route.class_loading_syscalls > 0 && `Class loading took ${number(route.class_loading_syscalls)} more.`,
    route.left_out,
    route.guessed && 'The route was guessed from paths.',
  ].filter(Boolean).join(' ');
}

const eachColumn = route => numberColumn(route.unit.heading, row => route.each(row.calls), number, {first: true});

function syscallTable(data, route) {
  // A comparison's after is the route itself.
  const periods = [['Before', route.before], ['After', !data.baseline && route.after]].filter(([, period]) => period);
  const syscalls = new Set([route, ...periods.map(([, period]) => period)].flatMap(each => Object.keys(each.by_syscall)));
  return listTable(`${route.key} syscalls`, [
    textColumn('Syscall', row => row.key, {cell: row => [swatch(row.key), row.key]}),
    eachColumn(route),
    ...periods.map(([name, period]) =>
      numberColumn(name, row => period.each(period.by_syscall[row.key] ?? 0), number, {class: 'n dim'})),
  ], [...syscalls].map(key => ({key, calls: route.by_syscall[key] ?? 0})), MOST_SYSCALLS);
}

function targetTable(route, flows) {
  const rows = totalsBy(flows, flow => flow.target || 'no target', () => ({calls: 0, bytes: 0, transfers: 0}), (row, flow) => {
    row.calls += flow.calls;
    row.bytes += flow.bytes;
    row.transfers += flow.transfers;
  });
  return listTable(`${route.key} targets`, [
    textColumn('Target', row => row.key),
    eachColumn(route),
    numberColumn('Per call', row => row.transfers > 0 ? row.bytes / row.transfers : null, bytes, {class: 'n dim'}),
  ], rows, MOST_DETAILS);
}

const peerTable = route => listTable(`${route.key} peers`,
  [textColumn('Peer', row => row.key), numberColumn('Exchanges', row => row.calls, number, {class: 'n dim'}), eachColumn(route)],
  route.peers.map(peer => ({key: peer.target, calls: peer.exchanges})), MOST_DETAILS);

function lineTable(data, route, flows) {
  const sites = flows.flatMap(flow => callsBySite(flow, data.frames).map(site => ({...site, syscall: flow.syscall})));
  const rows = totalsBy(sites, site => site.frame || 'no stack sampled',
    site => ({application: site.application, calls: 0, syscalls: new Set()}), (row, site) => {
      row.calls += site.calls;
      row.syscalls.add(site.syscall);
    });
  return listTable(`${route.key} lines`, [
    textColumn('Line', row => row.key, {cell: row => span({class: row.application ? 'line' : 'dim', title: row.key},
      withoutPackage(row.key).split(/(?=\()/).map(piece => [piece, wbr()]))}),
    {name: 'Calls', class: 'sentence words dim', cell: row => [...row.syscalls].sort().join(', ')},
    eachColumn(route),
  ], rows, MOST_DETAILS);
}
