import { command } from '../command.ts';
import { Bad } from '../errors.ts';

/** RFC 9051 §6.2.1. */
export const starttls = command({
  state: 'stranger',
  run({ channel, gateway }) {
    if (channel.isSecure) throw new Bad('TLS is already on.');
    return { afterwards: () => channel.startTls(gateway.secureContext) };
  },
});
