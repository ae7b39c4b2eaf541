// What the reader has chosen. The part of it that is worth sharing is kept in the address.
const view = {
  window: 'recent',
  filter: '',
  state: '',
  paused: false,
  /** The keys of open rows, such as "route=GET /export". */
  open: new Set(),
  /** The key that a link named, until its row has been shown. */
  sought: '',
  sorts: new Map(),
  unfolded: new Set(),
  zooms: new Map(),
  /** The frame of a flame graph under the pointer or the focus. */
  pointed: '',
  /** What the last click on a copy button did: {text, copied}. */
  copy: null,
};

/** Takes a choice that may rearrange the page. */
function choose(change) {
  change();
  rearrange();
  history.replaceState(null, '', linkTo('', view.filter));
  paint();
}

function setOpen(key, open) {
  view.open[open ? 'add' : 'delete'](key);
  history.replaceState(null, '', linkTo(open ? key : '', view.filter));
  letShrink();
  paint();
  if (open && key.startsWith('route=') && !view.paused) refreshNow();
}

function linkTo(key, filter = '') {
  const parts = new URLSearchParams();
  if (key) parts.set(key.slice(0, key.indexOf('=')), key.slice(key.indexOf('=') + 1));
  if (view.window !== 'recent') parts.set('window', view.window);
  if (filter) parts.set('filter', filter);
  const hash = parts.toString().replaceAll('%2F', '/');
  return location.href.split('#')[0] + (hash && `#${hash}`);
}

/** A plain anchor, such as #routes, is left to the browser. */
function followLink() {
  if (!location.hash.includes('=')) return;
  const parts = new URLSearchParams(location.hash.slice(1));
  const kind = ['route', 'finding'].find(name => parts.has(name));
  view.window = parts.get('window') === 'run' ? 'run' : 'recent';
  view.filter = parts.get('filter') ?? '';
  view.state = '';
  view.sought = kind ? `${kind}=${parts.get(kind)}` : '';
  if (kind) view.open.add(view.sought);
  rearrange();
}

function showSought() {
  const row = [...document.querySelectorAll('details')].find(each => each.dataset.key === view.sought);
  if (row) {
    view.sought = '';
    row.scrollIntoView();
    row.firstElementChild.focus({preventScroll: true});
  }
}

/** Whether every word of the filter is somewhere in the texts. */
function passesFilter(...texts) {
  const all = texts.join(' ').toLowerCase();
  return view.filter.toLowerCase().split(/\s+/).every(word => all.includes(word));
}
