export type { Caller } from './caller.ts';
export type { Client, Envelope, Gate, SmtpHandlers, Transaction, UserHandlers } from './handlers.ts';
export type { SmtpLimits } from './limits.ts';
export { listenSmtp, listenSubmission, type SmtpListener, type SmtpOptions } from './listen-smtp.ts';
export type { Content } from '@postern/platform';
export { Reply } from './reply.ts';
