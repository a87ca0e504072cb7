# From the root of a checkout: docker build -f infra/Dockerfile -t postern .
FROM node:26-bookworm AS build
WORKDIR /source
COPY . .
RUN npm pack --pack-destination /tmp && npm install --global --prefix /opt/postern /tmp/postern-*.tgz

FROM node:26-bookworm-slim
RUN mkdir -p /etc/postgresql-common \
  && echo 'create_main_cluster = false' > /etc/postgresql-common/createcluster.conf \
  && apt-get update \
  && apt-get install -y --no-install-recommends -o Dpkg::Options::=--force-confold postgresql-15 ca-certificates \
  && rm -rf /var/lib/apt/lists/* \
  && install -d -o node -g node -m 700 /data
COPY --from=build /opt/postern /usr/local

USER node
ENV POSTERN_DATA_DIR=/data POSTERN_LISTEN=0.0.0.0
VOLUME /data
EXPOSE 2525 2587 2465 2143 2993 8080
HEALTHCHECK --start-period=30s CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.POSTERN_HTTP_PORT ?? 8080}/readyz`).then((answer) => process.exit(answer.ok ? 0 : 1))"]
ENTRYPOINT ["postern"]
CMD ["serve"]
