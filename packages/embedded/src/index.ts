export { findPostgres } from './find-postgres.ts';
export { hasCluster } from './folder.ts';
export { reachPostgres, startPostgres, type ReachedPostgres, type RunningPostgres } from './postgres.ts';
export { isRunning, kill } from './processes.ts';
export { upgradeCluster } from './upgrade-cluster.ts';
export { withoutRoot } from './without-root.ts';
