import type { FastifyRequest } from 'fastify';
import type { Api } from '../api.ts';
import { userOf } from '../http/authenticate.ts';

/** Enters an administrator's request in the audit log, without the secrets in its body. */
export function audited<T>({ directory }: Api, request: FastifyRequest, work: () => Promise<T>): Promise<T> {
  const body = JSON.stringify(request.body, (key, value: unknown) =>
    /password|secret|token/i.test(key) ? '***' : value,
  );
  const action = `${request.method} ${request.url} ${request.body === undefined ? '' : body}`.trim();
  return directory.audit.record(`${userOf(request).account.address} from ${request.ip}`, action, work);
}
