import { command } from '../command.ts';
import type { Extension } from '../session.ts';

const EXTENSIONS: Extension[] = ['CONDSTORE', 'QRESYNC', 'UTF8=ACCEPT', 'IMAP4REV2'];

/** RFC 9051 §6.3.1. */
export const enable = command({
  state: 'loggedIn',
  parse(args) {
    const names = [args.space().atom()];
    while (args.more()) names.push(args.atom());
    return names.map((name) => name.toUpperCase());
  },
  run(session, names) {
    const fresh = EXTENSIONS.filter((name) => names.includes(name) && !session.enabled.has(name));
    session.untagged(['ENABLED', ...fresh].join(' ').replace('REV', 'rev'));
    if (fresh.includes('CONDSTORE') || fresh.includes('QRESYNC')) session.useCondstore();
    for (const name of fresh) session.enabled.add(name);
  },
});
