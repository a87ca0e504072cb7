import { command } from '../command.ts';
import { No } from '../errors.ts';

/** RFC 4978. */
export const compress = command({
  state: 'loggedIn',
  parse: (args) => args.space().oneOf(['DEFLATE']),
  run({ channel }) {
    if (channel.isCompressed) throw new No('COMPRESSIONACTIVE', 'Compression is already on.');
    return { afterwards: () => channel.startCompression() };
  },
});
