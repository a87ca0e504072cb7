import { PosternError } from '@postern/platform';

export class MissingObject extends PosternError {
  constructor(name: string) {
    super('missingObject', `The stored object ${name} is missing. Restore it from a backup.`);
  }
}
