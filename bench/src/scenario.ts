import type { Server, ServerName } from './servers/server.ts';

/** A flag whose default is `false` is a switch. */
export type Flags = Record<string, { default: string | number | false; about: string }>;

/** What each file in scenarios/ exports as `scenario`. It prints its figures, and throws on a wrong result. */
export interface Scenario {
  about: string;
  flags: Flags;
  /** Left out of a run that names no scenario. */
  onRequest?: boolean;
  run(bench: Bench): Promise<void>;
}

export interface Bench {
  /** The servers that `--only` leaves. */
  servers: ServerName[];
  /** A fresh server with `users` accounts. `env` adds settings, such as FTS=1 for a peer. */
  start(name: ServerName, users: number, env?: Record<string, string>): Promise<Server>;
  number(flag: string): number;
  text(flag: string): string;
  isOn(flag: string): boolean;
}
