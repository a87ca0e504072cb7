import { capabilities } from '../capabilities.ts';
import { command } from '../command.ts';

/** RFC 9051 §6.1.1. */
export const capability = command({ state: 'any', run: (session) => session.untagged(capabilities(session)) });
