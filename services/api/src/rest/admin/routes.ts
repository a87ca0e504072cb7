import { getActivity, traceMessages } from './activity.ts';
import { addAlias, listAliases, removeAlias } from './aliases.ts';
import { addDomain, listDomains, listRecords, removeDomain } from './domains.ts';
import { addUser, editUser, deleteUser, listUsers } from './users.ts';

export const ADMIN_ROUTES = [
  listDomains,
  addDomain,
  removeDomain,
  listRecords,
  listUsers,
  addUser,
  editUser,
  deleteUser,
  listAliases,
  addAlias,
  removeAlias,
  traceMessages,
  getActivity,
];
