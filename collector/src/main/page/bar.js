// What stays in sight wherever the reader is: the window, the filter, and whether the figures are fresh.
const SLOW_MILLIS = 5000;

const logo = () => svg({viewBox: '0 0 28 24', 'aria-hidden': true},
  path({d: 'M6 3v18M11.3 3v18M16.7 3v18M22 3v18'}), path({class: 'across', d: 'M2 18 26 6'}));

function topBar(data, parts) {
  const pick = name => () => {
    choose(() => view.window = name);
    refreshNow();
  };
  const type = event => choose(() => view.filter = event.target.value);
  return header(null, div(null,
    h1(null, logo(), 'Systally'),
    nav({'aria-label': 'Parts'}, ['Findings', 'Routes', 'Batching', 'Targets']
      .filter(name => parts.some(each => each?.key === name.toLowerCase()))
      .map(name => a({key: name, href: `#${name.toLowerCase()}`}, name))),
    input({id: 'filter', type: 'search', placeholder: 'Filter (press /)', 'aria-label': 'Filter', value: view.filter,
      spellcheck: false, onInput: type}),
    data.live && div({id: 'window', class: 'choices joined', role: 'group', 'aria-label': 'Time covered'},
      choice(view.window === 'recent', pick('recent'), `Last ${duration(data.live.window_millis)}`),
      choice(view.window === 'run', pick('run'), 'Whole run')),
    data.live ? liveButton() : span({id: 'status', class: 'saved'}, `Saved ${moment(data.end_millis)}`)));
}

function liveButton() {
  const liveName = contact.waitMillis > SLOW_MILLIS ? `Every ${duration(contact.waitMillis)}` : 'Live';
  const [tone, name] = contact.trouble ? ['stale', 'Stale'] : view.paused ? ['paused', 'Paused'] : ['live', liveName];
  const hint = view.paused ? 'Resume' : `Refreshed every ${duration(contact.waitMillis)}. Click to pause.`;
  return button({id: 'status', type: 'button', class: tone, title: hint, 'aria-pressed': view.paused, onClick: togglePause}, name);
}

function togglePause() {
  view.paused = !view.paused;
  paint();
  refreshNow();
}

/** Fixed to the foot of the window, so that it is seen from anywhere and moves nothing. */
function notices(data) {
  const asOf = `These figures are from ${moment(data.end_millis)}`;
  const dismiss = forget => button({type: 'button', onClick: () => {
    forget();
    paint();
  }}, 'Dismiss');
  return aside({role: 'status'},
    !!contact.trouble && p({id: 'stale', class: 'bad'}, b(null, contact.trouble), ` ${asOf}`,
      // Read out once, and not again at each refresh.
      span({'aria-hidden': true}, `, ${duration(Math.max(1000, Date.now() - contact.answeredMillis))} ago`), '.'),
    view.paused && !contact.trouble && p(null, b(null, 'Paused.'), ` ${asOf}. `, button({type: 'button', onClick: togglePause}, 'Resume')),
    contact.restarted && p({id: 'restarted'}, b(null, 'The counts started again'),
      ` at ${moment(data.run_start_millis)}, in pid ${data.pid}. `, dismiss(() => contact.restarted = false)),
    !!view.sought && ![...data.findings, ...data.routes].some(row => row.key === view.sought) &&
      p({id: 'missing'}, `The link names a ${view.sought.replace('=', ' that is not here: ')} `, dismiss(() => view.sought = '')));
}
