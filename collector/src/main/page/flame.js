// A route's sampled stacks as a flame graph: callers above, syscalls below, and width by syscalls.
const NARROWEST_FRAME = 0.005;

function flameTree(route, flows, frames) {
  const node = (id, name, kind, full = name) => ({id, name, kind, full, calls: 0, below: new Map()});
  const root = node(route.label, route.label, 'root');
  const sites = flows.flatMap(flow => callsBySite(flow, frames).map(site => ({...site, flow})));
  const vendor = frame => /^\w+\.(github\.)?[^.]*/.exec(frame)?.[0];
  const own = new Set(sites.filter(site => site.application).map(site => vendor(site.frame)));
  for (const {stack, flow, calls} of sites) {
    const steps = stack.toReversed().map(frame => frame === '...'
      ? ['…', 'gap', 'Frames left out']
      : [shortFrame(frame), own.has(vendor(frame)) ? 'own' : 'library', frame]);
    if (steps.length === 0) steps.push(['no stack', 'gap', 'No stack was sampled for these calls']);
    const call = `${flow.syscall} ${flow.target}`.trim();
    steps.push([call, `call ${family(flow.syscall)}`, call]);
    let at = root;
    at.calls += calls;
    for (const [name, kind, full] of steps) {
      if (!at.below.has(full)) at.below.set(full, node(`${at.id}\n${full}`, name, kind, full));
      at = at.below.get(full);
      at.calls += calls;
    }
  }
  return root;
}

const leadsTo = (node, id) => id === node.id || id.startsWith(`${node.id}\n`);

function findFrame(node, id) {
  const next = [...node.below.values()].find(each => leadsTo(each, id));
  return id === node.id ? node : next && findFrame(next, id);
}

function flameGraph(route, flows, frames) {
  const root = flameTree(route, flows, frames);
  const zoomed = findFrame(root, view.zooms.get(route.key) ?? '') ?? root;
  const pointed = findFrame(root, view.pointed);
  const describe = node => `${number(route.each(node.calls) ?? node.calls)} ${route.figure === null ? 'in all' : route.unit.name}` +
    `, ${percent(node.calls, root.calls)}: ${node.full}`;
  const point = id => () => {
    view.pointed = id;
    paint();
  };
  const zoom = node => () => {
    view.zooms.set(route.key, node.id);
    paint();
  };
  // By name, not by size, so that frames keep their places from one refresh to the next.
  const frame = (node, width) => {
    const above = node !== zoomed && leadsTo(node, zoomed.id);
    const below = [...node.below.values()]
      .filter(each => above ? leadsTo(each, zoomed.id) : each.calls >= zoomed.calls * NARROWEST_FRAME)
      .sort((one, other) => one.full.localeCompare(other.full, 'en'));
    return div({key: node.id, class: 'frame', style: {width}},
      button({type: 'button', class: classes(node.kind, above && 'above'), tabIndex: node === root ? 0 : -1,
        'aria-label': describe(node), onClick: zoom(node), onFocus: point(node.id), onMouseEnter: point(node.id)},
        node.name),
      div({class: 'below'}, below.map(each => frame(each, above ? '100%' : share(each.calls, node.calls)))));
  };
  return [
    p({class: 'caption'}, pointed ? describe(pointed) : 'Point at a frame to read it, and click to zoom. Arrow keys work too.'),
    div({class: 'flame', onKeyDown: moveInFlame}, frame(root, '100%')),
  ];
}

function moveInFlame(event) {
  const frame = event.target.parentElement;
  const next = {
    ArrowUp: () => frame.parentElement.closest('.frame'),
    ArrowDown: () => frame.querySelector('.frame'),
    ArrowLeft: () => frame.previousElementSibling,
    ArrowRight: () => frame.nextElementSibling,
  }[event.key];
  if (next) {
    event.preventDefault();
    next()?.firstElementChild.focus();
  }
}
