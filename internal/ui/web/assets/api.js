// The server's JSON API. The browser sends the token as a cookie.

export class Failure extends Error {
  constructor({ code, message, hint }) {
    super(message);
    Object.assign(this, { code, hint });
  }
}

async function call(path, options) {
  const response = await fetch(path, options).catch((error) => {
    throw new Failure({ code: "offline", message: error.message });
  });
  const body = await response.json();
  if (!response.ok) throw new Failure(body.error);
  return body;
}

export function get(path, parameters = {}) {
  const given = Object.entries(parameters).filter(([, value]) => value);
  return call(`${path}?${new URLSearchParams(given)}`);
}

export function post(action, body) {
  return call(`/api/${action}`, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
}
