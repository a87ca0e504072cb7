import type { Session } from './session.ts';
import type { Arguments } from './syntax/arguments.ts';

export interface Call {
  tag: string;
  /** The command came after UID. */
  byUid: boolean;
}

export interface Completion {
  /** The response code of the tagged OK. */
  code?: string | undefined;
  /** As the trait, for the UID form of a command that named sequence numbers. */
  holdsExpunges?: boolean;
  /** Changes the connection, straight after the tagged OK. */
  afterwards?: () => void;
}

interface Traits {
  state: 'any' | 'stranger' | 'loggedIn' | 'selected';
  /** It has a UID form. */
  takesUids?: boolean;
  /** Without UID, its answer holds sequence numbers, which an EXPUNGE would shift (RFC 9051 §7.5.1). */
  holdsExpunges?: boolean;
}

interface Definition<Request> extends Traits {
  /** Begins straight after the command's name. */
  parse?(args: Arguments, session: Session): Request;
  run(session: Session, request: Request, call: Call): Completion | void | Promise<Completion | void>;
}

export interface Command extends Traits {
  /** Reads all the arguments, so that nothing is done for a command that is malformed. */
  parse(args: Arguments, session: Session): (call: Call) => Promise<Completion | void>;
}

export function command<Request>(definition: Definition<Request>): Command {
  return {
    ...definition,
    parse(args, session) {
      const request = definition.parse?.(args, session) as Request;
      args.end();
      return async (call) => definition.run(session, request, call);
    },
  };
}
