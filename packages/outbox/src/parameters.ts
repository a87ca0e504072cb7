/** The parameters of MAIL and RCPT, as SMTP and JMAP both give them: keywords in upper case, and xtext decoded. */
import { type MessageOptions, type RecipientDsn, SendRefusal } from './model.ts';

/** A keyword without a value is true or null. */
export type Parameters = Record<string, string | boolean | null | undefined>;

export function readMailParameters({ RET, ENVID, REQUIRETLS, SMTPUTF8 }: Parameters): MessageOptions {
  const ret = checked('RET', RET, /^(FULL|HDRS)$/i)?.toUpperCase();
  return {
    ret: ret === 'FULL' || ret === 'HDRS' ? ret : undefined,
    envid: checked('ENVID', ENVID, /^[ -~]{1,100}$/),
    requireTls: REQUIRETLS === undefined ? undefined : true,
    smtpUtf8: SMTPUTF8 === undefined ? undefined : true,
  };
}

export function readRecipientParameters({ NOTIFY, ORCPT }: Parameters): RecipientDsn {
  const notify = checked('NOTIFY', NOTIFY, /^(NEVER|(SUCCESS|FAILURE|DELAY)(,(SUCCESS|FAILURE|DELAY)){0,2})$/i);
  return {
    notify: notify?.toUpperCase().split(','),
    orcpt: checked('ORCPT', ORCPT, /^[\w-]{1,30};[^\p{Cc}\p{Cs}]{1,470}$/u),
  };
}

function checked(keyword: string, value: Parameters[string], form: RegExp): string | undefined {
  if (value === undefined || (typeof value === 'string' && form.test(value))) return value;
  throw new SendRefusal('invalidParameters', `The value of ${keyword} is not valid (RFC 3461).`);
}
