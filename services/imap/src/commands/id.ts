import { command } from '../command.ts';

/** RFC 2971. What the client says of itself changes nothing. */
export const id = command({
  state: 'any',
  parse(args) {
    if (!args.space().take('NIL')) args.list(() => args.take('NIL') || args.string());
  },
  run: (session) => session.untagged('ID ("name" "Postern")'),
});
