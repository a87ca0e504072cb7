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
  '@aws-sdk/client-s3': ^3.1200.0
  '@prometheus-io/client': ^0.16.1
  '@tanstack/react-router': ^1.171.0
  '@tanstack/react-virtual': ^3.15.7
  '@tiptap/core': ^3.35.3
  '@tiptap/pm': ^3.35.3
  '@tiptap/react': ^3.35.3
  '@tiptap/starter-kit': ^3.35.3
  '@types/dns-packet': ^5.6.5
  '@types/node': ^24.0.0
  '@types/react': ^19.3.0
  '@types/react-dom': ^19.3.0
  '@types/sanitize-html': ^2.16.2
  '@types/smtp-server': ^3.5.13
  '@types/web-push': ^3.6.4
  '@types/ws': ^8.18.2
  acme-client: ^5.4.0
  axe-core: ^4.14.1
  bcryptjs: ^3.0.3
  bullmq: ^6.9.0
  commander: ^15.1.0
  cookie: ^2.0.2
  csv-parse: ^6.1.0
  dns-packet: ^5.6.1
  fast-check: ^5.0.1
  fastify: ^5.12.10
  fflate: ^0.8.4
  htmlparser2: ^10.1.0
  iconv-lite: ^0.7.3
  imapflow: ^2.10.2
  ioredis: ^6.2.0
  ipaddr.js: ^2.5.0
  jmap-jam: ^0.13.1
  lru-cache: ^11.6.9
  lucide-react: ^1.98.0
  mailauth: 7.1.0 # Exact: packages/senderauth calls its internals.
  mailparser: ^3.15.2
  mammoth: ^1.13.1
  nodemailer: 11.4.1 # Exact, since the outbound session overrides one of its private methods.
  otpauth: ^9.6.0
  oxfmt: ^0.84.0
  oxlint: ^1.100.0
  oxlint-tsgolint: ^7.1.2000
  pdfjs-dist: ~6.5.438 # unpdf reads its character maps, without which many CJK documents have no text.
  pg: ^8.23.1
  pino: ^10.4.0
  playwright-core: ^1.66.1
  postcss: ^8.5.35
  postgres: ^4.4.0
  rate-limiter-flexible: ^11.7.1
  react: ^19.3.1
  react-dom: ^19.3.1
  sanitize-html: ^2.18.2
  selfsigned: ^5.5.0
  smtp-server: 3.21.7 # Exact: packages/smtp overrides its internals.
  tldts: ^7.4.15
  turbo: ^2.11.18
  typescript: ^7.1.2
  unpdf: ^3.1.0
  uqr: ^0.1.3
  vite: ^8.4.6
  vitest: ^5.1.2
  web-push: ^4.0.0
  ws: ^8.23.4
  zod: ^4.6.7
  zustand: ^5.1.1

overrides:
  pdfjs-dist>@napi-rs/canvas: '-' # It only draws pages.

allowBuilds:
  msgpackr-extract: false

permissions:
  '@tanstack/react-router':
    skills: false
