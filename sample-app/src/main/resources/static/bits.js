const BASE_62 = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';

const hex = (text) => BigInt('0x' + text.replaceAll('-', ''));
const base62 = (text) => [...text].reduce((sum, c) => sum * 62n + BigInt(BASE_62.indexOf(c)), 0n);

// What each UUID version of RFC 9562 has before its version, before its variant and after that.
const throughout = (name) => [name, name, [[name, 62]]];
const GREGORIAN = ['time', 'time', [['clockSequence', 14], ['node', 48]]];
const UUID_VERSIONS = {
  1: GREGORIAN,
  3: throughout('MD5 hash'),
  4: throughout('random'),
  5: throughout('SHA-1 hash'),
  6: GREGORIAN,
  7: ['time', 'randA', [['randB', 62]]],
  8: throughout('custom'),
};

function uuid(text) {
  const version = '89ab'.includes(text[19]) ? UUID_VERSIONS[text[14]] : undefined;
  if (!version) return [hex(text), [['value', 128]]];
  const [high, middle, low] = version;
  return [hex(text), [[high, 48], ['version', 4], [middle, 12], ['variant', 2], ...low]];
}

function valueAndWidths(decoded) {
  if (decoded.layout) return [BigInt(decoded.id), decoded.layout.fields.map(({ name, bits }) => [name, bits])];
  if (decoded.scheme.startsWith('uuid')) return uuid(decoded.id);
  switch (decoded.scheme) {
    case 'typeid': return uuid(decoded.uuid);
    case 'ulid': return [hex(decoded.uuid), [['time', 48], ['random', 80]]];
    case 'objectid': return [hex(decoded.id), [['time', 32], ['random', 40], ['counter', 24]]];
    case 'ksuid': return [base62(decoded.id), [['time', 32], ['payload', 128]]];
    case 'flake': return [base62(decoded.id), [['time', 64], ['worker', 48], ['sequence', 16]]];
    default: return [0n, []];
  }
}

/** Returns each field's name and binary digits, most significant first. An opaque ID has none. */
export function fieldsOf(decoded) {
  const [value, widths] = valueAndWidths(decoded);
  const digits = [...value.toString(2).padStart(widths.reduce((sum, [, width]) => sum + width, 0), '0')];
  return widths.map(([name, width]) => ({ name, digits: digits.splice(0, width).join('') }));
}
