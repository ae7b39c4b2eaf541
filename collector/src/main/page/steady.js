// Keeps a refresh from disturbing the reader. Only the reader's own choices move a row or shorten the page.
const orders = new Map();

/**
 * The rows to show: those shown before, in their places, and among them any that have newly come into the first `most`.
 * Moving a row would cost it its focus, its selection and its scroll.
 */
function inSteadyOrder(list, sorted, most) {
  const ranks = new Map(sorted.map((row, rank) => [row.key, rank]));
  const keys = (orders.get(list) ?? []).filter(key => ranks.has(key));
  const known = new Set(keys);
  sorted.forEach((row, rank) => {
    if (!known.has(row.key) && (rank < most || view.unfolded.has(list) || view.open.has(row.key))) {
      keys.splice(keys.findLastIndex(key => ranks.get(key) < rank) + 1, 0, row.key);
    }
  });
  orders.set(list, keys);
  return {
    rows: keys.map(key => sorted[ranks.get(key)]),
    hidden: sorted.length - keys.length,
    unsorted: keys.some((key, place) => place > 0 && ranks.get(key) < ranks.get(keys[place - 1])),
  };
}

function rearrange() {
  orders.clear();
  letShrink();
}

/** Draws new figures. Parts marked "steady" keep their height, and a selection stays where its text has changed. */
function inPlace(draw) {
  const parts = [...document.querySelectorAll('.steady')];
  const heights = parts.map(each => each.getBoundingClientRect().height);
  parts.forEach((each, place) => each.style.minHeight = `${heights[place]}px`);
  const selection = getSelection();
  const {anchorNode, anchorOffset, focusNode, focusOffset, isCollapsed} = selection;
  draw();
  const moved = selection.anchorOffset !== anchorOffset || selection.focusOffset !== focusOffset;
  if (!isCollapsed && moved && anchorNode.isConnected && focusNode.isConnected) {
    const within = (node, offset) => Math.min(offset, node.length ?? node.childNodes.length);
    selection.setBaseAndExtent(anchorNode, within(anchorNode, anchorOffset), focusNode, within(focusNode, focusOffset));
  }
}

function letShrink() {
  document.querySelectorAll('.steady').forEach(each => each.style.minHeight = '');
}
