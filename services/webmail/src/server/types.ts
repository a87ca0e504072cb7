/** The parts of JMAP's objects (RFC 8621) that the webmail asks for. */

export type Flags = Record<string, true>;

export interface Account {
  id: string;
  /** Its address. */
  name: string;
  isPersonal: boolean;
  isReadOnly: boolean;
}

export interface Address {
  name: string | null;
  email: string;
}

export interface Mailbox {
  id: string;
  name: string;
  parentId: string | null;
  role: string | null;
  color: string | null;
  totalThreads: number;
  unreadThreads: number;
  totalEmails: number;
}

export interface Email {
  id: string;
  threadId: string;
  mailboxIds: Flags;
  keywords: Flags;
  from: Address[] | null;
  to: Address[] | null;
  subject: string | null;
  preview: string;
  receivedAt: string;
  hasAttachment: boolean;
}

export interface Thread {
  id: string;
  emailIds: string[];
}

export interface Identity {
  id: string;
  name: string;
  email: string;
  textSignature: string;
  mayDelete: boolean;
}

type SetErrors = Record<string, { type: string; description?: string }> | null;

export interface SetResult {
  created?: Record<string, { id: string }> | null;
  notCreated?: SetErrors;
  notUpdated?: SetErrors;
  notDestroyed?: SetErrors;
}
