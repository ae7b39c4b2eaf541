// Things to copy: the attach command, and links to a row.
const COPY_NOTICE_MILLIS = 2000;

/** A page that is not from localhost or HTTPS has no clipboard, and must go through the older command. */
async function copy(text) {
  const fill = event => {
    event.clipboardData.setData('text/plain', text);
    event.preventDefault();
  };
  const throughCommand = () => {
    document.addEventListener('copy', fill);
    const copied = document.execCommand('copy');
    document.removeEventListener('copy', fill);
    return copied;
  };
  const copied = navigator.clipboard
    ? await navigator.clipboard.writeText(text).then(() => true, () => false)
    : throughCommand();
  const notice = view.copy = {text, copied};
  paint();
  setTimeout(() => {
    if (view.copy === notice) view.copy = null;
    paint();
  }, COPY_NOTICE_MILLIS);
}

const copyButton = (label, text) =>
  button({type: 'button', class: 'copy', 'aria-live': 'polite', onClick: () => copy(text)},
    view.copy?.text !== text ? label : view.copy.copied ? 'Copied' : 'Refused');

function attachCommand(data, option) {
  const command = `java -jar systally.jar attach ${data.pid} ${option}`;
  return span({class: 'command'}, code(null, command), copyButton('Copy', command));
}
