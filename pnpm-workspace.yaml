packages:
  - packages/*
  - services/*
  - bench
  - infra

# The tools of infra/package.json, which every package's tests and scripts use.
publicHoistPattern:
  - '@postern/testkit'
  - '@types/node'
  - 'fast-check'
  - 'oxfmt'
  - 'oxlint'
  - 'oxlint-tsgolint'
  - 'turbo'
  - 'typescript'
  - 'vitest'

catalog:
  '@aws-sdk/client-s3': ^3.1203.0
  '@prometheus-io/client': ^0.16.1
  '@tanstack/react-router': ^1.172.2
  '@tanstack/react-virtual': ^3.15.8
  '@tiptap/core': ^3.35.4
  '@tiptap/pm': ^3.35.4
  '@tiptap/react': ^3.35.4
  '@tiptap/starter-kit': ^3.35.4
  '@types/dns-packet': ^5.6.5
  '@types/node': ^26.6.13
  '@types/react': ^19.3.5
  '@types/react-dom': ^19.3.0
  '@types/sanitize-html': ^2.16.2
  '@types/smtp-server': ^3.5.13
  '@types/web-push': ^3.6.4
  '@types/ws': ^8.18.2
  acme-client: ^5.4.0
  axe-core: ^4.14.2
  bcryptjs: ^3.0.3
  bullmq: ^6.9.14
  commander: ^15.1.0
  cookie: ^2.0.2
  csv-parse: ^7.0.3
  dns-packet: ^5.6.1
  fast-check: ^5.0.1
  fastify: ^5.12.10
  fflate: ^0.8.4
  htmlparser2: ^12.1.0
  iconv-lite: ^1.1.0
  imapflow: ^2.16.4
  ioredis: ^6.2.0
  ipaddr.js: ^2.5.0
  jmap-jam: ^0.13.1
  lru-cache: ^11.6.12
  lucide-react: ^1.100.0
  mailauth: 8.2.6 # Exact: packages/senderauth calls its internals.
  mailparser: ^3.15.21
  mammoth: ^1.13.1
  nodemailer: 11.4.4 # Exact, since the outbound session overrides one of its private methods.
  otpauth: ^9.6.0
  oxfmt: ^0.86.0
  oxlint: ^1.101.0
  oxlint-tsgolint: ^7.1.2003
  pdfjs-dist: ~6.5.438 # unpdf reads its character maps, without which many CJK documents have no text.
  pg: ^8.23.1
  pino: ^10.4.0
  playwright-core: ^1.66.1
  postcss: ^8.5.36
  postgres: ^4.4.0
  rate-limiter-flexible: ^11.10.0
  react: ^19.3.1
  react-dom: ^19.3.1
  sanitize-html: ^2.19.0
  selfsigned: ^5.5.0
  smtp-server: 3.23.9 # Exact: packages/smtp overrides its internals.
  tldts: ^7.6.10
  turbo: ^2.11.20
  typescript: ^7.1.2
  unpdf: ^3.1.1
  uqr: ^0.1.3
  vite: ^8.4.6
  vitest: ^5.1.2
  web-push: ^4.0.0
  ws: ^8.23.4
  zod: ^4.7.3
  zustand: ^5.1.2

overrides:
  pdfjs-dist>@napi-rs/canvas: '-' # It only draws pages.

allowBuilds:
  msgpackr-extract: false

permissions:
  '@tanstack/react-router':
    skills: false
