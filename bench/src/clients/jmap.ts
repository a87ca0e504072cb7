import { PASSWORD } from '../servers/server.ts';
import { type Endpoint, endpointOf } from './converse.ts';

const MAIL = 'urn:ietf:params:jmap:mail';

interface Session {
  primaryAccounts: Record<string, string>;
  apiUrl: string;
  downloadUrl: string;
  eventSourceUrl: string;
}

export interface JmapClient {
  /** Takes method calls, tagged "0", "1"…, and resolves with their results. */
  call<Results extends unknown[]>(...calls: [name: string, args: object][]): Promise<Results>;
  download(blobId: string): Promise<Buffer>;
  /** Resolves once the stream is open. `onState` hears each `state` event (RFC 8620 section 7.3). */
  listen(onState: () => void): Promise<Disposable>;
}

export async function connectJmap(where: number | Endpoint, address: string): Promise<JmapClient> {
  const { host, port, isSecure, timeoutMs } = endpointOf(where);
  const origin = `${isSecure ? 'https' : 'http'}://${host}:${port}`;
  const headers = { authorization: `Basic ${btoa(`${address}:${PASSWORD}`)}`, 'content-type': 'application/json' };

  async function request(url: string, init?: RequestInit): Promise<Response> {
    const { pathname, search } = new URL(url, origin);
    const signal = timeoutMs ? AbortSignal.timeout(timeoutMs) : null;
    const response = await fetch(origin + pathname + search, { headers, signal, ...init });
    if (!response.ok) throw new Error(`JMAP ${url}: ${response.status} ${await response.text()}`);
    return response;
  }

  const session = (await (await request('/.well-known/jmap')).json()) as Session;
  const accountId = session.primaryAccounts[MAIL] ?? '';
  const fill = (template: string, values: Record<string, string>): string =>
    template.replace(/\{(\w+)\}/g, (_, name: string) => encodeURIComponent(values[name] ?? ''));

  return {
    async call<Results extends unknown[]>(...calls: [string, object][]) {
      const methodCalls = calls.map(([name, args], tag) => [name, { accountId, ...args }, String(tag)]);
      const body = JSON.stringify({ using: ['urn:ietf:params:jmap:core', MAIL], methodCalls });
      const response = await request(session.apiUrl, { method: 'POST', body });
      const { methodResponses } = (await response.json()) as { methodResponses: [string, unknown][] };
      const failed = methodResponses.find(([name]) => name === 'error');
      if (failed) throw new Error(`JMAP ${JSON.stringify(failed)}`);
      return methodResponses.map(([, result]) => result) as Results;
    },

    async download(blobId) {
      const url = fill(session.downloadUrl, { accountId, blobId, name: 'mail', type: 'application/octet-stream' });
      return Buffer.from(await (await request(url)).arrayBuffer());
    },

    async listen(onState) {
      const closing = new AbortController();
      const url = fill(session.eventSourceUrl, { types: 'Email', closeafter: 'no', ping: '0' });
      const response = await request(url, { signal: closing.signal });
      readStates(response, onState).catch((error: unknown) => {
        if (!closing.signal.aborted) throw error;
      });
      return { [Symbol.dispose]: () => closing.abort() };
    },
  };
}

export async function mailboxWithRole(client: JmapClient, role: string): Promise<string | undefined> {
  const [{ list }] = await client.call<[{ list: { id: string; role: string | null }[] }]>(['Mailbox/get', {}]);
  return list.find((mailbox) => mailbox.role === role)?.id;
}

async function readStates({ body }: Response, onState: () => void): Promise<void> {
  let rest = '';
  for await (const text of body?.pipeThrough(new TextDecoderStream()) ?? []) {
    const events = (rest + text).split(/\r?\n\r?\n/);
    rest = events.pop() ?? '';
    for (const event of events) if (/^event: ?state/m.test(event)) onState();
  }
  throw new Error('The server ended the event stream.');
}
