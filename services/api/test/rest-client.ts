/** Calls /v1 as a user. `json` is the parsed body, if there is one. */
export function restOf(server, user) {
  async function send(method, path, body?) {
    const headers = { authorization: user.authorization, ...(body && { 'content-type': 'application/json' }) };
    const response = await fetch(`${server.url}/v1${path}`, { method, headers, body: body && JSON.stringify(body) });
    const text = await response.text();
    return { status: response.status, json: text ? JSON.parse(text) : undefined };
  }
  async function read(path) {
    const { status, json } = await send('GET', path);
    if (status !== 200) throw new Error(`GET ${path}: ${JSON.stringify(json)}`);
    return json;
  }
  return { send, read };
}
