# The server's image. docs/deployment.md explains how to run it. BASE_IMAGE must be Debian with Node.js 26 and npm.
ARG BASE_IMAGE=docker.io/library/node:26-slim

FROM ${BASE_IMAGE} AS build
WORKDIR /source
COPY . .
# `npm pack` runs the build.
RUN npm pack --pack-destination /tmp && npm install --global --prefix /opt/glassbox /tmp/glassbox-*.tgz

FROM ${BASE_IMAGE}
# More Debian packages, such as git-lfs.
ARG EXTRA_PACKAGES=""
# The chart runs the agent's browser in pods of this image. The fonts cover Latin and Chinese text.
RUN apt-get update \
  && apt-get install --yes --no-install-recommends bubblewrap ca-certificates git openssh-client tini \
    chromium-headless-shell fonts-liberation fonts-wqy-microhei ${EXTRA_PACKAGES} \
  && rm -rf /var/lib/apt/lists/* \
  && install --directory --owner 1000 --group 1000 /data
COPY --from=build /opt/glassbox /opt/glassbox
RUN node /opt/glassbox/lib/node_modules/glassbox/dist/write-code-cache.js
ENV PATH=/opt/glassbox/bin:${PATH} HOME=/data GLASSBOX_HOME=/data/glassbox
USER 1000:1000
WORKDIR /data
VOLUME /data
EXPOSE 4700
# tini forwards SIGTERM, and reaps orphaned processes.
ENTRYPOINT ["tini", "--", "glassbox"]
CMD ["--lan", "--no-open", "--no-link"]
