// What batching was asked for and what it made, with the reasons in words. Modes and reasons come with the data.
const MOST_ROWS = 12;

function batchingPart(data) {
  if (data.batch === 'off' && data.batching.length === 0 && data.history.changes.length === 0) return null;
  const rows = data.batching
    .filter(row => passesFilter(row.target, row.mode))
    .map(row => ({...row, key: `${row.mode} ${row.target}`}));
  const reasons = Object.keys(data.reasons).filter(reason => data.reasons[reason]).sort();
  return part('batching', 'Batching', small(null, `While it was on, in ${timeCovered(data)}`),
    div({class: 'card'},
      listTable('batching', [
        textColumn('Target', row => row.target),
        textColumn('Mode', row => row.mode, {class: 'word dim'}),
        numberColumn('Asked', row => row.asked, number, {first: true, hint: 'Calls that the application made'}),
        numberColumn('Made', row => row.made, number, {class: 'n figure', hint: 'Syscalls that they took'}),
        numberColumn('Saved', row => row.asked > 0 ? Math.max(0, 1 - row.made / row.asked) : null, part => percent(part, 1)),
        {name: 'Because', class: 'sentence dim', cell: row => batchReasons(data, row)},
      ], rows, MOST_ROWS, 'Nothing was batched in this time.'),
      reasons.length > 0 && dl({class: 'legend'}, reasons.map(reason =>
        div({key: reason}, dt(null, reason), dd(null, data.reasons[reason]))))));
}

const batchReasons = (data, row) => [
  Object.entries(row.reasons).map(([reason, calls], place) =>
    span({title: data.reasons[reason]}, `${place > 0 ? ', ' : ''}${number(calls)} ${reason}`)),
  !!row.why_not_batched && div({class: 'why'}, `Not batched: ${row.why_not_batched}`),
];
