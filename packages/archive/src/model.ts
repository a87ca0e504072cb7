/** Mail as it travels between servers: the bytes, and what a mailbox knew about them. */

export interface Folder {
  /** Names from the top down. */
  path: string[];
  /** A JMAP role, or null for none. Left out when the source does not say, and the name must tell. */
  role?: string | null | undefined;
  sortOrder?: number | undefined;
  isSubscribed?: boolean | undefined;
  color?: string | null | undefined;
}

export interface Filing extends Pick<Folder, 'path' | 'role'> {
  /** IMAP's \Deleted: marked, and not yet expunged. */
  isDeleted?: boolean | undefined;
  /** It counts only for a message that has no other folder. */
  isLastResort?: boolean;
}

export interface ArchivedMessage {
  /** Where it was found, for the operator. */
  place: string;
  raw: Buffer;
  receivedAt: number;
  /** JMAP keywords. */
  keywords: string[];
  /** At least one. */
  folders: Filing[];
}

export interface Skipped {
  place: string;
  reason: string;
}

export interface Archive {
  /** By which a later run knows the source: a real path, or a user and a host. */
  name: string;
  /** How many items `read` will give. */
  count: number;
  /** Those that are known before reading, empty ones included. */
  folders: Folder[];
  /** Oldest first within each folder. One message is held at a time. */
  read(): AsyncIterable<ArchivedMessage | Skipped> | Iterable<ArchivedMessage | Skipped>;
}

export interface ArchiveWriter extends AsyncDisposable {
  add(message: Omit<ArchivedMessage, 'place'>): void;
  /** Resolves once all is on disk. */
  finish(): Promise<void>;
}

export const INBOX: Filing = { path: ['Inbox'], role: 'inbox' };

/** Four times what SMTP takes, since other servers' limits differ. */
export const MAX_MESSAGE_BYTES = 200 * 2 ** 20;
export const TOO_LARGE = 'It is larger than 200 MB.';
