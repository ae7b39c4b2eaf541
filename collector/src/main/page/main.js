// Puts the parts together, and starts the page with the data that came in it.
let shownData = readData(document.getElementById('data').textContent);

function paint() {
  const data = shownData;
  const parts = [findingsPart(data), routesPart(data, true), routesPart(data, false), batchingPart(data),
    targetsPart(data), loggersPart(data), coveragePart(data)];
  const active = data.findings.filter(finding => finding.state === 'active').length;
  document.title = `${contact.trouble ? 'Stale · ' : ''}Systally: ${counted(active, 'active finding')}, pid ${data.pid}`;
  render([
    topBar(data, parts),
    main({class: contact.trouble && 'stale'},
      data.warnings.map(warning => p({class: 'warning', role: 'alert'}, warning)),
      overview(data),
      parts,
      footer(null, processLine(data))),
    notices(data),
  ], document.getElementById('page'));
  if (view.sought && (data.live?.window ?? view.window) === view.window) showSought();
}

function showLink() {
  followLink();
  paint();
  const sameWindow = shownData.live?.window === view.window;
  if (location.hash.includes('=') && !(view.paused && sameWindow)) refreshNow();
}

addEventListener('hashchange', showLink);
addEventListener('resize', letShrink);
document.addEventListener('visibilitychange', () => view.paused || document.hidden || refreshNow());
document.addEventListener('keydown', event => {
  const filter = document.getElementById('filter');
  if (event.key === '/' && event.target !== filter && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    filter.focus();
  }
});

if (shownData.live) refreshLater(shownData.live.wait_millis);
showLink();
document.getElementById('plain')?.remove();
