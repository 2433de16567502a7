// The form and its result. The page's URL holds the ID and the scheme, so it can be shared.
import { fieldsOf } from './bits.js';
import { $, definitions, element } from './dom.js';
import { request } from './server.js';

const HUES = [212, 35, 145, 290, 0];

// Text that cannot be sent as one segment of a URL's path.
const UNSENDABLE = [
  [/^$/, 'The ID is blank. Paste an ID, or create an order.'],
  [/[/\\]/, 'The text contains a slash, so it may be a path or a URL. Paste the ID alone.'],
  [/^\.+$/, 'The text has only dots, so it is not an ID.'],
];

let latestAttempt = 0;
let ordering = false;

/** Shows a wait while an action runs, and then its result or its error, unless a newer one has begun. */
async function attempt(waitMessage, action, showResult) {
  const thisAttempt = ++latestAttempt;
  show({ wait: waitMessage });
  try {
    const result = await action();
    if (thisAttempt === latestAttempt) showResult(result);
  } catch (error) {
    if (thisAttempt === latestAttempt) show({ error: error.message });
  }
}

function show({ wait = '', error = '', result = false }) {
  $('wait').textContent = wait;
  $('error').textContent = error;
  $('result').hidden = !result;
}

function navigate(id, scheme) {
  const query = '?' + new URLSearchParams(scheme ? { id, scheme } : { id });
  if (query !== location.search) history.pushState(null, '', query);
  showUrl();
}

function showUrl() {
  const query = new URLSearchParams(location.search);
  const [id, scheme] = [query.get('id'), query.get('scheme') ?? ''];
  $('id').value = id ?? '';
  $('scheme').value = scheme;
  if (id === null) attempt('', () => {}, () => show({}));
  else attempt('Decoding…', () => decode(id.trim(), scheme), showDecoded);
}

function decode(id, scheme) {
  const [, cause] = UNSENDABLE.find(([pattern]) => pattern.test(id)) ?? [];
  if (cause) throw new Error(cause);
  return request(`actuator/idgen/${encodeURIComponent(id)}?${new URLSearchParams({ scheme })}`);
}

function showDecoded(decoded) {
  const { id, scheme, timestamp, layout, alsoFits, ...values } = decoded;
  // The response also repeats a layout's fields under their general names, such as machineId.
  const names = layout ? layout.fields.slice(1).map(({ name }) => name) : Object.keys(values);
  $('title').replaceChildren(element('code', id), ` as ${scheme}`);
  $('caveat').hidden = timestamp !== undefined;
  $('bits').replaceChildren(...bitBoxes(fieldsOf(decoded)));
  $('values').replaceChildren(...definitions([['time', timestamp], ...names.map((name) => [name, values[name]])]));
  $('others').replaceChildren(...(alsoFits.length ? ['Also fits'] : []), ...alsoFits.map((other) => schemeButton(id, other)));
  show({ result: true });
}

function bitBoxes(fields) {
  const names = [...new Set(fields.map(({ name }) => name))];
  return fields.map(({ name, digits }) => {
    const box = element('div', element('code', digits), element('small', `${name} · ${digits.length} bits`));
    box.style.setProperty('--hue', HUES[names.indexOf(name)]);
    return box;
  });
}

function schemeButton(id, scheme) {
  const button = element('button', scheme);
  button.onclick = () => {
    $('id').focus();
    navigate(id, scheme);
  };
  return button;
}

$('form').onsubmit = (event) => {
  event.preventDefault();
  navigate($('id').value.trim(), $('scheme').value);
};

$('order').onclick = async ({ detail: clickCount }) => {
  if (ordering || clickCount > 1) return;
  ordering = true;
  const options = { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: '{"item": "tea"}' };
  await attempt('Creating an order…', () => request('orders', options), (order) => navigate(order.id, ''));
  ordering = false;
};

addEventListener('popstate', showUrl);
showUrl();
