/** One turn of a push subscription: its verification, or else what has changed since it was last told. */
import { idsOf } from '@postern/mailstore';
import { DAY_MS } from '@postern/platform';
import type { Claim, DuePushes, Endpoint } from '@postern/push';
import { TargetFailure } from '@postern/targets';
import { listAccess } from '../access.ts';
import type { Api } from '../api.ts';
import { compareStates, readStates, type StateUpdate } from './compare-states.ts';

export const subscriptionIds = idsOf('W');

/** Changes that follow a push within this time go out together. */
const PACE_MS = 1000;
/** Bounds how long an ended subscription is kept, and how late a newly shared account is noticed. */
const CHECK_MS = 3_600_000;
/** Less than the claim's lease. */
const SEND_MS = 10_000;
/** A push service need take only 4,096 bytes. */
const ACCOUNTS_PER_PUSH = 5;

type Outcome = { kind: 'sent' | 'gone' } | { kind: 'failed'; retryAfterMs: number };

export async function pushOnce(api: Api, pushes: DuePushes, claim: Claim): Promise<void> {
  const login = await api.directory.logins.resume(claim.accountId, claim.credential);
  if (claim.expiresAt <= Date.now()) return pushes.remove(claim);
  if (login.kind !== 'ok') {
    const account = await api.directory.accounts.byId(claim.accountId);
    return account?.isSuspended ? pushes.release(claim, { holdMs: 0, checkMs: CHECK_MS }) : pushes.remove(claim);
  }
  // RFC 8620 §7.2: nothing more is sent until the client has shown the code.
  if (claim.cursor !== null && !claim.isVerified) return pushes.release(claim, { holdMs: 0, checkMs: CHECK_MS });

  const accounts = await listAccess(api, login);
  const states = await readStates(api, accounts);
  const { change, cursor } = compareStates(api, states, claim.types, claim.cursor ?? undefined);
  const messages = claim.cursor === null ? [verificationOf(claim)] : inPieces(change);
  const outcome = await send(api, api.webPush.open(claim.sealedEndpoint), messages);

  if (outcome.kind === 'gone') return pushes.remove(claim);
  if (outcome.kind === 'failed' && claim.isVerified) {
    const backOffMs = Math.min(PACE_MS * 2 ** (claim.failures + 1), CHECK_MS);
    const waitMs = Math.min(Math.max(backOffMs, outcome.retryAfterMs), DAY_MS);
    return pushes.release({ ...claim, failures: claim.failures + 1 }, { holdMs: waitMs, checkMs: waitMs });
  }
  const watched = accounts.map(({ account }) => account.id);
  const pace = { holdMs: change ? PACE_MS : 0, checkMs: CHECK_MS };
  return pushes.release({ ...claim, cursor, watched, failures: 0 }, pace);
}

function verificationOf({ accountId, id, verificationCode }: Claim): object {
  return { '@type': 'PushVerification', pushSubscriptionId: subscriptionIds.format(accountId, id), verificationCode };
}

function inPieces(change: StateUpdate['change']): object[] {
  const entries = Object.entries(change?.changed ?? {});
  const pieces = Map.groupBy(entries, (_, index) => Math.floor(index / ACCOUNTS_PER_PUSH));
  return [...pieces.values()].map((piece) => ({ ...change, changed: Object.fromEntries(piece) }));
}

async function send({ webPush, targets, log }: Api, endpoint: Endpoint, messages: object[]): Promise<Outcome> {
  const signal = AbortSignal.timeout(SEND_MS);
  // The rest of the URL is a secret.
  const { host } = new URL(endpoint.url);
  try {
    for (const message of messages) {
      const post = await webPush.request(endpoint, message);
      const { status, headers } = await targets.request(endpoint.url, { ...post, method: 'POST', maxBytes: 0, signal });
      if (status >= 200 && status < 300) continue;
      log.info({ host, status }, 'a push was refused');
      if (status === 404 || status === 410) return { kind: 'gone' };
      return { kind: 'failed', retryAfterMs: delayOf(headers['retry-after']) };
    }
    return { kind: 'sent' };
  } catch (error) {
    if (!(error instanceof TargetFailure)) throw error;
    log.info({ host, reason: error.message }, 'a push failed');
    return { kind: 'failed', retryAfterMs: 0 };
  }
}

/** RFC 9110 §10.2.3: seconds, or a date. */
function delayOf(retryAfter = '0'): number {
  return /^\d+$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - Date.now() || 0;
}
