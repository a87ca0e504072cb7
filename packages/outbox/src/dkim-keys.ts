/** Each domain's signing keys. One is active; the others are published before their turn, or for mail still on its way. */
import { createPrivateKey, generateKeyPair, type KeyObject, randomBytes } from 'node:crypto';
import { promisify } from 'node:util';
import { canonicalDomain, PosternError, transact } from '@postern/platform';
import type { OutboxParts } from './model.ts';

/** RSA, since the large mailbox providers still verify nothing else. */
const MODULUS_BITS = 2048;

export interface DkimRecord {
  domain: string;
  selector: string;
  isActive: boolean;
  /** The name and text of the TXT record to publish. */
  name: string;
  value: string;
}

export interface SigningKey {
  domain: string;
  selector: string;
  privateKey: KeyObject;
}

export class DkimKeys {
  readonly #parts: OutboxParts;
  readonly #parsed = new Map<string, SigningKey & { publicKey: string }>();

  constructor(parts: OutboxParts) {
    this.#parts = parts;
  }

  /** What a domain must publish, oldest first. Its first key is made now if it has none. */
  async records(name: string): Promise<DkimRecord[]> {
    const domain = await this.#ownDomain(name);
    await this.signingKeys([domain]);
    const rows = await this.#parts.database<{ selector: string; isActive: boolean; publicKey: string }[]>`
      select selector, is_active, public_key from dkim_keys where domain = ${domain} order by created_at`;
    return rows.map(({ selector, isActive, publicKey }) => ({
      domain,
      selector,
      isActive,
      name: `${selector}._domainkey.${domain}`,
      value: `v=DKIM1; k=rsa; p=${publicKey}`,
    }));
  }

  /** The active key of each domain, made now if it has none. A domain that is no longer ours is left out. */
  async signingKeys(domains: string[]): Promise<Map<string, SigningKey>> {
    const rows = await this.#parts.database<
      { domain: string; selector: string | null; publicKey: string; privateKey: Buffer }[]
    >`
      select name as domain, selector, public_key, private_key
      from domains left join dkim_keys on domain = name and is_active
      where name = any(${domains}::text[])`;
    const keys = new Map<string, SigningKey>();
    for (const { domain, selector, publicKey, privateKey } of rows) {
      if (selector === null) {
        await this.#make(domain, { isActive: true });
        return this.signingKeys(domains);
      }
      let key = this.#parsed.get(domain);
      if (key?.publicKey !== publicKey) {
        const der = this.#parts.masterKey.unwrap(privateKey);
        key = { domain, selector, publicKey, privateKey: createPrivateKey({ key: der, format: 'der', type: 'pkcs8' }) };
        this.#parsed.set(domain, key);
      }
      keys.set(domain, key);
    }
    return keys;
  }

  /** Makes a key under a new selector, which it returns. It signs nothing until it is activated. */
  async add(name: string): Promise<string> {
    const domain = await this.#ownDomain(name);
    await this.signingKeys([domain]);
    return this.#make(domain, { isActive: false });
  }

  async activate(name: string, selector: string): Promise<void> {
    const domain = await this.#ownDomain(name);
    await transact(this.#parts.database, async (sql) => {
      await sql`update dkim_keys set is_active = false where domain = ${domain}`;
      const { count } = await sql`
        update dkim_keys set is_active = true where domain = ${domain} and selector = ${selector}`;
      if (count === 0) throw new PosternError('noSuchKey', `${domain} has no key with the selector ${selector}.`);
    });
  }

  async remove(name: string, selector: string): Promise<void> {
    const domain = await this.#ownDomain(name);
    const { count } = await this.#parts.database`
      delete from dkim_keys where domain = ${domain} and selector = ${selector} and not is_active`;
    if (count === 0)
      throw new PosternError('noSuchKey', `${domain} has no inactive key with the selector ${selector}.`);
  }

  /** Of several nodes that make a domain's first key at once, one wins. */
  async #make(domain: string, { isActive }: { isActive: boolean }): Promise<string> {
    const { database, masterKey } = this.#parts;
    const { publicKey, privateKey } = await promisify(generateKeyPair)('rsa', { modulusLength: MODULUS_BITS });
    const selector = `p${new Date().toISOString().slice(0, 7).replace('-', '')}${randomBytes(2).toString('hex')}`;
    await database`
      insert into dkim_keys (domain, selector, is_active, public_key, private_key)
      values (
        ${domain}, ${selector}, ${isActive},
        ${publicKey.export({ type: 'spki', format: 'der' }).toString('base64')},
        ${masterKey.wrap(privateKey.export({ type: 'pkcs8', format: 'der' }))})
      on conflict (domain) where is_active do nothing`;
    return selector;
  }

  async #ownDomain(name: string): Promise<string> {
    const domain = canonicalDomain(name.trim());
    if (domain !== null && (await this.#parts.directory.domains.has(domain))) return domain;
    throw new PosternError('noSuchDomain', `${name} is not a domain of this server. See \`postern domain list\`.`);
  }
}
