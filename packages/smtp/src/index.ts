export type { Client, Envelope, SmtpHandlers, Transaction } from './handlers.ts';
export { SMTP_LIMITS, type SmtpLimits } from './limits.ts';
export { listenSmtp, type SmtpListener, type SmtpOptions } from './listen-smtp.ts';
export type { Content } from '@postern/platform';
export { Reply } from './reply.ts';
