import { listDeliveries } from './list-deliveries.ts';
import { changePassword, disableTotp, enableTotp, getAccount, proposeTotp } from './security.ts';
import { createToken, listTokens, revokeToken } from './tokens.ts';

export const ACCOUNT_ROUTES = [
  getAccount,
  changePassword,
  proposeTotp,
  enableTotp,
  disableTotp,
  listTokens,
  createToken,
  revokeToken,
  listDeliveries,
];
