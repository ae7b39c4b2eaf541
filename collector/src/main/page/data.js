// Reads what PageData.java writes, and joins its lists into the rows that the page shows.
const NOTABLE_CHANGE = 0.1;
const INVISIBLE = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu;

/** What would steer or reorder a line is spelt out, as Printable.java does. */
const printable = text => text.replace(INVISIBLE, found =>
  found.split('').map(unit => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`).join(''));

function spellOut(_, value) {
  if (typeof value === 'string') return printable(value);
  return value?.constructor === Object
    ? Object.fromEntries(Object.entries(value).map(([name, each]) => [printable(name), each]))
    : value;
}

/** What calls are divided by. A figure is null where there was none of that. */
const PER_REQUEST = {name: 'per request', heading: 'Per request', of: (calls, {requests}) => requests > 0 ? calls / requests : null};
const PER_SECOND = {name: 'a second', heading: 'Per second', of: (calls, {millis}) => millis > 0 ? 1000 * calls / millis : null};
const IN_ALL = {name: 'in all', heading: 'In all', of: calls => calls};

const routeLabel = item => item.method ? `${item.method} ${item.route}` : item.route;

/** Throws unless the text is a page's data. */
function readData(text) {
  const data = JSON.parse(text, spellOut);
  if (!data?.systally_version || !data.history) throw new TypeError('not the data of a page');
  data.millis = Math.max(0, data.end_millis - data.start_millis);
  for (const finding of data.findings) {
    finding.label = routeLabel(finding);
    finding.key = `finding=${[finding.finding, finding.label, finding.target].join(' ').trim()}`;
  }
  data.routes = joinRoutes(data);
  return data;
}

/** Every route of the run, so that one keeps its row through a window in which it is idle. */
function joinRoutes(data) {
  const routes = new Map();
  const route = item => {
    const label = routeLabel(item);
    if (!routes.has(label)) {
      routes.set(label, {label, key: `route=${label}`, method: item.method, route: item.route, requests: 0, syscalls: 0,
        by_syscall: {}, findings: [], peers: [], about: data.about_routes[item.route] ?? ''});
    }
    return routes.get(label);
  };
  data.routes.forEach(item => Object.assign(route(item), item));
  data.history.routes.forEach(item => Object.assign(route(item), {past: item}));
  data.findings.forEach(finding => routes.get(finding.label)?.findings.push(finding));
  data.exchanges.forEach(peer => routes.get(peer.label)?.peers.push(peer));
  for (const row of routes.values()) {
    row.served = !data.outside_requests.includes(row.label);
    // A program that was made faster makes its calls in less time, so a comparison of two runs takes their totals.
    row.unit = row.served ? PER_REQUEST : data.baseline ? IN_ALL : PER_SECOND;
    row.each = calls => row.unit.of(calls, {requests: row.requests, millis: data.millis});
    row.figure = row.each(row.syscalls);
    [row.before, row.after] = [row.past?.before, row.past?.after].map(totals => period(row.unit, totals));
    row.change = row.before?.figure && row.after ? row.after.figure / row.before.figure - 1 : null;
    row.notable = isNotable(data.history, row);
  }
  return [...routes.values()];
}

/** Work outside requests follows the traffic, and a route that swings by itself proves nothing by one more swing. */
function isNotable(history, route) {
  if (route.unit === PER_SECOND || route.change === null || Math.abs(route.change) < NOTABLE_CHANGE) return false;
  const [from, to] = [-2, -1].map(place => history.changes.at(place)?.millis ?? 0);
  const earlier = routeSteps(history, route)
    .filter(step => step.start >= from && step.end <= to)
    .map(step => step.value);
  return earlier.every(value => route.change < 0 ? route.after.figure < value : route.after.figure > value);
}

/** The steps of the history in which the route had a figure. */
function routeSteps(history, route) {
  return (route.past?.requests ?? []).map((requests, step) => {
    const [start, end] = [history.start_millis[step], history.end_millis[step]];
    return {start, end, requests, value: route.unit.of(route.past.syscalls[step], {requests, millis: end - start})};
  }).filter(step => step.value !== null);
}

function period(unit, totals) {
  const figure = totals ? unit.of(sum(Object.values(totals.by_syscall)), totals) : null;
  return figure === null ? null : {...totals, figure, each: calls => unit.of(calls, totals)};
}

/** Each stack's part of a flow's calls. Flows are sampled at their own rates, so samples compare only within one. */
function callsBySite(flow, frames) {
  const samples = sum(flow.sites, site => site.samples);
  if (samples === 0) return [{frame: '', stack: [], application: false, calls: flow.calls}];
  return flow.sites.flatMap(site => site.stacks.map(way => ({
    frame: frames[site.frame],
    stack: way.stack.map(place => frames[place]),
    application: site.application,
    calls: flow.calls * site.samples / samples * way.samples / sum(site.stacks, each => each.samples),
  })));
}

/** Adds up the items that share a key. */
function totalsBy(items, key, start, add) {
  const totals = new Map();
  for (const item of items) {
    if (!totals.has(key(item))) totals.set(key(item), {key: key(item), ...start(item)});
    add(totals.get(key(item)), item);
  }
  return [...totals.values()];
}
