// Sorting, folding and tables. A column is {name, cell, and optionally class, sort, first, heading and hint}.

/** The first column with `first` sorts until the reader picks one. Numbers start with the greatest, and text at A. */
function sortOf(list, columns) {
  const chosen = view.sorts.get(list);
  const column = columns.find(each => each.name === chosen?.name);
  return column ? {column, reversed: chosen.reversed} : {column: columns.find(each => each.first), reversed: false};
}

function sortedBy(list, columns, rows) {
  const {column, reversed} = sortOf(list, columns);
  const compare = (x, y) => typeof x === 'string' ? x.localeCompare(y, 'en', {numeric: true}) : y - x;
  return rows.toSorted((one, other) => {
    const [x, y] = [column.sort(one), column.sort(other)];
    return x === null || y === null ? (x === null) - (y === null) : compare(x, y) * (reversed ? -1 : 1);
  });
}

function columnHeading(list, columns, column) {
  if (!column.sort) return column.heading ?? span({title: column.hint}, column.name);
  const current = sortOf(list, columns);
  const chosen = current.column === column;
  const pick = () => choose(() => view.sorts.set(list, {name: column.name, reversed: chosen && !current.reversed}));
  return button({type: 'button', class: classes('sort', chosen && current.reversed && 'reversed'), title: column.hint,
    'aria-pressed': chosen, onClick: pick}, column.name);
}

/** Its place is kept while it is not needed, so that nothing moves when it is. */
const sortAgain = shown =>
  button({type: 'button', class: classes('link', !shown.unsorted && 'spare'), onClick: () => choose(() => {}),
    title: 'Rows keep their places while you read.'}, 'Sort again');

function foldButton(list, shown, most) {
  const unfolded = view.unfolded.has(list);
  const toggle = () => choose(() => view.unfolded[unfolded ? 'delete' : 'add'](list));
  return (shown.hidden > 0 || (unfolded && shown.rows.length > most)) &&
    button({type: 'button', class: 'fold', onClick: toggle},
      unfolded ? 'Show fewer' : `Show all ${number(shown.rows.length + shown.hidden)}`);
}

const emptyList = otherwise => p({class: 'empty'}, view.filter ? 'Nothing here matches the filter.' : otherwise);

/** On a narrow screen each row is a block, and each cell carries its column's name. */
function listTable(list, columns, rows, most, whenEmpty = 'Nothing in this time.') {
  const shown = inSteadyOrder(list, sortedBy(list, columns, rows), most);
  return div({class: 'list'},
    table(null,
      thead(null, tr(null, columns.map(column =>
        th({class: column.class, scope: 'col'}, columnHeading(list, columns, column))))),
      tbody(null, shown.rows.map(row => tr({key: row.key}, columns.map(column =>
        td({class: column.class, 'data-name': column.name}, column.cell(row))))))),
    rows.length === 0 && emptyList(whenEmpty),
    foldButton(list, shown, most));
}

const textColumn = (name, text, more) => ({name, class: 'name', sort: text, cell: text, ...more});

const numberColumn = (name, figure, spell = number, more) =>
  ({name, class: 'n', sort: figure, cell: row => figure(row) === null ? NOTHING : spell(figure(row)), ...more});
