/** One URL for each host of `scheme://user:password@first:port,second:port/path`. A plain URL gives itself. */
export function splitHostList(url: string): string[] {
  const [, before, hosts, after] = /^([\w+]+:\/\/(?:[^/?]*@)?)([^/?]*)(.*)$/.exec(url) ?? [];
  return hosts?.split(',').map((host) => `${before}${host}${after}`) ?? [url];
}
