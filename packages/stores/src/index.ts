export { aliasTargets } from './alias-targets.ts';
export { collectGarbage, startHousekeeping } from './collect-garbage.ts';
export { checkDurable, checkInstallation, claimStore, markerOf, moveObjects, probeStores } from './installation.ts';
export { openQueue, openStores, type Stores } from './open-stores.ts';
export { listRoots, rotateKey, unwrapRoot } from './root-key.ts';
export { MAIN_SCHEMAS, SHARD_SCHEMAS } from './schemas.ts';
export { addUsers, changeUser, makeFirstUser, removeUser } from './users.ts';
export { type Verification, verifyStores } from './verify-stores.ts';
