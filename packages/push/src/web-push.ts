/** The messages of Web Push (RFC 8030), encrypted (RFC 8291) and signed by VAPID (RFC 8292). */
import { createECDH, ECDH } from 'node:crypto';
import type { MasterKey, Settings } from '@postern/platform';

const CURVE = 'prime256v1';
const TTL_SECONDS = 7 * 86_400;

export interface Endpoint {
  url: string;
  /** In URL-safe base64. */
  keys: { p256dh: string; auth: string } | null;
}

/** The VAPID key comes from the master key, so it is the same on every node. */
export class WebPush {
  /** In URL-safe base64, as `applicationServerKey` takes it. */
  readonly publicKey: string;
  readonly #privateKey: string;
  readonly #masterKey: MasterKey;
  readonly #contact: string;

  constructor({ masterKey, settings }: { masterKey: MasterKey; settings: Pick<Settings, 'hostname'> }) {
    const secret = masterKey.derive('vapid');
    const pair = createECDH(CURVE);
    pair.setPrivateKey(secret);
    this.publicKey = pair.getPublicKey('base64url');
    this.#privateKey = secret.toString('base64url');
    this.#masterKey = masterKey;
    this.#contact = `mailto:postmaster@${settings.hostname}`;
  }

  seal(endpoint: Endpoint): Buffer {
    return this.#masterKey.wrap(Buffer.from(JSON.stringify(endpoint)));
  }

  open(sealed: Buffer): Endpoint {
    return JSON.parse(this.#masterKey.unwrap(sealed).toString()) as Endpoint;
  }

  /** The POST that carries `message` to the endpoint. */
  async request({ url, keys }: Endpoint, message: object): Promise<{ headers: Record<string, string>; body: Buffer }> {
    const webPush = await import('web-push');
    const { origin } = new URL(url);
    const vapid = webPush.getVapidHeaders(origin, this.#contact, this.publicKey, this.#privateKey, 'aes128gcm');
    const headers = {
      'content-type': 'application/json',
      ttl: String(TTL_SECONDS),
      authorization: vapid.Authorization,
    };
    const text = JSON.stringify(message);
    if (!keys) return { headers, body: Buffer.from(text) };

    const { cipherText } = webPush.encrypt(keys.p256dh, keys.auth, text, 'aes128gcm');
    return { headers: { ...headers, 'content-encoding': 'aes128gcm' }, body: cipherText };
  }
}

/** Whether these bytes are an uncompressed point on P-256. */
export function isClientKey(key: Buffer): boolean {
  try {
    return key.equals(Buffer.from(ECDH.convertKey(key, CURVE)));
  } catch {
    return false;
  }
}
