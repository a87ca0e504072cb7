import { idsOf } from '@postern/mailstore';

export const scriptIds = idsOf('V');

/** A script's blob id holds its version, so it never names other bytes. */
export const scriptBlobIds = idsOf('W');
