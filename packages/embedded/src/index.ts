export { findPostgres } from './find-postgres.ts';
export { hasCluster } from './folder.ts';
export { reachPostgres, startPostgres, type ReachedPostgres, type RunningPostgres } from './postgres.ts';
export { upgradeCluster } from './upgrade-cluster.ts';
export { withoutRoot } from './without-root.ts';
