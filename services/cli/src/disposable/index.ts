/**
 * What `import 'postern'` gives: a real server for other people's tests. This folder runs in their process, on any
 * Node from 20, so it imports nothing but Node's own modules and drives the server through its command.
 */
export {
  type CapturedMail,
  type Postern,
  type PosternOptions,
  type PosternUser,
  startPostern,
} from './start-postern.ts';
