// Elements as functions: td({class: 'n'}, 42). Preact sets every string as text, and changes only the nodes that differ.
// The build joins the scripts of this folder into one module, this one first and main.js last.
const {h, render} = preact;

const {a, aside, b, button, code, dd, details, div, dl, dt, footer, h1, h2, h3, header, i, input, li, main, nav, ol, p,
  path, rect, section, small, span, summary, svg, table, tbody, td, th, thead, title, tr, wbr} =
  new Proxy({}, {get: (_, tag) => (properties, ...children) => h(tag, properties, ...children)});

const classes = (...names) => names.filter(Boolean).join(' ');

/** Sentences in which code stands between backticks. */
const prose = text => text.split('`').map((part, place) => place % 2 ? code(null, part) : part);

const share = (part, whole) => `${whole > 0 ? Math.min(100, 100 * part / whole).toFixed(2) : 0}%`;

const meter = (part, whole) => span({class: 'meter'}, i({style: {width: share(part, whole)}}));

/** A button that stays pressed while its choice holds. */
const choice = (chosen, choose, ...label) =>
  button({type: 'button', 'aria-pressed': chosen, onClick: choose}, ...label);

/** A part of the page with a heading that the bar links to. */
const part = (id, heading, tools, ...content) =>
  section({id, key: id, class: 'steady'},
    div({class: 'heading'}, h2(null, heading), tools),
    ...content);

/** A row that opens, and that a link can name. What is inside is built only while it is open. */
function openingRow(key, className, cells, inside) {
  const open = view.open.has(key);
  const click = event => {
    // The click that ends a drag over some text is not meant to open the row.
    const selection = getSelection();
    if (event.detail > 0 && !selection.isCollapsed && event.currentTarget.contains(selection.anchorNode)) {
      event.preventDefault();
    }
  };
  const toggle = event => event.target.open !== view.open.has(key) && setOpen(key, event.target.open);
  return details({key, open, class: className, 'data-key': key, onToggle: toggle},
    summary({onClick: click}, ...cells),
    open && div({class: 'inside steady'}, inside()));
}
