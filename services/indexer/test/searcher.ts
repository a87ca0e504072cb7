/** A user who searches over both APIs, and knows messages by their subjects. */
export function searcherOf(server, user) {
  async function byFilter(filter, options = {}) {
    const reference = { resultOf: '0', name: 'Email/query', path: '/ids' };
    const [[name, query], [, got]] = await (
      await user.jmap()
    ).request(['Email/query', { filter, ...options }], ['Email/get', { '#ids': reference, properties: ['subject'] }]);
    if (name === 'error') throw new Error(`${query.type}: ${query.description}`);
    return got.list.map(({ subject }) => subject);
  }

  async function get(parameters) {
    const headers = { authorization: user.authorization };
    const response = await fetch(`${server.url}/v1/search?${new URLSearchParams(parameters)}`, { headers });
    return { status: response.status, json: await response.json() };
  }

  async function byQuery(q) {
    const { status, json } = await get({ q });
    if (status !== 200) throw new Error(`${status}: ${json.detail}`);
    return json.threads.map(({ subject }) => subject);
  }

  /** The first answer that is not a plea to wait for attachments. */
  async function whenRead(q) {
    return byQuery(q).catch((error) =>
      error.message.startsWith('503: The attachments') ? whenRead(q) : Promise.reject(error),
    );
  }

  async function idOf(subject) {
    return (await user.call('Email/query', { filter: { subject: `"${subject}"` } })).ids[0];
  }

  return { byFilter, byQuery, whenRead, get, idOf };
}

/** A message with a short body and one attachment. */
export function withAttachment(subject, type, filename, content) {
  const encoded = Buffer.from(content).toString('base64').replace(/.{76}/g, '$&\r\n');
  return [
    'From: sender@far.test',
    `Subject: ${subject}`,
    'Content-Type: multipart/mixed; boundary=b',
    '',
    '--b',
    '',
    'See the enclosure.',
    '--b',
    `Content-Type: ${type}`,
    `Content-Disposition: attachment; filename="${filename}"`,
    'Content-Transfer-Encoding: base64',
    '',
    encoded,
    '--b--',
    '',
  ].join('\r\n');
}
