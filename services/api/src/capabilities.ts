import { blob } from './blobs/capability.ts';
import { core } from './core/capability.ts';
import { FILTER_CAPABILITIES } from './filters/capabilities.ts';
import type { Capability } from './jmap/registry.ts';
import { mail } from './mail/capability.ts';
import { PUSH_CAPABILITIES } from './push/capabilities.ts';
import { quota } from './quota/capability.ts';
import { submission } from './submission/capability.ts';

/** All that the server speaks. The session, the dispatch of methods and push follow from this list. */
export const CAPABILITIES: Capability[] = [
  core,
  mail,
  submission,
  quota,
  blob,
  ...FILTER_CAPABILITIES,
  ...PUSH_CAPABILITIES,
];
