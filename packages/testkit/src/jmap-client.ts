/** The least JMAP that a test needs. Results are left untyped, since tests assert on them. */

export type Arguments = Record<string, unknown>;
export type Invocation = [name: string, args: Arguments, tag: string];

interface Session {
  apiUrl: string;
  downloadUrl: string;
  uploadUrl: string;
  eventSourceUrl: string;
  capabilities: Record<string, unknown>;
  primaryAccounts: Record<string, string>;
}

export class JmapClient {
  readonly session: Session;
  readonly accountId: string;
  readonly headers: { authorization: string };

  constructor(session: Session, authorization: string) {
    this.session = session;
    this.accountId = session.primaryAccounts['urn:ietf:params:jmap:mail'] ?? '';
    this.headers = { authorization };
  }

  static async connect(baseUrl: string, authorization: string): Promise<JmapClient> {
    const response = await checked(fetch(`${baseUrl}/.well-known/jmap`, { headers: { authorization } }));
    return new JmapClient((await response.json()) as Session, authorization);
  }

  /** One request with every capability. Calls are tagged "0", "1"…, and get our `accountId` unless they name one. */
  async request(...calls: [name: string, args: Arguments][]): Promise<Invocation[]> {
    const methodCalls = calls.map(([name, args], index) => [
      name,
      { accountId: this.accountId, ...args },
      String(index),
    ]);
    const body = JSON.stringify({ using: Object.keys(this.session.capabilities), methodCalls });
    const headers = { ...this.headers, 'content-type': 'application/json' };
    const response = await checked(fetch(this.session.apiUrl, { method: 'POST', headers, body }));
    return ((await response.json()) as { methodResponses: Invocation[] }).methodResponses;
  }

  /** The result of one call; rejects on a method error. */
  async call<Result = Arguments>(name: string, args: Arguments = {}): Promise<Result> {
    const [[answer, result] = []] = await this.request([name, args]);
    if (answer !== name) throw new Error(`${name} failed: ${JSON.stringify(result)}`);
    return result as Result;
  }

  /** Fills in one of the session's URL templates. */
  url(template: string, values: Record<string, string> = {}): string {
    const known: Record<string, string> = { accountId: this.accountId, ...values };
    return template.replace(/\{(\w+)\}/g, (_, name: string) => encodeURIComponent(known[name] ?? ''));
  }

  async download(blobId: string): Promise<Buffer> {
    const url = this.url(this.session.downloadUrl, { blobId, name: 'mail', type: 'application/octet-stream' });
    return Buffer.from(await (await checked(fetch(url, { headers: this.headers }))).arrayBuffer());
  }

  async upload(body: string | Buffer, type = 'message/rfc822'): Promise<string> {
    const request = { method: 'POST', headers: { ...this.headers, 'content-type': type }, body };
    const response = await checked(fetch(this.url(this.session.uploadUrl), request));
    return ((await response.json()) as { blobId: string }).blobId;
  }
}

async function checked(request: Promise<Response>): Promise<Response> {
  const response = await request;
  if (!response.ok) throw new Error(`${response.url}: ${response.status} ${await response.text()}`);
  return response;
}
