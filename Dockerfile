# Debian, not Alpine: the first line of `mlnd` needs `env -S`, which BusyBox lacks.
FROM node:24-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts --no-audit --no-fund

FROM node:24-bookworm-slim
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist/apps dist/apps
RUN ln -s /app/dist/apps/cli/main.js /usr/local/bin/mlnd
ENV NODE_ENV=production HOST=0.0.0.0
# The image's `node` user, by number, so that Kubernetes can tell that it is not root.
USER 1000:1000
EXPOSE 8080 9464
HEALTHCHECK --interval=10s --start-period=60s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.MLND_OPS_PORT || 9464}/readyz`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["mlnd"]
CMD ["--help"]
