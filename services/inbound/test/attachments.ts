import { crc32, deflateRawSync } from 'node:zlib';
import { mail } from '@postern/testkit';

export function withAttachment(name, content, type = 'application/octet-stream') {
  const encoded = Buffer.from(content).toString('base64').replace(/.{76}/g, '$&\n');
  const body = `--b\n\nSee the file.\n--b\nContent-Type: ${type}; name="${name}"\nContent-Transfer-Encoding: base64\n\n${encoded}\n--b--`;
  return mail({ headers: { 'MIME-Version': '1.0', 'Content-Type': 'multipart/mixed; boundary=b' }, body });
}

export function zip(files) {
  const [bodies, records] = [[], []];
  let offset = 0;
  for (const [name, content] of Object.entries(files)) {
    const stored = deflateRawSync(content);
    const shared = numbers(
      [2, 20],
      [2, 0],
      [2, 8],
      [4, 0],
      [4, crc32(content)],
      [4, stored.length],
      [4, content.length],
      [2, name.length],
      [2, 0],
    );
    bodies.push(Buffer.concat([Buffer.from('PK\x03\x04'), shared, Buffer.from(name), stored]));
    records.push(
      Buffer.concat([
        Buffer.from('PK\x01\x02\x14\0'),
        shared,
        Buffer.alloc(10),
        numbers([4, offset]),
        Buffer.from(name),
      ]),
    );
    offset += bodies.at(-1).length;
  }
  const directory = Buffer.concat(records);
  const end = numbers([4, 0], [2, records.length], [2, records.length], [4, directory.length], [4, offset], [2, 0]);
  return Buffer.concat([...bodies, directory, Buffer.from('PK\x05\x06'), end]);
}

function numbers(...fields) {
  return Buffer.concat(
    fields.map(([size, value]) => {
      const field = Buffer.alloc(size);
      field.writeUIntLE(value, 0, size);
      return field;
    }),
  );
}
