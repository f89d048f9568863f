FROM node:26-slim AS build
WORKDIR /src
COPY . .
RUN npm run build

FROM node:26-slim
COPY --from=build /src/bin /opt/baton/bin
COPY --from=build /src/dist /opt/baton/dist
RUN ln -s /opt/baton/bin/baton.cjs /usr/local/bin/baton && install -d -o 1000 -g 1000 -m 700 /data
USER 1000:1000
ENV BATON_HOME=/data
VOLUME /data
EXPOSE 7420
HEALTHCHECK --interval=15s --start-period=60s CMD ["baton", "admin", "status"]
ENTRYPOINT ["baton"]
CMD ["serve", "--host", "0.0.0.0"]
