export { keepCertificate } from './keep-certificate.ts';
export { readCertificate, watchCertificate } from './watch-certificate.ts';
export { certificatesSchema } from './stored.ts';
