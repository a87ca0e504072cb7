import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { isIP } from 'node:net';
import { buffer } from 'node:stream/consumers';
import {
  type Database,
  explainListenError,
  type MasterKey,
  ownAddress,
  type Running,
  type Settings,
} from '@postern/platform';
import { answerCall, type Indexer } from '@postern/search';

interface Deps {
  settings: Settings;
  database: Database;
  masterKey: MasterKey;
}

const MAX_REQUEST_BYTES = 2 ** 20;
const MAX_CONNECTIONS = 1000;

/** Serves other processes. With the embedded database they are all on this machine, so it stays on loopback. */
export async function listenForCalls(deps: Deps, indexer: Indexer): Promise<Running & { url: string }> {
  const { settings, masterKey } = deps;

  async function respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const isSmall = Number(request.headers['content-length']) <= MAX_REQUEST_BYTES;
    const reply = isSmall ? await answerCall(indexer, masterKey, await buffer(request)) : null;
    if (reply) response.end(reply);
    else response.writeHead(401, { connection: 'close' }).end();
  }

  const server = createServer({ requestTimeout: 10_000, headersTimeout: 10_000 }, (request, response) => {
    respond(request, response).catch(() => response.destroy());
  });
  server.maxConnections = MAX_CONNECTIONS;
  const listen = settings.databaseUrl === undefined ? '127.0.0.1' : settings.listen;
  const wantedPort = Number(settings.indexerAddress?.split(':').at(-1) ?? 0);
  const host = settings.indexerAddress ?? (await reachableAddress(deps, listen));
  await once(server.listen(wantedPort, listen), 'listening').catch((error: unknown) => {
    throw explainListenError(error, wantedPort, 'POSTERN_INDEXER_ADDRESS');
  });

  const bound = server.address();
  const port = typeof bound === 'object' ? bound?.port : undefined;
  return {
    url: settings.indexerAddress ? `http://${host}` : `http://${host}:${port}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

/** On a wildcard, the address from which the database sees this node is the best guess at one that other nodes reach. */
async function reachableAddress({ database }: Deps, listen: string): Promise<string> {
  if (listen !== '0.0.0.0' && listen !== '::') return ownAddress(listen);
  const [seen] = await database<{ address: string | null }[]>`select host(inet_client_addr()) as address`;
  const isListenedOn = seen?.address && (listen === '::' || isIP(seen.address) === 4);
  return ownAddress((isListenedOn && seen.address) || listen);
}
