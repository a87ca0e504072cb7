export { startDns, type TestDns } from './dns.ts';
export { JmapClient } from './jmap-client.ts';
export { type Mail, mail } from './mail.ts';
export { type RemoteMessage, RemoteMx, type RemoteOptions } from './remote-mx.ts';
export { FarWorld, PUBLIC } from './far-world.ts';
export { type CommandResult, type ServerOptions, startServer, TestServer } from './server.ts';
export { converse, type Conversation, SmtpClient } from './smtp-client.ts';
export { freePort, startMinio, startPostgres, startValkey, type Store } from './stores.ts';
export { TestUser } from './user.ts';
