import { once } from 'node:events';
import { createServer, type IncomingMessage, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { createSecureContext, createServer as createTlsServer, type TLSSocket } from 'node:tls';
import { type Certificate, explainListenError, type KeyPair, type Settings } from '@postern/platform';

const TLS_HANDSHAKE = 0x16;
const ACME_PROTOCOL = 'acme-tls/1';
const OPENING_MS = 30_000;
const STALL_MS = 120_000;
const DRAIN_MS = 10_000;

export interface WebServerDeps {
  settings: Settings;
  /** Without one, only plain HTTP is served. */
  certificate?: Certificate;
}

/**
 * HTTP and HTTPS on one port, told apart by a connection's first byte. Probes and proxies can thus use plain HTTP
 * wherever the server runs, and a client that should have used TLS can be told so in words.
 */
export class WebServer {
  readonly server = createServer({
    // Longer than the 60 s for which proxies commonly keep an idle connection.
    keepAliveTimeout: 72_000,
    keepAlive: true,
    keepAliveInitialDelay: 60_000,
    // Some clients offer h2c with every request, which must then be served as usual.
    shouldUpgradeCallback: wantsWebSocket,
  });
  readonly #settings: Settings;
  readonly #sockets = new Set<Socket>();
  readonly #silent = new Set<Socket>();

  constructor({ settings, certificate }: WebServerDeps) {
    this.#settings = settings;
    this.server.timeout = STALL_MS;
    if (certificate) this.#acceptTls(certificate);
    this.server.on('upgrade', (request, _, head) => {
      // Any other is an event stream that has released its parser, and is being answered already.
      if (wantsWebSocket(request)) this.#routeUpgrade(request, head);
    });
    this.server.on('connection', (socket) => {
      this.#sockets.add(socket);
      socket.once('close', () => this.#sockets.delete(socket));
    });
  }

  async listen(): Promise<void> {
    const { httpPort, listen } = this.#settings;
    await once(this.server.listen(httpPort, listen), 'listening').catch((error: unknown) => {
      throw explainListenError(error, httpPort, 'POSTERN_HTTP_PORT');
    });
  }

  /** Lets requests in progress finish, for a while. */
  async close(): Promise<void> {
    const closed = once(this.server.close(), 'close');
    for (const socket of this.#silent) socket.destroy();
    const sweep = setInterval(() => this.server.closeIdleConnections(), 20);
    const deadline = setTimeout(() => this.#sockets.forEach((socket) => socket.destroy()), DRAIN_MS);
    await closed;
    clearInterval(sweep);
    clearTimeout(deadline);
  }

  /** A handshake is routed like any request. Its route takes the socket over, or else answers and so ends it. */
  #routeUpgrade(request: IncomingMessage, head: Buffer): void {
    const { socket } = request;
    socket.on('error', () => socket.destroy()).unshift(head);
    const response = new ServerResponse(request).on('finish', () => socket.destroySoon());
    response.shouldKeepAlive = false;
    try {
      response.assignSocket(socket);
    } catch {
      // The client has not waited for the answer to its last request.
      return void socket.destroy();
    }
    this.server.emit('request', request, response);
  }

  #acceptTls(certificate: Certificate): void {
    const httpListeners = this.server.listeners('connection');
    const serveHttp = (socket: Socket) => {
      for (const listener of httpListeners) listener.call(this.server, socket);
    };
    const contextOf = (pair: KeyPair) => ({ ...pair, minVersion: 'TLSv1.2' as const });
    const options = {
      ...contextOf(certificate.current),
      ALPNCallback: protocolChooser(certificate),
      handshakeTimeout: OPENING_MS,
    };
    const tls = createTlsServer(options, (socket) =>
      socket.alpnProtocol === ACME_PROTOCOL ? socket.end() : serveHttp(socket),
    ).on('tlsClientError', (_, socket) => socket.destroy());
    certificate.onRenewal((pair) => tls.setSecureContext(contextOf(pair)));

    this.server.removeAllListeners('connection').on('connection', (socket) => {
      const drop = () => socket.destroy();
      this.#silent.add(socket);
      socket.once('close', () => this.#silent.delete(socket));
      socket.setTimeout(OPENING_MS).on('timeout', drop).on('end', drop).on('error', drop);

      socket.once('data', (opening: Buffer) => {
        this.#silent.delete(socket);
        socket.setTimeout(0).off('timeout', drop).off('end', drop);
        socket.pause().unshift(opening);
        if (opening[0] === TLS_HANDSHAKE) tls.emit('connection', socket);
        else serveHttp(socket.resume());
      });
    });
  }
}

/** A certificate authority that asks for ACME's protocol is shown the answer to its challenge (RFC 8737 §3). */
function protocolChooser(certificate: Certificate) {
  return function (this: TLSSocket, { servername, protocols }: { servername: string; protocols: string[] }) {
    const answer = protocols.includes(ACME_PROTOCOL) && certificate.challenges.get(servername);
    if (!answer) return protocols.find((protocol) => protocol === 'http/1.1' || protocol === 'http/1.0');
    this.setKeyCert(createSecureContext(answer));
    return ACME_PROTOCOL;
  };
}

export function wantsWebSocket({ method, headers }: IncomingMessage): boolean {
  return (
    method === 'GET' && headers.upgrade?.toLowerCase() === 'websocket' && /upgrade/i.test(headers.connection ?? '')
  );
}
