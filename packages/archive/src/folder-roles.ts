import type { Folder } from './model.ts';

/** What Gmail, Outlook, Apple Mail and Thunderbird call the special folders, in English, German, French and Spanish. */
const NAMES = {
  inbox: /^(inbox|posteingang|boîte de réception|recibidos|bandeja de entrada)$/,
  sent: /^(sent( items| mail| messages)?|gesendet(e elemente)?|(messages|éléments) envoyés|(elementos )?enviados)$/,
  drafts: /^(drafts?|entwürfe|brouillons|borradores)$/,
  archive: /^(archive[sd]?|archiv(iert)?|archivés|archivados)$/,
  junk: /^(junk([ -]e-?mail)?|spam|courrier indésirable|correo no deseado)$/,
  trash: /^(trash|deleted (items|messages)|papierkorb|gelöschte elemente|corbeille|éléments supprimés|papelera)$/,
};

/** The role that the source gave, or else the one that a top-level name suggests. */
export function roleOf({ path: [name = '', ...below], role }: Folder): string | null {
  if (role !== undefined) return role;
  if (below.length > 0) return null;
  const folded = name.normalize('NFC').toLowerCase();
  return Object.entries(NAMES).find(([, pattern]) => pattern.test(folded))?.[0] ?? null;
}
