// Fetches this page again and swaps it in, keeping what the reader has opened, focused or selected.
const chosen = new Map();
document.addEventListener('click', event => {
  const finding = event.target.closest('summary')?.parentElement;
  if (finding) chosen.set(finding.dataset.key, !finding.open);
});

async function refresh() {
  const response = await fetch(location.pathname, {signal: AbortSignal.timeout(10000)});
  if (!response.ok) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), 'text/html');
  if (!getSelection().isCollapsed) return;
  const focused = document.activeElement.closest('details')?.dataset.key;
  document.title = page.title;
  document.getElementById('report').replaceWith(page.getElementById('report'));
  for (const finding of document.querySelectorAll('details')) {
    finding.open = chosen.get(finding.dataset.key) ?? finding.open;
    if (finding.dataset.key === focused) finding.firstElementChild.focus({preventScroll: true});
  }
}

async function tick() {
  if (!document.hidden) {
    const answered = await refresh().then(() => true, () => false);
    document.body.classList.toggle('lost', !answered);
  }
  setTimeout(tick, 3000);
}
setTimeout(tick, 3000);
