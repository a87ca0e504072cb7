/** The Internet that a test server sends to: domains in its DNS, each with a mail server on a loopback address. */
import { RemoteMx, type RemoteOptions } from './remote-mx.ts';
import type { TestServer } from './server.ts';

/** The settings of a server that sends mail, and may send it to loopback. */
export const PUBLIC = { POSTERN_HOSTNAME: 'mail.example.test', POSTERN_ALLOW_PRIVATE_TARGETS: 'true' };

export class FarWorld implements AsyncDisposable {
  readonly #server: TestServer;
  readonly #remotes: RemoteMx[] = [];
  #count = 1;

  constructor(server: TestServer) {
    this.#server = server;
  }

  /** A new domain whose MX has an address on which nothing listens yet. */
  deadDomain(): { domain: string; host: string; address: string } {
    const domain = `far${++this.#count}.test`;
    const [host, address] = [`mx.${domain}`, `127.0.0.${this.#count}`];
    this.#server.dns.set(domain, 'MX', [`10 ${host}`]);
    this.#server.dns.set(host, 'A', [address]);
    return { domain, host, address };
  }

  async domain(options: Partial<RemoteOptions> = {}) {
    const named = this.deadDomain();
    return { ...named, mx: await this.listen(named.address, options) };
  }

  async listen(address: string, options: Partial<RemoteOptions> = {}): Promise<RemoteMx> {
    const remote = await RemoteMx.start({ host: address, port: this.#server.settings.mxPort, ...options });
    this.#remotes.push(remote);
    return remote;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all(this.#remotes.map((remote) => remote[Symbol.asyncDispose]()));
  }
}
