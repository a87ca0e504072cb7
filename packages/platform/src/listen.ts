import { errorCode, PosternError } from './errors.ts';

/** Turns a failure to listen into words for the operator. `setting` is the variable that names the port. */
export function explainListenError(error: unknown, port: number, setting: string): unknown {
  const explanations: Record<string, string> = {
    EADDRINUSE: `Port ${port} is in use. Stop the other server, or set ${setting}.`,
    EACCES: `This user may not listen on port ${port}. Grant CAP_NET_BIND_SERVICE, or set ${setting}.`,
    EADDRNOTAVAIL: 'POSTERN_LISTEN is not an address of this machine. Use one that is, or 0.0.0.0.',
  };
  const explanation = explanations[errorCode(error) ?? ''];
  return explanation === undefined ? error : new PosternError('cannotListen', explanation);
}
