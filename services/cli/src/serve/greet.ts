import { ownAddress, type Settings } from '@postern/platform';
import { type RoleName, roleOf } from './roles.ts';

/** Tells the person at the terminal where the server is, and what to try. */
export function greet(
  settings: Settings,
  roles: RoleName[],
  firstUser: { address: string; password: string } | undefined,
): void {
  const { listen, publicUrl, dataDir, smtpPort, isLocal, hostname } = settings;
  const host = listen.includes(':') ? `[${listen}]` : listen;
  const ports = roles.flatMap((name) => Object.entries(roleOf(name).ports?.(settings) ?? {}));
  const facts = ports.map(([protocol, port]) => [protocol, `${host}:${port}`]);
  if (roles.includes('api')) facts.push(['Webmail', `${publicUrl}/`], ['JMAP', `${publicUrl}/.well-known/jmap`]);
  facts.push(['Data', dataDir]);
  if (firstUser) facts.push(['User', firstUser.address], ['Password', firstUser.password]);

  const lines = [`Postern is ready ${isLocal ? 'in local mode' : `as ${hostname}`}: ${roles.join(', ')}.`, ''];
  lines.push(...facts.map(([name = '', value]) => `  ${name.padEnd(12)}${value}`), '');
  if (firstUser) lines.push('The password is shown only this once.');
  if (roles.includes('inbound')) {
    const to = firstUser?.address ?? 'postmaster@example.test';
    lines.push(
      'Send a message:',
      '',
      `  swaks --server ${ownAddress(listen)}:${smtpPort} --from me@sender.test --to ${to}`,
      '',
    );
  }
  console.log(lines.join('\n'));
}
