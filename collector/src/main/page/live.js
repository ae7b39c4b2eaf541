// Asks the agent for new figures, as often as it says that it can afford, and knows when they have stopped coming.
const PATIENCE_MILLIS = 5000;
const MOST_NAMED_ROUTES = 30;

const contact = {
  /** Why the figures are stale; empty while they are not. */
  trouble: '',
  restarted: false,
  answeredMillis: Date.now(),
  waitMillis: 0,
  timer: 0,
  /** Counts the requests, so that the answer to an earlier one is dropped. */
  asked: 0,
};

function refreshLater(waitMillis) {
  contact.waitMillis = waitMillis;
  clearTimeout(contact.timer);
  contact.timer = setTimeout(() => view.paused || document.hidden || refreshNow(), waitMillis);
}

async function refreshNow() {
  if (!shownData.live) return;
  clearTimeout(contact.timer);
  const asked = ++contact.asked;
  const {data, trouble = ''} = await ask();
  if (asked !== contact.asked) return;
  contact.trouble = trouble;
  refreshLater((data ?? shownData).live.wait_millis);
  if (!data) return paint();
  const restarted = data.pid !== shownData.pid || data.run_start_millis !== shownData.run_start_millis;
  const anew = restarted || data.live.window !== shownData.live.window;
  contact.restarted ||= restarted;
  contact.answeredMillis = Date.now();
  shownData = data;
  if (anew) {
    rearrange();
    paint();
  } else {
    inPlace(paint);
  }
}

async function ask() {
  const query = new URLSearchParams({window: view.window});
  const open = [...view.open].filter(key => key.startsWith('route=')).map(key => key.slice('route='.length));
  // A paused page gets the inside of every route, so that all that the reader opens is of one moment.
  (view.paused || open.length > MOST_NAMED_ROUTES ? ['*'] : open).forEach(route => query.append('route', route));
  let response, text;
  try {
    response = await fetch(`page.json?${query}`, {signal: AbortSignal.timeout(PATIENCE_MILLIS)});
    text = await response.text();
  } catch {
    return {trouble: 'The JVM is not answering.'};
  }
  if (response.status >= 500) return {trouble: `The JVM, or a proxy before it, answers with status ${response.status}.`};
  try {
    const data = readData(text);
    return data.systally_version === shownData.systally_version
      ? {data}
      : {trouble: 'Another version of Systally answers here. Reload the page.'};
  } catch {
    return {trouble: 'Another program answers on this port.'};
  }
}
