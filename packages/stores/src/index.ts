export { collectGarbage, startHousekeeping } from './collect-garbage.ts';
export { checkInstallation, moveObjects, probeStores } from './installation.ts';
export { openQueue, openStores, type Stores } from './open-stores.ts';
export { rotateKey } from './root-key.ts';
export { addUsers, changeUser, makeFirstUser, removeUser } from './users.ts';
export { type Verification, verifyStores } from './verify-stores.ts';
