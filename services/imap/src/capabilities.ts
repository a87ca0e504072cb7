import { LIMITS } from './limits.ts';
import type { Session } from './session.ts';

const ALWAYS = 'IMAP4rev1 IMAP4rev2 ENABLE ID IDLE LITERAL+ SASL-IR';
const AFTER_LOGIN = [
  `APPENDLIMIT=${LIMITS.messageBytes} BINARY CHILDREN COMPRESS=DEFLATE CONDSTORE CREATE-SPECIAL-USE ESEARCH`,
  'LIST-EXTENDED LIST-STATUS MOVE MULTIAPPEND NAMESPACE OBJECTID QRESYNC QUOTA QUOTA=RES-STORAGE SEARCHRES SORT',
  'SPECIAL-USE STATUS=SIZE THREAD=ORDEREDSUBJECT THREAD=REFERENCES UIDPLUS UNSELECT UTF8=ACCEPT',
].join(' ');

/** The extensions are named before login too, since some clients never ask again. */
export function capabilities(session: Session): string {
  const names = ['CAPABILITY', ALWAYS, AFTER_LOGIN];
  if (!session.login) {
    if (!session.channel.isSecure) names.push('STARTTLS');
    names.push(session.maySendPassword ? 'AUTH=PLAIN AUTH=LOGIN' : 'LOGINDISABLED');
  }
  return names.join(' ');
}
