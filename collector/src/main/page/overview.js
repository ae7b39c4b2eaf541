// The top of the page and its end: what time is covered, what was found, whether a change helped, and what is unseen.
function timeCovered(data) {
  const length = duration(data.millis);
  if (!data.live) return length;
  if (data.start_millis <= data.run_start_millis) return `the whole run of ${length}`;
  return data.start_millis === data.history.changes.at(-1)?.millis ? `the ${length} since the change` : `the last ${length}`;
}

const tile = (id, tone, name, figure, note) =>
  div({id, class: classes('tile', tone)}, small(null, name), b(null, figure), span({class: 'dim'}, note));

function overview(data) {
  const mixed = data.history.changes.some(change => change.millis > data.start_millis);
  const times = `${moment(data.start_millis)} to ${moment(data.end_millis)}`;
  return div({class: 'overview steady'},
    tile('covered', '', `In ${timeCovered(data)}`,
      (data.requests > 0 ? `${counted(data.requests, 'request')}, ` : '') + counted(data.syscalls, 'syscall'),
      mixed ? 'Means mix the time before and after a change of options.' : times),
    findingsTile(data),
    changeTile(data));
}

function findingsTile(data) {
  const states = Object.entries(data.states)
    .map(([state, {name}]) => [data.findings.filter(each => each.state === state).length, name])
    .filter(([count]) => count > 0)
    .map(([count, name]) => `${count} ${name}`);
  const active = data.findings.filter(each => each.state === 'active').length;
  const name = active < data.most_findings ? 'Findings' : `Findings, of which the costliest ${active} are kept`;
  return active > 0
    ? tile('verdict', 'wasteful', name, states[0], states.slice(1).join(', ') || `in ${data.findings_time}`)
    : tile('verdict', data.verdict.well && 'well', 'Findings', data.verdict.title, states.join(', '));
}

/** Both sides are weighted by the requests after, so that a shift in the traffic is not taken for a gain. */
function changeTile(data) {
  const change = data.history.changes.at(-1);
  if (!hasBeforeAndAfter(data)) {
    const curable = data.findings.filter(each => each.batch_option).length;
    return tile('change', '', 'Batching', `batch=${data.batch}`,
      curable > 0 ? `${counted(curable, 'finding')} can be cured with no change to the code.` : '');
  }
  const name = data.baseline ? 'Against the baseline' : `Since ${change?.options} at ${moment(change?.millis ?? 0)}`;
  const compared = data.routes.filter(route => route.before && route.after);
  const served = compared.filter(route => route.served);
  const routes = data.routes.some(route => route.served) ? served : compared.filter(route => route.label === '(background)');
  const weight = route => route.served ? route.after.requests : 1;
  const [before, after] = ['before', 'after'].map(side =>
    sum(routes, route => route[side].figure * weight(route)) / sum(routes, weight));
  if (!(before > 0)) return tile('change', '', name, 'Nothing to compare', 'No route has had requests both before and after.');
  const [fell, rose] = [-1, 1].map(way => routes.filter(route => route.notable && route.change * way > 0).length);
  const by = after / before - 1;
  return tile('change', '', name,
    [`${number(before)} → ${number(after)} ${routes[0].unit.name} `, changeBadge(by, Math.abs(by) >= NOTABLE_CHANGE && (by < 0 ? fell : rose) > 0)],
    served.length > 0
      ? `Of ${counted(routes.length, 'route')}, ${fell} clearly fell and ${rose} clearly rose.`
      : 'Syscalls outside requests.');
}

const coveragePart = data => part('coverage', 'Coverage', null,
  div({class: 'card notes'}, data.coverage.map(line => p(null, line))));

const processLine = data => p({class: 'process'},
  data.baseline && span(null, `Before: ${data.baseline}. After: `),
  `pid ${data.pid} · Java ${data.java_version} · ${data.counts_all ? 'count=all · ' : ''}batch=${data.batch} · Systally ${data.systally_version}`,
  data.live && [' · ', a({href: 'report.html', download: `systally-${data.pid}.html`}, 'Save'),
    ' · ', a({href: 'report'}, 'Text'), ' · ', a({href: 'report.json'}, 'JSON')]);
