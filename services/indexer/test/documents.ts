/** The smallest PDF and DOCX files that real readers open. */
import { crc32, deflateRawSync } from 'node:zlib';

export function pdfOf(text) {
  return pdfShowing(`(${text})`, '/Subtype /Type1 /BaseFont /Helvetica');
}

/** Its font names a character map that every reader is expected to have. */
export function japanesePdfOf(text) {
  const collection = '/CIDSystemInfo << /Registry (Adobe) /Ordering (Japan1) /Supplement 2 >>';
  const descriptor = '/FontDescriptor << /Type /FontDescriptor /FontName /HeiseiMin-W3 /Flags 6 >>';
  const glyphs = `<< /Type /Font /Subtype /CIDFontType0 /BaseFont /HeiseiMin-W3 ${collection} ${descriptor} >>`;
  const font = `/Subtype /Type0 /BaseFont /HeiseiMin-W3 /Encoding /UniJIS-UCS2-H /DescendantFonts [${glyphs}]`;
  return pdfShowing(`<${Buffer.from(text, 'utf16le').swap16().toString('hex')}>`, font);
}

function pdfShowing(string, font) {
  const content = `BT /F1 12 Tf 20 700 Td ${string} Tj ET`;
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    '<< /Type /Pages /Kids [3 0 R] /Count 1 >>',
    '<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 4 0 R /Resources << /Font << /F1 5 0 R >> >> >>',
    `<< /Length ${content.length} >>\nstream\n${content}\nendstream`,
    `<< /Type /Font ${font} >>`,
  ];
  let pdf = '%PDF-1.4\n';
  let table = 'xref\n0 6\n0000000000 65535 f \n';
  for (const [index, object] of objects.entries()) {
    table += `${String(pdf.length).padStart(10, '0')} 00000 n \n`;
    pdf += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  return `${pdf}${table}trailer\n<< /Size 6 /Root 1 0 R >>\nstartxref\n${pdf.length}\n%%EOF\n`;
}

export function docxOf(text) {
  const namespace = 'http://schemas.openxmlformats.org/wordprocessingml/2006/main';
  const xml = `<w:document xmlns:w="${namespace}"><w:body><w:p><w:r><w:t>${text}</w:t></w:r></w:p></w:body></w:document>`;
  return zipOf('word/document.xml', Buffer.from(xml));
}

function zipOf(name, content) {
  const packed = deflateRawSync(content, { level: 1 });
  const shared = [
    [20, 2],
    [0, 2],
    [8, 2],
    [0, 4],
    [crc32(content), 4],
    [packed.length, 4],
    [content.length, 4],
    [name.length, 2],
    [0, 2],
  ];
  const local = Buffer.concat([numbers([[0x04034b50, 4], ...shared]), Buffer.from(name), packed]);
  const central = Buffer.concat([numbers([[0x02014b50, 4], [20, 2], ...shared]), Buffer.alloc(14), Buffer.from(name)]);
  const end = numbers([
    [0x06054b50, 4],
    [0, 4],
    [1, 2],
    [1, 2],
    [central.length, 4],
    [local.length, 4],
    [0, 2],
  ]);
  return Buffer.concat([local, central, end]);
}

function numbers(fields) {
  const parts = fields.map(([value, size]) => {
    const bytes = Buffer.alloc(size);
    bytes.writeUIntLE(value, 0, size);
    return bytes;
  });
  return Buffer.concat(parts);
}
