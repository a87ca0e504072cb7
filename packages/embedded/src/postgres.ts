/**
 * One PostgreSQL per data folder, shared by the server and any number of commands: the first to arrive starts it and
 * the last to leave stops it. Three locks say who is there.
 *
 * - `serve` is held by the one server.
 * - `users` is shared by everyone who uses the database.
 * - `turn` is held while arriving or leaving, so that nobody arrives at a database that is about to stop.
 */
import { setTimeout as sleep } from 'node:timers/promises';
import { PosternError, tryLock, waitForLock } from '@postern/platform';
import { openFolder, type Folder } from './folder.ts';
import { launchPostmaster, type Postmaster } from './launch-postmaster.ts';
import { endProcesses } from './processes.ts';
import { keepLogSized } from './size-log.ts';
import { openSocket, type Socket } from './socket.ts';

export interface RunningPostgres {
  /** For the `postgres` and `pg` drivers, in this process and its children, until `stop`. */
  url: string;
  /** Shuts the database down cleanly, or leaves that to a command that still uses it. */
  stop(): Promise<void>;
}

export interface ReachedPostgres {
  url: string;
  release(): Promise<void>;
}

/** For the server. Refuses a folder that another server has. A database that dies is reported and started again. */
export async function startPostgres(
  dataDir: string,
  onTrouble: (error: unknown) => void = () => {},
): Promise<RunningPostgres> {
  const folder = await openFolder(dataDir);
  const serving = tryLock(folder.locks.serve, 'exclusive');
  if (!serving) {
    throw new PosternError(
      'dataDirInUse',
      `Another Postern server is using ${folder.path}. Stop it, or set POSTERN_DATA_DIR to another folder.`,
    );
  }
  try {
    const { socket, postmaster, leave } = await arrive(folder);
    const stopping = new AbortController();
    void keepAlive(folder, socket, postmaster, stopping.signal, onTrouble);
    return {
      url: socket.url,
      async stop() {
        stopping.abort();
        await leave().finally(() => serving.release());
      },
    };
  } catch (error) {
    serving.release();
    throw error;
  }
}

/** For a command. Uses the running database, or runs one until `release`. */
export async function reachPostgres(dataDir: string): Promise<ReachedPostgres> {
  const { socket, leave } = await arrive(await openFolder(dataDir));
  return { url: socket.url, release: leave };
}

interface Visit {
  socket: Socket;
  /** Present if this visit started the database. */
  postmaster: Postmaster | undefined;
  leave: () => Promise<void>;
}

async function arrive(folder: Folder): Promise<Visit> {
  using _turn = await waitForLock(folder.locks.turn, 'exclusive');
  if (isUnused(folder)) await endProcesses(folder); // Whatever runs was left behind by a crash.

  const socket = openSocket(folder);
  try {
    const postmaster = (await socket.probe()) === 'absent' ? await launchPostmaster(folder, socket) : undefined;
    const presence = await waitForLock(folder.locks.users, 'shared');
    const stopSizing = keepLogSized(folder.path, socket.url);
    let left: Promise<void> | undefined;
    const leave = async (): Promise<void> => {
      stopSizing();
      using _lastTurn = await waitForLock(folder.locks.turn, 'exclusive');
      presence.release();
      if (isUnused(folder)) await endProcesses(folder);
      socket.close();
    };
    return { socket, postmaster, leave: () => (left ??= leave()) };
  } catch (error) {
    socket.close();
    throw error;
  }
}

function isUnused(folder: Folder): boolean {
  using alone = tryLock(folder.locks.users, 'exclusive');
  return alone !== undefined;
}

async function keepAlive(
  folder: Folder,
  socket: Socket,
  first: Postmaster | undefined,
  stopping: AbortSignal,
  onTrouble: (error: unknown) => void,
): Promise<void> {
  for (let postmaster = first; ;) {
    await (postmaster?.exited ?? silenceOf(socket, stopping));
    if (stopping.aborted) return;
    onTrouble(new Error('PostgreSQL stopped, and is being started again.'));
    try {
      using _turn = await waitForLock(folder.locks.turn, 'exclusive');
      postmaster = undefined;
      if (stopping.aborted || (await socket.probe()) !== 'absent') continue;
      await endProcesses(folder);
      postmaster = await launchPostmaster(folder, socket);
    } catch (error) {
      onTrouble(error);
      await sleep(1000); // A full disk makes every start fail at once.
    }
  }
}

/** A postmaster that another process started gives us no exit event. */
async function silenceOf(socket: Socket, signal: AbortSignal): Promise<void> {
  do await sleep(1000, undefined, { ref: false });
  while (!signal.aborted && (await socket.probe()) !== 'absent');
}
