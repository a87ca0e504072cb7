/** `npm run chaos`. docs/cluster.md says what a run does and what its report means. */
import { hash, randomInt } from 'node:crypto';
import { cpSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { inspect, parseArgs } from 'node:util';
import { RemoteMx } from '@postern/testkit';
import { serveDns } from '../load/dns.ts';
import { checkFiles } from './check-files.ts';
import { checkClients, checkMail, checkPush } from './check.ts';
import { Cluster, get, mountScratch, REMOTE_PORT } from './cluster.ts';
import { LOGS } from './container.ts';
import { describeCosts, measureCosts } from './costs.ts';
import { losePrimary, type Stage, untilAccepted } from './faults.ts';
import { ImapSyncer } from './imap-syncer.ts';
import { JmapSyncer } from './jmap-syncer.ts';
import { Ledger, USERS } from './ledger.ts';
import { GATEWAY } from './network.ts';
import { EACH, fullPlan, QUICK } from './plans.ts';
import { sendMail } from './send-mail.ts';
import { until } from './shell.ts';
import { whole } from './stores.ts';
import type { Syncer } from './syncer.ts';

const { values: options } = parseArgs({
  options: {
    quick: { type: 'boolean', default: false },
    each: { type: 'boolean', default: false },
    skip: { type: 'string' },
    seed: { type: 'string' },
    faults: { type: 'string' },
    messages: { type: 'string' },
  },
});
const seed = options.seed ?? String(options.quick ? 1 : randomInt(1_000_000));
let draws = 0;
const random = () => hash('sha256', `${seed} ${draws++}`, 'buffer').readUInt32BE() / 2 ** 32;
const plan = (options.quick && QUICK) || (options.each && EACH) || fullPlan(random);
plan.faults = plan.faults.slice(Number(options.skip ?? 0)).slice(0, Number(options.faults ?? Infinity));
plan.messages = Number(options.messages ?? plan.messages);
const ledger = new Ledger();

// Each node has its own self-signed certificate, and nothing else can be reached.
process.env.NODE_TLS_REJECT_UNAUTHORIZED = '0';
await mountScratch();
const isSound = await run().catch((error: unknown) => console.error(error));
if (!isSound) {
  const folder = mkdtempSync(`${tmpdir()}/postern-chaos-`);
  cpSync(LOGS, folder, { recursive: true });
  console.error(`The logs are in ${folder}. The seed was ${seed}.`);
}
process.exit(isSound ? 0 : 1);

async function run(): Promise<boolean> {
  say(`seed ${seed}, ${plan.faults.length} faults`);
  const cluster = await Cluster.build(await serveDns('0.0.0.0'));
  const remote = await RemoteMx.start({ host: GATEWAY, port: REMOTE_PORT });
  await cluster.startStores();
  await whole(cluster, 'postgres');
  await cluster.startPostern();
  const syncers = USERS.flatMap((user) => [new JmapSyncer(user), new ImapSyncer(user)]);
  await Promise.all(syncers.map((syncer) => until('a first sync', () => syncer.sync().then(() => true))));
  say('three zones are up');
  ledger.complaints.push(...(await checkFiles(cluster)));
  const costs = plan.faults.length === 0 && (await measureCosts(cluster));

  const stage: Stage = { cluster, ledger, random, zoneOutages: [] };
  await underLoad(cluster, syncers, async () => {
    for (const [index, fault] of plan.faults.entries()) {
      const story = await fault(stage);
      await untilAccepted(ledger);
      say(`${index + 1}. ${story}`);
    }
    while (ledger.acknowledged < plan.messages) await untilAccepted(ledger);
    await checkPush();
    say('the load ends');
  });
  say('the queues are empty');
  if (costs) say(describeCosts(costs, await measureCosts(cluster), ledger.acknowledged));
  const { lost, duplicated, repeatedToRemote } = await checkMail(ledger, remote);
  const diverged = await checkClients(syncers);
  const totals = `acknowledged ${ledger.acknowledged}, lost ${lost.length}, duplicated ${duplicated.length}, diverged ${diverged.length}`;
  say(`all mail is read back: ${totals}`);
  say(`${repeatedToRemote.length} of ${remote.messages.length} messages at the remote server came again after a fault`);

  const slowest = Math.max(0, ...stage.zoneOutages);
  if (slowest > plan.zoneSeconds) ledger.complaints.push(`The loss of a zone kept mail out for ${slowest} s.`);
  const findings = [
    ...lost.map(({ number, to }) => `Message ${number} to ${to} is lost.`),
    ...duplicated.map(({ number, to }) => `Message ${number} to ${to} is there twice.`),
    ...diverged,
  ];
  if (options.quick && findings.length + ledger.complaints.length === 0 && !(await catchesLoss(stage, remote))) {
    findings.push('The checker found no loss on a build whose commit does not wait.');
  }
  const problems = [...ledger.complaints.slice(0, 15), ...findings.slice(0, 15)];
  for (const problem of problems) console.log(problem);
  console.log(totals);
  return problems.length === 0;
}

/** Shows that the checker works: one edge gets a build that does not wait, and the primary is lost with its disk. */
async function catchesLoss(stage: Stage, remote: RemoteMx): Promise<boolean> {
  const { cluster } = stage;
  const edge = cluster.get('edge-a');
  await edge.kill();
  edge.environment.NODE_OPTIONS = `--import=${import.meta.resolve('./without-waiting.ts')}`;
  edge.start();
  await cluster.ready([edge]);
  // On a slow machine no message may fall into the seconds in which only the primary has it.
  for (let tries = 0; tries < 3; tries++) {
    await underLoad(cluster, [], () => losePrimary('postgres')(stage));
    const { lost } = await checkMail(ledger, remote);
    say(`on a build whose commit does not wait, the checker finds ${lost.length} lost`);
    if (lost.length > 0) return true;
  }
  return false;
}

/** Mail is sent and clients sync while `work` runs. Resolves when the cluster has nothing left to deliver. */
async function underLoad(cluster: Cluster, syncers: Syncer[], work: () => Promise<unknown>): Promise<void> {
  const stopping = new AbortController();
  async function keepSyncing(syncer: Syncer): Promise<void> {
    for (let round = 1; !stopping.signal.aborted; round++) {
      await sleep(1000 + Math.random() * 2000);
      await (round % 3 === 0 ? syncer.touch() : syncer.sync()).catch(() => {});
    }
  }
  const clients = Promise.all([sendMail(ledger, plan.load, stopping.signal), ...syncers.map(keepSyncing)]);
  await untilAccepted(ledger);
  // Whatever stops the work, what was acknowledged until then is checked.
  await work().catch((error: unknown) => ledger.complaints.push(inspect(error)));
  stopping.abort();
  await clients;
  // Mail moves from the outbox to the queue, so the queue is asked last. What stays behind is reported as lost.
  await untilEmpty('outbox_recipients')
    .then(() => untilEmpty('queue_messages'))
    .catch((error: unknown) => ledger.complaints.push(String(error)));
}

/** Waits for as long as the gauge keeps falling. */
async function untilEmpty(gauge: string): Promise<void> {
  const pattern = new RegExp(`^postern_${gauge} (\\d+)$`, 'm');
  for (let least = Infinity; least > 0;) {
    await until(`${gauge} to fall below ${least}`, async () => {
      const now = Number(pattern.exec(await get('http://worker-a:8080/metrics'))?.[1]);
      if (!(now < least)) return false;
      least = now;
      return true;
    });
    if (least > 0) await sleep(250);
  }
}

function say(news: string): void {
  console.log(
    `${(performance.now() / 1000).toFixed(0).padStart(4)} s ${String(ledger.acknowledged).padStart(7)}  ${news}`,
  );
}
