export { aliasTargets } from './alias-targets.ts';
export { collectGarbage, startHousekeeping } from './collect-garbage.ts';
export {
  checkBlobStore,
  checkDurable,
  checkInstallation,
  claimStore,
  markerOf,
  moveObjects,
  probeStores,
  readShardIdentity,
} from './installation.ts';
export { openQueue, openStores, type Stores } from './open-stores.ts';
export { listRoots, rotateKey, unwrapRoot } from './root-key.ts';
export { MAIN_SCHEMAS, SHARD_SCHEMAS } from './schemas.ts';
export { addUsers, changeUser, makeFirstUser, removeUser } from './users.ts';
export { type Verification, verifyStores } from './verify-stores.ts';
export { holdingObjects, listShards, setShardOpen } from './shard-list.ts';
export { moveAccount, type MoveStep, moveSteps, settleAbandonedMoves } from './move-account.ts';
