// A stand-in for `postern serve`: prints the database's URL, and on Ctrl-C writes a last row before it stops.
import postgres from 'postgres';
import { startPostgres } from '../src/index.ts';

const [dataDir, uid] = process.argv.slice(2);
if (uid) {
  process.setgid(Number(uid));
  process.setuid(Number(uid));
}
const database = await startPostgres(dataDir);
const alive = setInterval(() => {}, 1000);
process.once('SIGINT', () => void drain());
console.log(database.url);

async function drain() {
  const sql = postgres(database.url);
  await sql`CREATE TABLE drained AS SELECT 1 AS n`;
  await sql.end();
  await database.stop();
  clearInterval(alive);
}
