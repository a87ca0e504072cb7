import type { Capability } from '../jmap/registry.ts';
import { WEB_SOCKET_PATH } from './web-socket-route.ts';

/** RFC 8887. */
const webSocket: Capability = {
  uri: 'urn:ietf:params:jmap:websocket',
  describe: (baseUrl) => ({ url: baseUrl.replace(/^http/i, 'ws') + WEB_SOCKET_PATH, supportsPush: true }),
  types: [],
  methods: {},
};

/** RFC 9749. */
const vapid: Capability = {
  uri: 'urn:ietf:params:jmap:webpush-vapid',
  describe: (_, { webPush }) => ({ applicationServerKey: webPush.publicKey }),
  types: [],
  methods: {},
};

export const PUSH_CAPABILITIES = [webSocket, vapid];
