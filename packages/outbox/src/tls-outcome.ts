/** How one attempt to set up TLS with a domain's MX went, in the terms of a TLS report (RFC 8460 §4). */
export interface TlsOutcome {
  /** The recipients' domain. */
  domain: string;
  policyType: 'sts' | 'tlsa' | 'no-policy-found';
  /** The lines of the MTA-STS policy, or the TLSA records. */
  policyStrings: string[];
  mxHost: string;
  sendingIp: string | undefined;
  receivingIp: string | undefined;
  result:
    | 'success'
    | 'starttls-not-supported'
    | 'certificate-host-mismatch'
    | 'certificate-expired'
    | 'certificate-not-trusted'
    | 'validation-failure'
    | 'sts-policy-fetch-error';
}
