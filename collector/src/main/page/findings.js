// The findings, each with its state and the evidence that it had.
const MOST_FINDINGS = 15;

const stateBadge = (data, finding) =>
  span({class: `state ${finding.state}`}, finding.new ? 'new' : data.states[finding.state].name);

/** Waste that is too slow for one window is active with older evidence, whose cost covers another length of time. */
const isCurrent = (data, finding) => finding.state === 'active' && !(finding.seen_millis > 0 && finding.seen_millis < data.end_millis);

function findingsPart(data) {
  const matching = data.findings.filter(each =>
    passesFilter(each.finding, each.label, each.target, each.site, each.evidence, each.batch_option));
  const shown = inSteadyOrder('findings', matching.filter(each => !view.state || each.state === view.state), MOST_FINDINGS);
  const count = state => matching.filter(each => each.state === state).length;
  const pick = state => () => choose(() => view.state = state);
  const states = Object.keys(data.states).filter(state => count(state) > 0 || state === view.state);
  const costliest = greatest(data.findings.filter(each => isCurrent(data, each)), each => each.saved_nanos);
  return part('findings', 'Findings',
    [
      div({class: 'choices', role: 'group', 'aria-label': 'State'},
        choice(!view.state, pick(''), `all ${matching.length}`),
        states.map(state => choice(view.state === state, pick(state), `${data.states[state].name} ${count(state)}`))),
      sortAgain(shown),
    ],
    div({class: 'card'},
      shown.rows.map(finding => openingRow(finding.key, `finding ${finding.state}`,
        findingCells(data, finding, costliest), () => findingInside(data, finding))),
      shown.rows.length === 0 && emptyList(view.state ? 'No finding is in this state.' : data.verdict.detail),
      foldButton('findings', shown, MOST_FINDINGS)));
}

function findingCells(data, finding, costliest) {
  const active = finding.state === 'active';
  return [
    stateBadge(data, finding),
    span({class: 'what'},
      b(null, finding.finding), ' ', span({class: 'mono'}, finding.label), ' ',
      span({class: 'line'}, fileAndLine(finding.site))),
    span({class: 'evidence'}, active ? '' : 'Was: ', finding.evidence),
    span({class: 'waste'},
      b(null, number(finding.saved_syscalls / Math.max(1, finding.requests))),
      active ? ' wasted' : ' were wasted', finding.requests > 0 && ' per request'),
    span({class: 'cost', title: isCurrent(data, finding) ? 'Estimated time in the wasted calls' : null},
      isCurrent(data, finding)
        ? [meter(finding.saved_nanos, costliest), span(null, duration(finding.saved_nanos / 1e6))]
        : finding.seen_millis > 0 && `as of ${moment(finding.seen_millis)}`),
  ];
}

function findingInside(data, finding) {
  const entry = (name, ...content) => [dt(null, name), dd(null, ...content)];
  const frames = finding.stack.includes(finding.site) ? finding.stack : [finding.site, ...finding.stack];
  return [
    dl(null,
      finding.state !== 'active' && entry('State', data.states[finding.state].meaning,
        finding.seen_millis > 0 && ` The figures are as of ${moment(finding.seen_millis)}.`),
      entry('Fix', prose(finding.fix)),
      !!finding.batch_option && entry('Or', attachCommand(data, finding.batch_option), ' with no change to the code'),
      !!finding.why_not_batched && entry('Note', `Not batched: ${finding.why_not_batched}`),
      entry('Waste', `${finding.saving}.`),
      entry('At', finding.site
        ? ol({class: 'stack', tabIndex: 0, 'aria-label': 'Stack, innermost frame first'},
          frames.map(frame => li({class: frame === finding.site && 'site'}, frame)))
        : 'not sampled yet')),
    div({class: 'actions'},
      a({href: linkTo(`route=${finding.label}`)}, `Open ${finding.label}`),
      copyButton('Copy link', linkTo(finding.key))),
  ];
}
