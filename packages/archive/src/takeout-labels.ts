import { asText } from '@postern/mime';
import { parse } from 'csv-parse/sync';
import type { Filing } from './model.ts';

/** Takeout writes its own labels in the account's language. */
const UNREAD = /^(unread|ungelesen|non lus|no leídos)$/i;
const OPENED = /^(opened|geöffnet|ouverts?|abiertos?)$/i;
const KEYWORDS: [RegExp, string][] = [
  [/^(starred|markiert|favoris|destacados)$/i, '$flagged'],
  [/^(important|wichtig|importantes?)$/i, '$important'],
  [/^(drafts?|entwürfe|brouillons|borradores)$/i, '$draft'],
];
/** Keywords that an IMAP client had set, such as IMAP_$Forwarded. */
const IMAP_KEYWORD = /^IMAP_(\S+)$/;
const CATEGORY = /^Category[ _](Personal|Social|Promotions|Updates|Forums|Purchases|Travel|Bills)$/i;

/** Reads X-Gmail-Labels. Mail without a label that is a place has been archived. */
export function readLabels(value: string): { folders: Filing[]; keywords: string[] } {
  const labels = splitLabels(asText(value));
  const keywords = labels.some((label) => UNREAD.test(label)) ? [] : ['$seen'];
  const folders: Filing[] = [];
  for (const label of labels.filter((each) => !UNREAD.test(each) && !OPENED.test(each))) {
    const keyword = keywordOf(label);
    if (keyword) keywords.push(keyword);
    if (!keyword || keyword === '$draft') folders.push({ path: label.split('/').filter(Boolean) });
  }
  return { folders: folders.length > 0 ? folders : [{ path: ['Archive'], role: 'archive' }], keywords };
}

function keywordOf(label: string): string | undefined {
  const category = CATEGORY.exec(label)?.[1];
  const given = category ? `$${category}` : IMAP_KEYWORD.exec(label)?.[1];
  return given?.toLowerCase() ?? KEYWORDS.find(([name]) => name.test(label))?.[1];
}

/** A label with a comma is quoted as in CSV. */
function splitLabels(text: string): string[] {
  const options = { relax_quotes: true, skip_records_with_error: true };
  const labels = (text.includes('"') ? parse(text, options)[0] : undefined) ?? text.split(',');
  return labels.map((label) => label.trim()).filter((label) => /[^/]/.test(label));
}
