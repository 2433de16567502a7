const TIMEOUT_SECONDS = 8;

/**
 * Returns the JSON of a successful response, or throws an error whose message is for the user. If
 * the application itself answered 503, the error's `refusal` is the reason that it gave.
 */
export async function request(url, options) {
  let response, text;
  try {
    response = await fetch(url, { ...options, signal: AbortSignal.timeout(TIMEOUT_SECONDS * 1000) });
    text = await response.text();
  } catch (error) {
    const cause = error.name === 'TimeoutError' ? `it did not respond within ${TIMEOUT_SECONDS} seconds` : 'the connection failed';
    throw new Error(`The server is unavailable: ${cause}.`);
  }
  const body = parse(text);
  if (response.ok && body) return body;
  if (response.status === 400 && body?.error) throw new Error(body.error);
  const summary = response.status >= 500 ? 'The server is unavailable' : 'The server sent an unexpected response';
  const reason = body?.detail ?? body?.error;
  const error = new Error(`${summary} (HTTP ${response.status}). ${reason ?? ''}`);
  throw Object.assign(error, { refusal: response.status === 503 ? reason : undefined });
}

function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined; // A proxy's error page, for example.
  }
}
