import { createHmac, createSecretKey, type KeyObject, randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describeError, PosternError } from './errors.ts';
import { readOrCreate } from './files.ts';
import { seal, unseal } from './seal.ts';
import type { Settings } from './settings.ts';

const NONCE_BYTES = 12;

/** The key that guards all others. */
export class MasterKey {
  /** Names the key in the database without giving it away. */
  readonly fingerprint: string;
  readonly #secret: Buffer;
  readonly #wrappingKey: KeyObject;

  constructor(secret: Buffer) {
    this.#secret = secret;
    this.#wrappingKey = createSecretKey(this.derive('wrap'));
    this.fingerprint = this.derive('fingerprint').toString('hex', 0, 8);
  }

  /** A 32-byte key for one purpose, the same on every node. */
  derive(purpose: string): Buffer {
    return createHmac('sha256', this.#secret).update(purpose).digest();
  }

  /** Encrypts a key or another small secret for storage. */
  wrap(secret: Buffer): Buffer {
    const nonce = randomBytes(NONCE_BYTES);
    return Buffer.concat([nonce, ...seal(this.#wrappingKey, nonce, [secret])]);
  }

  unwrap(wrapped: Buffer): Buffer {
    return unseal(this.#wrappingKey, wrapped.subarray(0, NONCE_BYTES), wrapped.subarray(NONCE_BYTES));
  }
}

export function masterKeyPath({ masterKeyFile, dataDir }: Pick<Settings, 'masterKeyFile' | 'dataDir'>): string {
  return masterKeyFile ?? join(dataDir, 'master.key');
}

/** A key is made only for a new installation: making one beside existing mail would hide that the real one is lost. */
export async function loadMasterKey(path: string, { mayCreate }: { mayCreate: boolean }): Promise<MasterKey> {
  const reading = mayCreate
    ? readOrCreate(path, async () => `${randomBytes(32).toString('hex')}\n`)
    : readFile(path, 'utf8');
  const text = await reading.catch((error: unknown) => {
    const cure = 'Put the key of this installation there, or set POSTERN_MASTER_KEY_FILE.';
    throw new PosternError(
      'masterKey',
      `The master key cannot be read from ${path} (${describeError(error)}). ${cure}`,
    );
  });
  if (text.trim().length < 32) {
    const cure = 'POSTERN_MASTER_KEY_FILE needs 32 or more random characters, as from `openssl rand -hex 32`.';
    throw new PosternError('masterKey', `The master key in ${path} is too short. ${cure}`);
  }
  return new MasterKey(Buffer.from(text.trim()));
}
