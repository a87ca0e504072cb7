import { hash } from 'node:crypto';
import type { Settings } from '@postern/platform';
import { xml } from './xml.ts';

/** A configuration profile for iOS and macOS. Its ids follow from the address, so installing it again replaces it. */
export function appleProfile({ hostname, imapsPort, submissionsPort }: Settings, address: string): string {
  const uuidOf = (part: string) =>
    hash('sha256', `${part} ${hostname} ${address}`).replace(
      /^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/,
      '$1-$2-8$3-8$4-$5',
    );
  const identifier = `${hostname.split('.').reverse().join('.')}.${uuidOf('profile')}`;
  return xml`
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>PayloadType</key><string>Configuration</string>
  <key>PayloadVersion</key><integer>1</integer>
  <key>PayloadIdentifier</key><string>${identifier}</string>
  <key>PayloadUUID</key><string>${uuidOf('profile')}</string>
  <key>PayloadDisplayName</key><string>${address}</string>
  <key>PayloadContent</key>
  <array>
    <dict>
      <key>PayloadType</key><string>com.apple.mail.managed</string>
      <key>PayloadVersion</key><integer>1</integer>
      <key>PayloadIdentifier</key><string>${identifier}.mail</string>
      <key>PayloadUUID</key><string>${uuidOf('mail')}</string>
      <key>EmailAccountDescription</key><string>${address}</string>
      <key>EmailAccountType</key><string>EmailTypeIMAP</string>
      <key>EmailAddress</key><string>${address}</string>
      <key>IncomingMailServerHostName</key><string>${hostname}</string>
      <key>IncomingMailServerPortNumber</key><integer>${imapsPort}</integer>
      <key>IncomingMailServerUseSSL</key><true/>
      <key>IncomingMailServerAuthentication</key><string>EmailAuthPassword</string>
      <key>IncomingMailServerUsername</key><string>${address}</string>
      <key>OutgoingMailServerHostName</key><string>${hostname}</string>
      <key>OutgoingMailServerPortNumber</key><integer>${submissionsPort}</integer>
      <key>OutgoingMailServerUseSSL</key><true/>
      <key>OutgoingMailServerAuthentication</key><string>EmailAuthPassword</string>
      <key>OutgoingMailServerUsername</key><string>${address}</string>
      <key>OutgoingPasswordSameAsIncomingPassword</key><true/>
    </dict>
  </array>
</dict>
</plist>`;
}
