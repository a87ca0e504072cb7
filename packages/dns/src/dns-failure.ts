/** No answer could be had. It says nothing about the name, so the work should be tried again later. */
export class DnsFailure extends Error {
  override readonly name = 'DnsFailure';
  /** The codes are those of `node:dns`. */
  readonly code: 'ETIMEOUT' | 'ESERVFAIL';

  constructor(code: DnsFailure['code'], message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}
