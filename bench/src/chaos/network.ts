/** A network namespace for each container, on one bridge. Nothing leads out of it. */
import { writeFile } from 'node:fs/promises';
import { sh } from './shell.ts';

/** The bridge, and so the address of the clients, the resolver and the remote mail server. */
export const GATEWAY = '172.29.0.1';
/** A frame for this address reaches nobody, and nobody says so. */
const NOWHERE = '02:00:00:00:00:00';

export interface Host {
  name: string;
  address: string;
}

export async function buildNetwork(hosts: Host[]): Promise<void> {
  await sh(`
    ip link set lo up
    ip link add lan address 02:00:00:00:00:01 up type bridge
    ip address add ${GATEWAY}/24 dev lan`);
  for (const { name, address } of hosts) {
    await sh(`
      ip netns add ${name}
      ip link add name ${name} master lan up type veth peer name eth0 netns ${name}
      printf '%s\\n' 'link set lo up' 'link set eth0 up' 'address add ${address}/24 dev eth0' | ip -n ${name} -batch -`);
  }
  const lines = hosts.map(({ name, address }) => `${address} ${name}\n`);
  await writeFile('/run/hosts', `127.0.0.1 localhost\n${lines.join('')}`);
  await sh('mount --bind /run/hosts /etc/hosts');
}

/** Silently drops all that passes between the two sides. Resolves with the function that ends this. */
export async function partition(side: Host[], otherSide: Host[]): Promise<() => Promise<void>> {
  async function tell(command: (address: string) => string): Promise<void> {
    const batches = [
      ...side.map((host) => ({ host, peers: otherSide })),
      ...otherSide.map((host) => ({ host, peers: side })),
    ];
    const lines = batches.map(({ host, peers }) => {
      return `echo '${peers.map(({ address }) => command(address)).join('\n')}' | ip -n ${host.name} -batch -`;
    });
    await sh(lines.join('\n'));
  }
  await tell((address) => `neighbour replace ${address} lladdr ${NOWHERE} nud permanent dev eth0`);
  return () => tell((address) => `neighbour delete ${address} dev eth0`);
}

/** Off the bridge, a host is silent to all, as after a power cut. */
export async function setPlugged(hosts: Host[], isPlugged: boolean): Promise<void> {
  const commands = hosts.map(({ name }) => `link set dev ${name} ${isPlugged ? 'master lan' : 'nomaster'}`);
  await sh('echo "$1" | ip -batch -', commands.join('\n'));
}
