import type { Settings } from '@postern/platform';
import { xml } from './xml.ts';

/** Outlook's "plain old XML" response. */
export function autodiscover({ hostname, imapsPort, submissionsPort }: Settings, address: string): string {
  return xml`
<Autodiscover xmlns="http://schemas.microsoft.com/exchange/autodiscover/responseschema/2006">
  <Response xmlns="http://schemas.microsoft.com/exchange/autodiscover/outlook/responseschema/2006a">
    <Account>
      <AccountType>email</AccountType>
      <Action>settings</Action>
      <Protocol>
        <Type>IMAP</Type>
        <Server>${hostname}</Server>
        <Port>${imapsPort}</Port>
        <LoginName>${address}</LoginName>
        <DomainRequired>off</DomainRequired>
        <SPA>off</SPA>
        <SSL>on</SSL>
        <AuthRequired>on</AuthRequired>
      </Protocol>
      <Protocol>
        <Type>SMTP</Type>
        <Server>${hostname}</Server>
        <Port>${submissionsPort}</Port>
        <LoginName>${address}</LoginName>
        <DomainRequired>off</DomainRequired>
        <SPA>off</SPA>
        <SSL>on</SSL>
        <Encryption>SSL</Encryption>
        <AuthRequired>on</AuthRequired>
      </Protocol>
    </Account>
  </Response>
</Autodiscover>`;
}

/** The address that a request asks about, or nothing. */
export function addressInRequest(body: string): string {
  const written = /<(?:\w+:)?EMailAddress>([^<]*)</i.exec(body)?.[1] ?? '';
  return written.replaceAll('&apos;', "'").replaceAll('&amp;', '&');
}
