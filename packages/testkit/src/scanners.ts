/** The real clamd and rspamd, on loopback, with nothing to update and nobody to ask. */
import { mkdir, mkdtemp, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort } from './free-port.ts';
import { runStore, type Store, tiedToUs } from './run-store.ts';

/** Its only signature, named Test.Marker, is for content that holds `marker`. It takes 1 MB. `url` is for POSTERN_CLAMD. */
export async function startClamd(marker: string): Promise<Store> {
  const [port, directory] = [await freePort(), await mkdtemp(join(tmpdir(), 'postern-clamd-'))];
  const [signatures, configuration] = [join(directory, 'signatures'), join(directory, 'clamd.conf')];
  await mkdir(signatures);
  await writeFile(join(signatures, 'test.ndb'), `Test.Marker:0:*:${Buffer.from(marker).toString('hex')}\n`);
  const lines = [
    'Foreground yes',
    'SelfCheck 0',
    'StreamMaxLength 1M',
    'TCPAddr 127.0.0.1',
    `TCPSocket ${port}`,
    `DatabaseDirectory ${signatures}`,
    `TemporaryDirectory ${directory}`,
  ];
  await writeFile(configuration, `${lines.join('\n')}\n`);
  return runStore({
    url: `127.0.0.1:${port}`,
    directory,
    command: tiedToUs('clamd', ['--config-file', configuration]),
    // Newer versions want a folder of certificates for signed databases, of which there are none here.
    env: { CVD_CERTS_DIR: signatures, PATH: `${process.env.PATH}:/usr/sbin` },
    stopSignal: 'SIGKILL',
    isReady: (output) => output.includes('Self checking'),
  });
}

/** It has one rule, TEST_MARKER, which marks mail whose subject holds `marker`. `dns` is the only resolver that it knows. */
export async function startRspamd(marker: string, dns: string): Promise<Store> {
  const [port, directory] = [await freePort(), await mkdtemp(join(tmpdir(), 'postern-rspamd-'))];
  const url = `http://127.0.0.1:${port}`;
  const [configuration, suffixes] = [join(directory, 'rspamd.conf'), join(directory, 'suffixes.dat')];
  // It will not start without a list of public suffixes, and seeks its own only where Debian installs it.
  await writeFile(suffixes, 'test\n');
  await writeFile(
    configuration,
    `options {
      tempdir = "${directory}"; hs_cache_dir = "${directory}"; disable_hyperscan = true;
      filters = "regexp"; disable_monitoring = true; url_tld = "${suffixes}";
      dns { nameserver = ["${dns}"]; }
    }
    logging { type = "console"; level = "warning"; }
    actions { reject = 15; add_header = 6; }
    regexp { TEST_MARKER { re = "Subject=/${marker}/H"; score = 8.0; } }
    worker "normal" { bind_socket = "127.0.0.1:${port}"; count = 1; }\n`,
  );
  const folders = ['CONFDIR', 'LOCAL_CONFDIR', 'DBDIR', 'RUNDIR', 'LOGDIR'].map((name) => `--var=${name}=${directory}`);
  return runStore({
    url,
    directory,
    command: tiedToUs('rspamd', ['--no-fork', '--insecure', '--config', configuration, ...folders], 'TERM'),
    stopSignal: 'SIGKILL',
    hasWorkers: true,
    isReady: () =>
      fetch(`${url}/checkv2`, { method: 'POST', body: 'Subject: ready\r\n\r\n' }).then(
        ({ ok }) => ok,
        () => false,
      ),
  });
}
