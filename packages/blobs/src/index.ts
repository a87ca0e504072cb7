export type { BlobShelf } from './catalogue.ts';
export { changeReferences } from './change-references.ts';
export { MissingObject } from './missing-object.ts';
export { type ObjectStore, openObjectStore } from './object-store.ts';
export { readBlobs, streamBlob } from './read-blobs.ts';
export { blobsSchema } from './schema.ts';
export type { Content } from './split-content.ts';
export { type StagedBlob, stageBlobs } from './stage-blobs.ts';
export { verifyBlobs } from './verify-blobs.ts';
