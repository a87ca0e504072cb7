/** Listens for mail from users (RFC 6409), with STARTTLS and with implicit TLS (RFC 8314). */
import { join } from 'node:path';
import { OUTBOX_LIMITS } from '@postern/outbox';
import {
  type Certificate,
  explainListenError,
  LOOPBACK,
  type Metrics,
  networkTest,
  type Running,
  withinDeadline,
} from '@postern/platform';
import { listenSubmission, Reply } from '@postern/smtp';
import { type Desk, STORE_DEADLINE_MS, userHandlers } from './user-handlers.ts';

export interface SubmissionDeps extends Omit<Desk, 'count'> {
  metrics: Metrics;
  certificate: Certificate;
}

const WRONG_LOGIN = new Reply(535, '5.7.8', 'The address or password is wrong');
const isLoopback = networkTest(LOOPBACK);

export async function startSubmission(deps: SubmissionDeps): Promise<Running> {
  const { settings, log, metrics, certificate } = deps;
  const submissions = metrics.counter('submissions_total', 'Answers to SMTP submissions, by status', ['status']);
  const desk: Desk = { ...deps, count: ({ status }) => submissions.inc({ status }) };
  const gate = {
    allowsPlaintext: (ip: string) => settings.isLocal && isLoopback(ip),
    logIn: (username: string, password: string, ip: string) => logIn(desk, username, password, ip),
  };

  const { hostname, listen: host, dataDir, balancers } = settings;
  const limits = { messageBytes: OUTBOX_LIMITS.messageBytes, recipients: OUTBOX_LIMITS.recipients };
  const options = { host, hostname, certificate, log, limits, balancers, spoolFolder: join(dataDir, 'incoming') };
  const ports = [
    { port: settings.submissionPort, hasImplicitTls: false, setting: 'POSTERN_SUBMISSION_PORT' },
    { port: settings.submissionsPort, hasImplicitTls: true, setting: 'POSTERN_SUBMISSIONS_PORT' },
  ];
  const listeners: Running[] = [];
  async function close(): Promise<void> {
    await Promise.all(listeners.map((listener) => listener.close()));
  }
  for (const { setting, ...where } of ports) {
    try {
      listeners.push(await listenSubmission({ ...options, ...where }, gate));
    } catch (error) {
      await close();
      throw explainListenError(error, where.port, setting);
    }
  }
  return { close };
}

async function logIn(desk: Desk, username: string, password: string, ip: string) {
  const attempt = desk.directory.logins.withPassword(username, password, ip);
  const login = await withinDeadline('directory', STORE_DEADLINE_MS, attempt);
  if (login.kind === 'wrong') return WRONG_LOGIN;
  if (login.kind === 'throttled') {
    return new Reply(454, '4.7.0', `Too many failed logins, try again in ${login.retryAfterSeconds} s`);
  }
  return userHandlers(desk, login);
}
