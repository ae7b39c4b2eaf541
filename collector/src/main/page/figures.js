// Numbers as people read them. These follow Figures.java, so that the page and the text agree.
const WHOLE = new Intl.NumberFormat('en-US', {maximumFractionDigits: 0});
const CLOCK = new Intl.DateTimeFormat('en-GB', {timeStyle: 'medium'});
const CALENDAR = new Intl.DateTimeFormat('en-GB', {dateStyle: 'medium', timeStyle: 'medium'});
const NOTHING = '–';

function number(value) {
  if (value >= 99.95 || Number.isInteger(value)) return WHOLE.format(value);
  return value < 0.005 ? '<0.01' : value.toFixed(value < 0.095 ? 2 : 1).replace(/\.0$/, '');
}

const counted = (value, singular) => `${number(value)} ${singular}${number(value) === '1' ? '' : 's'}`;

function bytes(value) {
  const units = ['B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB', 'EiB'];
  const unit = Math.max(0, Math.floor(Math.log2(value) / 10));
  return `${number(Math.round(value) / 1024 ** unit)} ${units[unit]}`;
}

function duration(millis) {
  const units = [[1e-3, 0.9995, 'µs'], [1, 999.5, 'ms'], [1e3, 120e3, 's'], [60e3, 7200e3, 'min'],
    [3600e3, 172800e3, 'h'], [86400e3, Infinity, 'days']];
  const [size, , name] = units.find(([, below]) => millis < below);
  const value = millis / size;
  return `${number(value < 10 ? value : Math.round(value))} ${name}`;
}

/** Says 100% and 0% only when they are exact. */
function percent(part, whole) {
  const rounded = whole > 0 ? Math.round(100 * part / whole) : 0;
  if (rounded === 100 && part < whole) return '>99%';
  return rounded === 0 && part > 0 ? '<1%' : `${rounded}%`;
}

/** The time of day, with the date unless it is today's. */
const moment = millis =>
  (new Date(millis).toDateString() === new Date().toDateString() ? CLOCK : CALENDAR).format(millis);

const sum = (items, figure = item => item) => items.reduce((total, item) => total + figure(item), 0);

const greatest = (items, figure = item => item) => items.reduce((most, item) => Math.max(most, figure(item)), 0);

/** From com.acme.Export.write(Export.java:42), Export.java:42. */
const fileAndLine = frame => /\(([^()]*)\)$/.exec(frame)?.[1] ?? frame;

/** From the same, Export.write(Export.java:42). */
const withoutPackage = frame => /[^.]+\.[^.(]+\(.*/.exec(frame)?.[0] ?? frame;

/** From the same, Export.write:42. */
function shortFrame(frame) {
  const [, method, line] = /([^.]+\.[^.(]+)\([^:]*(:\d+)?\)$/.exec(frame) ?? [];
  return method ? method + (line ?? '') : frame;
}
