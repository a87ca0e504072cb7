import { setTimeout as sleep } from 'node:timers/promises';
import acme from 'acme-client';
import { type CertificateStore, CHALLENGE, readStored, store } from './stored.ts';

/** For every node to load a challenge before the authority is told to look. */
const SPREAD_MS = 1500;

interface Order {
  email: string;
  directoryUrl: string;
  names: string[];
}

/** Returns the key and chain. The challenge is TLS-ALPN-01 (RFC 8737), which needs only port 443. */
export async function orderCertificate(
  parts: CertificateStore,
  { email, directoryUrl, names }: Order,
): Promise<string> {
  const client = new acme.Client({ directoryUrl, accountKey: await accountKey(parts, directoryUrl), backoffMin: 1000 });
  // RSA, since some mail servers still speak nothing else.
  const [key, csr] = await acme.crypto.createCsr({ altNames: names }, await acme.crypto.createPrivateRsaKey());
  const chain = await client.auto({
    csr,
    email,
    termsOfServiceAgreed: true,
    challengePriority: ['tls-alpn-01'],
    // A server behind NAT often cannot reach its own public address.
    skipChallengeVerification: true,
    async challengeCreateFn(authorization, _, keyAuthorization) {
      const answer = await acme.crypto.createAlpnCertificate(authorization, keyAuthorization);
      await store(parts, CHALLENGE + authorization.identifier.value, answer.join('\n'));
      await sleep(SPREAD_MS);
    },
    challengeRemoveFn: (authorization) => store(parts, CHALLENGE + authorization.identifier.value, null),
  });
  return `${key.toString()}\n${chain}`;
}

async function accountKey(parts: CertificateStore, directoryUrl: string): Promise<string> {
  const name = `account ${directoryUrl}`;
  const key = (await readStored(parts)).get(name) ?? (await acme.crypto.createPrivateEcdsaKey()).toString();
  await store(parts, name, key);
  return key;
}
