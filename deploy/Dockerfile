# From the top of the repository: docker build -f deploy/Dockerfile -t endpaper .
# This image has never been built or run.

FROM rust:1-bookworm AS build
WORKDIR /src
COPY . .
RUN cargo install --locked --path . --root /out

FROM debian:bookworm-slim
RUN useradd --system --uid 10001 endpaper && install -d -o endpaper -m 0700 /data
COPY --from=build /out/bin/endpaper /usr/local/bin/endpaper
USER endpaper
ENV ENDPAPER_DATA=/data ENDPAPER_TELNET=0.0.0.0:4000 ENDPAPER_WEB=0.0.0.0:4080
VOLUME /data
EXPOSE 4000 4080
HEALTHCHECK CMD endpaper admin status | grep -q '^store *writable'
ENTRYPOINT ["endpaper"]
